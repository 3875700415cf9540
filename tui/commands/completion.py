"""`pokertui completion`."""

import click
from click.shell_completion import get_completion_class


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
