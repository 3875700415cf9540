"""Ignition, Bovada and Bodog. A player's name is its position."""

import re

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import ANTE, BIG, SMALL, HandBuilder
from pokertui.core.history.parsing.lines import Lines, header, lines_of, other_game, stakes
from pokertui.core.history.parsing.money import cost_in
from pokertui.core.history.parsing.notation import time_in

STARTS = [
    re.compile(r"ignition {1,9}hand {1,9}#"),
    re.compile(r"bo(?:vada|dog)(?:[. ]?[a-z\d]{1,6})? {1,9}hand {1,9}#"),
]
_HEADER = re.compile(r"hand #c?(\w+):? ?(.*)", re.IGNORECASE)
_GAME = re.compile(r"\bhold.?em", re.IGNORECASE)
_OTHER_LIMIT = re.compile(r"(?<!no )limit", re.IGNORECASE)
_TOURNAMENT = re.compile(r"tournament #([\w-]+)", re.IGNORECASE)
_TABLE = re.compile(r"(?:tbl|id)#(\w+)", re.IGNORECASE)
_BUY_IN = re.compile(r"table info:.* buyin: ?(\S+)", re.IGNORECASE)
_LEVEL = re.compile(r"level \d+ ?(\([^)]*\))", re.IGNORECASE)


def read(text: str, hero: str) -> Hand:
    first, *lines = lines_of(text)
    hand_id, rest = header(_HEADER, first).groups()
    if not _GAME.search(rest) or _OTHER_LIMIT.search(rest):
        raise other_game(rest)
    small, big = stakes(level[1])[:2] if (level := _LEVEL.search(rest)) else (0, 0)
    hand = Hand(
        site="ignition",
        hand_id=hand_id,
        time=time_in(rest),
        tournament=found[1] if (found := _TOURNAMENT.search(rest)) else "",
        table=found[1] if (found := _TABLE.search(rest)) else "",
        cost=cost_in(found[1]) if lines and (found := _BUY_IN.match(lines[0])) else None,
        currency="USD",
        small_blind=small,
        big_blind=big,
        wins_include_uncalled=True,
    )
    reader = Lines(builder := HandBuilder(hand), " : ")
    deal = next((at for at, line in enumerate(lines) if line.lower().startswith("*** hole")), 0)
    reader.read(lines[:deal], needs_summary=False)
    _take_short_posts(builder)
    reader.summary(reader.read(lines[deal:], needs_summary=True))
    for seat, player in enumerate(builder.players.values()):
        player.seat = seat  # a tournament numbers its entrants, and lists them clockwise
        builder.hero = player.name if player.name.lower().endswith("[me]") else builder.hero
        builder.button = seat if player.name.lower().startswith("dealer") else builder.button
    return builder.finish(hero)


def _take_short_posts(builder: HandBuilder) -> None:
    """A post that takes a player's last chip is written only as an all-in."""
    anted = {player.name for player, kind, _ in builder.posts if kind == ANTE}
    for _, player, _, chips, _ in builder.actions:
        blind = BIG if player.name.lower().startswith("big") else SMALL
        if chips:
            builder.posts.append((player, ANTE if anted and player.name not in anted else blind, chips))
    builder.actions.clear()
