"""Help, completion, and the commands and files that the manual shows."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from pokertui.core.postflop.spotfile.keys import read_spot
from pokertui.core.preferences import read_preferences
from pokertui.core.preflop.game.locks import locks_in
from pokertui.core.preflop.game.tree import build_tree
from pokertui.core.preflop.opening import read_table
from pokertui.core.ranges.saved import saved_ranges
from pokertui.core.system.samples import sample_spots
from pokertui.screens.base.keys import KEYS, key_names
from pokertui.tui.cli import cli
from tests.program import PROGRAM, pokertui

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = ["", *cli.commands, *(f"jobs {name}" for name in cli.commands["jobs"].commands)]


def examples(text):
    """The words after `pokertui`, on each line that begins with it."""
    for line in re.findall(r"(?m)(?:^ *|&& )pokertui (.*?)(?= &&| [<>|]|$)", text.replace("\\\n", " ")):
        yield shlex.split(line.replace("$TLS", ""), comments=True)


def parse(words, command=cli):
    while words and isinstance(command, click.Group) and not words[0].startswith("-"):
        command, words = command.commands[words[0]], words[1:]
    return command.make_context("pokertui", list(words))


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example_of_it(command):
    text = pokertui(*command.split(), "--help").stdout
    shown = [words for words in examples(text) if parse(words)]
    assert any(" ".join(words).startswith(command) for words in shown)
    assert "..." not in text.partition("Commands:")[2]


def test_the_manuals_commands_take_the_flags_that_it_shows():
    blocks = [block for page in PAGES for block in re.findall(r"(?s)```sh\n(.*?)```", page.read_text())]
    assert len([parse(words) for block in blocks for words in examples(block) if words != ["--version"]]) > 30


def toml_in(page):
    return re.search(r"(?s)```toml\n(.*?)```", (ROOT / "docs" / page).read_text())[1]


def test_the_manuals_files_are_read(tmp_path, home):
    (spot := tmp_path / "spot.toml").write_text(toml_in("spots.md"))
    assert len(read_spot(spot).sizings) == 8
    (table := tmp_path / "table.toml").write_text(toml_in("preflop-files.md"))
    assert build_tree(found := read_table(str(table)).spot).labels(0) == ["fold", "raise:2", "allin"]
    assert locks_in(found, build_tree(found)).row_of.max() > 0
    spot.write_text(toml_in("spots.md").replace("97.5", "20") + toml_in("tournaments.md"))
    assert read_spot(spot).tournament.payouts == (500, 300, 200)
    spot.write_text(sample_spots()["flop-btn-vs-bb"].read_text() + toml_in("locks.md"))
    assert len(read_spot(spot).locks) == 3
    home.mkdir()
    (home / "settings.toml").write_text(toml_in("app.md"))
    assert read_preferences(KEYS, key_names).keys == {"view": "f5 ;", "quit": "ctrl+x"}
    (home / "ranges.toml").write_text(toml_in("lab.md"))
    assert list(saved_ranges()) == ["BTN open"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / file if file else page).read_text())
        assert anchor in ["", *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)]
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text()


@pytest.mark.parametrize(
    ("words", "env"),
    [
        (["--version"], {}),
        (["solve", "--help"], {}),
        ([], {"_POKERTUI_COMPLETE": "bash_complete", "COMP_WORDS": "pokertui open t", "COMP_CWORD": "2"}),
    ],
)
def test_help_and_completion_load_nothing_heavy(words, env):
    command = [sys.executable, "-X", "importtime", PROGRAM, *words]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=True)
    assert done.stdout
    assert not re.findall(r"(?m)\| +(numpy|textual|rich)$", done.stderr)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("so", "solve"), ("solve --sto", "--storage"), ("solve turn-bt", "turn-btn-vs-bb"), ("show mi", "mine mine.toml")],
)
def test_tab_in_bash_offers_commands_flags_samples_and_the_library(tmp_path, typed, offered):
    (tmp_path / "mine.toml").write_text((ROOT / "tests" / "spots" / "river-polar.toml").read_text())
    pokertui("solve", tmp_path / "mine.toml")
    script = f"""{pokertui("completion", "bash").stdout}
        COMP_WORDS=(pokertui {typed}); COMP_CWORD={len(typed.split())}
        _pokertui_completion {shlex.quote(PROGRAM)}; echo "${{COMPREPLY[@]}}"
    """
    assert subprocess.check_output(["bash", "-c", script], cwd=tmp_path, text=True).strip() == offered
