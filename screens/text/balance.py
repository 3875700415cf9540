"""A coloured range's balance in words."""

import math

from pokertui.core.lab.balance import Balance
from pokertui.screens.text.words import combos_text, percent


def balance_lines(found: Balance) -> list[str]:
    counts = f"value {combos_text(found.value)}  bluff {combos_text(found.bluff)}  fold {combos_text(found.fold)}"
    ratio = f"{found.value / found.bluff:.2g}:1, " if found.bluff else ""
    mix = f"  {ratio}{percent(found.bluff_share, 0)} bluffs" if found.value + found.bluff else ""
    needed = f"a bluff needs {percent(found.fold_equity_needed, 0)} folds"
    if not math.isnan(found.bluff_equity):
        needed += (
            f", or {percent(found.fold_equity_needed_with_equity, 0)} with {percent(found.bluff_equity, 0)} equity"
        )
    odds = f"pot odds {(1 + found.bet) / found.bet:.2g}:1, so a call needs {percent(found.pot_odds, 0)}"
    return [counts + mix, f"bet {100 * found.bet:g}%: {odds}", needed]
