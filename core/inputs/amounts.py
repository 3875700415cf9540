"""Chips and money as a lobby shows them, alone or in lists.

>>> amounts("12,500, 8.2k, $1.2M"), amounts("100,100,100")
((12500.0, 8200.0, 1200000.0), (100.0, 100.0, 100.0))
"""

import re
from decimal import Decimal

from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.values import listed, number

MAX_AMOUNT = 1e12
_LEAST_AMOUNT = 1e-9
MAX_AMOUNTS = 10_000
CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₽])"
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"
_AMOUNT = re.compile(rf"({CURRENCY})? ?({_GROUPED}|\d+\.?\d*|\.\d+)([km])? ?({CURRENCY}|%)?", re.IGNORECASE)
_DOTTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\dkm%])", re.IGNORECASE)
_SEPARATOR = re.compile(rf",?[\s;/|][\s;/|,]*|,(?={CURRENCY})|(?<=[km%$€£¥₹₽]),", re.IGNORECASE)
_THIN_GROUP = re.compile(r"(?<=\d)['’\u202f\u2009](?=\d{3}(?!\d))")  # these marks never separate two amounts


def amount(value: object) -> float:
    """One amount. A comma before three digits marks thousands."""
    if isinstance(value, str) and (found := _AMOUNT.fullmatch(_THIN_GROUP.sub("", value.strip()))):
        if found[1] or found[4] not in (None, "%"):
            refuse_dotted_thousands(value)
        factor = {"k": 10**3, "m": 10**6}.get((found[3] or "").lower(), 1)
        value = str(Decimal(found[2].replace(",", "")) * factor)
    elif isinstance(value, str) and not re.fullmatch(r"[-+\d.,e]+", value.strip(), re.IGNORECASE):
        raise PokerError(f"expected a number, such as 4500, 12.5k or $1,200, not {quoted(value)}.")
    if 0 < (size := number(0, MAX_AMOUNT)(value)) < _LEAST_AMOUNT:
        raise PokerError(f"{quoted(value)} is too small an amount. Write 0, or at least {_LEAST_AMOUNT:g}.")
    return size


def amounts(value: object) -> tuple[float, ...]:
    """A list of amounts, or text. If only bare commas separate them, every comma does."""
    items = _split(value) if isinstance(value, str) else value
    if isinstance(items, list | tuple) and len(items) > MAX_AMOUNTS:
        raise PokerError(f"{len(items):,} amounts are more than the {MAX_AMOUNTS:,} allowed.")
    return listed(amount)(items)


def list_on_one_line(text: str) -> str:
    """Pasted rows as one line that is read the same way: a row still ends an amount, and a thin space does not."""
    return "; ".join(filter(None, (re.sub(r"[ \t]+", " ", row).strip(" ;") for row in text.splitlines())))


def refuse_dotted_thousands(text: str) -> None:
    """For chips and money, which seldom have three decimals."""
    if found := _DOTTED.search(text):
        whole, decimal = found[0].replace(".", ""), f"{float(found[0]):g}"
        raise PokerError(f"{quoted(found[0])} may mean {whole} or {decimal}. Write thousands with a comma or nothing.")


def _split(text: str) -> list[str]:
    text = _THIN_GROUP.sub("", text).strip(" \t\n,;")
    text = re.sub(rf"(?<![^\s,;/|])({CURRENCY}) (?=\d)" if re.match(CURRENCY, text) else r" ([%$€£¥₹₽])", r"\1", text)
    parts = [part for part in _SEPARATOR.split(text) if part]
    if len(parts) == 1:
        return _split_at_commas(parts[0])
    for part in parts:
        if "," in part and not _AMOUNT.fullmatch(part):
            raise _two_readings(text, part, part.split(","), part.replace(",", "."))
    spaced = re.search(r"(?<![\d.,])\d{1,3}(?:[ \xa0]\d{3})+(?![\d,.]\d|\d)", text)
    if spaced and re.search(r"[\n;/|]|, |[ \xa0]0\d\d", text):
        raise _two_readings(text, spaced[0], spaced[0].split(), "".join(spaced[0].split()))
    return parts


def _split_at_commas(text: str) -> list[str]:
    groups = text.split(",")
    has_zeros = any(re.match(r"0\d", group) for group in groups[1:])
    if re.search(CURRENCY, text) and len(groups) > 1 and _AMOUNT.fullmatch(text):
        if has_zeros or len(re.sub(r"\D", "", groups[0])) < 3:  # as prizes, the pieces would rise
            return [text]
        raise _two_readings(text, text, groups, text.replace(",", ""))
    if has_zeros:
        found = re.search(r"[\d.]*,0\d+", text)
        raise PokerError(
            f"{quoted(found[0] if found else text)} looks like one number, but with no spaces every comma separates. "
            "Put a space after the commas between amounts, or leave out the thousands separators."
        )
    return [group for group in groups if group]


def _two_readings(text: str, part: str, several: list[str], one: str) -> PokerError:
    if part.count(",") > 1:
        one = part.replace(",", "")
    elif "," in part and "." in part:
        one = part.replace(".", "").replace(",", ".")
    return PokerError(
        f"in {quoted(text)}, {quoted(part)} may be {len(several)} amounts, {quoted(', '.join(several))}, or one, "
        f"{quoted(one)}. Put a comma and a space between amounts, and write decimals with a point."
    )
