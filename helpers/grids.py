"""Arrays as pictures: a matrix with its numbers, and a gallery of small images."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.style import DIVERGING, INK, axes_or_new, number


def plot_matrix(
    matrix: ArrayLike,
    rows: Sequence | None = None,
    columns: Sequence | None = None,
    *,
    title: str = "",
    decimals: int = 2,
    limit: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a small matrix with its numbers: red up to `limit`, white at zero, blue below."""
    ax, values = axes_or_new(ax), np.atleast_2d(np.asarray(matrix, dtype=float))
    limit = limit or np.abs(values).max() or 1
    ax.imshow(values, cmap=DIVERGING, vmin=-limit, vmax=limit)
    if values.size <= 200:  # beyond that the numbers are too small to read
        for (row, column), value in np.ndenumerate(values):
            text = number(value, decimals)
            color = "white" if abs(value) > 0.6 * limit else INK
            ax.text(column, row, text, ha="center", va="center", color=color)
    for axis, names in ((ax.yaxis, rows), (ax.xaxis, columns)):
        labels = [] if names is None else [str(name) for name in names]
        axis.set_ticks(range(len(labels)), labels)
    ax.tick_params(length=0)
    ax.set(title=title, frame_on=False)
    return ax


def plot_images(
    images: ArrayLike,
    captions: Sequence = (),
    *,
    row_names: Sequence = (),
    title: str = "",
    signed: bool = False,
    limit: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw square images, each given as a flat row of pixels, on one colour scale.

    `images` is one row (images × pixels) or several (rows × images × pixels). They are tiled into
    a single picture, which is many times faster than a panel for each.
    """
    ax, flat = axes_or_new(ax), np.asarray(images, dtype=float)
    rows, columns, pixels = (1, *flat.shape)[-3:]
    side = round(pixels**0.5)
    step = side + 1
    tiles = np.full((rows, columns, step, step), np.nan)
    tiles[..., :side, :side] = flat.reshape(rows, columns, side, side)
    sheet = tiles.transpose(0, 2, 1, 3).reshape(rows * step, columns * step)[:-1, :-1]
    limit = limit or np.abs(flat).max() or 1
    cmap, low = (DIVERGING, -limit) if signed else ("Greys", 0)
    ax.imshow(sheet, cmap=cmap, vmin=low, vmax=limit, interpolation="nearest")
    for axis, names in ((ax.yaxis, row_names), (ax.xaxis, captions)):
        axis.set_ticks(step * np.arange(len(names)) + (side - 1) / 2, [str(n) for n in names])
    ax.tick_params(length=0)
    ax.set(title=title, facecolor="#C8D3DC")
    ax.spines[:].set_visible(False)
    return ax
