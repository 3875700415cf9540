"""Every seat beside the grid: its width and its EV, and after a lock, how those differ from the equilibrium."""

from collections.abc import Iterator

from rich.text import Text

from pokertui.core.pushfold.chart import Chart
from pokertui.core.pushfold.setup import Setup
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.palette import Palette
from pokertui.screens.text.words import chips, clickable, percent, points
from pokertui.screens.widgets.grids.pushfold import choice_inks


def seat_lines(palette: Palette, setup: Setup, chart: Chart | None, free: Chart | None, width: int) -> Iterator[Text]:
    """`free` is the equilibrium, if `chart` has locks. The later seats answer as if the one in view goes all-in."""
    table, (seat, all_in) = setup.table, setup.situation
    evs = chart.ev if chart and width >= 34 else None
    shows_stack, room = not free or width >= 44, width - 22 - (8 if width >= 34 else 0)
    titles = f"{'stack':>6}" * shows_stack + f"{'all-in':>8} " + (f"{'change':>7}" if free else " " * (room + 1))
    if evs:
        titles += ("equity" if table.payouts else "EV").rjust(8) + (f"{'change':>8}" if free and width >= 38 else "")
    yield Text(f"{'':6}{titles}", palette.faint)
    for each, name in enumerate(table.names):
        situation = each, tuple(other for other in (*all_in, seat) if other < each)
        is_out = each < seat and each not in all_in
        advice = chart.advice.get(situation) if chart and not is_out else None
        line = Text.assemble(
            ("▸" if each == seat else " ", palette.accent),
            f"{name:5}" + f"{round(table.stacks[each], 2):>6.4g}" * shows_stack,
            f"{'folds' if is_out else percent(advice.width) if advice else '-':>8}",
            "*" if advice and advice.is_locked else " ",
        )
        if free:
            line.append(f"{points(advice.width - free.advice[situation].width) if advice else '':>7}", palette.accent)
        else:
            ink = choice_inks(palette, is_call=bool(situation[1]))[1]
            line.append(ink_bar(palette, advice.width, ink, room) if advice else " " * room).append(" ")
        if evs:
            line.append(f"{chips(evs[each], 7, '' if table.payouts else '+'):>8}")
        if evs and free and free.ev and width >= 38:
            line.append(_change_text(palette, evs[each] - free.ev[each]))
        line.stylize_before(palette.chosen if each == seat else palette.faint if is_out else "")
        yield clickable(line, f"screen.seat({each})")


def exploit_lines(palette: Palette, setup: Setup, chart: Chart, free: Chart) -> Iterator[Text]:
    """The seat in view, at the equilibrium and now."""
    situation, table, hand = setup.situation, setup.table, setup.hand
    assert chart.ev
    assert free.ev
    yield Text(f"{'':8}{'Nash':>7}{'now':>8}", palette.faint)
    was, now = free.advice[situation], chart.advice[situation]
    yield Text(f"{'width':8}{percent(was.width):>7}{percent(now.width):>8}")
    yield Text(f"{CELL_NAMES[hand]:8}{was.frequency[hand]:7.0%}{now.frequency[hand]:8.0%}")
    evs = [each[situation[0]] for each in (free.ev, chart.ev)]
    texts = [chips(ev, 7) if table.payouts else f"{ev:+z.3f}" for ev in evs]
    yield Text(f"{'equity' if table.payouts else 'EV':7}{texts[0]:>8}{texts[1]:>8}")
    yield Text.assemble((f"{'change':15}", palette.faint), _change_text(palette, evs[1] - evs[0]))


def _change_text(palette: Palette, change: float) -> Text:
    text = f"{change:+z.3f}" if abs(change) < 10 else chips(change, 7, "+")
    return Text(f"{text:>8}", "" if abs(change) < 0.0005 else palette.good if change > 0 else palette.bad)
