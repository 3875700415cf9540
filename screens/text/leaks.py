"""Imports, hands and leaks in words, for the app and the commands."""

from collections.abc import Iterator

from pokertui.core.errors import printable
from pokertui.core.history.importing.importer import Tally
from pokertui.core.history.rates import Rate
from pokertui.core.history.store.hands import Listed
from pokertui.core.history.store.payouts import Event
from pokertui.core.history.store.scope import Scope
from pokertui.core.pushfold.model import Model
from pokertui.core.review.leaks import Report, Sum
from pokertui.core.units import chips_text
from pokertui.screens.text.words import counted

RATE_NAMES = ("VPIP", "PFR", "limp", "3-bet", "steal", "f steal", "showdn", "bb/100", "adj/100")
RATES_KEY = "Each rate has its sample after it, and ? marks one under 20. adj is all-in adjusted."
HAND_HEADING = f"{'time':18}{'site':11}{'hand':>13}{'big blind':>11}{'stack':>20}{'result':>10}  hero"
_FILTER_WORDS = {name: f"{name} {{}}" for name in ("since", "until", "tournament", "stake", "tag")}
_FILTER_WORDS |= {"pot": "{} pots", "street": "to the {}", "buy_in": "buy-in {}"}
_SKIPS_SHOWN = 3  # of one file, for one reason


def tally_text(tally: Tally) -> str:
    rest = f"{tally.duplicates:,} known already; {tally.skipped_count:,} skipped"
    summaries = f" and {tally.summaries:,} tournament summar{'ies' if tally.summaries > 1 else 'y'}"
    return f"Imported {counted(tally.imported, 'hand')}{summaries if tally.summaries else ''}; {rest}."


def skip_lines(tally: Tally, folder: str = "") -> Iterator[str]:
    """A sentence for each file and reason that hands were skipped for, or whose dates or hero are unsure.

    Files are named from this folder.
    """
    groups: dict[tuple[str, str], list[int]] = {}
    for each in tally.skipped:
        groups.setdefault((each.file, each.reason), []).extend([each.line] if each.line else [])
    for (file, reason), lines in groups.items():
        more = f" and {len(lines) - _SKIPS_SHOWN:,} more" if len(lines) > _SKIPS_SHOWN else ""
        noun, numbers = "lines" if len(lines) > 1 else "line", ", ".join(map(str, lines[:_SKIPS_SHOWN]))
        place = f", {noun} {numbers}{more}" if lines else ""
        yield f"Skipped {file.removeprefix(folder)}{place}: {reason.removesuffix('.')}."
    if unlisted := tally.skipped_count - len(tally.skipped):
        yield f"{unlisted:,} more were skipped."
    for file, reading in tally.unsure_dates.items():
        yield (
            f"In {file.removeprefix(folder)}, nothing shows whether the day or the month comes first, so {reading}. "
            "If that is wrong, put the date in the file's name, as 2024-12-31, and import it again."
        )
    for file, guess in tally.unsure_heroes.items():
        yield f"In {file.removeprefix(folder)}, {guess}. If that is wrong, import it again with your name as --hero."


def hand_line(entry: Listed) -> str:
    """A hand's row under `HAND_HEADING`, with the hero's stack and result in big blinds."""
    facts = entry.facts
    line = f"{facts.time[:16] or '-':16}  {facts.site:10} {facts.hand_id:>13}{chips_text(facts.big_blind):>11}"
    if facts.stack is not None and facts.net is not None:
        stack, net = facts.stack / facts.big_blind, facts.net / facts.big_blind
        line += f"  {facts.position:3} {facts.cards or '':5} {stack:6.1f}bb {net:+z7.1f}bb  {facts.hero}"
    return printable(line)


def tournament_line(each: Event) -> str:
    start = f"from hand {each.from_hand}" if each.from_hand else "throughout"
    prizes = each.structure_name or each.prizes.replace(", ", ",")
    facts = [
        counted(each.hands, "hand"),
        "bounties" if each.has_bounties else "",
        f"ICM {prizes} {start}" if each.prizes else each.structure_name,
        f"final table from hand {each.final_hand}" if each.final_hand and not each.prizes else "",
    ]
    title = "" if each.title in each.number else each.title
    return printable(
        f"{each.began[:10] or '-':10}  {each.site:10} {each.number}  {', '.join(filter(None, [title, *facts]))}"
    )


def scope_text(scope: Scope) -> str:
    """The filters in words. Empty if there are none."""
    return ", ".join(_FILTER_WORDS.get(name, "{}").format(value) for name, value in scope.filters.items())


def totals_text(report: Report) -> str:
    """The numbers of hands and graded spots, and the big blinds lost, or under a chart, the mistakes."""
    if not report.scope.model.has_evs:
        cost = counted(sum(each.mistakes for each in report.units.values()), "mistake")
    else:
        losses = (f"{each.cost:.1f} {'cste bb' if is_icm else 'bb'}" for is_icm, each in sorted(report.units.items()))
        cost = f"{' + '.join(losses) or '0 bb'} lost"
    return f"{counted(report.hands, 'hand')}, {counted(report.graded, 'spot')} graded, {cost}"


def model_text(report: Report) -> str:
    """Which model graded the hands, in what units, and whether any of its solves did not converge."""
    if not report.scope.model.has_evs:
        return f"{report.scope.model}: not solver output"
    unsure = f", {report.not_converged} NOT converged" if report.not_converged else ""
    has_icm = True in report.units  # its keys say whether a sum is under ICM
    units = "chips and ICM" if has_icm else "chips"
    return f"{report.scope.model}, in {units}{unsure}"


def caveat_text(report: Report) -> str:
    if not report.scope.model.has_evs:
        return "The Chen chart grades only first-in spots, as right or wrong."
    return "Approximate: the others are taken to play push/fold too, and rake is not priced."


def short_count(count: int) -> str:
    """A count in three columns, such as `950`, `12k` or `.3M`."""
    return (
        str(count) if count < 1000 else f"{count / 1000:.0f}k" if count < 99_500 else f"{count / 1e6:.1f}M".lstrip("0")
    )


def rate_text(name: str, rate: Rate) -> str:
    """A percentage, or big blinds if the name ends in 100. `?` marks a small sample, and a dash means none."""
    if rate.value is None:
        return "-"
    figure = f"{rate.value:+z.0f}" if name.endswith("100") else f"{rate.value:.0%}"
    return f"{figure}?" if rate.is_tentative else figure


def per_hundred(total: Sum, model: Model) -> float:
    """Big blinds lost in a hundred spots, or under a chart, mistakes."""
    return 100 * (total.cost if model.has_evs else total.mistakes) / total.spots
