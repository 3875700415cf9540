"""What all commands write, and where: results to standard output, everything else to standard error."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from pokertui.core.errors import Message, PokerError, printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
csv_option = click.option(
    "--csv", "table", type=click.Path(path_type=Path), metavar="FILE", help="Also write it as CSV."
)


def check_table(table: Path | None, *headings: str) -> None:
    """Before any work: a CSV file replaces only an earlier one of its kind."""
    from pokertui.core.system.files import check_own_table, check_writable

    if table:
        if table.suffix.lower() != ".csv":
            raise PokerError("--csv takes a name that ends in .csv.")
        check_own_table(table, *headings)
        check_writable(table)


def print_lines(lines: Iterable[str]) -> None:
    click.echo("\n".join(map(printable, lines)))


def with_flags(text: str) -> str:
    """A message as a command words it: each option that it names is the flag that sets it."""
    if not isinstance(text, Message):
        return text
    return text.worded(lambda option: f"--{option.name.replace('_', '-')} {option.value}".strip())


def tell(message: str) -> None:
    """A remark for the person watching. A terminal that has gone must not stop the work."""
    with suppress(OSError):
        click.echo(printable(with_flags(message)), err=True)


def print_json(value: object) -> None:
    """NaN, a figure that does not exist, becomes null."""
    import msgspec

    from pokertui.core.system.jsontext import to_json

    try:
        click.echo(msgspec.json.encode(value))
    except UnicodeEncodeError:  # a path with a byte that is not UTF-8, which is escaped as `os.fsdecode` gives it
        plain = json.loads(to_json(value), parse_constant=lambda name: None)
        click.echo(json.dumps(plain))


def one_of(argument: str | None, option: str | None, flag: str) -> str | None:
    """A file may be named by position or by a flag."""
    if argument and option:
        raise PokerError(f"both {argument} and {flag} {option} were given. Give one of them.")
    return argument or option


def refuse_overwriting(source: Path | None, out: Path) -> None:
    with suppress(OSError):
        if source and out.samefile(source):
            raise PokerError(f"--out {out} is the file being read. Choose another name.")
