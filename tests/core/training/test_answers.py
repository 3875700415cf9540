import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from pokertui.core.errors import PokerError
from pokertui.core.grading.verdict import PUSH_FOLD, Decision, Setting, postflop_scale, score_of, verdict_on
from pokertui.core.training import answers
from pokertui.core.training.mixing import frequencies_of, rolls_for


def folding(loss, spot="spot", scale=PUSH_FOLD, folds=0.0, margin=0):
    evs, place = None if loss is None else [0, loss], {"spot": spot}
    decision = Decision(
        "pushfold", "nash", spot, "AhKh", ["Fold", "Shove"], [folds, 1 - folds], evs, "bb", scale, place, margin
    )
    return verdict_on(decision, 0)


def test_grades_follow_the_loss():
    grades = ["Best", "Correct", "Inaccuracy", "Wrong", "Blunder"]
    assert [folding(loss).grade for loss in (0, 0.029, 0.03, 0.1, 0.3)] == grades
    assert [folding(loss, scale=postflop_scale(200)).grade for loss in (-1, 0.9, 3.9, 9.9, 10)] == grades
    assert [folding(0.2, folds=folds).grade for folds in (0.09, 0.43, 0.65)] == ["Wrong", "Correct", "Best"]
    assert (folding(None).grade, folding(None, folds=1).grade) == ("Wrong", "Correct")
    assert score_of([folding(0), folding(0.5), folding(None), folding(0.02)]) == (0.5, {"bb": 0.52})


def test_the_review_has_the_worst_first_and_text_stays_text():
    odd = "'); DROP TABLE answers; --"
    verdicts = [folding(0.2, odd), folding(None, "far", margin=9), folding(0), folding(2, "worst")]
    verdicts += [folding(None, "twice", margin=1)] * 2 + [folding(3, "a big pot", postflop_scale(600))]
    for verdict in verdicts:
        answers.record(verdict)
    assert [(each.spot, each.times) for each in answers.mistakes()] == [
        ("worst", 1), (odd, 1), ("a big pot", 1), ("twice", 2), ("far", 1)
    ]  # fmt: skip


def test_progress_is_the_share_of_the_last_twenty():
    for loss in [1] * 20 + [0] * 10:
        answers.record(folding(loss))
    counts, shares = answers.progress("pushfold")
    assert (counts[-1], shares[19], shares[-1]) == (30, 0, 0.5)
    assert not len(answers.progress("postflop")[0])


def test_a_newer_or_a_damaged_history_is_named_and_left_alone(home):
    answers.record(folding(1))
    with closing(sqlite3.connect(path := home / "training.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    for content, message in [(path.read_bytes(), "Upgrade pokertui"), (b"not a database" * 20, "cannot be used")]:
        path.write_bytes(content)
        with pytest.raises(PokerError, match=message):
            answers.record(folding(1))
        assert path.read_bytes() == content


def test_a_loss_within_the_solves_error_is_no_mistake_and_the_reason_fits_the_grade():
    decision = replace(folding(0.5).decision, error=0.6)
    within, beyond = verdict_on(decision, 0), verdict_on(replace(decision, error=0.4), 0)
    assert (within.grade, within.loss, within.reason) == (
        "Correct",
        0,
        "The gap in EV is within the solve's own error.",
    )
    assert (beyond.grade, beyond.reason) == ("Blunder", "Shove is better.")
    assert folding(0.2, folds=0.43).reason == "The solver does this 43% of the time."


def test_rolls_share_out_the_die_and_frequencies_compare_a_run():
    assert rolls_for(folding(0, folds=0.43).decision) == [range(1, 44), range(44, 101)]
    found = frequencies_of([folding(0, folds=0.5), folding(0, folds=0.9)])
    assert (found.yours, found.solvers, found.match) == ([1, 0, 0], pytest.approx([0.7, 0, 0.3]), pytest.approx(0.7))


def test_progress_is_counted_by_group():
    for loss, setting in [(0, ("BB", 9.9)), (1, ("BB", 10)), (0.5, ("UTG", 100)), (0, ())]:
        answers.record(verdict_on(replace(folding(loss).decision, setting=Setting(*setting)), 0))
    assert answers.groups("position") == [("UTG", 1, 0, 0.5), ("BB", 2, 0.5, 0.5), ("", 1, 1, 0)]
    assert [each.name for each in answers.groups("depth")] == ["under 10 bb", "10 to 19 bb", "80 bb or more", ""]


def test_a_right_answer_takes_a_mistake_off_the_list_to_replay():
    for verdict in [folding(0.2, "a"), folding(2, "b"), folding(1, "c"), folding(0, "c")]:
        answers.record(verdict)
    assert [place for _, _, place in answers.unfixed()] == ['{"spot": "b"}', '{"spot": "a"}']
    assert [each.spot for each in answers.mistakes() if each.is_put_right] == ["c"]
