"""partypoker, before and after its change of format in 2019."""

import re
from itertools import takewhile

from pokertui.core.history.hand import Hand
from pokertui.core.history.parsing.builder import ANTE, BIG, SMALL, HandBuilder
from pokertui.core.history.parsing.lines import BOUNTY_TITLE, Lines, header, lines_of, other_game, stakes
from pokertui.core.history.parsing.money import cost_in, currency_in
from pokertui.core.history.parsing.notation import MONEY, STAKES, amount, time_in

START = re.compile(r"\*\*\*\*\* {1,9}hand {1,9}history {1,9}for {1,9}game {1,9}\w+")
_HEADER = re.compile(r"for game (\w+)", re.IGNORECASE)
_GAME = re.compile(r"\bnl (?:texas )?hold.?em|(?<!short deck )texas hold.?em.*\(nl\)", re.IGNORECASE)
_TOURNAMENT = re.compile(r"(?:^|\bnl .*|\(.*)(?:trny: ?|tournament #)(\d+)", re.IGNORECASE | re.MULTILINE)
_BUY_IN = re.compile(r"\(buyin ([^)]*)\)|(\S+ \w{3}) buy-in", re.IGNORECASE)
_BLINDS = re.compile(r"blinds(?:-antes)? ?(\([^)]*\))", re.IGNORECASE)
_TABLE = re.compile(r"table (.*?) ?\( ?(?:real|play) money", re.IGNORECASE)
_BALANCE = re.compile(rf" balance (?:.*?collected {MONEY})?[^\[]*(?:\[([^\]]*)\])?", re.IGNORECASE)
_POTS = re.compile(rf"(?:main pot|side pot \d+): {MONEY}", re.IGNORECASE)


def read(text: str, hero: str) -> Hand:
    first, game, place, *lines = *lines_of(text), "", ""
    if not _GAME.search(game):
        raise other_game(game)
    opening = "\n".join([game, *takewhile(lambda line: not line.startswith("**"), lines)])
    tournament = place if game.lower().startswith("tourney") else ""
    if found := _TOURNAMENT.search(opening):
        tournament = found[1]
    # An older cash game gives its buy-in, and leaves the blinds to the posts.
    levels = _BLINDS.findall(opening)  # the header's may be stale, and the last is right
    level = levels[-1] if levels else game if STAKES.match(game) else ""
    small, big = stakes(level)[:2] if level else (0, 0)
    table = found[1] if (found := _TABLE.match(place)) else ""
    entry = "".join(found.groups("")) if tournament and (found := _BUY_IN.search(game)) else ""
    hand = Hand(
        site="partypoker",
        hand_id=header(_HEADER, first)[1],
        time=time_in(game),
        tournament=tournament,
        title=re.split(r" ?(?:\(\d+\)|table #|#\d)", table, flags=re.IGNORECASE)[0] if tournament else "",
        table=table,
        has_bounties=bool(tournament and BOUNTY_TITLE.search(game + table)),
        cost=cost_in(entry),
        currency="" if "play money" in place.lower() else currency_in(entry if tournament else game[:30]),
        small_blind=small,
        big_blind=big,
        wins_include_uncalled=True,
    )
    reader = Lines(builder := HandBuilder(hand))
    for line in reader.read(filter(None, [place, *lines]), needs_summary=False):
        if _POTS.match(line):
            hand.stated_pot = sum(map(amount, _POTS.findall(line)))
        for player, rest in reader.players_in(line):
            if balance := _BALANCE.match(rest):
                player.won = amount(balance[1] or "0")
                reader.show(player, balance[2] or "")
                break
    if tournament and big and all(kind == ANTE for _, kind, _ in builder.posts):
        _post_blinds(builder, has_small_blind="there is no small blind" not in text.lower())
    return builder.finish(hero)


def _post_blinds(builder: HandBuilder, *, has_small_blind: bool) -> None:
    """Some tournaments leave them unwritten."""
    hand, antes = builder.hand, {player.name: chips for player, _, chips in builder.posts}
    ring = sorted(builder.players.values(), key=lambda player: (player.seat <= builder.button, player.seat))
    # One who has just moved here is seated, but not dealt in. One who is all-in from a blind may not act either.
    acting = {action[1].name for action in builder.actions} | antes.keys() | builder.holes.keys()
    ring = [each for each in ring if each.name in acting or each.won or each.stack <= hand.big_blind]
    blinds = [(SMALL, hand.small_blind), (BIG, hand.big_blind)] if has_small_blind else [(BIG, hand.big_blind)]
    for player, (kind, size) in zip(ring[::-1] if len(ring) == len(blinds) else ring, blinds, strict=False):
        builder.posts.append((player, kind, min(size, player.stack - antes.get(player.name, 0))))
