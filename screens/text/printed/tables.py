"""Reports as plain tables: runouts, a range's make-up, and one decision across flops."""

from collections.abc import Iterator, Mapping, Sequence

from pokertui.core.cards import card_name, card_names
from pokertui.core.categories.ladder import EVERY_DRAW, EVERY_RUNG
from pokertui.core.inspector.make_up import MakeUp
from pokertui.core.inspector.runout_report import RunoutReport
from pokertui.core.postflop.solution.summaries import Summary
from pokertui.core.reports.across_flops import AcrossFlops, Row, ev_change
from pokertui.core.reports.browsing import BY_CATEGORY, line_text
from pokertui.screens.text.categories import listed_title
from pokertui.screens.text.words import aligned, chips, counted, fine_chips, percent


def _summary_cells(summary: Summary, player: int) -> list[str]:
    shares = [percent(share) for share in (summary.share, *summary.frequencies.values())]
    return [
        *shares,
        chips(summary.ev[player], 8),
        percent(summary.equity[player]),
        percent(summary.realisation[player]),
    ]


def runout_lines(report: RunoutReport, line: str, cards: Sequence[int], player: int) -> Iterator[str]:
    view, name = report.view, report.view.spot.player_names[player]
    acting = f"{view.spot.player_names[view.player]} to act; " if view.player is not None else ""
    board = view.origin.spot.board if view.origin else view.spot.board
    yield f"{card_names(board)}   {line}   {acting}{name}'s EV and equity{' [re-solved]' if view.origin else ''}"
    rows: list[Sequence[str]] = [["", "share", *report.average.frequencies, "EV", "equity", "EQR"]]
    rows += [
        [title, *_summary_cells(each, player)] for title, each in ({"average": report.average} | report.groups).items()
    ]
    rows += [[], *([card_name(card), *_summary_cells(report.cards[card], player)] for card in cards)]
    lines = aligned(rows)
    yield from lines[: -len(cards)]
    yield from (
        f"{text}  {', '.join(report.groups_of[card])}" for text, card in zip(lines[-len(cards) :], cards, strict=True)
    )


def make_up_lines(found: MakeUp) -> Iterator[str]:
    view = found.view
    place = f"{view.whole_line or 'the root'}{' [re-solved]' if view.origin else ''}"
    yield f"{card_names(view.board)}   {view.spot.player_names[found.player]}'s range at {place}"
    rows: list[Sequence[str]] = [["", "share", "equity", "EV", *found.labels, *(f"of {each}" for each in found.labels)]]
    rows.append(
        ["all", "", percent(found.whole.equity), chips(found.whole.ev, 8), *map(percent, found.whole.frequencies)]
    )
    for names in (EVERY_RUNG, EVERY_DRAW[: 0 if len(view.board) == 5 else None]):
        rows.append([])
        for name in filter(found.categories.__contains__, names):
            share, hands = found.categories[name].share, found.categories[name].hands
            shares = map(percent, [*hands.frequencies, *found.parts(name)])
            rows.append([listed_title(name), percent(share), percent(hands.equity), chips(hands.ev, 8), *shares])
    yield from aligned(rows)


def across_lines(across: AcrossFlops, grouping: str, player: int, other: AcrossFlops | None) -> Iterator[str]:
    names, plan = across.report.spot.player_names, across.report.results.plan
    place = f"{line_text(across.line) or 'root'}, {names[across.actor]} to act"
    yield f"{plan.name}, {counted(len(across.flops), 'flop')}: {place}. EV and equity are {names[player]}'s there."
    if not across.average:
        return
    rows: Mapping[str, Row] = {"average": across.average} | across.rows(grouping, player)
    titles = {name: listed_title(name) if grouping == BY_CATEGORY else name for name in rows}
    if not (other and other.average):
        heading = ["", "share", *across.average.summary.frequencies, "EV", "equity", "EQR", "reach"]
        cells = ([titles[name], *_summary_cells(row.summary, player), percent(row.reach)] for name, row in rows.items())
        yield from aligned([heading, *cells])
        return
    yield f"A is {across.report.results.folder}, and B is {other.report.results.folder}."
    theirs, table = (
        {"average": other.average} | other.rows(grouping, player),
        [["", "bets A", "bets B", "EV A", "EV B", "change"]],
    )
    for name in filter(theirs.__contains__, rows):
        both, change = (rows[name].summary, theirs[name].summary), ev_change(across, other, rows[name], theirs[name])
        evs = [*(fine_chips(each.ev[player]) for each in both), fine_chips(change[player], "+")]
        table.append([titles[name], *(percent(each.aggression) for each in both), *evs])
    yield from aligned(table)
