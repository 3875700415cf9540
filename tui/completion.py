"""`pokertui completion`, and the names that Tab offers."""

from collections.abc import Iterable
from pathlib import Path

import click
from click.shell_completion import CompletionItem, get_completion_class

from pokertui.core.errors import printable


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], False))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script for Tab completion in a shell.

    \b
    Examples:
      pokertui completion bash >> ~/.bashrc
      pokertui completion zsh >> ~/.zshrc
      pokertui completion fish > ~/.config/fish/completions/pokertui.fish
    """
    kind = get_completion_class(shell)
    assert kind
    click.echo(kind(ctx.find_root().command, {}, "pokertui", "_POKERTUI_COMPLETE").source())


def samples_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from pokertui.core.system.samples import sample_spots

    return [name for name in sample_spots() if name.startswith(typed)]


def spots_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _or_files(samples_named(ctx, parameter, typed), typed)


def solutions_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _or_files(_solved(), typed)


def either_named(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _or_files([*_solved(), *samples_named(ctx, parameter, typed)], typed)


def _solved() -> list[str]:
    from pokertui.core.postflop.solution.library import library_files, spot_name
    from pokertui.core.system.samples import solved_samples

    return [*map(spot_name, library_files()), *solved_samples()]


def _or_files(names: Iterable[str], typed: str) -> list[CompletionItem]:
    """Bash takes either words or its own list of files, so files that are here are listed among any names."""
    if not (found := [name for name in names if name.startswith(typed)]):
        return [CompletionItem(typed, type="file")]
    here = (each.name + "/" * each.is_dir() for each in sorted(Path().glob("[!.]*")) if each.name.startswith(typed))
    return [CompletionItem(name) for name in dict.fromkeys([*found, *here]) if name == printable(name).split("\n")[0]]
