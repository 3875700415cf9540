"""A played decision in a coach's words: the situation, the action, and the kind of error."""

from pokertui.core.history.frames import Frame
from pokertui.core.history.hand import BET, CALL, CHECK, FOLD, RAISE, Hand

# The store keeps places in these, so add new ones at the end.
SITUATIONS = (
    *("first in", "facing a limp", "facing an open", "facing an open and a call", "facing a 3-bet", "facing a squeeze"),
    *("facing a 4-bet", "facing an all-in", "first to act", "checked to", "facing a bet", "facing a raise"),
)
KINDS = (
    *("folds too much", "calls too much", "limps too much", "raises too little", "raises too much"),
    *("bets too little", "bets too much", "picks the wrong size"),
)
ALL_IN = "allin"
FOLDS, CALLS, RAISES = range(3)  # the classes of action. A check is among the calls, and a bet among the raises


def situation_at(hand: Hand, frames: list[Frame], move: int) -> int:
    """Among SITUATIONS. `frames` has the one before each move."""
    street = hand.moves[move].street
    earlier = [each for each in hand.moves[:move] if each.street == street and each.verb != FOLD]
    bets = [at for at, each in enumerate(earlier) if each.verb in (BET, RAISE)]
    if street:
        name = "facing a raise" if len(bets) > 1 else "facing a bet" if bets else "checked to" if earlier else ""
    elif not bets:
        name = "facing a limp" if any(each.verb == CALL for each in earlier) else "first in"
    elif not frames[move].behind[earlier[bets[-1]].player]:
        name = "facing an all-in"
    elif len(bets) == 1:
        name = "facing an open" if bets[0] == len(earlier) - 1 else "facing an open and a call"
    else:
        name = "facing a 4-bet" if len(bets) > 2 else "facing a squeeze" if bets[1] - bets[0] > 1 else "facing a 3-bet"
    return SITUATIONS.index(name or "first to act")


def action_at(hand: Hand, frames: list[Frame], move: int) -> str:
    """Such as `call`, `bet:1.8` or `allin`. A size is the total on that street, in big blinds."""
    _, player, verb, amount, _ = hand.moves[move]
    if verb in (FOLD, CHECK, CALL):
        return verb
    before = frames[move]
    return ALL_IN if amount == before.behind[player] else sized(verb, (before.bets[player] + amount) / hand.big_blind)


def sized(verb: str, total: float) -> str:
    return f"{verb}:{total:.2f}".rstrip("0").rstrip(".")


def action_name(action: str) -> str:
    """As on a button.

    >>> [action_name(each) for each in ("fold", "raise:7.5", "allin")]
    ['Fold', 'Raise 7.5', 'All-in']
    """
    return "All-in" if action == ALL_IN else action.replace(":", " ").capitalize()


def class_of(action: str) -> int:
    return FOLDS if action == FOLD else CALLS if action in (CHECK, CALL) else RAISES


def kind_of(situation: int, taken: str, best: str) -> int:
    """Among KINDS: what is wrong with taking one action where another is best."""
    name, did, should = SITUATIONS[situation], class_of(taken), class_of(best)
    verb = "bets" if name in ("first to act", "checked to") else "raises"
    if did == FOLDS:
        kind = "folds too much"
    elif did == RAISES:
        kind = "picks the wrong size" if should == RAISES else f"{verb} too much"
    elif taken == CALL and name in ("first in", "facing a limp"):
        kind = "limps too much"
    else:
        kind = "calls too much" if should == FOLDS else f"{verb} too little"
    return KINDS.index(kind)
