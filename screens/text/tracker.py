"""The tracker's figures in words, for the app and the commands."""

from collections.abc import Mapping

from pokertui.core.history.rates import Rate
from pokertui.core.history.results import TournamentResult
from pokertui.core.tracker.tournaments import ResultsTotal
from pokertui.core.tracker.winnings import CHIPS, Stake
from pokertui.core.units import chips_text

STAT_GROUPS = {
    "Before the flop": {
        **{"vpip": "VPIP", "pfr": "PFR", "raise_first_in": "Raise first in", "open_limp": "Open-limp"},
        **{"call_open": "Call open", "three_bet": "3-bet", "squeeze": "Squeeze", "fold_to_three_bet": "Fold to 3-bet"},
        **{"four_bet": "4-bet", "steal": "Steal", "fold_to_steal": "Fold to steal"},
    },
    "After the flop": {
        **{f"cbet_{street}": f"C-bet {street}" for street in ("flop", "turn", "river")},
        **{f"fold_to_cbet_{street}": f"Fold to c-bet {street}" for street in ("flop", "turn", "river")},
        **{"check_raise": "Check-raise", "aggression": "Aggression", "aggression_factor": "Aggression factor"},
        **{"wwsf": "WWSF", "wtsd": "WTSD", "wsd": "W$SD"},
    },
    "Results": {"net_bb_per_100": "bb/100", "adjusted_bb_per_100": "All-in adj. bb/100"},
}
STAT_MEANINGS = {
    "vpip": "Called or raised before the flop, of all hands.",
    "pfr": "Raised before the flop, of all hands.",
    "raise_first_in": "Raised, when it was folded to them outside the big blind.",
    "open_limp": "Called, when it was folded to them outside the big blind.",
    "call_open": "Called, when facing one raise with no chips put in by choice.",
    "three_bet": "Raised, when facing one raise and able to.",
    "squeeze": "Raised, when facing one raise and at least one call of it.",
    "fold_to_three_bet": "Folded, when their raise was raised again.",
    "four_bet": "Raised, when facing two raises and able to.",
    "steal": "Raised, when it was folded to them in the CO, BTN or SB.",
    "fold_to_steal": "Folded, when facing only such a raise in a blind.",
    "cbet_flop": "Bet the flop as the last raiser before it, when nobody had bet.",
    "cbet_turn": "Bet the turn after a flop c-bet that was called, when nobody had bet.",
    "cbet_river": "Bet the river after a turn c-bet that was called, when nobody had bet.",
    **{
        f"fold_to_cbet_{each}": f"Folded, when facing a {each} c-bet with no raise."
        for each in ("flop", "turn", "river")
    },
    "check_raise": "Raised, after checking and facing a bet on that street.",
    "aggression": "Bets and raises, of all actions after the flop but checks.",
    "aggression_factor": "Bets and raises after the flop, for each call.",
    "wwsf": "Won some of the pot, when they saw the flop.",
    "wtsd": "Went to showdown, when they saw the flop.",
    "wsd": "Won some of the pot, when they went to showdown.",
    "net_bb_per_100": "Big blinds won in a hundred hands, after rake.",
    "adjusted_bb_per_100": "The same, with each all-in taken at its equity. Only you have it.",
}
RESULTS_HEADING = f"{'':6}{'played':>7}{'with a result':>15}{'profit':>14}{'ROI':>9}{'ITM':>6}{'chip EV each':>15}"
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


def stat_text(name: str, rate: Rate) -> str:
    """`?` marks a small sample, and a dash means none."""
    if rate.value is None:
        return "-"
    form = "+z.0f" if name.endswith("100") else ".1f" if name == "aggression_factor" else ".0%"
    return f"{rate.value:{form}}" + "?" * rate.is_tentative


def money_text(amount: float, currency: str, *, is_signed: bool = False) -> str:
    """Such as `+$1,204.50` or `300 chips`."""
    sign = "-" if amount < -0.004 else "+" if is_signed and amount > 0.004 else ""
    figure = f"{abs(amount):,.2f}".removesuffix(".00")
    return f"{sign}{_SIGNS[currency]}{figure}" if currency in _SIGNS else f"{sign}{figure} {currency or CHIPS}"


def winnings_text(money: Mapping[str, float]) -> str:
    return ", ".join(money_text(amount, currency, is_signed=True) for currency, amount in money.items())


def stake_text(stake: Stake) -> str:
    return f"{money_text(stake.big_blind / 100, stake.currency)} bb, {stake.site}"


def short_stake(big_blind: int, currency: str, *, is_cash: bool) -> str:
    """The big blind."""
    return money_text(big_blind / 100, currency) if is_cash and currency in _SIGNS else chips_text(big_blind)


def cents_text(cents: int | None, currency: str, *, is_signed: bool = False) -> str:
    return "?" if cents is None else money_text(cents / 100, currency, is_signed=is_signed)


def finish_text(result: TournamentResult) -> str:
    return f"{result.place or '?'}" + (f"/{result.entrants:,}" if result.entrants else "")


def results_line(total: ResultsTotal) -> str:
    """One currency's row under `RESULTS_HEADING`."""
    profit = cents_text(total.profit, total.currency, is_signed=True) if total.known else "-"
    figures = ((total.roi, "+.1%"), (total.itm, ".0%"), (total.chip_ev_each, "+z,.0f"))
    roi, itm, chip_ev = ("-" if value is None else f"{value:{form}}" for value, form in figures)
    return (
        f"{total.currency or CHIPS:6}{total.tournaments:7,}{total.known:15,}{profit:>14}{roi:>9}{itm:>6}{chip_ev:>15}"
    )
