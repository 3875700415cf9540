"""The script under a PioSOLVER header. It is what that program builds from, so it must be the header's own game."""

from collections.abc import Iterator

import numpy as np

from pokertui.core.cards import parse_board, unblocked
from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import number
from pokertui.core.postflop.game.census import take_census
from pokertui.core.postflop.game.spot import MAX_CHIPS, Spot
from pokertui.core.postflop.game.tree import CHANCE, DECISION, FOLD, Tree, build_tree, round_after
from pokertui.core.postflop.spotfile.imports.conversion import NO_EQUIVALENT, Conversion, Setting
from pokertui.core.ranges import parse_range
from pokertui.core.units import chips_text, to_cents

_WITHOUT_EFFECT = (
    *("set_isomorphism", "clear_lines", "build_tree", "set_threads", "set_accuracy", "set_info_freq", "go", "stop"),
    *("wait_for_solver", "dump_tree", "free_tree", "echo", "is_ready", "add_info_line", "reset_tree_info"),
)

Totals = tuple[int, ...]  # cents that the player has put in since the root, after each action of a line


def check_script(found: Conversion, script: list[Setting]) -> None:
    """Refuses the file at the first command that would make another game than the header does."""
    listed: dict[Totals, Setting] = {}
    for command in script:
        if (name := command.name.lower()) == "add_line":
            totals = found.read(command, _cents)
            for end, total in enumerate(totals):
                if total > max(totals[:end], default=0):
                    listed.setdefault(totals[: end + 1], command)
        elif name not in _WITHOUT_EFFECT and not _repeats_the_header(found, command):
            raise found.refusal(command, "it differs from the header above it. Make the two agree.")
    if listed:
        _check_lines(found, listed)


def _cents(text: str) -> Totals:
    if len(words := text.split()) > 400:
        raise PokerError("this line is longer than any hand.")
    return tuple(to_cents(number(0, MAX_CHIPS)(word)) for word in words)


def _repeats_the_header(found: Conversion, command: Setting) -> bool:
    values, (player, _, weights) = found.values, command.value.partition(" ")
    match command.name.lower():
        case "set_board":
            return set(found.read(command, parse_board)) == set(parse_board(values.get("board", "")))
        case "set_eff_stack":
            return found.read(command, _cents) == (to_cents(values.get("effective_stack", 0)),)
        case "set_pot":
            return found.read(command, _cents) == (0, 0, to_cents(values.get("starting_pot", 0)))
        case "set_rake":
            rake = values.get("rake", {"percent": 0, "cap": 0})
            given = found.read(command, lambda text: [number(0, MAX_CHIPS)(word) for word in text.split()])
            return len(given) == 2 and bool(np.allclose(given, [rake["percent"] / 100, rake["cap"]]))
        case "set_range":
            ours = parse_range(values.get(f"{player.lower()}_range", ""))
            theirs = found.read(command._replace(value=weights), parse_range)
            return bool(np.abs(ours.weights - theirs.weights)[unblocked(parse_board(values["board"]))].max() < 1e-3)
    raise found.refusal(command, NO_EQUIVALENT)


def _check_lines(found: Conversion, listed: dict[Totals, Setting]) -> None:
    """`listed` has every line that ends in a bet or a raise, with the command that first gave it."""
    values, first = found.values, next(iter(listed.values()))
    if any(found.missing()):
        raise found.refusal(first, "a script needs the whole game in its header. Save the tree again.")
    anything = parse_range("random")
    spot = Spot(
        parse_board(values["board"]),
        (anything, anything),
        to_cents(values["starting_pot"]),
        to_cents(values["effective_stack"]),
        found.sizings,
        allin_threshold=values["allin_threshold"],
        allin_rule=values.get("allin_rule", Spot.allin_rule),
        raise_cap=values["raise_cap"],
        bet_unit=to_cents(values["bet_unit"]),
        merge_within=values.get("merge_within", 0),
    )
    cure = "To solve the tree of the header's sizes, remove the add_line commands."
    if sum(street.folds for street in take_census(spot).streets.values()) > 2 * len(listed) + 1000:
        raise found.refusal(first, f"the script has far fewer lines than the header's sizes make. {cure}")
    built = set(_wager_lines(build_tree(spot), len(spot.board), 0, ()))
    for line in sorted(built ^ listed.keys(), key=len)[:1]:
        side = "only in the script" if line in listed else "missing from the script"
        raise found.refusal(listed.get(line, first), f"the line {' '.join(map(chips_text, line))} is {side}. {cure}")


def _wager_lines(tree: Tree, number: int, node: int, before: Totals) -> Iterator[Totals]:
    street = tree[number]
    if street.kind[node] == CHANCE:
        yield from _wager_lines(tree, number + 1, round_after(tree, number, node), before)
    elif street.kind[node] == DECISION:
        for child in street.children(node):
            line = (*before, int(street.invested[child, street.player[node]]))
            if line[-1] > max(before, default=0):
                yield line
            if street.kind[child] != FOLD:
                yield from _wager_lines(tree, number, child, line)
