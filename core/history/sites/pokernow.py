"""PokerNow. Its log is one CSV file for a whole game, with the newest line first.

`hands_in` cuts it into texts that `read` takes: the time, the log's owner if it shows one, and the hand's entries.
"""

import csv
import hashlib
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from pokertui.core.errors import PokerError
from pokertui.core.history.hand import CHECK, FOLD, Hand, Player
from pokertui.core.history.parsing.builder import (
    ANTE,
    BIG,
    DEAD_POST,
    LIVE_POST,
    RAISE_TO,
    SMALL,
    STRADDLE,
    HandBuilder,
)
from pokertui.core.history.parsing.lines import header, lines_of, other_game
from pokertui.core.history.parsing.notation import MONEY, amount, time_in

MARK = re.compile(r"-- {1,9}(?:starting|ending) {1,9}hand {1,9}#\d", re.IGNORECASE)
_HEADING = re.compile(r"^(?=.{0,200}?\bentry\b)(?=.{0,200}?\b(?:at|order)\b)[^,;\t|\n]*([,;\t|])", re.I | re.MULTILINE)
_START = re.compile(r"-- starting hand #(\d+)(?: \(id: ?(\w+)\))?(.*)", re.IGNORECASE)
_GAME = re.compile(r" ?(?:\(no limit texas hold.?em\)|\(dealer|\(dead button|--)", re.IGNORECASE)
_DEALER = re.compile(r'\(dealer: "(.*)"\)', re.IGNORECASE)
_STACKS = re.compile(r"players? stacks:", re.IGNORECASE)
_SEAT = re.compile(r'#(\d\d?) "(.{1,200}?)" \((\d[\d.,]{0,20})\)(?= \||$)')
_OWN_CARDS = re.compile(r"your hand is (.*)", re.IGNORECASE)
_OWNER = re.compile(r'log of "(.*)"', re.IGNORECASE)
_SHOWS = re.compile(r'"(.*)" shows a ([^"]*?)\.?', re.IGNORECASE)
_WINS_WITH = re.compile(r'"(.*)" (?:wins|collected) [^"]*\(hand: ([^")]*)\)[^"]*', re.IGNORECASE)  # in older logs
_BOUNTY = re.compile(rf'paid {MONEY} for the [^"]*bounty to "(.*)"', re.IGNORECASE)
_FULL_BLIND = re.compile(rf'".*" posts a big blind of {MONEY}', re.IGNORECASE)
_STREET = re.compile(r"(flop|turn|river)( \(second \w+\))?:(.*)", re.IGNORECASE)
_UNCALLED = re.compile(rf'uncalled bet of {MONEY} returned to "(.*)"', re.IGNORECASE)
_ID = re.compile(r"(.+) [@#] (\S+)")
_STREETS = {"flop": 1, "turn": 2, "river": 3}
_WON = "won"
_LONGEST_ENTRY = 2000  # characters. Ten seats' stacks take a third of that
_PHRASES = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in [
        (FOLD, "folds"),
        (CHECK, "checks"),
        (ANTE, rf"(?:posts a bet of|calls|bets) {MONEY}.*\(bomb pot"),
        (RAISE_TO, rf"(?:calls|bets|raises)(?: to| with)? {MONEY}"),  # each gives the street's total
        (ANTE, rf"posts an ante of {MONEY}"),
        (SMALL, rf"posts a small blind of {MONEY}"),
        (BIG, rf"posts a big blind of {MONEY}"),
        (STRADDLE, rf"posts a straddle of {MONEY}"),
        (DEAD_POST, rf"posts a miss(?:ing|ed) small blind of {MONEY}"),
        (LIVE_POST, rf"posts a miss(?:ing|ed) big blind of {MONEY}"),
        (_WON, rf"(?:collected(?=.* from (?:\w+ )?pot)|gained|wins) {MONEY}"),
    ]
]


class _Row(NamedTuple):
    line: int
    entry: str
    time: str
    order: str


def hands_in(log: str) -> Iterator[tuple[int, str]]:
    """Each hand's line in the file and its text, oldest first."""
    hands = list[list[_Row]]()
    for row in _oldest_first(_rows(log)):
        if _START.match(row.entry):
            hands.append([row])
        elif (
            hands
            and len(row.entry) <= _LONGEST_ENTRY
            and (hands[-1][-1].entry[:9].lower() != "-- ending" or _SHOWS.fullmatch(row.entry))
        ):
            is_late = hands[-1][-1].entry[:9].lower() == "-- ending"  # cards may be shown once a hand is over
            hands[-1].insert(len(hands[-1]) - is_late, row)
    entries = [[row.entry for row in rows] for rows in hands]
    blinds = [next((found[1] for found in map(_FULL_BLIND.fullmatch, lines) if found), "") for lines in entries]
    latest = next(filter(None, blinds), "")  # for a bomb pot, or a big blind that is all-in for less
    for rows, lines, owner, blind in zip(hands, entries, _owners(entries), blinds, strict=True):
        latest = blind or latest
        heading = f"PokerNow {rows[0].time}" + (f" big blind {latest}" if latest and not blind else "")
        yield rows[0].line, "\n".join([heading, *[f'Log of "{owner}"'] * bool(owner), *lines])


def may_own(text: str) -> list[str]:
    """The players of a hand that has somebody's cards, from a log that does not show whose."""
    lines = lines_of(text)
    if any(map(_OWNER.fullmatch, lines[:2])) or not _own_cards(lines):
        return []
    return list(_short_names(_seated(lines)).values())


def read(text: str, hero: str) -> Hand:
    first, *lines = lines_of(text)
    owner = found[1] if lines and (found := _OWNER.fullmatch(lines[0])) else ""
    start, *lines = lines[bool(owner) :] or [""]
    number, hand_id, rest = header(_START, start).groups("")
    if not _GAME.match(rest):
        raise other_game(rest)
    time, names = time_in(first), _short_names(seats := _seated(lines))
    if not seats:
        raise PokerError("it lists no stacks")
    played = f"{time} {number} {sorted(seats.values())}".encode()  # older logs give a hand no id
    builder = HandBuilder(Hand(site="pokernow", hand_id=hand_id or hashlib.sha256(played).hexdigest()[:12], time=time))
    players = {full: builder.sit(seat, names[full], stack) for full, (seat, stack) in seats.items()}
    if (dealer := _DEALER.search(rest)) and dealer[1] in players:
        builder.button = players[dealer[1]].seat
    for line in lines:
        _take(builder, players, line)
    builder.hero = names.get(owner, "") or (hero if hero in builder.players and not owner else "")
    if builder.hero and (cards := _own_cards(lines)):
        builder.holes.setdefault(builder.hero, cards)
    if blind := first.partition(" big blind ")[2]:
        builder.hand.big_blind = amount(blind)
    elif not any(kind == BIG for _, kind, _ in builder.posts):  # a log of nothing but bomb pots states no blinds
        builder.hand.big_blind = max((chips for _, kind, chips in builder.posts if kind == ANTE), default=0)
    return builder.finish(hero)


def _rows(log: str) -> list[_Row]:
    if not (heading := _HEADING.search(log, 0, 65536)):
        raise PokerError("a PokerNow log with no heading row. It must have one with entry, at and order")
    above, rows = log.count("\n", 0, heading.start()), []
    table = csv.reader(io.StringIO(log[heading.start() :]), delimiter=heading[1], skipinitialspace=True)
    try:
        titles = [title.strip().lower() for title in next(table)]
        for cells in table:
            row = dict(zip(titles, (" ".join(cell.split()) for cell in cells), strict=False))
            if row.get("entry"):
                rows.append(_Row(above + table.line_num, row["entry"], row.get("at", ""), row.get("order", "")))
    except csv.Error as error:
        raise PokerError(f"line {above + table.line_num} is not CSV: {error}") from None
    return rows


def _oldest_first(rows: list[_Row]) -> list[_Row]:
    """A spreadsheet rounds the numbers of `order`, and may have sorted the rows either way."""
    if all(row.order.isdecimal() and len(row.order) < 30 for row in rows) and len({row.order for row in rows}) == len(
        rows
    ):
        return sorted(rows, key=lambda row: int(row.order))
    marks = [found[0].lower() for row in rows if (found := re.match(r"-- (?:start|end)ing hand #\d+", row.entry, re.I))]
    for before, after in pairwise(marks):
        if before.partition("#")[2] == after.partition("#")[2]:
            return rows if "starting" in before else rows[::-1]
    return rows[::-1]


def _owners(hands: list[list[str]]) -> list[str]:
    """By hand: the seat whose log it is, or nothing. The log says only "Your hand".

    The owner is whoever shows those cards, or else the one player who sits in just the hands that have them.
    """
    seated, shown, always = [_seated(lines) for lines in hands], Counter[str](), None
    for lines, seats in zip(hands, seated, strict=True):
        if own := _cards(_own_cards(lines)):
            shown.update(found[1] for found in map(_shown, lines) if found and _cards(found[2]) <= own)
            always = set(seats) if always is None else always & set(seats)
    for lines, seats in zip(hands, seated, strict=True):
        if always and len(always) > 1 and not _own_cards(lines):
            always -= set(seats)
    known = list(shown) or list(always if always and len(always) == 1 else ())
    # A player who sits down again may have a new name, and one who logs in a new id.
    names, ids = ({_parts(full)[at] for full in known} for at in range(2))
    return [
        next((full for full in seats if _parts(full)[1] in ids), "")
        or next((full for full in seats if _parts(full)[0] in names), "")
        for seats in seated
    ]


def _parts(full: str) -> tuple[str, str]:
    """A player's name and id."""
    return (found[1], found[2]) if (found := _ID.fullmatch(full)) else (full, full)


def _short_names(seats: dict[str, tuple[int, int]]) -> dict[str, str]:
    """Without their ids, unless two players have one name."""
    counts = Counter(_parts(full)[0] for full in seats)
    return {full: _parts(full)[0] if counts[_parts(full)[0]] == 1 else full for full in seats}


def _seated(lines: list[str]) -> dict[str, tuple[int, int]]:
    """Each player's seat and stack."""
    stacks = next(filter(_STACKS.match, lines), "")
    with suppress(PokerError):
        return {full: (int(seat), amount(stack)) for seat, full, stack in _SEAT.findall(stacks)}
    return {}


def _own_cards(lines: list[str]) -> str:
    return next((found[1] for found in map(_OWN_CARDS.match, lines) if found), "")


def _cards(text: str) -> set[str]:
    return set(text.lower().replace(",", " ").split())


def _shown(line: str) -> re.Match[str] | None:
    """The player and the cards."""
    return _SHOWS.fullmatch(line) or _WINS_WITH.fullmatch(line)


def _take(builder: HandBuilder, players: dict[str, Player], line: str) -> None:
    if (shown := _shown(line)) and shown[1] in players:
        name = players[shown[1]].name
        cards = dict.fromkeys(f"{builder.holes.get(name, '')} {shown[2]}".replace(",", " ").split())
        if len(cards) > 1:
            builder.holes[name] = " ".join(cards)
    if street := _STREET.match(line):
        builder.deal(_STREETS[street[1].lower()], street[3].replace("[", " ").replace("]", " "), int(bool(street[2])))
    elif (uncalled := _UNCALLED.fullmatch(line)) and uncalled[2] in players:
        players[uncalled[2]].returned += amount(uncalled[1])
    elif full := max((each for each in players if line.startswith(f'"{each}" ')), key=len, default=""):
        words = line[len(full) + 3 :]
        if (bounty := _BOUNTY.fullmatch(words)) and bounty[2] in players:  # such as for winning with 7-2
            players[full].outside -= amount(bounty[1])
            players[bounty[2]].outside += amount(bounty[1])
        else:
            _take_phrase(builder, players[full], words)


def _take_phrase(builder: HandBuilder, player: Player, words: str) -> None:
    for kind, pattern in _PHRASES:
        if found := pattern.match(words):
            chips = sum(map(amount, found.groups()))
            if kind == _WON:
                player.won += chips
            elif kind in (FOLD, CHECK, RAISE_TO):
                builder.act(player, kind, chips)
            else:
                builder.posts.append((player, kind, chips))
            return
