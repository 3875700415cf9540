"""Every answer that has been given, in one SQLite file."""

import json
import time
from typing import Any, NamedTuple

import numpy as np

from pokertui.core.arrays import Doubles
from pokertui.core.errors import printable
from pokertui.core.grading.verdict import BEST, CORRECT, Verdict
from pokertui.core.system.database import Database

_TABLE = """CREATE TABLE answers (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, trainer TEXT NOT NULL, model TEXT NOT NULL, spot TEXT NOT NULL,
    hand TEXT NOT NULL, chosen TEXT NOT NULL, best TEXT NOT NULL, grade TEXT NOT NULL, loss REAL, unit TEXT NOT NULL,
    severity REAL NOT NULL, place TEXT NOT NULL
)"""
HISTORY = Database("training.sqlite", "training history", b"PTtr", (_TABLE,))
_MISTAKES = """SELECT trainer, model, spot, hand, chosen, best, grade, loss, unit, place, count(*), max(id)
FROM answers WHERE grade NOT IN (?, ?) AND time >= ? GROUP BY model, place, chosen
ORDER BY loss IS NULL, CASE WHEN loss IS NULL THEN count(*) END DESC, severity DESC, max(id) DESC LIMIT ?"""
_MAX_MISTAKES = 2000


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
        row = (time.time(), *words, verdict.grade, loss, each.unit, severity, json.dumps(each.place))
        database.execute(f"INSERT INTO answers VALUES (NULL{', ?' * len(row)})", row)


def mistakes(since: float = 0) -> list[Mistake]:
    """Worst first, with repeats counted once. Those under a chart come last: by count, and then by distance."""
    with HISTORY.opened() as database:
        rows = database.execute(_MISTAKES, (BEST, CORRECT, since, _MAX_MISTAKES)).fetchall()
    return [Mistake._make((*row[:9], json.loads(row[9]), row[10])) for row in rows]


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
