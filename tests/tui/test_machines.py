"""What differs on users' machines: the system, and the disk."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.program import start


@pytest.mark.parametrize("module", ["pokertui.tui.cli", "pokertui.core.api"])
@pytest.mark.parametrize("pretence", ["sys.modules['fcntl'] = None", "sys.platform = 'win32'"])
def test_windows_is_told_to_use_wsl(module, pretence):
    code = f"import sys; {pretence}; import {module}"
    result = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert "inside WSL" in result.stderr.splitlines()[-1]
    assert module.endswith("api") or len(result.stderr.splitlines()) == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="only Linux has a device that is always full")
@pytest.mark.parametrize("words", [("--help",), ("samples",), ("equity", "AA", "KK"), ("hits", "AA", "--json")])
def test_a_full_disk_under_the_output_is_a_write_error(words, home):
    with Path("/dev/full").open("w") as full:
        process = start(*words, stdout=full)
        told = process.communicate()[1]
    assert (process.returncode, len(told.splitlines())) == (2, 1)
    assert told.startswith("error: the output cannot be written (No space left")
    assert not (home / "logs").exists()
