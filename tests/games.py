"""Spots that several tests share."""

import tomllib
from pathlib import Path

from pokertui.core.postflop.game.lines import follow
from pokertui.core.postflop.game.spot import RIVER
from pokertui.core.postflop.solution.nodes import view_at
from pokertui.core.postflop.solving.session import Session
from pokertui.core.postflop.spotfile.keys import spot_from

SPOTS = Path(__file__).parent / "spots"
KNOWN = tomllib.loads((SPOTS.parent / "known_values.toml").read_text())


def every_street(**wagers):
    return {street: {key.rstrip("_"): text for key, text in wagers.items()} for street in ("flop", "turn", "river")}


BUBBLE = {"payouts": [500, 300, 200], "stacks": [20, 32, 45, 12, 8, 15], "seats": [0, 1]}


def small(**keys):
    """A turn spot that the slow oracle can manage, with any key replaced."""
    usual = {
        "board": "Qs Jh 2h 8c",
        "oop_range": "QQ,AKs,T9s:0.5,5h4h,A2o:0.3",
        "ip_range": "JJ,AQs,AKs:0.7,KTs",
        "starting_pot": 10,
        "effective_stack": 30,
        "sizings": every_street(bet="50", raise_="a", donk="30"),
        "max_iterations": 30,
        "target_exploitability": 0,
    }
    return spot_from(usual | keys)


def known(name, **keys):
    return spot_from(tomllib.loads((SPOTS / f"{name}.toml").read_text()) | keys)


def solved(spot, threads=2, storage="f32", *, keep=RIVER, report_every=None, **watching):
    return Session(spot, threads, storage, report_every).start().run(**watching).solution(keep)


def at(solution, line=""):
    return view_at(solution, follow(solution.spot, solution.tree, line))


def endless(folder):
    """A spot file that no solve finishes."""
    (path := folder / "long.toml").write_text(
        "target_exploitability = 0\nmax_iterations = 100000000\n" + (SPOTS / "turn-small.toml").read_text()
    )
    return path
