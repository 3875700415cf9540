"""`pokertui prune` and `pokertui templates`."""

from pathlib import Path

import click

from pokertui.core.errors import PokerError, errors_at, printable
from pokertui.tui.console.completion import solutions_named, spots_named
from pokertui.tui.console.output import json_option, print_json, tell


@click.command()
@click.argument("file", shell_complete=solutions_named)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The .toml spot file to write.")
@click.option("--under", metavar="PCT", default="1", help="Drop what is taken less often at its node. Default: 1.")
@json_option
def prune(file: str, out: Path, under: str, as_json: bool) -> None:
    """Drop a solution's rare actions.

    It writes the solution's spot without the actions that are almost never taken.

    \b
    Examples:
      pokertui prune my.solution --out lean.toml
      pokertui prune my.solution --under 3 --out lean.toml
    """
    from pokertui.core.inputs.values import percentage
    from pokertui.core.postflop.engine.footprint import footprint_of
    from pokertui.core.postflop.solution.files import find_solution, open_solution
    from pokertui.core.postflop.solution.pruning import pruned
    from pokertui.core.postflop.spotfile.keys import spot_values
    from pokertui.core.postflop.spotfile.source import check_spot_name, save_spot, spot_text
    from pokertui.core.units import bytes_text

    with errors_at("--under"):
        limit = percentage(0, 50)(under)
    with errors_at(f"--out {out}"):
        check_spot_name(out)
    with open_solution(find_solution(file)) as solution:
        lean = pruned(solution, limit)
    with errors_at(f"--out {out}"):
        save_spot(spot_text(spot_values(lean.spot)), out)
    before, after = (footprint_of(spot, 1).storage_bytes for spot in (solution.spot, lean.spot))
    if as_json:
        print_json({"removed": lean.removed, "storage_bytes": {"before": before, "after": after}, "spot": str(out)})
    else:
        click.echo(f"Actions removed: {lean.removed:,}. Storage goes from {bytes_text(before)} to {bytes_text(after)}.")
        tell(f"Saved the spot as {out}. Solve it to see what that costs in EV.")


@click.command()
@click.argument("name", required=False)
@click.option("--from", "source", metavar="SPOT", shell_complete=spots_named, help="Save this spot's tree as NAME.")
@click.option("--rake", is_flag=True, help="NAME is a rake preset, and not a tree.")
@click.option("--remove", is_flag=True, help="Remove the saved one of this name.")
def templates(name: str | None, source: str | None, rake: bool, remove: bool) -> None:
    """List or save trees and rakes by name.

    With a name alone, it prints that one's keys. `solve --tree` and `solve --rake` use them.

    \b
    Examples:
      pokertui templates
      pokertui templates 3-bet-standard
      pokertui templates mine --from my-spot.toml
    """
    import tomlkit

    from pokertui.core.postflop.spotfile import templates as known
    from pokertui.core.postflop.spotfile.keys import read_spot
    from pokertui.core.system.samples import find_spot
    from pokertui.screens.text.templates import template_text

    kind: known.Kind = "rakes" if rake else "trees"
    if (source or remove) and (not name or (source and remove)):
        raise PokerError("give a name with either --from or --remove, as in: pokertui templates mine --from my.toml")
    if not name:
        for each, noun in known.NOUNS.items():
            click.echo(f"{noun.capitalize()}s")
            for title, values in (known.saved_templates(each) | known.shipped_templates(each)).items():
                click.echo(printable(f"  {title:32} {template_text(each, values)}"))
    elif source:
        known.save_template(
            kind, name := known.new_name(kind, name), known.template_of(kind, read_spot(find_spot(source)))
        )
        tell(f"Saved the {known.NOUNS[kind]} {name}.")
    elif remove:
        known.template_named(kind, name)
        known.save_template(kind, name := known.new_name(kind, name), None)
        tell(f"Removed the {known.NOUNS[kind]} {name}.")
    else:
        click.echo("\n".join(map(printable, tomlkit.dumps(known.template_named(kind, name)).split("\n"))), nl=False)
