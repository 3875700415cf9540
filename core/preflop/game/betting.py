"""The betting rules before the flop: what a seat may do, and what follows."""

from typing import NamedTuple

from pokertui.core.preflop.game.sizes import ALL_IN, RaiseSize
from pokertui.core.preflop.game.spot import NodeActions, PreflopSpot
from pokertui.core.preflop.game.templates import Rules, Sizes
from pokertui.core.pushfold.table import TINY_STACK

FOLD, CALL, RAISE, SHOVE = range(4)  # a check is a call of nothing, and a shove is a raise of every chip
NOBODY = -1
UNIT = 10_000  # amounts here are whole ten-thousandths of a big blind, so that they compare exactly


class Action(NamedTuple):
    verb: int
    put: int  # what the seat then has in, with its own ante


class State(NamedTuple):
    actor: int  # NOBODY once the round is over
    put: tuple[int, ...]  # by seat
    live: tuple[int, ...]  # the seats that have not folded
    entered: tuple[int, ...]  # those of them that have called or raised
    waiting: tuple[int, ...]  # those that act after the actor, unless someone raises
    level: int  # to call
    least_raise: int
    raises: int
    raiser: int  # the last, or NOBODY
    callers: int  # since then


def _roles(spot: PreflopSpot) -> list[tuple[str, ...]]:
    """By seat, the positions whose rules it follows. Heads-up the small blind is the button too.

    A straddler plays as a big blind does, and the big blind then as a small one.
    """
    roles: list[tuple[str, ...]] = [(name,) for name in spot.table.names]
    if len(roles) == 2:
        roles[0] = "BTN", "SB"
    elif spot.straddle:
        roles[0], roles[-1] = (*roles[0], "BB"), ("BB", "SB")
    return roles


class Betting:
    def __init__(self, spot: PreflopSpot) -> None:
        table = spot.table
        self._spot, self._roles, self.ante = spot, _roles(spot), round(table.ante * UNIT)
        self._blind = round((spot.straddle or 1) * UNIT)
        self._dead = round(float(table.dead.sum()) * UNIT)
        self.limits = tuple(round(each * UNIT) for each in (table.posted + table.behind).tolist())  # of what is put in
        self._is_counted = [stack > TINY_STACK for stack in table.stacks]
        self._stacks, self._rules = table.stacks, dict[float, Rules]()

    def start(self) -> State:
        seats = tuple(range(len(self.limits)))
        put, order = [round(each * UNIT) for each in self._spot.table.posted.tolist()], seats
        if self._spot.straddle:
            put[0], order = min(self.ante + self._blind, self.limits[0]), (*seats[1:], 0)
        return self._next(State(0, tuple(put), seats, (), order, self.ante + self._blind, self._blind, 0, NOBODY, 0))

    def after(self, state: State, action: Action) -> State:
        seat, put, live, entered, waiting, level, least_raise, raises, raiser, callers = state
        if action.verb == FOLD:
            live, entered = (tuple(each for each in seats if each != seat) for seats in (live, entered))
        else:
            put, entered = (*put[:seat], action.put, *put[seat + 1 :]), entered if seat in entered else (*entered, seat)
            callers += 1
        if action.verb >= RAISE:
            waiting = (*live[live.index(seat) + 1 :], *live[: live.index(seat)])
            least_raise, level = max(least_raise, action.put - level), action.put
            raises, raiser, callers = raises + 1, seat, 0
        return self._next(State(seat, put, live, entered, waiting, level, least_raise, raises, raiser, callers))

    def _next(self, state: State) -> State:
        """A seat is passed over if it has no chips, or nothing to call and nobody left to raise."""
        put, limits = state.put, self.limits
        for at, seat in enumerate(state.waiting):
            if put[seat] < limits[seat] and any(limits[other] > put[seat] for other in state.live if other != seat):
                return State(seat, *state[1:4], state.waiting[at + 1 :], *state[5:])
        return State(NOBODY, *state[1:])

    def actions(self, state: State, own: NodeActions | None = None) -> list[Action]:
        """In the order fold, call, raises by size. There is always one."""
        seat, limit = state.actor, self.limits[state.actor]
        rival = max((each for each in state.live if each != seat), key=self.limits.__getitem__)
        rules = self._rules_at(min(self._stacks[seat], self._stacks[rival]) * UNIT / self._blind)
        reach = min(limit, self.limits[rival])  # the most that can be at stake
        owes = state.level - state.put[seat]
        is_reopened = seat not in state.entered or owes >= state.least_raise
        totals: list[int] = []
        if reach > state.level and is_reopened:
            if own and own.sizes is not None:
                totals = self._totals(state, reach, own.sizes)
            elif self._may_enter(state, rules):
                totals = self._usual_totals(state, reach, rules)
        calls = own.calls if own and own.calls is not None else self._may_call(state, rules, reach, totals)
        folds = own.folds if own and own.folds is not None else True
        found = [Action(CALL, min(state.level, limit))] if calls or not owes else []
        found += [Action(RAISE, total) if total < reach else Action(SHOVE, limit) for total in totals]
        return [Action(FOLD, state.put[seat]), *found] if owes and (folds or not found) else found

    def _rules_at(self, depth: float) -> Rules:
        if depth not in self._rules:
            self._rules[depth] = self._spot.template.rules_at(depth)
        return self._rules[depth]

    def _committed(self, state: State) -> int:
        """How many have matched the bet or are all-in. Tiny stacks are not counted."""
        put, limits = state.put, self.limits
        return sum(self._is_counted[each] and put[each] in (state.level, limits[each]) for each in state.entered)

    def _may_enter(self, state: State, rules: Rules) -> bool:
        """Over a full pot, one more seat may still raise, unless every one in it is all-in."""
        if state.actor in state.entered or not self._is_counted[state.actor]:
            return True
        counted = [each for each in state.entered if self._is_counted[each]]
        if len(counted) == rules.max_players:
            return state.raises < 2 and any(state.put[each] < self.limits[each] for each in counted)
        return len(counted) < rules.max_players

    def _may_call(self, state: State, rules: Rules, reach: int, totals: list[int]) -> bool:
        seat = state.actor
        if seat in state.entered and not rules.call_when_full.isdisjoint(self._roles[seat]):
            return True
        if self._is_counted[seat] and (
            self._committed(state) >= rules.max_players or not self._may_enter(state, rules)
        ):
            return False
        if seat in state.entered or reach <= state.level:
            return True
        if not state.raises:
            return not rules.limp.isdisjoint(self._roles[seat])
        if state.put[state.raiser] == self.limits[state.raiser]:  # a call of an all-in, with chips behind
            is_push_or_fold = rules.open == (ALL_IN,) and not rules.limp
            return not (totals and is_push_or_fold)
        return not (rules.cold_call if state.raises == 1 else rules.cold_call_reraise).isdisjoint(self._roles[seat])

    def _usual_totals(self, state: State, reach: int, rules: Rules) -> list[int]:
        sizes = self._sizes(state, rules)
        threshold = rules.allin_threshold / 100 * (reach - self.ante)
        totals = {reach if total - self.ante >= threshold else total for total in self._totals(state, reach, sizes)}
        if sizes and reach - state.level <= rules.allin_within * self._called_pot(state):
            totals.add(reach)
        return sorted(totals)

    def _sizes(self, state: State, rules: Rules) -> Sizes:
        if not state.entered:
            return next((rules.opens[role] for role in self._roles[state.actor] if role in rules.opens), rules.open)
        if len(state.entered) > rules.max_players:
            return (ALL_IN,)
        order = self._spot.flop_order
        in_position = order[state.actor] > order[state.raiser if state.raises else state.entered[0]]
        if not state.raises:
            return rules.isolate_ip if in_position else rules.isolate_oop
        if state.raises == 1 and state.callers:
            return rules.squeeze_ip if in_position else rules.squeeze_oop
        if state.raises == 1:
            return rules.three_bet_ip if in_position else rules.three_bet_oop
        if state.raises == 2:
            return rules.four_bet_ip if in_position else rules.four_bet_oop
        return rules.five_bet

    def _totals(self, state: State, reach: int, sizes: Sizes) -> list[int]:
        least = state.level + state.least_raise
        return sorted({min(max(self._wanted(state, size), least), reach) for size in sizes})

    def _wanted(self, state: State, size: RaiseSize) -> int:
        amount, bet = size.amount + size.per_caller * state.callers, state.level - self.ante
        if size.unit in ("a", "bb"):
            return self.limits[state.actor] if size.unit == "a" else self.ante + round(amount * UNIT)
        total = amount * bet if size.unit == "x" else bet + amount / 100 * self._called_pot(state)
        # A multiple of the blind is taken as it is, so that 2.25x opens to 2.25. Other sizes are rounded as players do.
        step = UNIT // (100 if size.unit == "x" and not state.raises else 10 if total < 10 * UNIT else 2)
        return self.ante + int(total / step + 0.5 + 1e-9) * step

    def _called_pot(self, state: State) -> int:
        return sum(state.put) + self._dead + state.level - state.put[state.actor]
