"""A node's strategy while it is edited into a lock."""

import re
from collections.abc import Collection
from functools import reduce

import numpy as np

from pokertui.core.arrays import Bools, Doubles, ratio
from pokertui.core.cards import COMBO_COUNT, unblocked
from pokertui.core.categories.report import hands_in
from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.inputs.values import percentage
from pokertui.core.postflop.game.lines import Line
from pokertui.core.postflop.game.locks import ANY_CARD, Lock
from pokertui.core.postflop.game.spot import Spot
from pokertui.core.postflop.solution.nodes import NodeView
from pokertui.core.postflop.spotfile.locks import KEYS, lock_from, lock_values
from pokertui.core.ranges import Range, format_range
from pokertui.core.suits import keeping, lowest_twins


class LockEdit:
    """`mixes` is [action, combo], and `locked` and every `hands` mask are [combo], over all 1,326 combos.

    A mix is how often a combo takes each action, as shares from 0 to 1. A combo that is not locked is free: the solver
    chooses its mix.
    """

    def __init__(self, spot: Spot, line: Line, view: NodeView, earlier: Lock | None = None) -> None:
        assert view.player is not None
        self.view, self.player, self._line = view, view.player, line
        self._spot, self._combos = spot, view.spot.combos[view.player]
        self.every_runout = bool(earlier and ANY_CARD in earlier.cards)
        self.mixes: Doubles = np.zeros((len(view.actions), COMBO_COUNT))
        self.mixes[:, self._combos] = view.strategy
        self._solved = self.mixes
        self.locked: Bools = np.any(self.mixes > 0, axis=0)
        if earlier:
            self.mixes, self.locked = np.where(earlier.hands, earlier.mixes, self.mixes), earlier.hands
        self._history: list[tuple[Doubles, Bools]] = []

    @property
    def strategy(self) -> Doubles:
        """[action, combo], over the player's combos, like `NodeView.strategy`. Free hands keep their solved mixes."""
        return np.where(self.locked, self.mixes, self._solved)[:, self._combos]

    def mix_of(self, combo: int) -> list[float]:
        """[action]: the combo's locked mix, or its solved one if it is free."""
        mix: list[float] = (self.mixes if self.locked[combo] else self._solved)[:, combo].tolist()
        return mix

    def frequencies(self, hands: Bools | None = None) -> list[float]:
        """[action]: how often these hands take each action, from 0 to 1. By default, the whole range."""
        among = None if hands is None else hands[self._combos]
        shares: list[float] = self.view.ranges[self.player].mean(self.strategy, among).tolist()
        return shares

    def typed_mix(self, text: str) -> Doubles:
        """[action]: shares that sum to 1, from text with a percentage or a fraction for each action."""
        mix: Doubles = np.array([percentage(0, 100)(word) for word in re.findall(r"[^\s,;/]+", text)])
        if len(mix) != len(self.mixes):
            labels = ", ".join(action.label for action in self.view.actions)
            raise PokerError(f"{len(mix)} numbers for {len(self.mixes)} actions. Give one each for: {labels}.")
        if abs(mix.sum() - 100) > 1.01 and abs(mix.sum() - 1) > 0.0101:
            raise PokerError(f"These sum to {mix.sum():g}. Make them sum to 100.")
        mix /= mix.sum()
        return mix

    def set_mix(self, hands: Bools, mix: Doubles) -> None:
        hands = hands & self.mixes.any(axis=0)
        self._change(np.where(hands, mix[:, None], self.mixes), self.locked | hands)

    def shift(self, hands: Bools, action: int, by: float) -> None:
        """Adds `by` (-1 to 1) to each hand's share of the action, and scales its other actions to fit."""
        hands = hands & self.mixes.any(axis=0)
        shown = np.where(self.locked, self.mixes, self._solved)
        others = np.delete(shown, action, axis=0)
        others[:, ~others.any(axis=0)] = 1
        share = (shown[action] + by).clip(0, 1) if len(others) else np.ones(COMBO_COUNT)
        shifted = np.insert(others / others.sum(axis=0) * (1 - share), action, share, axis=0)
        self._change(np.where(hands, shifted, self.mixes), self.locked | hands)

    def lean(self, hands: Bools, action: int, by: float) -> None:
        """Adds `by` (-1 to 1) to these hands' overall share of the action. Those that lose least EV change first."""
        view, arriving = self.view, self.view.ranges[self.player]
        weight, evs = np.zeros(COMBO_COUNT), np.zeros(self.mixes.shape)
        weight[self._combos] = arriving.weight if arriving.weight.any() else arriving.reach
        evs[:, self._combos] = np.nan_to_num(arriving.action_evs)
        # Suit twins get exactly the same figures, so that the lock keeps the spot's symmetry.
        evs = evs[:, lowest_twins(reduce(keeping, view.line.end.dealt, view.spot.symmetry))]
        now, weight = np.where(self.locked, self.mixes, self._solved), weight * hands
        target = np.zeros(now.shape)
        if by > 0:
            target[action] = 1
        else:
            rest = np.where(np.arange(len(now))[:, None] == action, -np.inf, evs).argmax(axis=0)
            target = now.copy()
            target[rest, np.arange(COMBO_COUNT)] += now[action]
            target[action] = 0
        room = np.abs(target[action] - now[action])
        costs = np.nan_to_num(ratio(((now - target) * evs).sum(axis=0), room))
        group = np.unique(costs, return_inverse=True)[1]
        rooms = np.bincount(group, weight * room)
        moved = np.nan_to_num(ratio(abs(by) * weight.sum() - (np.cumsum(rooms) - rooms), rooms)).clip(0, 1)[group]
        changed = np.where(weight > 0, now + moved * (target - now), self.mixes)
        self._change(changed, self.locked | (weight > 0))

    def toggle(self, hands: Bools) -> None:
        """Frees these hands if any of them is locked, and otherwise locks them."""
        hands = hands & self.mixes.any(axis=0)
        self._change(self.mixes, self.locked & ~hands if (self.locked & hands).any() else self.locked | hands)

    def undo(self) -> None:
        if self._history:
            self.mixes, self.locked = self._history.pop()

    @property
    def is_changed(self) -> bool:
        return bool(self._history)

    def values(self) -> dict[str, object]:
        """The lock as a spot file's [[locks]] table. It is an error if no hand is locked."""
        held = (self._spot.weights[self.player] > 0) & unblocked(() if self.every_runout else self._line.end.dealt)
        if not (self.locked & held).any():
            raise PokerError("Every hand is free, so there is nothing to lock.")
        return lock_values(Lock(self._words, (), (), self.player, self.mixes.round(5) * (self.locked & held)))

    def category_values(self, names: Collection[str]) -> dict[str, object]:
        """A lock of these categories alone, as they are on each runout, to how they are played here.

        If their hands do not all play one mix, it locks their overall frequencies.
        """
        hands = hands_in(names, self.view.board) & self.mixes.any(axis=0)
        if not hands.any():
            raise PokerError("No such hand is here, so there is no mix to lock. Choose a runout on which there is one.")
        place, mixes = {"line": ",".join(self._words), "categories": ",".join(sorted(names))}, self.mixes[:, hands]
        if np.ptp(mixes, axis=1).max() < 1e-9:
            return place | {"freqs": mixes[:, 0].round(5).tolist()}
        shares = np.nan_to_num(self.frequencies(hands), nan=1 / len(mixes)).round(4).tolist()
        return place | {"overall": {each.label: share for each, share in zip(self.view.actions, shares, strict=True)}}

    def overall_values(self, text: str, names: Collection[str] = (), hands: Bools | None = None) -> dict[str, object]:
        """A lock of overall frequencies, from text such as `fold 60, raise 0`, for some categories or hands or all."""
        shares = {}
        for part in filter(str.strip, re.split(r"[,;]", text)):
            if not (found := re.fullmatch(r"\s*(\S.*?)[\s=]+([\d.]+)\s*(%?)\s*", part)):
                raise PokerError(f"{quoted(part)} is not an action and a percentage. Write it as: fold 60, raise 0.")
            if 0 < (percent := percentage(0, 100)(found[2])) < 1 and not found[3]:
                raise PokerError(f"{found[2]} has two readings. Write {100 * percent:g}, or {found[2]}%.")
            shares[re.sub(r"(?<=[a-z])\s+(?=\d)", ":", found[1].lower())] = percent / 100
        values: dict[str, object] = {"line": ",".join(self._words), "overall": shares}
        values |= {"categories": ",".join(sorted(names))} if names else {}
        values |= {} if hands is None or hands.all() else {"hands": format_range(Range(hands.astype(np.float64)))}
        return lock_values(lock_from(Table(values, KEYS, lambda key: key.title()), self._spot))

    @property
    def _words(self) -> tuple[str, ...]:
        return self._line.on_any_cards if self.every_runout else tuple(self._line.words)

    def _change(self, mixes: Doubles, locked: Bools) -> None:
        self._history.append((self.mixes, self.locked))
        self.mixes, self.locked = mixes, locked
