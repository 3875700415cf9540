"""The report: mistakes grouped by position, stack and kind, and ranked by what they cost."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from pokertui.core.grading.verdict import BEST, CORRECT
from pokertui.core.history.pushfold_spots import (
    AWAY,
    BOUNTY,
    CALLING,
    CROWDED,
    FIRST_IN,
    FLAT_CALL,
    FOLDED,
    LIMPED,
    PLAYED,
    RAISED_SMALL,
    TOO_DEEP,
    UNUSUAL,
)
from pokertui.core.history.rates import ALL, Rates, rates_of
from pokertui.core.history.store.hands import GRADED, HAS_BOUNTIES, IS_ICM, Listed, listed_hands
from pokertui.core.history.store.scope import Scope

BANDS = ("0-5", "5-10", "10-15", "15-20")  # of effective big blinds. Each includes its upper end
KINDS = {
    (FIRST_IN, FOLDED): "missed shove",
    (FIRST_IN, PLAYED): "over-shove",
    (CALLING, FOLDED): "missed call",
    (CALLING, PLAYED): "loose call",
}
UNGRADED = {
    LIMPED: "limps",
    RAISED_SMALL: "small raises",
    FLAT_CALL: "flat calls with chips behind",
    TOO_DEEP: "short shoves at you, over 20bb deep",
    AWAY: "folds while away",
    BOUNTY: "bounties that cannot be priced",
    CROWDED: "spots with too many players all-in",
    UNUSUAL: "spots that the model does not cover",
}
FIRM_SPOTS = 8  # under which a finding is tentative
MAX_LISTED = 5000
_BAND = "(h.depth > 5) + (h.depth > 10) + (h.depth > 15)"
_MISTAKE = f"g.grade NOT IN ('{BEST}', '{CORRECT}')"
_CHOICE = "coalesce(g.reason, h.choice)"


@dataclass
class Sum:
    spots: int = 0  # that are graded
    mistakes: int = 0
    cost: float = 0.0  # in big blinds. Chips and cste are added here, and kept apart in findings

    def add(self, spots: int, mistakes: int, cost: float) -> None:
        self.spots, self.mistakes, self.cost = self.spots + spots, self.mistakes + mistakes, self.cost + cost


class Region(NamedTuple):
    position: str
    band: int
    spot: str
    is_icm: bool


class Leak(NamedTuple):
    """One kind of mistake in one region."""

    region: Region
    choice: str

    @property
    def kind(self) -> str:
        return KINDS[self.region.spot, self.choice]

    @property
    def name(self) -> str:
        name = f"{self.region.position} {BANDS[self.region.band]}bb {self.kind}"
        return f"{name}, ICM" if self.region.is_icm else name


class Finding(NamedTuple):
    region: Region
    choice: str
    spots: int  # graded in its region, however they were played
    mistakes: int
    cost: float | None  # None under a chart
    distance: float  # from a chart's threshold, summed
    in_bounties: int  # of the mistakes

    @property
    def leak(self) -> Leak:
        return Leak(self.region, self.choice)

    @property
    def is_tentative(self) -> bool:
        return self.spots < FIRM_SPOTS

    @property
    def notes(self) -> list[str]:
        notes = {
            f"Tentative: under {FIRM_SPOTS} spots.": self.is_tentative,
            "Above 15bb this compares only shoving with folding: good players also raise small.": self.region.band == 3
            and self.region.spot == FIRST_IN,
            "Under ICM, the cost is prize equity in cste bb: what that many big blinds are worth.": self.region.is_icm,
            "Some came in bounty tournaments, and their costs count the bounties.": self.in_bounties,
        }
        return [note for note, applies in notes.items() if applies]


@dataclass
class Report:
    scope: Scope
    rates: Rates
    stored: int  # hands in the store, whatever the filters
    findings: list[Finding] = field(default_factory=list)
    cells: dict[tuple[str, int], Sum] = field(default_factory=lambda: defaultdict(Sum))  # by position and band
    months: dict[str, Sum] = field(default_factory=lambda: defaultdict(Sum))
    units: dict[bool, Sum] = field(default_factory=lambda: defaultdict(Sum))  # in chips, and under ICM
    ungraded: Counter[str] = field(default_factory=Counter)
    first_in_short: int = 0
    waiting: int = 0
    not_converged: int = 0

    def count(self, rate: str) -> int:
        """How often the hero did this, in all games."""
        return round(sum(game[ALL][rate].total for game in self.rates.values()))

    def sample(self, rate: str) -> int:
        """How often the hero had the chance to."""
        return sum(game[ALL][rate].sample for game in self.rates.values())

    @property
    def hands(self) -> int:
        """That have a hero."""
        return self.sample("vpip")

    @property
    def graded(self) -> int:
        return sum(each.spots for each in self.units.values())


def report_of(scope: Scope, rates: Rates | None = None) -> Report:
    """From the grades that there are so far. Grades do not change the rates, so those may be given."""
    query = f"""SELECT h.position, {_BAND}, h.spot, {IS_ICM}, {_CHOICE}, substr(h.time, 1, 7), count(*),
        count(g.grade), total({_MISTAKE}), total(g.loss * ({_MISTAKE})), total(g.margin * ({_MISTAKE})),
        total(CASE WHEN {_MISTAKE} THEN {HAS_BOUNTIES} END), total(NOT g.converged)
        FROM {GRADED} WHERE h.spot NOT NULL AND {scope.condition} GROUP BY 1, 2, 3, 4, 5, 6"""
    with scope.store.opened() as database:
        stored = database.execute("SELECT count(*) FROM hands").fetchone()[0]
        report = Report(scope, rates or rates_of(database, scope), stored)
        rows = database.execute(query, scope.parameters).fetchall()
    spots, found = Counter[Region](), dict[tuple[Region, str], Finding]()
    for position, band, spot, is_icm, choice, month, count, graded, *totals in rows:
        wrong, cost, distance, bounties, unsure = totals
        region, mistakes = Region(position, band, spot, bool(is_icm)), round(wrong)
        if spot == FIRST_IN:
            report.first_in_short += count
        if choice in UNGRADED:
            report.ungraded[choice] += count
            continue
        report.waiting, report.not_converged = report.waiting + count - graded, report.not_converged + round(unsure)
        spots[region] += graded
        if graded:
            for total in (report.cells[position, band], report.months[month], report.units[region.is_icm]):
                total.add(graded, mistakes, cost)
        if mistakes:
            old = found.get((region, choice), Finding(region, choice, 0, 0, 0, 0, 0))
            cost = old.cost + cost if scope.model.has_evs else None
            sums = old.mistakes + mistakes, cost, old.distance + distance, old.in_bounties + round(bounties)
            found[region, choice] = Finding(region, choice, 0, *sums)
    report.findings = sorted(
        (each._replace(spots=spots[each.region]) for each in found.values()),
        key=lambda each: (-(each.cost or 0), -each.mistakes, -each.distance),
    )
    return report


def hands_behind(scope: Scope, group: Finding | str | None, most: int = MAX_LISTED) -> list[Listed]:
    """A finding's mistakes with the worst first; or with the newest first, one ungraded choice's hands, or all."""
    if not isinstance(group, Finding):
        assert group is None or group in UNGRADED
        return listed_hands(scope, f"{_CHOICE} = '{group}'" if group else "1", "h.time DESC, h.id DESC", most)
    position, band, spot, is_icm = group.region
    condition = f"""{_MISTAKE} AND (h.position, {_BAND}, h.spot, {IS_ICM}, h.choice)
        = ('{position.replace("'", "")}', {band}, '{spot}', {is_icm:d}, '{group.choice}')"""
    return listed_hands(scope, condition, "g.loss DESC, g.margin DESC", most)
