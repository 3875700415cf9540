"""The names that Tab offers."""

from collections.abc import Iterable
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from pokertui.core.errors import printable


def samples_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from pokertui.core.system.samples import sample_spots

    return [name for name in sample_spots() if name.startswith(typed)]


def spots_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _or_files(samples_named(ctx, parameter, typed), typed)


def solutions_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _or_files(_solved(), typed)


def either_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _or_files([*_solved(), *samples_named(ctx, parameter, typed)], typed)


def tables_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    from pokertui.core.system.samples import sample_folder

    return _or_files(sorted(path.stem for path in (sample_folder() / "preflop").glob("*.preflop")), typed)


def _solved() -> list[str]:
    from pokertui.core.postflop.solution.library import library_files, spot_name
    from pokertui.core.system.samples import solved_samples

    return [*map(spot_name, library_files()), *solved_samples()]


def _or_files(names: Iterable[str], typed: str) -> list[CompletionItem]:
    """Bash takes either words or its own list of files, so files that are here are listed among any names."""
    if not (found := [name for name in names if name.startswith(typed)]):
        return [CompletionItem(typed, type="file")]
    paths = (each for each in sorted(Path().glob("[!.]*")) if each.name.startswith(typed))
    here = (f"{each.name}/" if each.is_dir() else each.name for each in paths)
    return [CompletionItem(name) for name in dict.fromkeys([*found, *here]) if name == printable(name).split("\n")[0]]
