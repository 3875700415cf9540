"""`pokertui import`, `hands`, `leaks` and `payouts`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pokertui.core.errors import PokerError, errors_at, printable, quoted
from pokertui.tui.console.flags import chosen_model, model_option
from pokertui.tui.console.hand_filters import chosen_scope, hand_filters
from pokertui.tui.console.output import json_option, print_json, tell

if TYPE_CHECKING:
    from pokertui.core.history.store.payouts import Event

_SITE = click.option("--site", default="", help="Only this site, such as pokerstars or ggpoker.")


@click.command("import")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--hero", default="", metavar="NAME", help="The player to study, where that name is dealt in.")
@click.option("--again", is_flag=True, help="Read every stored hand again from its text. An upgrade does so unasked.")
@json_option
def import_command(paths: tuple[Path, ...], hero: str, again: bool, as_json: bool) -> None:
    """Import hand histories from files, folders and zip archives.

    The site and the encoding are detected. Importing twice adds nothing.

    \b
    Example:
      pokertui import ~/PokerStars/HandHistory gg-export.zip
    """
    from pokertui.core.history.importing.importer import Tally, import_hands, read_again
    from pokertui.core.history.store.hands import has_hero
    from pokertui.screens.text.leaks import skip_lines, tally_text
    from pokertui.tui.console.progress import work_bar

    if bool(paths) == again:
        raise PokerError("give the files or folders to import, or else --again.")
    with work_bar("importing") as show:

        def report(tally: Tally) -> None:
            show(tally.share, f"{tally.imported + tally.duplicates:,} hands")

        tally = read_again(report) if again else import_hands(paths, printable(hero), report)
    if as_json:
        names = ("imported", "duplicates", "summaries", "skipped", "skipped_count", "unsure_dates", "unsure_heroes")
        print_json({name: getattr(tally, name) for name in names})
        return
    for line in skip_lines(tally):
        tell(line)
    click.echo(f"Read {tally.duplicates:,} hands again." if again else tally_text(tally))
    if hero and not has_hero(printable(hero)):
        tell(f"note: no hand has a player called {quoted(hero)}. Letter case counts.")
    elif tally.heroless > tally.imported / 2:
        tell(
            f"{tally.heroless:,} have no hero, so they show no leaks. Import them with --hero and a name at the table."
        )


@click.command()
@hand_filters
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Write .csv, or .ohh for a tracker.")
@json_option
def hands(out: Path | None, as_json: bool, **filters: Any) -> None:
    """List the imported hands, in the order of their import.

    \b
    Example:
      pokertui hands --since 2024-01 --out january.csv
      pokertui hands --site ggpoker --out hands.ohh
    """
    import msgspec

    from pokertui.core.history.sites.ohh.writing import OPENING
    from pokertui.core.history.store.hands import every_hand
    from pokertui.core.review.export import COLUMNS, hand_values, save_hands, save_histories
    from pokertui.core.system.files import check_own_table
    from pokertui.screens.text.leaks import HAND_HEADING, hand_line

    entries, count = every_hand(scope := chosen_scope(filters)), 0
    if out and (as_json or out.suffix.lower() not in (".csv", ".ohh")):
        raise PokerError("--out writes CSV or Open Hand History: end the name in .csv or .ohh, and leave out --json.")
    if out:
        if out.suffix.lower() == ".csv":
            check_own_table(out, ",".join(COLUMNS[:5]))
            save_hands(entries, out)
        else:
            check_own_table(out, OPENING)
            for line in save_histories(scope.store, entries, out):
                tell(printable(line))
        tell(f"Wrote {out}")
        return
    for count, entry in enumerate(entries, 1):
        if count == 1 and not as_json:
            click.echo(HAND_HEADING)
        start = b"[" if count == 1 else b",\n"
        click.echo(start + msgspec.json.encode(hand_values(entry)) if as_json else hand_line(entry), nl=not as_json)
    if as_json:
        click.echo("]" if count else "[]")
    elif not count:
        tell("No hands. `pokertui import PATH` adds some, and filters may be hiding others.")


@click.command()
@hand_filters
@model_option
@json_option
def leaks(model: str | None, as_json: bool, **filters: Any) -> None:
    """Your push/fold mistakes by cost, and rates by position.

    Hands that have no grade yet are graded first. Ctrl-C keeps those that are done.

    \b
    Example:
      pokertui leaks --since 2024-01 --site pokerstars
    """
    from pokertui.core.review.export import report_values
    from pokertui.core.review.grader import grade_hands
    from pokertui.core.review.leaks import report_of
    from pokertui.screens.text.printed.leaks_page import report_lines
    from pokertui.tui.console.progress import work_bar

    scope = chosen_scope(filters, chosen_model(model))
    with work_bar("grading") as show:
        grade_hands(scope, lambda done, total: show(done / total, f"{done:,} of {total:,} spots"))
    report = report_of(scope)
    if as_json:
        print_json(report_values(report))
    else:
        click.echo("\n".join(map(printable, report_lines(report))))


@click.command()
@click.argument("tournament", default="")
@click.argument("prizes", default="")
@click.option("--from-hand", default="", metavar="ID", help="The first hand of the final table.")
@click.option("--single-table", is_flag=True, help="The whole event was one table.")
@click.option("--structure", default="", metavar="NAME|FILE", help="A whole structure, for every hand of the event.")
@click.option("--remove", is_flag=True, help="Grade it in chips again.")
@click.option("--title", default="", metavar="TEXT", help="Every tournament whose title has this in it.")
@_SITE
def payouts(
    tournament: str,
    prizes: str,
    from_hand: str,
    single_table: bool,
    structure: str,
    remove: bool,
    title: str,
    site: str,
) -> None:
    """Attach prizes to tournaments, to grade them under ICM.

    TOURNAMENT is one number, or several with commas. With nothing to attach, it lists the tournaments.
    Prizes alone hold from the start of the final table, where the hands show that.

    \b
    Examples:
      pokertui payouts 3688115389 50,30,20 --single-table
      pokertui payouts 3688115390 30,20,14,10.5,8,6.5,5,3.5,2.5 --from-hand 247946884164
      pokertui payouts --title "Spin" --structure spin-and-go
    """
    from pokertui.core.history.store.payouts import attach, events, find_event
    from pokertui.core.tournament.keys import named_structure
    from pokertui.core.tournament.structure import structure_of
    from pokertui.screens.text.leaks import tournament_line

    scope = chosen_scope({"site": site})
    numbers = [printable(each.strip().removeprefix("#")) for each in tournament.split(",") if each.strip()]

    def fitting() -> list["Event"]:
        titled = (each for each in events(scope) if title.casefold() in each.title.casefold())
        return [each for each in titled if each.number in numbers or not numbers]

    if prizes or from_hand or single_table or structure or remove:
        if prizes and len(numbers) == 1 and not (from_hand or single_table or structure or remove):
            from_hand = next((each.final_hand for each in events(replace(scope, tournament=numbers[0]))), "")
        if bool(from_hand) + single_table + bool(structure) + remove != 1 or bool(prizes) == bool(remove or structure):
            raise PokerError(
                "prizes alone apply only where the table is the whole field. "
                "Give them with --single-table or --from-hand, or else give --structure or --remove."
            )
        for number in numbers or ([] if title else [""]):
            find_event(replace(scope, tournament=number))
        if not (chosen := fitting()):
            raise PokerError(f"--title: no imported tournament has {quoted(title)} in its title.")
        with errors_at("the payouts" if prizes else "--structure"):
            found = named_structure(structure) if structure else None
            if prizes:
                found = replace(structure_of(prizes), is_one_table=True)
        attach(scope, chosen, found, printable(from_hand.strip().removeprefix("#")))
    for each in (listed := fitting()):
        click.echo(tournament_line(each))
    if not listed:
        tell("No such tournament has been imported." if tournament or title else "No tournament has been imported.")
