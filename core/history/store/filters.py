"""Filters on hands, as people type them."""

import re
from contextlib import suppress
from datetime import date

from pokertui.core.errors import PokerError, nearest, quoted
from pokertui.core.history.sites.readers import READERS


def typed_date(text: str) -> str:
    """A year, a month or a day. Empty is no limit."""
    if not text.strip():
        return ""
    if found := re.fullmatch(r"([0-9]{4})(?:[-/.]([0-9]{1,2}))?(?:[-/.]([0-9]{1,2}))?", text.strip()):
        with suppress(ValueError):
            day = date(*(int(each) for each in found.groups("1")))
            return day.isoformat()[: 1 + 3 * (found.lastindex or 1)]
    raise PokerError(f"{quoted(text)} is not a date. Write the year first: 2024, 2024-01 or 2024-01-31.")


def typed_site(text: str) -> str:
    if (name := text.strip().lower()) and name not in READERS:
        raise PokerError(f"{quoted(text)} is not a site. {nearest(name, READERS)}")
    return name
