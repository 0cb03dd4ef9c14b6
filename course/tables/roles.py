"""Decide which columns are measurements, and give the reason for each that is not."""

import re

import numpy as np
import pandas as pd

from course.tables.cells import is_code, is_number

# Names are matched in lower case, with a space between words: "CustomerID" as "customer id".
ID = re.compile(
    r"\b(id\d?|idnum|uu?id|identifier|identifiant|zip|zipcode|postcode|postal|plz|fips|isbn|ean"
    r"|sku|ssn|seqn|insee|matricule|инн|окато|октмо)\b|^(code|код)\b"
    r"|(?<! of )\b(code|codigo|código|код)( n\w+)?$|^(tele)?phone( n\w+)?$"
    r"|^(user|customer|student|patient|subject|sample|row|item|product|order|movie|emp|case|serial"
    r"|account|invoice|jersey) ?(id|no|nr|num|number)$|(编号|序号|学号|代码|编码|邮编|工号)$"
    r"|^(#|№|subject|participant|patient|respondent|individual|ticket|телефон|индекс)$"
)
ID_IF_UNIQUE = re.compile(
    r"^(\w+ ){0,2}(?<!mass )(no|nr|num|number|numero|numéro|key)$|(nummer|nr|\w{3}[^auo ]id)$"
    r"|^(номер|№|n°)|#$"
    r"|^(index|idx|row|obs|case|sample|record|serial|student|customer|account|unnamed \d+)$"
)
YEAR = re.compile(r"(?<!per )\b(year|yr|jahr|année|annee|año|ano|anno|год)\b|年")
DATE = re.compile(r"(?<!to )\b(date|datum|fecha|дата|timestamp|datetime)\b|日期")
CALENDAR = re.compile(r"month|day|weekday|quarter|monat|mois|месяц|月份?")
LABEL = re.compile(
    r"(\w+ )?(class|label|cluster|category|type)|target|outcome|group|species|diagnosis|classe"
    r"|klasse|класс|группа|类别|标签"
)
MEASURE = re.compile(
    r"\b(age|height|weight|length|mass|dose|temp\w*|depth|size|score|count|price|income|salary"
    r"|wages?|cost|amount|population|area|volume|distance|revenue|sales|gdp|cm|mm|kg|per|yes|votes?)\b"
)
DATE_TEXT = re.compile(r"\d{1,4}[-/.年]\d{1,2}([-/.月]\d{1,4}日?)?([ T].*)?|\d{1,2}:\d\d.*")


def why_not_text(column: np.ndarray) -> str:
    """The reason for a column that was not read as numbers."""
    cells = [cell for cell in column[:200] if cell]
    if not cells and not any(column):
        return "empty"
    if cells and all(DATE_TEXT.fullmatch(cell) for cell in cells):
        return "dates or times"
    if any(map(is_code, cells)):
        return "codes, kept as text so that no digit is lost"
    return "numbers mixed with text" if any(map(is_number, cells[:20])) else "text"


def why_not_whole(
    name: str, values: np.ndarray, is_first: bool, is_last: bool, scale: float
) -> str | None:
    """The reason to set aside a column of whole numbers, if there is one.

    `name` is "" if the file gives none. `scale` is the size of the other columns' numbers.
    """
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    words = " ".join(re.findall(r"[^\W_]+°?|[#№]", words))
    low, high, count = values.min(), values.max(), len(values)
    if ID.search(words):
        return "an id or a code, by its name"
    is_year = YEAR.search(words) and low >= (1000 if YEAR.fullmatch(words) else 1700)
    if (
        (is_year and high <= 2200)
        or DATE.search(words)
        or (CALENDAR.fullmatch(words) and high <= 31)
    ):
        return "dates or times"
    if MEASURE.search(words):
        return None
    if low >= 19000101 and high <= 21001231 and (values % 10000 <= 1231).all():
        return "dates or times"
    is_key = ID_IF_UNIQUE.search(words) and (is_first or name.lower() != "no")  # votes, or a gas
    distinct, steps = len(pd.unique(values)), np.diff(values)
    if LABEL.fullmatch(words) and distinct <= 20:
        return "a label, by its name"
    if not name and (is_first or is_last) and distinct <= min(20, count / 10):
        in_blocks = np.count_nonzero(steps) == distinct - 1
        if in_blocks or (is_last and distinct == 2):
            return "looks like a label: a few whole numbers in an outer column"
    counts_rows = low in (0, 1) and count >= 20 and 0.7 * max(count, high) <= distinct
    if counts_rows and (is_first or is_key or "rank" in words) and (steps >= 0).all():
        return "row numbers"  # with ties, or with rows deleted
    if distinct == count == high - low + 1:
        in_order = (steps == 1).all()
        if low in (0, 1) and ((count >= 20 and "rank" not in words) or (is_first and in_order)):
            return "row numbers"
        if is_first and in_order and low >= 100:
            return "consecutive numbers, like ids or years"
    if distinct >= 0.9 * count:
        if is_key:
            return "an id, by its name and its distinct values"
        is_long = low >= 1e5 and count >= 10 and high < 1.2 * low and words not in ("x", "easting")
        if is_first and (is_long or (not name and np.median(values) > max(1e4, 100 * scale))):
            return "looks like an id: long, distinct whole numbers in the first column"
    return None
