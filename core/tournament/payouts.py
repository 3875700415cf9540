"""Lists of stacks and prizes as people give them, and the payout ladders that ship with pokertui."""

import re

from pokertui.core.errors import PokerError, nearest, quoted
from pokertui.core.inputs.tomlfile import read_toml
from pokertui.core.inputs.values import listed, number
from pokertui.core.system.samples import sample_folder

_MAX_AMOUNT = 1e12


def sample_ladders() -> dict[str, tuple[float, ...]]:
    values, _ = read_toml(sample_folder() / "payouts" / "ladders.toml")
    return {name: amounts(payouts) for name, payouts in values.items()}


def amounts(value: object) -> tuple[float, ...]:
    """A list of numbers, or text such as `50,30,20`."""
    if isinstance(value, str):
        if grouped := re.search(r"\d+,0\d+", value):
            raise PokerError(f"{quoted(grouped[0])} looks like one number. Leave out thousands separators.")
        if re.search(r"\d,\d", value) and re.search(r"\d[\s;/]+\d", value):
            raise PokerError(f"{quoted(value)} has commas that may be inside numbers. Use them only between numbers.")
        value = [word.removesuffix("%") for word in re.findall(r"[^\s,;/]+", value)]
    return listed(number(0, _MAX_AMOUNT))(value)


def prizes(value: object) -> tuple[float, ...]:
    """Amounts, or the name of a sample ladder."""
    if not (isinstance(value, str) and re.fullmatch(r"[a-z][\w-]*", name := value.strip().lower())):
        return amounts(value)
    if name not in (ladders := sample_ladders()):
        raise PokerError(f"{quoted(value)} is not a list of prizes or a sample ladder. {nearest(name, ladders)}")
    return ladders[name]
