"""Open a file, within the size limits, as text or as the sheets of a workbook."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile
from zlib import error as UnpackError

import chardet
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from course.tables.errors import TableError, quote

MAX_BYTES = 1_000_000_000
MAX_CELLS = 100_000_000
MAX_COLUMNS = 50_000
# A table has too few letters to tell rare encodings from these.
ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le cp1252 cp1251 cp866 koi8-r gb18030"
SAMPLED = 4_000_000  # bytes that chardet sees; all of a large file would double the time to read it
SMALLER = "Save a smaller table, with a sample of the rows or fewer columns."
SAVE_AS = "If it is an archive, unpack it. If not, open it and save it as CSV or xlsx."
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*>')


def check_file(path: Path) -> None:
    if not path.is_file():
        problem = "is a folder, not a file" if path.is_dir() else "does not exist"
        raise TableError(f'"{path}" {problem}. Check the path; it starts from "{Path.cwd()}".')
    if path.stat().st_size > MAX_BYTES:
        raise TableError(f'"{path.name}" is over the limit of {MAX_BYTES / 1e9:g} GB. {SMALLER}')


def check_shape(n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS or n_rows * n_columns > MAX_CELLS:
        raise TableError(
            f"The table spans {n_rows:,} rows and {n_columns:,} columns. The limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. {SMALLER}"
        )


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, xls


def read_text(path: Path, encoding: str | None) -> tuple[str, str]:
    """The file's text, and the name of its encoding."""
    raw = path.read_bytes()
    seen = raw.find(b"\n", SAMPLED) + 1 or len(raw) + 1  # whole lines: half a letter misleads it
    options: dict[str, Any] = {"max_bytes": seen, "include_encodings": ENCODINGS.split()}
    encoding = encoding or chardet.detect(raw, **options)["encoding"]
    if encoding is None:
        raise TableError(f'"{path.name}" is not a text table. {SAVE_AS}')
    try:
        return raw.decode(encoding).removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError):
        raise TableError(
            f'"{path.name}" cannot be read as {encoding}. Name its encoding, such as '
            'encoding="cp1251", or save it as "CSV UTF-8".'
        ) from None


def read_sheets(path: Path, sheet: str | int | None) -> Iterator[tuple[str, list[str], list[Any]]]:
    """For the chosen sheet, or each visible one: its name, the other names, and its rows."""
    try:
        if is_zipfile(path):
            _check_unpacked(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = book.sheet_names
            if sheet is None:
                visible = SheetVisibleEnum.Visible
                wanted = [each.name for each in book.sheets_metadata if each.visible == visible]
            else:
                wanted = [name for place, name in enumerate(names) if sheet in (place, name)]
            if not wanted:
                raise TableError(f"There is no such sheet. Set sheet= to {quote(names, 20)}.")
            for name in wanted:
                with warnings.catch_warnings():  # about an option that conda's release lacks
                    warnings.filterwarnings("ignore", ".*load_merged_cells", DeprecationWarning)
                    rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                yield name, [other for other in names if other != name], rows
    except (CalamineError, BadZipFile, UnpackError):
        raise TableError(f'"{path.name}" is not a readable workbook. {SAVE_AS}') from None


def _check_unpacked(path: Path) -> None:
    with ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise TableError(
                f'"{path.name}" unpacks to over the limit of {MAX_BYTES / 1e9:g} GB. {SMALLER}'
            )
        # calamine allots memory for the whole rectangle up to the farthest filled cell.
        for name in archive.namelist():
            if "worksheets/" not in name:
                continue
            height = width = 0
            with archive.open(name) as part:
                overlap = b""
                while chunk := part.read(1 << 22):
                    cells = FILLED_CELL.findall(overlap + chunk)
                    overlap = chunk[-200:]
                    height = max([height, *map(int, {row for _, row in cells})])
                    width = max([width, *map(_column_number, {column for column, _ in cells})])
                    check_shape(height, width)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
