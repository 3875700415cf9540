"""What a report is of: a spot with no board, and weighted flops. It is kept in the report's folder."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from pokertui.core.cards import Cards, card_names, parse_cards
from pokertui.core.errors import Option, PokerError, errors_at, printable, quoted
from pokertui.core.inputs.textfile import read_text
from pokertui.core.inputs.tomlfile import plain_key
from pokertui.core.inputs.values import number
from pokertui.core.postflop.game.lines import line_words
from pokertui.core.postflop.game.spot import SHORTCUT_KEYS, Spot
from pokertui.core.postflop.spotfile.comparing import LIMIT_KEYS, SCHEDULE_KEYS, carrying_on, differing_keys
from pokertui.core.postflop.spotfile.keys import Override, spot_from, spot_values, spot_with
from pokertui.core.postflop.storage import Storage
from pokertui.core.reports.subsets import subset
from pokertui.core.suits import ALL_RENAMINGS, flop_classes, symmetry_of
from pokertui.core.system.files import ANOTHER_PLACE, atomic_write, typed_path, write_errors_at
from pokertui.core.system.versions import read_versioned

REPORT_VERSION = 1
PLAN_FILE = "report.json"
FLOPS = Option("flops", "The flops")


class Plan(msgspec.Struct, frozen=True):
    version: int
    name: str
    spot: dict[str, Any]  # a spot file's keys, but for the board
    storage: Storage
    flops: dict[str, float]  # weights, by a board such as AsKd2c

    def spot_on(self, board: str) -> Spot:
        return spot_from(self.spot | {"board": board})

    def any_spot(self, wanted: Callable[[Cards], bool] = lambda flop: True) -> Spot:
        """The spot on the first flop that can be dealt. Flops for which `wanted` is true are tried first."""
        boards = sorted(self.flops, key=lambda board: not wanted(parse_cards(board)))
        for board in boards[:-1]:
            with suppress(PokerError):
                return self.spot_on(board)
        with errors_at(boards[-1]):
            return self.spot_on(boards[-1])


def plan_of(
    values: Mapping[str, object],
    overrides: Mapping[str, Override],
    place: Callable[[str], str],
    flops: str,
    name: str,
    storage: Storage,
    *,
    is_typed: bool = True,
) -> Plan:
    """The plan for a spot file's values. `flops` is `all`, a number, or a file. The spot's own board is not used."""
    given = {plain_key(key): value for key, value in values.items()}
    locks = given.get("locks") or []
    if not isinstance(locks, list) or not all(map(_fits_any_flop, locks)):
        raise PokerError(
            "a lock is for one board, unless it has overall or categories, and names no hand or card. "
            "Remove the other locks for a report.",
            place=place("locks"),
        )
    if "board" in given and isinstance(board := given["board"], str | list):
        with errors_at(place("board")):
            if len(parse_cards(" ".join(map(str, board)) if isinstance(board, list) else board)) > 3:
                raise PokerError("this spot starts after the flop. A report needs one that starts on it.")
    spot = _on_some_flop(values, overrides, place, is_typed)
    if not spot.stack:
        raise PokerError("with no chips behind, there is nothing to solve.", place=place("effective_stack"))
    with errors_at(FLOPS):
        chosen = _chosen_flops(flops.strip(), spot)
    kept = {key: value for key, value in spot_values(spot).items() if key != "board"}
    kept["locks"] = locks  # as they were given, since a spot writes a mix out for the hands that miss its board
    kept["table"] = {key: value for key, value in vars(spot.table).items() if value and key not in ("line", "hand")}
    return Plan(REPORT_VERSION, printable(name), msgspec.json.decode(msgspec.json.encode(kept)), storage, chosen)


def _fits_any_flop(lock: object) -> bool:
    keys = {plain_key(key): value for key, value in lock.items()} if isinstance(lock, Mapping) else {}
    has_card = any(re.fullmatch(r"(?i)([2-9tjqka]|10)[cdhs♣♦♥♠]", word) for word in line_words(str(keys.get("line"))))
    return bool(keys.keys() & {"overall", "categories"}) and not keys.keys() & {"hands", "strategy"} and not has_card


def _on_some_flop(
    values: Mapping[str, object], overrides: Mapping[str, Override], place: Callable[[str], str], is_typed: bool
) -> Spot:
    """A narrow range may be blocked on one flop, but not on all of these."""
    boards = ["2c 3d 4h", "5c 6d 7h", "8c 9d Th", "Js Qs Kd", "2s 3s 4s"]
    for board in boards[:-1]:
        with suppress(PokerError):
            return spot_with(values, {**overrides, "board": Override(board, place)}, place, is_typed=is_typed)
    return spot_with(values, {**overrides, "board": Override(boards[-1], place)}, place, is_typed=is_typed)


def _chosen_flops(flops: str, spot: Spot) -> dict[str, float]:
    every = flop_classes()
    if flops.lower() != "all" and not re.fullmatch(r"[-+]?[0-9]{1,9}", flops):
        with errors_at(flops):
            return listed_flops(read_text(typed_path(flops)))
    if not 1 <= (size := len(every) if flops.lower() == "all" else int(flops)) <= len(every):
        raise PokerError(f"give all, a file, or a number from 1 to {len(every):,}.")
    if symmetry_of((), [each.weights for each in spot.ranges]) != ALL_RENAMINGS:
        raise PokerError(
            "a range names exact suits, so one flop cannot stand for those with its suits renamed. "
            "Write the ranges as whole hands, such as AKs, or list the flops in a file."
        )
    return {card_names(flop, ""): weight for flop, weight in (every if size == len(every) else subset(size)).items()}


def listed_flops(text: str) -> dict[str, float]:
    """Weights by flop, from text with one flop on a line and an optional weight after a colon. A # begins a comment.

    >>> listed_flops("2c As Kd:4  # dry")
    {'AsKd2c': 4.0}
    """
    found: dict[str, float] = {}
    for at, line in enumerate(text.split("\n"), 1):
        board, colon, weight = (part.strip(" \t\"'“”‘’,;") for part in line.partition("#")[0].partition(":"))
        if not board and not colon:
            continue
        with errors_at(f"line {at}"):
            if len(cards := parse_cards(board)) != 3:
                raise PokerError(
                    f"{quoted(board)} is not three cards. Write one flop on a line, as AsKd2c or AsKd2c:4."
                )
            if (name := card_names(sorted(cards, reverse=True), "")) in found:
                raise PokerError(f"{name} is listed twice. Give it once, with a weight.")
            found[name] = number(1e-9, 1e9)(weight) if colon else 1
    if not found:
        raise PokerError("it lists no flops. Write one on a line, as AsKd2c.")
    return found


def is_report(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return (path / PLAN_FILE).is_file()
    return False


def read_plan(folder: Path) -> Plan:
    path = folder / PLAN_FILE
    try:
        plan = read_versioned(path, Plan, REPORT_VERSION, "report")
    except OSError as error:
        raise PokerError(f"{folder}: no flop report can be read here ({error.strerror}).") from None
    except (ValueError, RecursionError):
        raise PokerError(f"{path}: damaged, or not a flop report. Choose another folder.") from None
    with errors_at(f"{path}: damaged"):
        if (
            listed_flops("\n".join(f"{board}:{weight}" for board, weight in plan.flops.items())).keys()
            != plan.flops.keys()
        ):
            raise PokerError("its flops are not as pokertui writes them.")
        plan.any_spot()
    return plan


def continuing(kept: Plan, plan: Plan) -> Plan:
    """The plan, with the schedule under which it would carry on the kept one."""
    if carrying_on(kept.any_spot(), spot := plan.any_spot()).schedule == spot.schedule:
        return plan
    keys = {key: value for key, value in plan.spot.items() if key not in SHORTCUT_KEYS}
    return msgspec.structs.replace(plan, spot=keys)


def check_same(folder: Path, kept: Plan, spot: Mapping[str, object], storage: Storage | None) -> None:
    """Raises unless the kept plan has this spot, schedule, limits and storage: all flops must be solved alike."""
    keys = [key for key in differing_keys(kept.spot, spot, also=SCHEDULE_KEYS + LIMIT_KEYS) if key != "board"]
    if keys or kept.storage != storage:
        what = ", ".join(keys) or Option("storage", "the storage")
        raise PokerError(f"{folder} holds another spot's report: ", what, " differs. Choose ", ANOTHER_PLACE)


def check_folder(folder: Path, plan: Plan) -> None:
    """Raises unless the plan can be written here. It may replace a plan for the same spot with other flops."""
    name = os.fsencode(folder.absolute())
    if re.search(rb"[\0-\x1f\x7f]", name) or max(map(len, name.split(b"/"))) > 255:
        raise PokerError(f"{quoted(folder)} is too long, or not plain text. Choose ", ANOTHER_PLACE)
    if is_report(folder):
        check_same(folder, read_plan(folder), plan.spot, plan.storage)
    elif os.path.exists(folder) and not folder.is_dir():  # noqa: PTH110 (Path.exists can raise)
        raise PokerError(f"{folder} is a file. A report needs a folder.")
    elif any(folder.glob("flops/*")):
        raise PokerError(
            f"{folder} holds flops of a spot that is not known, with no {PLAN_FILE}. Choose ", ANOTHER_PLACE
        )


def write_plan(folder: Path, plan: Plan) -> None:
    with write_errors_at(folder):
        check_folder(folder, plan)
        (folder / "flops").mkdir(parents=True, exist_ok=True)
    with atomic_write(folder / PLAN_FILE) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(plan)))
