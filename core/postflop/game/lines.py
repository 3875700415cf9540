"""Lines such as `check,bet:50,call,Ah`: what each action is called, and where a line leads."""

import math
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pokertui.core.cards import Cards, card_name, parse_cards
from pokertui.core.errors import PokerError, errors_at, quoted
from pokertui.core.postflop.game.betting import asked_sizes
from pokertui.core.postflop.game.edits import Offer
from pokertui.core.postflop.game.sizes import Size
from pokertui.core.postflop.game.spot import STREET_NAMES, Spot
from pokertui.core.postflop.game.tree import CHANCE, DECISION, Street, Tree, round_after
from pokertui.core.units import chips_text

HAND_OVER = "the hand is over, so nothing is legal. End the line before this step."
_WORDS = {"x": "check", "f": "fold", "c": "call", "all-in": "allin", "shove": "allin", "jam": "allin", "donk": "bet"}


class Action(NamedTuple):
    label: str  # as a line writes it
    verb: str  # fold, check, call, bet or raise
    node: int  # where it leads
    total: int  # cents that the player then has in on this street
    percent: float = 0.0  # of the pot, as it really is
    sizes: tuple[Size, ...] = ()  # as configured; several, if they came to the same amount
    all_in: bool = False


class Place(NamedTuple):
    """A node on a board."""

    dealt: Cards  # after the spot's board
    node: int  # in that street's table


@dataclass(frozen=True)
class Line:
    """A path from the root. Each step is the place it was taken at, and an action or a card."""

    steps: tuple[tuple[Place, Action | int], ...] = ()
    end: Place = Place((), 0)  # noqa: RUF009 (immutable)

    @property
    def words(self) -> list[str]:
        return [step.label if isinstance(step, Action) else card_name(step) for _, step in self.steps]

    @property
    def on_any_cards(self) -> tuple[str, ...]:
        """Its words, with `*` for each card."""
        return tuple(step.label if isinstance(step, Action) else "*" for _, step in self.steps)

    def __str__(self) -> str:
        return ",".join(self.words)

    def through(self, cards: int) -> "Line":
        """Its beginning, up to and including this many dealt cards."""
        for length, (place, _) in enumerate(self.steps):
            if len(place.dealt) == cards:
                return Line(self.steps[:length], place)
        return self

    def cut(self, length: int) -> "Line":
        """Its first steps. A negative length counts from the end."""
        return (
            Line(self.steps[:length], self.steps[length][0]) if -len(self.steps) <= length < len(self.steps) else self
        )

    def swapping(self, index: int, card: int) -> "Line":
        """The same actions, with another card as the dealt card of this index."""
        dealt = (*self.end.dealt[:index], card, *self.end.dealt[index + 1 :])
        steps = tuple(
            (
                Place(dealt[: len(place.dealt)], place.node),
                step if isinstance(step, Action) else dealt[len(place.dealt)],
            )
            for place, step in self.steps
        )
        return Line(steps, Place(dealt, self.end.node))

    def playing(self, action: Action) -> "Line":
        return Line((*self.steps, (self.end, action)), Place(self.end.dealt, action.node))

    def dealing(self, card: int, tree: Tree) -> "Line":
        root = round_after(tree, min(tree) + len(self.end.dealt), self.end.node)
        return Line((*self.steps, (self.end, card)), Place((*self.end.dealt, card), root))


def actions_at(spot: Spot, street: Street, node: int) -> list[Action]:
    """A node's actions in the tree's order. None but a decision has any."""
    if not (children := street.children(node)):
        return []
    player, base = street.player[node], int(street.invested[street.starts[street.round_of(node)], 0])
    mine, theirs = int(street.invested[node, player]), int(street.invested[node, 1 - player])
    wagers = [(int(street.invested[child, player]), int(street.asked[child])) for child in children]
    offer = Offer(any(total == theirs for total, _ in wagers), tuple(each for each in wagers if each[0] > theirs))
    actions = name_actions(spot, base, mine, theirs, offer)
    return [action._replace(node=child) for action, child in zip(actions, children, strict=True)]


def name_actions(spot: Spot, base: int, mine: int, theirs: int, offer: Offer) -> list[Action]:
    """A decision's actions in the tree's order, with nodes numbered from 0. Each label names its action alone."""
    passive = [("fold", mine)] * (theirs > mine) + [("call" if theirs > mine else "check", theirs)] * offer.can_match
    actions = [Action(verb, verb, node, total - base) for node, (verb, total) in enumerate(passive)]
    verb, called_pot = "raise" if theirs > mine else "bet", spot.pot + 2 * theirs
    for total, asked in offer.wagers:
        real, sizes = 100 * (total - theirs) / called_pot, asked_sizes(spot, asked)
        # A percentage keeps its name if it was only rounded.
        slack = 50.01 * spot.bet_unit / called_pot
        exact = (size.amount for size in sizes if size.unit == "%" and abs(size.amount - real) <= slack)
        percent = np.format_float_positional(next(exact, round(real, 1)), trim="-")
        label = "allin" if total == spot.stack else f"{verb}:{percent}"
        actions.append(Action(label, verb, len(actions), total - base, real, sizes, total == spot.stack))
    labels = [action.label for action in actions]
    return [
        action._replace(label=f"{verb}:{chips_text(action.total)}c") if labels.count(action.label) > 1 else action
        for action in actions
    ]


def line_words(text: str) -> list[str]:
    words = re.findall(r"[^\s,;>›]+", re.sub(r"(?i)all in", "allin", re.sub(r"\s*:\s*", ":", text)))
    return words[1:] if words and words[0].lower() == "root" else words


def errors_at_step(before: Sequence[str], word: str) -> AbstractContextManager[None]:
    return errors_at(
        f"step {len(before) + 1}, {quoted(word)}, {'after ' + ','.join(before) if before else 'at the root'}"
    )


def follow(spot: Spot, tree: Tree, text: str) -> Line:
    """The line that this text names. An error says which step fails, and what is legal there."""
    line = Line()
    for word in line_words(text):
        line = _follow_from(spot, tree, line, word, line.words)
    return line


def _follow_from(spot: Spot, tree: Tree, line: Line, word: str, before: Sequence[str]) -> Line:
    board = spot.board + line.end.dealt
    street, node = tree[len(board)], line.end.node
    with errors_at_step(before, word):
        if street.kind[node] == DECISION:
            return line.playing(
                find_action(actions_at(spot, street, node), word, spot.player_names[street.player[node]])
            )
        if street.kind[node] == CHANCE:
            return line.dealing(find_card(word, board), tree)
        raise PokerError(HAND_OVER)


def past_forced_steps(spot: Spot, tree: Tree, line: Line) -> Line:
    """The line on to its next real choice, or its end. Any card that has to be dealt is the highest that is free."""
    while True:
        board = spot.board + line.end.dealt
        street, node = tree[len(board)], line.end.node
        if street.kind[node] == CHANCE:
            line = line.dealing(max(set(range(52)) - set(board)), tree)
        elif street.child_count[node] == 1:
            line = line.playing(actions_at(spot, street, node)[0])
        else:
            return line


def follow_on_any_cards(spot: Spot, tree: Tree, text: str) -> Line:
    """The same, with some card that the line leaves free in place of each `*`."""
    words = line_words(text)
    named = {word.lower() for word in words}
    spare = (
        name for card in range(51, -1, -1) if card not in spot.board and (name := card_name(card)).lower() not in named
    )
    line = Line()
    for at, word in enumerate(words):
        if word == "*":
            with errors_at_step(words[:at], word):
                _check_a_card_is_next(spot, tree, line)
        line = _follow_from(spot, tree, line, next(spare) if word == "*" else word, words[:at])
    return line


def _check_a_card_is_next(spot: Spot, tree: Tree, line: Line) -> None:
    street, node = tree[len(spot.board + line.end.dealt)], line.end.node
    if street.kind[node] == DECISION:
        legal = ", ".join(action.label for action in actions_at(spot, street, node))
        raise PokerError(f"no card is dealt here: {spot.player_names[street.player[node]]} is to act. Legal: {legal}.")
    if street.kind[node] != CHANCE:
        raise PokerError(HAND_OVER)


def find_card(word: str, board: Cards) -> int:
    try:
        (card,) = parse_cards(word)
    except (PokerError, ValueError):
        street, example = STREET_NAMES[len(board) + 1], card_name(max(set(range(52)) - set(board)))
        raise PokerError(f"the {street} is dealt here. Legal: one card, such as {example}.") from None
    if card in board:
        raise PokerError(f"{card_name(card)} is already on the board. Legal: any other card.")
    return card


def find_action(actions: list[Action], word: str, player: str) -> Action:
    """The one action that a word such as `bet:50` names. `player` is for the error."""
    verb, colon, size = word.lower().partition(":")
    verb = _WORDS.get(verb, verb)
    if verb == "allin" and not colon:
        matches = [action for action in actions if action.all_in]
    else:
        matches = [action for action in actions if action.verb == verb]
        matches = _sized(matches, size.removesuffix("%")) if colon else matches
    if len(matches) == 1:
        return matches[0]
    problem = "it fits more than one action" if matches else f"{player} has no such action"
    raise PokerError(f"{problem}. Legal: {', '.join(action.label for action in actions)}.")


def _sized(actions: list[Action], size: str) -> list[Action]:
    """The actions that a size names: by label, then as configured, then the nearest within a point."""
    wagers = [action for action in actions if action.verb in ("bet", "raise")]
    configured = [action for action in wagers if {size, f"{size}%"} & set(map(str, action.sizes))]
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)c?", size):
        return configured
    amount = float(size.removesuffix("c"))
    if size.endswith("c"):
        return [action for action in wagers if abs(action.total - 100 * amount) < 0.5] or configured
    gap = min((abs(action.percent - amount) for action in wagers), default=math.inf)
    return (
        [action for action in wagers if action.label == f"{action.verb}:{size}"]
        or [action for action in wagers if Size("%", amount) in action.sizes]
        or [action for action in wagers if abs(action.percent - amount) == gap <= 1]
    )


def node_lines(spot: Spot, tree: Tree) -> dict[int, list[str]]:
    """[street][node] -> its line, with `*` for each card."""
    lines: dict[int, list[str]] = {}
    roots = [""]
    for number, street in tree.items():
        lines[number] = texts = [""] * len(street.kind)
        for root, text in zip(street.starts.tolist(), roots, strict=False):
            texts[root] = text
        for node in np.flatnonzero(street.kind == DECISION).tolist():
            for action in actions_at(spot, street, node):
                texts[action.node] = f"{texts[node]},{action.label}".lstrip(",")
        roots = [f"{texts[node]},*".lstrip(",") for node in street.exits]
    return lines
