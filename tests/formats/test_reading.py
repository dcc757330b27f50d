"""What holds for every format: variants, names, damage and limits."""

import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import replay_files as made
from support.replay_files import GAME, MINES, OUTCOME, outcome
from sweeper.blocks import Blocks
from sweeper.errors import FileError, FormatError, RuleError
from sweeper.formats import fields, parse_game, read_game
from sweeper.mines import Minesweeper
from sweeper.record import Record

VARIANTS = made.every_variant()


def parse(name, data):
    return parse_game(data, "." + name.rpartition(".")[2])


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_holds_the_same_game(name, tmp_path):
    path = tmp_path / name.upper()
    path.write_bytes(VARIANTS[name])
    record = read_game(path).record
    game = Minesweeper.from_record(Record.parse(record.text()))
    assert outcome(game) == OUTCOME
    assert game.now == 2500
    assert game.board.layout.mine_cells() == MINES
    assert record.header["origin"] == "imported"
    assert record.header.get("player") == (None if name == "older.mvf" else "Player One")
    assert game.help == []


@pytest.mark.parametrize("name", VARIANTS)
def test_the_pointer_path_is_kept(name):
    moves = parse(name, VARIANTS[name]).record.moves
    path = {
        move.time: (move.args[1] // 16, move.args[0] // 16)
        for move in moves
        if move.kind == "point"
    }
    assert (path[200], path[2000]) == ((2, 1), (6, 6))


@pytest.mark.parametrize(
    ("name", "program", "date"),
    [
        ("new.avf", "Minesweeper Arbiter 0.52.3", "2022-10-18T20:15:35"),
        ("old.avf", "Minesweeper Arbiter 0.52.3", None),
        ("v1.rmv", "Vienna Minesweeper - Release 5.0", "2023-11-14T22:13:20+00:00"),
        ("year5.mvf", "Minesweeper Clone 0.97", "2008-10-18T20:15:35"),
        ("year7.mvf", "Minesweeper Clone 2007 release 2", "2008-10-18T20:15:35"),
        ("0.96.mvf", "Minesweeper Clone", None),
        ("v1.evf", "元3.2", "2023-11-14T22:13:20+00:00"),
        ("converted.evf", "元3.2", "2023-11-14T22:13:20+00:00"),
    ],
)
def test_program_and_date(name, program, date):
    header = parse(name, VARIANTS[name]).record.header
    assert (header["program"], header.get("date")) == (program, date)


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        ("王嘉宁".encode(), "王嘉宁"),
        ("王玥 Wang".encode("gbk"), "王玥 Wang"),
        ("José".encode("latin-1"), "José"),
        ("Jürgen Müller".encode("latin-1"), "Jürgen Müller"),
        ("a\u200cb \U0001f469\u200d\U0001f4bb".encode(), "a\u200cb \U0001f469\u200d\U0001f4bb"),
        (b"a\x1b[2J\nhelp: none", "a\ufffd[2J help: none"),
    ],
)
def test_names_in_any_encoding_are_one_line_of_text(raw, name):
    for extension, data in (
        (".avf", made.avf(name=raw)),
        (".rmv", made.rmv(version=1, names=[raw])),
        (".mvf", made.mvf(name=raw)),
        (".mvf", made.old_mvf(name=raw)),
        (".evf", made.evf(name=raw)),
    ):
        assert parse_game(data, extension).record.header["player"] == name


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("17.4.2018.19:45:57:5503", "2018-04-17T19:45:57"),
        ("2021-10-16T16:06:24", "2021-10-16T16:06:24"),
        ("2021/1/6 6:06:24", "2021-01-06T06:06:24"),
        ("999999999", "2001-09-09T01:46:39+00:00"),
        ("1700000000", "2023-11-14T22:13:20+00:00"),
        ("1700000000123", "2023-11-14T22:13:20+00:00"),
        ("1700000000123456", "2023-11-14T22:13:20+00:00"),
        ("01/02/2024 10:00:00", ""),
        ("31.2.2018.19:45:57", ""),
        ("0", ""),
    ],
)
def test_dates_are_read_only_where_they_leave_no_doubt(text, date):
    assert fields.written_date(text) == date


@pytest.mark.parametrize("name", [name for name in VARIANTS if not name.endswith("rawvf")])
def test_a_cut_file_is_refused_or_still_holds_the_whole_game(name):
    data = VARIANTS[name]
    for length in range(1, len(data)):
        try:
            game = parse(name, data[:length])
        except FormatError:
            continue
        assert outcome(game) == OUTCOME, length


@pytest.mark.parametrize("name", VARIANTS)
@settings(max_examples=40)
@given(seed=st.integers(0, 1 << 32))
def test_a_mutated_file_gives_a_record_or_a_format_error(name, seed):
    try:
        game = parse(name, made.mutate(VARIANTS[name], random.Random(seed)))
    except FormatError as error:
        assert str(error).isprintable()
    else:
        assert outcome(Minesweeper.from_record(Record.parse(game.record.text()))) == outcome(game)


@pytest.mark.parametrize("true", ["new.avf", "v2.rmv", "year5.mvf", "v4.evf", "plain.rawvf"])
@pytest.mark.parametrize("extension", [".avf", ".rmv", ".mvf", ".evf", ".txt", ".mbf", ".sweep"])
def test_a_mislabelled_file_is_named_for_what_it_is(true, extension):
    true_extension = true[true.index(".") :]
    if true_extension == extension.replace("txt", "rawvf"):
        assert outcome(parse_game(VARIANTS[true], extension)) == OUTCOME
    else:
        with pytest.raises(FormatError, match=f"those of a \\{true_extension} file"):
            parse_game(VARIANTS[true], extension)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.avf", b"", "empty"),
        ("a.mvr", b"secret", "Minesweeper X are encrypted"),
        ("a.doc", b"text", "does not end in one of: .sweep .avf"),
        ("a.txt", b"milk\neggs\n", "no 'Board:' line"),
        ("a.avf", made.avf(GAME._replace(mines=[(8, 0)])), "[8, 0] is off the board"),
    ],
)
def test_refusals_name_the_file_and_the_cause(name, data, cause, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(FormatError) as caught:
        read_game(tmp_path / name)
    assert str(caught.value).startswith(str(tmp_path / name))
    assert cause in str(caught.value)


@pytest.mark.parametrize("name", ["gone.avf", "gone"])
def test_a_missing_file(name, tmp_path):
    with pytest.raises(FileError, match="no such file"):
        read_game(tmp_path / name)


@pytest.mark.parametrize("name", ["big.avf", "big.txt", "big.sweep"])
def test_an_oversized_file_is_refused_unread(name, tmp_path):
    with (tmp_path / name).open("wb") as file:
        file.truncate(33 << 20)
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match="larger than the limit"):
            read_game(tmp_path / name)
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()


def test_too_many_events_are_refused():
    data = made.avf()
    event = data.index(b"[9\3") + 2
    with pytest.raises(FormatError, match="limit of 1,000,000 events"):
        parse_game(data[:event] + data[event : event + 8] * 1_000_001 + data[event:], ".avf")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_sweep_files_of_both_games(encoding, tmp_path):
    blocks = Blocks("sprint", seed=3)
    blocks.drop()
    for game in (parse_game(made.avf(), ".avf"), blocks):
        path = tmp_path / "game.SWEEP"
        path.write_bytes(game.record.text().replace("\n", "\r\n").encode(encoding))
        assert read_game(path).record == game.record
        assert read_game(path).dump() == game.dump()


def test_an_illegal_move_in_a_sweep_file_is_refused_with_its_line(tmp_path):
    path = tmp_path / "a.sweep"
    path.write_text("sweep 1\ngame: mines\nrows: 3\ncols: 3\nmines: 1\nmoves\n0 flag 5 5\nend 1\n")
    with pytest.raises(RuleError, match=r"a\.sweep: line 7: .*off the board"):
        read_game(path)


@pytest.mark.parametrize(
    ("extension", "data"),
    [
        (".evf", made.evf().replace(b"\x52\0\0", b"\x63\1" * 30 + b"\x52\0\0")),
        (".rawvf", made.rawvf() + b"3 mv\n" * 30),
    ],
    ids=["evf", "rawvf"],
)
def test_records_that_are_passed_over_count_towards_the_limit(monkeypatch, extension, data):
    assert made.outcome(parse_game(data, extension)) == made.OUTCOME
    monkeypatch.setattr("sweeper.formats.recording.MAX_EVENTS", 29)
    with pytest.raises(FormatError, match="limit of 29 events"):
        parse_game(data, extension)
