"""A forecast of each regret's next change, kept in the low bits of that regret so that it takes no memory.

A 32-bit regret is stored with its forecast already added, so that regret matching reads it as it is. Its last ten bits
are the forecast's first ten: a sign, an exponent and one bit of mantissa. That is enough to take the forecast off again
exactly. A 16-bit regret has no room, and its forecast is always zero.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic

from pokertui.core.arrays import Array
from pokertui.core.compiler.lanes import LANES, VECTOR, Emitter, Lanes
from pokertui.core.postflop.engine.kernels.packing import WORDS, floats, words

_BITS = 10
_SHIFT = 32 - _BITS


def _forecast_in(_: Any, array: Any, stored: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if array.dtype != types.float32:
            return floats(0.0)
        return builder.bitcast(builder.shl(builder.bitcast(args[1], WORDS), words(_SHIFT)), VECTOR)

    return LANES(array, LANES), emit


def _with_forecast(_: Any, array: Any, regret: Any, forecast: Any) -> Emitter:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if array.dtype != types.float32:
            return args[1]
        code = builder.lshr(builder.add(builder.bitcast(args[2], WORDS), words(1 << _SHIFT - 1)), words(_SHIFT))
        total = builder.fadd(args[1], builder.bitcast(builder.shl(code, words(_SHIFT)), VECTOR))
        return builder.bitcast(
            builder.or_(builder.and_(builder.bitcast(total, WORDS), words(-1 << _BITS)), code), VECTOR
        )

    return LANES(array, LANES, LANES), emit


forecast_in: Callable[[Array, Lanes], Lanes] = intrinsic(_forecast_in)  # regrets, one of their values
with_forecast: Callable[[Array, Lanes, Lanes], Lanes] = intrinsic(_with_forecast)  # regrets, regret, forecast
