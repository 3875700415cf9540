"""The trainer's panels: the buttons, the verdict, the action so far, and the score."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from pokertui.core.cards import parse_cards
from pokertui.core.grading.verdict import GRADES, Decision, Verdict, score_of
from pokertui.core.table.actions import KINDS, kind_of
from pokertui.core.training.answers import Group
from pokertui.core.training.mixing import frequencies_of, rolls_for
from pokertui.screens.text.bars import ink_bar
from pokertui.screens.text.grades import grade_style
from pokertui.screens.text.palette import Ink, Palette, writing_on
from pokertui.screens.text.words import chips, clickable, counted, fitted, heading, percent, wrapped
from pokertui.screens.training.scenes import Scene

_KIND_NAMES = ("Fold", "Check, call", "Bet, raise")


def score_text(palette: Palette, verdicts: list[Verdict]) -> Text:
    """The number of answers, the percentage that were right, and the EV lost in each unit."""
    if not verdicts:
        return Text()
    right, lost = score_of(verdicts)
    losses = " + ".join(f"{amount:.2f} {unit}" for unit, amount in lost.items())
    return Text.assemble(
        f"{counted(len(verdicts), 'answer')}  ", (f"{right:.0%} right", "bold"), f"  lost {losses}" if lost else ""
    )


def button_lines(palette: Palette, scene: Scene, keys: Sequence[str], width: int, *, roomy: bool) -> Iterator[Text]:
    """`keys` are those of fold, of check or call, and of the smallest bet."""
    kinds = list(map(kind_of, scene.actions))
    for at, (name, share, ink) in enumerate(zip(scene.actions, scene.shares, scene.inks, strict=True)):
        letter = keys[kinds[at]] if kinds.index(kinds[at]) == at else ""
        wide = min(width - 5, 30)
        label = (
            f" {name}".ljust(wide - len(share) - 1) + f"{share} " if len(name) + len(share) + 3 <= wide else f" {name}"
        )
        face = fitted(label, wide, f"bold {writing_on(ink.colour)}" if palette.coloured else "bold")
        yield clickable(
            Text.assemble((f"{letter:1} {at + 1:<2}", f"bold {palette.accent}"), face), f"screen.pick({at})"
        )
        if roomy:
            yield Text()


def roll_line(palette: Palette, roll: int, width: int) -> Text:
    advice = "  for a mixed hand: low is passive" if width > 46 else ""
    return Text.assemble(("Random number ", palette.faint), (str(roll), "bold"), (advice, palette.faint))


def verdict_lines(palette: Palette, scene: Scene, verdict: Verdict, roll: int | None, width: int) -> Iterator[Text]:
    """The grade and why, and then each action's frequency and EV with this hand."""
    decision, wide = verdict.decision, max(map(len, scene.actions))
    loss = "" if not verdict.loss or verdict.loss < 0.005 else f": {chips(verdict.loss)} {decision.unit} lost"
    yield from wrapped(verdict.grade + loss, width, f"bold {grade_style(palette, verdict.grade)}")
    yield from wrapped(verdict.reason, width)
    ev_title = f"EV {decision.unit.split()[-1][:4]}" if decision.evs else ""
    yield Text(f"{'solver':>{wide + 7}}".ljust(width - 7) + f"{ev_title.removesuffix(' chip'):>7}", palette.faint)
    for at, name in enumerate(scene.actions):
        share, room = decision.frequencies[at], width - wide - 15
        style = "bold" if at == decision.best else palette.faint
        yield Text.assemble(
            ("▸ " if at == verdict.chosen else "  ", palette.accent),
            f"{name:{wide}}{percent(share, 0):>5}",
            Text.assemble(" ", ink_bar(palette, share, scene.inks[at], room)) if room > 1 else " " * (room + 1),
            (f"{chips(decision.evs[at], 6):>{7 + min(room + 1, 0)}}" if decision.evs else "", style),
        )
    if roll and decision.is_mixed:
        yield from wrapped(_roll_text(decision, scene, roll), width, palette.faint)


def _roll_text(decision: Decision, scene: Scene, roll: int) -> str:
    name, rolls = next(each for each in zip(scene.actions, rolls_for(decision), strict=True) if roll in each[1])
    return f"Your {roll} meant {name.lower()}, as does any from {rolls[0]} to {rolls[-1]}."


def story_lines(palette: Palette, scene: Scene, width: int) -> Iterator[Text]:
    """Each street with its cards, and what was done on it: beside them if there is room, and otherwise beneath."""
    indent = 17 if width >= 50 else 0
    for street, cards, action in scene.story:
        start = Text.assemble((f"{street:{8 if indent else 0}}", "bold"), "" if indent else " ", palette.cards(cards))
        lines = wrapped(action, width - indent) if action else []
        if indent and lines:
            yield from (Text.assemble(fitted("" if at else start, indent), line) for at, line in enumerate(lines))
        else:
            yield from (start, *lines)


def recent_lines(palette: Palette, verdicts: list[Verdict], width: int, height: int) -> list[Text]:
    """The latest answers under a heading, with the newest first. Empty if there are none, or there is no room."""
    if not verdicts or height < 3:
        return []
    rows = [
        Text.assemble(
            (f"{each.grade:11}", grade_style(palette, each.grade)),
            palette.cards(parse_cards(each.decision.hand), ""),
            f" {each.decision.actions[each.chosen].lower()}",
            (f"  {each.decision.setting.position} {each.decision.setting.situation}", palette.faint),
        )
        for each in verdicts[: 1 - height : -1]
    ]
    return [heading(palette, "Last answers", width), *rows]


def frequency_lines(palette: Palette, verdicts: list[Verdict], width: int) -> Iterator[Text]:
    """How often this run took each kind of action, beside how often the solver would have with the same hands."""
    found = frequencies_of(verdicts)
    yield heading(palette, f"Frequencies {found.match:.0%} alike" if verdicts else "Frequencies", width)
    yield Text(f"{'':11}{'you':>5}{'solver':>8}", palette.faint)
    for kind in KINDS:
        yours, solvers = (percent(each[kind], 0) if verdicts else "-" for each in found)
        yield Text(f"{_KIND_NAMES[kind]:11}{yours:>5}{solvers:>8}")


def tally_lines(palette: Palette, verdicts: list[Verdict], width: int) -> Iterator[Text]:
    """How many of this run's answers got each grade."""
    counts = Counter(each.grade for each in verdicts)
    yield heading(palette, "This run", width)
    for grade in GRADES:
        ink = Ink(grade_style(palette, grade) if palette.coloured else "default", "█")
        yield Text.assemble(
            f"{grade:10}{counts[grade]:4} ", ink_bar(palette, counts[grade] / max(len(verdicts), 1), ink, width - 15)
        )


def run_lines(palette: Palette, verdicts: list[Verdict], width: int, height: int) -> list[Text]:
    """This run's grades beside its frequencies, and then as many of its last answers as fit."""
    half = min(width - 29, 50)
    pairs = zip(tally_lines(palette, verdicts, half), [*frequency_lines(palette, verdicts, 26), Text()], strict=True)
    lines = [Text.assemble(fitted(left, half + 3), right) for left, right in pairs]
    return [*lines, Text(), *recent_lines(palette, verdicts, width, height - len(lines))]


def group_lines(palette: Palette, groups: list[Group], width: int, height: int) -> Iterator[Text]:
    """Each group's answers, score and loss for each answer. If they do not all fit, the weakest come first."""
    yield Text(f"{'answers':>{width - 15}}{'right':>6}{'bb each':>9}", palette.faint)
    for name, count, right, loss in sorted(groups, key=lambda each: each.right) if len(groups) >= height else groups:
        style = palette.good if right >= 0.85 else palette.accent if right >= 0.7 else palette.bad
        figures = f"{count:6,}", (f"{right:6.0%}", style), f"{'-' if loss is None else chips(-loss, 7):>9}"
        yield Text.assemble(fitted(name or "not recorded", width - 21), *figures)
