"""Plots for a table that we have never seen, whatever its columns are called."""

import unicodedata
from collections.abc import Iterable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from numpy.typing import ArrayLike

from helpers.histograms import shorten
from helpers.style import BLUE, GREY, INK, ORANGE, axes_or_new, legend_beside

# What Windows, macOS and Linux offer for Chinese, which matplotlib's own font lacks.
CHINESE_FONTS = (
    "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Arial Unicode MS",
    "Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei",
)  # fmt: skip


def figure_names(names: Iterable[str]) -> dict[str, str]:
    """A short label for each name, in letters that matplotlib can draw.

    A name that no installed font can draw becomes "column 3", and a key to those is printed.
    """
    names = list(names)
    if not set("".join(names)) <= _drawable():
        installed = [font for font in CHINESE_FONTS if font in fontManager.get_font_names()]
        plt.rcParams["font.family"] = ["sans-serif", *installed[:1]]
    drawable, labels, key = _drawable(), {}, []
    for place, name in enumerate(names):
        label = shorten(name)
        if not set(label) <= drawable:
            key.append(f"column {place} is {label}")
            label = f"column {place}"
        elif len(label) > 11 and "W" in map(unicodedata.east_asian_width, label):
            label = f"{label[:5]}…{label[-5:]}"  # these letters are twice as wide
        labels[name] = label
    if key:
        print("No installed font has all these letters. In the figures, counting from 0,")
        print("; ".join(key[:40]) + ("; and so on." if len(key) > 40 else "."))
    return labels


def _drawable() -> set[str]:
    fonts = [
        get_font(findfont(FontProperties(family=[name]))) for name in plt.rcParams["font.family"]
    ]
    return {chr(code) for font in fonts for code in font.get_charmap()}


def plot_largest(
    weights: ArrayLike, names: Sequence[str], *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Bars for the ten weights that are farthest from zero, five a side if there are five."""
    ax, values = axes_or_new(ax), np.asarray(weights, dtype=float)
    order = np.argsort(-values.round(9), kind="stable")
    n_negative = int(np.sum(values < 0))
    n_low = min(n_negative, max(5, 10 - (len(values) - n_negative)))
    if len(order) > 10:
        order = np.delete(order, np.s_[10 - n_low : len(order) - n_low])
    ax.barh(range(len(order)), values[order], color=np.where(values[order] < 0, BLUE, ORANGE))
    ax.set_yticks(range(len(order)), [names[place] for place in order], parse_math=False)
    ax.axvline(0, color=INK, linewidth=1)
    ax.invert_yaxis()
    ax.locator_params(axis="x", nbins=4)
    ax.set(title=title, xlabel=f"loading ({len(order)} of {len(values):,} features)")
    return ax


def plot_gaps(
    ks: ArrayLike, gaps: ArrayLike, chance: ArrayLike, bar: ArrayLike, *, ax: Axes | None = None
) -> Axes:
    """A table's gap scores, over those of structureless tables (a row each) and the bar to beat."""
    ax, ks, chance = axes_or_new(ax), np.asarray(ks), np.asarray(chance)
    ax.scatter(np.tile(ks, len(chance)), chance.ravel(), s=18, color=GREY, label="no structure")
    ax.plot(ks, bar, "_--", color=ORANGE, markersize=18, mew=2, label="the bar")
    ax.plot(ks, gaps, "o-", color=BLUE, label="your table")
    ax.set(title="Does any k rise above the bar?", xlabel="k", ylabel="gap score", xticks=ks)
    legend_beside(ax)
    return ax
