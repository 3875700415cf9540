"""Whether 03/04/2024 is in March or in April. A site may have a fixed order, or the file may show it."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

DAY_FIRST, MONTH_FIRST = "day first", "month first"
# With spaces (888) or dots between them, the day always comes first, so only strokes and hyphens are in doubt.
_DATE = re.compile(r"(?<![\d/-])(\d\d?)[-/](\d\d?)[-/](\d{4})(?= \d\d?:\d)")
_YEAR_LAST = re.compile(r"[-/]\d{4} \d")  # ten times as quick to look for
_IN_NAME = re.compile(r"(?<!\d)(20\d\d)[-_. ]?(\d\d)[-_. ]?(\d\d)(?!\d{7})")


def doubtful_date(text: str, time: str) -> tuple[int, int, int] | None:
    """The two numbers and the year that this time of a hand was read from, if they could be either way round."""
    if not time or not 12 >= int(time[8:10]) != int(time[5:7]):
        return None
    year, month, day = map(int, time[:10].split("-"))
    if re.search(rf"{year}[-/.]0?{month}[-/.]0?{day}\b", text):
        return None
    return next((each for each in _dates(text) if each in ((day, month, year), (month, day, year))), None)


def has_doubtful_date(text: str) -> bool:
    return any(12 >= first != second <= 12 for first, second, _ in _dates(text))


def order_shown(texts: Iterable[str], file_name: str = "") -> str | None:
    """By a number over 12 in any of the dates, or else by a date in the file's name. None if nothing settles it."""
    named = {(int(day), int(month), int(year)) for year, month, day in _IN_NAME.findall(file_name)}
    by_name = set()
    for text in texts:
        for first, second, year in _dates(text):
            if max(first, second) > 12:
                return DAY_FIRST if first > 12 else MONTH_FIRST
            if first != second and (first, second, year) in named:
                by_name.add(DAY_FIRST)
            elif first != second and (second, first, year) in named:
                by_name.add(MONTH_FIRST)
    return by_name.pop() if len(by_name) == 1 else None


def in_order(date: tuple[int, int, int], order: str, time: str) -> str:
    """The time, with its date read in this order."""
    first, second, year = date
    day, month = (first, second) if order == DAY_FIRST else (second, first)
    return str(datetime.fromisoformat(time).replace(year=year, month=month, day=day))


def _dates(text: str) -> Iterator[tuple[int, int, int]]:
    found = _DATE.findall(text) if _YEAR_LAST.search(text) else ()
    return ((int(first), int(second), int(year)) for first, second, year in found)
