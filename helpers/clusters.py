"""Clustering at work: one step of k-means, a score against k, and many results side by side."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from helpers.scatter import as_points, plot_clusters
from helpers.style import GREY, INK, RED, axes_or_new


def plot_step(
    X: ArrayLike,
    labels: ArrayLike | None,
    centers: ArrayLike,
    before: ArrayLike | None = None,
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Tie each point to its centre, with a trail from where each centre was `before`.

    The frame depends on the points alone, so it holds still from step to step.
    """
    points, now = as_points(X), as_points(centers)
    ax = plot_clusters(points, labels, now, title=title, ax=ax)
    if labels is not None:
        ties = list(np.stack([points, now[np.asarray(labels)]], axis=1))
        ax.add_collection(LineCollection(ties, colors=GREY, linewidths=0.5, zorder=1))
    if before is not None:
        x, y = np.stack([as_points(before), now]).transpose(2, 0, 1)
        ax.plot(x, y, color=INK, marker="o", markerfacecolor="white", markersize=9, zorder=3)
    margin = 0.1 * np.ptp(points, axis=0).max() or 1
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.locator_params(nbins=4)  # ticks are the slowest thing to draw
    return ax


def plot_curve(
    scores: dict[int, float],
    marked: int | None = None,
    *,
    title: str = "",
    names: Sequence[str] = ("k", "inertia"),
    ax: Axes | None = None,
) -> Axes:
    """Draw a score against a whole number such as k, with a ring round the `marked` one."""
    ax = axes_or_new(ax)
    ax.plot(list(scores), list(scores.values()), marker="o")
    if marked is not None:
        ax.plot(marked, scores[marked], "o", color=RED, fillstyle="none", ms=16, mew=3)
    ax.locator_params(axis="x", integer=True, nbins=6)
    ax.locator_params(axis="y", nbins=4)
    ax.set(title=title, xlabel=names[0], ylabel=names[1])
    ax.set_ylim(min(0, 1.1 * min(scores.values())), 1.1 * max(scores.values()) or 1)
    ax.margins(x=0.08)
    return ax


def plot_tiles(
    tiles: Sequence[tuple[ArrayLike, ArrayLike, str]], columns: int, *, ax: Axes | None = None
) -> Axes:
    """Draw each (points, labels, caption) at true angles, `columns` to a row.

    They share one Axes, which is many times faster than a panel for each.
    """
    ax, placed = axes_or_new(ax), []
    width, height = 1.6, 1.3  # of a tile; its points fill at most 1.4 by 1
    for index, (X, _, caption) in enumerate(tiles):
        points = as_points(X)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        scale = (np.ptp(points, axis=0) / [1.4, 1]).max() or 1
        x, y = width * (index % columns + 0.5), -height * (index // columns)
        placed.append((points - middle) / scale + [x, y - 0.75])
        ax.text(x, y - 0.2, caption, ha="center")
    plot_clusters(np.vstack(placed), np.concatenate([tile[1] for tile in tiles]), ax=ax)
    ax.set(xlim=(0, width * columns), ylim=(y - height, 0), xlabel="", ylabel="")
    ax.set_axis_off()
    return ax
