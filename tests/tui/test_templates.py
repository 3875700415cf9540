"""Tree templates, rake presets and pruning, from the command line."""

import pytest

from pokertui.core.editor.draft import Draft
from pokertui.core.postflop.spotfile.keys import read_spot, spot_from
from pokertui.core.postflop.spotfile.templates import saved_path, shipped_templates, suited_tree, template_named
from pokertui.core.system.samples import find_spot
from tests.program import pokertui, pokertui_json


def nodes(*words):
    return pokertui_json("solve", *words, "--dry-run")["nodes"]["decision"]


@pytest.mark.parametrize(("pot", "stakes"), [("single-raised", (5.5, 97.5)), ("3-bet", (22, 89)), ("4-bet", (48, 76))])
def test_each_pot_has_three_sizes_of_tree_and_each_is_smaller_with_no_lead(pot, stakes):
    game = ("flop-3bet-sb-vs-btn", "--pot", stakes[0], "--stack", stakes[1], "--tree")
    counts = [
        [nodes(*game, f"{pot}-{size}{lead}") for lead in ("-no-lead", "")] for size in ("quick", "standard", "thorough")
    ]
    assert all(without < whole for without, whole in counts)
    assert counts[0][1] < counts[1][1] < counts[2][1]


def test_every_shipped_template_replaces_a_draft_s_tree_with_no_note():
    for kind in ("trees", "rakes"):
        for template in shipped_templates(kind).values():
            draft = Draft.of_file(find_spot("flop-3bet-sb-vs-btn"))
            draft.take_template(kind, template)
            game = {
                key: draft.document.values[key]
                for key in ("board", "oop_range", "ip_range", "starting_pot", "effective_stack")
            }
            spot, alone = spot_from(draft.document.values, is_typed=True), spot_from(game | template)
            assert (spot.sizings, spot.notes) == (alone.sizings, ()) if kind == "trees" else spot.rake == alone.rake


def test_a_pot_s_template_goes_by_its_raises_and_its_raiser():
    found = [suited_tree(*pot) for pot in [(0, None), (1, 1), (2, 0), (4, 1)]]
    assert found == [
        "single-raised-quick",
        "single-raised-standard-no-lead",
        "3-bet-standard",
        "4-bet-standard-no-lead",
    ]


def test_a_tree_and_a_rake_are_saved_used_and_removed_by_name(tmp_path):
    text = find_spot("turn-btn-vs-bb").read_text() + '\n[[edits]]\nline = ""\nadd = "222"\n'
    (file := tmp_path / "mine.toml").write_text("rake = { percent = 3, cap = 2 }\n" + text)
    pokertui("templates", "My Tree", "--from", file)
    pokertui("templates", "club", "--rake", "--from", file)
    assert "3.0%, up to 2.0" in pokertui("templates").stdout
    words = ("turn-btn-vs-bb", "--tree", "my-tree", "--rake", "CLUB", "--save-spot", tmp_path / "same.toml")
    assert nodes(*words) > nodes("turn-btn-vs-bb")
    assert read_spot(tmp_path / "same.toml") == read_spot(file)
    draft = Draft.of_file(find_spot("turn-btn-vs-bb"))
    draft.take_template("trees", template_named("trees", "my tree"))
    assert spot_from(draft.document.values).edits == read_spot(file).edits
    pokertui("templates", "my tree", "--remove")
    assert "no tree template called" in pokertui("templates", "my tree", status=2).stderr
    assert "ships with pokertui" in pokertui("templates", "3-bet-quick", "--from", file, status=2).stderr


def test_a_mistake_in_a_saved_template_is_named():
    pokertui("templates", "mine", "--from", "turn-btn-vs-bb")
    saved_path().write_text('version = 1\n[trees.mine]\nboard = "AsKsQs"\n')
    assert "'mine', board: unknown key" in pokertui("solve", "turn-btn-vs-bb", "--tree", "mine", status=2).stderr


def test_a_pruned_spot_is_smaller_and_worth_nearly_the_same(tmp_path):
    whole = pokertui_json("solve", "turn-btn-vs-bb", "--out", tmp_path / "a.solution", "--target-exploitability", 0.1)
    found = pokertui_json("prune", tmp_path / "a.solution", "--out", tmp_path / "lean.toml")
    lean = pokertui_json("solve", tmp_path / "lean.toml", "--no-save")
    assert found["storage_bytes"] == {"before": whole["storage_bytes"], "after": lean["storage_bytes"]}
    assert lean["storage_bytes"] < whole["storage_bytes"]
    pot = read_spot(tmp_path / "lean.toml").pot / 100
    assert lean["ev"]["pot_share"] == pytest.approx(whole["ev"]["pot_share"], abs=0.005 * pot)
    assert (
        "a different file has that name"
        in pokertui("prune", tmp_path / "a.solution", "--under", 9, "--out", tmp_path / "lean.toml", status=2).stderr
    )
