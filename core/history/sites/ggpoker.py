"""GGPoker."""

import re

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import HandBuilder
from pokertui.core.history.parsing.lines import BOUNTY_TITLE, Lines, header, lines_of, other_game, stakes
from pokertui.core.history.parsing.money import cost_in, currency_in
from pokertui.core.history.parsing.notation import time_in

START = re.compile(r"poker {1,9}hand {1,9}#[a-z]*\d+ {0,9}:")
_HEADER = re.compile(r"#(\w+) ?:(?: ?tournament #(\d+),? ?)?(.*)", re.IGNORECASE)
_GAME = re.compile(r"(.*)hold.?em no limit(?= ?(?:\(|- ?level))", re.IGNORECASE)  # the title before it is free text
_TABLE = re.compile(r"table ['‘](.*)['’]", re.IGNORECASE)


def read(text: str, hero: str) -> Hand:
    first, *lines = lines_of(text)
    hand_id, tournament, rest = header(_HEADER, first).groups("")
    if not (game := _GAME.match(rest)) or game[1].endswith("6+ "):
        raise other_game(rest)
    small, big = stakes(rest[game.end() :])[:2]
    table = _TABLE.match(lines[0]) if lines else None
    hand = Hand(
        site="ggpoker",
        hand_id=hand_id,
        time=time_in(rest[game.end() :]),
        tournament=tournament,
        title=game[1].strip() if tournament else "",
        table=table[1] if table else "",
        has_bounties=bool(tournament and BOUNTY_TITLE.search(game[1])),
        cost=cost_in(game[1]) if tournament else None,
        currency=currency_in(game[1] if tournament else rest[game.end() :].partition(")")[0]),
        small_blind=small,
        big_blind=big,
    )
    reader = Lines(builder := HandBuilder(hand), ": ")
    reader.summary(reader.read(lines, needs_summary=True))
    return builder.finish(hero)
