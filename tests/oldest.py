"""Prints a pin for the lowest version that pyproject.toml allows of each library that the program runs on."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for requirement in [*project["dependencies"], *project["optional-dependencies"]["cluster"]]:
    sys.stdout.write(re.sub(r">=([\d.]+).*", r"==\1", requirement) + "\n")
