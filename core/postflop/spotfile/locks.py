"""The [[locks]] tables of a spot file. They are checked against the betting rules, with no tree built."""

from collections.abc import Mapping, Sequence

import numpy as np

from pokertui.core.arrays import Bools, Doubles
from pokertui.core.cards import COMBO_COUNT, combo_name, unblocked
from pokertui.core.categories.filters import HandFilter, is_category, parse_filter
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.inputs.tomlfile import Table
from pokertui.core.inputs.values import listed, number, share, text, whole
from pokertui.core.postflop.game.lines import (
    find_action,
    line_words,
)
from pokertui.core.postflop.game.locks import ANY_CARD, Lock, Quota
from pokertui.core.postflop.game.spot import PLAYER_NAMES, Spot
from pokertui.core.postflop.game.walking import Node, Walk
from pokertui.core.ranges import Range, format_range, parse_range

KEYS = ("line", "player", "freqs", "strategy", "overall", "hands", "categories")
MAX_LOCKS = 500
_SLACK = 0.001  # how far from 1 a mix may sum


def lock_from(table: Table, spot: Spot) -> Lock:
    walk = table.require(
        "line", lambda value: Walk(Node.root(spot), line_words(text(value))), '"check,bet:50", or "" for the root'
    )
    where = f"after {','.join(walk.words)}" if walk.words else "at the root"
    with table.errors_at("player"):
        if "player" in table and _player(table.raw("player"), spot) != walk.player:
            acts = f"player {walk.player} ({PLAYER_NAMES[walk.player]})"
            raise PokerError(f"it is {acts} who acts {where}. Change the line, or leave this key out.")
    live = (spot.weights[walk.player] > 0) & unblocked(card for card in walk.cards if card != ANY_CARD)
    with table.errors_at("freqs"):
        if sum(key in table for key in ("freqs", "strategy", "overall")) != 1:
            raise PokerError(
                "a lock needs either freqs (one mix for all its hands) or strategy (a mix for each), or else overall "
                "(how often an action is taken, by hands that the solver chooses)."
            )
    place = tuple(walk.words), tuple(walk.path), tuple(walk.cards), walk.player
    categories = table.get("categories", _categories, HandFilter())
    if "overall" in table:
        among = table.get("hands", lambda value: _hands(text(value), walk, live), None)
        quotas = table.require("overall", lambda value: _quotas(value, walk), "{ fold = 0.6 }")
        return Lock(*place, np.zeros((len(walk.actions), COMBO_COUNT)), categories, quotas, among)
    key = "freqs" if "freqs" in table else "strategy"
    with table.errors_at(key):
        written = table.raw(key)
        if key == "freqs":
            # A category is locked with whatever hands make it, so that the lock can move to another board.
            live = np.ones(COMBO_COUNT, bool) if categories and "hands" not in table else live
            mixes = _mix(written, walk)[:, None] * live
        else:
            mixes = _by_hand(written, walk, live) if isinstance(written, Mapping) else _flat(written, walk, live)
    mixes = mixes * table.get("hands", lambda value: _hands(text(value), walk, live), live)
    with table.errors_at("hands" if "hands" in table else key):
        if not mixes.any():
            raise PokerError(f"this locks none of {PLAYER_NAMES[walk.player]}'s hands {where}. Name some in its range.")
    return Lock(*place, mixes, categories)


def locks_from(tables: Sequence[Table], spot: Spot) -> tuple[Lock, ...]:
    """An overall frequency is refused where another lock fixes every hand that it could be kept with."""
    locks = tuple(lock_from(table, spot) for table in tables)
    for table, lock in zip(tables, locks, strict=True):
        counted = (
            lock.hands & (spot.weights[lock.player] > 0) & unblocked(card for card in lock.cards if card != ANY_CARD)
        )
        for place, other in enumerate(locks if lock.overall else (), 1):
            is_fixing = (
                other.words == lock.words and not other.overall and other.categories in (HandFilter(), lock.categories)
            )
            if is_fixing and other.hands[counted].all():
                raise PokerError(
                    f"lock {place} fixes all of these hands, so none is left to meet the frequency. Remove one lock.",
                    place=table.place("overall"),
                )
    return locks


def lock_values(lock: Lock) -> dict[str, object]:
    """What `lock_from` reads back as the same lock."""
    values: dict[str, object] = {"line": lock.line, "player": lock.player}
    values |= {"categories": str(lock.categories)} if lock.categories else {}
    if lock.overall:
        hands = {} if lock.among is None else {"hands": format_range(Range(lock.among.astype(np.float64)))}
        return values | hands | {"overall": {quota.name: quota.share for quota in lock.overall}}
    if lock.categories and lock.hands.all():
        return values | {"freqs": lock.mixes[:, 0].tolist()}
    mixes, group = np.unique(lock.mixes, axis=1, return_inverse=True)
    strategy = {format_range(Range(1.0 * (group == at))): mix.tolist() for at, mix in enumerate(mixes.T) if mix.any()}
    return values | {"strategy": strategy}


def _categories(value: object) -> HandFilter:
    chosen = parse_filter(",".join(listed(text)(value)) if isinstance(value, list) else text(value))
    if not chosen:
        raise PokerError('name some, as in "top_pair,flush_draw", or leave this key out.')
    for term in chosen.terms:
        if 0 < term.share < 1:
            raise PokerError("a hand is locked or it is not. Leave the shares out.")
        if not all(map(is_category, term.traits)):
            raise PokerError(f"{quoted(term)} names hands or suits. Give those under hands.")
    return chosen


def _quotas(written: object, walk: Walk) -> tuple[Quota, ...]:
    """`bet` and `raise` stand for all of their sizes together."""
    if not isinstance(written, Mapping) or not written:
        raise PokerError("expected a table of actions and their shares, such as { fold = 0.6 }.")
    quotas: list[Quota] = []
    for name, value in written.items():
        with errors_at(quoted(name)):
            if not (actions := [each for each in walk.actions if each.verb == name.strip().lower()]):
                actions = [find_action(walk.actions, name, PLAYER_NAMES[walk.player])]
                name = actions[0].label
            quota = Quota(name.strip().lower(), tuple(each.node for each in actions), share(value))
            if any(set(quota.actions) & set(other.actions) for other in quotas):
                raise PokerError("this action is named already. Give each one share.")
        quotas.append(quota)
    total, is_whole = sum(each.share for each in quotas), sum(len(each.actions) for each in quotas) == len(walk.actions)
    if total > 1 + _SLACK or (is_whole and total < 1 - _SLACK):
        advice = "Every action is named, so make them sum to 1." if is_whole else "They can sum to 1 at most."
        raise PokerError(f"the shares sum to {total:.4g}. {advice}")
    scale = total if (is_whole or total > 1) and abs(total - 1) > 1e-9 else 1
    return tuple(sorted((each._replace(share=each.share / scale) for each in quotas), key=lambda each: each.actions))


def _player(value: object, spot: Spot) -> int:
    names = [name.lower() for name in (*PLAYER_NAMES, *spot.player_names)]
    return names.index(name) % 2 if (name := str(value).lower()) in names else whole(0, 1)(value)


def _mix(written: object, walk: Walk) -> Doubles:
    """[action], from a list or from a table by name."""
    if isinstance(written, Mapping):
        mix = np.zeros(len(walk.actions))
        for name, part in written.items():
            with errors_at(quoted(name)):
                mix[find_action(walk.actions, name, PLAYER_NAMES[walk.player]).node] += number(0, 1)(part)
    else:
        mix = np.array(listed(number(0, 1))(written))
    if len(mix) != len(walk.actions):
        labels = ", ".join(action.label for action in walk.actions)
        raise PokerError(f"{len(mix)} frequencies for {len(walk.actions)} actions. Give one each for: {labels}.")
    if abs(mix.sum() - 1) > _SLACK + 1e-12:
        raise PokerError(f"the mix sums to {mix.sum():.4g}. Make it sum to 1, within {_SLACK}.")
    return mix


def _hands(written: str, walk: Walk, live: Bools) -> Bools:
    weights = parse_range(written).weights
    if ((weights > 0) & (weights < 1)).any():
        raise PokerError("a hand is locked or it is not. Leave the weights out.")
    if not (chosen := (weights > 0) & live).any():
        raise PokerError(f"{PLAYER_NAMES[walk.player]} cannot hold {quoted(written)} here. Name hands in its range.")
    return chosen


def _by_hand(written: Mapping[str, object], walk: Walk, live: Bools) -> Doubles:
    """Where keys overlap, the one that names fewer combos wins, so AhKh can be an exception to AKs."""
    entries = []
    for hands, mix in written.items():
        with errors_at(quoted(hands)):
            entries.append((_hands(hands, walk, live), _mix(mix, walk)))
    mixes = np.zeros((len(walk.actions), COMBO_COUNT))
    for chosen, shares in sorted(entries, key=lambda entry: -int(entry[0].sum())):
        mixes[:, chosen] = shares[:, None]
    return mixes


def _flat(written: object, walk: Walk, live: Bools) -> Doubles:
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
