"""Solves the tables that ship. Only `make preflop-tables` runs this. Given names, it solves only those."""

import sys
from dataclasses import replace

from pokertui.core.preflop.solution.files import save_solution
from pokertui.core.preflop.solution.library import shipped_path, shipped_tables
from pokertui.core.preflop.solving import solve_preflop

_TIGHTER = 0.3  # of the usual target, since nobody waits for these

if __name__ == "__main__":
    for name, spot in shipped_tables().items():
        if sys.argv[1:] and name not in sys.argv:
            continue
        solution = solve_preflop(replace(spot, target=_TIGHTER * spot.target))
        save_solution(solution.named(spot), shipped_path(name), level=19)
