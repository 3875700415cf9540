"""The vectors that kernels work on, and arrays that are laid out for them. It needs no compiler."""

import numpy as np
from numpy.typing import DTypeLike

from pokertui.core.arrays import Array

WIDTH = 16  # values in a vector: a cache line. A processor with shorter vectors takes it in parts


def zeros(*shape: int, dtype: DTypeLike = np.float32) -> Array:
    """Zeros that start on a cache line. Their pages are first touched by whichever thread first writes them."""
    size = int(np.prod(shape))
    block = np.zeros(size + 32, dtype)
    start = -block.ctypes.data % 64 // block.itemsize
    return block[start : start + size].reshape(shape)
