"""Tournament summaries, as PokerStars, Winamax and GGPoker write them."""

import re
from itertools import takewhile

import msgspec

from pokertui.core.errors import PokerError
from pokertui.core.history.parsing.lines import header, lines_of
from pokertui.core.history.parsing.money import cost_in, currency_in
from pokertui.core.history.parsing.notation import MONEY, amount, time_in

STARTS = {
    "pokerstars": [re.compile(r"pokerstars(?:\.\w+)? {1,9}tournament {1,9}#\d+")],
    "winamax": [re.compile(r"winamax {1,9}poker {1,9}- {1,9}tournament {1,9}summary")],
    "ggpoker": [re.compile(r"tournament {1,9}#\d+,(?=.{0,300}\n\s{0,99}buy-in)")],
}
_HEADERS = {
    "pokerstars": re.compile(r"#(?P<number>\d+)(?P<title>)"),
    "winamax": re.compile(r"summary ?: ?(?P<title>.*)\((?P<number>\d+)\)", re.IGNORECASE),
    "ggpoker": re.compile(r"#(?P<number>\d+), ?(?P<title>.*?)(?:, [^,]*)?$"),
}
_ENTRANTS = re.compile(r"^(?:(\d[\d,. ]{0,9}) players|registered players ?: ?(\d+))$", re.MULTILINE)
_PLACE = re.compile(r"^you finished (?:the tournament )?in (\d{1,7})", re.MULTILINE)
_STANDING = re.compile(r"^(\d{1,7}): .*\)[^,()\n]*,(.*)$", re.MULTILINE)
_PAID = re.compile(rf" ?{MONEY}")
_RECEIVED = re.compile(rf"^you .*received a total of {MONEY}", re.MULTILINE)
_WON = re.compile(rf"^you won (?!bounty|ticket){MONEY}", re.MULTILINE)
_BOUNTIES = re.compile(rf"^you (?:won .*?bounty|collected \d+ bount\w+ for a total of(?: [a-z]{{3}})?) {MONEY}", re.M)
_RE_ENTRIES = re.compile(r"^you made (\d{1,4}) re-?entr", re.MULTILINE)
_REBUYS = re.compile(rf"^you made \d+ (?:rebuy|add-?on).* for a total of(?: [a-z]{{3}})? {MONEY}", re.MULTILINE)
_FINAL_TABLE = 10  # places


class Summary(msgspec.Struct):
    """Amounts are hundredths of the currency, and None is not known."""

    site: str
    tournament: str
    title: str
    began: str
    currency: str
    buy_in: int | None  # of one entry, with its fee
    cost: int | None  # the same, with any rebuys and re-entries
    entrants: int
    place: int  # 0 while the hero is still playing
    prize: int | None
    bounties_won: int | None
    payouts: list[int]  # of the first ten places, if all are listed


def read_summary(site: str, text: str) -> Summary:
    first, *lines = lines_of(text.replace("\xa0", " "))
    named, body = header(_HEADERS[site], first), "\n".join(lines).lower()
    buy_in = next((line for line in lines if line.lower().startswith(("buy-in", "freeroll"))), "")
    if not (entrants := _ENTRANTS.search(body)):
        raise PokerError("the tournament summary breaks off")
    place = int(found[1]) if (found := _PLACE.search(body)) else 0
    standings = {int(number): words for number, words in _STANDING.findall(body)}
    bounties = _BOUNTIES.search(body)
    return Summary(
        site=site,
        tournament=named["number"],
        title=named["title"].strip(),
        began=next((time_in(line) for line in lines if line.lower().startswith("tournament started")), ""),
        currency=currency_in(buy_in) or currency_in(" ".join(line for line in lines if "pool" in line.lower())),
        buy_in=cost_in(buy_in),
        cost=_cost(buy_in, body),
        entrants=int(re.sub(r"\D", "", entrants[1] or entrants[2])),
        place=place,
        prize=_prize(standings.get(place, ""), body) if place else None,
        bounties_won=amount(bounties[1]) if bounties else None,
        payouts=_payouts(standings),
    )


def _cost(buy_in: str, body: str) -> int | None:
    if (cost := cost_in(buy_in)) is None:
        return None
    again, rebuys = _RE_ENTRIES.search(body), _REBUYS.search(body)
    for kind in ("rebuy", "addon"):
        price = re.search(rf"^{kind} cost ?:(.*)", body, re.MULTILINE)
        if price and (count := re.search(rf"^your {kind}s ?: ?(\d{{1,4}})", body, re.MULTILINE)):
            cost += int(count[1]) * (cost_in(price[1]) or 0)
    return cost * (1 + (int(again[1]) if again else 0)) + (amount(rebuys[1]) if rebuys else 0)


def _prize(standing: str, body: str) -> int | None:
    """A ticket or a seat has no stated worth."""
    if found := _RECEIVED.search(body) or _WON.search(body) or _PAID.match(standing):
        return amount(found[1])
    return None if standing.strip() or re.search(r"^you .*(?:ticket|qualified)", body, re.MULTILINE) else 0


def _payouts(standings: dict[int, str]) -> list[int]:
    """A summary that was written before the end leaves the top prizes out."""
    paid = (_PAID.match(standings.get(place, "")) for place in range(1, _FINAL_TABLE + 1))
    return [amount(each[1]) for each in takewhile(bool, paid) if each]
