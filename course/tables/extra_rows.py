"""Find the rows among the data that are not data: repeated headers, totals and footnotes."""

import re

import numpy as np

from course.tables.errors import TableError, quote
from course.tables.numbers import Column

TOTAL = re.compile(
    r"(\w+ )?((sub)?totals?|totale|totaux|sum|summe|somme|suma|(ins)?gesamt|итого?|всего|сумма)"
    r"\b.{0,20}|.{0,4}(合计|总计|小计|合計|總計)\W*",
    re.IGNORECASE,
)
STATISTIC = re.compile(
    r"(mean|average|avg|median|std|sd|stdev|min|max|count|mittelwert|durchschnitt|moyenne"
    r"|среднее|平均值?)\W*",
    re.IGNORECASE,
)
REMARK = re.compile(r"^[#*(©`\[]|[:：]|^(sources?|notes?|quelle|источник|注)\b|(\S+ ){5}", re.I)


def find_extra_rows(
    values: np.ndarray, texts: dict[int, Column], names: list[str], start: int, notes: list[str]
) -> np.ndarray:
    """A mask of the rows to drop. `values` is NaN wherever a cell is not a number."""
    n_numeric = values.shape[1] - sum(not column.numbers for column in texts.values())
    counts = values.shape[1] - np.isnan(values).sum(axis=1)
    blank = counts == 0
    for column in texts.values():
        blank &= (column.cells == "")[column.codes]

    def words(row: int) -> list[str]:
        cells = (column.cells[column.codes[row]] for column in texts.values())
        return [cell for cell in cells if cell]

    def describe(rows: np.ndarray) -> str:
        return quote(" ".join(words(row)[:2]) or f"line {start + row + 1}" for row in rows)

    repeated = np.full(len(values), any(column.numbers for column in texts.values()))
    for place, column in texts.items():
        repeated &= (column.cells == names[place])[column.codes]
    if repeated.any():
        notes.append(f"Dropped {repeated.sum():,} repeats of the header.")

    footer = np.zeros(len(values), dtype=bool)
    full = np.flatnonzero((counts >= min(2, n_numeric)) & ~repeated)
    end = full[-1] + 1 if len(full) else len(values)
    for row in range(end, len(values)):
        cells = words(row)
        if blank[row] or (0 < len(cells) <= 2 and not counts[row] and REMARK.search(cells[0])):
            footer[row:] = True
            break
    for row in np.flatnonzero((counts == 0) & ~blank & ~repeated & ~footer).tolist():
        headings = {
            column.cells[column.codes[row]]
            for column in texts.values()
            if column.numbers and not column.missing[column.codes[row]]
        }
        if len(full) and full[0] < row < end and len(headings) > max(1, n_numeric / 2):
            raise TableError(
                f"Line {start + row + 1} has words where numbers belong ({quote(words(row))}), "
                "like the start of a second table. Keep one table to a file, or set header=."
            )
        footer[row] = len(words(row)) == 1 and (
            words(row)[0].startswith("#") or (row >= end and len(headings) == 1)
        )
    if (footer & ~blank).any():
        notes.append(f"Dropped as remarks: {describe(np.flatnonzero(footer & ~blank))}.")

    extra = blank | repeated | footer
    totals, doubtful = _find_totals(values, texts, np.flatnonzero(~extra))
    if len(totals):
        notes.append(f"Dropped as totals or averages of other rows: {describe(totals)}.")
    if len(doubtful):
        notes.append(
            f"Kept, though named like totals: {describe(doubtful)}. "
            "If they sum up other rows, delete them from a copy of the file."
        )
    extra[totals] = True
    return extra


def _find_totals(
    values: np.ndarray, texts: dict[int, Column], rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that sum up others, and those that are only named as if they did."""
    named, summary = np.zeros((2, len(values)), dtype=bool)
    for column in list(texts.values())[:3]:
        total = np.array([bool(TOTAL.fullmatch(cell)) for cell in column.cells], dtype=bool)
        named |= total[column.codes]
        for row in rows[-8:]:  # "Average" may also be a category, but then it comes again
            code = column.codes[row]
            if total[code] or STATISTIC.fullmatch(column.cells[code]):
                is_name = bool(column.numbers) or column is texts.get(0) or total[code]
                is_name &= column.cells[code] != "Max" or summary.any()  # alone, it is a person
                summary[row] |= is_name and (column.codes == code).sum() == 1

    totals = []
    while len(rows) and summary[rows[-1]]:
        totals.append(rows[-1])
        rows = rows[:-1]
    previous = -1
    for at in np.flatnonzero(named[rows]).tolist():
        if _adds_up(values[rows[at]], values[rows[previous + 1 : at]]):
            totals.append(rows[at])
        previous = at
    rows = rows[~np.isin(rows, totals)] if totals else rows
    if len(rows) > 5:
        for row, others in (rows[-1], rows[:-1]), (rows[0], rows[1:]):
            # A total tops the other rows: checking a few spares a pass over the whole table.
            tops = np.abs(values[row]) > np.fmax.reduce(np.abs(values[others[:200]]))
            is_large = tops.sum() >= max(2, np.isfinite(values[row]).sum() / 3)
            if is_large and _adds_up(values[row], values[others]):
                totals.append(row)
    return np.array(totals, dtype=int), np.setdiff1d(rows[named[rows]], totals)


def _adds_up(row: np.ndarray, others: np.ndarray) -> bool:
    sums = np.isclose(row, np.nansum(others, axis=0), rtol=1e-3, atol=0)
    sums &= (np.nan_to_num(others) != 0).sum(axis=0) > 1
    return bool(sums.sum() >= max(2, np.isfinite(row).sum() / 2))
