"""The `pokertui` command. Commands import the core only when they run, so that --help is instant."""

import atexit
import errno
import gc
import io
import os
import sys
from typing import Any

import click

from pokertui.core.errors import PokerError, printable
from pokertui.tui.app.launch import has_terminal, run_app
from pokertui.tui.commands.charts import charts
from pokertui.tui.commands.completion import completion
from pokertui.tui.commands.export import export
from pokertui.tui.commands.flop_model import flop_model
from pokertui.tui.commands.history import hands, import_command, leaks, payouts
from pokertui.tui.commands.hits import hits
from pokertui.tui.commands.icm import icm
from pokertui.tui.commands.jobs import jobs
from pokertui.tui.commands.open import open_command
from pokertui.tui.commands.preflop import preflop
from pokertui.tui.commands.profiles import profiles
from pokertui.tui.commands.pushfold import pushfold
from pokertui.tui.commands.questions import categories, runouts
from pokertui.tui.commands.ranges import equity, range_command
from pokertui.tui.commands.report import report
from pokertui.tui.commands.review import review, stats
from pokertui.tui.commands.samples import samples
from pokertui.tui.commands.show import show
from pokertui.tui.commands.solve import solve
from pokertui.tui.commands.train import train
from pokertui.tui.commands.trees import prune, templates
from pokertui.tui.commands.upi import upi
from pokertui.tui.console.output import tell, with_flags

INTERRUPTED, CRASHED = 130, 70


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PokerError as error:
            click.echo(f"error: {printable(with_flags(error.message))}", err=True)
            ctx.exit(2)
        except MemoryError:
            click.echo("error: the machine ran out of memory. Close something, or trim the spot.", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Commands,
    commands=[
        *(open_command, solve, show, export, jobs, range_command, equity, icm, pushfold, charts, train, samples),
        *(import_command, hands, leaks, review, stats, payouts, report, completion, preflop, flop_model),
        *(prune, templates, upi, runouts, categories, hits, profiles),
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pokertui", message="pokertui %(version)s")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """A no-limit hold'em solver and study tool.

    With no command, it opens the app.

    \b
    Examples:
      pokertui solve turn-btn-vs-bb
      pokertui show turn-btn-vs-bb --line check
    """
    if ctx.invoked_subcommand is None and has_terminal():
        run_app(None)
    elif ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def main() -> None:
    # numpy's matrix products here are small, and its idle threads would spin against the solver's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Looking for cycles among the modules, as they load and again at exit, is a sixth of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        cli(prog_name="pokertui")
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            tell(f"error: the output cannot be written ({error.strerror}). Free some space, or send it elsewhere.")
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
            sys.exit(2)
        from pokertui.core.system.crashlog import write_crash_log

        if not (log := write_crash_log(error)):
            raise
        tell(f"error: pokertui has failed ({type(error).__name__}: {str(error)[:200]}).\nThe details are in {log}")
        sys.exit(CRASHED)
