"""One parser for each site. Each has patterns that find a hand's beginning in lower-case text, and `read`."""

from collections.abc import Callable

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.finishes import read_finishes
from pokertui.core.history.sites import ggpoker, ignition, ipoker, partypoker, phh, poker888, pokerstars, winamax, wpn

REVISION = 6  # raise it with any change to what is read, so that stored hands and unchanged files are read again
READERS: dict[str, Callable[[str, str], Hand]] = {
    "pokerstars": pokerstars.read,
    "ggpoker": ggpoker.read,
    "winamax": winamax.read,
    "wpn": wpn.read,
    "888": poker888.read,
    "partypoker": partypoker.read,
    "ipoker": ipoker.read,
    "ignition": ignition.read,
    "phh": phh.read,
}
TEXT_STARTS = {
    "pokerstars": [pokerstars.START],
    "ggpoker": [ggpoker.START],
    "winamax": [winamax.START],
    "wpn": wpn.STARTS,
    "888": [poker888.START],
    "partypoker": [partypoker.START],
    "ignition": ignition.STARTS,
}


def parse_hand(site: str, text: str, hero: str = "") -> Hand:
    """It has not been checked yet: `replay` does that."""
    header, end, rest = text.replace("\xa0", " ").replace("\u202f", " ").partition("\n")
    hand = READERS[site](header.replace("–", "-").replace("—", "-") + end + rest, hero)
    if hand.tournament and site in TEXT_STARTS:
        read_finishes(hand, rest)
    return hand
