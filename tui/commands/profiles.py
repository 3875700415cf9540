"""`pokertui profiles`."""

from typing import Any

import click

from pokertui.core.errors import PokerError, printable
from pokertui.tui.console.hand_filters import chosen_scope, hand_filters
from pokertui.tui.console.output import json_option, print_json, print_lines, tell


@click.command()
@click.argument("name", required=False)
@click.option("--pool", is_flag=True, help="Build it from everybody but you, in your hands.")
@click.option("--player", default="", metavar="NAME", help="Build it from this player, in your hands.")
@click.option("--remove", is_flag=True, help="Remove the saved one of this name.")
@hand_filters
@json_option
def profiles(name: str | None, pool: bool, player: str, remove: bool, as_json: bool, **flags: Any) -> None:
    """List player profiles, or build one from hands.

    A name alone prints that profile. One that is built is saved if it is given a name. `solve --profile` and
    `report --profile` use them.

    \b
    Examples:
      pokertui profiles nit
      pokertui profiles "NL50 pool" --pool --stake NL50
      pokertui profiles --player "A. Player"
    """
    from pokertui.core.postflop.spotfile import profiles as known
    from pokertui.screens.text.locks import profile_lines

    if pool + bool(player) + remove > 1 or (remove and not name):
        raise PokerError("give one of --pool, --player and --remove. The last needs a name.")
    if any(flags.values()) and not (pool or player):
        raise PokerError("the filters are for building a profile. Add --pool or --player.")
    if name and remove:
        tell(f"Removed the profile {known.remove_profile(name)}.")
        return
    if pool or player:
        from pokertui.core.review.selection import select
        from pokertui.core.tracker.tendencies import profile_from_hands
        from pokertui.tui.console.progress import work_bar

        name, selection = name and known.new_profile_name(name), select(chosen_scope(flags))
        with work_bar("reading the hands") as show:
            built = profile_from_hands(selection, printable(player), lambda share: show(share, "heads-up pots"))
        if name:
            verb = "Replaced" if name in known.saved_profiles() else "Saved"
            known.save_profile(name, built)
            tell(f"{verb} the profile {name}.")
        shown = {name or built.name: built}
    elif name:
        shown = {(found := known.profile_named(name)).name: found}
    else:
        shown = known.saved_profiles() | known.shipped_profiles()
    if as_json:
        print_json({title: known.profile_values(profile) for title, profile in shown.items()})
    else:
        print_lines([line for title, profile in shown.items() for line in ("", title, *profile_lines(profile))][1:])
