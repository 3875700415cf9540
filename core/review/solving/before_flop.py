"""Grading decisions before the flop: at a shared table, at the hand's own, or by push/fold."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Floats
from pokertui.core.history.hand import CALL, CHECK, FOLD, RAISE
from pokertui.core.history.pushfold_spots import PLAYED, Spot
from pokertui.core.preflop.game import betting
from pokertui.core.preflop.game.tree import Tree
from pokertui.core.preflop.solution.model import PreflopSolution
from pokertui.core.preflop.solution.wording import blinds_text, table_name
from pokertui.core.pushfold.model import NASH
from pokertui.core.pushfold.setup import place_of
from pokertui.core.pushfold.showdowns import DEALT
from pokertui.core.review.grader import deal_of
from pokertui.core.review.grades import NO_CHOICE, Grade, Played, graded
from pokertui.core.review.situations import ALL_IN, sized
from pokertui.core.review.solved_node import LEAST_ERROR, UNTRAINED, SolvedNode, mean_loss, mix_losses, rounded, settled
from pokertui.core.review.solving.own_table import OwnTable
from pokertui.core.review.solving.played_hand import UNPRICED, PlayedHand
from pokertui.core.review.solving.shared_tables import Match

_RARE = "An opponent took an action that the solution hardly ever takes. They have the hands that lose least by it."
_RARE_SHARE = 0.01  # of a range
_UNSURE_ERROR = 0.04  # of the pot, allowed on top of the solve's error where a grade is less sure


class Price(NamedTuple):
    """What the hero really faced, in big blinds."""

    bet: float
    call: float
    pot: float  # that it could win, with its call


class Matched(NamedTuple):
    played: Played
    match: Match
    price: Price
    has_unpriced_bounties: bool


def price_at(played: PlayedHand, move: int, left_out: Collection[int] = ()) -> Price:
    """Callers who are left out of the tree are left out of the pot too."""
    hand, frame, hero = played.hand, played.frames[move], played.hero
    bet = max(*frame.bets, hand.big_blind)
    call = min(bet - frame.bets[hero], frame.behind[hero])
    bets = [hand.players[at].blind if at in left_out else each for at, each in enumerate(frame.bets)]
    pot = frame.pot - sum(frame.bets) + sum(min(each, frame.bets[hero] + call) for each in bets) + call
    return Price(*(round(each / hand.big_blind, 1) for each in (bet, call, pot)))


def shared_grades(solution: PreflopSolution, decisions: Iterable[Matched]) -> Iterator[Grade]:
    nodes, evs_of = dict[object, tuple[SolvedNode, bytes]](), cache(solution.best_play_evs)
    for played, match, price, has_unpriced_bounties in decisions:
        if (key := (match.path, match.looseness, price, has_unpriced_bounties)) not in nodes:
            notes = [f"Graded at {shared_name(solution)}, {solution.label}."]
            notes += [f"The match is loose: {' and '.join(match.looseness)}."] if match.looseness else []
            at, is_loose = node_at(solution.tree, match.path), bool(match.looseness)
            evs = evs_of(int(solution.tree.actor[at]))
            node = _solved_node(solution, at, evs, price, notes, is_loose, has_unpriced_bounties)
            nodes[key] = node, node.packed()
        yield graded(played, *nodes[key], match.chosen)


def own_grades(played: PlayedHand, own: OwnTable, solution: PreflopSolution, moves: Collection[int]) -> Iterator[Grade]:
    tree, turns, evs = solution.tree, iter(own.turns), solution.best_play_evs(played.hero)
    notes = [f"Graded at this hand's own stacks and sizes, {solution.label}."]
    for decision in (each for each in played.decisions if not each.street):
        line, word = next(turns, ("", ""))
        if decision.move not in moves:
            continue
        if not word or tree.child_count[at := tree.find(line)] < 2:
            yield Grade(decision, NO_CHOICE)
        else:
            price = price_at(played, decision.move)
            node = _solved_node(solution, at, evs, price, notes, False, played.has_unpriced_bounties)
            yield graded(decision, node, node.packed(), tree.labels(at).index(word))


def push_fold_grade(played: PlayedHand, spot: Spot) -> Grade:
    """The grade that the push/fold leaks give it. Raises PokerError where that model has none."""
    deal = deal_of(played.hand, spot, played.stored.terms, NASH)
    chart, advice, decision = deal.chart, deal.chart.advice[deal.situation], played.decisions[0]
    assert advice.gain is not None
    node = SolvedNode(
        model="pushfold",
        actions=[FOLD, CALL if spot.all_in else ALL_IN],
        weights=[1.0] * 169,
        strategy=rounded(np.array([1 - advice.frequency, advice.frequency])),
        evs=rounded(np.array([0 * advice.gain, advice.gain]), 4),
        pot=price_at(played, decision.move).pot,
        is_icm=bool(chart.table.payouts),
        exploitability=round(chart.nashconv or 0, 5),
        error=round(chart.nashconv or 0, 5),
        notes=["Graded as push/fold, at this hand's own stacks. The others are taken to play push/fold too."],
        place=place_of(chart.table, deal.situation, deal.hand),
    )
    return graded(decision, node, node.packed(), int(spot.choice == PLAYED))


def node_at(tree: Tree, path: Sequence[int]) -> int:
    node = 0
    for step in path:
        node = int(tree.first_child[node]) + step
    return node


def shared_name(solution: PreflopSolution) -> str:
    spot = solution.spot
    extras = {f"antes of {blinds_text(spot.table.bb_ante)} bb": spot.table.bb_ante, "rake": spot.rake.percent}
    extras |= {"a straddle": spot.straddle, "limps": "limp" in spot.template.changes}
    named = [] if spot.name else [words for words, applies in extras.items() if applies]
    return f"the table {table_name(spot)}" + (f" with {' and '.join(named)}" if named else "")


def has_rare_action(solution: PreflopSolution, node: int, sparing: int) -> bool:
    """On the way there, by any seat but this one."""
    tree = solution.tree
    return any(tree.mover[step] != sparing and solution.frequencies[step] < _RARE_SHARE for step in tree.path(node))


def _solved_node(
    solution: PreflopSolution,
    node: int,
    all_evs: Floats,
    price: Price,
    notes: list[str],
    is_loose: bool,
    is_unpriced: bool,
) -> SolvedNode:
    """Where the real price is not the tree's, each hand keeps the share of the pot that playing on wins it."""
    tree, actions, seat = solution.tree, solution.tree.children(node), int(solution.tree.actor[node])
    put, level = tree.put[node], max(float(tree.put[node].max()), tree.ante + 1)
    call = min(level - float(put[seat]), float(solution.behind(node)[seat]))
    pot = solution.pot(node) + call - float((put - put[seat] - call).clip(0).sum())
    strategy, evs = solution.strategy[actions].astype(np.float64), all_evs[actions].astype(np.float64)
    weights, exploitability = solution.weights(node, seat), solution.summary.gains[seat]
    error = max(exploitability, mean_loss(strategy, evs, weights * DEALT), LEAST_ERROR)
    excused = mix_losses(strategy, evs) * (weights >= UNTRAINED * weights.max())
    shift = abs(call / pot * price.pot - price.call)  # of a hand that is level with folding
    if abs(price.pot - pot) > 0.06 or abs(price.call - call) > 0.06:
        plays_on = tree.verb[actions] != betting.FOLD
        evs[plays_on] = (evs[plays_on] + call) / pot * price.pot - price.call
        error += shift / 2
        notes = [*notes, f"Its EVs are adjusted to the real price: {price.call:g} to call, for a pot of {price.pot:g}."]
    is_rare = has_rare_action(solution, node, seat)
    notes = [*notes, *[_RARE] * is_rare, *[UNPRICED] * is_unpriced]
    is_unsure = is_rare or is_unpriced or is_loose
    return SolvedNode(
        model="preflop",
        actions=[_action(tree, each, price, level - tree.ante) for each in actions],
        weights=rounded(weights),
        strategy=rounded(settled(strategy, evs, mix_losses(strategy, evs) > excused + error)),
        evs=rounded(evs),
        pot=round(price.pot - price.call, 2),
        is_icm=bool(solution.spot.table.payouts),
        exploitability=round(exploitability, 5),
        error=round(error + _UNSURE_ERROR * price.pot * is_unsure, 4),
        is_unsure=is_unsure,
        notes=notes,
        place={"values": solution.summary.spot, "line": tree.line(node)},
    )


def _action(tree: Tree, node: int, price: Price, bet: float) -> str:
    """A raise is named by the same multiple of the real bet."""
    if tree.verb[node] == betting.RAISE:
        return sized(RAISE, round(tree.total(node) * (price.bet / bet if abs(price.bet - bet) > 0.06 else 1), 2))
    return {betting.FOLD: FOLD, betting.SHOVE: ALL_IN}.get(int(tree.verb[node]), CALL if price.call else CHECK)
