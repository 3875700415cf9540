"""The tracker's figures as plain values, for JSON."""

from datetime import UTC, datetime

from pokertui.core.history.rates import ALL
from pokertui.core.history.results import TournamentResult
from pokertui.core.tracker.stats import Rates
from pokertui.core.tracker.tournaments import results_totals
from pokertui.core.tracker.winnings import Total, Winnings


def time_text(seconds: int) -> str:
    """A time of the columns, as the store writes it. Empty if there is none."""
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}" if seconds else ""


def rate_values(rates: dict[str, Rates]) -> dict[str, object]:
    values = {
        group: {name: {"value": rate.value, "sample": rate.sample} for name, rate in each.items()}
        for group, each in rates.items()
    }
    return {"hands": rates[ALL]["net_bb_per_100"].sample, "rates": values.pop(ALL), "positions": values}


def winnings_values(winnings: Winnings) -> dict[str, object]:
    ends = {unit: winnings.graph(unit).lines.values() for unit in winnings.units}
    names = ("won", "adjusted", "showdown", "non_showdown")
    return {
        "winnings": {
            unit: {name: round(float(line[-1]), 2) for name, line in zip(names, lines, strict=True)}
            for unit, lines in ends.items()
        },
        "stakes": [
            {"site": stake.site, "currency": stake.currency, "big_blind": stake.big_blind / 100, **_total_values(total)}
            for stake, total in winnings.by_stake()
        ],
        "sessions": [
            {"began": time_text(each.began) or None, "seconds": each.seconds, **_total_values(each.total)}
            for each in winnings.sessions()
        ],
    }


def result_values(results: list[TournamentResult]) -> dict[str, object]:
    totals = [
        {
            **{name: getattr(each, name) for name in ("currency", "tournaments", "known", "roi", "itm")},
            **{name: getattr(each, name) / 100 for name in ("cost", "prizes", "bounties_won", "profit")},
            "chip_ev": each.chip_ev_each,
        }
        for each in results_totals(results)
    ]
    return {"totals": totals, "results": list(map(_one_result, results))}


def _one_result(result: TournamentResult) -> dict[str, object]:
    money = {name: getattr(result, name) for name in ("buy_in", "cost", "prize", "bounties_won", "profit")}
    return result._asdict() | {name: None if value is None else value / 100 for name, value in money.items()}


def _total_values(total: Total) -> dict[str, object]:
    amounts = {"won_bb": total.won, "adjusted_bb": total.adjusted, "ev_lost_bb": total.ev_lost}
    return {"hands": len(total.ids), **{name: round(each, 2) for name, each in amounts.items()}, "won": total.money}
