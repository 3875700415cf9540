"""The trainer's side panel: the actions, the verdict, and the score."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from pokertui.core.cards import parse_cards
from pokertui.core.grading.verdict import GRADES, Decision, Verdict, score_of
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.grades import grade_style
from pokertui.screens.text.palette import Ink, Palette
from pokertui.screens.text.words import chips, clickable, counted, heading, percent, wrapped
from pokertui.screens.training.scenes import Scene


def score_text(palette: Palette, verdicts: list[Verdict]) -> Text:
    """The number of answers, the percentage that were right, and the EV lost in each unit."""
    if not verdicts:
        return Text("no answers yet", palette.faint)
    right, lost = score_of(verdicts)
    losses = " + ".join(f"{amount:.2f} {unit}" for unit, amount in lost.items())
    return Text.assemble(
        f"{counted(len(verdicts), 'answer')}  ", (f"{right:.0%} right", "bold"), f"  lost {losses}" if lost else ""
    )


def answer_lines(
    palette: Palette, scene: Scene, decision: Decision, verdict: Verdict | None, width: int
) -> Iterator[Text]:
    """The actions to choose from, or once there is a verdict, the grade and each action's frequency and EV."""
    wide = max(map(len, scene.actions))
    if verdict:
        loss = "" if not verdict.loss or verdict.loss < 0.005 else f": {chips(verdict.loss)} {decision.unit} lost"
        yield from wrapped(verdict.grade + loss, width, f"bold {grade_style(palette, verdict.grade)}")
        remark, ev_title = ", a close one" if decision.is_close else "", f"{'EV':>7}" if decision.evs else ""
        yield Text(f"with {decision.hand}{remark}", palette.faint)
        yield Text()
        yield Text(f"{'mix':>{wide + 7}}".ljust(width - 7) + ev_title, palette.faint)
    for at, name in enumerate(scene.actions):
        if not verdict:
            yield clickable(Text.assemble((f"{at + 1:<2}", f"bold {palette.accent}"), name), f"screen.pick({at})")
            continue
        share, room = decision.frequencies[at], width - wide - 15
        ev = Text(
            f"{chips(decision.evs[at], 6):>7}" if decision.evs else "", "bold" if at == decision.best else palette.faint
        )
        bar = ink_bar(palette, share, scene.inks[at], room) if room > 0 else ""
        yield Text.assemble(
            ("▸ " if at == verdict.chosen else "  ", palette.accent), f"{name:{wide}}{percent(share, 0):>5} ", bar, ev
        )


def recent_lines(palette: Palette, verdicts: list[Verdict], width: int, height: int) -> list[Text]:
    """The latest answers under a heading, with the newest first. Empty if there are none, or there is no room."""
    if not verdicts or height < 3:
        return []
    rows = [
        Text.assemble(
            (f"{each.grade:11}", grade_style(palette, each.grade)),
            palette.cards(parse_cards(each.decision.hand), ""),
            (f" {each.decision.actions[each.chosen].lower()}, {each.decision.spot.split(',')[0]}", palette.faint),
        )
        for each in verdicts[: 1 - height : -1]
    ]
    return [heading(palette, "Last answers", width), *rows, Text()]


def tally_lines(palette: Palette, verdicts: list[Verdict], width: int) -> Iterator[Text]:
    """How many of this run's answers got each grade."""
    counts = Counter(each.grade for each in verdicts)
    yield heading(palette, "This run", width)
    for grade in GRADES:
        ink = Ink(grade_style(palette, grade) if palette.coloured else "default", "█")
        yield Text.assemble(
            f"{grade:10}{counts[grade]:4} ", ink_bar(palette, counts[grade] / max(len(verdicts), 1), ink, width - 15)
        )
