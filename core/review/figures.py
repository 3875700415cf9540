"""The review as plain values, for JSON."""

from collections.abc import Iterator

from pokertui.core.history.facts import POT_TYPES
from pokertui.core.history.hand import STREETS
from pokertui.core.history.player_stats import POSITIONS
from pokertui.core.history.store.scope import CASH, TOURNAMENT, Scope
from pokertui.core.review.decision_store import stored_grades
from pokertui.core.review.findings import Finding, Review
from pokertui.core.review.grades import FAILED
from pokertui.core.review.situations import KINDS, SITUATIONS


def review_values(review: Review) -> dict[str, object]:
    """All but the single grades."""
    streets = zip(STREETS, review.graded, review.mistakes, review.losses, strict=True)
    return {
        "hands": review.hands,
        "decisions": review.decisions,
        "graded": sum(review.graded),
        "not_graded": review.not_graded,
        "ev_lost_bb": round(sum(review.losses), 4),
        "streets": {name: {"graded": n, "mistakes": m, "ev_lost_bb": round(loss, 4)} for name, n, m, loss in streets},
        "findings": [_finding_values(review, each) for each in review.findings],
    }


def grade_values(scope: Scope, *, is_preflop_only: bool) -> Iterator[dict[str, object]]:
    for each in stored_grades(scope, "d.street = 0" if is_preflop_only else "1"):
        if node := each.node:
            column = node.column(each.combo)
            yield {
                "site": each.site,
                "hand_id": each.hand_id,
                "street": STREETS[each.street],
                "situation": SITUATIONS[each.situation],
                "action": each.action,
                "best": each.best,
                "ev_lost_bb": each.loss,
                "grade": each.grade,
                "notes": node.notes_for(each.combo),
                "model": node.model,
                "payoff_unit": "cste" if node.is_icm else "chips",
                "exploitability_bb": node.exploitability,
                "error_bb": node.error,
                "less_sure": node.is_unsure,
                "actions": node.actions,
                "frequencies": [shares[column] for shares in node.strategy],
                "evs": [evs[column] for evs in node.evs],
            }


def failures(scope: Scope) -> list[dict[str, object]]:
    """Each hand that failed to solve, once."""
    found = {each.hand: each for each in stored_grades(scope, f"d.reason = '{FAILED}'")}
    return [{"site": each.site, "hand_id": each.hand_id, "reason": each.detail} for each in found.values()]


def _finding_values(review: Review, finding: Finding) -> dict[str, object]:
    habit = finding.habit
    return {
        "name": habit.name,
        "game": CASH if habit.is_cash else TOURNAMENT,
        "street": STREETS[habit.street],
        "pot_type": POT_TYPES[habit.pot_type] if habit.street else None,
        "position": POSITIONS[habit.position],
        "situation": SITUATIONS[habit.situation],
        "kind": KINDS[habit.kind],
        "payoff_unit": "cste" if habit.is_icm else "chips",
        "ev_lost_bb": round(finding.cost, 4),
        "bb_per_100": round(review.per_hundred(finding.cost), 4),
        "mistakes": finding.mistakes,
        "less_sure": finding.unsure,
        "spots": finding.spots,
        "tentative": finding.is_tentative,
        "played": {name: round(share, 4) for name, share in zip(habit.classes, finding.taken, strict=True)},
        "solution": {name: round(share, 4) for name, share in zip(habit.classes, finding.solved, strict=True)},
    }
