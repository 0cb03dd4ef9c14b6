"""Find the column names and the first row of data among the top rows of a file."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from typing import Literal

from course.tables.cells import MISSING, is_code, is_number, read_number
from course.tables.errors import TableError, quote
from course.tables.files import check_shape

Header = int | Literal["auto"] | None
TOP_ROWS, TOP_CELLS = 100, 15_000  # the header is looked for among these
WORDY = re.compile(r"[^\W\d_]")


@dataclass
class Layout:
    names: list[str]  # "" where a column has none
    has_header: bool
    start: int  # the number of rows above the data
    numeric: list[int]  # columns that hold numbers
    plain: list[int]  # those of them with no sign of being codes
    marks: set[str]  # decimal marks proven by the sampled cells


def find_layout(
    source: Iterable[list[str]], header: Header, aligned: bool, notes: list[str]
) -> Layout:
    """`aligned` says that cells were split at spaces, so that no cell can be empty."""
    top: list[list[str]] = []
    for row in source:
        check_shape(1, len(row))
        top.append(row)
        below = len(top) - (header if isinstance(header, int) else 0)
        if below >= TOP_ROWS or (below >= 12 and below * len(row) > TOP_CELLS):
            break
    if aligned:  # np.savetxt writes its names after a "#"
        top = [row[1:] if row[:1] == ["#"] else row for row in top]
    filled = [line for line, row in enumerate(top) if any(row)]
    if not filled:
        raise TableError("The file is empty. Save the table again, and check that it has rows.")
    skip = bisect(filled, header) if isinstance(header, int) else len(filled) // 3
    lower = [top[line] for line in filled[skip:] or filled]
    width = Counter(map(len, lower)).most_common(1)[0][0]
    sample = [row for row in lower if len(row) == width]
    sample = sample[:: max(1, len(sample) // (6 if width < 200 else 3))]
    kinds = {
        place: [read_number(cell) for cell in cells if cell not in MISSING]
        for place, cells in enumerate(zip(*sample, strict=True))
    }
    numeric = [place for place, read in kinds.items() if 2 * read.count(None) < len(read)]
    marks = {number.mark for place in numeric for number in kinds[place] if number} - {""}
    rows = {line: top[line] + [""] * (width - len(top[line])) for line in filled}

    if header == "auto":
        fits = {line for line in filled if not aligned or width - len(top[line]) in (0, 1)}
        line, start = _find_header({line: rows[line] for line in sorted(fits)}, numeric)
    elif header is None or header is False:
        line, start = None, filled[0]
    else:
        line = 0 if header is True else header
        if line not in rows:
            raise TableError(
                f"header={header!r} points at no names. Give the number of lines above the "
                "column names (0 if they come first), or header=None if there are none."
            )
        start = line + 1

    if line is not None and re.fullmatch("[-:]{2,}", "".join(rows.get(start, []))):
        start += 1  # a rule, or dashes for "no unit"

    names = [] if line is None else [re.sub("^'(.*)'$", r"\1", name) for name in top[line]]
    if line is None:
        notes.append("No column names: columns are numbered from 0. If that is wrong, set header=.")
    elif any(any(row[len(names) :]) for row in sample):
        if len(names) < width - 1 or len({row[0] for row in sample}) < len(sample):
            raise TableError(
                f"Line {line + 1} has {len(names)} names, but the rows have {width} cells. Name "
                "every column, see that no cell holds the separator, or set sep= or header=."
            )
        names.insert(0, "")  # R writes no name above its row names
        notes.append("The header is one name short, so the first column counts as row names.")
    elif (
        line + 1 < start
        and line + 1 in rows
        and any(rows[line + 1][at] and not rows[line][at] for at in numeric)
    ):
        names = _with_groups(rows[line + 1], names, numeric, always=True)
    elif header == "auto" and line - 1 in rows:
        names = _with_groups(names, rows[line - 1], numeric)
    width = max(width, len(names))
    if skipped := [" ".join(top[at]) for at in filled if at < start and at != line]:
        notes.append(f"Skipped above the data: {quote(skipped)}. If that is wrong, set header=.")

    columns = zip(*(rows[at] for at in filled if at >= start), strict=False)
    coded = {
        place
        for place, cells in enumerate(columns)
        if cells[-1].isdecimal() and any(map(is_code, cells))
    }
    plain = [place for place in numeric if place not in coded]
    names += [""] * (width - len(names))
    return Layout(names, line is not None, start, numeric, plain, marks)


def _find_header(rows: dict[int, list[str]], numeric: list[int]) -> tuple[int | None, int]:
    """The line of the names, if there is one, and the line where the data starts."""
    lines, numeric = list(rows), numeric[:200]
    if not numeric:
        return lines[0], lines[0] + 1

    @cache
    def words(line: int) -> list[str]:
        cells = (rows[line][place] for place in numeric)
        return [cell for cell in cells if cell not in MISSING and not _is_bare_number(cell)]

    def is_data(line: int) -> bool:
        count = sum(is_number(rows[line][place]) for place in numeric)
        return count >= min(2, len(numeric)) and 2 * count > len(words(line))

    at = next((at for at, line in enumerate(lines) if is_data(line)), len(lines) - 1)
    # Details of an export can hold numbers too; then the names follow them.
    for later in range(at + 1, min(at + 6, len(lines) // 2)):
        if len(set(words(lines[later]))) == len(numeric) > 1 and not is_data(lines[later]):
            if not any(len(set(words(line))) == len(numeric) for line in lines[:at]):
                at = next((i for i in range(later, len(lines)) if is_data(lines[i])), at)
            break
    first = lines[at]
    labels = [line for line in lines[:at] if 2 * len(words(line)) >= len(numeric)]
    labels = [line for line in labels if not rows[line][0].startswith("@")]  # Weka's declarations
    is_named = any(len(words(line)) == len(numeric) and line >= first - 3 for line in labels)
    below = [rows[line] for line in lines[at + 1 : at + 30]]
    if below and _numbers_are_names(rows[first], below, numeric, is_named):
        return first, first + 1
    if not labels:  # rows of missing values are data too, if they are filled like the others
        while at and sum(map(bool, rows[lines[at - 1]])) > 1 and not words(lines[at - 1]):
            at -= 1
        is_title = len({cell for cell in words(lines[at]) if WORDY.match(cell)}) > 1
        return None, lines[at + (is_title and bool(below))]  # as in "150,4,setosa,versicolor"

    # Of neighbouring rows of words (groups, names, units), the names are the most varied.
    block = [labels[-1]]
    while block[0] - 1 in labels:
        block.insert(0, block[0] - 1)
    names = max(
        block,
        key=lambda line: (
            len(set(words(line))),
            len(words(line)),
            not re.search(r"^#|^sep=|:$", rows[line][0]),
        ),
    )
    if len(numeric) > 1 and sum(map(bool, rows[names])) < 2:  # only a title
        return None, first
    start = block[-1] + 1
    cells = [cell for cell in rows.get(start, []) if cell]
    has_text = any(cell and not is_number(cell) for cell in rows[lines[-1]])
    is_units = bool(cells) and start < first and len(words(start)) == len(cells)
    is_numbering = has_text and cells == [str(place + 1) for place in range(len(rows[first]))]
    return names, start + (is_units or is_numbering)


def _is_bare_number(cell: str) -> bool:
    """True for "12" and "12%", but not for names such as "1st" and "2020年"."""
    return not cell[-1].isalpha() and is_number(cell)


def _numbers_are_names(
    row: list[str], below: list[list[str]], numeric: list[int], is_named: bool
) -> bool:
    """Whether a first row of numbers holds names: years, wavelengths, or 0, 1, 2 and so on."""

    def values(cells: list[str]) -> dict[int, float]:
        return {place: read.value for place in numeric if (read := read_number(cells[place]))}

    def in_order(series: list[float]) -> bool:
        return len({(b > a) - (b < a) for a, b in pairwise(series)} - {0}) == 1

    def is_year(value: float) -> bool:
        return value.is_integer() and 1800 <= value <= 2100

    first = values(row)
    if is_named and not all(map(is_year, first.values())):
        return False
    rest = [values(cells) for cells in below]
    series = list(first.values())
    others = [value for each in rest for place, value in each.items() if place in first]
    if len(series) > 1 and all(map(is_year, series)):
        return 2 * sum(map(is_year, others)) < len(others) or not (row[0] or is_named)
    units = {read.unit for place in first if (read := read_number(row[place]))}
    units -= {read.unit for each in below for place in first if (read := read_number(each[place]))}
    has_words = any(row[place] not in MISSING and place not in first for place in numeric)
    if units - {""} or (has_words and series == sorted(set(series))):
        return True
    if not row[0] and all(cells[0] for cells in below) and len(set(series)) == len(series):
        return 0 not in numeric or in_order(series)  # the empty corner above row names
    if len(set(series)) < len(series) or not in_order(series):
        return False
    counts_up = series[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(series))
    only_whole = all(map(float.is_integer, series)) and not all(map(float.is_integer, others))
    if counts_up and (len(series) > 4 or only_whole):
        return True
    apart = 0
    for place, value in first.items():
        column = [each[place] for each in rest if place in each] or [value]
        apart += abs(value - column[0]) > 2 * (max(column) - min(column))
    return len(series) > 2 and len(rest) > 3 and 2 * apart > len(series)


def _with_groups(
    names: list[str], above: list[str], numeric: list[int], always: bool = False
) -> list[str]:
    """Complete blank or repeated names, or all of them, from the merged cells of the row above."""
    if sum(map(bool, above)) < 2 or not any(above[place] for place in numeric):
        return names
    above = above + [""] * len(names)
    groups: Iterable[str] = accumulate(above, lambda group, cell: cell or group)
    counts = Counter(names)
    return [
        f"{group} {name}".strip() if name and (always or counts[name] > 1) else name or cell
        for name, group, cell in zip(names, groups, above, strict=False)
    ]


def unique_names(layout: Layout) -> list[str]:
    """A distinct name for each column, in the style of pandas."""
    blank = "Unnamed: {}" if layout.has_header else "{}"
    given = set(layout.names)
    names: dict[str, None] = {}
    for place, name in enumerate(layout.names):
        candidate, copy = name or blank.format(place), 0
        while candidate in names or (copy and candidate in given):
            copy += 1
            candidate = f"{name or blank.format(place)}.{copy}"
        names[candidate] = None
    return list(names)
