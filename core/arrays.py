"""Names for the array types used throughout, and division that may be by nothing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.int64]
Shorts = NDArray[np.uint16]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Array = NDArray[Any]


def ratio(amounts: Array, weights: Array) -> Doubles:
    """NaN where there is no weight."""
    result = np.full(np.shape(amounts), np.nan)
    np.divide(amounts, weights, out=result, where=weights > 0)
    return result
