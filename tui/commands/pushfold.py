"""`pokertui pushfold`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from pokertui.tui.console.flags import chosen_model, model_option
from pokertui.tui.console.output import json_option, print_json, tell
from pokertui.tui.console.tournament_flags import save_if_asked, tournament_keys, tournament_options

if TYPE_CHECKING:
    from pokertui.core.pushfold.chart import Chart

_DEEP = 100  # big blinds, at which nobody plays push or fold


@click.command()
@click.option("--stacks", metavar="S,S,...", help="Before posting, from the first to act to the big blind.")
@tournament_options
@model_option
@click.option("--overcalls", is_flag=True, help="Print the ranges against two all-ins too. --json always has them.")
@json_option
def pushfold(model: str | None, overcalls: bool, as_json: bool, **flags: str | None) -> None:
    """Shoving and calling ranges for a whole table.

    Stacks and antes are in big blinds, or with --blinds in chips.

    \b
    Examples:
      pokertui pushfold --stacks 10,10
      pokertui pushfold --stacks 10,20,30,23,12 --bb-ante 1 --payouts 50,30,20
      pokertui pushfold --stacks 4500,3000,4000 --blinds 200/400 --bb-ante 400
    """
    from pokertui.core.pushfold.charts import chart_for
    from pokertui.core.pushfold.table_keys import table_from

    table = table_from(keys := tournament_keys(flags))
    save_if_asked(flags, keys)
    if not table.big_blind and min(table.stacks) > _DEEP:
        tell("note: these stacks are read as big blinds. If they are chips, add --blinds.")
    chart = chart_for(table, chosen_model(model), ())
    if as_json:
        print_json(_chart_json(chart))
    else:
        click.echo("\n".join(_chart_lines(chart, overcalls)))


def _chart_json(chart: "Chart") -> dict[str, object]:
    from pokertui.core.pushfold.gain_units import gain_units
    from pokertui.core.ranges.classes import CELL_NAMES

    nodes = [
        {
            "seat": seat,
            "all_in": all_in,
            "width": advice.width,
            "frequency": dict(zip(CELL_NAMES, advice.frequency.tolist(), strict=True)),
            "gain": None if advice.gain is None else dict(zip(CELL_NAMES, advice.gain.tolist(), strict=True)),
        }
        for (seat, all_in), advice in chart.advice.items()
    ]
    return {
        "model": chart.model.name,
        "payoff_unit": chart.table.payoff_unit,
        "positions": chart.table.names,
        "nashconv": chart.nashconv,
        "converged": chart.converged,
        "approximations": chart.caveats,
        "ev": chart.ev,
        "gain_units": {name: unit.per_blind for name, unit in gain_units(chart.table).items()},
        "bounties_bb": chart.table.bounty_worths.tolist() if chart.table.bounties else None,
        "nodes": nodes,
    }


def _chart_lines(chart: "Chart", overcalls: bool) -> Iterator[str]:
    from pokertui.core.ranges import format_range
    from pokertui.screens.text.pushfold import accuracy_text, caveats_text, stakes_text

    table = chart.table
    yield f"{stakes_text(table)}   {accuracy_text(chart)}\n{caveats_text(chart)}"
    for seat, name in enumerate(table.names):
        worth = ""
        if chart.ev:
            worth = f", equity {chart.ev[seat]:.4f}" if table.payouts else f", EV {chart.ev[seat]:+z.4f} bb"
        if table.bounties:
            worth += f", bounty {table.bounties.heads[seat]:g} (pays {table.bounty_worths[seat]:.1f} bb)"
        yield f"\n{name}, {table.stacks[seat]:.4g} bb{worth}"
        own = {all_in: advice for (each, all_in), advice in chart.advice.items() if each == seat}
        for all_in, advice in own.items():
            if overcalls or len(all_in) < 2 or len(own) == 1:
                title = f"calls {' and '.join(table.names[each] for each in all_in)}" if all_in else "shoves"
                hands = format_range(advice.hands(2)) or "nothing"
                yield f"  {title:{22 if overcalls else 12}}{advice.width:7.1%}  {hands}"
        if not own:
            yield "  no choice" if chart.model.covers_calls else "  not in the chart"
