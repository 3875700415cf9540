"""The three kinds of action, which every solver and trainer has in some form."""

KINDS = FOLD, CHECK_OR_CALL, BET_OR_RAISE = range(3)


def kind_of(action: str) -> int:
    """Of an action's name or verb, such as `Fold`, `limp` or `Raise 2.5`."""
    word = action.split()[0].lower()
    return FOLD if word == "fold" else CHECK_OR_CALL if word in ("check", "call", "limp") else BET_OR_RAISE
