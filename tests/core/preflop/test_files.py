"""Preflop files, HoldemResources exports, saved solutions, the cache, and what ships."""

import json
import shutil
import tomllib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.postflop.spotfile.keys import spot_from as postflop_spot
from pokertui.core.postflop.spotfile.templates import shipped_templates, template_named
from pokertui.core.preflop.game.tree import build_tree
from pokertui.core.preflop.opening import Source, is_table, read_table, read_tree
from pokertui.core.preflop.presets import FIRST_TABLES, presets_of, typed_tables
from pokertui.core.preflop.solution import library
from pokertui.core.preflop.solution.files import open_solution, save_solution
from pokertui.core.preflop.solution.flop_spots import flop_text, flop_values
from pokertui.core.preflop.solution.library import at_hand, model_revision, shipped_tables
from pokertui.core.preflop.solving import solved
from pokertui.core.preflop.spotfile.keys import spot_from, spot_text
from pokertui.core.ranges import parse_range
from tests.preflop import solved_table

EVERY_KEY = {
    "name": "Mine",
    "stacks": [4000, 2500, 6100],
    "blinds": "50/100",
    "ante": 10,
    "straddle": 200,
    "rake": {"percent": "0.1%", "cap": 2, "without_flop": True},
    "tree": {"template": "cash", "open": "2.5, a", "limp": "sb bu"},
    "nodes": [{"line": "fold", "sizes": "6bb", "call": False}],
    "locks": [{"line": "fold", "ranges": {"raise": "TT+,AKs:0.5"}}, {"line": "", "strategy": {"AA": {"call": 1}}}],
    "target": 0.01,
    "max_iterations": 30,
}


def test_a_spot_reads_back_from_its_own_file():
    spot = spot_from(EVERY_KEY)
    assert (spot.table.stacks, spot.straddle, spot.template.changes["limp"]) == ((40, 25, 61), 2, "BTN, SB")
    assert spot_from(tomllib.loads(spot_text(spot))) == spot


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"rake": {"percent": 0.05}}, r"rake\.percent: 0\.05 has two readings"),
        ({"rake": {"cap": 3}}, r"rake\.percent: missing"),
        ({"rake": {"percent": 5}, "payouts": [1]}, "not raked"),
        ({"straddle": 1}, "no straddle"),
        ({"straddle": 2, "stacks": [9, 9]}, "third player"),
        ({"tree": "cahs"}, "Did you mean 'cash'"),
        ({"tree": {"three_bet_ip": 3}}, r"tree\.three_bet_ip: 3 has two readings"),
        ({"tree": {"limp": "MP"}}, "not a position"),
        ({"locks": [{"line": "", "ranges": {"call": "AA", "raise": "AA"}}]}, "AA is given 200%"),
        ({"locks": [{"line": "", "freqs": {"call": 0.5}}]}, r"add up to 0\.5"),
        ({"nodes": [{"line": "dance", "sizes": "a"}]}, r"nodes\[1\]\.line: 'dance' is not an action"),
        ({"version": 2}, "newer pokertui"),
    ],
)
def test_a_mistake_is_named_with_its_key(keys, cause):
    with pytest.raises(PokerError, match=cause):
        spot_from({"stacks": [50, 50, 50]} | keys)


ANY_VALUE = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers(-3, 400)
    | st.sampled_from(["", "a", "3x", "AA", "fold", "all"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["line", "sizes", "ranges", "freqs", "call", "open", "limp", "percent", "AA"]),
            inner,
            max_size=3,
        )
    ),
    max_leaves=5,
)


@given(st.sampled_from(list(EVERY_KEY)), ANY_VALUE)
def test_any_value_is_read_or_refused(key, value):
    try:
        spot = spot_from(EVERY_KEY | {key: value})
    except PokerError:
        return
    assert spot_from(tomllib.loads(spot_text(spot))) == spot


def test_a_tree_file_may_be_its_keys_alone_or_a_whole_table(tmp_path):
    (bare := tmp_path / "bare.toml").write_text('Open = "2.2"\nLIMP = "all"\n')
    (whole := tmp_path / "whole.toml").write_text('stacks = [9, 9]\n[tree]\nopen = 2.2\nlimp = "all"\n')
    first, second = (read_table("spin-25bb").under(read_tree(str(each))).spot for each in (bare, whole))
    assert first == second
    assert (first.table.stacks, first.template.changes) == ((25, 25, 25), {"open": "2.2bb", "limp": "all"})
    assert (is_table(str(whole)), is_table(str(bare)), is_table("turn-40bb")) == (True, False, False)


def step(kind, amount=0, node=None):
    return {"type": kind, "amount": amount} | ({} if node is None else {"node": node})


@pytest.fixture
def export(tmp_path):
    """Three seats at 50/100 with an ante. After the button's open and a shove, the big blind has no node."""
    (folder := tmp_path / "My export" / "nodes").mkdir(parents=True)
    settings = {
        "handdata": {"stacks": [2010, 1510, 3010], "blinds": [100, 50, 10], "anteType": "REGULAR"},
        "eqmodel": {"id": "chipev", "raked": True, "rakepct": 0.05, "rakecap": 200, "nfnd": True},
    }
    nodes = [
        (0, [step("F", 0, 1), step("R", 225, 3)]),
        (1, [step("F"), step("C", 50, 2)]),
        (2, [step("C"), step("R", 3000, 5)]),
        (1, [step("F", 0, 6), step("R", 1500, 4)]),
        (0, [step("F"), step("C", 1275)]),
        (1, [step("F"), step("C", 1400)]),
        (2, [step("F"), step("C", 125)]),
    ]
    (folder.parent / "settings.json").write_text(json.dumps(settings))
    for number, (player, actions) in enumerate(nodes):
        (folder / f"{number}.json").write_text(
            json.dumps({"player": player, "street": 0, "actions": actions, "hands": {}})
        )
    return folder.parent


def test_an_export_gives_its_table_and_exactly_its_tree(export):
    zips = [
        shutil.make_archive(export.parent / name, "zip", *where)
        for name, where in [("a", [export]), ("b", [export.parent, export.name])]
    ]
    for name in (export, export / "settings.json", *zips):
        assert is_table(str(name))
        tree = build_tree(spot := read_table(str(name)).spot)
        assert (spot.table.stacks, spot.table.ante, spot.rake) == ((20.1, 15.1, 30.1), 0.1, (5, 2, False))
        assert sorted(map(tree.line, tree.endings)) == [
            *("fold,call,allin,call", "fold,call,allin,fold", "fold,call,call", "fold,fold"),
            *(
                "raise:2.25,allin,fold,call",
                "raise:2.25,allin,fold,fold",
                "raise:2.25,fold,call",
                "raise:2.25,fold,fold",
            ),
        ]


def test_an_export_with_branches_left_out_says_so(export):
    (export / "nodes" / "6.json").unlink()
    source = read_table(str(export))
    assert "leaves out 1 branch" in source.notes[0]
    assert (tree := build_tree(source.spot)).labels(tree.find("raise,fold"))[-1] == "allin"


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("settings.json", ('"chipev"', '"mtticm"'), "'mtticm', is not read"),
        ("settings.json", ("REGULAR", "BUTTON"), "ante is of a kind"),
        ("settings.json", ("[2010", '["many"'), r"settings\.json: not as HoldemResources writes it"),
        ("nodes/4.json", ('"amount": 1275', '"amount": 1275, "node": 0'), "two actions lead to node 0"),
        ("nodes/5.json", ('"player": 1', '"player": 0'), "node 5 does not follow"),
        ("nodes/1.json", ('"C"', '"Z"'), "'Z' is not an action"),
        ("nodes/1.json", ("{}", " " * (1 << 20) + "{}"), "larger than 1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_export_that_cannot_be_read_says_why(export, name, change, cause):
    (export / name).write_text((export / name).read_text().replace(*change))
    with pytest.raises(PokerError, match=cause):
        read_table(str(export))


def test_a_saved_solution_opens_the_same(tmp_path):
    save_solution(solution := solved_table(**EVERY_KEY), path := tmp_path / "mine.preflop")
    opened = open_solution(path)
    assert (opened.spot, opened.summary) == (solution.spot, solution.summary)
    for name in ("strategy", "evs", "frequencies"):
        assert np.array_equal(getattr(opened, name), getattr(solution, name))
    assert np.array_equal(opened.tree.put, solution.tree.put)


def test_a_damaged_or_newer_solution_is_refused_and_another_file_is_not_replaced(tmp_path):
    save_solution(solution := solved_table(**EVERY_KEY), path := tmp_path / "mine.preflop")
    data, random = path.read_bytes(), np.random.default_rng(0)
    for at in random.integers(20, len(data), 20):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 64]) + data[at + 1 :]):
            path.write_bytes(damaged)
            with pytest.raises(PokerError, match="damaged"):
                open_solution(path)
    path.write_bytes(data.replace(b"preflop 1", b"preflop 2", 1))
    with pytest.raises(PokerError, match="newer pokertui"):
        open_solution(path)
    path.write_text("my notes")
    with pytest.raises(PokerError, match="left alone"):
        save_solution(solution, path)


def test_the_cache_knows_a_game_under_another_name_or_in_chips_and_stays_in_its_limit(home, monkeypatch):
    spot = spot_from({"stacks": [11, 11]})
    assert at_hand(spot) is None
    created = solved(spot).summary.seconds
    again = at_hand(spot_from({"name": "Mine", "stacks": [2200, 2200], "blinds": "100/200"}))
    assert (again.summary.seconds, again.spot.name) == (created, "Mine")
    (path,) = (home / "preflop-cache").iterdir()
    monkeypatch.setattr(library, "MAX_CACHE_BYTES", 1.8 * path.stat().st_size)
    solved(spot_from({"stacks": [12, 12]}))
    assert (at_hand(spot), len(list(path.parent.iterdir()))) == (None, 1)


@pytest.mark.parametrize("name", shipped_tables())
def test_a_table_that_ships_is_of_todays_model_and_tree(name):
    solution = open_solution(library.shipped_path(name))
    assert (solution.spot, solution.summary.model) == (shipped_tables()[name], model_revision()), "make preflop-tables"
    assert np.array_equal(solution.tree.put, build_tree(solution.spot).put)
    assert solution.converged


RELEASED_PRESETS = [
    *(
        f"{pair}, single-raised, 6-max"
        for pair in ["UTG v BB", "HJ v BB", "CO v BB", "BTN v BB", "SB v BB", "UTG v BTN"]
    ),
    *(f"{pair}, 3-bet pot, 6-max" for pair in ["SB v BTN", "BB v BTN", "BTN v CO", "BTN v UTG", "BB v SB"]),
    *("BTN v SB, 4-bet pot, 6-max", "CO v BTN, 4-bet pot, 6-max"),
    *("BTN v BB, single-raised, heads-up", "BB v BTN, 3-bet pot, heads-up", "BTN v BB, 4-bet pot, heads-up"),
]


def test_every_preset_is_a_spot_that_accounts_for_every_chip_and_the_released_names_remain():
    names = set()
    for solution in (at_hand(shipped_tables()[name]) for name in FIRST_TABLES):
        for preset in (each for each in presets_of(solution) if each.spot == solution.spot):
            names.add(preset.name)
            node = solution.tree.find(preset.line)
            spot = postflop_spot(
                flop_values(solution, node) | {"board": "9s 7d 2c", "sizings": {"flop": {"bet": "50"}}}
            )
            assert spot.pot + 2 * spot.stack == 20_000 + round(
                100 * solution.tree.put[node] @ ~solution.tree.live[node]
            )
            assert (spot.player_names, spot.notes) == (preset.positions, ())
    assert names >= {*RELEASED_PRESETS, "SB v BB, limped, 6-max", "BB v BTN, squeezed, 6-max"}


def test_a_pot_that_the_tree_lacks_is_offered_with_its_line_added():
    preset = next(
        each for each in presets_of(solved_table(stacks=[30] * 4, max_iterations=1)) if "CO v BB, limped" in each.name
    )
    assert (build_tree(preset.spot).labels(0)[1], preset.line) == ("call", "call,fold,fold,call")


def test_a_table_may_be_typed_in_words():
    found = [
        (each.table.seats, each.table.stacks[0], each.table.bb_ante)
        for text in ("9-max 25 BB", "40bb", "400bb")
        for each in typed_tables(text)
    ]
    assert found == [(9, 25, 0), (9, 25, 1), (6, 40, 0), (8, 40, 1)]


@pytest.mark.parametrize("name", shipped_templates("trees"))
def test_a_flop_takes_any_tree_template(name):
    solution, tree = solved_table(stacks=[30, 30], max_iterations=20), template_named("trees", name)
    node = solution.tree.find("call,check")
    written = postflop_spot(tomllib.loads(flop_text(solution, node, "Ks 7d 2c", tree)), is_typed=True)
    direct = postflop_spot(flop_values(solution, node) | tree | {"board": "Ks 7d 2c"})
    assert written.sizings == direct.sizings


def test_a_flop_carries_the_ranges_and_the_tournament():
    keys = {"stacks": [30, 20, 45], "bb_ante": 1, "payouts": [50, 30, 20], "other_stacks": [12], "max_iterations": 50}
    solution = solved_table(**keys, locks=[{"line": "", "ranges": {"raise": "99+,AQs:0.5"}}])
    spot = postflop_spot(
        tomllib.loads(flop_text(solution, solution.tree.find("raise,fold,call"), "Ks 7d 2c")), is_typed=True
    )
    assert (spot.pot, spot.stack, spot.player_names, spot.ranges[1]) == (
        550,
        2800,
        ("BB", "BTN"),
        parse_range("99+,AQs:0.5"),
    )
    assert (spot.tournament.stacks, spot.tournament.seats, spot.tournament.field.stacks) == (
        (2800, 1950, 4200),
        (2, 0),
        (12,),
    )
    with pytest.raises(PokerError, match="no flop to solve"):
        flop_values(solution, solution.tree.find("raise,fold,fold"))


def test_an_exports_all_in_stays_one_at_any_blinds_and_any_stacks(export):
    settings = {"handdata": {"stacks": [10000, 20000], "blinds": [600, 300, 50]}}
    (export / "settings.json").write_text(json.dumps(settings))
    for number, actions in enumerate([[step("F"), step("R", 9950, 1)], [step("F"), step("C", 9350)]]):
        (export / "nodes" / f"{number}.json").write_text(json.dumps({"player": number, "actions": actions}))
    for changes in ({}, {"stacks": [30, 30]}):
        assert build_tree(read_table(str(export)).under(Source(changes)).spot).labels(0) == ["fold", "allin"]


def test_two_spellings_of_a_line_are_one_decision():
    keys = {"stacks": [20, 20], "nodes": [{"line": "raise", "sizes": "9bb"}]}
    assert list(Source(keys | {"locks": [{"line": "R", "freqs": {"call": 1}}]}).spot.locks) == ["raise:2"]
    with pytest.raises(PokerError, match="same decision"):
        Source(keys | {"nodes": [*keys["nodes"], {"line": "raise:2", "sizes": "8bb"}]}).spot  # noqa: B018


def test_a_tree_file_of_locks_keeps_the_template_and_a_shipped_tables_follows_its_seats(tmp_path):
    (locks := tmp_path / "locks.toml").write_text('[[locks]]\nline = ""\nfreqs = { fold = 1 }\n')
    assert (
        Source({"stacks": [9, 9], "tree": "push-fold"}).under(read_tree(str(locks))).spot.template.name == "push-fold"
    )
    assert read_table("heads-up-15bb").under(Source({"stacks": [20] * 4})).spot.template.name == "tournament"
