"""Hands and the report as plain values, for JSON and for CSV, and hands as Open Hand History."""

import csv
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from pokertui.core.errors import PokerError, printable
from pokertui.core.history.sites.ohh.writing import ohh_text
from pokertui.core.history.store.hands import Listed, hand_of, text_of
from pokertui.core.pushfold.model import Model
from pokertui.core.review.leaks import BANDS, UNGRADED, Finding, Report, Sum
from pokertui.core.system.database import Database
from pokertui.core.system.files import atomic_write

COLUMNS = (
    *("site", "hand_id", "time", "tournament", "bounty", "big_blind", "ante", "big_blind_ante", "players_dealt"),
    *("total_pot", "hero", "hero_cards", "hero_position", "hero_stack", "hero_net"),
)


def hand_values(entry: Listed) -> dict[str, object]:
    facts = entry.facts
    values = (
        *(facts.site, facts.hand_id, facts.time or None, facts.tournament or None, bool(facts.has_bounties)),
        *(_chips(facts.big_blind), _chips(facts.ante), bool(facts.is_big_blind_ante), facts.players),
        *(_chips(facts.stated_pot), facts.hero, facts.cards and facts.cards.split(), facts.position),
        *(_chips(facts.stack), _chips(facts.net)),
    )
    return dict(zip(COLUMNS, values, strict=True))


def report_values(report: Report) -> dict[str, object]:
    model = report.scope.model
    chips, cste = (report.units.get(is_icm, Sum()).cost if model.has_evs else None for is_icm in (False, True))
    counts = {"vpip": report.count("vpip"), "pfr": report.count("pfr"), "first_in_short": report.first_in_short}
    return {
        "model": model.name,
        "hands": report.hands,
        "counts": counts | {"first_in": report.sample("open_limp")},
        "graded": report.graded,
        "not_converged": report.not_converged,
        "not_graded": {choice.replace(" ", "_"): report.ungraded[choice] for choice in UNGRADED},
        "ev_lost_bb": chips,
        "ev_lost_cste_bb": cste,
        "findings": list(map(_finding_values, report.findings)),
        "heat_map": [
            {"position": position, "stack_band": BANDS[band], **_total_values(total, model)}
            for (position, band), total in report.cells.items()
        ],
        "months": [
            {"month": name or None, **_total_values(each, model)} for name, each in sorted(report.months.items())
        ],
        "rates": {
            game: {
                position: {name: {"value": rate.value, "sample": rate.sample} for name, rate in rates.items()}
                for position, rates in positions.items()
            }
            for game, positions in report.rates.items()
        },
    }


def save_histories(store: Database, entries: Iterable[Listed], path: Path) -> list[str]:
    """As Open Hand History, with a blank line after each hand. Gives a sentence for each hand that is left out."""
    left_out = []
    with atomic_write(path) as draft, draft.open("w", encoding="utf-8") as file:
        rest = iter(entries)
        while page := list(islice(rest, 1000)):
            with store.opened() as database:
                for entry in page:
                    try:
                        file.write(ohh_text(hand_of(text_of(database, entry.id), entry)) + "\n\n")
                    except PokerError as error:
                        left_out.append(f"Left out {entry.facts.site} hand {entry.facts.hand_id}: {error}")
    return left_out


def save_hands(entries: Iterable[Listed], path: Path) -> None:
    with atomic_write(path) as draft, draft.open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(COLUMNS)
        writer.writerows(map(_cell, hand_values(entry).values()) for entry in entries)


def _chips(cents: int | None) -> float | None:
    return None if cents is None else cents / 100 if cents % 100 else cents // 100


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    if isinstance(value, list):
        return "".join(value)
    if isinstance(value, str):
        text = printable(value).replace("\n", " ")
        return f"'{text}" if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
    return value


def _total_values(total: Sum, model: Model) -> dict[str, object]:
    return {"spots": total.spots, "mistakes": total.mistakes, "ev_lost": total.cost if model.has_evs else None}


def _finding_values(each: Finding) -> dict[str, object]:
    return {
        "kind": each.leak.kind,
        "position": each.region.position,
        "stack_band": BANDS[each.region.band],
        "payoff_unit": "cste" if each.region.is_icm else "chips",
        "ev_lost_bb": each.cost,
        "mistakes": each.mistakes,
        "spots": each.spots,
        "tentative": each.is_tentative,
        "in_bounty_tournaments": each.in_bounties,
        "notes": each.notes,
    }
