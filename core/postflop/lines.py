"""Lines such as `check,bet:50,call,Ah`: what each action is called, and where a line leads."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pokertui.core.cards import Cards, card_name, parse_cards
from pokertui.core.errors import PokerError, quoted
from pokertui.core.postflop.spot import STREET_NAMES, Spot
from pokertui.core.postflop.tree import CHANCE, DECISION, FOLD, Street, Tree
from pokertui.core.units import chips_text

_WORDS = {"x": "check", "f": "fold", "c": "call", "all-in": "allin", "shove": "allin", "jam": "allin", "donk": "bet"}


class Action(NamedTuple):
    label: str  # as a line writes it
    verb: str  # fold, check, call, bet or raise
    node: int  # where it leads
    total: int  # cents that the player then has in on this street
    percent: float = 0.0  # of the pot, as it really is
    configured: float | None = None  # the percentage that was asked for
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

    def __str__(self) -> str:
        return ",".join(step.label if isinstance(step, Action) else card_name(step) for _, step in self.steps)

    def playing(self, action: Action) -> "Line":
        return Line((*self.steps, (self.end, action)), Place(self.end.dealt, action.node))

    def dealing(self, card: int, tree: Tree) -> "Line":
        street = min(tree) + len(self.end.dealt)
        root = tree[street + 1].starts[np.searchsorted(tree[street].exits, self.end.node)]
        return Line((*self.steps, (self.end, card)), Place((*self.end.dealt, card), int(root)))


def actions_at(spot: Spot, street: Street, node: int) -> list[Action]:
    """In the tree's order. Each label names its action alone."""
    player, base = street.player[node], int(street.invested[street.starts[street.round_of(node)], 0])
    mine, theirs = int(street.invested[node, player]), int(street.invested[node, 1 - player])
    actions = []
    for child in street.children(node):
        total = int(street.invested[child, player])
        if total <= theirs:
            verb = "fold" if street.kind[child] == FOLD else "call" if total > mine else "check"
            actions.append(Action(verb, verb, child, total - base))
            continue
        verb, called_pot = "raise" if theirs > mine else "bet", spot.pot + 2 * theirs
        real, configured = 100 * (total - theirs) / called_pot, float(street.percent[child])
        as_asked = abs(configured - real) * called_pot / 100 <= 0.5001  # it was only rounded to the cent
        size = np.format_float_positional(configured if as_asked else round(real, 1), trim="-")
        label = "allin" if total == spot.stack else f"{verb}:{size}"
        asked = None if math.isnan(configured) else configured
        actions.append(Action(label, verb, child, total - base, real, asked, total == spot.stack))
    labels = [action.label for action in actions]
    return [
        action._replace(label=f"{action.verb}:{chips_text(action.total)}c")
        if labels.count(action.label) > 1
        else action
        for action in actions
    ]


def line_words(text: str) -> list[str]:
    words = re.findall(r"[^\s,;>›]+", re.sub(r"(?i)all in", "allin", re.sub(r"\s*:\s*", ":", text)))
    return words[1:] if words and words[0].lower() == "root" else words


def follow(spot: Spot, tree: Tree, text: str) -> Line:
    line = Line()
    for number, word in enumerate(line_words(text), 1):
        try:
            line = advance(spot, tree, line, word)
        except PokerError as error:
            after = f"after {line}" if line.steps else "at the root"
            raise PokerError(f"step {number}, {quoted(word)}, {after}: {error}") from None
    return line


def advance(spot: Spot, tree: Tree, line: Line, word: str) -> Line:
    board = spot.board + line.end.dealt
    street, node = tree[len(board)], line.end.node
    if street.kind[node] == DECISION:
        return line.playing(find_action(actions_at(spot, street, node), word, spot.player_names[street.player[node]]))
    if street.kind[node] != CHANCE:
        raise PokerError("the hand is over, so nothing is legal. End the line before this step.")
    try:
        (card,) = parse_cards(word)
    except (PokerError, ValueError):
        example = card_name(max(set(range(52)) - set(board)))
        raise PokerError(
            f"the {STREET_NAMES[len(board) + 1]} is dealt here. Legal: one card, such as {example}."
        ) from None
    if card in board:
        raise PokerError(f"{card_name(card)} is already on the board. Legal: any other card.")
    return line.dealing(card, tree)


def find_action(actions: list[Action], word: str, player: str) -> Action:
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
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)c?", size):
        return []
    amount, wagers = float(size.removesuffix("c")), [action for action in actions if action.verb in ("bet", "raise")]
    if size.endswith("c"):
        return [action for action in wagers if abs(action.total - 100 * amount) < 0.5]
    gap = min((abs(action.percent - amount) for action in wagers), default=math.inf)
    return (
        [action for action in wagers if action.label == f"{action.verb}:{size}"]
        or [action for action in wagers if action.configured == amount]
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
