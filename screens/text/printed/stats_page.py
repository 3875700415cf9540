"""What `pokertui stats` prints."""

from collections.abc import Iterator

from pokertui.core.history.rates import ALL
from pokertui.core.history.results import TournamentResult
from pokertui.core.tracker.figures import time_text
from pokertui.core.tracker.stats import Rates
from pokertui.core.tracker.tournaments import results_totals
from pokertui.core.tracker.winnings import Total, Winnings
from pokertui.screens.text import tracker as wording
from pokertui.screens.text.words import counted

_LATEST = 10  # sessions and tournaments


def rate_lines(game: str, rates: dict[str, Rates]) -> Iterator[str]:
    if not (hands := rates[ALL]["net_bb_per_100"].sample):
        return
    positions = [name for name, each in rates.items() if name != ALL and each["net_bb_per_100"].sample]
    yield f"\n{game.title()}: {counted(hands, 'hand')}. ? marks a sample under 20."
    yield f"{'':20}{ALL:>6}{'sample':>10}" + "".join(f"{name:>6}" for name in positions)
    for name, title in (each for group in wording.STAT_GROUPS.values() for each in group.items()):
        overall, by_position = rates[ALL][name], (wording.stat_text(name, rates[each][name]) for each in positions)
        figures = f"{wording.stat_text(name, overall):>6}{overall.sample:10,}"
        yield f"{title:20}{figures}" + "".join(f"{text:>6}" for text in by_position)


def winnings_lines(winnings: Winnings) -> Iterator[str]:
    stakes = {wording.stake_text(stake): total for stake, total in winnings.by_stake()}
    sessions = {time_text(each.began)[:16] or "no date": each.total for each in winnings.sessions()[:_LATEST]}
    for title, totals in (("Stakes", stakes), ("Latest sessions", sessions)):
        if totals:
            yield f"\n{title:26}{'hands':>9}{'bb':>10}{'adjusted':>10}  won"
            yield from (f"{name:26}{_total_text(total)}" for name, total in totals.items())


def result_lines(results: list[TournamentResult]) -> Iterator[str]:
    if not results:
        return
    yield from ("\nTournament results", wording.RESULTS_HEADING, *map(wording.results_line, results_totals(results)))
    yield f"\n{'Latest':12}{'format':11}{'cost':>12}{'finish':>10}{'profit':>14}{'chip EV':>11}"
    for each in results[::-1][:_LATEST]:
        cost = wording.cents_text(each.cost, each.currency)
        profit = wording.cents_text(each.profit, each.currency, is_signed=True)
        figures = f"{cost:>12}{wording.finish_text(each):>10}{profit:>14}{each.chip_ev:+z11,.0f}"
        yield f"{each.began[:10] or '-':12}{each.format:11}{figures}"


def _total_text(total: Total) -> str:
    return f"{len(total.ids):9,}{total.won:+z10.1f}{total.adjusted:+z10.1f}  {wording.winnings_text(total.money)}"
