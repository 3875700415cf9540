"""What `pokertui review` prints."""

from collections.abc import Iterator

from pokertui.core.history.hand import STREETS
from pokertui.core.review.findings import Review
from pokertui.screens.text import review as wording
from pokertui.screens.text.words import counted

_SHOWN = 15  # findings


def review_lines(review: Review) -> Iterator[str]:
    if not review.hands:
        yield "No hands with a hero. `pokertui import PATH` adds some, and filters may be hiding others."
        return
    yield from (wording.totals_text(review), wording.CAVEAT)
    yield f"\n{'':10}{'graded':>8}{'mistakes':>10}{'bb lost':>10}{'bb/100':>9}"
    for street, graded, mistakes, loss in zip(STREETS, review.graded, review.mistakes, review.losses, strict=True):
        if graded:
            yield f"{street.title():10}{graded:8,}{mistakes:10,}{loss:10.1f}{review.per_hundred(loss):9.1f}"
    yield "\nFindings, the costliest first" if review.findings else "\nNo mistakes were found."
    has_both = len({each.habit.is_cash for each in review.findings}) > 1
    for each in review.findings[:_SHOWN]:
        yield each.habit.name + ((" (cash)" if each.habit.is_cash else " (tournaments)") if has_both else "")
        cost = f"{each.cost:.1f} bb, {review.per_hundred(each.cost):.1f} bb/100"
        yield f"    {cost}. {counted(each.mistakes, 'mistake')} in {counted(each.spots, 'spot')}. " + " ".join(
            [wording.shares_text(each), *wording.finding_notes(each)]
        )
    if len(review.findings) > _SHOWN:
        yield f"{len(review.findings) - _SHOWN:,} more are in the app, and in --json."
    if words := wording.not_graded_text(review):
        yield f"\n{words}"
    if review.waiting:
        yield f"{counted(review.waiting, 'decision')} not reviewed yet. `pokertui review` goes on."
