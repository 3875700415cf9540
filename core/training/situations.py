"""A line after the flop in a player's words: what each action is called, and what the player to act faces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pokertui.core.postflop.game.lines import Action, Line
from pokertui.core.postflop.game.spot import FLOP, OOP, Spot
from pokertui.core.postflop.solution.model import Solution

ANY_BET = "facing a bet"  # as a filter, it takes in the three after it
SITUATIONS = (
    *("can c-bet", "can barrel", "can donk bet", "first to act", "checked to"),
    *(ANY_BET, "facing a c-bet", "facing a barrel", "facing a donk bet", "facing a raise"),
)
_RAISE = re.compile(r"\b(?:opens|raises|\d-bets|squeezes)\b")


class Step(NamedTuple):
    street: int  # its number of board cards
    player: int
    action: Action
    name: str  # such as check, c-bet, barrel, donk bet, bet, raise or check-raise


def steps_of(solution: Solution, line: Line) -> Iterator[Step]:
    """Its actions, without its cards."""
    spot, earlier = solution.spot, list[Step]()
    for place, action in line.steps:
        if isinstance(action, Action):
            street, player = len(spot.board) + len(place.dealt), int(solution.street(place.dealt).player[place.node])
            has_checked = any(each[:2] == (street, player) and each.name == "check" for each in earlier)
            name = _bet_name(spot, earlier, street, player) if action.verb == "bet" else action.verb
            is_first_raise = name == "raise" and not any(
                each.street == street and "raise" in each.name for each in earlier
            )
            earlier.append(Step(street, player, action, "check-raise" if is_first_raise and has_checked else name))
            yield earlier[-1]


def situation_at(solution: Solution, line: Line) -> str:
    """One of SITUATIONS, for the player who acts at the end of the line."""
    steps, (dealt, node) = list(steps_of(solution, line)), line.end
    street, player = len(solution.spot.board) + len(dealt), int(solution.street(dealt).player[node])
    wagers = [each for each in steps if each.street == street and each.action.verb in ("bet", "raise")]
    if wagers:
        return "facing a raise" if len(wagers) > 1 else f"facing a {wagers[0].name}"
    if (name := _bet_name(solution.spot, steps, street, player)) != "bet":
        return f"can {name}"
    return "first to act" if player == OOP else "checked to"


def fits_situation(situation: str, wanted: str) -> bool:
    return situation == wanted or (wanted == ANY_BET and situation.startswith("facing") and "raise" not in situation)


def _bet_name(spot: Spot, earlier: list[Step], street: int, player: int) -> str:
    """By who bet or raised last on the street before, where that is known."""
    wagers = [each.player for each in earlier if each.street == street - 1 and each.action.verb in ("bet", "raise")]
    aggressor = _preflop_raiser(spot) if street == FLOP else wagers[-1] if wagers else None
    if aggressor == player:
        return "c-bet" if street == FLOP else "barrel"
    return "donk bet" if aggressor is not None and player == OOP else "bet"


def _preflop_raiser(spot: Spot) -> int | None:
    raises = [each.split()[0] for each in (spot.table.preflop_action or "").split(",") if _RAISE.search(each)]
    names = list(spot.player_names)
    if raises and raises[-1] == "SB" and "SB" not in names:  # heads-up, it is the button after the flop
        raises[-1] = "BTN"
    return names.index(raises[-1]) if raises and raises[-1] in names else None
