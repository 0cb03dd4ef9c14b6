"""Points in a plane: by group, with centres, and over the regions that a rule gives them."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

from helpers.style import COLORS, GREY, INK, MARKERS, axes_or_new, color_numbers, legend_beside


def as_points(X: ArrayLike) -> np.ndarray:
    points = np.asarray(X, dtype=float)
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(f"A scatter needs one row [x, y] per point, not shape {points.shape}.")
    return points


def dot_size(count: int) -> float:
    """Marker area: large for a handful of points, small for a crowd."""
    return float(np.clip(400 / np.sqrt(max(count, 1)), 3, 110))


def plot_clusters(
    X: ArrayLike,
    labels: ArrayLike | None = None,
    centers: ArrayLike | None = None,
    *,
    title: str = "",
    names: Sequence[str] = ("feature 1", "feature 2"),
    legend: bool = False,
    equal: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw 2-D points with one colour and marker per label, and a large cross at each centre.

    Cluster number j always gets colour j. Points with no label, or the label -1, are grey.
    `equal` gives both axes one scale, so that distances on the page are true.
    """
    ax, points = axes_or_new(ax), as_points(X)
    labels = np.full(len(points), -1) if labels is None else np.asarray(labels)
    if labels.shape != (len(points),):
        raise ValueError(f"{len(points)} points need as many labels, not shape {labels.shape}.")
    groups = np.unique(labels)
    for label, j in zip(groups, color_numbers(groups), strict=True):
        # The marker shifts on each lap of the palette, so that a hundred groups stay distinct.
        color, marker = COLORS[j % 10], MARKERS[(j + j // 10) % 10]
        x, y = points[labels == label].T
        ax.scatter(
            x,
            y,
            s=dot_size(len(points)),
            color=color if j >= 0 else GREY,
            marker=marker if j >= 0 else "o",
            edgecolors="white",
            linewidths=0.4 if len(points) < 2000 else 0,
            label=str(label),
            zorder=2,
        )
    if centers is not None:
        x, y = as_points(centers).T
        fills = [COLORS[j % 10] for j in range(len(x))]
        ax.scatter(x, y, s=260, c=fills, marker="X", edgecolors=INK, linewidths=1.8, zorder=4)
    ax.set(title=title, xlabel=names[0], ylabel=names[1], aspect="equal" if equal else "auto")
    if legend:
        legend_beside(ax)
    return ax


def shade_regions(predict: Callable[[np.ndarray], ArrayLike], *, ax: Axes, fine: int = 200) -> Axes:
    """Tint the panel's background by the group number that `predict` gives each spot."""
    extent = (*ax.get_xlim(), *ax.get_ylim())
    # Uneven offsets keep the samples off round-numbered boundaries, where noise picks the side.
    x = np.interp(np.arange(fine) + 0.4871, [0, fine], extent[:2])
    y = np.interp(np.arange(fine) + 0.5237, [0, fine], extent[2:])
    spots = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    groups = np.asarray(predict(spots)).astype(int).reshape(fine, fine)
    tints = (255 * (0.8 + 0.2 * to_rgba_array(COLORS))).round().astype(np.uint8)
    ax.imshow(tints[groups % 10], extent=extent, origin="lower", aspect=ax.get_aspect(), zorder=0)
    return ax


def draw_arrow(
    start: ArrayLike, step: ArrayLike, text: str = "", *, color: str = INK, ax: Axes
) -> Axes:
    """Draw the vector `step` from the point `start`, with `text` just past its tip."""
    tail, along = np.asarray(start, dtype=float), np.asarray(step, dtype=float)
    tip = tuple(tail + along)
    head = {"arrowstyle": "-|>", "color": color, "lw": 2.5, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tip, tuple(tail), arrowprops=head, annotation_clip=False, zorder=5)
    ax.update_datalim(np.array([tail, tip]))
    if text:
        x, y = np.round(along / (np.hypot(*along) or 1), 6)
        ax.annotate(
            text,
            tip,
            (4 * x, 4 * y),
            textcoords="offset points",
            ha="left" if x > 0.35 else "right" if x < -0.35 else "center",
            va="bottom" if y > 0.35 else "top" if y < -0.35 else "center",
            color=color,
            bbox={"facecolor": "white", "alpha": 0.8, "pad": 1, "linewidth": 0},
            zorder=5,
        )
    return ax
