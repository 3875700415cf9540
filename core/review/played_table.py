"""The preflop table of a played hand, with the line that was played in its tree."""

from pokertui.core.history import hand as verbs
from pokertui.core.history.hand import Hand
from pokertui.core.preflop.game.betting import CALL, FOLD, RAISE
from pokertui.core.preflop.game.overrides import with_moves
from pokertui.core.preflop.game.spot import PreflopSpot
from pokertui.core.preflop.game.templates import Template, usual_template
from pokertui.core.preflop.presets import MAX_DEPTH
from pokertui.core.preflop.solution.library import as_shipped
from pokertui.core.pushfold.table import Table


def played_table(hand: Hand, pair: tuple[int, int]) -> tuple[PreflopSpot, str]:
    """For chips, with every stack at the effective stack of these two players, to the nearest big blind."""
    big, count = hand.big_blind, len(hand.players)
    depth = min(max(round(min(map(hand.limit_of, pair)) / big), 2), MAX_DEPTH)
    ante = round(max(player.ante for player in hand.players) / big, 3)
    small = 0 if "SB" not in hand.positions else round(min(hand.small_blind / big, 1), 2) or 0.5
    moves, totals = [list[tuple[int, float]]() for _ in range(count)], [player.blind for player in hand.players]
    for street, player, verb, amount, _ in hand.moves:
        if not street:
            totals[player] += amount
            action = FOLD if verb == verbs.FOLD else RAISE if verb in (verbs.BET, verbs.RAISE) else CALL
            moves[player].append((action, round(totals[player] / big, 2)))
    table = Table((depth,) * count, ante, 0 if ante else round(hand.big_blind_ante / big, 3), small_blind=small)
    straddle = round(hand.players[0].blind / big, 2) if count > 2 and hand.players[0].blind >= 2 * big else 0.0
    spot, line = with_moves(PreflopSpot(table, Template(usual_template(table)), straddle), moves)
    return as_shipped(spot), line
