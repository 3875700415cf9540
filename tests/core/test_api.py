"""The public Python interface."""

import doctest
import signal
from pathlib import Path

import pytest

from pokertui.core import api
from pokertui.core.postflop.solving.session import Session
from tests.games import SPOTS, endless
from tests.program import pokertui, pokertui_json


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(
        str(Path(__file__).parents[2] / "docs" / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert (result.failed, result.attempted > 15) == (0, True)


def test_a_solve_and_its_nodes_are_those_of_the_commands(tmp_path):
    solution = api.solve(SPOTS / "turn-small.toml", threads=1, ip_range=api.Range("99+"), starting_pot=8)
    found = pokertui_json("solve", SPOTS / "turn-small.toml", "--ip-range", "99+", "--pot", 8)
    assert (solution.iterations, list(solution.ev)) == (found["iterations"], found["ev"]["pot_share"])
    node, shown = solution.node("check,check,Ah"), pokertui_json("show", "turn-small", "--line", "check,check,Ah")
    assert (node.frequencies, list(node.ev)) == (shown["frequencies"], shown["ev"])
    assert node.range(0).weights == {name: combo["weight"] for name, combo in shown["combos"].items()}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: api.solve("river-polar", pot=3), "unknown key"),
        (lambda: api.solve("river-polar", threads=0), "threads"),
        (lambda: api.solve(board="Ks7d2c"), "oop_range: missing"),
        (lambda: api.open_solution("turn-40bb").node().range(1, "check"), "not to act"),
        (lambda: api.open_solution("turn-40bb").save("mine.toml"), "not a .toml"),
        (lambda: api.equity(["AA", "KK"]), "as text"),
        (lambda: api.equity("AA", "KK", "QQ", seed=-1), "seed"),
        (lambda: api.Range("AA").ladder("As Ah Ad"), "left empty"),
    ],
)
def test_a_mistake_is_a_poker_error(call, message):
    with pytest.raises(api.PokerError, match=message):
        call()


def test_a_node_past_a_small_save_is_refused():
    pokertui("solve", SPOTS / "turn-small.toml", "--keep", "turn")
    with api.open_solution("turn-small") as solution, pytest.raises(api.PokerError, match="stops after the turn"):
        solution.node("check,check,Ah")
    with pytest.raises(api.PokerError, match="was closed"):
        solution.node()


def test_an_interrupted_solve_is_saved_in_the_library(tmp_path, monkeypatch):
    monkeypatch.setattr(
        Session, "step", lambda *words, step=Session.step: signal.raise_signal(signal.SIGINT) or step(*words)
    )
    with pytest.raises(KeyboardInterrupt, match="is saved as"):
        api.solve(endless(tmp_path))
    assert api.open_solution("long").iterations == 1
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
