"""The [[locks]] tables of a spot file. They are checked against the betting rules, with no tree built."""

from collections.abc import Mapping

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.cards import COMBO_COUNT, card_name, combo_name, unblocked
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.inputs.values import listed, number, text, whole
from pokertui.core.postflop.game.betting import expand, opening
from pokertui.core.postflop.game.lines import (
    HAND_OVER,
    Action,
    errors_at_step,
    find_action,
    find_card,
    line_words,
    name_actions,
)
from pokertui.core.postflop.game.locks import ANY_CARD, Lock
from pokertui.core.postflop.game.spot import PLAYER_NAMES, RIVER, Spot
from pokertui.core.ranges import Range, format_range, parse_range

KEYS = ("line", "player", "freqs", "strategy", "hands")
MAX_LOCKS = 500
_SLACK = 0.001  # how far from 1 a mix may sum


def lock_from(table: Table, spot: Spot) -> Lock:
    walk = table.require("line", lambda value: _Walk(spot, text(value)), '"check,bet:50", or "" for the root')
    where = f"after {','.join(walk.words)}" if walk.words else "at the root"
    with table.errors_at("player"):
        if "player" in table and _player(table.raw("player"), spot) != walk.player:
            acts = f"player {walk.player} ({PLAYER_NAMES[walk.player]})"
            raise PokerError(f"it is {acts} who acts {where}. Change the line, or leave this key out.")
    live = (spot.weights[walk.player] > 0) & unblocked(card for card in walk.cards if card != ANY_CARD)
    with table.errors_at("freqs"):
        if ("freqs" in table) == ("strategy" in table):
            raise PokerError("a lock needs either freqs (one mix for all its hands) or strategy (a mix for each).")
    key = "freqs" if "freqs" in table else "strategy"
    with table.errors_at(key):
        written = table.raw(key)
        if key == "freqs":
            mixes = _mix(written, walk)[:, None] * live
        else:
            mixes = _by_hand(written, walk, live) if isinstance(written, Mapping) else _flat(written, walk, live)
    mixes = mixes * table.get("hands", lambda value: _hands(text(value), walk, live), live)
    with table.errors_at("hands" if "hands" in table else key):
        if not mixes.any():
            raise PokerError(f"this locks none of {PLAYER_NAMES[walk.player]}'s hands {where}. Name some in its range.")
    return Lock(tuple(walk.words), tuple(walk.path), tuple(walk.cards), walk.player, mixes)


def lock_values(lock: Lock) -> dict[str, object]:
    """What `lock_from` reads back as the same lock."""
    mixes, group = np.unique(lock.mixes, axis=1, return_inverse=True)
    strategy = {format_range(Range(1.0 * (group == at))): mix.tolist() for at, mix in enumerate(mixes.T) if mix.any()}
    return {"line": lock.line, "player": lock.player, "strategy": strategy}


class _Walk:
    """A lock's line, followed to a decision."""

    def __init__(self, spot: Spot, line: str) -> None:
        self._spot = spot
        self.words: list[str] = []
        self.path: list[int | None] = []
        self.cards: list[int] = []
        self.actions: list[Action] = []  # none between streets, or once the hand is over
        self._folded = False
        self._open_street(0, donk=False)
        for word in line_words(line):
            with errors_at_step(self.words, word):
                self._act(word) if self.actions else self._deal(word)
        if not self.actions:
            raise PokerError(f"nobody acts after {quoted(line)}. End the line where the player is to act.")

    @property
    def player(self) -> int:
        return self._depth % 2

    def _open_street(self, invested: int, *, donk: bool) -> None:
        self._state, self._depth, self._next = opening(np.array([invested]), np.array([donk])), 0, (invested, False)
        if invested < self._spot.stack:
            self._list_actions()

    def _list_actions(self) -> None:
        self._after = expand(self._spot, len(self._spot.board) + len(self.cards), self._depth, self._state)
        base, mine, theirs = (int(column[0]) for column in self._state[:3])
        wagers = zip(self._after.following.theirs.tolist(), self._after.asked.tolist(), strict=True)
        self.actions = name_actions(self._spot, base, mine, theirs, [each for each in wagers if each[0] > theirs])

    def _act(self, word: str) -> None:
        action = find_action(self.actions, word, self._spot.player_names[self.player])
        self.words.append(action.label)
        self.path.append(action.node)
        ending = int(self._after.folds[0]) + int(self._after.closes[0])  # how many actions end the street
        if action.node < ending:
            self._folded, self.actions = action.verb == "fold", []
            self._next = int(self._state.theirs[0]), bool(self._after.donk_next[0])
        else:
            self._state, self._depth = self._after.following.pick(np.array([action.node - ending])), self._depth + 1
            self._list_actions()

    def _deal(self, word: str) -> None:
        board = (*self._spot.board, *self.cards)
        if self._folded or len(board) == RIVER:
            raise PokerError(HAND_OVER)
        self.cards.append(ANY_CARD if word == "*" else find_card(word, board))
        self.words.append(word if word == "*" else card_name(self.cards[-1]))
        self.path.append(None)
        self._open_street(self._next[0], donk=self._next[1])


def _player(value: object, spot: Spot) -> int:
    names = [name.lower() for name in (*PLAYER_NAMES, *spot.player_names)]
    return names.index(name) % 2 if (name := str(value).lower()) in names else whole(0, 1)(value)


def _mix(written: object, walk: _Walk) -> Doubles:
    """[action], from a list or from a table by name."""
    if isinstance(written, Mapping):
        mix = np.zeros(len(walk.actions))
        for name, share in written.items():
            with errors_at(quoted(name)):
                mix[find_action(walk.actions, name, PLAYER_NAMES[walk.player]).node] += number(0, 1)(share)
    else:
        mix = np.array(listed(number(0, 1))(written))
    if len(mix) != len(walk.actions):
        labels = ", ".join(action.label for action in walk.actions)
        raise PokerError(f"{len(mix)} frequencies for {len(walk.actions)} actions. Give one each for: {labels}.")
    if abs(mix.sum() - 1) > _SLACK + 1e-12:
        raise PokerError(f"the mix sums to {mix.sum():.4g}. Make it sum to 1, within {_SLACK}.")
    return mix


def _hands(written: str, walk: _Walk, live: Bools) -> Bools:
    weights = parse_range(written).weights
    if ((weights > 0) & (weights < 1)).any():
        raise PokerError("a hand is locked or it is not. Leave the weights out.")
    if not (chosen := (weights > 0) & live).any():
        raise PokerError(f"{PLAYER_NAMES[walk.player]} cannot hold {quoted(written)} here. Name hands in its range.")
    return chosen


def _by_hand(written: Mapping[str, object], walk: _Walk, live: Bools) -> Doubles:
    """Where keys overlap, the one that names fewer combos wins, so AhKh can be an exception to AKs."""
    entries = []
    for hands, mix in written.items():
        with errors_at(quoted(hands)):
            entries.append((_hands(hands, walk, live), _mix(mix, walk)))
    mixes = np.zeros((len(walk.actions), COMBO_COUNT))
    for chosen, shares in sorted(entries, key=lambda entry: -int(entry[0].sum())):
        mixes[:, chosen] = shares[:, None]
    return mixes


def _flat(written: object, walk: _Walk, live: Bools) -> Doubles:
    values, actions, combos = listed(number(0, 1))(written), len(walk.actions), int(live.sum())
    if len(values) != actions * combos:
        raise PokerError(
            f"{len(values):,} numbers, where {actions} actions of {combos} combos need {actions * combos:,}. List them "
            "action by action, over the player's combos that miss the board."
        )
    mixes = np.zeros((actions, COMBO_COUNT))
    mixes[:, live] = np.reshape(values, (actions, combos))
    for combo in np.flatnonzero(live).tolist():
        with errors_at(combo_name(combo)):
            _mix(mixes[:, combo].tolist(), walk)
    return mixes
