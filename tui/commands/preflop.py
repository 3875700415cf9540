"""`pokertui preflop`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pokertui.core.errors import PokerError, errors_at, printable
from pokertui.tui.console.completion import tables_named
from pokertui.tui.console.output import json_option, refuse_overwriting, tell
from pokertui.tui.console.tournament_flags import flag_values, save_if_asked, tournament_options

if TYPE_CHECKING:
    from pokertui.core.preflop.fitting.checking import PotCheck
    from pokertui.core.preflop.game.spot import PreflopSpot
    from pokertui.core.preflop.opening import Source
    from pokertui.core.preflop.solution.model import PreflopSolution
    from pokertui.core.system.signals import StopRequest

_OWN_KEYS = ("straddle", "target", "max_iterations")


@click.command()
@click.argument("file", required=False, shell_complete=tables_named)
@click.option("--stacks", metavar="S,S,...", help="Before posting, from the first to act to the big blind.")
@click.option("--tree", metavar="NAME|FILE", help="cash, tournament, heads-up, three-handed or push-fold, or a file.")
@click.option("--straddle", metavar="AMOUNT", help="From the first seat, which then acts last.")
@click.option("--rake", metavar="PCT", help="In percent of each pot that sees a flop.")
@click.option("--rake-cap", metavar="BB", help="The most that is taken, in big blinds.")
@tournament_options
@click.option("--line", help="Print this node, such as fold,fold,raise:2.5. An empty line is the root.")
@click.option("--hand", metavar="HANDS", help="Print these hands' frequencies and EVs, instead of the grid.")
@click.option("--flop", metavar="CARDS", help="Print the spot file for this flop, where the line ends heads-up.")
@click.option("--check-flops", type=click.IntRange(1, 1755), metavar="N", help="Measure the flop model on N flops.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Save the solution, as in my.preflop.")
@click.option("--target", metavar="BB", help="The NashConv for each seat to stop at. Default: 0.003.")
@click.option("--max-iterations", metavar="N", help="Default: 2000.")
@click.option("--threads", type=click.IntRange(1, 4096), metavar="N", help="Default: every core.")
@click.option("--no-cache", is_flag=True, help="Solve afresh, even if this table has been solved.")
@json_option
def preflop(
    file: str | None,
    check_flops: int | None,
    out: Path | None,
    threads: int | None,
    no_cache: bool,
    as_json: bool,
    **flags: str | None,
) -> None:
    """Solve a whole table before the flop, over a model of the flop.

    FILE is a preflop file, a HoldemResources export, a saved solution, or the name of a table that ships. Flags
    replace its keys. Stacks and antes are in big blinds, or with --blinds in chips.

    \b
    Examples:
      pokertui preflop cash-6max-100bb --line fold,fold,fold,raise:2.5,fold
      pokertui preflop --stacks 100,100,100 --rake 5 --rake-cap 3
      pokertui preflop --stacks 25,40,18,31,22 --bb-ante 1 --payouts 50,30,20
    """
    from pokertui.core.preflop.solution.files import save_solution
    from pokertui.core.system.signals import catching_stop_signals

    source = _source(file, flags)
    _check_requests(spot := source.spot, source, flags, as_json)
    if out:
        _check_out(out := out.expanduser(), file)
    with catching_stop_signals(lambda: None) as stop:
        solution = source.solution if source.solution and not no_cache else _solve(spot, threads, no_cache, stop)
        if out:
            save_solution(solution, out)
            tell(f"Saved {out}")
        checks = _check(solution, check_flops, threads, stop) if check_flops and not stop() else None
    _print(solution, flags, checks, as_json)
    if stop():
        sys.exit(stop.exit_code)


def _source(file: str | None, flags: dict[str, str | None]) -> "Source":
    from pokertui.core.preflop.opening import Source, read_table, read_tree
    from pokertui.core.tournament.keys import KEYS, keys_of

    values, place = flag_values(flags)
    values |= {key: flags[key] for key in _OWN_KEYS if flags[key] is not None}
    if rake := {
        key: flags[flag] for key, flag in (("percent", "rake"), ("cap", "rake_cap")) if flags[flag] is not None
    }:
        values["rake"] = rake
    given = Source(values, lambda key: {"rake.percent": "--rake", "rake.cap": "--rake-cap"}.get(key) or place(key))
    source = read_table(file, has_stakes=bool(values.keys() & {"payouts", "buy_in"})) if file else Source({})
    source = source.under(given)
    source = source if flags["tree"] is None else source.under(read_tree(flags["tree"]))
    for note in source.notes:
        tell(f"note: {note}")
    if flags["save"] is not None:
        source.spot  # noqa: B018 (what is wrong is refused before it is saved)
        save_if_asked(flags, keys_of({key: source.values.get(key) for key in KEYS}, place))
    return source


def _check_requests(spot: "PreflopSpot", source: "Source", flags: dict[str, str | None], as_json: bool) -> None:
    """What would be refused after the solve is refused before it."""
    from pokertui.core.cards import parse_board
    from pokertui.core.preflop.game.overrides import check_line
    from pokertui.core.ranges.choosing import chosen_hands

    if flags["line"] and not source.solution:
        with errors_at("--line"):
            check_line(spot, flags["line"])
    with errors_at("--hand"):
        if flags["hand"] is not None:
            chosen_hands(flags["hand"])
    with errors_at("--flop"):
        if flags["flop"] is not None and len(parse_board(flags["flop"])) != 3:
            raise PokerError("a flop has three cards.")
        if flags["flop"] and (as_json or not flags["line"]):
            raise PokerError("it prints a spot file for the end of a line. Give --line, and leave out --json.")


def _check_out(out: Path, file: str | None) -> None:
    from pokertui.core.preflop.solution.files import check_name, check_replaceable
    from pokertui.core.system.files import check_writable

    refuse_overwriting(Path(file) if file else None, out)
    check_name(out)
    check_writable(out)
    check_replaceable(out)


def _solve(spot: "PreflopSpot", threads: int | None, no_cache: bool, stop: "StopRequest") -> "PreflopSolution":
    from pokertui.core.preflop.solving import solve_preflop, solved
    from pokertui.screens.text.preflop import progress_text
    from pokertui.tui.console.progress import work_bar

    with work_bar("Solving") as show:
        solve = solve_preflop if no_cache else solved
        return solve(spot, threads, lambda progress: show(progress.share, progress_text(progress)), stop, tell)


def _check(solution: "PreflopSolution", count: int, threads: int | None, stop: "StopRequest") -> "list[PotCheck]":
    from pokertui.core.preflop.fitting.checking import check_flops
    from pokertui.tui.console.progress import work_bar

    with work_bar("Checking") as show, errors_at("--check-flops"):
        return check_flops(solution, count, threads, show, stop)


def _print(
    solution: "PreflopSolution", flags: dict[str, str | None], checks: "list[PotCheck] | None", as_json: bool
) -> None:
    import numpy as np
    from rich.console import Console, Group

    from pokertui.core.cards import card_names, parse_board
    from pokertui.core.preflop.solution.flop_spots import flop_text
    from pokertui.core.ranges.choosing import chosen_hands
    from pokertui.core.ranges.classes import CELL_OF
    from pokertui.screens.text.preflop import check_lines
    from pokertui.screens.text.printed.preflop_page import node_page, overview_page

    with errors_at("--line"):
        node = None if flags["line"] is None and not flags["hand"] else solution.tree.find(flags["line"] or "")
        if flags["flop"]:
            click.echo(flop_text(solution, node or 0, card_names(parse_board(flags["flop"]))), nl=False)
            return
    if as_json:
        _print_json(solution, node, checks)
        return
    console = Console(highlight=False, markup=False, emoji=False)
    hands = np.unique(CELL_OF[chosen_hands(flags["hand"])]).tolist() if flags["hand"] else []
    console.print(Group(*(overview_page(solution) if node is None else node_page(solution, node, hands, console))))
    if checks:
        click.echo(printable("\n".join(["", *check_lines(checks, solution.spot.table.unit_name)])))
    elif node is None:
        tell("--line prints a grid, as in --line fold. An empty one, --line '', is the first seat's.")


def _print_json(solution: "PreflopSolution", node: int | None, checks: "list[PotCheck] | None") -> None:
    """Node by node, since those of a large tree would fill more memory than its solve did."""
    from msgspec.json import encode

    from pokertui.core.preflop.solution.figures import every_decision, node_figures, table_figures

    head = table_figures(solution) | ({} if checks is None else {"flop_check": [each._asdict() for each in checks]})
    click.echo(encode(head | {"nodes": []}).removesuffix(b"]}"), nl=False)
    for at, figures in enumerate(every_decision(solution) if node is None else [node_figures(solution, node)]):
        click.echo(b"," * (at > 0) + encode(figures), nl=False)
    click.echo("]}")
