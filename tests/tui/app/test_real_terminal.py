"""The installed program, on a real pseudo-terminal."""

import base64
import fcntl
import os
import re
import signal
import sys
import termios

import pytest

from tests.games import SPOTS, endless
from tests.program import eventually, pokertui_json
from tests.terminal import Terminal


def test_it_opens_on_the_sample_with_no_compiler_and_leaves_the_terminal_as_it_was(tmp_path):
    (tmp_path / "numba.py").write_text("raise SystemExit('browsing needs no numba')")
    with Terminal(env={"PYTHONPATH": str(tmp_path)}) as terminal:
        terminal.until("BB to act")
        terminal.send("12/AJs\r\r")  # in one burst, as a slow line delivers it
        terminal.until("Blockers")
        terminal.send("Y")
        terminal.until("clipboard")
        link = base64.b64decode(re.search(rb"\x1b]52;c;(.*?)\a", terminal.received)[1]).decode()
        assert link.endswith("--line check,bet:33 --combo AhJh --view combos")
        terminal.send("\x1bq")
        eventually(lambda: not terminal.read(0.1) and terminal.process.poll() is not None)
        assert terminal.process.returncode == 0
        assert b"\x1b[?1049l" in terminal.received
        assert b"8;2;" not in terminal.received  # no true colour, which SSH does not announce


def test_a_lost_connection_ends_the_app_and_not_the_solve(tmp_path):
    with Terminal("open", endless(tmp_path)) as terminal:
        terminal.until("nodes")
        terminal.send("s")
        terminal.until("a second")
        terminal.hang_up()
        assert terminal.process.wait() == 128 + signal.SIGHUP
    assert pokertui_json("jobs")[0]["state"] == "running"
    with Terminal() as terminal:
        terminal.until("a second")
        terminal.send("z")
        terminal.until("stopped: n opens it")


def test_no_colour_and_ascii_are_kept_to():
    with Terminal(env={"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}) as terminal:
        for keys, wanted in [("", "BB to act"), ("d", "percentile"), ("S", "Library"), ("E", "nodes"), ("?", "Help")]:
            terminal.send(keys)
            terminal.until(wanted)
        assert terminal.received.isascii()
        codes = {code for found in re.findall(rb"\x1b\[([\d;]*)m", terminal.received) for code in found.split(b";")}
        assert codes <= {b"", b"0", b"1", b"2", b"4", b"7", b"22", b"39", b"49"}


def test_a_menu_takes_the_arrows_and_survives_a_larger_terminal():
    with Terminal(size=(80, 24)) as terminal:
        terminal.until("? help")
        terminal.send("Ae\x1b[B")
        terminal.until("▸Stacks")
        terminal.resize(100, 30)
        terminal.until("New here?")
        terminal.send("\r")
        terminal.until("big blinds, before posting")


def test_what_is_typed_in_one_burst_with_the_key_that_opens_a_field_is_all_kept():
    with Terminal("open", "icm") as terminal:
        terminal.until("Payouts")
        terminal.send("X\r500, 300, 200\rjjj\r30, 12, 8, 20\r")
        terminal.until("ICM 500/300/200")


FAULTY = """
from pokertui.screens.base.dialogs.notice import Notice
from pokertui.tui.app.driver import PromptDriver
from pokertui.tui.app.workbench import Workbench
from pokertui.tui.cli import main
def fail(*_): raise ValueError('planted')
{}
main()
"""
FAULTS = {
    "a key": "Workbench.action_help = fail",
    "drawing": "Notice._draw = fail",
    "a worker": "Workbench.action_help = lambda app: app.run_worker(fail, thread=True)",
    "the keyboard": "PromptDriver._read = lambda it, read=PromptDriver._read: fail() if b'?' in (x := read(it)) else x",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failure_restores_the_terminal_keeps_the_place_and_says_where_its_log_is(home, fault):
    with Terminal(program=(sys.executable, "-c", FAULTY.format(FAULTS[fault])), size=(200, 40)) as terminal:
        for keys, wanted in [("", "BB to act"), ("1", "BTN to act"), ("?", "The details are in")]:
            terminal.send(keys)
            terminal.until(wanted)
        assert terminal.process.wait() == 70
        assert termios.tcgetattr(terminal.ours)[3] & termios.ECHO
    after = terminal.received.rpartition(b"\x1b[?1049l")[2].decode()
    (log,) = (home / "logs").iterdir()
    assert str(log) in after
    assert "Traceback" not in after
    assert re.search(r"(?s)Traceback.*in fail.*ValueError: planted", log.read_text())
    with Terminal() as terminal:
        terminal.until("BTN to act")


WRITE_FAILS = """
import re, sys
from pokertui.tui.cli import main

class Failing:
    def __getattr__(self, name, real=sys.__stderr__):
        return getattr(real, name)
    def write(self, text, real=sys.__stderr__):
        if "BTN to act" in re.sub("\x1b.*?m", "", text):
            raise BlockingIOError(11, "planted")
        return real.write(text)

sys.__stderr__ = Failing()
main()
"""


def test_a_write_that_fails_ends_the_app_and_keeps_the_place():
    with Terminal(program=(sys.executable, "-c", WRITE_FAILS)) as terminal:
        terminal.until("BB to act")
        terminal.send("1" + "jk" * 100)  # more frames than Textual's queue holds
        eventually(lambda: not terminal.read(0.1) and terminal.process.poll() is not None)
        assert terminal.process.returncode == 128 + signal.SIGHUP
        assert termios.tcgetattr(terminal.ours)[3] & termios.ECHO
    with Terminal() as terminal:
        terminal.until("BTN to act")


@pytest.mark.slow
def test_a_signal_ends_an_app_whose_terminal_has_stopped_reading():
    with Terminal() as terminal:
        terminal.until("BB to act")
        terminal.send("v" * 200)
        eventually(lambda: int.from_bytes(fcntl.ioctl(terminal.ours, termios.FIONREAD, bytes(4)), sys.byteorder) > 4000)
        terminal.process.terminate()
        assert terminal.process.wait(120) == 128 + signal.SIGTERM


def test_the_app_works_in_a_folder_whose_name_is_not_utf_8(tmp_path, monkeypatch):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    monkeypatch.chdir(folder)
    (path := folder / os.fsdecode(b"lat\xe9.toml")).write_text((SPOTS / "river-polar.toml").read_text())
    with Terminal("open", path.name) as terminal:
        steps = [("", "nodes"), ("W", "Save the spot"), ("\r", "Saved"), ("s", "n opens it"), ("n", "to act")]
        steps += [
            ("Y", "clipboard"),
            ("\x1bx", "A .csv file"),
            ("\r", "Wrote"),
            ("o", "lat?.toml"),
            ("\x1bt", "Random number"),
        ]
        for keys, wanted in steps:
            terminal.send(keys)
            terminal.until(wanted)
        terminal.send("1Sq")
        eventually(lambda: not terminal.read(0.1) and terminal.process.poll() is not None)
        assert terminal.process.returncode == 0, terminal.text
