"""A whole solution as JSON, which other programs can read and pokertui can open again."""

import mmap
from pathlib import Path

import msgspec
import numpy as np

from pokertui.core.arrays import Array
from pokertui.core.cards import Cards, combo_name
from pokertui.core.errors import Message, Option, PokerError
from pokertui.core.postflop.game.lines import actions_at, node_lines
from pokertui.core.postflop.game.spot import PLAYERS
from pokertui.core.postflop.solution.header import FORMAT_VERSION, check_format, damaged, seal, unseal
from pokertui.core.postflop.solution.model import Solution
from pokertui.core.postflop.solution.records import FULL, Record, checksum, frequencies
from pokertui.core.units import bytes_text

FORMAT_NAME = "pokertui-solution"
HUGE = 100_000_000  # bytes
_DIGITS = 5  # enough to give back the stored 16 bits

_MAX_TO_RECODE = 128 << 20  # bytes: another encoding has to be read whole


class _Decision(msgspec.Struct):
    player: int
    actions: list[str]
    strategy: list[list[float]]  # [action, combo]


class _Board(msgspec.Struct):
    crc32: int
    combos: tuple[list[str], list[str]]
    decisions: dict[str, _Decision]  # by line
    chance_evs: dict[str, tuple[list[float], list[float]]]  # by line


class _Identity(msgspec.Struct):
    format: object = None
    version: object = None


class _File(msgspec.Struct):
    header: msgspec.Raw
    sha256: str
    boards: dict[str, msgspec.Raw]


class _Outline:
    """The names that a board's arrays go under."""

    def __init__(self, solution: Solution) -> None:
        self._solution, self._lines = solution, node_lines(solution.spot, solution.tree)
        self._decisions = {
            number: [
                (
                    self._lines[number][node],
                    player,
                    [action.label for action in actions_at(solution.spot, street, node)],
                )
                for player in PLAYERS
                for node in street.choices(player).tolist()
            ]
            for number, street in solution.tree.items()
        }

    def combos(self, dealt: Cards) -> tuple[list[str], list[str]]:
        oop, ip = ([*map(combo_name, self._solution.live_combos(dealt, player).tolist())] for player in PLAYERS)
        return oop, ip

    def decisions(self, dealt: Cards) -> list[tuple[str, int, list[str]]]:
        cards = self._solution.board_name(dealt).split()[len(self._solution.spot.board) :]
        outline = self._decisions[len(self._solution.spot.board + dealt)]
        return [(line.replace("*", "{}").format(*cards), player, actions) for line, player, actions in outline]

    def exits(self, dealt: Cards) -> list[str]:
        cards = self._solution.board_name(dealt).split()[len(self._solution.spot.board) :]
        lines = self._lines[len(self._solution.spot.board + dealt)]
        return [lines[node].replace("*", "{}").format(*cards) for node in self._solution.street(dealt).exits]


def json_size(solution: Solution) -> int:
    """Roughly how many bytes `write_json` will write, from a few boards of each street."""
    outline, total = _Outline(solution), 0
    for count in range(len(solution.stored_runouts[-1]) + 1):
        runouts = [dealt for dealt in solution.stored_runouts if len(dealt) == count]
        sample = runouts[:: len(runouts) // 3 + 1]
        total += len(runouts) * sum(len(_encode(solution, outline, dealt, "")) for dealt in sample) // len(sample)
    return total


def size_warning(solution: Solution) -> Message | None:
    if (size := json_size(solution)) < HUGE:
        return None
    return Message(
        f"warning: this JSON will be huge, about {bytes_text(size)}. For one node, use `show --json`, "
        "or export a .csv with ",
        Option("line", "its line"),
        ".",
    )


def write_json(solution: Solution, draft: Path) -> None:
    (text, digest), outline = seal(solution.header), _Outline(solution)
    with draft.open("wb") as file:
        file.write(f'{{"format":"{FORMAT_NAME}","version":{FORMAT_VERSION},"sha256":"{digest}",\n"header":'.encode())
        file.write(text + b',\n"boards":{')
        for count, dealt in enumerate(solution.stored_runouts):
            file.write(f'{"," if count else ""}\n"{solution.board_name(dealt)}":'.encode())
            file.write(_encode(solution, outline, dealt, digest))
        file.write(b"}}\n")


def _encode(solution: Solution, outline: _Outline, dealt: Cards, digest: str) -> bytes:
    record, decisions, rows = solution.record(dealt), {}, [0, 0]
    for line, player, actions in outline.decisions(dealt):
        first, rows[player] = rows[player], rows[player] + len(actions) - 1
        strategy = frequencies(record.cumulative[player][first : rows[player]]).round(_DIGITS)
        decisions[line] = _Decision(player, actions, strategy.tolist())
    evs = dict(zip(outline.exits(dealt), zip(*(each.tolist() for each in record.exit_evs), strict=True), strict=True))
    crc = checksum(digest, solution.board_name(dealt), record.to_bytes())
    return msgspec.json.encode(_Board(crc, outline.combos(dealt), decisions, evs))


def read_json(path: Path, encoding: str = "utf-8") -> Solution:
    """Boards are parsed when they are shown, so a large file takes little memory."""
    data: bytes | mmap.mmap
    try:
        if encoding == "utf-8":
            with path.open("rb") as file:
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        elif path.stat().st_size > _MAX_TO_RECODE:
            raise PokerError(f"JSON above {_MAX_TO_RECODE >> 20} MB must be UTF-8, with no byte-order mark.")
        else:
            data = path.read_text(encoding).encode()
        identity = msgspec.json.decode(data, type=_Identity)
        if identity.format != FORMAT_NAME:
            raise PokerError("JSON, but not a pokertui solution. `pokertui export FILE --out X.json` writes one.")
        check_format(identity.version)
        contents = msgspec.json.decode(data, type=_File)
    except (ValueError, RecursionError) as error:
        raise damaged(f"its JSON cannot be read ({str(error)[:80]})") from None
    solution = Solution(unseal(bytes(contents.header), contents.sha256), _Records(contents), path)
    if absent := set(map(solution.board_name, solution.stored_runouts)) - set(contents.boards):
        raise damaged(f"board {min(absent)} is missing")
    return solution


class _Records:
    def __init__(self, contents: _File) -> None:
        self._contents = contents
        self._outline: _Outline | None = None

    def read(self, solution: Solution, dealt: Cards) -> Record:
        outline = self._outline = self._outline or _Outline(solution)
        name, shape = solution.board_name(dealt), solution.record_shape(dealt)
        try:
            board = msgspec.json.decode(self._contents.boards[name], type=_Board)
            if board.combos != outline.combos(dealt):
                raise damaged(f"board {name} lists other combos than its spot has")
            cumulative: list[list[Array]] = [[np.zeros((0, count), np.uint16)] for count in shape.combos]
            for line, player, actions in outline.decisions(dealt):
                decision = board.decisions[line]
                running = np.rint(np.array(decision.strategy).clip(-1, 2) * FULL).cumsum(axis=0)
                if (decision.player, decision.actions) != (player, actions) or (running[-1] != FULL).any():
                    raise damaged(f"on board {name}, the decision at '{line or 'root'}' is not as it was solved")
                cumulative[player].append(running[:-1].clip(0, FULL).astype(np.uint16))
            evs = [board.chance_evs[line] for line in outline.exits(dealt)]
            oop, ip = (
                np.array([pair[player] for pair in evs], np.float32).reshape(shape.exits, shape.combos[player])
                for player in PLAYERS
            )
            record = Record((np.concatenate(cumulative[0]), np.concatenate(cumulative[1])), (oop, ip))
        except (ValueError, LookupError) as error:
            raise damaged(f"board {name} cannot be read ({str(error)[:80]})") from None
        if checksum(self._contents.sha256, name, record.to_bytes()) != board.crc32:
            raise damaged(f"board {name} does not match its checksum")
        return record

    def close(self) -> None:
        """The mapped file goes with the last reference to it."""
