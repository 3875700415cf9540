"""Compiles one kernel, in a process of its own: several can run at once, and none leaves numba in a solve's memory.

It reads a pickled order, and writes the machine code to the cache and to its output.
"""

import gc
import pickle
import sys
from pathlib import Path
from typing import Any

from pokertui.core.compiler.cache import keep_code, kept_code, turn_to_make


def _compile(kernel: str, arguments: tuple[Any, ...], path: Path) -> bytes:
    with turn_to_make(path):
        if not (code := kept_code(path)):
            from pokertui.core.compiler.jit import compiled

            keep_code(path, code := compiled(kernel, arguments))
    return code


if __name__ == "__main__":
    gc.disable()  # numba makes millions of objects, and this process ends before they matter
    sys.stdout.buffer.write(_compile(*pickle.load(sys.stdin.buffer)))
    sys.stdout.flush()
    gc.freeze()  # nor are they looked through on the way out
