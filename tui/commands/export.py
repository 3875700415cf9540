"""`pokertui export`."""

import sys
from pathlib import Path

import click

from pokertui.core.errors import PokerError
from pokertui.tui.console.completion import solutions_named
from pokertui.tui.console.output import refuse_overwriting, tell
from pokertui.tui.console.reading import node_at, resolve_option


@click.command()
@click.argument("file", shell_complete=solutions_named)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="A .json or .csv file to write.")
@click.option("--line", help="For a CSV: the node, such as check,bet:50. Default: the root.")
@resolve_option
@click.option("--yes", is_flag=True, help="Write a huge JSON file without asking.")
def export(file: str, out: Path, line: str | None, resolve: bool, yes: bool) -> None:
    """Write a solution as JSON, or one node as CSV. The JSON opens again.

    \b
    Examples:
      pokertui export my.solution --out my.json
      pokertui export my.solution --line check,bet:33 --out defence.csv
    """
    from pokertui.core.postflop.solution.files import (
        check_replaceable,
        find_solution,
        is_json,
        open_solution,
        save_solution,
    )
    from pokertui.core.postflop.solution.formats.csvfile import HEADINGS, save_csv
    from pokertui.core.postflop.solution.formats.jsonfile import size_warning
    from pokertui.core.system.files import check_own_table, check_writable
    from pokertui.core.units import bytes_text

    if not is_json(out) and out.suffix.lower() != ".csv":
        raise PokerError(f"--out {out}: end the name in .json for the whole solution, or in .csv for one node.")
    if is_json(out) and line:
        raise PokerError("--line: a JSON export holds the whole solution. For one node, use .csv, or `show --json`.")
    if is_json(out) and resolve:
        raise PokerError("--resolve: a JSON export holds only what was saved. To re-solve one node, use .csv.")
    with open_solution(find_solution(file)) as solution:
        refuse_overwriting(solution.path, out)
        check_writable(out)
        if is_json(out):
            check_replaceable(out)
            if warning := size_warning(solution):
                tell(warning)
                if not yes and sys.stdin.isatty() and sys.stderr.isatty():
                    click.confirm("Write it?", abort=True, err=True)
            save_solution(solution, out)
        else:
            check_own_table(out, *HEADINGS)
            save_csv(node_at(solution, file, line or "", resolve=resolve), out)
    tell(f"Wrote {out} ({bytes_text(out.stat().st_size)}).")
