import contextlib
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sweeper import FormatError, Minesweeper, Move, Record, SweeperError
from sweeper.record import MAX_MOVES, salvage
from sweeper.storage.history.rows import source_of

TEXT = """sweep 1
game: mines
rows: 1
cols: 3
mines: 1
player: 张三: "x"
moves
0 lay =40
0 point 8 8
0 open 0 0
+250 20 -1
+30 12 0
300 open 0 2
end 6
"""


def test_the_text_form():
    record = Record.parse(TEXT)
    assert record.header["player"] == '张三: "x"'
    assert record.moves[3:5] == [Move(250, "point", (28, 7)), Move(280, "point", (40, 7))]
    assert record.text() == TEXT


def random_text(rng):
    """Mostly ASCII, with its control codes, but also from the rest of Unicode."""
    ranges = [(0, 0x80), (0, 0x80), (0x80, 0x100), (0x2000, 0x2030), (0x100, 0xD800)]
    ranges.append((0xE000, 0x110000))
    return "".join(chr(rng.randrange(*rng.choice(ranges))) for _ in range(rng.randrange(8)))


def random_move(rng):
    def number():
        return rng.choice([0, rng.randint(-9, 9), rng.randint(-(10**6), 10**6)])

    return Move(
        rng.choice([0, 5, rng.randrange(10**9)]),
        rng.choice(["point", "point", "open", "end-it", "lay"]),
        rng.choice([(number(), number()), ()]),
        rng.choice([b"", b"", b"\0\xff"]),
    )


def test_any_record_reads_back():
    for seed in range(1000):
        rng = Random(seed)
        keys = rng.sample(["player", "moves", "x-1"], rng.randrange(4))
        moves = [random_move(rng) for _ in range(rng.randrange(15))]
        record = Record("blocks", {key: random_text(rng) for key in keys}, moves)
        assert Record.parse(record.text()) == record, seed


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\n" + TEXT.replace("\n", " \t\n\n  "),
        TEXT.rstrip(),
    ],
)
def test_the_way_it_was_saved_changes_nothing(saved):
    assert Record.parse(saved) == Record.parse(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (TEXT, " \n", "the file is empty"),
        ("sweep 1", "sweep 2", "line 1: a newer Sweeper"),
        ("sweep 1", "hello", "line 1: this is not a .sweep file"),
        ("game: mines", "game: chess", "line 2: 'game' is 'chess'"),
        ("game: mines", "", "line 7: the header has no 'game'"),
        ("rows: 1", "rows 1", "line 3: 'rows 1' is not a 'key: value' line"),
        ("rows: 1", "rows: one", "line 3: 'rows' is 'one', not a number"),
        ("rows: 1", "cols: 1", "line 4: 'cols' stands twice"),
        ("rows: 1", "game: mines", "line 3: 'game' stands twice"),
        ("rows: 1", '"rows" 1: 1', "line 3: '\"rows\" 1: 1' is not a 'key: value' line"),
        ("rows: 1", "k" * 1001 + ": 1", "line 3: 'kkkk"),
        ("0 point 8 8", f"0 point 8 {10**18}", "line 9: a number in a move has at most 18 digits"),
        ("+30 12 0", f"+30 {10**18} 0", "line 12: a number in a move has at most 18 digits"),
        ("+30 12 0", "+-300 12 0", "line 12: "),
        ("rows: 1", "rows: 5000", "line 3: a board has 1 to 1000 rows, not 5000"),
        ("mines: 1", "mines: 3", "line 5: a 3×1 board takes 0 to 2 mines"),
        ("=40", "=4", "line 8: '0 lay =4' is not a move"),
        ("=40", "=c0", "line 8: the layout has 2 mines, not 1"),
        ("+30 12 0", "+30 12", "line 12: "),
        ("+30 12 0\n", "", "line 13: the 'end' line counts 6 moves, but the file holds 5"),
        ("300 open", "100 open", "line 13: the time 100 cannot follow 280"),
        ("end 6\n", "", "line 13: the file is cut short"),
        ("end 6\n", "end 6\nmore", "line 15: there is more text"),
    ],
)
def test_damage_is_refused_with_its_line_and_cause(old, new, message):
    with pytest.raises(SweeperError) as refusal:
        Minesweeper.from_record(Record.parse(TEXT.replace(old, new)))
    assert str(refusal.value).startswith(message)


def test_an_unknown_origin_is_refused_where_it_would_count():
    with pytest.raises(FormatError, match="line 3: 'origin' is 'found'"):
        source_of(Record.parse(TEXT.replace("rows: 1", "origin: found")))


def test_a_text_cut_anywhere_is_refused():
    for length in range(len(TEXT) - 1):
        with pytest.raises(FormatError):
            Record.parse(TEXT[:length])


@given(st.integers(0, len(TEXT)), st.integers(0, 3), st.text('0123456789 -+=:"\n²٣x', max_size=30))
def test_a_mutated_text_gives_a_game_that_reads_back_or_our_own_error(place, cut, text):
    with contextlib.suppress(SweeperError):
        game = Minesweeper.from_record(Record.parse(TEXT[:place] + text + TEXT[place + cut :]))
        assert Record.parse(game.record.text()) == game.record


def test_too_many_moves_are_refused_before_any_is_read():
    with pytest.raises(FormatError, match="limit of 1,000,000 moves"):
        Record.parse(TEXT.replace("moves\n", "moves\n" + "x\n" * (MAX_MOVES + 2000)))


def test_salvage_keeps_the_whole_lines_before_the_damage():
    assert salvage(TEXT[: TEXT.index("12 0") + 4]).moves == Record.parse(TEXT).moves[:4]
