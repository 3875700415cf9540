"""Drafts, copied ranges and links: text that has to keep its meaning."""

import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokertui.core.editor.checking import check
from pokertui.core.editor.draft import Draft
from pokertui.core.editor.fields import GAME, SECTIONS, SIZES, lock_fields
from pokertui.core.editor.last_draft import unsaved_spots
from pokertui.core.errors import PokerError
from pokertui.core.inputs.tomledit import Document
from pokertui.core.inspector.links import Link, wrapped_command
from pokertui.core.inspector.study import open_study
from pokertui.core.postflop.spotfile.keys import read_spot, spot_from, spot_values
from pokertui.core.ranges import Range, parse_range
from pokertui.core.ranges.classes import CELL_NAMES
from pokertui.core.ranges.copying import NOTATIONS, copied_range, wrapped_range
from pokertui.core.ranges.painting import and_better
from pokertui.core.system.samples import sample_spots, solved_samples
from tests.games import BUBBLE, small

FIELDS = [*GAME, *(each for row in (*SIZES, *SECTIONS.values()) for each in row), *lock_fields(0)]


def keys_of(value, key=()):
    if isinstance(value, list) and key == ("locks",):
        value = dict(enumerate(value))
    if not isinstance(value, dict) or key[-1:] == ("strategy",):
        return {key}
    return {found for name, each in value.items() for found in keys_of(each, (*key, name))}


def test_every_key_of_a_spot_has_a_field():
    table = {"positions": ["a", "b"], "starting_stacks": [1, 2], "preflop_action": "x", "vpip": [1, 2], "pfr": [1, 2]}
    table |= {"line": "check", "hand": "AA"}
    rules = {"allin_rule": "invested", "bet_unit": 1, "merge_within": 5}
    spot = small(effective_stack=20, tournament=BUBBLE, table=table, **rules, locks=[{"line": "", "freqs": [1, 0]}])
    assert keys_of(spot_values(spot)) - {field.key for field in FIELDS} == {("version",)}


@pytest.mark.parametrize("path", sample_spots().values(), ids=lambda path: path.stem)
def test_a_sample_is_the_same_spot_after_every_field_is_typed_again(path):
    spot = read_spot(path)
    for draft in (Draft.of_file(path), Draft.of_solution(spot_values(spot), "")):
        texts = {field: text for field in FIELDS if (text := draft.text_of(field))}
        for field, text in texts.items():
            draft.change({field.key: field.value(text)})
        assert spot_from(draft.document.values) == spot
        assert draft.path is None


@settings(max_examples=150)
@given(st.sampled_from(FIELDS), st.text(max_size=12) | st.text("0123456789.,e-[]{}=\"' ax", max_size=8))
def test_anything_typed_is_kept_with_the_comments_or_refused_in_words(field, text):
    draft = Draft.of_file(sample_spots()["river-polar"])
    try:
        draft.set_text(field, text)
    except PokerError:
        assert not draft.is_changed
    assert draft.document.text.startswith("# The textbook river")
    checked = check(Document(draft.document.text).values, draft.settings, 1)
    assert bool(checked.errors) != bool(checked.spot)


@pytest.mark.parametrize(
    "sizes",
    [
        '[Sizings.River]\nBet = "50" # mine',
        'sizings = { river = { bet = "50" } } # mine',
        "sizings.river.bet = '50' # mine",
    ],
)
def test_a_key_is_changed_however_the_file_spells_it(sizes):
    draft = Draft(sizes + "\r\n", "")
    draft.change({("sizings", "river", "bet"): "75", ("sizings", "turn", "bet"): "33", ("starting_pot",): 5})
    assert [draft.document.get(("sizings", street, "bet")) for street in ("turn", "river")] == ["33", "75"]
    assert (draft.document.values["starting_pot"], "# mine" in draft.document.text) == (5, True)


@pytest.mark.parametrize("name", solved_samples())
def test_a_solved_sample_is_of_its_spot_and_converged(name):
    study = open_study(Link(name))
    assert (study.spot, study.solution.converged) == (read_spot(sample_spots()[name]), True)


def test_filling_paints_what_a_plus_sign_means():
    for cell, name in enumerate(CELL_NAMES):
        assert (and_better(cell) == (parse_range(f"{name}+").weights > 0)).all()


@settings(max_examples=20)
@given(st.integers(0, 1000), st.sampled_from(NOTATIONS))
def test_a_copied_range_reads_back_to_a_thousandth(seed, notation):
    random = np.random.default_rng(seed)
    weights = np.where(parse_range(f"{seed % 100}%").weights, 1, random.random(1326) * (random.random(1326) < 0.2))
    text = "\n".join(wrapped_range(copied_range(Range(weights), notation), 80))
    assert parse_range(text).weights == pytest.approx(weights, abs=0.00051)


@settings(max_examples=30)
@given(st.text("ab /'\"$\\-", min_size=1, max_size=60), st.integers(20, 40))
def test_a_folded_link_is_the_same_command_to_a_shell(file, width):
    lines = wrapped_command(Link(file, "check,bet:33").command, width)
    script = 'pokertui() { printf "%s\\n" "$@"; }\n' + "\n".join(lines)
    heard = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True).stdout
    assert heard.split("\n") == ["open", file, "--line", "check,bet:33", ""]
    assert max(map(len, lines)) <= width


def test_a_turn_spot_that_is_given_a_flop_gets_flop_sizes_and_a_new_name_until_that_is_undone():
    draft = Draft.of_file(sample_spots()["turn-40bb"])
    draft.set_text(GAME[1], "Ks7d2c")
    sizings = spot_values(spot_from(draft.document.values))["sizings"]
    assert (sizings["ip"]["flop"], sizings["ip"]["turn"]["bet"]) == ({"bet": "33%", "raise": "60%"}, "33%, 100%")
    assert draft.name == draft.settings.name == "Ks7d2c-BTN-v-BB"
    draft.undo()
    assert (draft.name, draft.is_changed) == ("turn-40bb", False)


def with_pot(draft, pot):
    draft.change({("starting_pot",): pot})
    draft.keep()
    return draft


def kept_pots():
    return sorted(
        each.document.get(("starting_pot",)) for each in [Draft.recalled(), *map(Draft.of_file, unsaved_spots())]
    )


def test_two_open_apps_keep_both_their_unsaved_spots():
    first, second = (Draft.of_file(sample_spots()["river-polar"]).as_if_kept() for _ in range(2))
    for pot in (11, 21, 31):
        with_pot(first, pot), with_pot(second, pot + 1)
        assert kept_pots() == [pot, pot + 1]


def test_an_app_that_begins_from_an_open_apps_spot_does_not_destroy_it():
    first = with_pot(Draft.of_file(sample_spots()["river-polar"]), 11)
    with_pot(Draft.recalled(), 12)
    first.keep()  # as it closes
    assert kept_pots() == [11, 12]


def test_one_app_after_another_sets_nothing_aside():
    with_pot(Draft.of_file(sample_spots()["river-polar"]), 11).keep()
    earlier, replacement = with_pot(Draft.recalled(), 12), Draft.of_file(sample_spots()["turn-40bb"])
    replacement.take_over(earlier)
    with_pot(replacement, 13)
    assert kept_pots() == [13]
