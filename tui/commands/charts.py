"""`pokertui charts`."""

from pathlib import Path

import click

from pokertui.core.errors import PokerError, errors_at
from pokertui.tui.console.flags import chosen_model, model_option
from pokertui.tui.console.output import json_option, print_json, tell
from pokertui.tui.console.tournament_flags import save_if_asked, tournament_keys, tournament_options


@click.command()
@click.option("--players", type=click.IntRange(2, 10), help="At the table. Default: as many as --stacks, or 6.")
@click.option("--depths", default="2-20", show_default=True, metavar="BB-BB", help="The stacks to solve.")
@click.option("--min-edge", default="0", metavar="GAIN", help="Play only hands that gain 0.1 (bb), $2 or 0.05%.")
@click.option("--by-hand", is_flag=True, help="Give each hand's largest stack, and not the ranges.")
@click.option("--stacks", metavar="S,S,...", help="Only to weigh the table against its field and its bounties.")
@tournament_options
@model_option
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE.csv", help="Write a CSV file.")
@json_option
def charts(
    players: int | None,
    depths: str,
    min_edge: str,
    by_hand: bool,
    model: str | None,
    out: Path | None,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Push/fold ranges by position and stack.

    Every seat has the same stack. Calling ranges are against one all-in.

    \b
    Examples:
      pokertui charts --players 9 --bb-ante 1 --out ranges.csv
      pokertui charts --players 2 --by-hand --min-edge 0.05
    """
    from pokertui.core.pushfold import sheet as sheets
    from pokertui.core.pushfold.gain_units import typed_edge
    from pokertui.core.pushfold.table_keys import table_from
    from pokertui.core.system.files import check_own_table
    from pokertui.core.tournament.keys import blinds_from
    from pokertui.screens.text.printed.sheet_page import hand_lines, range_lines
    from pokertui.tui.console.progress import work_bar

    keys, chosen = tournament_keys(flags), chosen_model(model)
    if "stacks" not in keys:
        if any(key in keys for key in ("other_stacks", "other_players", "starting_stack")):
            raise PokerError("--stacks: missing. They say how the table compares with the rest of the tournament.")
        blinds = blinds_from(keys)
        keys = tournament_keys(flags, {"stacks": [10 * (blinds.big if blinds else 1)] * (players or 6)})
    table = table_from(keys)
    with errors_at("--players"):
        table = table.seating(players or table.seats)
    with errors_at("--depths"):
        low, high = sheets.depth_range(depths)
    with errors_at("--min-edge"):
        sheets.check_edge(edge := typed_edge(min_edge, table), chosen)
    columns, rows_of = (sheets.HAND_COLUMNS, sheets.hand_rows) if by_hand else (sheets.RANGE_COLUMNS, sheets.range_rows)
    if out and (as_json or out.suffix.lower() != ".csv"):
        raise PokerError("--out writes CSV: end the name in .csv, and leave out --json.")
    if out:
        check_own_table(out, "position,against")
    save_if_asked(flags, keys)
    with work_bar("solving") as show:
        sheet = sheets.sheet_of(
            table, chosen, (low, high), lambda done: show(done / (high + 1 - low), f"{done} solved")
        )
    sheet = sheet.with_edge(edge)
    if out:
        sheets.save_rows(columns, rows_of(sheet), out)
        tell(f"Wrote {out}" + ("" if sheet.converged else ". Some stacks did NOT converge."))
    elif as_json:
        rows = [dict(zip(columns, row, strict=True)) for row in rows_of(sheet)]
        facts = {"model": chosen.name, "nashconv": sheet.nashconv, "converged": sheet.converged}
        print_json(facts | {"approximations": sheet.caveats, "min_edge": edge, "rows": rows})
    else:
        click.echo("\n".join(hand_lines(sheet) if by_hand else range_lines(sheet)))
