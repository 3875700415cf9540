"""The review in words, for the app and the commands."""

from pokertui.core.review.findings import Finding, Review
from pokertui.core.review.grades import REASONS, WAITING
from pokertui.core.review.leaks import FIRM_SPOTS
from pokertui.core.review.solved_node import SolvedNode
from pokertui.screens.text.words import counted

CAVEAT = "Approximate: the solves use few sizes, and assume that your opponents play as the solver does."


def totals_text(review: Review) -> str:
    graded = f"{sum(review.graded):,} of {counted(review.decisions, 'decision')} graded"
    return f"{counted(review.hands, 'hand')}, {graded}, {sum(review.losses):,.1f} bb lost"


def error_text(node: SolvedNode) -> str:
    error = "under 0.001" if node.error < 0.001 else f"{float(f'{node.error:.2g}'):g}"
    return f"{'less sure, ' * node.is_unsure}solve's error {error} {node.unit}"


def not_graded_text(review: Review) -> str:
    """Empty if every decision has a grade, or is waiting for one."""
    parts = [f"{count:,} {REASONS[reason]}" for reason, count in review.not_graded.items() if reason != WAITING]
    return f"Not graded: {'; '.join(parts)}." if parts else ""


def shares_text(finding: Finding) -> str:
    """How often the hero took each action, beside the solution with the same hands."""

    def shares(values: tuple[float, ...]) -> str:
        named = zip(finding.habit.classes, values, finding.taken, finding.solved, strict=True)
        return ", ".join(f"{name} {value:.0%}" for name, value, *both in named if any(both))

    return f"You: {shares(finding.taken)}. Solver: {shares(finding.solved)}."


def finding_notes(finding: Finding) -> list[str]:
    notes = {
        f"Tentative: under {FIRM_SPOTS} spots.": finding.is_tentative,
        f"{finding.unsure:,} of its {counted(finding.mistakes, 'grade')} less sure.": finding.unsure,
        "Under ICM, prize money is converted to big blinds.": finding.habit.is_icm,
    }
    return [note for note, applies in notes.items() if applies]
