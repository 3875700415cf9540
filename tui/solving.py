"""A solve in the foreground: check that it can finish, run it, save it, report."""

import os
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import click

from pokertui.core.errors import PokerError, blaming, printable
from pokertui.core.files import check_writable
from pokertui.core.machine import available_cores, available_memory
from pokertui.core.postflop.footprint import Footprint, check_fits, footprint_of
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.storage import is_json, library_path, save_solution
from pokertui.core.postflop.spot import Spot
from pokertui.core.units import bytes_text
from pokertui.screens.solve_report import final_lines, measurement_line, spot_lines, storage_line
from pokertui.tui.output import print_json, refuse_overwriting, tell, warn_of_huge_json
from pokertui.tui.progress import ProgressDisplay
from pokertui.tui.signals import stopping_gently


@dataclass(frozen=True)
class Request:
    spot: Spot
    source: Path | None
    report_every: int | None
    threads: int | None
    out: Path | None
    no_save: bool
    dry_run: bool
    as_json: bool

    def library_path(self) -> Path:
        return library_path(self.spot, self.source.stem if self.source else "")


def run(request: Request) -> None:
    spot, threads = request.spot, request.threads or available_cores()
    for note in spot.notes:
        tell(f"note: {note}")
    with blaming(request.source or "this spot"):
        footprint = footprint_of(spot, threads)
        if request.dry_run:
            _dry_run(request, footprint)
            return
        check_fits(spot, footprint, available_memory())
    destination = _destination(request)
    tell("\n".join(spot_lines(spot, footprint)))

    from pokertui.core.postflop.engine.run import prepare_kernels, solve

    prepare_kernels(_announce_compile)
    display = ProgressDisplay(spot, print_last=request.as_json or not _one_stream())

    def acknowledge() -> None:
        display.status = "stopping: measuring and saving what is solved"

    with stopping_gently(acknowledge) as stop:
        with display:
            solution = solve(
                spot, threads, report_every=request.report_every, on_progress=display.update, should_stop=stop
            )
        try:
            saved, failure = _save(request, solution, destination, threads) if destination else (None, None)
        except PokerError as error:
            saved, failure = None, error
        _report(request, solution, saved)
    if failure:
        raise failure
    if stop() and not solution.converged:
        sys.exit(stop.exit_code)


def _dry_run(request: Request, footprint: Footprint) -> None:
    if request.as_json:
        estimated = {} if footprint.census.exact else {"estimated": True}
        print_json({"nodes": footprint.census.nodes, "storage_bytes": footprint.storage_bytes} | estimated)
    else:
        click.echo("\n".join([*spot_lines(request.spot, footprint), storage_line(footprint)]))
    try:
        check_fits(request.spot, footprint, available_memory())
    except PokerError as error:
        tell(f"warning: this spot would not fit here: {error}")


def _destination(request: Request) -> Path | None:
    if request.no_save:
        if request.out:
            raise PokerError("--out and --no-save contradict each other. Give one of them.")
        return None
    if request.out and request.out.suffix.lower() in (".csv", ".toml"):
        raise PokerError(f"--out {request.out}: a solution is not a {request.out.suffix} file. End it in .solution.")
    destination = request.out or request.library_path()
    refuse_overwriting(request.source, destination)
    check_writable(destination)
    return destination


def _announce_compile(kept: bool) -> None:
    again = "This happens once." if kept else "Set NUMBA_CACHE_DIR to a writable folder, and it will happen once."
    tell(f"Compiling the solver's kernels (about half a minute). {again}")


def _one_stream() -> bool:
    """Standard output and error lead to one place, where a line on both would show twice."""
    try:
        return os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    except (OSError, ValueError):
        return False


def _save(request: Request, solution: Solution, destination: Path, threads: int) -> tuple[Path, PokerError | None]:
    """Where it was saved, and why if that is not where it was meant to go: the library takes what --out cannot."""
    try:
        if is_json(destination):
            warn_of_huge_json(solution, ask=False)
        save_solution(solution, destination, threads)
    except PokerError as error:
        if not request.out:
            raise
        try:
            save_solution(solution, refuge := request.library_path(), threads)
        except PokerError:
            raise error from None
        return refuge, PokerError(f"{error} The solution is safe in {refuge}.")
    return destination, None


def _report(request: Request, solution: Solution, saved: Path | None) -> None:
    header, measured = solution.header, solution.measurement
    if request.as_json:
        print_json(
            {
                "iterations": measured.iterations,
                "converged": solution.converged,
                "seconds": header.seconds,
                "storage_bytes": header.storage_bytes,
                "payoff_unit": "chips",
                "nodes": header.nodes,
                "exploitability": {"chips": measured.exploitability, "pct_of_pot": measured.percent_of_pot},
                "gain": measured.gain,
                "equity": header.equity,
                "ev": {"zero_sum": measured.ev, "pot_share": measured.pot_share},
                "solution": printable(str(saved)) if saved else None,
            }
        )
        return
    click.echo("\n".join([measurement_line(solution.spot, measured), *final_lines(solution)]))
    if saved:
        name = str(saved) if saved == request.out else saved.stem.rpartition("@")[0]
        click.echo(printable(f"Saved {bytes_text(saved.stat().st_size)}: {saved}"))
        click.echo(printable(f"Next: pokertui show {shlex.quote(name)}"))
