"""What the app opens on: what was asked for, or else the last view, or else the solved sample."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pokertui.core.errors import Option, PokerError
from pokertui.core.inspector.last_view import LastView
from pokertui.core.inspector.links import Link
from pokertui.core.inspector.study import Study, open_study
from pokertui.core.postflop.solution.files import find_solution
from pokertui.core.postflop.spotfile.source import is_spot_file, read_source
from pokertui.core.reports.plan import is_report
from pokertui.core.system.paths import home_trouble
from pokertui.core.system.samples import find_spot, solved_samples

if TYPE_CHECKING:
    from pokertui.core.preflop.editing import TableView

FIRST_SAMPLE = "turn-40bb"


@dataclass(frozen=True)
class Opening:
    last: LastView
    link: Link
    study: Study
    other: Study | None  # to compare it with
    section: str = ""
    spot: Path | None = None  # for the editor
    troubles: list[str] = field(default_factory=list)  # warnings to show once the app is up
    trainer: str | None = None  # the trainer to open, if any. An empty name means the last one used
    report: Path | None = None
    table: "TableView | None" = None  # for the preflop page
    page: str = ""  # one of PAGE_NAMES, to go to once the rest is open
    is_asked_for: bool = False  # the command named something to open


def opening_for(asked: Link | None = None) -> Opening:
    """What to open. A problem with `asked` is raised, and one with the remembered view is listed in `troubles`."""
    if asked and is_report(Path(asked.file)):
        return replace(opening_for(), report=Path(asked.file))
    if asked and (table := _table_opening(asked)):
        return table
    last, troubles = LastView(), []
    if note := home_trouble():
        troubles.append(note)
    try:
        last = LastView.load()
    except PokerError as error:
        troubles.append(str(error))
    spot = spot_named(asked.file) if asked else None
    if asked and not spot:
        return Opening(last, asked, *open_both(asked), troubles=troubles)
    if asked and spot:
        read_source(spot)
        if names := [name for name, value in asked._asdict().items() if value and name != "file"]:
            option = Option(names[0], "a view")
            raise PokerError(f"{asked.file} is a spot, and ", option, " is for a solution. Solve it first.")
    if last.link.get("file"):
        link = Link(**{name: value for name, value in last.link.items() if name in Link._fields})
        try:
            return Opening(last, link, *open_both(link), last.section, spot, troubles)
        except PokerError as error:
            troubles.append(f"The last view cannot be opened. {error}")
    link = Link(str(solved_samples()[FIRST_SAMPLE]))
    return Opening(last, link, *open_both(link), last.section, spot, troubles)


def _table_opening(asked: Link) -> Opening | None:
    if Path(asked.file).suffix == ".solution":  # the usual case, which need not wait for the imports below
        return None
    from pokertui.core.preflop.editing import view_of
    from pokertui.core.preflop.opening import is_table

    if not is_table(asked.file):
        return None
    for name in (name for name in ("player", "compare", "only") if getattr(asked, name)):
        raise PokerError(f"{asked.file} is a preflop table, and ", Option(name, "that"), " is for a postflop solution.")
    (table, notes), usual = view_of(asked.file, asked.line, asked.combo, asked.view), opening_for()
    return replace(usual, table=table, troubles=[*usual.troubles, *notes])


def spot_named(name: str) -> Path | None:
    """The path of the spot file, or unsolved sample, with this name. None if it names a solution, or nothing."""
    if is_spot_file(Path(name).expanduser()):
        return find_spot(name)
    with suppress(PokerError):
        find_solution(name)  # raises unless the name is a solution's
        return None
    with suppress(PokerError):
        return None if os.path.exists(f"{name}.state") else find_spot(name)  # noqa: PTH110 (Path.exists can raise)
    return None


def open_both(link: Link) -> tuple[Study, Study | None]:
    """The link's solution, and the one to compare it with, if any.

    If the link names only a file, and its spot comes from a played hand, it opens on the line that was played.
    A link with no line opens on the first real decision.
    """
    study = open_study(link)
    if link == Link(link.file):
        study.go_to_played()
    if not study.line.steps and (line := study.first_decision).steps:
        study.arrive(line, study.node(line))
        if not (link.combo or study.spot.table.hand):
            study.select_shown_cell()
    return study, open_study(Link(link.compare)) if link.compare else None
