import importlib.util
import io
import json
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageSequence, ImageStat

import sweeper
from support import replay_files as made
from support.replay_files import OUTCOME, outcome, random_game
from sweeper.blocks import Blocks
from sweeper.errors import FormatError
from sweeper.formats import encode, gif, parse_game, write_record
from sweeper.mines import Difficulty, Minesweeper
from sweeper.mines.challenge import Challenge
from sweeper.mines.metrics import measure
from sweeper.skins.sprites import load_sprites

GAMES = st.integers(0, 1 << 32).map(lambda seed: random_game(random.Random(seed)))


def through(extension, game):
    return parse_game(encode(game.record, extension, None), extension)


def small_game(rows=2, cols=3):
    game = Minesweeper(Difficulty(rows, cols, 1))
    game.lay([(0, 2)])
    return game


def clicks(game):
    kinds = ("open", "chord", "flag", "question", "unmark", "waste-left", "waste-right")
    return [move for move in game.record.moves if move.kind in kinds]


@settings(max_examples=40)
@given(GAMES)
def test_rawvf_keeps_every_click(game):
    assert clicks(back := through(".rawvf", game)) == clicks(game)
    assert (back.dump(), outcome(back)) == (game.dump(), outcome(game))


@settings(max_examples=40)
@given(GAMES)
def test_evf_keeps_the_game_but_for_question_marks(game):
    back = through(".evf", game)
    assert back.dump() == game.dump().replace("?", "H")
    assert outcome(back)[:2] == outcome(game)[:2]
    sweeps = [
        [m for m in clicks(g) if m.time and m.kind in ("open", "chord")] for g in (back, game)
    ]
    assert sweeps[0] == sweeps[1]


@settings(max_examples=20)
@given(GAMES)
def test_sweep_keeps_all_and_mbf_the_mines(game):
    assert through(".sweep", game).record == game.record
    assert through(".mbf", game).board.layout.is_mine == game.board.layout.is_mine


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
def test_presses_path_player_and_date_survive(extension):
    game = parse_game(made.evf(name="王 Two".encode(), mode=5), ".evf")
    back = through(extension, game)
    assert outcome(back) == OUTCOME
    assert back.record.header == game.record.header | {"program": f"Sweeper {sweeper.__version__}"}
    kept = [(move.time, move.kind, *move.args) for move in back.record.moves]
    assert (2400, "press") in kept
    assert (2000, "point", *made.at(6, 6)) in kept


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
def test_practice_stays_practice_and_a_name_stays_a_name(extension):
    game = small_game()
    game.open((0, 0))
    game.act("hint")
    game.record.header["player"] = "a\0b\nLives: 3\r\nBoard:"
    back = through(extension, game)
    assert back.help == ["loaded"]
    assert back.record.header["player"] == "a\ufffdb Lives: 3  Board:"


@pytest.mark.parametrize("extension", [".evf", ".rawvf"])
def test_a_challenge_does_not_come_back_as_a_ranked_game(extension):
    game = Minesweeper.from_record(Challenge(2, 3, ((0, 2),), (0, 0)).record())
    game.open((0, 0))
    game.open((1, 2), 900)
    back = through(extension, game)
    assert (game.help, back.state, back.help) == ([], "won", ["loaded"])


def test_the_text_of_a_game_played_by_keyboard():
    game = small_game()
    game.open((0, 0), 4000)
    game.open((1, 2), 4750)
    assert encode(game.record, ".rawvf", None).decode().split("\n")[4:] == [
        *("Level: Custom", "Width: 3", "Height: 2", "Mines: 1", "Marks: Off", "Time: 0.750"),
        *("BBBV: 2", "Mode: Classic", "Board:", "00*", "000", "Events:"),
        *("0.000 mv 1 1 (8 8)", "0.000 lc 1 1 (8 8)", "0.000 lr 1 1 (8 8)"),
        *("0.750 mv 3 2 (40 24)", "0.750 lc 3 2 (40 24)", "0.750 lr 3 2 (40 24)", ""),
    ]


def test_mbf_sorts_by_column():
    game = Minesweeper(Difficulty(2, 3, 2))
    game.lay([(0, 2), (1, 0)])
    assert encode(game.record, ".mbf", None) == bytes.fromhex("03 02 0002 0001 0200")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [("03 02 0001 02", "5 bytes"), ("00 02 0000", "columns"), ("03 02 0002 0200 0200", "twice")],
)
def test_a_faulty_board_is_refused(contents, cause):
    with pytest.raises(FormatError, match=cause):
        parse_game(bytes.fromhex(contents), ".abf")


def with_a_click_on_a_flag():
    game = small_game()
    game.mark((0, 0))
    game.open((0, 0))
    return game


@pytest.mark.parametrize(
    ("game", "names", "cause"),
    [
        (Blocks(), "a.evf a.rawvf a.mbf a.gif", "only a .sweep file"),
        (Minesweeper("expert"), "a.evf a.rawvf a.mbf a.gif", "not laid"),
        (small_game(), "a.evf a.gif", "no cell was opened"),
        (with_a_click_on_a_flag(), "a.evf a.gif", "no cell was opened"),
        (small_game(2, 256), "a.evf a.mbf a.gif", "up to 255×255, and this one is 256×2"),
        (small_game(), "a.avf a", "does not end in one of"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_and_no_file_is_touched(game, names, cause, tmp_path):
    for name in names.split():
        (tmp_path / name).write_text("before")
        with pytest.raises(FormatError, match=cause):
            write_record(game.record, tmp_path / name, None)
        assert (tmp_path / name).read_text() == "before"


def test_a_time_beyond_evfs_field_is_refused():
    game = small_game()
    game.open((0, 0), 0)
    game.open((1, 2), 1 << 32)
    with pytest.raises(FormatError, match="too long"):
        encode(game.record, ".evf", None)


@pytest.mark.skipif(not importlib.util.find_spec("ms_toollib"), reason="ms_toollib is missing")
def test_ms_toollib_reads_our_evf(tmp_path):
    games = [random_game(random.Random(seed)) for seed in range(60)]
    clicked_flag = small_game()
    for act in (clicked_flag.mark, clicked_flag.open, clicked_flag.mark, clicked_flag.open):
        act((0, 2))
    games.append(clicked_flag)
    assert {game.state for game in games} == {"won", "lost", "playing"}
    paths = [tmp_path / f"{index}.evf" for index in range(len(games))]
    for game, path in zip(games, paths, strict=True):
        write_record(game.record, path, None)
    script = Path(made.__file__).with_name("toollib_reader.py")
    lines = subprocess.check_output([sys.executable, script, *paths], timeout=60).splitlines()
    for game, theirs in zip(games, map(json.loads, lines), strict=True):
        assert list(map(tuple, theirs["mines"])) == game.board.layout.mine_cells()
        assert (theirs["won"], theirs["time_ms"]) == (game.state == "won", game.time_ms)
        assert tuple(theirs["clicks"]) == outcome(through(".evf", game))[2]
        # It may count one too many after a fatal chord at an opening that a wrong flag held up.
        if (game.state, game.record.moves[-1].kind) != ("lost", "chord"):
            assert theirs["solved"] == measure(game).bbbv_solved
        assert theirs["program"] == f"Sweeper {sweeper.__version__}"


def frames_of(game, home, skin="light"):
    animation = Image.open(
        io.BytesIO(encode(game.record, ".gif", partial(load_sprites, skin, home)))
    )
    return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(animation)]


def shown_at(frame, corner, pictures):
    """The name of the picture that a frame has at some place."""

    def distance(name):
        width, height, rgb = pictures[name]
        there = frame.crop((*corner, corner[0] + width, corner[1] + height))
        difference = ImageChops.difference(there, Image.frombytes("RGB", there.size, rgb))
        return sum(ImageStat.Stat(difference).mean)

    best = min(pictures, key=distance)
    assert distance(best) < 15
    return best


@pytest.mark.parametrize("skin", ["light", "dark"])
def test_a_gif_shows_the_game_in_the_skin_at_its_own_pace(skin, home):
    frames = frames_of(parse_game(made.avf(), ".avf"), home, skin)
    assert sum(duration for _frame, duration in frames) == 500 + 2500 + 3000
    first, last = frames[0][0], frames[-1][0]
    cells, digits = (load_sprites(skin, home, *ask) for ask in (("cells", 24), ("digits", 32)))
    left = (first.width - 8 * 24) // 2
    assert [shown_at(f, (left + 24, 52), cells) for f in (first, last)] == ["covered", "flag"]
    width = digits["digit-0"].width
    clock, tens_of_mines = (first.width - 10 - width, 10), (10 + width, 10)
    assert [shown_at(f, clock, digits) for f in (first, last)] == ["digit-0", "digit-2"]
    assert [shown_at(f, tens_of_mines, digits) for f in (first, last)] == ["digit-1", "digit-0"]
    tip = (left + 7 * 24 + 7, 52 + 7 * 24 + 13)
    assert (first.getpixel(tip) == (0, 0, 0), last.getpixel(tip) == (0, 0, 0)) == (False, True)


def test_a_gif_of_a_very_long_game_has_a_bounded_number_of_frames(home):
    game = small_game()
    game.open((0, 0), 0)
    game.open((1, 2), 10**9)
    frames = frames_of(game, home)
    assert 1000 < len(frames) <= gif.MAX_FRAMES
    assert sum(duration for _frame, duration in frames) < 125_000
