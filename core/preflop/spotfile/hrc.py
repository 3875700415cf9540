"""A HoldemResources export, a zip or its folder, as the keys of a table and its tree. Its strategies are not read."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from pokertui.core.errors import Option, PokerError, errors_at, printable, quoted
from pokertui.core.preflop.game.betting import NOBODY, UNIT, Action, Betting, State
from pokertui.core.preflop.game.overrides import action_label
from pokertui.core.preflop.game.sizes import ALL_IN, RaiseSize
from pokertui.core.preflop.game.spot import NodeActions, PreflopSpot
from pokertui.core.preflop.game.tree import MAX_DECISIONS

T = TypeVar("T")
Chips = Annotated[float, msgspec.Meta(ge=0, le=1e15)]
_MAX_FILE = 1 << 20  # bytes. A node's file is a fortieth of this
_ROUNDING = 0.001  # big blinds: a raise that leaves less than this is all-in
_FORCED = NodeActions((), folds=True, calls=False)


class _Hand(msgspec.Struct, rename="camel"):
    stacks: list[Chips]
    blinds: Annotated[list[Chips], msgspec.Meta(min_length=2, max_length=3)]  # big, small, ante
    skip_sb: bool = False
    ante_type: str = "REGULAR"
    straddle_type: str = "OFF"
    bounties: list[Chips] = []


class _Structure(msgspec.Struct):
    prizes: dict[int, Chips] = {}


class _Equity(msgspec.Struct):
    id: str = "chipev"
    raked: bool = False
    rakepct: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    rakecap: Chips = 0.0
    nfnd: bool = True  # no flop, no drop
    structure: _Structure = msgspec.field(default_factory=_Structure)
    otherstacks: list[Chips] = []


class _Settings(msgspec.Struct):
    handdata: _Hand
    eqmodel: _Equity = msgspec.field(default_factory=_Equity)


class _Step(msgspec.Struct):
    type: str
    amount: Chips = 0.0
    node: int | None = None


class _Node(msgspec.Struct):
    player: int
    actions: Annotated[list[_Step], msgspec.Meta(min_length=1, max_length=8)]
    street: int = 0


def is_export(path: Path) -> bool:
    return path.is_dir() or path.name.lower() == "settings.json" or (path.is_file() and zipfile.is_zipfile(path))


def table_values(path: Path, *, has_stakes: bool) -> dict[str, object]:
    """Its table, in big blinds. `has_stakes` says that the user gives the tournament, so that its own is not needed."""
    with _opened(path) as folder:
        settings = _read(folder / "settings.json", _Settings)
        hand, equity = settings.handdata, settings.eqmodel
        big, small, ante = (*hand.blinds, 0)[:3]
        if not big or hand.straddle_type.upper() != "OFF":
            raise PokerError("it has a straddle, which is not read." if big else "its big blind is 0.")
        values: dict[str, object] = {"stacks": [stack / big for stack in hand.stacks]}
        values["blinds"] = [0 if hand.skip_sb else small / big, 1]
        if ante and (kind := hand.ante_type.upper()) != "REGULAR" and not ("BB" in kind or "BIG" in kind):
            raise PokerError(f"its ante is of a kind that is not known, {quoted(hand.ante_type)}.")
        if ante:
            values["ante" if hand.ante_type.upper() == "REGULAR" else "bb_ante"] = ante / big
        if equity.id.lower() == "chipev" and not any(hand.bounties):
            rake = {
                "percent": f"{100 * equity.rakepct:.10g}%",
                "cap": equity.rakecap / big,
                "without_flop": not equity.nfnd,
            }
            return values | ({"rake": rake} if equity.raked and not has_stakes else {})
        return values if has_stakes else values | {"payouts": _payouts(settings)}


def _payouts(settings: _Settings) -> list[float]:
    """Only plain ICM at one table is read, since the units and the gaps of anything else could be misread."""
    equity, prizes = settings.eqmodel, settings.eqmodel.structure.prizes
    places = range(1, min(max(prizes, default=0), len(settings.handdata.stacks)) + 1)
    is_plain = equity.id.lower().startswith("malmuth") and not (equity.otherstacks or any(settings.handdata.bounties))
    if not (is_plain and places and all(place in prizes for place in places)):
        raise PokerError(
            f"its tournament model, {quoted(equity.id)}, is not read. Its table and tree are, if you give ",
            Option("payouts", "the payouts"),
            " and any field and bounties yourself.",
        )
    return [prizes[place] for place in places]


def tree_nodes(path: Path, spot: PreflopSpot) -> tuple[dict[str, NodeActions], int]:
    """Each decision's actions by its line, at the export's own table; and how many branches the export leaves out."""
    betting, found, missing = Betting(spot), dict[str, NodeActions](), 0
    with _opened(path) as folder:
        big = _read(folder / "settings.json", _Settings).handdata.blinds[0]
        if not (folder / "nodes" / "0.json").exists():
            raise PokerError("it has no nodes/0.json. In HoldemResources, export the complete strategies.")
        pending, seen = [(0, betting.start(), list[str]())], set[int]()

        def pass_forced(state: State, words: list[str], seat: int) -> State:
            """The export has no node for a seat that can only fold or check."""
            while state.actor not in (seat, NOBODY):
                found[",".join(words)] = _FORCED
                state = step(state, betting.actions(state, _FORCED)[0], words)
            return state

        def step(state: State, action: Action, words: list[str]) -> State:
            words.append(action_label(betting, action))
            return betting.after(state, action)

        for number, state, words in pending:
            if number in seen or len(seen) >= MAX_DECISIONS:
                cause = (
                    f"two actions lead to node {number}" if number in seen else f"it has over {len(seen):,} decisions"
                )
                raise PokerError(f"{cause}, so it cannot be read.")
            seen.add(number)
            if not (file := folder / "nodes" / f"{number}.json").exists():
                missing += 1
                continue
            node = _read(file, _Node)
            if (state := pass_forced(state, words, NOBODY if node.street else node.player)).actor == NOBODY:
                if not node.street:
                    raise PokerError(f"node {number} does not follow from the table: is it from another export?")
                continue
            behind = (betting.limits[state.actor] - betting.ante) / UNIT
            own = [_as_offered(each, big, behind) for each in node.actions]
            sizes = tuple(size for each in own for size in each.sizes or ())
            found[",".join(words)] = NodeActions(
                sizes, any(each.folds for each in own), any(each.calls for each in own)
            )
            for each, offered in zip(node.actions, own, strict=True):
                after = step(state, betting.actions(state, offered)[-1], onward := list(words))
                if each.node is None:
                    pass_forced(after, onward, NOBODY)
                else:
                    pending.append((each.node, after, onward))
    return found, missing


def _as_offered(step: _Step, big: float, behind: float) -> NodeActions:
    if (kind := step.type.upper()) not in ("F", "C", "X", "R"):
        raise PokerError(f"{quoted(step.type)} is not an action that is known.")
    size = ALL_IN if step.amount / big > behind - _ROUNDING else RaiseSize("bb", round(step.amount / big, 4))
    return NodeActions((size,) if kind == "R" else (), kind == "F", kind in ("C", "X"))


@contextmanager
def _opened(path: Path) -> Iterator[Path | zipfile.Path]:
    """The folder that holds settings.json. It may be one below the top, as when a folder has been zipped."""
    with errors_at(path):
        try:
            if path.is_dir() or path.name.lower() == "settings.json":
                yield _with_settings(path if path.is_dir() else path.parent)
            else:
                with zipfile.ZipFile(path) as archive:
                    yield _with_settings(zipfile.Path(archive))
        except (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise PokerError(f"cannot be read ({printable(str(error))}). Export it again.") from None


def _with_settings(top: Path | zipfile.Path) -> Path | zipfile.Path:
    if (top / "settings.json").exists():
        return top
    found: list[Path | zipfile.Path] = [
        each for each in top.iterdir() if each.is_dir() and (each / "settings.json").exists()
    ]
    if len(found) > 1:
        raise PokerError(f"it holds {len(found)} exports. Give the folder of one.")
    if not found:
        raise PokerError("it has no settings.json, so it is not an export from HoldemResources.")
    return found[0]


def _read(file: Path | zipfile.Path, kind: type[T]) -> T:
    with errors_at(file.name), file.open("rb") as stream:
        if len(data := stream.read(_MAX_FILE + 1)) > _MAX_FILE:
            raise PokerError("it is larger than 1 MB, so it is not from an export.")
        try:
            return msgspec.json.decode(data.decode(json.detect_encoding(data)), type=kind, strict=False)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise PokerError(f"not as HoldemResources writes it ({printable(str(error))}).") from None
