"""A range coloured as value, bluffs and folds, and what a bet with it asks of both players."""

from typing import NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles, ratio
from pokertui.core.cards import COMBO_COUNT
from pokertui.core.categories.filters import HandFilter, Term
from pokertui.core.categories.ladder import Classes
from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import percentage

ROLES = ("value", "bluff", "fold")
VALUE, BLUFF, FOLD = range(3)
USUAL_BET = 75.0  # percent of the pot
Colouring = tuple[tuple[Term, int], ...]  # hands and their role. A later one paints over those before


class Balance(NamedTuple):
    """Combos are counted by weight, and the other figures are shares from 0 to 1. NaN is one that does not exist."""

    value: float
    bluff: float
    fold: float
    bet: float  # of the pot
    bluff_share: float  # of the hands that bet
    pot_odds: float  # the equity that a call needs, which is also the share of bluffs that balances a river bet
    fold_equity_needed: float  # how often a bluff with no equity has to win at once
    bluff_equity: float  # against the other range
    fold_equity_needed_with_equity: float  # if the bluffs keep that equity when called, and no more is bet


def typed_bet(text: str) -> float:
    """In percent of the pot."""
    if (bet := percentage(0, 100_000)(text)) < 1 or (bet <= 3 and "%" not in text):
        raise PokerError("a bet is in percent of the pot, from 1. For three quarters of it, write 75.")
    return bet


def role_weights(colouring: Colouring, classes: Classes) -> Doubles:
    """[role, combo]: the share of each combo that has each role. Hands that are not coloured fold."""
    weights = np.zeros((len(ROLES), COMBO_COUNT))
    weights[FOLD] = 1
    for term, role in colouring:
        painted = term.share * term.matches(classes)
        weights *= 1 - painted
        weights[role] += painted
    return weights


def filtered_roles(value: HandFilter, bluff: HandFilter, classes: Classes) -> Doubles:
    """[role, combo] from two filters. A hand that both keep is value, and an empty filter keeps none."""
    values, bluffs = (each.weights(classes) * bool(each) for each in (value, bluff))
    bluffs = np.minimum(bluffs, 1 - values)
    return np.array([values, bluffs, 1 - values - bluffs])


def balance_of(weights: Doubles, bet_percent: float, bluff_equity: float = np.nan) -> Balance:
    """`weights` is [role, combo], and includes the range's own weights."""
    (value, bluff, fold), bet = weights.sum(axis=1).tolist(), bet_percent / 100
    loss = np.maximum(bet - bluff_equity * (1 + 2 * bet), 0)  # in pots, when a bluff is called
    return Balance(
        value,
        bluff,
        fold,
        bet,
        bluff_share=float(ratio(np.array(bluff), np.array(value + bluff))),
        pot_odds=bet / (1 + 2 * bet),
        fold_equity_needed=bet / (1 + bet),
        bluff_equity=bluff_equity,
        fold_equity_needed_with_equity=float(loss / (1 + loss)),
    )
