"""A PioSOLVER script. It is what that program builds from, so its game and its lines replace those of any header."""

import numpy as np

from pokertui.core.cards import card_names, parse_board, unblocked
from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import number
from pokertui.core.postflop.game.spot import MAX_CHIPS
from pokertui.core.postflop.game.totals import MAX_LINES
from pokertui.core.postflop.spotfile.imports.conversion import NO_EQUIVALENT, Conversion, Setting
from pokertui.core.ranges import format_range, parse_range

_WITHOUT_EFFECT = (
    *("set_isomorphism", "set_threads", "set_accuracy", "set_info_freq", "set_recalc_accuracy", "set_always_recalc"),
    *("set_algorithm", "set_end_string", "reset_end_string", "go", "stop", "wait_for_solver", "dump_tree", "free_tree"),
    *("echo", "is_ready", "add_info_line", "reset_tree_info", "estimate_tree", "calc_results", "exit"),
)
_ICM_TABLES = ("set_icm", "set_icm_point", "reset_icm_tables")  # worked out from the header's payouts and stacks


def adds_line(command: Setting) -> bool:
    return command.name.lower() == "add_line"


def take_script(found: Conversion, script: list[Setting]) -> list[Setting]:
    """Returns the commands that add and remove lines. Only the first tree is read, with a rake that follows it."""
    lines, is_built = list[Setting](), False
    for command in script:
        name = command.name.lower()
        if is_built and name in ("build_tree", "set_board", "clear_lines"):
            found.note(command, "the script goes on to another tree. Only its first is read.")
            break
        if name in ("add_line", "remove_line"):
            lines.append(command)
            if len(lines) > MAX_LINES:
                raise found.refusal(command, f"the script has more than the {MAX_LINES:,} lines allowed.")
        elif name == "clear_lines":
            lines.clear()
        elif name == "build_tree":
            is_built = True
        elif name not in _WITHOUT_EFFECT and not (name in _ICM_TABLES and "tournament" in found.values):
            _take_setting(found, command)
    return lines


def _take_setting(found: Conversion, command: Setting) -> None:
    match command.name.lower():
        case "set_board":
            found.put("board", command, card_names(found.read(command, parse_board)))
        case "set_eff_stack":
            found.put("effective_stack", command, found.read(command, number(0, MAX_CHIPS)))
        case "set_pot":
            found.put("starting_pot", command, found.read(command, lambda text: dead_money(text.split())))
        case "set_rake":
            found.put("rake", command, found.read(command, lambda text: rake_values(text.split())))
        case "set_range":
            _take_range(found, command)
        case _:
            raise found.refusal(command, NO_EQUIVALENT)


def dead_money(words: list[str]) -> float:
    """The starting pot, from the three numbers of `set_pot`."""
    amounts = [number(0, MAX_CHIPS)(word) for word in words]
    if len(amounts) != 3 or any(amounts[:2]):
        raise PokerError("expected 0 0 and then the pot, since nobody has bet when a street begins.")
    return amounts[2]


def rake_values(words: list[str]) -> dict[str, float]:
    """A spot's rake, from the two numbers of `set_rake`. There, a cap of 0 means that nothing is taken."""
    if len(words) != 2:
        raise PokerError("expected a fraction and a cap, such as 0.05 30.")
    fraction, cap = number(0, 1)(words[0]), number(0, MAX_CHIPS)(words[1])
    return {"percent": round(100 * fraction, 9), "cap": cap} if fraction and cap else {"percent": 0, "cap": 0}


def _take_range(found: Conversion, command: Setting) -> None:
    """The header's range is kept if it is the same, since it reads better and holds on any board."""
    player, weights = [*command.value.split(maxsplit=1), "", ""][:2]
    if player.lower() not in ("oop", "ip"):
        raise found.refusal(command, "expected OOP or IP, and then 1,326 weights.")
    key, listed = f"{player.lower()}_range", found.read(command._replace(value=weights), parse_range)
    if key in found.values and "board" in found.values:
        with found.errors_at(key):
            gaps = np.abs(parse_range(found.values[key]).weights - listed.weights)
        with found.errors_at("board"):
            if gaps[unblocked(parse_board(found.values["board"]))].max() < 1e-3:
                return
    found.put(key, command, format_range(listed))
