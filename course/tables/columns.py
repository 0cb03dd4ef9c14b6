"""Build the table from its cells: numbers as numbers, extra rows out, a role for each column."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from course.tables.errors import TableError, quote
from course.tables.extra_rows import find_extra_rows
from course.tables.layout import Layout, unique_names
from course.tables.numbers import Column, column_values, read_column
from course.tables.roles import why_not_text, why_not_whole
from course.tables.table import Table

MIN_ROWS = 3
SENTINELS = (-99, -999, -9999, -999.9, -99999)  # what instruments write for "no reading"


def build_table(
    path: Path, body: pd.DataFrame, layout: Layout, decimal: str | None, sep: str, notes: list[str]
) -> Table:
    """`body` holds the rows below the header, in columns numbered from 0."""
    names = unique_names(layout)
    kinds = [dtype.kind for dtype in body.dtypes]
    texts = {
        place: read_column(body[place].to_numpy(dtype=object))
        for place, kind in enumerate(kinds)
        if kind not in "if"
    }
    marks = layout.marks.union(*(column.marks for column in texts.values()))
    numeric = [place for place in range(len(names)) if place not in texts or texts[place].numbers]
    values = np.full(body.shape, np.nan, order="F")
    plain = [place for place in numeric if place not in texts]
    values[:, plain] = (body.take(plain, axis=1) if texts else body).to_numpy(dtype=float)
    for place, column in texts.items():
        if column.numbers:
            values[:, place] = column_values(names[place], column, marks, decimal, sep, notes)

    keep = ~find_extra_rows(values, texts, layout.names, layout.start, notes)
    if keep.sum() < MIN_ROWS:
        raise TableError(
            f"Rows of data found: {keep.sum()}. That is too few to analyse. "
            "Bring a table with one row for each object, ideally 30 or more."
        )
    values = values if keep.all() else values[keep]
    _blank_sentinels(values, names, notes)

    others: dict[int, np.ndarray] = {}
    for place, column in texts.items():
        if not _accept_numbers(names[place], column, keep, values[:, place], notes):
            others[place] = _as_text(column, keep)
    if units := {at: texts[at].unit for at in texts if texts[at].unit and at not in others}:
        notes.append(
            f"Read without the sign or unit ({quote(units.values())}): "
            f"{quote(names[place] for place in units)}."
        )
    reasons = {place: why_not_text(column) for place, column in others.items()}
    others = {place: cells for place, cells in others.items() if reasons[place] != "empty"}
    reasons |= _numeric_reasons(values, [at for at in numeric if at not in reasons], layout)

    for place in reasons.keys() - others.keys():
        if (np.abs(values[:, place]) < 2**53).all() and not (values[:, place] % 1).any():
            others[place] = values[:, place].astype(np.int64)  # id 7, not 7.0
    nameless = [at for at, why in reasons.items() if why == "empty" and not layout.names[at]]
    if reasons:
        kept = [at for at in range(len(names)) if at not in nameless]
        data = pd.DataFrame({names[at]: others.get(at, values[:, at]) for at in kept})
    else:
        data = pd.DataFrame(values, columns=names, copy=False)
    features = [name for place, name in enumerate(names) if place not in reasons]
    set_aside = {names[place]: reasons[place] for place in sorted(set(reasons) - set(nameless))}
    if len(features) < 2:
        found = "; ".join(f"{quote([name])}: {why}" for name, why in list(set_aside.items())[:5])
        raise TableError(
            f"The lab needs at least two numeric columns, and found {len(features)}"
            + (f" (set aside {found})" if found else "")
            + ". Bring a table with more measurements or, if it was misread, set sep= or header=."
        )
    return Table(path, data, features, set_aside, notes)


def _blank_sentinels(values: np.ndarray, names: list[str], notes: list[str]) -> None:
    """Make NaN of infinities, and of a code such as -999 that lies far below all else."""
    lows, highs = np.fmin.reduce(values), np.fmax.reduce(values)
    # Any other code gives itself away by being the lowest value of several columns, many times.
    shared = [low for low, n in Counter(lows[lows < -100]).items() if n > 1]
    codes = [*SENTINELS, *(low for low in shared if (values[:, lows == low] == low).sum() >= 10)]
    for place in np.flatnonzero(np.isin(lows, [*codes, -np.inf]) | np.isinf(highs)):
        column = values[:, place]
        odd = np.isinf(column)
        if lows[place] in codes and not (column[column > lows[place]] < lows[place] / 4).any():
            odd |= column == lows[place]
        if odd.any():
            shown = quote(f"{value:g}" for value in column[odd])
            notes.append(f"Counted as missing in {quote([names[place]])}: {odd.sum():,} × {shown}.")
            column[odd] = np.nan


def _accept_numbers(
    name: str, column: Column, keep: np.ndarray, values: np.ndarray, notes: list[str]
) -> bool:
    """Whether the column is numbers with a few stray cells, rather than text with some numbers."""
    if not column.numbers:
        return False
    codes = column.codes[keep]
    is_stray = ~column.missing
    is_stray[list(column.numbers)] = False
    strays = column.cells[codes[is_stray[codes]]]
    n_numbers = np.isfinite(values).sum()
    if len(strays) > (n_numbers if len(set(strays)) <= 2 else n_numbers / 9):
        return False
    if len(strays):
        notes.append(
            f"Not readable as numbers in {quote([name])}, so counted as missing: "
            f"{len(strays):,} of {len(codes):,} cells ({quote(strays)})."
        )
    return True


def _as_text(column: Column, keep: np.ndarray) -> np.ndarray:
    cells = column.cells.copy()
    is_country_code = len(cells) > 5 and all(len(cell) in (0, 2) for cell in cells)  # NA: Namibia
    for gap in ("",) if is_country_code else ("", "NA", "N/A", "NaN", "?"):
        cells[cells == gap] = None
    return cells[column.codes[keep]]


def _numeric_reasons(values: np.ndarray, places: list[int], layout: Layout) -> dict[int, str]:
    lows, highs = np.fmin.reduce(values), np.fmax.reduce(values)
    may_be_whole = ~(values[:50] % 1 > 0).any(axis=0)
    first = next((at for at, name in enumerate(layout.names) if name or lows[at] == lows[at]), 0)
    reasons = {}
    for place in places:
        if not lows[place] < highs[place]:
            reasons[place] = "constant" if lows[place] == highs[place] else "empty"
        elif may_be_whole[place]:
            column = values[:, place]
            column = column[~np.isnan(column)]
            if (column == np.floor(column)).all():
                name = layout.names[place] or ("unnamed 0" if layout.has_header else "")
                is_first = place == first
                rest = [abs(highs[at]) for at in places if at != place] if is_first else []
                scale = float(np.median(np.nan_to_num(rest))) if rest else 0
                if reason := why_not_whole(name, column, is_first, place == len(lows) - 1, scale):
                    reasons[place] = reason
    return reasons
