"""What `pokertui leaks` prints."""

from collections.abc import Iterator

from pokertui.core.history.player_stats import POSITIONS
from pokertui.core.history.rates import ALL
from pokertui.core.review.leaks import BANDS, UNGRADED, Report, Sum
from pokertui.screens.text import leaks as wording
from pokertui.screens.text.words import counted


def report_lines(report: Report) -> Iterator[str]:
    if not report.hands:
        yield "No hands with a hero" + (
            " fit these filters." if report.stored else ". `pokertui import PATH` adds some."
        )
        return
    model, is_chart = report.scope.model, not report.scope.model.has_evs
    yield f"{wording.totals_text(report)}   [{wording.model_text(report)}]"
    yield wording.caveat_text(report)
    cost_title = "" if is_chart else "bb lost"
    yield f"\n{'Findings':34}{cost_title:>8}{'mistakes':>10}{'spots':>7}"
    notes: dict[str, int] = {}
    for each in report.findings:
        marks = [notes.setdefault(note, len(notes) + 1) for note in each.notes]
        cost = "" if each.cost is None else f"{each.cost:.2f}"
        yield f"{each.leak.name:34}{cost:>8}{each.mistakes:10,}{each.spots:7,}  {marks or ''}".rstrip()
    yield from [f"[{number}] {note}" for note, number in notes.items()] if report.findings else ["None."]
    if ungraded := [f"{UNGRADED[choice]}: {count:,}" for choice, count in report.ungraded.items()]:
        yield f"Not graded: {'; '.join(ungraded)}."
    if report.graded:
        yield f"\n{'Mistakes' if is_chart else 'bb lost'} (spots), by effective stack"
        yield " " * 4 + "".join(f"{band + 'bb':>15}" for band in BANDS)
        for position in POSITIONS:
            cells = (report.cells.get((position, band)) for band in range(len(BANDS)))
            texts = (_cell_text(each, is_chart=is_chart) if each else "-" for each in cells)
            yield f"{position:4}" + "".join(f"{text:>15}" for text in texts)
        yield f"\n{'Mistakes' if is_chart else 'bb lost'} in 100 spots, by month"
        for month, total in sorted(report.months.items()):
            yield f"{month or 'no date':8}{wording.per_hundred(total, model):7.1f}  {counted(total.spots, 'spot')}"
    for game, positions in report.rates.items():
        if positions[ALL]["vpip"].sample:
            yield f"\n{game.title():10}" + "".join(f"{name:>8}    " for name in wording.RATE_NAMES).rstrip()
            for position, rates in positions.items():
                pairs = ((wording.rate_text(*each), wording.short_count(each[1].sample)) for each in rates.items())
                yield f"{position:10}" + "".join(f"{rate:>8} {sample:3}" for rate, sample in pairs).rstrip()
    yield wording.RATES_KEY


def _cell_text(total: Sum, *, is_chart: bool) -> str:
    amount = str(total.mistakes) if is_chart else f"{total.cost:.1f}"
    return f"{amount} ({total.spots:,})"
