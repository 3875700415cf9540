import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokertui.core.errors import PokerError
from pokertui.core.inputs.textfile import MAX_LINE, MAX_TEXT_BYTES, decode, decode_kept, read_text, text_blocks
from pokertui.core.inputs.tomlfile import parse_toml

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@given(st.text("ab é€♠\n"), st.sampled_from(ENCODINGS), st.sampled_from(["\n", "\r\n", "\r"]), st.integers(4, 20))
def test_blocks_of_any_size_join_to_the_same_text(text, encoding, line_end, size):
    data = f"ab{text}".replace("\n", line_end).encode(encoding)
    assert "".join(block for block, _ in text_blocks(io.BytesIO(data), size)) == f"ab{text}"


@given(st.text("ab é€ø\n"), st.sampled_from([*ENCODINGS, "cp1252"]))
def test_every_encoding_gives_the_same_text(text, encoding):
    assert decode(f"ab{text}".encode(encoding)) == f"ab{text}"


@given(st.binary(max_size=20))
def test_any_bytes_give_text_that_can_be_written_again(data):
    assert decode(data).encode().decode() == decode(data)


def test_each_part_of_a_long_file_is_read_in_its_own_encoding():
    data = b"a" * 100 + "\nZoë €\n".encode() + "Zoë €".encode("cp1252")
    text = "".join(block for block, _ in text_blocks(io.BytesIO(data), 16))
    assert [decode_kept(line) for line in text.split("\n")[1:]] == ["Zoë €"] * 2


def test_a_file_from_an_old_windows_program_is_read(tmp_path):
    (path := tmp_path / "file").write_bytes("“café”\xa0€\r\n\x1a".encode("cp1252"))
    assert read_text(path) == "“café” €\n"


@pytest.mark.parametrize(
    ("most", "more", "message"),
    [(b"\n" * MAX_TEXT_BYTES, b"\n", "larger than the 4 MB"), (b"\n" + b"a" * MAX_LINE, b"a", "line 2 is longer")],
    ids=["file", "line"],
)
def test_a_limit_is_reached_and_not_passed(tmp_path, most, more, message):
    (path := tmp_path / "file").write_bytes(most)
    assert read_text(path) == most.decode()
    path.write_bytes(most + more)
    with pytest.raises(PokerError, match=message):
        read_text(path)


@pytest.mark.parametrize("part", [".a", ' . "a b"', ".“a”"])
def test_an_endless_key_is_refused_before_it_is_parsed(part):
    with pytest.raises(PokerError, match="nested too deeply"):
        parse_toml(f"a{part * 100} = 1")
