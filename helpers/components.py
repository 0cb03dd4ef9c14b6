"""Principal components and their variances: as an ellipse, and as a scree plot."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.scatter import as_points, draw_arrow
from helpers.style import BLUE, GREY, INK, ORANGE, RED, axes_or_new

MOST_MARKERS = 70


def draw_ellipse(
    components: ArrayLike, variances: ArrayLike, center: ArrayLike = (0, 0), *, ax: Axes
) -> Axes:
    """Draw two components (rows) as arrows two standard deviations long, inside their ellipse."""
    deviations = np.sqrt(np.clip(np.asarray(variances, dtype=float), 0, None))
    arrows = 2 * deviations[:, np.newaxis] * as_points(components)
    turn = np.linspace(0, 2 * np.pi, 100)
    x, y = (np.column_stack([np.cos(turn), np.sin(turn)]) @ arrows + np.asarray(center)).T
    ax.plot(x, y, color=GREY, linewidth=1.5)
    for arrow, name, color in zip(arrows, ("PC 1", "PC 2"), (RED, INK), strict=True):
        draw_arrow(center, arrow, name, color=color, ax=ax)
    return ax


def plot_scree(
    variances: ArrayLike,
    baseline: ArrayLike | None = None,
    *,
    baseline_name: str = "shuffled columns",
    title: str = "",
    ylabel: str = "variance (eigenvalue)",
    ax: Axes | None = None,
) -> Axes:
    """Draw a value for each component, numbered from 1, against a `baseline` to beat.

    The baseline is one level, or a value for each component. Many components get a logarithmic
    axis, which keeps the first few apart.
    """
    heights = np.asarray(variances, dtype=float)
    if heights.ndim != 1 or not heights.size:
        raise ValueError(f"A scree plot needs one value per component, not shape {heights.shape}.")
    ax, numbers = axes_or_new(ax), np.arange(1, len(heights) + 1)
    ax.plot(numbers, heights, "o-", color=BLUE, markevery=slice(MOST_MARKERS), label="the data")
    if baseline is not None:
        levels = np.broadcast_to(np.asarray(baseline, dtype=float), heights.shape)
        ax.plot(numbers, levels, "--", color=ORANGE, label=baseline_name)
        ax.legend(loc="upper right" if heights[0] >= heights[-1] else "lower right")
    ax.set(title=title, xlabel="component", ylabel=ylabel)
    ax.set_ylim(bottom=0)
    if len(heights) > MOST_MARKERS:
        ax.set(xscale="log", xlabel="component (logarithmic scale)")
        ax.xaxis.set_major_formatter("{x:,.0f}")
    else:
        ax.set_xlim(0.5, len(heights) + 0.5)
        ax.xaxis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5], integer=True, min_n_ticks=1)
        )
    return ax
