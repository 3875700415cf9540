"""The trainer's panels: the buttons, the verdict, the action so far, and the score."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from pokertui.core.cards import parse_cards
from pokertui.core.grading.verdict import GRADES, Decision, Verdict, score_of
from pokertui.core.table.actions import KINDS, kind_of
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
    indent = 17 if width >= 56 else 0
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
    return [heading(palette, "Last answers", width), *rows, Text()]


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
    """As much about this run as fits: its frequencies, then its grades, and then its last answers."""
    if width >= 50:
        half = width - 27
        pairs = zip(
            tally_lines(palette, verdicts, half), [*frequency_lines(palette, verdicts, 24), Text()], strict=True
        )
        lines = [Text.assemble(fitted(left, half + 3), right) for left, right in pairs]
    else:
        lines = list(frequency_lines(palette, verdicts, width))
    return [*recent_lines(palette, verdicts, width, height - len(lines)), *lines] if len(lines) <= height else []
