"""Decide which columns are measurements, and give the reason for each that is not."""

import re

import numpy as np
import pandas as pd

from course.tables.cells import is_code, is_number

# Names are matched in lower case, with a space between words: "CustomerID" as "customer id".
ID = re.compile(
    r"\b(id\d?|idnum|uid|uuid|identifier|identifiant|zip|zipcode|postcode|postal|plz|fips|isbn|ean|sku|ssn"
    r"|insee|matricule|инн|окато|октмо)\b|^(code|код)\b|(?<! of )\b(code|codigo|código|код)"
    r"( n\w+)?$|^(tele)?phone( n\w+)?$|^(телефон|индекс)$|(编号|序号|学号|代码|编码|邮编|工号)$"
    r"|^(user|customer|student|patient|subject|sample|row|item|product|order|movie|emp)id$"
    r"|^(#|№|subject|participant|patient|respondent|ticket)$"
)
ID_IF_UNIQUE = re.compile(
    r"(?<!mass )\b(no|nr|num|number|numero|numéro|key)$|(nummer|nr)$|^(номер|№|n°|#)"
    r"|^(index|idx|rank|row|obs|case|sample|record|serial|student|customer|account|unnamed \d+)$"
)
YEAR = re.compile(r"\b(year|yr|jahr|année|annee|año|ano|anno|год)\b|年")
DATE = re.compile(r"\b(date|datum|fecha|дата|timestamp|datetime)\b|日期")
CALENDAR = re.compile(r"month|day|weekday|quarter|monat|mois|месяц|月份?")
LABEL = re.compile(
    r"(\w+ )?(class|label|cluster|category|type)|target|outcome|group|species|diagnosis|classe"
    r"|klasse|класс|группа|类别|标签"
)
MEASURE = re.compile(
    r"\b(age|height|weight|length|mass|dose|temp\w*|depth|size|score|count|price|income|salary"
    r"|population|area|volume|distance|revenue|sales|gdp|cm|mm|kg)\b"
)
DATE_TEXT = re.compile(r"\d{1,4}[-/.年]\d{1,2}([-/.月]\d{1,4}日?)?([ T].*)?|\d{1,2}:\d\d.*")


def why_not_text(column: pd.Series) -> str:
    """The reason for a column that was not read as numbers."""
    cells = [cell for cell in column.to_numpy()[:200] if isinstance(cell, str)]
    if not cells and column.isna().all():
        return "empty"
    if cells and all(DATE_TEXT.fullmatch(cell) for cell in cells):
        return "dates or times"
    if any(map(is_code, cells)):
        return "codes, kept as text so that no digit is lost"
    return "numbers mixed with text" if any(map(is_number, cells[:20])) else "text"


def why_not_whole(name: str, values: np.ndarray, is_first: bool, scale: float) -> str | None:
    """The reason to set aside a column of whole numbers, if there is one.

    `name` is "" if the file gives none. `scale` is the size of the other columns' numbers.
    """
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    words = " ".join(re.findall(r"[^\W_]+°?|[#№]", words))
    low, high, count = values.min(), values.max(), len(values)
    if ID.search(words):
        return "an id or a code, by its name"
    if (YEAR.search(words) and low >= 1000 and high <= 2200) or DATE.search(words):
        return "dates or times"
    if CALENDAR.fullmatch(words) and high <= 31:
        return "dates or times"
    if MEASURE.search(words):
        return None
    if low >= 19000101 and high <= 21001231 and (values % 10000 <= 1231).all():
        return "dates or times"
    is_label, is_key = LABEL.fullmatch(words), ID_IF_UNIQUE.search(words)
    if not (is_label or is_key or is_first or high - low == count - 1):
        return None
    distinct = len(pd.unique(values))
    if is_label and distinct <= 20:
        return "a label, by its name"
    if distinct == count == high - low + 1:
        in_order = (np.diff(values) == 1).all()
        if low in (0, 1) and (count >= 20 or (is_first and in_order)):
            return "row numbers"
        if is_first and in_order and low >= 100:
            return "consecutive numbers, like ids or years"
    if distinct >= 0.9 * count:
        if is_key:
            return "an id, by its name and its distinct values"
        is_long = low >= 1e5 and count >= 10 and high < 1.2 * low
        if is_first and (is_long or (not name and np.median(values) > max(1e4, 100 * scale))):
            return "looks like an id: long, distinct whole numbers in the first column"
    return None
