"""Grading a heads-up hand after the flop. Each street is solved from the ranges that arrive at it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.cards import COMBO_COUNT, unblocked
from pokertui.core.errors import PokerError
from pokertui.core.history.hand import BET, FOLD, RAISE, STREETS, heads_up
from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.solution.nodes import NodeView, view_at
from pokertui.core.postflop.solving.session import Session
from pokertui.core.preflop.solving import solve_preflop, solved
from pokertui.core.ranges.classes import CELL_OF
from pokertui.core.review.grades import NO_CHOICE, Grade, Played, graded
from pokertui.core.review.situations import ALL_IN, sized
from pokertui.core.review.solved_node import (
    LEAST_ERROR,
    TRACE,
    UNTRAINED,
    SolvedNode,
    mean_loss,
    mix_losses,
    rounded,
    settled,
)
from pokertui.core.review.solving.before_flop import has_rare_action, node_at, shared_name
from pokertui.core.review.solving.own_table import own_table
from pokertui.core.review.solving.played_hand import UNPRICED, PlayedHand
from pokertui.core.review.solving.shared_tables import match_flop, shared_spot
from pokertui.core.review.solving.street_spot import StreetPlay
from pokertui.core.suits import renamed_combos, symmetry_of

RARE_SHARE, GIVEN_SHARE = 0.02, 0.05  # of a range: an action that is taken less than one is made up to the other
_MINOR = 0.2  # of a player's bets: a size that has less is solved again as the only one
_SPREAD = 0.03  # of the pot: a hand that loses this much more by a rare action is e times less likely to take it
_UNSURE_ERROR = 0.03  # of the pot, allowed on top of the solve's error where a grade is less sure
_LEAST_WEIGHT = 0.01  # of a range's heaviest hand. Lighter ones are dropped, which makes the solve smaller
_RARE = (
    f"An opponent took an action that the solution takes under {RARE_SHARE:.0%} of the time. They are given it with "
    f"{GIVEN_SHARE:.0%} of their range: the hands that lose least by it. Your answer is also priced against the "
    "solution's own few hands, and the smaller loss counts."
)


class StoppedError(Exception):
    """The solve was asked to stop."""


class SolvedDecision(NamedTuple):
    grade: Grade
    session: Session  # that solved its street. It holds until the next decision is asked for
    line: str  # from the start of that street


class PostflopReview:
    _session: Session  # the latest

    def __init__(self, played: PlayedHand, threads: int | None, should_stop: Callable[[], bool]) -> None:
        if not (pair := heads_up(played.hand)) or played.hero not in pair:
            raise PokerError("This hand did not go heads-up to the flop.")
        self._played, self._pair, self._threads, self._should_stop = played, pair, threads, should_stop
        self._decisions = {each.move: each for each in played.decisions if each.street}
        self._side, self._combo = pair.index(played.hero), played.decisions[-1].combo
        self._notes = [UNPRICED] if played.has_unpriced_bounties else []
        self._is_unsure, self._is_outside = played.has_unpriced_bounties, False

    def decisions(self) -> Iterator[SolvedDecision]:
        """The hero's, in the order of play."""
        self._weights = self._flop_ranges()
        for street in range(1, max(each.street for each in self._decisions.values()) + 1):
            yield from self._street(StreetPlay(self._played, self._pair, street))

    def _flop_ranges(self) -> list[Doubles]:
        played, stop = self._played, self._should_stop
        if not played.tournament and (match := match_flop(played, self._pair)):
            solution = solved(shared_spot(match.table), self._threads, should_stop=stop)
            node, seats = node_at(solution.tree, match.path), [match.seats.index(at) for at in self._pair]
            source, looseness = shared_name(solution), match.looseness
        else:
            own = own_table(played, is_quick=True)
            solution = solve_preflop(own.spot, self._threads, should_stop=stop)
            node, seats = solution.tree.find(own.line), list(self._pair)
            source, looseness = "this hand's own table", ()
        if stop():
            raise StoppedError
        self._notes.append(f"The ranges before the flop are from {source}, {solution.label}.")
        self._notes += [f"The match is loose: {' and '.join(looseness)}."] if looseness else []
        if is_rare := has_rare_action(solution, node, seats[self._side]):
            self._notes.append("An opponent's line before the flop is rare. They have the hands that lose least by it.")
        self._is_unsure |= is_rare or bool(looseness)
        return [solution.weights(node, seat)[CELL_OF] for seat in seats]

    def _street(self, play: StreetPlay) -> Iterator[SolvedDecision]:
        """It is solved again wherever the hero has to answer an action that the solution has too few hands for."""
        spot, path, second_opinions = play.spot(self._starting_ranges(play)), list[int](), dict[int, Grade]()
        view = self._solved(spot, path)
        for at, move in play.moves.items():
            is_heros = at in self._decisions
            if view.player != self._pair.index(move.player):  # the betting is over, as far as the stacks matter
                if is_heros:
                    yield SolvedDecision(Grade(self._decisions[at], NO_CHOICE), self._session, "")
                continue
            chosen = _among(view.actions, move.verb, play.total(at))
            if is_heros:
                grades = [self._grade(self._decisions[at], view, chosen), *filter(None, [second_opinions.get(at)])]
                yield SolvedDecision(min(grades, key=lambda each: each.loss or 0), self._session, str(view.line))
            if at >= max(self._decisions):
                return
            assert chosen is not None
            answer = next((later for later in play.moves if later > at and later in self._decisions), None)
            if not is_heros and answer and _is_minor_size(view, chosen):
                spot = _with_only_size(spot, view, chosen)
                view = self._solved(spot, path, view)
                chosen = len(view.actions) - 1
            if (mixes := _with_rare_action(view, chosen)) is not None:
                if not is_heros:
                    self._notes, self._is_unsure = [*dict.fromkeys([*self._notes, _RARE])], True
                if answer and not is_heros:
                    second_opinions |= self._opinion(play, answer, view.playing(view.actions[chosen]))
                if answer:
                    spot = replace(spot, locks=(*spot.locks, _lock(view, path, mixes)))
                    view = self._solved(spot, path, view)
                else:
                    view.strategy = mixes
            view = view.playing(view.actions[chosen])
            path.append(chosen)
        self._weights = [np.zeros(COMBO_COUNT), np.zeros(COMBO_COUNT)]
        for weights, combos, reach in zip(self._weights, spot.combos, view.reach, strict=True):
            weights[combos] = reach
        view.solution.__exit__()

    def _opinion(self, play: StreetPlay, at: int, view: NodeView) -> dict[int, Grade]:
        """The grade against the solution's own few hands there, since a made-up range may be easy to exploit."""
        if view.player == self._side:
            with suppress(PokerError):
                chosen = _among(view.actions, play.moves[at].verb, play.total(at))
                return {at: self._grade(self._decisions[at], view, chosen)}
        return {}

    def _starting_ranges(self, play: StreetPlay) -> tuple[Doubles, Doubles]:
        """The hero's hand has at least a trace of weight, and so have its twins, to keep the suits symmetric."""
        oop, ip = found = [each * unblocked(play.board) for each in self._weights]
        for weights in found:
            weights /= weights.max() or 1
            weights[:] = (weights * (weights >= _LEAST_WEIGHT)).round(4)
        twins = [renamed_combos(renaming)[self._combo] for renaming in symmetry_of(play.board, (oop, ip))]
        self._is_outside |= not found[self._side][self._combo]
        self._is_unsure |= self._is_outside
        found[self._side][twins] = found[self._side][twins].clip(TRACE)
        return oop, ip

    def _solved(self, spot: Spot, path: list[int], replaced: NodeView | None = None) -> NodeView:
        """The node after these actions. The last solve is freed first."""
        if not spot.can_be_dealt:
            raise PokerError("the two ranges that arrive block each other.")
        if replaced:
            replaced.solution.__exit__()
        vars(self).pop("_session", None)
        self._session = Session(spot, self._threads).start().run(should_stop=self._should_stop)
        if not self._session.finished:
            raise StoppedError
        view = view_at(self._session.solution(len(spot.board), responds=True), Line())
        for step in path:
            view = view.playing(view.actions[step])
        return view

    def _grade(self, played: Played, view: NodeView, chosen: int | None) -> Grade:
        """Nothing is chosen where the hero folded and could have checked."""
        column = int(np.searchsorted(view.spot.combos[self._side], self._combo))
        reach, measured = view.reach[self._side].copy(), view.solution.measurement
        view.reach[self._side][column] = max(reach[column], 1e-12)
        evs, strategy, actions = view.best_play_evs(), view.strategy, list(map(_action, view.actions))
        if np.isnan(evs[:, column]).any():
            raise PokerError("your cards block every hand that the opponent could hold.")
        if chosen is None:
            evs, strategy = (np.vstack([np.zeros(len(reach)), each]) for each in (evs, strategy))
            actions, chosen = [FOLD, *actions], 0
        if len(actions) < 2:
            return Grade(played, NO_CHOICE)
        weights, pot = reach / (reach.max() or 1), view.pot / 100
        weights[column] *= not self._is_outside
        kept = ~np.isnan(evs).any(axis=0) & ((weights > TRACE) | (np.arange(len(reach)) == column))
        strategy, evs = strategy[:, kept], evs[:, kept]
        error = max(measured.exploitability, mean_loss(strategy, evs, weights[kept]), LEAST_ERROR)
        is_stale = (weights[kept] < UNTRAINED) & (mix_losses(strategy, evs) > error)
        solve = f"The {STREETS[played.street]} was solved to {measured.percent_of_pot:.2g}% of the pot."
        node = SolvedNode(
            model="postflop",
            actions=actions,
            combos=view.spot.combos[self._side][kept].tolist(),
            weights=rounded(weights[kept]),
            strategy=rounded(settled(strategy, evs, is_stale)),
            evs=rounded(evs),
            pot=pot,
            is_icm=bool(self._played.tournament and self._played.tournament.payouts),
            exploitability=round(measured.exploitability, 5),
            error=round(error + _UNSURE_ERROR * pot * self._is_unsure, 4),
            is_unsure=self._is_unsure,
            notes=[solve, *self._notes],
        )
        return graded(played, node, node.packed(), chosen)


def _among(actions: list[Action], verb: str, total: int) -> int | None:
    """A raise that the other player has no chips to match is a call."""
    wagers = [at for at, action in enumerate(actions) if action.verb in (BET, RAISE)]
    if verb in (BET, RAISE) and wagers:
        return min(wagers, key=lambda at: abs(actions[at].total - total))
    if verb == FOLD:
        return 0 if actions[0].verb == FOLD else None
    return int(actions[0].verb == FOLD)


def _action(action: Action) -> str:
    if action.verb not in (BET, RAISE):
        return action.verb
    return ALL_IN if action.all_in else sized(action.verb, action.total / 100)


def _with_rare_action(view: NodeView, chosen: int) -> Doubles | None:
    """[action, combo]: the strategy with this action made up to its given share. None if it is not rare."""
    assert view.player is not None
    reach, strategy = view.reach[view.player] / view.reach[view.player].sum(), view.strategy
    if (share := float(reach @ strategy[chosen])) >= RARE_SHARE:
        return None
    evs = view.best_play_evs()
    losses = np.nan_to_num(evs.max(axis=0) - evs[chosen], nan=np.inf) / (_SPREAD * view.pot / 100)
    added = np.zeros(len(reach))
    # Raising every hand's chance step by step fills the likeliest hands first, however little of the range they are.
    for lift in np.arange(-8, 400, 0.05):
        added = np.exp((lift + losses.min() - losses).clip(max=0))
        if reach @ (added * (1 - strategy[chosen])) >= GIVEN_SHARE - share:
            break
    mixes = strategy * (1 - added)
    mixes[chosen] += added
    return np.asarray(mixes)


def _is_minor_size(view: NodeView, chosen: int) -> bool:
    """A bet or a first raise for which the solution mostly uses other sizes."""
    assert view.player is not None
    shares = view.strategy @ view.reach[view.player] / view.reach[view.player].sum()
    wagers = [at for at, action in enumerate(view.actions) if action.verb in (BET, RAISE)]
    is_first_raise = sum(isinstance(step, Action) and step.verb in (BET, RAISE) for _, step in view.line.steps) < 2
    is_minor = shares[chosen] < max(RARE_SHARE, _MINOR * shares[wagers].sum())
    return bool(chosen in wagers and len(wagers) > 1 and is_first_raise and is_minor)


def _with_only_size(spot: Spot, view: NodeView, chosen: int) -> Spot:
    assert view.player is not None
    action = view.actions[chosen]
    return replace(spot, sizings={**spot.sizings, (view.player, len(spot.board), action.verb): action.sizes[:1]})


def _lock(view: NodeView, path: list[int], mixes: Doubles) -> Lock:
    assert view.player is not None
    whole = np.zeros((len(mixes), COMBO_COUNT))
    whole[:, view.spot.combos[view.player]] = mixes.round(4)
    return Lock(tuple(view.line.words), tuple(path), (), view.player, whole)
