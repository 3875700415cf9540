"""PokerStars."""

import re

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import HandBuilder
from pokertui.core.history.parsing.lines import Lines, buy_in, header, lines_of, other_game, stakes
from pokertui.core.history.parsing.money import cost_in, currency_in
from pokertui.core.history.parsing.notation import MONEY, amount, time_in

# After a broken hand it may begin in the middle of a line. The table's line tells that from chat.
START = re.compile(
    r"pokerstars(?:\.\w+)? {1,9}(?:[a-z]{1,9} {1,9}){0,2}(?:hand|game) {1,9}#\d+ {0,9}:(?=.{0,999}\n\s{0,99}table )"
)
_HEADER = re.compile(r"#(\d+) ?:(?:.*?tournament #(\d+),? ?)?(.*)", re.IGNORECASE)
_GAME = re.compile(r"(?<!6\+ )hold.?em no limit", re.IGNORECASE)
_TABLE = re.compile(r"table ['‘\"](.*)['’\"]", re.IGNORECASE)
_RAKE = re.compile(rf"total pot .*\| rake {MONEY}$", re.IGNORECASE)


def read(text: str, hero: str) -> Hand:
    first, *lines = lines_of(text)
    hand_id, tournament, rest = header(_HEADER, first).groups("")
    if not (game := _GAME.search(rest)):
        raise other_game(rest)
    title = rest[: game.start()].strip() if tournament else ""
    rest = rest[game.end() :]
    small, big = stakes(rest)[:2]
    table = _TABLE.match(lines[0]) if lines else None
    hand = Hand(
        site="pokerstars",
        hand_id=hand_id,
        time=time_in(rest),
        tournament=tournament,
        title=title,
        table=table[1] if table else "",
        has_bounties=title.count("+") == 2,  # the prize pool, the bounty and the fee
        buy_in=buy_in(title),
        cost=cost_in(title),
        currency=currency_in(title if tournament else rest.partition(")")[0]),
        small_blind=small,
        big_blind=big,
    )
    reader = Lines(builder := HandBuilder(hand), ": ")
    reader.summary(summary := reader.read(lines, needs_summary=True))
    if not tournament and summary and (rake := _RAKE.match(summary[0])):
        hand.stated_fees = amount(rake[1])
    return builder.finish(hero)
