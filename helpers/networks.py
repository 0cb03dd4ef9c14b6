"""Neurons and networks: the wiring diagram, and what they make of the plane."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba_array
from numpy.typing import ArrayLike

from helpers.scatter import plot_clusters
from helpers.style import BLUE, DIVERGING, INK, ORANGE, axes_or_new, number

INPUTS = ("x₁", "x₂")
TINTS = 0.6 + 0.4 * to_rgba_array([BLUE, "white", ORANGE])
OFF_TO_ON = LinearSegmentedColormap.from_list("off_to_on", TINTS)


def plot_network(
    layers: Sequence[tuple[ArrayLike, ArrayLike]],
    names: Sequence[str],
    values: Sequence[float] = (),
    *,
    beside: str = "bias",
    backward: bool = False,
    decimals: int = 2,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw `layers`, a list of (W, b), with W on the wires and b beside the neurons.

    `names` and `values` fill the circles, layer by layer and top down, starting with the inputs.
    Positive wires are red and negative ones blue; the largest is the thickest.
    """
    ax, matrices = axes_or_new(ax), [np.asarray(W, dtype=float) for W, _ in layers]
    sizes = [len(matrices[0]), *(W.shape[1] for W in matrices)]
    spots = [[(x, (size - 1) / 2 - i) for i in range(size)] for x, size in enumerate(sizes)]
    radius = 31 if len(values) else 17  # in points
    middle: dict = {"ha": "center", "va": "center"}
    paper = {"facecolor": "white", "linewidth": 0, "pad": 1.5}
    for x, (W, (_, b)) in enumerate(zip(matrices, layers, strict=True)):
        share = 0.33 if min(W.shape) > 1 else 0.44  # wires cross halfway, so label them sooner
        for (start, end), weight in zip(product(spots[x], spots[x + 1]), W.flat, strict=True):
            height = start[1] + share * (end[1] - start[1])
            ax.text(x + share, height, number(weight, decimals), bbox=paper, **middle)
        for spot, bias in zip(spots[x + 1], np.ravel(b), strict=True):
            note = f"{beside} {number(bias, decimals)}"
            away = (0, (radius + 12) * (1 if spot[1] > 0 else -1))
            ax.annotate(note, spot, away, textcoords="offset points", **middle)
    wires = np.array([wire for pair in pairwise(spots) for wire in product(*pair)])
    draw_wires(wires, np.concatenate([W.ravel() for W in matrices]), backward, ax)
    xs, ys = np.concatenate(spots).T
    ax.scatter(xs, ys, s=(2 * radius) ** 2, c="white", edgecolors=INK, clip_on=False, zorder=2)
    for i, (name, across, up) in enumerate(zip(names, xs, ys, strict=True)):
        text = f"{name}\n{number(values[i], decimals)}" if len(values) else name
        ax.text(across, up, text, size=14, **middle)
    ax.set(title=title, xlim=(-0.25, len(layers) + 0.35), ylim=(-max(sizes) / 2, max(sizes) / 2))
    ax.set_axis_off()
    return ax


def draw_wires(wires: np.ndarray, weights: np.ndarray, backward: bool, ax: Axes) -> None:
    """All wires as one artist and all arrowheads as another, which keeps an explorer quick."""
    colors = colormaps[DIVERGING](np.where(weights > 0, 0.85, 0.15))
    widths = 1 + 3 * np.abs(weights) / (np.abs(weights).max() or 1)
    ax.add_collection(LineCollection(list(wires), colors=colors, linewidths=widths, zorder=1))
    along = wires[:, 1] - wires[:, 0]
    at, way = wires[:, 0] + 0.7 * along, -along if backward else along
    head: dict = {"units": "inches", "width": 0.065, "scale": 3.1, "pivot": "mid"}
    ax.quiver(*at.T, *(way.T / np.hypot(*way.T)), color=colors, angles="xy", zorder=1, **head)


def draw_line(weights: ArrayLike, threshold: float, *, shade: bool = True, ax: Axes) -> Axes:
    """Draw the line where x · weights = threshold, and tint orange the side that fires."""
    w, far = np.asarray(weights, dtype=float), 2 * np.abs(ax.axis()).max()
    ax.axis(ax.axis())  # a distant line must not move the frame
    if not w.any():  # no line: the whole frame lies on one side
        w, threshold = np.array([1.0, 0.0]), -far if threshold < 0 else far
    across, along = np.array([w, [-w[1], w[0]]]) / np.hypot(*w)
    ends = np.clip(threshold / np.hypot(*w), -far, far) * across + np.outer([-far, far], along)
    for side, color in [(-1, BLUE), (1, ORANGE)] if shade else []:
        outline = np.vstack([ends, ends[::-1] + 2 * far * side * across])
        ax.fill(*outline.T, color=color, alpha=0.2, linewidth=0, zorder=0)
    ax.plot(*ends.T, color=INK, zorder=1)
    return ax


def plot_corners(
    points: ArrayLike,
    outputs: ArrayLike,
    *,
    title: str = "",
    names: Sequence[str] = INPUTS,
    ax: Axes | None = None,
) -> Axes:
    """Draw points in the unit square: a blue circle for output 0, an orange triangle for 1."""
    ax = plot_clusters(points, np.ravel(outputs).astype(int), title=title, names=names, ax=ax)
    for dots in ax.collections:
        dots.set(sizes=[170])
    ax.set(xlim=(-0.3, 1.3), ylim=(-0.3, 1.3), xticks=[0, 1], yticks=[0, 1])
    return ax


def plot_gate(weights: ArrayLike, threshold: float, *, ax: Axes | None = None) -> Axes:
    """Draw a neuron's outputs and its line. With one input, the points lie along the x₁ axis."""
    w = np.append(np.asarray(weights, dtype=float), 0)[:2]
    points = np.array(list(product([0, 1], [0, 1][: np.size(weights)])))
    ax = plot_corners(points, points @ w > threshold, title="Orange fires", ax=ax)
    if np.size(weights) == 1:
        ax.set(ylim=(-0.3, 0.3), yticks=[], ylabel="")
    return draw_line(w, threshold, ax=ax)


def plot_truth_table(
    X: ArrayLike, outputs: ArrayLike, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Write each row of X beside its output."""
    ax, columns = axes_or_new(ax), np.column_stack([X, outputs]).T
    headings = [*INPUTS[: len(columns) - 1], "output"]
    for x, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        ax.text(x, 0.8, heading, ha="center", size=15, weight="bold")
        ax.text(x, 0.7, "\n".join(map(number, column)), ha="center", va="top", size=20)
    ax.axhline(0.75, color=INK, linewidth=1)
    ax.set(title=title, xlim=(-0.6, len(columns) - 0.2), ylim=(0, 1))
    ax.set_axis_off()
    return ax


def shade_output(output: Callable[[np.ndarray], ArrayLike], *, low: float = 0, ax: Axes) -> Axes:
    """Tint each spot by its output, from blue at `low` to orange at 1, with a line halfway."""
    extent = (*ax.get_xlim(), *ax.get_ylim())
    x, y = np.meshgrid(np.linspace(*extent[:2], 121), np.linspace(*extent[2:], 120))
    values = np.reshape(output(np.column_stack([x.ravel(), y.ravel()])), x.shape)
    tint: dict = {"cmap": OFF_TO_ON, "vmin": low, "vmax": 1, "interpolation": "nearest"}
    ax.imshow(values, extent=extent, origin="lower", aspect=ax.get_aspect(), **tint)
    if values.min() < (middle := (low + 1) / 2) < values.max():
        ax.contour(x, y, values, [middle], colors=INK, linewidths=1.5, zorder=1)
    return ax


def draw_mesh(move: Callable[[np.ndarray], np.ndarray], *, ax: Axes) -> Axes:
    """Draw where `move` takes a grid ruled on the unit square."""
    ruled = np.stack(np.meshgrid(np.linspace(0, 1, 41), np.linspace(0, 1, 9)), axis=-1)
    lines = np.concatenate([ruled, ruled[..., ::-1]])
    moved = move(lines.reshape(-1, 2)).reshape(lines.shape)
    mesh = LineCollection(list(moved), colors=INK, linewidths=0.6, alpha=0.6)
    ax.add_collection(mesh, autolim=False).set_zorder(1)
    return ax
