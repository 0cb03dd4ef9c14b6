"""Split delimited text into cells."""

import csv
import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path

import pandas as pd

from course.tables.cells import is_number
from course.tables.errors import TableError
from course.tables.files import check_shape
from course.tables.layout import Layout

SPACES = " "
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", SPACES: "spaces", ",": "commas"}
BAD_QUOTE = 'A quotation mark (") opens a cell and is never closed. Find it and remove it.'


def split_rows(text: str, sep: str) -> Iterator[list[str]]:
    """The stripped cells of each row, blank rows included."""
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    if sep == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    try:
        for row in csv.reader(lines, delimiter=sep, skipinitialspace=True):
            yield list(map(str.strip, row))
    except csv.Error:
        raise TableError(f"This is not a table, or one cell is huge. {BAD_QUOTE}") from None


def find_separator(text: str) -> str:
    """The separator that yields numbers. The comma comes last, as it also occurs inside them."""
    if declared := re.match(r'"?sep=(.)"?\n', text):
        return declared[1]
    top = text[:60_000]
    present = [sep for sep in SEPARATORS if sep in top]
    if len(present) == 1 and present != ["\t"]:
        return present[0]
    scores = {}
    for sep in present:
        rows = [row for row in islice(split_rows(top, sep), 60) if any(row)]
        if sep == "\t" and _tabs_only_align(rows):
            return SPACES
        rows = rows[len(rows) // 3 :: 1 + len(rows) // 8]
        counts = [sum(map(is_number, row[:15] + row[15:][-5:])) * (len(row) > 1) for row in rows]
        cuts_csv = sep == SPACES and any(
            "," in cell and not is_number(cell) for row in rows for cell in row[:30]
        )
        if not cuts_csv and 2 * sum(count > 1 for count in counts) > len(rows):
            return sep
        scores[sep] = (sum(counts) / (4 if cuts_csv else 1), sep != SPACES, top.count(sep))
    return max(scores, key=lambda sep: scores[sep], default=",")


def _tabs_only_align(rows: list[list[str]]) -> bool:
    """Whether rows differ in their tabs, but not in their number of filled cells."""
    filled = {len(row) - row.count("") for row in rows}
    return len(filled) == 1 and len({len("\t".join(row).rstrip().split("\t")) for row in rows}) > 1


def read_body(
    text: str, on_disk: Path | None, sep: str, layout: Layout, mark: str, notes: list[str]
) -> pd.DataFrame:
    """The rows below the header. Columns of plain numbers are converted; the rest stay text."""
    width = len(layout.names)
    check_shape(text.count("\n"), width)
    as_text = dict.fromkeys(set(range(width)) - set(layout.plain), object)
    gaps = ["", "NA", "?"]  # rarer spellings leave a column as text, to be read cell by cell
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", pd.errors.ParserWarning)  # a row would be cut short
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # mixed columns are read later
            body = pd.read_csv(
                on_disk or BytesIO(text.encode()),
                compression=None,
                sep=r"\s+" if sep == SPACES else sep,
                header=None,
                names=range(width),
                index_col=False,
                skiprows=layout.start,
                skip_blank_lines=False,
                skipinitialspace=True,
                # With no proven mark, only whole numbers are safe to convert here.
                decimal=mark if mark and mark != sep else "\x01",
                keep_default_na=False,
                na_values=dict.fromkeys(layout.plain, gaps) if as_text else gaps,
                dtype=as_text or None,
            )
        last = body[max(layout.numeric, default=width - 1) if sep != SPACES else width - 1]
        if not (last.isna().any() or (last.dtype.kind == "O" and last.eq("").any())):
            return body
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        if "EOF inside string" in str(error):
            raise TableError(BAD_QUOTE) from None
        body = None
    # pandas pads a short row in silence, and rejects a long one even if it is only a footnote.
    rows = _even_rows(text, sep, layout, notes)
    if body is None:
        return pd.DataFrame(list(rows), columns=range(width), dtype=object)
    for _ in rows:
        pass
    return body


def _even_rows(text: str, sep: str, layout: Layout, notes: list[str]) -> Iterator[list[str]]:
    width = len(layout.names)
    needed = width if sep == SPACES else max(layout.numeric, default=0) + 1
    short = []
    for line, row in islice(enumerate(split_rows(text, sep), 1), layout.start, None):
        too_long = any(row[width:])
        if too_long or len(row) < needed:
            if sum(map(is_number, row)) < (2 if too_long else 1 + (width > 2)):
                row = [" ".join(row).strip()]  # a remark, not data
            elif too_long or sep == SPACES:
                raise TableError(
                    f"Line {line} has {len(row)} cells where {width} were expected, so its values "
                    "cannot be matched to columns. Mend that line, or set sep= or header=."
                )
            else:
                short.append(line)
        yield row[:width] + [""] * (width - len(row))
    if short:
        notes.append(
            f"Lines with too few cells: {len(short):,}, first line {short[0]}. "
            "Their last columns count as missing: check that no value has slid to the left."
        )
