"""A list of hands in any order. Only the rows that are looked at are read from the store."""

from collections.abc import Sequence
from typing import NamedTuple, overload

import numpy as np

from pokertui.core.arrays import Array, Ints
from pokertui.core.history.facts import Facts
from pokertui.core.history.store.hands import NOTE, TAGS
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF
from pokertui.core.review.decision_store import GRADED
from pokertui.core.review.selection import Selection

SORTS = ("time", "stake", "position", "cards", "board", "line", "result", "EV lost")
_PAGE = 100  # rows that are read together
_RANKS = b"23456789TJQKA"
_BY_RANK = np.arange(256, dtype=np.uint8)
_BY_RANK[list(_RANKS)] = np.arange(1, 1 + len(_RANKS))


class Row(NamedTuple):
    id: int
    facts: Facts
    tags: str
    note: str
    is_icm: bool
    loss: float | None  # None if none of its decisions is graded


class Listing(Sequence[Row]):
    """Making it does the sorting."""

    def __init__(self, selection: Selection, sort: str = "time", *, descending: bool = True) -> None:
        self.selection, self._pages = selection, dict[int, list[Row]]()
        order = np.argsort(_sort_key(selection, sort), kind="stable")
        self._order = order[::-1] if descending else order
        self.ids: Ints = selection.hands["id"][self._order]
        self._is_graded = selection.by_hand(selection.decisions["reason"] == GRADED) > 0
        self._losses = selection.losses

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        page, at = divmod(range(len(self))[index], _PAGE)
        if page not in self._pages:
            self._pages[page] = self._read(page)
        return self._pages[page][at]

    def place_of(self, hand: int) -> int:
        """0 if the hand is not listed."""
        return int((self.ids == hand).argmax()) if len(self) else 0

    def forget(self) -> None:
        """After a tag or a note has changed."""
        self._pages.clear()

    def _read(self, page: int) -> list[Row]:
        places = self._order[page * _PAGE : (page + 1) * _PAGE]
        ids = self.selection.hands["id"][places].tolist()
        query = f"""SELECT h.id, {TAGS}, {NOTE}, coalesce(p.prizes > '' AND h.time >= p.from_time, 0),
            {", ".join(f"h.{name}" for name in Facts._fields)} FROM hands h LEFT JOIN payouts p USING (site, tournament)
            WHERE h.id IN ({", ".join(map(str, ids))})"""
        with self.selection.scope.store.opened() as database:
            rows = {row[0]: row for row in database.execute(query)}
        losses = [float(self._losses[at]) if self._is_graded[at] else None for at in places]
        return [
            Row._make((number, Facts._make(rows[number][4:]), *rows[number][1:4], loss))
            for number, loss in zip(ids, losses, strict=True)
        ]


def _sort_key(selection: Selection, sort: str) -> Array:
    hands = selection.hands
    if sort == "cards":
        strengths = [(name[0] == name[1], *map(_RANKS.index, name[:2].encode()), name[2:]) for name in CELL_NAMES]
        ranks = np.argsort(sorted(range(169), key=strengths.__getitem__)).astype(np.int16)
        return np.asarray(np.append(ranks[CELL_OF], np.int16(-1))[hands["combo"]])
    if sort in ("board", "line"):  # eight letters sort as one number
        letters = np.ascontiguousarray(hands[sort]).view(np.uint8)
        return (_BY_RANK[letters] if sort == "board" else letters).view(">u8").astype(np.uint64)
    if sort == "result":
        return np.asarray(hands["net"] / hands["big_blind"])
    columns = {"time": "time", "stake": "big_blind", "position": "position"}
    return selection.losses if sort == "EV lost" else np.ascontiguousarray(hands[columns[sort]])
