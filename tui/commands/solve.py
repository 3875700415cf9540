"""`pokertui solve`: its flags, and the task that they describe."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pokertui.core.errors import PokerError, errors_at
from pokertui.tui.console.completion import solutions_named, spots_named
from pokertui.tui.console.flags import GAME_FLAGS, flag_overrides, profile_option
from pokertui.tui.console.output import json_option, one_of, refuse_overwriting, tell

if TYPE_CHECKING:
    from pokertui.core.postflop.game.spot import Spot
    from pokertui.core.postflop.solving.task import Task
    from pokertui.core.postflop.spotfile.keys import Override

_DEFAULT_SIZES = {"bet": "66", "raise": "60"}
_STREETS = {"flop": 3, "turn": 4, "river": 5}


@click.command()
@click.argument("spot", required=False, shell_complete=spots_named)
@click.option("--config", metavar="SPOT", shell_complete=spots_named, help="The same as SPOT.")
@click.option("--board", metavar="CARDS", help='3 to 5 cards, such as "Qs Jh 2h".')
@click.option("--oop-range", metavar="RANGE", help="The range of the player who acts first.")
@click.option("--ip-range", metavar="RANGE", help="The range of the player in position.")
@click.option("--stack", "effective_stack", metavar="CHIPS", help="The effective stack behind.")
@click.option("--pot", "starting_pot", metavar="CHIPS", help="The starting pot.")
@click.option("--bet", metavar="SIZES", help='With no spot file: bet sizes, such as "33, 75, a". Default: 66.')
@click.option("--raise", "raise", metavar="SIZES", help='With no spot file: raise sizes, such as "2.5x". Default: 60.')
@click.option("--tree", metavar="NAME", help="A tree template, in place of the sizes: see `pokertui templates`.")
@click.option("--rake", metavar="NAME", help="A rake preset.")
@profile_option
@click.option(
    "--tournament", type=click.Path(path_type=Path), metavar="FILE", help="Payouts, stacks and seats, for ICM."
)
@click.option("--max-iterations", metavar="N", help="Stop here, even above the target. Default: 1000.")
@click.option(
    "--target-exploitability", metavar="PCT", help="Both players' gains, in percent of the pot. Default: 0.5."
)
@click.option(
    "--report-every", type=click.IntRange(1), metavar="N", help="Measure every N iterations. Default: as needed."
)
@click.option("--threads", type=click.IntRange(1), metavar="N", help="Default: every core. The result is the same.")
@click.option("--storage", type=click.Choice(["f32", "i16"], False), help="Default: f32, or i16 if only that fits.")
@click.option("--out", type=click.Path(path_type=Path), help="Save here (JSON if .json). Default: the library.")
@click.option("--keep", type=click.Choice(list(_STREETS), False), help="The last street to save. Default: river.")
@click.option("--keep-state/--discard-state", default=None, help="Keep the large file for --resume once finished.")
@click.option("--no-save", is_flag=True, help="Only print the report.")
@click.option("--save-spot", type=click.Path(path_type=Path), metavar="FILE", help="Also write it as a spot file.")
@click.option("--dry-run", is_flag=True, help="Only print node counts and memory.")
@click.option("--detach", is_flag=True, help="Queue it as a background job: see `pokertui jobs`.")
@click.option(
    "--resume",
    metavar="FILE",
    shell_complete=solutions_named,
    help="Carry on an interrupted solve, or take a finished one further.",
)
@json_option
def solve(as_json: bool, **flags: Any) -> None:
    """Solve a spot: a file, a sample by name, or flags alone.

    The file may be a PioSOLVER tree config or a TexasSolver command file.
    Flags replace what the file says. Ctrl-C keeps what has been solved so far.

    \b
    Examples:
      pokertui solve turn-btn-vs-bb
      pokertui solve my-spot.toml --board "Ah 9h 4c" --out my.solution --detach
      pokertui solve pio-tree.txt --save-spot my-spot.toml --dry-run
      pokertui solve --resume my.solution --target-exploitability 0.1
      pokertui solve --board Ks7d2c8h3d --pot 10 --stack 20 \\
          --oop-range KK,A5s --ip-range JJ-TT --bet 100
    """
    from pokertui.core.postflop.solution.files import check_solution_name
    from pokertui.tui.console import solving

    name = one_of(flags["spot"], flags["config"], "--config")
    for other in ("out", "detach"):
        if flags["no_save"] and flags[other]:
            raise PokerError(f"--{other} and --no-save contradict each other. Give one of them.")
    if flags["out"]:
        with errors_at("--out"):
            check_solution_name(flags["out"])
    task = _resumed_task(name, flags) if flags["resume"] else _new_task(name, flags)
    if flags["save_spot"]:
        _save_spot(task.spot, name, flags["save_spot"])
    action = solving.dry_run if flags["dry_run"] else solving.detach if flags["detach"] else solving.solve_here
    action(task, name or flags["resume"] or "this spot", as_json=as_json)


def _save_spot(spot: "Spot", name: str | None, out: Path) -> None:
    from pokertui.core.postflop.spotfile.keys import spot_values
    from pokertui.core.postflop.spotfile.source import read_source, save_spot, spot_text
    from pokertui.core.system.samples import find_spot

    text = spot_text(spot_values(spot), read_source(find_spot(name)).remarks if name else ())
    with errors_at(f"--save-spot {out}"):
        save_spot(text, out)
    tell(f"Saved the spot as {out}")


def _new_task(name: str | None, flags: dict[str, Any]) -> "Task":
    from pokertui.core.postflop.solution.files import library_path
    from pokertui.core.postflop.solving.task import Settings, Task
    from pokertui.core.system.samples import find_spot

    path = find_spot(name) if name else None
    spot, stem, out = _spot(path, flags), path.stem if path else "", flags["out"]
    if out:
        refuse_overwriting(path, out)
    elif not flags["no_save"] and not flags["dry_run"]:
        out = library_path(spot, stem)
    return Task(spot, Settings(stem, **_settings(flags)), out, flags["threads"])


def _resumed_task(name: str | None, flags: dict[str, Any]) -> "Task":
    from msgspec.structs import replace

    from pokertui.core.postflop.solving.checkpoint import find_resumable
    from pokertui.core.postflop.solving.task import Task
    from pokertui.core.postflop.spotfile.comparing import carrying_on, same_solve
    from pokertui.core.postflop.spotfile.keys import spot_with
    from pokertui.core.system.samples import find_spot

    if flags["resume"].isdecimal() and not any(Path(flags["resume"][:99] + end).exists() for end in ("", ".state")):
        raise PokerError(f"--resume takes a solution. For a job: pokertui jobs resume {flags['resume']}")
    found = find_resumable(flags["resume"])
    limits = flag_overrides({key: value for key, value in flags.items() if key not in (*GAME_FLAGS, "profile")})
    spot = spot_with(found.spot, limits, lambda key: f"{found.solution}: its spot, {key}")
    # The first command may be repeated whole, with --resume added.
    if (
        name
        or flags["profile"]
        or any(flags[key] is not None for key in (*GAME_FLAGS, *_DEFAULT_SIZES, "tournament", "tree", "rake"))
    ):
        given = _spot(find_spot(name), flags) if name else _spot(None, flags) if _complete(flags) else None
        if not (given and same_solve(given := carrying_on(spot, given), spot)):
            raise PokerError(
                f"--resume {flags['resume']} is of another spot than this. Leave the spot out, or --resume."
            )
        spot = given
    if found.state and flags["storage"] not in (None, found.settings.storage):
        raise PokerError(f"--storage: this solve began in {found.settings.storage}. To change that, solve it afresh.")
    if not found.state:
        tell(f"note: no state was kept beside {found.solution}, so it is solved again from the start.")
    out = None if flags["no_save"] else flags["out"] or found.solution
    return Task(spot, replace(found.settings, **_settings(flags)), out, flags["threads"], found.state)


def _settings(flags: dict[str, Any]) -> dict[str, Any]:
    given = {key: flags[key] for key in ("storage", "report_every", "keep_state")} | {
        "keep": _STREETS.get(flags["keep"])
    }
    return {key: value for key, value in given.items() if value is not None}


def _complete(flags: dict[str, Any]) -> bool:
    return all(flags[key] is not None for key in GAME_FLAGS)


def _template_overrides(flags: dict[str, Any]) -> dict[str, "Override"]:
    from pokertui.core.postflop.spotfile.keys import Override
    from pokertui.core.postflop.spotfile.templates import TEMPLATE_KEYS, template_named

    if flags["tree"] and any(flags[wager] is not None for wager in _DEFAULT_SIZES):
        raise PokerError("--tree gives all the sizes, so it cannot stand beside --bet or --raise.")
    overrides: dict[str, Override] = {}
    for kind, usual in TEMPLATE_KEYS.items():
        if name := flags[flag := kind.removesuffix("s")]:
            with errors_at(f"--{flag}"):
                values = usual | template_named(kind, name)
            place = partial("--{} {}, {}".format, flag, name)
            overrides |= {key: Override(value, place) for key, value in values.items()}
    return overrides


def _spot(path: Path | None, flags: dict[str, Any]) -> "Spot":
    from pokertui.core.postflop.spotfile.keys import Override, read_spot
    from pokertui.core.tournament.keys import read_tournament

    overrides = flag_overrides(flags) | _template_overrides(flags)
    if flags["tournament"]:
        overrides["tournament"] = Override(*read_tournament(flags["tournament"]))
    if path:
        if any(flags[wager] is not None for wager in _DEFAULT_SIZES):
            raise PokerError("--bet and --raise are for a spot with no file. Edit the file's [sizings] instead.")
        return read_spot(path, overrides)

    missing = [flag for key, flag in GAME_FLAGS.items() if flags[key] is None]
    if len(missing) == len(GAME_FLAGS):
        raise PokerError("no spot was given. Name a file or a sample (`pokertui samples` lists them), or see --help.")
    if missing:
        raise PokerError(f"a spot with no file also needs {', '.join(missing)}.")
    if flags["tree"]:
        return read_spot(None, overrides)
    sizes = {wager: usual if flags[wager] is None else flags[wager] for wager, usual in _DEFAULT_SIZES.items()}
    if defaults := [f"--{wager} {sizes[wager]}" for wager in sizes if flags[wager] is None]:
        tell(f"note: using {' and '.join(defaults)} (percent of the pot) on every street, with no donk bets.")
    overrides["sizings"] = Override(dict.fromkeys(_STREETS, sizes), lambda key: f"--{key.rpartition('.')[2]}")
    return read_spot(None, overrides)
