"""The flags with which `pokertui report` reads one decision of a report, and what it prints for them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from pokertui.core.errors import errors_at
from pokertui.tui.console.flags import chosen_player, player_option
from pokertui.tui.console.output import print_json, print_lines, tell

NODE_FLAGS = ("line", "by", "texture", "compare", "player")
_GROUPINGS = ("flop", "high-card", "suits", "pairing", "connectedness", "category", "hand", "card")


def node_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option("--line", help="Read this decision, with * for each card, as in check,bet:33,call,*,check."),
        click.option("--by", type=click.Choice(_GROUPINGS, False), help="What the rows are. Default: flop."),
        click.option(
            "--texture", multiple=True, metavar="NAMES", help="Only some flops, such as A-high,K-high,rainbow."
        ),
        click.option("--compare", type=click.Path(path_type=Path), metavar="DIR", help="Another report, beside it."),
        player_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def print_node(folder: Path, flags: Mapping[str, Any], table: Path | None, *, as_json: bool) -> None:
    from pokertui.core.reports.across_flops import AcrossFlops, beside
    from pokertui.core.reports.browsing import OpenReport
    from pokertui.core.reports.export import node_values, save_node
    from pokertui.core.reports.textures import texture_names
    from pokertui.screens.text.printed.tables import across_lines
    from pokertui.screens.text.words import counted

    with errors_at("--texture"):
        textures = texture_names(",".join(flags["texture"]))
    report, text = OpenReport(folder), flags["line"] or ""
    with errors_at(f"{folder}, --line"):
        line = report.follow(text)
    across, other = (
        beside(report, OpenReport(flags["compare"]), text, textures)
        if flags["compare"]
        else (AcrossFlops(report, line, textures), None)
    )
    grouping, player = (
        (flags["by"] or "").replace("-", " ").removeprefix("flop"),
        chosen_player(flags["player"], across.actor),
    )
    if table:
        save_node(across, grouping, player, other, table)
    if as_json:
        print_json(node_values(across, grouping, player, other))
    else:
        print_lines(across_lines(across, grouping, player, other))
    if not (across.flops or across.unsurveyed):
        tell("note: no solved flop has these textures." if textures else "note: no flop is solved yet.")
    for each in filter(None, (across, other)):
        if each.unsurveyed:
            lack = f"{counted(each.unsurveyed, 'flop')} kept only the root's figures and the flop's frequencies"
            tell(f"note: {lack}. For the rest: pokertui report {each.report.results.folder} --fill")
