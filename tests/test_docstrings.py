"""The examples in docstrings run."""

import doctest
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = [path for folder in ("core", "screens", "tui") for path in sorted((ROOT / folder).rglob("*.py"))]
WITH_EXAMPLES = [path.relative_to(ROOT).with_suffix("") for path in SOURCES if "    >>> " in path.read_text("utf-8")]


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=str)
def test_a_modules_examples_print_what_they_show(path):
    failed, attempted = doctest.testmod(importlib.import_module(".".join(["pokertui", *path.parts])))
    assert (failed, attempted > 0) == (0, True)
