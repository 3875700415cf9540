"""Lines as PioSOLVER writes them: each player's total after each action, OOP first, running on across the streets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pokertui.core.errors import PokerError
from pokertui.core.inputs.values import number
from pokertui.core.postflop.game.betting import MAX_DEPTH
from pokertui.core.postflop.game.edits import EditedNodes, Offer, Totals
from pokertui.core.postflop.game.sizes import MAX_SIZES
from pokertui.core.postflop.game.spot import MAX_CHIPS, RIVER
from pokertui.core.postflop.game.tree import CHANCE, DECISION, FOLD, Tree, round_after
from pokertui.core.units import chips_text, to_cents

MAX_LINES = 100_000


def parse_totals(text: str) -> Totals:
    if len(words := text.split()) > 3 * MAX_DEPTH:
        raise PokerError("this line is longer than any hand.")
    return tuple(to_cents(number(0, MAX_CHIPS)(word)) for word in words)


def totals_text(line: Totals) -> str:
    return " ".join(map(chips_text, line))


def words_of(line: Totals, street: int, stack: int) -> list[str]:
    """The same line in a spot file's words, from the start of this street. A line that cannot be played is refused."""
    words: list[str] = []
    base, mine, theirs, depth = 0, 0, 0, 0
    for at, total in enumerate(line, 1):
        if street > RIVER or base == stack:
            raise PokerError(f"in {totals_text(line)}, the hand is over before number {at}. End the line there.")
        if total > stack:
            raise PokerError(f"in {totals_text(line)}, number {at} is more than the stack of {chips_text(stack)}.")
        if total < theirs and total != mine:
            raise PokerError(
                f"in {totals_text(line)}, number {at} is under the opponent's total. Totals count from the root."
            )
        words += ["*"] if words and not depth else []
        if total < theirs:
            words, street = [*words, "fold"], RIVER + 1
        elif total > theirs:
            words.append(f"{'raise' if theirs > mine else 'bet'}:{chips_text(total - base)}c")
        else:
            words.append("call" if theirs > mine else "check")
        is_closing = total == theirs and depth > 0
        base, street, depth = (total, street + 1, 0) if is_closing else (base, street, depth + 1)
        mine, theirs = theirs, total
    return words


def wager_lines(lines: Iterable[Totals]) -> set[Totals]:
    """Every beginning of these lines that ends in a bet or a raise."""
    return {line[: at + 1] for line in lines for at, total in enumerate(line) if total > (line[at - 1] if at else 0)}


def longest_lines(lines: Iterable[Totals]) -> tuple[Totals, ...]:
    """The fewest lines that give the same tree, in order."""
    ordered = sorted(wager_lines(lines))
    return tuple(line for line, after in zip(ordered, [*ordered[1:], ()], strict=False) if after[: len(line)] != line)


@dataclass
class LineList:
    """Lines as a script adds and removes them, in order. Removals are applied to the tree of all that were added."""

    added: list[Totals] = field(default_factory=list)
    removed: dict[Totals, None] = field(default_factory=dict)  # a set that keeps its order

    def add(self, line: Totals) -> None:
        """It brings back any removed action on its way, though not what lay below that."""
        self._check_room()
        for length in (each for each in range(1, len(line) + 1) if line[:each] in self.removed):
            self.added = [each[: length - 1] if each[:length] == line[:length] else each for each in self.added]
            self.removed = {each: None for each in self.removed if each[:length] != line[:length]}
        self.added.append(line)

    def remove(self, line: Totals) -> None:
        self._check_room()
        self.removed[line] = None

    def _check_room(self) -> None:
        if len(self.added) + len(self.removed) >= MAX_LINES:
            raise PokerError(f"this is more than the {MAX_LINES:,} lines allowed.")


def listed_nodes(lines: Iterable[Totals]) -> EditedNodes:
    """Checks, calls and folds are there without being listed."""
    wagers: defaultdict[Totals, list[int]] = defaultdict(list)
    for line in sorted(wager_lines(lines)):
        wagers[line[:-1]].append(line[-1])
    nodes = EditedNodes()
    for line, totals in wagers.items():
        if len(totals) > MAX_SIZES:
            where = f"after {totals_text(line)}" if line else "at the root"
            raise PokerError(f"there are {len(totals):,} sizes {where}, and {MAX_SIZES} are allowed at one node.")
        nodes.put(line, Offer(True, tuple((total, 0) for total in totals)))
    return nodes


def tree_lines(tree: Tree) -> Iterator[Totals]:
    """Every line that ends in a check, a call, a bet or a raise."""

    def below(number: int, node: int, before: Totals) -> Iterator[Totals]:
        street = tree[number]
        if street.kind[node] == CHANCE:
            yield from below(number + 1, round_after(tree, number, node), before)
        elif street.kind[node] == DECISION:
            children = [child for child in street.children(node) if street.kind[child] != FOLD]
            totals = street.invested[children, street.player[node]].tolist()
            for child, total in zip(children, totals, strict=True):
                yield (*before, total)
                yield from below(number, child, (*before, total))

    return below(min(tree), 0, ())
