"""`pokertui upi`, through the real client pious and through bare lines."""

import io
import re
import signal
import subprocess

import numpy as np
import pytest
from pious.conf import pious_conf
from pious.pio import make_solver
from pious.pio.aggregate import AggregationConfig, aggregate_single_file
from pious.util import PIO_HAND_ORDER

from pokertui.core.postflop.solution.files import open_solution
from pokertui.core.ranges import parse_range
from pokertui.core.upi.protocol import MAX_LINE, Conversation
from tests.program import PROGRAM, start


def vector(hands):
    return " ".join(f"{weight:g}" for weight in parse_range(hands).weights)


# Half of OOP's hands are the nuts and half are air, against bluff catchers, with a bet of the pot. By algebra, OOP
# bets its aces and half its air, IP calls half the time, and OOP's share of the pot is 3/4.
RIVER = [
    *(f"set_range OOP {vector('AA,33')}", f"set_range IP {vector('KK')}", "set_board 2c2d7h8sJd", "set_eff_stack 100"),
    *("set_pot 0 0 100", "add_line 100", "build_tree"),
]
SOLVE = ["set_accuracy 0.0001 fraction", "go", "wait_for_solver"]


def talk(*lines):
    """The answers, without the solver's own lines."""
    out = io.StringIO()
    Conversation(out).serve(io.StringIO("\n".join(["set_end_string END", *lines])))
    text = "".join(line for line in out.getvalue().splitlines(True)[3:] if not line.startswith("SOLVER: st"))
    text = re.sub(r"SOLVER:\n(?:.+: .+\n){6}(?:END\n)?", "", text)
    return [answer.strip() for answer in text.split("END\n")[1:-1]]


def hand(row, name):
    return float(row.split()[PIO_HAND_ORDER.index(name)])


@pytest.fixture
def client(tmp_path, monkeypatch):
    """The client waits for ever for an answer that it expects, so an alarm ends a hang."""
    (wrapper := tmp_path / f"{pious_conf.get_pio_solver_name()}.exe").write_text(f'#!/bin/sh\nexec "{PROGRAM}" upi\n')
    wrapper.chmod(0o755)
    monkeypatch.setattr(pious_conf, "pio_install_directory", str(tmp_path))
    earlier = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the client never had its answer"))
    signal.alarm(300)
    yield (solver := make_solver())
    signal.alarm(0)
    signal.signal(signal.SIGALRM, earlier)
    solver.process.kill()


def test_pious_builds_solves_walks_locks_saves_loads_and_aggregates(client, tmp_path):
    assert client.show_hand_order() == list(PIO_HAND_ORDER)
    client.set_range("OOP", vector("QQ+,AKs,T9s,A5s"))
    client.set_range("IP", vector("JJ-99,AQs,KQs,76s"))
    client.set_board("Qs8h2d")
    client.set_eff_stack(200)
    client.set_pot(0, 0, 60)
    for line in [(0, 20, 200), (0, 20, 20, 20, 80), (0, 0, 30, 30, 200), (45, 45, 200), (25,)]:
        client.add_line(line)
    client.remove_line([25])
    assert client.build_tree() == "build_tree ok!"
    client.add_info_line("#Pot#60")
    client.set_accuracy(0.001, "fraction")
    assert "stopped (required accuracy reached)" in client.go(quiet=True)

    assert client.show_children_actions("r:0") == ["b45", "c"]
    assert client.show_children_actions("r:0:c:b20") == ["b200", "c", "f"]
    node = client.show_node("r:0:c:b20:c:Ah:c:b80")
    assert (node.node_type, node.board, node.pot, node.num_children) == (
        "OOP_DEC",
        ("Qs", "8h", "2d", "Ah"),
        (20, 80, 60),
        2,
    )
    turns = client.show_children("r:0:c:c")
    assert sum(map(client.calc_global_freq, turns)) == pytest.approx(client.calc_global_freq("r:0:c:c"))

    def ev(player, node="r:0"):
        evs, matchups = client.calc_ev(player, node)
        return np.nansum(evs * matchups) / matchups.sum()

    before = ev("IP")
    assert ev("OOP") + before == pytest.approx(60, abs=1e-3)
    assert ev("OOP", "r:0:b45:c") + ev("IP", "r:0:b45:c") == pytest.approx(60, abs=1e-2)
    client.set_strategy("r:0", [0] * 1326 + [1] * 1326)
    client.lock_node("r:0")
    client.set_strategy("r:0:c:b20", [0] * 2652 + [1] * 1326)
    client.lock_node("r:0:c:b20")
    client.go(quiet=True)
    assert before < ev("IP") == pytest.approx(60, abs=0.15)  # OOP now checks and folds everything
    client.unlock_node("r:0:c:b20")
    client.go(quiet=True)
    strategy, share = client.show_strategy("r:0:c"), ev("IP")

    client.dump_tree(str(file := tmp_path / "Qs8h2d.cfr"))
    client.load_tree(str(file))
    assert (client.show_strategy("r:0:c"), client.show_tree_info()) == (strategy, {"Pot": 60})
    assert client.show_node("r:0").flags == ("LOCKED",)
    assert client.show_node(river := "r:0:c:c:3c:b30:c:4d").flags == ("RE_SOLVED",)
    assert client.show_children_actions(river) == ["b200", "c"]
    assert np.sum(client.show_strategy(river), axis=0).max() == pytest.approx(1)

    reports = aggregate_single_file(str(file), ["r:0", "r:0:c:c"], AggregationConfig(global_freq=True))
    flop, turn = reports.values()
    assert (flop["IP EV"][0], flop["Check Freq"][0]) == pytest.approx((share, 100))
    assert (len(turn), turn["Global Freq"].sum()) == pytest.approx((49, client.calc_global_freq("r:0:c:c")))
    assert (turn["OOP Equity"] + turn["IP Equity"]).to_numpy() == pytest.approx(1)


def test_the_figures_are_those_of_the_algebra():
    reading = ["calc_results", "show_strategy r:0", "calc_ev IP r:0:b100:c", "calc_ev OOP r:0:c", "calc_eq_node IP r:0"]
    results, strategy, called, checked, equity, reached = talk(*RIVER, *SOLVE, *reading, "calc_global_freq r:0:b100")[
        -6:
    ]
    results = {name: float(value) for name, value in (line.split(": ") for line in results.split("\n"))}
    assert (results["EV OOP"], results["EV IP"]) == pytest.approx((75, 25), abs=0.02)
    gains = results["OOP's MES"] + results["IP's MES"] - 100
    assert 0.01 >= results["Exploitable for"] == pytest.approx(gains / 2, abs=1e-4)
    assert [hand(row, "3h3c") for row in strategy.split("\n")] == pytest.approx([0.5, 0.5], abs=0.01)
    evs, matchups = called.split("\n")
    assert hand(evs, "KhKc") == pytest.approx(0, abs=0.5)
    assert hand(matchups, "KhKc") == pytest.approx(4.5, abs=0.05)
    assert np.isnan(hand(evs, "QhQc"))
    assert hand(checked.split("\n")[0], "AhAc") == pytest.approx(100)  # though aces never check
    assert (float(equity.split("\n")[2]), float(reached)) == pytest.approx((0.5, 0.75), abs=0.01)


def test_a_rake_that_is_set_after_building_is_taken():
    results = talk(*RIVER, "set_rake 0.1 4", *SOLVE, "calc_results")[-1].split("\n")
    assert sum(float(line.split(": ")[1]) for line in results[1:3]) == pytest.approx(96, abs=1e-3)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["frobnicate"], "is not a command"),
        (["set_range OOP 1 0 1"], "expected 1,326 numbers"),
        (["set_range OOP " + "nan " * 1326], "each must be from 0 to 1"),
        (["set_range OOP " + "x " * 1326], "only numbers"),
        (["set_pot 60"], "it takes OOP IP DEAD"),
        (["build_tree"], "still needs set_board"),
        (["load_tree a\0b"], "NUL character"),
        (["go"], "there is no tree"),
        (["echo " + "a" * MAX_LINE], "a line may have up to"),
        ([*RIVER, "show_node r:0:b99"], "Legal: b100 c"),
        ([*RIVER, "add_line 101"], "more than the stack"),
        ([*RIVER, "remove_line 50", "build_tree"], "remove_line 50: OOP has no such action"),
        ([*RIVER, "set_strategy r:0 " + "0.2 " * 2652], "sum to 0.4"),
        ([*RIVER, "set_strategy r:0 " + "0.5 " * 2652, "calc_ev IP r:0"], "Run go first"),
        ([*RIVER, "go", "build_tree"], "the solver is running"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_one_line_and_the_process_goes_on(lines, cause):
    error, ready = talk(*lines, "is_ready")[-2:]
    assert (error[:5], cause in error, "\n" in error, ready) == ("ERROR", True, False, "is_ready ok!")


def test_a_tree_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr("pokertui.core.upi.held_tree.memory_for_solving", lambda: 1000)
    assert talk(*RIVER)[-1].startswith("ERROR: build_tree: it needs about")


def test_a_real_cfr_file_is_refused_as_what_it_is_and_never_written_over(tmp_path):
    (file := tmp_path / "their tree.cfr").write_bytes(data := bytes(range(200, 256)) * 9)
    loading, saving = talk(*RIVER, f'load_tree "{file}"', f'dump_tree "{file}"')[-2:]
    assert ("PioSOLVER's own saves" in loading, "left alone" in saving, file.read_bytes()) == (True, True, data)


def test_a_script_has_one_end_string_and_a_loaded_tree_can_be_built_again(tmp_path):
    lines = [*RIVER[:-1], "add_line 0 50", "remove_line 0 0", "build_tree", "go 7 steps", "wait_for_solver"]
    (script := tmp_path / "script.txt").write_text(
        "\r\n".join(["# a remark", "", *lines, f"dump_tree {tmp_path}/a.cfr"])
    )
    assert talk(f"load_script_silent {script}") == ["load_script_silent ok!"]
    with open_solution(tmp_path / "a.cfr") as solution:
        assert solution.measurement.iterations == 7
    _, loaded, _, rebuilt = talk(f"load_tree {tmp_path}/a.cfr", "show_all_lines", "build_tree", "show_all_lines")
    expected = "r r:0 r:0:b100 r:0:b100:c r:0:b100:f r:0:c r:0:c:b50 r:0:c:b50:c r:0:c:b50:f"
    assert " ".join(loaded.split()) == " ".join(rebuilt.split()) == expected


def test_a_line_that_is_added_again_comes_back_alone():
    lines = ["add_line 50 100", "remove_line 50", "add_line 50", "remove_line 100", "build_tree", "show_all_lines"]
    assert " ".join(talk(*RIVER, *lines)[-1].split()) == "r r:0 r:0:b50 r:0:b50:c r:0:b50:f r:0:c r:0:c:c"


def test_it_ends_when_its_client_has_gone_while_it_waits_for_the_solver():
    wide = [f"set_range {player} {vector('random')}" for player in ("OOP", "IP")]
    with start("upi", stdin=subprocess.PIPE) as process:
        try:
            process.stdin.write("\n".join([*RIVER, *wide, "build_tree", "go", "wait_for_solver\n"]))
            process.stdin.close()
            while "SOLVER: started" not in process.stdout.readline():
                assert process.poll() is None
            process.stdout.close()
            process.wait(120)
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()


def test_closing_its_input_ends_it_even_in_a_solve():
    done = subprocess.run(
        [PROGRAM, "upi"], input="\n".join([*RIVER, "go"]), text=True, capture_output=True, timeout=300
    )
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr, lines[10:12]) == (0, "", ["go ok!", "SOLVER: started"])
    assert any(line.startswith("SOLVER: stopped (") for line in lines)
