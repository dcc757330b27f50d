import pytest

from sweeper.errors import FormatError, RuleError
from sweeper.mines.solver import Position

TEXT = "4x2x3\n01HF\n01?H\n"


def test_text_is_read_into_tiles_and_written_back():
    position = Position.parse(TEXT)
    assert position == Position(2, 4, 3, bytes([0, 1, 9, 10, 0, 1, 11, 9]))
    assert position.text() == TEXT


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", " \t\n\n  "),
        "\n\n" + TEXT.strip(),
        TEXT.lower(),
        TEXT.upper(),
        TEXT + "\x1a",
        "4 × 2 × 3\n0 1 H F\n0 1 ? H",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert Position.parse(saved) == Position.parse(TEXT)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (" \n", None, "empty"),
        ("\n01HF\n", 2, "COLSxROWSxMINES"),
        ("4x2\n01HF\n", 1, "not '4x2'"),
        ("9" * 5000 + "x1x1", 1, "COLSxROWSxMINES"),
        ("1001x2x3\n", 1, "1000 columns, not 1001"),
        ("4x0x3\n", 1, "rows, not 0"),
        ("2x1x3\nHH", 1, "mines, not 3"),
        ("4x2x3\n01HF\n\n01H\n", 4, "length is 3"),
        ("4x2x3\n09HF\n01HH\n", 2, "not '9'"),
        ("4x2x3\n01HF\n01雷H\n", 3, "not '雷'"),
        ("4x2x3\n01HF\n", 2, "after 1 of its 2 rows"),
        (TEXT + "HHHH", 4, "more rows"),
    ],
)
def test_malformed_text_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as refusal:
        Position.parse(text)
    assert refusal.value.line == line


def test_the_largest_board_is_read():
    text = "1000x1000x1\n" + ("H" * 1000 + "\n") * 1000
    assert Position.parse(text).text() == text


@pytest.mark.parametrize(("tiles", "cause"), [(b"\t\t\t", "3 tiles"), (b"\t\t\t\x0c", "not 12")])
def test_tiles_that_no_player_sees_are_refused(tiles, cause):
    with pytest.raises(RuleError, match=cause):
        Position(2, 2, 1, tiles)


def test_a_position_does_not_follow_the_buffer_it_was_made_from():
    tiles = bytearray([9, 9])
    position = Position(1, 2, 1, tiles)
    tiles[0] = 1
    assert {position} == {Position(1, 2, 1, b"\t\t")}
