"""`pokertui upi`."""

import io
import sys

import click


@click.command()
def upi() -> None:
    """Speak PioSOLVER's text protocol.

    It reads commands from standard input, and ends when that is closed.

    \b
    Example:
      pokertui upi < script.txt
    """
    from pokertui.core.upi.protocol import Conversation

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    Conversation(sys.stdout).serve(sys.stdin)
