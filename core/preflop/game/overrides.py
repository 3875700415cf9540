"""Decisions that have their own actions: placing them in the betting, dropping strays, and adding a played line."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.preflop.game.betting import CALL, FOLD, NOBODY, RAISE, SHOVE, UNIT, Action, Betting, State
from pokertui.core.preflop.game.lines import chosen, label_of, words_of
from pokertui.core.preflop.game.sizes import ALL_IN, RaiseSize
from pokertui.core.preflop.game.spot import REST, Mix, NodeActions, PreflopSpot


@dataclass
class Overrides:
    """A decision's own actions, and those of the decisions below it."""

    own: NodeActions | None = None
    after: dict[Action, "Overrides"] = field(default_factory=dict)


NO_OVERRIDES = Overrides()


def action_label(betting: Betting, action: Action) -> str:
    return label_of(action.verb, (action.put - betting.ante) / UNIT)


def overrides_of(spot: PreflopSpot, betting: Betting) -> Overrides:
    top = Overrides()
    for line in _shortest_first(spot):
        with errors_at(f"The sizes at {quoted(line or 'the root')}"):
            _decision_at(spot, betting, top, line)[1].own = spot.nodes[line]
    return top


def check_line(spot: PreflopSpot, line: str) -> None:
    """Refuses a line that the tree would not have, without building it."""
    _end_of(spot, betting := Betting(spot), overrides_of(spot, betting), line)


def in_full(spot: PreflopSpot) -> PreflopSpot:
    """With the lines of its sizes and locks as the tree writes them, so that `raise` and `raise:2` are one line."""
    if not spot.locks and all("raise" not in line.split(",") for line in spot.nodes):  # as in a whole export
        return spot
    betting, nodes, locks = Betting(spot), dict[str, NodeActions](), dict[str, Mapping[str, Mix]]()
    top = overrides_of(spot, betting)
    for line, own in spot.nodes.items():
        if nodes.setdefault(_end_of(spot, betting, top, line)[2], own) is not own:
            raise PokerError(
                "an earlier [[nodes]] is for the same decision. Join the two.", place=f"The sizes at {quoted(line)}"
            )
    for line, mixes in spot.locks.items():
        with errors_at(f"The lock at {quoted(line or 'the root')}"):
            written = _end_of(spot, betting, top, line)[2]
        locks[written] = {**locks.get(written, {}), **mixes}
    return replace(spot, nodes=nodes, locks=locks)


def without_strays(spot: PreflopSpot) -> PreflopSpot:
    """Less the sizes and the locks whose lines or actions its tree does not have, as after a change of stacks."""
    betting, top, nodes, locks = Betting(spot), Overrides(), {}, {}
    for line in _shortest_first(spot):
        with suppress(PokerError):
            _decision_at(spot, betting, top, line)[1].own = nodes[line] = spot.nodes[line]
    for line, mixes in spot.locks.items():
        with suppress(PokerError):
            state, here = _decision_at(spot, betting, top, line)
            labels = [action_label(betting, each) for each in betting.actions(state, here.own)]
            for word in {word for mix in mixes.values() for word in mix} - {REST}:
                chosen(word, labels, "")
            locks[line] = mixes
    return replace(spot, nodes=nodes, locks=locks)


def with_moves(spot: PreflopSpot, moves: Sequence[Sequence[tuple[int, float]]]) -> tuple[PreflopSpot, str]:
    """The spot, changed as little as lets these moves be played, and their line.

    Each seat's are a verb and its total in big blinds. A seat with none left folds or checks. A size that was played
    replaces the template's, apart from all-in.
    """
    betting, nodes, words = Betting(spot), dict(spot.nodes), list[str]()
    state, left = betting.start(), [deque(each) for each in moves]
    while state.actor != NOBODY:
        verb, total = left[state.actor].popleft() if left[state.actor] else (FOLD, 0.0)
        usual = betting.actions(state, nodes.get(line := ",".join(words)))
        size = (RaiseSize("bb", total),) if verb >= RAISE else ()
        played = betting.actions(state, NodeActions(size, folds=verb == FOLD, calls=verb != FOLD))[-1]
        if played not in usual:
            sizes = [RaiseSize("bb", (each.put - betting.ante) / UNIT) for each in usual if each.verb == RAISE]
            sizes = list(size) if played.verb == RAISE else sizes
            sizes += [ALL_IN] if any(each.verb == SHOVE for each in (played, *usual)) else []
            nodes[line] = NodeActions(tuple(sizes), True, any(each.verb == CALL for each in (played, *usual)))
        words.append(action_label(betting, played))
        state = betting.after(state, played)
    return replace(spot, nodes=nodes), ",".join(words)


def _shortest_first(spot: PreflopSpot) -> list[str]:
    """Shorter lines make the longer ones."""
    return sorted(spot.nodes, key=lambda line: line.count(",") + bool(line))


def _decision_at(spot: PreflopSpot, betting: Betting, top: Overrides, line: str) -> tuple[State, Overrides]:
    state, here, _ = _end_of(spot, betting, top, line)
    if state.actor == NOBODY:
        raise PokerError("the round is over there, so nobody has a choice.")
    return state, here


def _end_of(spot: PreflopSpot, betting: Betting, top: Overrides, line: str) -> tuple[State, Overrides, str]:
    """Also gives the line as the tree writes it."""
    state, here, words = betting.start(), top, words_of(line)
    for at, word in enumerate(words):
        actions = [] if state.actor == NOBODY else betting.actions(state, here.own)
        with errors_at(f"step {at + 1}"):
            action = actions[
                chosen(word, [action_label(betting, each) for each in actions], spot.table.names[state.actor])
            ]
        state, here = betting.after(state, action), here.after.setdefault(action, Overrides())
        words[at] = action_label(betting, action)
    return state, here, ",".join(words)
