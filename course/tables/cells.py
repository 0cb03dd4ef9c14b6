"""What one cell says: a number, a missing value or neither."""

import re
from math import nan
from typing import NamedTuple
from unicodedata import normalize

_MISSING = (
    "|?|??|-|--|---|–|—|.|..|...|…|:|*|/|na|n/a|n.a.|nan|<na>|null|none|missing|unknown|nd|n.d."
    "|k.a.|н/д|нет данных|无|缺失|#n/a|#div/0!|#value!|#ref!|#num!|#name?|#null!|#н/д|#дел/0!|#nv"
)
MISSING = frozenset(
    form(word) for word in _MISSING.split("|") for form in (str.lower, str.upper, str.capitalize)
) | {"NaN"}

CURRENCY = r"(?:US|R|A|C|HK)?[$€£¥₽₹₩₴₺]|USD|EUR|GBP|RUB|CNY|CHF|руб\.?|р\.|元"
_SPELLING = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<currency>{CURRENCY})? ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<power>[eE][-+]?[0-9]+)?(?P<end_sign>-?)"
    rf" ?(?P<unit>{CURRENCY}|%|‰|°?[^\W\d_]{{1,6}}[23]?(?:/[^\W\d_]{{1,3}}[23]?)?|°)?"
    r"(?:\*+|\[\w+\])?"  # a footnote mark
)
# Thousands come in threes (in India, twos and then a three) and never after a leading zero.
_GROUPED = (
    r"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{0}' ][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}})"
)
_WITH_POINT = re.compile(_GROUPED.format(",") + r"(?:\.[0-9]*)?")
_WITH_COMMA = re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+)(?:,[0-9]+)?")
_PLAIN = re.compile(r"-?[0-9]+(?:\.(?:[0-9]{1,2}|[0-9]{4,}))?|-?0\.[0-9]+")
_MONEY_FACTORS = {"k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "B": 1e9, "bn": 1e9}
_TYPOGRAPHY = str.maketrans("−–’", "--'")


class Number(NamedTuple):
    """A cell's value with a decimal point, and with a decimal comma; NaN if impossible."""

    point: float
    comma: float
    unit: str = ""

    @property
    def mark(self) -> str:
        """The decimal mark that this cell proves, if it proves one."""
        return "." if self.comma != self.comma else "," if self.point != self.point else ""

    @property
    def value(self) -> float:
        return self.comma if self.point != self.point else self.point


def read_number(cell: str) -> Number | None:
    """Read "1 234,5", "$1,200", "(3.5)", "12%" or "70 kg". None if the cell is not a number."""
    if _PLAIN.fullmatch(cell):
        return Number(float(cell), nan if "." in cell else float(cell))
    if len(cell) > 60:
        return None
    if not cell.isascii():
        cell = normalize("NFKC", cell).translate(_TYPOGRAPHY)
    if cell.endswith((")", "-")):  # accountants write $(5) for -5, and $- for nothing
        cell = re.sub(rf"^({CURRENCY})? *\((.*)\)$", r"-\1\2", cell)
        cell = re.sub(rf"^({CURRENCY}) *-$", r"\g<1>0", cell)
    parts = _SPELLING.fullmatch(" ".join(cell.split()))
    if not parts:
        return None
    digits, power = parts["digits"], parts["power"] or ""
    sign = "-" if "-" in (parts["sign"], parts["late_sign"], parts["end_sign"]) else ""
    bare = sign + digits.replace(" ", "").replace("'", "") + power
    point = comma = nan
    if _WITH_POINT.fullmatch(digits) and not (power and "," in digits):
        point = float(bare.replace(",", ""))
    if _WITH_COMMA.fullmatch(digits) and not (power and "." in digits):
        comma = float(bare.replace(".", "").replace(",", "."))
    if point != point and comma != comma:
        return None
    if parts["currency"] and (factor := _MONEY_FACTORS.get(parts["unit"])):
        return Number(point * factor, comma * factor, parts["currency"])
    return Number(point, comma, (parts["currency"] or "") + (parts["unit"] or ""))


def is_number(cell: str) -> bool:
    return bool(_PLAIN.fullmatch(cell) or read_number(cell))


def is_code(cell: str) -> bool:
    """Digits that would be spoilt as a number: a leading zero, or more than a float can hold."""
    return cell.isdecimal() and (len(cell) > 15 or (len(cell) > 1 and cell[0] == "0"))
