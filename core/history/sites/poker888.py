"""888poker and its other names."""

import re

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import HandBuilder
from pokertui.core.history.parsing.lines import Lines, buy_in, header, lines_of, other_game, stakes
from pokertui.core.history.parsing.money import cost_in, currency_in
from pokertui.core.history.parsing.notation import time_in

START = re.compile(r"\*\*\*\*\* {1,9}(?!hand )[^*\n]{1,60} {1,9}hand {1,9}history {1,9}for {1,9}game {1,9}\d+")
_HEADER = re.compile(r"for game (\d+)", re.IGNORECASE)
_GAME = re.compile(r"no limit hold.?em", re.IGNORECASE)
_TABLE = re.compile(
    r"(?:tournament #(\d+) ?(.*?)(?: - |$|(?=\d+ max)))?(?:table (.*?)(?: \d+ max| \(|$))?", re.IGNORECASE
)


def read(text: str, hero: str) -> Hand:
    first, game, place, *lines = *lines_of(text), "", ""
    if not _GAME.search(game):
        raise other_game(game)
    small, big = stakes(game)[:2]
    tournament, title, table = header(_TABLE, place).groups("")
    hand = Hand(
        site="888",
        hand_id=header(_HEADER, first)[1],
        time=time_in(game),
        tournament=tournament,
        title=title.strip(),
        table=table,
        has_bounties=title.count("+") == 2,  # the prize pool, the bounty and the fee
        buy_in=buy_in(title),
        cost=cost_in(title),
        currency="" if "play money" in place.lower() else currency_in(title if tournament else game[:30]),
        small_blind=small,
        big_blind=big,
    )
    reader = Lines(builder := HandBuilder(hand))
    reader.read(reader.read(filter(None, lines), needs_summary=False), needs_summary=False)  # its summary is more lines
    return builder.finish(hero)
