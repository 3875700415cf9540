"""Every answer that has been given, in one SQLite file."""

import json
import time
from typing import Any, NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import printable
from pokertui.core.grading.verdict import BEST, CORRECT, Verdict
from pokertui.core.preflop.solution import wording
from pokertui.core.system.database import Database
from pokertui.core.table.positions import position_names
from pokertui.core.training import situations

_TABLE = """CREATE TABLE answers (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, trainer TEXT NOT NULL, model TEXT NOT NULL, spot TEXT NOT NULL,
    hand TEXT NOT NULL, chosen TEXT NOT NULL, best TEXT NOT NULL, grade TEXT NOT NULL, loss REAL, unit TEXT NOT NULL,
    severity REAL NOT NULL, place TEXT NOT NULL
)"""
_SETTINGS = """ALTER TABLE answers ADD COLUMN position TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN depth REAL;
ALTER TABLE answers ADD COLUMN street TEXT NOT NULL DEFAULT '';
ALTER TABLE answers ADD COLUMN situation TEXT NOT NULL DEFAULT ''"""
HISTORY = Database("training.sqlite", "training history", b"PTtr", (_TABLE, _SETTINGS))
_MISTAKES = """SELECT trainer, model, spot, hand, chosen, best, grade, loss, unit, place, count(*), max(id)
FROM answers WHERE grade NOT IN (?, ?) AND time >= ? GROUP BY model, place, chosen
ORDER BY loss IS NULL, CASE WHEN loss IS NULL THEN count(*) END DESC, severity DESC, max(id) DESC LIMIT ?"""
_MAX_MISTAKES = 2000
_UNFIXED = """SELECT trainer, model, place FROM answers WHERE grade NOT IN (?, ?)
AND id IN (SELECT max(id) FROM answers GROUP BY model, place) ORDER BY severity DESC, id DESC LIMIT ?"""
_DEPTHS = {"under 10 bb": 10, "10 to 19 bb": 20, "20 to 39 bb": 40, "40 to 79 bb": 80, "80 bb or more": 1e99}
_BAND = " ".join(f"WHEN depth < {limit} THEN '{name}'" for name, limit in _DEPTHS.items())
# What progress can be counted by: the SQL for each group's name, and the usual order of those names.
GROUPINGS: dict[str, tuple[str, tuple[str, ...]]] = {
    "position": ("position", position_names(10)),
    "depth": (f"CASE {_BAND} ELSE '' END", tuple(_DEPTHS)),
    "street": ("street", ("preflop", "flop", "turn", "river")),
    "situation": ("situation", (*wording.SITUATIONS, *situations.SITUATIONS)),
}


class Group(NamedTuple):
    name: str  # empty for answers that were saved without it
    answers: int
    right: float  # the share that was best or correct
    loss: float | None  # for each answer, of those that are in big blinds


class Mistake(NamedTuple):
    trainer: str
    model: str
    spot: str
    hand: str
    chosen: str
    best: str
    grade: str
    loss: float | None
    unit: str
    place: dict[str, Any]
    times: int
    is_put_right: bool  # the last answer there was right


def record(verdict: Verdict) -> None:
    """Severity is the loss over the least that is a blunder, or under a chart, the distance from its threshold."""
    each, loss = verdict.decision, verdict.loss
    words = [
        each.trainer,
        each.model,
        printable(each.spot),
        each.hand,
        each.actions[verdict.chosen],
        each.actions[each.best],
    ]
    severity = abs(each.margin) if loss is None else loss / each.scale.wrong
    with HISTORY.opened(writing=True) as database:
        row = (time.time(), *words, verdict.grade, loss, each.unit, severity, json.dumps(each.place), *each.setting)
        database.execute(f"INSERT INTO answers VALUES (NULL{', ?' * len(row)})", row)


def mistakes(since: float = 0) -> list[Mistake]:
    """Worst first, with repeats counted once. Those under a chart come last: by count, and then by distance."""
    with HISTORY.opened() as database:
        rows = database.execute(_MISTAKES, (BEST, CORRECT, since, _MAX_MISTAKES)).fetchall()
        wrong = {row[1:] for row in database.execute(_UNFIXED, (BEST, CORRECT, -1))}
    return [Mistake._make((*row[:9], json.loads(row[9]), row[10], (row[1], row[9]) not in wrong)) for row in rows]


def unfixed() -> list[tuple[str, str, str]]:
    """The trainer, the model and the stored place of each decision whose last answer was a mistake. Worst first."""
    with HISTORY.opened() as database:
        return database.execute(_UNFIXED, (BEST, CORRECT, _MAX_MISTAKES)).fetchall()


def respell(place: str, now: dict[str, Any]) -> None:
    """Files a decision's earlier answers under the way that its place is written today."""
    if place != (spelled := json.dumps(now)):
        with HISTORY.opened(writing=True) as database:
            database.execute("UPDATE answers SET place = ? WHERE place = ?", (spelled, place))


def groups(by: str, since: float = 0) -> list[Group]:
    """`by` is a key of GROUPINGS."""
    name, order = GROUPINGS[by]
    query = f"""SELECT {name}, count(*), avg(grade IN (?, ?)), avg(CASE WHEN unit LIKE '%bb' THEN loss END)
        FROM answers WHERE time >= ? GROUP BY 1"""
    with HISTORY.opened() as database:
        found = list(map(Group._make, database.execute(query, (BEST, CORRECT, since))))
    return sorted(found, key=lambda each: (order.index(each.name) if each.name in order else len(order), not each.name))


def progress(trainer: str, points: int = 60) -> tuple[Doubles, Doubles]:
    """Numbers of answers, and the share that was right in the stretch before each. A stretch is 20 or more."""
    with HISTORY.opened() as database:
        rows = database.execute(
            "SELECT grade IN (?, ?) FROM answers WHERE trainer = ? ORDER BY id", (BEST, CORRECT, trainer)
        )
        right = np.cumsum([0, *(row[0] for row in rows)])
    ends = np.unique(np.linspace(0, len(right) - 1, points + 1).round().astype(np.int64))[1:]
    starts = (ends - max(20, len(right) // points)).clip(0)
    return ends.astype(np.float64), (right[ends] - right[starts]) / (ends - starts)
