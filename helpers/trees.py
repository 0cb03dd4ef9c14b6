"""Merging clusters. A `tree` has a row (a, b, height, size) per merge, as SciPy's `linkage` has."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike
from scipy.cluster.hierarchy import leaves_list, to_tree

from helpers.scatter import as_points
from helpers.style import BLUE, COLORS, GREY, INK, ORANGE, axes_or_new

MOST_NAMED_LEAVES = 60  # more labels would only cover each other, and are slow to draw

# Sizes that fit a seaborn clustermap with some fifty named columns on a slide.
MAP_LOOK = {
    "figsize": (10, 4.5), "dendrogram_ratio": (0.05, 0.2), "xticklabels": True,
    "tree_kws": {"linewidths": 1.2},
    "cbar_pos": (0.92, 0.06, 0.015, 0.24), "cbar_kws": {"label": "standardised"},
}  # fmt: skip


def plot_tree(
    tree: ArrayLike,
    labels: ArrayLike | None = None,
    *,
    names: ArrayLike | None = None,
    step: int | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw a dendrogram. Colour it by cluster number, or grow it as far as merge `step`."""
    ax, rows = axes_or_new(ax), np.asarray(tree, dtype=float)
    order = leaves_list(rows)
    n = len(order)
    tops = [(place, 0.0) for place in np.argsort(order)]
    colors = [BLUE] * n if labels is None else [COLORS[j % 10] for j in np.asarray(labels)]
    lines = []
    inks: list[str] = []
    for merge, (a, b, height, _) in enumerate(rows[:step], 1):
        (x_a, y_a), (x_b, y_b) = tops[int(a)], tops[int(b)]
        below = [colors[int(a)], colors[int(b)]]
        tops.append(((x_a + x_b) / 2, height))
        colors.append(below[0] if below[0] == below[1] else GREY)
        lines += [[(x_a, y_a), (x_a, height)], [(x_b, y_b), (x_b, height)]]
        lines.append([(x_a, height), (x_b, height)])
        inks += 3 * [ORANGE] if merge == step else [*below, colors[-1]]
    ax.add_collection(LineCollection(lines, colors=inks, linewidths=2.5, capstyle="round"))
    texts = order if names is None else np.asarray(names)[order]
    upright: Any = {} if names is None else {"rotation": 90, "size": 11}
    leaves = [str(text) for text in texts] if n <= MOST_NAMED_LEAVES else []
    ax.set_xticks(range(len(leaves)), leaves, parse_math=False, **upright)
    ax.set(xlim=(-0.7, n - 0.3), ylim=(0, 1.08 * rows[:, 2].max() or 1))
    ax.set(title=title, xlabel="point" if names is None else "", ylabel="height")
    ax.locator_params(axis="y", nbins=4, steps=[1, 2, 5, 10])
    return ax


def plot_merges(
    X: ArrayLike, tree: ArrayLike = (), *, step: int = 0, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw numbered points, and outline their clusters after `step` merges: the newest orange."""
    ax, points = axes_or_new(ax), as_points(X)
    pad = 0.055 * np.ptp(points, axis=0).max() or 1
    turn = np.linspace(0, 2 * np.pi, 60) + 0.01  # off the axes, along which points often tie
    compass = np.column_stack([np.cos(turn), np.sin(turn)])
    rows = np.asarray(tree, dtype=float)
    made = to_tree(rows, rd=True)[1][len(points) :][:step] if step else []
    for node in made:
        if node.id not in rows[:step, :2]:  # not yet part of a larger cluster
            inside = points[node.pre_order()]
            outline = inside[(inside @ compass.T).argmax(axis=0)] + pad * compass
            color = ORANGE if node is made[-1] else BLUE
            ax.fill(*outline.T, facecolor=(color, 0.2), edgecolor=color, linewidth=2)
    size, fill = (300, "white") if ax.axison else (20, INK)  # a bare panel has no room for numbers
    ax.scatter(points[:, 0], points[:, 1], s=size, color=fill, edgecolors=INK, zorder=2)
    for i, (x, y) in enumerate(points if ax.axison else []):
        ax.text(x, y, str(i), ha="center", va="center_baseline", size=11)
    xlim, ylim = zip(points.min(axis=0) - 1.5 * pad, points.max(axis=0) + 1.5 * pad, strict=True)
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.set(title=title, xlabel="feature 1", ylabel="feature 2")
    ax.locator_params(nbins=4, steps=[1, 2, 5, 10])
    return ax
