"""Every way that a round of push or fold can go."""

from functools import lru_cache
from typing import NamedTuple

from pokertui.core.pushfold.table import MAX_ALL_IN, Situation, Table

Path = tuple[tuple[Situation, bool], ...]  # each choice that was made, and whether it was to play


class Tree(NamedTuple):
    choices: dict[Situation, Path]  # shoves, then calls, then overcalls
    endings: dict[tuple[int, ...], Path]  # by the seats that play, the fewest first


@lru_cache(32)
def tree_of(table: Table, cap: int = MAX_ALL_IN) -> Tree:
    """A seat that has to play, or that the cap holds back, makes no choice."""
    choices: dict[Situation, Path] = {}
    paths: dict[tuple[int, ...], Path] = {(): ()}
    for seat in range(table.seats):
        for all_in, path in list(paths.items()):
            if table.has_to_play(seat, all_in):
                paths[*all_in, seat] = paths.pop(all_in)
            elif table.may_play(seat, all_in, cap):
                choices[situation := (seat, all_in)] = path
                paths[all_in], paths[*all_in, seat] = (*path, (situation, False)), (*path, (situation, True))
    return Tree(
        {each: choices[each] for each in sorted(choices, key=lambda each: (len(each[1]), each[1], each[0]))},
        {each: paths[each] for each in sorted(paths, key=len)},
    )


def situations_at(table: Table) -> tuple[Situation, ...]:
    """Each one that can arise and that leaves its seat a choice."""
    return tuple(tree_of(table).choices)
