"""`pokertui flop-model`."""

from pathlib import Path
from typing import Any

import click

from pokertui.tui.console.cluster_flags import chosen_cluster, cluster_options
from pokertui.tui.console.output import print_json, tell


@click.command("flop-model")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--flops", type=click.IntRange(0, 1755), default=2, metavar="N", help="For each pot. Default: 2.")
@click.option("--new-pots", is_flag=True, help="Add a set of pots, with ranges from the model that is installed.")
@cluster_options
def flop_model(folder: Path, flops: int, new_pots: bool, **flags: Any) -> None:
    """Make the preflop solver's flop model again. It takes hours.

    It solves flops into FOLDER, fits the model on all that are there, and prints its error on unseen ones. Run it
    again to resume, or with more flops. The installed model is not changed.

    \b
    Example:
      pokertui flop-model flops --flops 3
    """
    from pokertui.core.preflop.fitting.making import make_model
    from pokertui.core.preflop.fitting.samples_job import add_pots, pot_sets, solve_flops
    from pokertui.tui.console.progress import work_bar

    cluster = chosen_cluster(flags)
    with work_bar("Flop model") as show:
        if new_pots or not pot_sets(folder):
            add_pots(folder, show)
        solve_flops(folder, flops, cluster, show)
        record = make_model(folder, show)
    print_json(record)
    tell(f"The model and this record are in {folder}.")
