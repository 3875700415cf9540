"""TexasSolver's command file: one command on each line, with at most one argument."""

import re
from decimal import Decimal
from itertools import product

from pokertui.core.errors import PokerError, quoted
from pokertui.core.inputs.textfile import STRAIGHT_QUOTES
from pokertui.core.inputs.values import number, percentage, whole
from pokertui.core.postflop.game.spot import STREET_NAMES
from pokertui.core.postflop.spotfile.imports.conversion import Conversion, Setting

MARK = re.compile(
    r"^[ \t]*set_(?:pot|effective_stack|board|range_oop|range_ip|bet_sizes)\b", re.IGNORECASE | re.MULTILINE
)

_GAME = {
    "board": "set_board",
    "oop_range": "set_range_oop",
    "ip_range": "set_range_ip",
    "starting_pot": "set_pot",
    "effective_stack": "set_effective_stack",
}
_WITHOUT_EFFECT = (
    *("set_thread_num", "set_print_interval", "set_use_isomorphism", "set_dump_rounds"),
    *("build_tree", "start_solve", "dump_result"),
)
_USUAL_THRESHOLD, _USUAL_RAISE_LIMIT = 67, 4  # where a file sets neither
_SIZES = re.compile(r"(oop|ip)[\s,]+(flop|turn|river)[\s,]+(?:(bet|raise|donk)\b[\s,]*(.*)|(all[ -]?in)[\s,]*)")


def convert(text: str, file: str) -> Conversion:
    found = Conversion("TexasSolver", file, _GAME)
    _read_commands(found, text)
    found.take_game()
    for seat, street in product(("oop", "ip"), STREET_NAMES.values()):
        for wager in ("bet", "raise", "donk"):
            if setting := found.take(f"{seat},{street},{wager}"):
                found.put_sizes(seat, street, wager, setting._replace(value=_as_percentages(setting.value)))
        if setting := found.take(f"{seat},{street},allin"):
            found.add_all_in(seat, street, setting, leads=True)
    found.finish_sizes()
    found.values |= {"allin_threshold": _USUAL_THRESHOLD, "allin_rule": "invested_with_pot"}
    if setting := found.take("set_allin_threshold"):
        found.put("allin_threshold", setting, round(100 * found.read(setting, number(0, 1)), 9))
    found.values["raise_cap"] = _USUAL_RAISE_LIMIT - 1  # its limit counts the bet
    if setting := found.take("set_raise_limit"):
        found.put("raise_cap", setting, found.read(setting, whole(1, 1000)) - 1)
    _take_stopping(found)
    found.refuse_the_rest()
    return found


def _as_percentages(sizes: str) -> str:
    """There, 2.5x is that many times the pot, even as a raise."""
    return re.sub(r"(\d+\.?\d*|\.\d+) *x", lambda found: f"{100 * Decimal(found[1]):f}%", sizes)


def _read_commands(found: Conversion, text: str) -> None:
    """Up to the first solve."""
    has_solved = False
    for line, words in enumerate((each.split(maxsplit=1) for each in text.split("\n")), 1):
        if not words or (command := words[0].lower()).startswith("#"):
            continue
        setting = Setting(line, words[0], "".join(words[1:]))
        if command in _WITHOUT_EFFECT:
            has_solved |= command == "start_solve"
        elif has_solved:
            found.note(setting, "this and all that follows come after the first start_solve, and are left out.")
            return
        elif command == "set_bet_sizes":
            key, sizes = found.read(setting, _split_sizes)
            found.add(key, setting._replace(value=sizes))
        else:
            found.add(command, setting)


def _split_sizes(argument: str) -> tuple[str, str]:
    """`oop,flop,bet,40,90` is the key `oop,flop,bet`, and its sizes."""
    if not (match := _SIZES.fullmatch(re.sub("[\"']", "", argument.translate(STRAIGHT_QUOTES)).strip().lower())):
        raise PokerError(f"expected sizes such as oop,flop,bet,40,90 or ip,river,allin, not {quoted(argument)}.")
    return f"{match[1]},{match[2]},{match[3] or 'allin'}", match[4] or match[5] or ""


def _take_stopping(found: Conversion) -> None:
    if setting := found.take("set_accuracy"):
        mean = found.read(setting, percentage(0, 5e5))
        found.put("target_exploitability", setting, 2 * mean)
        found.note(setting, f"{mean:g}% there is {2 * mean:g}% here, where the two players' gains are added.")
    if setting := found.take("set_max_iteration"):
        found.put("max_iterations", setting, found.read(setting, whole(1, 1_000_000_000)))
