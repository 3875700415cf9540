"""Winamax."""

import re

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import HandBuilder
from pokertui.core.history.parsing.lines import Lines, buy_in, header, lines_of, other_game, stakes
from pokertui.core.history.parsing.money import cost_in
from pokertui.core.history.parsing.notation import time_in

START = re.compile(r"winamax {1,9}poker {1,9}-(?=.{0,999}handid)")
_HEADER = re.compile(r"poker - (?:tournament [\"“](.*)[\"”])?.*handid ?: ?#([\w-]+) - (.*)", re.IGNORECASE)
_GAME = re.compile(r"hold.?em no limit", re.IGNORECASE)
_TABLE = re.compile(r"table ?: ['‘](.*)['’]", re.IGNORECASE)
_TOURNAMENT = re.compile(r"\((\d+)\)#")


def read(text: str, hero: str) -> Hand:
    first, *lines = lines_of(text)
    title, hand_id, rest = header(_HEADER, first).groups("")
    if not _GAME.match(rest):
        raise other_game(rest)
    small, big = stakes(rest)[-2:]  # an ante comes first
    table = found[1] if lines and (found := _TABLE.match(lines[0])) else ""
    entry = first.lower().rpartition("buyin")[2].partition("level")[0] if title else ""
    hand = Hand(
        site="winamax",
        hand_id=hand_id,
        time=time_in(rest),
        tournament=number[1] if title and (number := _TOURNAMENT.search(table)) else title,
        title=title,
        table=table,
        buy_in=buy_in(entry),
        cost=cost_in(entry.replace("-", "+")),
        currency="" if "play money" in "".join(lines[:1]).lower() else "EUR",
        small_blind=small,
        big_blind=big,
        wins_include_uncalled=True,
    )
    reader = Lines(builder := HandBuilder(hand))
    reader.summary(reader.read(lines, needs_summary=True))
    return builder.finish(hero)
