"""The silhouette diagram."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.style import COLORS, INK, axes_or_new, color_numbers


def plot_silhouettes(
    values: ArrayLike, labels: ArrayLike, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw a thin bar per point, sorted within its cluster, and a dashed line at the mean."""
    values, labels = np.asarray(values, dtype=float), np.asarray(labels)
    if values.shape != labels.shape:
        raise ValueError(f"{values.size} silhouettes need as many labels, not {labels.size}.")
    ax, names = axes_or_new(ax), np.unique(labels)
    start, middles = 0.0, []
    for name, j in zip(names, color_numbers(names), strict=True):
        bars = np.sort(values[labels == name])[::-1]
        edges = start + np.arange(len(bars) + 1)
        color = COLORS[j % 10]
        ax.stairs(bars, edges, orientation="horizontal", fill=True, color=color)
        middles.append(edges.mean())
        start = edges[-1] + 0.03 * len(values)
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.axvline(values.mean(), color=INK, linestyle="--", linewidth=1.5)
    ax.set_yticks(middles, [str(name) for name in names], parse_math=False)
    ax.set(xlim=(min(-0.2, values.min() - 0.05), 1), ylim=(start, -0.03 * len(values)))
    ax.set(title=title, xlabel="silhouette", ylabel="cluster")
    return ax
