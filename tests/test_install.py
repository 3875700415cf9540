"""The program as a user installs it, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.terminal import Terminal

ROOT = Path(__file__).parent.parent
FOLDERS = ("core", "screens", "tui", "sample_spots")
# root writes anywhere, unless it gives that up.
OBEDIENT = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.getuid() == 0)


def run(*words, **options):
    done = subprocess.run([*map(str, words)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


def wheel_of(source):
    run(sys.executable, "-c", "from setuptools import build_meta; build_meta.build_wheel('dist')", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url_of(source):
    for words in ("init", "add .", "-c user.name=test -c user.email=test@example.com commit -m source"):
        run("git", *words.split(), cwd=source)
    return f"git+{source.as_uri()}"


def test_the_wheel_holds_every_file_of_the_four_packages(source):
    files = (path for folder in FOLDERS for path in (source / folder).rglob("*") if path.is_file())
    expected = {f"pokertui/{path.relative_to(source)}" for path in files}
    with zipfile.ZipFile(wheel_of(source)) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("pokertui/")} == expected


@pytest.mark.slow
@pytest.mark.parametrize(("package", "read_only"), [(wheel_of, True), (git_url_of, False)])
def test_a_fresh_install_opens_solves_and_deals(source, tmp_path, monkeypatch, package, read_only):
    """With `read_only`, neither the install nor the home folder can be written, so the user has to name a place."""
    venv, home, named, temporary = (tmp_path / name for name in ("venv", "user", "named", "temporary"))
    for name in [name for name in os.environ if name.startswith(("XDG_", "NUMBA_", "POKERTUI_", "PYTHON"))]:
        monkeypatch.delenv(name)
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv / "bin" / "python", "install", package(source))
    shutil.rmtree(source)
    for name, folder in (("HOME", home), ("TMPDIR", temporary)):
        folder.mkdir()
        monkeypatch.setenv(name, str(folder))
    monkeypatch.chdir(home)
    program = [*OBEDIENT, venv / "bin" / "pokertui"]
    try:
        run("chmod", "-R", "a-w" if read_only else "u+w", venv, home)
        if read_only:
            refused = subprocess.run([*program, "solve", "turn-btn-vs-bb"], capture_output=True, text=True)
            assert refused.returncode == 2
            assert "Set POKERTUI_HOME" in refused.stderr
            compiled = ["Compiling" in run(*program, "solve", "turn-btn-vs-bb", "--no-save").stderr for _ in range(2)]
            assert compiled == [True, False]  # the kernels are cached in the temporary folder
            monkeypatch.setenv("POKERTUI_HOME", str(named))
        assert json.loads(run(*program, "solve", "turn-btn-vs-bb", "--json").stdout)["converged"]
        assert "Compiling" not in run(*program, "solve", "turn-btn-vs-bb", "--no-save").stderr
        assert "to act" in run(*program, "show", "turn-btn-vs-bb").stdout
        with Terminal(program=program) as terminal:
            for keys, wanted in [("", "BB to act"), ("es", "solved"), ("T", "Random number"), ("1", "1 answer ")]:
                terminal.send(keys)
                terminal.until(wanted)
        assert len(list((named if read_only else home).rglob("training.sqlite"))) == 1
        assert not [*temporary.rglob("*.sqlite"), *temporary.rglob("*.solution")]
        assert any(home.iterdir()) != read_only
    finally:
        run("chmod", "-R", "u+w", venv, home)
        shutil.rmtree(venv)
