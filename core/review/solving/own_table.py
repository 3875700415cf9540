"""A played hand's own preflop table: its stacks, antes, rake or payouts, and the sizes that were played."""

from dataclasses import replace
from typing import NamedTuple

from pokertui.core.errors import PokerError
from pokertui.core.history import hand as verbs
from pokertui.core.preflop.game.betting import CALL, FOLD, RAISE, UNIT, Betting
from pokertui.core.preflop.game.overrides import action_label, with_moves
from pokertui.core.preflop.game.sizes import RaiseSize
from pokertui.core.preflop.game.spot import NodeActions, PreflopSpot, Rake
from pokertui.core.preflop.game.templates import Template, usual_template
from pokertui.core.preflop.presets import MAX_DEPTH
from pokertui.core.pushfold.table import Table
from pokertui.core.review.solving.played_hand import PlayedHand
from pokertui.core.review.solving.shared_tables import TWO_PLAYERS, quickly, straddle_of

_FEW_SEATS = 4
_LIKE = 1.3  # the ratio within which two sizes are as one


class OwnTable(NamedTuple):
    spot: PreflopSpot
    line: str  # of the whole round
    turns: list[tuple[str, str]]  # each of the hero's: the line before it, and the action


def own_table(played: PlayedHand, *, is_quick: bool) -> OwnTable:
    """Seats that folded before anybody entered have no other choice, which makes the tree far smaller.

    A quick one has a looser target, and unless few seats are left, only two players may match a bet.
    """
    hand, big, tournament = played.hand, played.hand.big_blind, played.tournament
    if hand.first_to_act[0] != bool(straddle := straddle_of(hand)):
        raise PokerError("only the first seat may straddle.")
    ante = round(max(player.ante for player in hand.players) / big, 3) if not hand.has_dead_antes else 0
    dead = hand.big_blind_ante + sum(player.ante for player in hand.players) * hand.has_dead_antes
    stacks = [max(round(hand.limit_of(at) / big, 2), 0.01) for at in range(len(hand.players))]
    small = round(min(hand.small_blind / big, 1), 2) or 0.5 if "SB" in hand.positions else 0
    table = Table(
        tuple(stacks if tournament else (min(each, MAX_DEPTH) for each in stacks)),
        *(ante, 0 if ante else round(dead / big, 3)),
        small_blind=small,
    ).within(tournament)
    if not table.has_stakes:
        raise PokerError("every place pays the same, so nothing is at stake.")
    moves, totals = [list[tuple[int, float]]() for _ in stacks], [player.blind for player in hand.players]
    for (street, player, verb, amount, _), frame in zip(hand.moves, played.frames, strict=True):
        if not street:
            totals[player] += amount
            action = FOLD if verb == verbs.FOLD else RAISE if verb in (verbs.BET, verbs.RAISE) else CALL
            is_all_in = amount == frame.behind[player]  # which rounding must not leave a chip short of
            moves[player].append((action, stacks[player] if is_all_in else round(totals[player] / big, 2)))
    folders = next(at for at, move in enumerate(hand.moves) if move.verb != verbs.FOLD or move.player == played.hero)
    changes = TWO_PLAYERS if is_quick and table.seats - folders > _FEW_SEATS else {"call_when_full": "all"}
    spot = PreflopSpot(table, Template(usual_template(table), changes), straddle, Rake(*played.stored.rake))
    depth = min(stacks[played.hero], sorted(stacks)[-2])
    spot, line = with_moves(quickly(spot, depth) if is_quick else spot, moves)
    return _with_choices(spot, line, played)


def _with_choices(spot: PreflopSpot, line: str, played: PlayedHand) -> OwnTable:
    """The hero may always call a raise, however many are in. Beside an odd size of its own, it has the usual one."""
    betting, nodes, turns, words = Betting(spot), dict(spot.nodes), list[tuple[str, str]](), line.split(",")
    state = betting.start()
    for at, word in enumerate(words):
        before = ",".join(words[:at])
        if state.actor == played.hero:
            turns.append((before, word))
            if (own := nodes.get(before)) and own.sizes and word.startswith("raise"):
                usual = [(each.put - betting.ante) / UNIT for each in betting.actions(state) if each.verb == RAISE]
                unlike = (each for each in usual if not 1 / _LIKE < each / float(word.partition(":")[2]) < _LIKE)
                nodes[before] = own._replace(sizes=(*own.sizes, *(RaiseSize("bb", each) for each in unlike)))
            if state.raises or played.has_posted:
                nodes[before] = nodes.get(before, NodeActions(None))._replace(calls=True)
        elif not turns and not state.entered and word == "fold":
            nodes[before] = NodeActions((), True, False)
        actions = betting.actions(state, nodes.get(before))
        state = betting.after(state, next(each for each in actions if action_label(betting, each) == word))
    return OwnTable(replace(spot, nodes=nodes), line, turns)
