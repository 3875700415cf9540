"""`pokertui solve`: its flags, and the spot that they describe."""

from pathlib import Path
from typing import Any

import click

from pokertui.core.errors import PokerError
from pokertui.tui.output import one_of, tell

# Flags that replace a key of the spot file. Without a file, the first five are needed.
_SPOT_FLAGS = {
    "board": "--board",
    "oop_range": "--oop-range",
    "ip_range": "--ip-range",
    "effective_stack": "--stack",
    "starting_pot": "--pot",
    "max_iterations": "--max-iterations",
    "target_exploitability": "--target-exploitability",
}
_DEFAULT_SIZES = {"bet": "66", "raise": "60"}


@click.command()
@click.argument("spot", required=False)
@click.option("--config", metavar="SPOT", help="The same as SPOT.")
@click.option("--board", metavar="CARDS", help='3 to 5 cards, such as "Qs Jh 2h".')
@click.option("--oop-range", metavar="RANGE", help="The range of the player who acts first.")
@click.option("--ip-range", metavar="RANGE", help="The range of the player in position.")
@click.option("--stack", "effective_stack", metavar="CHIPS", help="The effective stack behind.")
@click.option("--pot", "starting_pot", metavar="CHIPS", help="The starting pot.")
@click.option("--bet", metavar="SIZES", help='With no spot file: bet sizes, such as "33, 75, a". Default: 66.')
@click.option("--raise", "raise_", metavar="SIZES", help='With no spot file: raise sizes, such as "2.5x". Default: 60.')
@click.option("--max-iterations", metavar="N", help="Stop here, even above the target. Default: 1000.")
@click.option(
    "--target-exploitability", metavar="PCT", help="In percent of the pot, both players' gains added. Default: 0.5."
)
@click.option(
    "--report-every", type=click.IntRange(1), metavar="N", help="Measure every N iterations. Default: as needed."
)
@click.option("--threads", type=click.IntRange(1), metavar="N", help="Default: every core. The result is the same.")
@click.option(
    "--out", type=click.Path(path_type=Path), help="Save here; as JSON if it ends in .json. Default: the library."
)
@click.option("--no-save", is_flag=True, help="Only print the report.")
@click.option("--dry-run", is_flag=True, help="Only print node counts and memory.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
def solve(spot: str | None, config: str | None, bet: str | None, raise_: str | None, **options: Any) -> None:
    """Solve a spot: a file, a sample by name, or flags alone.

    Flags replace what the file says. Ctrl-C keeps what has been solved so far.

    \b
    Examples:
      pokertui solve turn-btn-vs-bb
      pokertui solve my-spot.toml --board "Ah 9h 4c" --out my.solution
      pokertui solve --board Ks7d2c8h3d --pot 10 --stack 20 \\
          --oop-range KK,A5s --ip-range JJ-TT --bet 100
    """
    from pokertui.core.postflop.spotfile import read_spot
    from pokertui.core.samples import find_spot
    from pokertui.tui.solving import Request, run

    name = one_of(spot, config, "--config")
    given = {key: options.pop(key) for key in _SPOT_FLAGS}
    flags: dict[str, tuple[str, object]] = {
        key: (_SPOT_FLAGS[key], value) for key, value in given.items() if value is not None
    }
    if not name:
        _check_complete(set(flags))
        flags["sizings"] = "--bet or --raise", _sizings({"bet": bet, "raise": raise_})
    elif bet is not None or raise_ is not None:
        raise PokerError("--bet and --raise are for a spot with no file. Edit the file's [sizings] instead.")
    path = find_spot(name) if name else None
    run(Request(read_spot(path, flags), path, **options))


def _check_complete(given: set[str]) -> None:
    missing = [flag for key, flag in list(_SPOT_FLAGS.items())[:5] if key not in given]
    if len(missing) == 5:
        raise PokerError("no spot was given. Name a file or a sample (`pokertui samples` lists them), or see --help.")
    if missing:
        raise PokerError(f"a spot with no file also needs {', '.join(missing)}.")


def _sizings(given: dict[str, str | None]) -> dict[str, object]:
    sizes = {wager: _DEFAULT_SIZES[wager] if text is None else text for wager, text in given.items()}
    if defaults := [f"--{wager} {sizes[wager]}" for wager, text in given.items() if text is None]:
        tell(f"note: using {' and '.join(defaults)} (percent of the pot) on every street, with no donk bets.")
    return dict.fromkeys(("flop", "turn", "river"), sizes)
