"""Points, a line through the origin, and the points' shadows on it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from helpers.scatter import as_points, dot_size
from helpers.style import BLUE, GREY, INK, ORANGE, axes_or_new

TALL = 0.72  # a frame's height over its width: two such frames fill a slide


def plot_cloud(
    X: ArrayLike,
    shade: ArrayLike | None = None,
    *,
    title: str = "",
    names: Sequence[str] = ("feature 1", "feature 2"),
    reach: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw points at true angles, in a frame that extends `reach` left and right of their mean.

    `shade`, a number per point, gives each a colour that can be followed from panel to panel.
    """
    ax, points = axes_or_new(ax), as_points(X)
    fill = BLUE if shade is None else np.asarray(shade)
    size = 0.7 * dot_size(len(points))
    ax.scatter(
        points[:, 0], points[:, 1], c=fill, s=size, edgecolors="white", linewidths=0.3, zorder=2
    )
    x, y = middle = points.mean(axis=0)
    reach = reach or 1.15 * np.abs((points - middle) / [1, TALL]).max() or 1
    ax.set(xlim=(x - reach, x + reach), ylim=(y - TALL * reach, y + TALL * reach), aspect="equal")
    ax.set(title=title, xlabel=names[0], ylabel=names[1])
    return ax


def plot_shadows(
    X: ArrayLike,
    shadows: ArrayLike,
    along: ArrayLike,
    *,
    title: str = "",
    reach: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the line through the origin along a direction, and tie each point to its shadow."""
    points, landed = as_points(X), as_points(shadows)
    ax = plot_cloud(points, title=title, reach=reach, ax=ax)
    ax.axline((0, 0), tuple(np.asarray(along, dtype=float)), color=INK, linewidth=1.2, zorder=1)
    ties = LineCollection(list(np.stack([points, landed], axis=1)), colors=GREY, linewidths=0.8)
    ax.add_collection(ties, autolim=False).set_zorder(1)
    x, y = landed.T
    ax.scatter(x, y, color=ORANGE, marker="D", s=0.35 * dot_size(len(points)), zorder=3)
    return ax


def plot_kept_and_lost(kept: float, lost: float, *, ax: Axes | None = None) -> Axes:
    """Two bars, on a scale that ends just above their sum."""
    ax = axes_or_new(ax)
    bars = ax.bar(["variance kept", "error"], [kept, lost], color=[ORANGE, GREY])
    ax.bar_label(bars, fmt="%.2f")
    ax.set(title=f"Together: {kept + lost:.2f}", ylim=(0, 1.1 * (kept + lost)))
    return ax
