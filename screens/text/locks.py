"""Locks and player profiles in words."""

from collections.abc import Iterator

from pokertui.core.postflop.game.locks import Lock
from pokertui.core.postflop.game.profiles import FOLDS_BY_SIZE, LARGE_BET, SMALL_BET, TENDENCIES, Profile
from pokertui.core.postflop.game.spot import STREET_NAMES, Spot
from pokertui.screens.text.categories import filter_text
from pokertui.screens.text.words import counted

TENDENCY_TITLES = {
    "cbet": "c-bets, barrels",
    "donk": "donks",
    "stab": "other first bets",
    "fold_to_bet": "folds to a bet",
    "fold_to_small_bet": f"  under {SMALL_BET:.0%} pot",
    "fold_to_medium_bet": "  in between",
    "fold_to_large_bet": f"  over {LARGE_BET:.0%} pot",
    "raise": "raises a lead",
    "check_raise": "check-raises",
    "fold_to_raise": "folds to a raise",
}
_SIZED = "For a first bet of this size. It takes the place of the figure for any bet."
TENDENCY_ADVICE = {
    "cbet": "He makes a street's first bet, having bet or raised last on the street before.",
    "donk": "Out of position, he leads into the player who bet or raised last on the street before.",
    "stab": "He makes a street's first bet in any other case: a probe, a delayed c-bet, or a bet when checked to.",
    "fold_to_bet": "He folds to a street's first bet. A figure for its size comes first, and typing here clears those.",
    **dict.fromkeys(FOLDS_BY_SIZE, _SIZED),
    "raise": "In position, he raises a street's first bet.",
    "check_raise": "Out of position, he raises a street's first bet.",
    "fold_to_raise": "He folds when his own bet or raise is raised.",
}


def overall_text(lock: Lock) -> str:
    """As in `fold 60%, raise 0%`."""
    return ", ".join(f"{quota.name} {100 * quota.share:.4g}%" for quota in lock.overall)


def whose_text(lock: Lock) -> str:
    """The hands that a lock is about."""
    if lock.categories:
        return filter_text(lock.categories)
    return "the whole range" if lock.overall and lock.among is None else counted(int(lock.hands.sum()), "combo")


def profiles_text(spot: Spot) -> str:
    """As in `BB plays as nit`. Empty if the spot has no profile."""
    pairs = zip(spot.player_names, spot.profiles, strict=True)
    return ", ".join(f"{name} plays as {profile.name}" for name, profile in pairs if profile)


def tendency_text(profile: Profile, street: int, name: str) -> str:
    """Its share, or a dot where it is left to the solver, and then its sample if the profile has any."""
    share = profile.tendencies.get((street, name))
    text = "·" if share is None else f"{share:.0%}"
    sample = f"of {count:,}" if (count := profile.samples.get((street, name))) else ""
    return f"{text:>5} {sample:9}" if profile.samples else f"{text:>5} "


def profile_lines(profile: Profile) -> Iterator[str]:
    """A table of the tendencies that it has, or has a sample of."""
    wide = len(tendency_text(profile, 0, ""))
    yield f"{'':17}" + "".join(f"{name:>5}".ljust(wide) for name in STREET_NAMES.values()).rstrip()
    shown = {name for _, name in (*profile.tendencies, *profile.samples)}
    for name in TENDENCIES:
        if name in shown or (name == "fold_to_bet" and any(each.endswith("_bet") for each in shown)):
            cells = "".join(tendency_text(profile, street, name) for street in STREET_NAMES)
            yield f"{TENDENCY_TITLES[name]:17}{cells}".rstrip()
