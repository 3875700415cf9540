"""The lines after a text hand's header: seats, streets, and what each player does."""

import re
from collections.abc import Iterable, Sequence

from pokertui.core.errors import PokerError, quoted
from pokertui.core.history.hand import CALL, CHECK, FOLD, Player
from pokertui.core.history.parsing import phrases
from pokertui.core.history.parsing.builder import (
    ADD,
    ANTE,
    BIG,
    LIVE_POST,
    POST,
    RAISE_TO,
    SMALL,
    STRADDLE,
    HandBuilder,
)
from pokertui.core.history.parsing.notation import MONEY, STAKES, amount
from pokertui.core.history.parsing.phrases import phrase

BOUNTY_TITLE = re.compile(r"bounty|bounties|knock-?out|\bp?ko\b|mystery", re.IGNORECASE)
_SEAT = re.compile(
    rf"seat (\d{{1,6}}) ?: ?(.+) \( ?{MONEY}(?: ?[a-z]{{3}})?(?: in chips)?(, [^)]*)? ?\)(.*)", re.IGNORECASE
)
_PART = r"[^\d\s+]{0,3}(\d[\d.,]{0,15})(?: ?[^\d\s+]{1,3})?"
_BUY_IN = re.compile(rf"{_PART} ?\+ ?{_PART}(?: ?\+ ?{_PART})?")
_BUTTON = re.compile(r"seat #?(\d{1,6}) is the button")
_STREET = re.compile(r"\*+ ?(?:dealing )?(first |second |third )?(flop|turn|river) ?(\d)? ?\*+[ :]*(\[.*\])")
_DEAL = re.compile(r"\*+ ?(?:hole cards|dealing down cards|pre-?flop)")
_SUMMARY = re.compile(r"[*-]+ ?summary")
_DEALT = re.compile(r"(.*?) ?(?:\[([^\[\]]*)\])?")
_UNCALLED = re.compile(rf"uncalled bet (?:of )?\(?{MONEY}\)? returned to ", re.IGNORECASE)
_ADDED = re.compile(rf"(?:[a-z -]+ to pot ?: total|(?:[a-z]+ )?splash dropped) {MONEY}")
_POT = re.compile(rf"(?:total pot|pot:) ?\(?{MONEY}", re.IGNORECASE)
_SEEN = re.compile(r"seat (\d{1,6}): .* (?:mucked|showed) \[([^\]]*)\]", re.IGNORECASE)
_STREETS, _RUNS = {"flop": 1, "turn": 2, "river": 3}, {"second ": 1, "third ": 2}
_ACTIONS, _POSTS = {FOLD, CHECK, CALL, ADD, RAISE_TO}, {ANTE, SMALL, BIG, POST, LIVE_POST, STRADDLE}


def lines_of(text: str) -> list[str]:
    """With no blank lines, and single spaces."""
    text = text.replace("\t", " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return list(filter(None, map(str.strip, text.split("\n"))))


def header(pattern: re.Pattern[str], line: str) -> re.Match[str]:
    if not (found := pattern.search(line)):
        raise PokerError(f"its header is not understood: {quoted(line)}")
    return found


def other_game(words: str) -> PokerError:
    known = r"(?:6\+|six plus) hold.?em|short ?deck|(?:\d card )?(?:omaha|stud)|razz|draw|badugi|courchevel|plo\b"
    found = re.search(known, words, re.IGNORECASE) or re.search(r"(?<!no )(?:pot |fixed )?limit", words, re.IGNORECASE)
    return PokerError("not no-limit hold'em" + (f": it is {found[0]}" if found else ""))


def stakes(text: str) -> list[int]:
    """The first two or three amounts that have strokes between them."""
    return [amount(each) for each in header(STAKES, text).groups() if each]


def buy_in(text: str) -> tuple[int, ...]:
    """The amounts that have plus signs between them, less the last, which is the fee. Nothing if there are none."""
    found = _BUY_IN.search(text)
    return tuple(amount(each) for each in found.groups() if each)[:-1] if found else ()


def first_dealt(names: Sequence[str]) -> str:
    """The hero, by whose cards the deal shows. A file that shows more than two hands marks nobody by that."""
    return names[0] if 1 <= len(names) <= 2 else ""


class Lines:
    """Names are matched against the seats, longest first, so a name may hold anything."""

    def __init__(self, builder: HandBuilder, separator: str = " ", prefix: str = "") -> None:
        """A player's line is the prefix, the name, the separator, and a phrase."""
        self._builder, self._separator, self._prefix = builder, separator, prefix
        self._names: tuple[str, ...] = ()
        self._plain: dict[str, Player] = {}  # those whose lines are all that begin with their name and the separator
        self._shadowed: set[str] = set()  # the starts of names that hold the separator
        self._dealt_to: dict[str, None] = {}  # whose cards the deal shows, in order

    def read(self, lines: Iterable[str], *, needs_summary: bool) -> list[str]:
        """Returns the summary's lines."""
        builder, separator, prefix, rest = self._builder, self._separator, self._prefix, iter(lines)
        plain = self._plain
        for line in rest:
            own = line[len(prefix) :] if prefix and line[: len(prefix)].lower() == prefix else line
            name, _, words = own.partition(separator)
            if (player := plain.get(name)) and (said := phrase(words)):
                if said[0] == ANTE:  # a third of a tournament's lines
                    builder.posts.append((player, ANTE, said[1]))
                else:
                    self._take(player, said, words)
            elif own.startswith(self._names) and self._take_any(own):
                continue
            elif self._table_line(line):
                return list(rest)
        if needs_summary:
            raise PokerError("the hand breaks off")
        if not builder.players:
            raise PokerError("it lists no players")
        return []

    def players_in(self, line: str) -> list[tuple[Player, str]]:
        """Each player whose line it may be, and the rest of it."""
        names = sorted(filter(line.startswith, self._names), key=len, reverse=True)
        return [(self._builder.players[name], line[len(name) :]) for name in names]

    def _take_any(self, line: str) -> bool:
        """Where a site has a separator, it leaves that out of all but actions."""
        for player, rest in self.players_in(line):
            words = rest.removeprefix(self._separator)
            if (
                (words != rest or rest[:1] == " ")
                and (said := phrase(words))
                and (words != rest or said[0] not in _ACTIONS)
            ):
                self._take(player, said, words)
                return True
        return False

    def summary(self, lines: list[str]) -> None:
        """The pot, and the cards that only the summary shows."""
        builder = self._builder
        for line in lines:
            if line[0] in "TtPp" and (pot := _POT.match(line)):
                builder.hand.stated_pot = None if pot[1][-1] in "kKmM" else amount(pot[1])
            elif "[" in line and (seen := _SEEN.match(line)):
                for player in builder.players.values():
                    if player.seat == int(seen[1]):
                        self.show(player, seen[2])

    def show(self, player: Player, cards: str) -> None:
        holes = self._builder.holes
        if len(cards.replace(",", " ").split()) == 2 and not holes.get(player.name):
            holes[player.name] = cards

    def _take(self, player: Player, said: tuple[str, int, str], words: str) -> None:
        builder, (kind, chips, cards) = self._builder, said
        if kind in _ACTIONS:
            if not builder.is_repeat(player, kind, chips):
                builder.act(player, kind, chips)
            if chips and "cap" in words.lower():
                builder.capped = player
        elif kind in _POSTS:
            if kind == BIG:  # some sites mark the deal with no line of its own
                builder.deal_holes()
            builder.posts.append((player, kind, chips))
        elif kind == phrases.WON:
            player.won += chips
        elif kind == phrases.SHOWS:
            self.show(player, cards)
        elif kind == phrases.RETURNED:
            player.returned += chips
        elif kind in (phrases.AWAY, phrases.BACK, phrases.FOLD_AWAY):
            player.is_away = kind != phrases.BACK
            if kind == phrases.FOLD_AWAY and not builder.is_repeat(player, FOLD, 0):
                builder.act(player, FOLD)
        elif kind in (phrases.DEALT, phrases.ONE_CARD):
            builder.holes[player.name] = f"{builder.holes.get(player.name, '')} {cards}".strip()
            builder.hero = player.name if kind == phrases.ONE_CARD else builder.hero
        elif kind == phrases.ALL_IN:
            builder.all_in.add((len(builder.actions) - 1, player.name))
        elif kind in (phrases.BOUNTY, phrases.WHOLE_BOUNTY):
            builder.hand.has_bounties = True
            builder.hand.has_plain_knockout |= kind == phrases.WHOLE_BOUNTY
        else:
            builder.hand.has_cash_out = True
            player.outside += chips if kind == phrases.PAID_OUTSIDE else -chips

    def _table_line(self, line: str) -> bool:
        """Whether the summary begins here."""
        builder, lower = self._builder, line.lower()
        if lower.startswith("seat ") and not (builder.posts or builder.actions) and (seat := _SEAT.match(line)):
            self._sit(seat)
        elif lower[0] in "*-":
            if street := _STREET.match(lower):
                run = min(max(int(street[3]) - 1, 0), 2) if street[3] else _RUNS.get(street[1], 0)
                builder.deal(_STREETS[street[2]], street[4].replace("[", " ").replace("]", " "), run)
            elif _DEAL.match(lower):
                builder.deal_holes()
            return bool(_SUMMARY.match(lower))
        elif lower.startswith("dealt to "):
            self._dealt(line[9:])
        elif uncalled := _UNCALLED.match(line):
            if player := builder.players.get(line[uncalled.end() :]):
                player.returned += amount(uncalled[1])
        elif not builder.players and (button := _BUTTON.search(lower)):
            builder.button = int(button[1])
        elif added := _ADDED.match(lower):
            builder.hand.added += amount(added[1])
        elif lower.startswith(("hand cancel", "hand was cancel")):
            raise PokerError("the hand was cancelled")
        return False

    def _sit(self, seat: re.Match[str]) -> None:
        number, name, stack, bounty, remark = seat.groups()
        player = self._builder.sit(int(number), name, amount(stack))
        if remark:
            player.is_away = "sitting out" in remark.lower()
        if bounty:
            self._builder.hand.has_bounties = True
            player.bounty = amount(bounty) if re.search(r"\d", bounty) else 0
        self._names += (name,)
        start, separator, _ = f"{name} ".partition(self._separator)
        if start != name and separator:
            self._shadowed.add(start)
            self._plain.pop(start, None)
        elif name not in self._shadowed:
            self._plain[name] = player

    def _dealt(self, words: str) -> None:
        builder, found = self._builder, _DEALT.fullmatch(words)
        if words in builder.players:
            builder.holes.setdefault(words, "")
        elif found and found[1] in builder.players:
            builder.holes[found[1]] = found[2]
            self._dealt_to |= {found[1]: None} if found[2].strip() else {}
            builder.hero = first_dealt(list(self._dealt_to))
