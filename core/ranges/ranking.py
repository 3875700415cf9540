"""The order of starting hands behind `22%`."""

import numpy as np

from pokertui.core.arrays import Bools
from pokertui.core.cards import COMBO_COUNT
from pokertui.core.ranges.classes import CELL_NAMES, CELL_OF

# By all-in equity against three random hands, sampled over two million deals. Spot files rely on it: never reorder.
STRONGEST_FIRST = """
AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs QJs KTs AJo KQo QTs A9s 77 ATo JTs KJo A8s K9s QJo A7s KTo Q9s
A5s 66 QTo A6s J9s A9o T9s A4s K8s JTo A3s A8o K7s Q8s K9o A2s J8s K6s 55 T8s A7o 98s Q9o K5s A5o J9o Q7s T9o A6o
K4s A4o K8o J7s Q6s T7s K3s 97s 87s A3o 44 Q5s K7o K2s Q8o Q4s J8o A2o T8o J6s K6o 76s T6s 98o Q3s 86s 96s J5s K5o
Q2s Q7o 33 J4s 65s K4o 75s J7o J3s T5s T7o 85s Q6o 87o 97o 95s K3o T4s 54s J2s Q5o 64s T3s K2o 22 74s Q4o T2s 84s
76o 94s J6o 86o T6o 53s 96o 93s Q3o J5o 63s 43s 92s Q2o 73s J4o 65o 83s 75o 52s 82s 85o T5o J3o 95o 54o 42s 62s T4o
J2o 72s 64o 32s T3o 74o 84o T2o 94o 53o 93o 63o 43o 92o 73o 83o 52o 82o 42o 62o 72o 32o
"""


def top_share(percent: float) -> Bools:
    """[combo]: in the strongest whole classes whose combos come nearest to this share of all 1,326."""
    cells = [CELL_NAMES.index(name) for name in STRONGEST_FIRST.split()]
    counts = np.append(0, np.cumsum(np.bincount(CELL_OF)[cells]))
    taken = int(np.abs(counts - percent / 100 * COMBO_COUNT).argmin())
    return np.isin(CELL_OF, cells[: max(taken, percent > 0)])
