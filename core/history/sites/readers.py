"""One parser for each site. Each has patterns that find a hand's beginning in lower-case text, and `read`."""

from collections.abc import Callable

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.finishes import read_finishes
from pokertui.core.history.sites import (
    betclic,
    coinpoker,
    ggpoker,
    ignition,
    ipoker,
    partypoker,
    phh,
    poker888,
    pokernow,
    pokerstars,
    winamax,
    wpn,
)
from pokertui.core.history.sites.ohh import reading as ohh
from pokertui.core.history.sites.pokerstars_languages import LANGUAGES, in_english

REVISION = 7  # raise it with any change to what is read, so that stored hands and unchanged files are read again
FORMATS = (
    "PokerStars, GGPoker, Winamax, WPN, 888, partypoker, iPoker, Ignition, CoinPoker, Betclic, PokerNow, "
    "Open Hand History and PHH"
)
READERS: dict[str, Callable[[str, str], Hand]] = {
    "pokerstars": pokerstars.read,
    "ggpoker": ggpoker.read,
    "winamax": winamax.read,
    "wpn": wpn.read,
    "888": poker888.read,
    "partypoker": partypoker.read,
    "ipoker": ipoker.read,
    "ignition": ignition.read,
    "coinpoker": coinpoker.read,
    "betclic": betclic.read,
    "pokernow": pokernow.read,
    "ohh": ohh.read,
    "phh": phh.read,
}
TEXT_STARTS = {
    "pokerstars": [pokerstars.START, *(language.start for language in LANGUAGES)],
    "ggpoker": [ggpoker.START],
    "winamax": [winamax.START],
    "wpn": wpn.STARTS,
    "888": [poker888.START],
    "partypoker": [partypoker.START],
    "ignition": ignition.STARTS,
    "coinpoker": [coinpoker.START],
    "betclic": [betclic.START],
}


def parse_hand(site: str, text: str, hero: str = "") -> Hand:
    """It has not been checked yet: `replay` does that."""
    text = text.replace("\xa0", " ").replace("\u202f", " ")
    if text.startswith("{"):  # a tracker's export, of this site's hand or of any other's
        return ohh.read(text, hero)
    header, end, rest = (in_english(text) if site == "pokerstars" else text).partition("\n")
    hand = READERS[site](header.replace("–", "-").replace("—", "-") + end + rest, hero)
    if hand.tournament and site in TEXT_STARTS:
        read_finishes(hand, rest)
    return hand
