"""Turn columns of text into numbers, settling the decimal mark and the unit of each."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course.tables.cells import CURRENCY, MISSING, Number, is_code, read_number
from course.tables.errors import TableError, quote

# Eurostat follows a value, or the ":" of a missing one, with letters such as p for provisional.
FLAG = re.compile(r"(?<=[0-9:]) [bcdenprsuz]{1,3}$")


@dataclass
class Column:
    """A column in which each distinct cell is read once."""

    cells: np.ndarray  # the distinct cells, stripped
    codes: np.ndarray  # for each row, its place in `cells`
    missing: np.ndarray  # for each distinct cell
    numbers: dict[int, Number]  # by place in `cells`; empty for a column of text
    unit: str = ""

    @property
    def marks(self) -> set[str]:
        return {number.mark for number in self.numbers.values()} - {""}


def read_column(raw: np.ndarray) -> Column:
    codes, distinct = pd.factorize(raw, use_na_sentinel=False)
    cells = [cell.strip() if isinstance(cell, str) else cell_text(cell) for cell in distinct]
    flagged = sum(bool(FLAG.search(cell)) for cell in cells[:200])
    texts = [FLAG.sub("", cell) for cell in cells] if 0 < flagged < len(cells[:200]) else cells
    missing = np.array([text in MISSING for text in texts], dtype=bool)
    column = Column(np.array(cells, dtype=object), codes, missing, {})
    filled = np.flatnonzero(~missing).tolist()

    def read(place: int) -> Number | None:
        stored = distinct[place]  # a workbook's own numbers have no spelling to doubt
        if isinstance(stored, int | float) and not isinstance(stored, bool):
            return Number(float(stored), float(stored))
        return read_number(texts[place])

    probe = filled[:: 1 + len(filled) // 50]
    if 4 * sum(read(place) is not None for place in probe) <= len(probe):
        return column
    digits = [cell for cell in cells if cell.isdecimal()]
    n_codes = sum(map(is_code, digits))
    same_length = len(digits) > len(filled) / 2 and len(set(map(len, digits))) == 1
    if n_codes > len(filled) / 5 or (n_codes and same_length):
        return column
    numbers = {place: number for place in filled if (number := read(place))}
    counts = np.bincount(codes).tolist()
    units: Counter[str] = Counter()
    for place, number in numbers.items():
        units[number.unit] += counts[place]
    # One unit to a column: "2 kg" among grams is unreadable. Only money may omit its sign.
    column.unit = max(units, key=lambda unit: units[unit])
    signs = [unit for unit in units if re.fullmatch(CURRENCY, unit)]
    allowed = {"", *signs} if len(signs) == 1 and column.unit in ("", *signs) else {column.unit}
    column.numbers = {
        place: number
        for place, number in numbers.items()
        if number.unit in allowed or number.value == 0
    }
    return column


def cell_text(cell: object) -> str:
    """A workbook's cell as it would be typed."""
    if isinstance(cell, float):
        return "" if cell != cell else repr(float(cell)).removesuffix(".0")
    return str(cell).strip()


def column_values(
    name: str, column: Column, marks: set[str], decimal: str | None, sep: str, notes: list[str]
) -> np.ndarray:
    """A number or NaN for each row. `marks` are the decimal marks proven anywhere in the file."""
    point, comma = np.full((2, len(column.cells)), np.nan)
    places = list(column.numbers)
    point[places] = [number.point for number in column.numbers.values()]
    comma[places] = [number.comma for number in column.numbers.values()]
    in_doubt = column.cells[(point < comma) | (point > comma)]  # such as 1.234 and 1,234
    if len(in_doubt) and not decimal:
        proven = column.marks or marks
        all_points = len(in_doubt) == len(places) and all("." in cell for cell in in_doubt)
        if len(proven) == 1:
            [decimal] = proven
        elif not proven and (sep == "," or (all_points and sep != ";")):
            is_said = any("decimal=" in note for note in notes)
            if not is_said and (sep != "," or "," in in_doubt[0]):
                notes.append(
                    f"Numbers like {quote(in_doubt[:1])} in {quote([name])} follow English use. "
                    'If the comma is your decimal mark, set decimal=",".'
                )
        else:
            raise TableError(
                f"In column {quote([name])}, {quote(in_doubt[:1])} could have decimals or "
                'thousands. Say which mark starts the decimals: decimal="." or decimal=",".'
            )
    chosen, other = (comma, point) if decimal == "," else (point, comma)
    return np.where(np.isnan(chosen), other, chosen)[column.codes]
