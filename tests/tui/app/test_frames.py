"""Sending only what is new, against a terminal emulator that is sent everything."""

import pyte
from hypothesis import given
from hypothesis import strategies as st

from pokertui.tui.app.frames import Frames

RUNS = st.tuples(st.sampled_from(["", "1", "38;5;25;48;5;233"]), st.text("ab ▉", min_size=1, max_size=4))
LINES = st.tuples(st.integers(1, 2), st.integers(1, 6), st.lists(RUNS, min_size=1, max_size=3))


def frame(lines):
    def run(style, text):
        return f"\x1b[{style}m{text}\x1b[0m" if style else text

    return "\n".join(f"\x1b[{y};{x}H" + "".join(run(*each) for each in runs) for y, x, runs in lines) + "\x1b[1;1H"


@given(st.lists(st.lists(LINES, min_size=1, max_size=3), max_size=8))
def test_the_terminal_ends_up_the_same(drawn):
    frames, whole, spared = Frames(), pyte.Screen(20, 4), pyte.Screen(20, 4)
    for each in map(frame, drawn * 2):
        pyte.Stream(whole).feed(each)
        pyte.Stream(spared).feed(frames.news(each))
        assert whole.buffer == spared.buffer


def test_a_repeated_frame_is_not_sent_until_the_terminal_is_forgotten():
    frames, drawn = Frames(), frame([(1, 1, [("1", "ab"), ("", "c")])])
    assert [frames.news(drawn), frames.news(drawn), frames.news("\x1b[?25l")] == [drawn, "", "\x1b[?25l"]
    frames.forget()
    assert frames.news(drawn) == drawn
