import base64
import dataclasses
import hashlib
import re
import textwrap
import zlib
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.boards import drawn
from support.histories import played_game
from sweeper.errors import SweeperError, printable
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import (
    DAILY_LEVELS,
    Challenge,
    daily_challenge,
    day_of,
    read_code,
    rival_of,
    start_of,
    write_code,
)
from sweeper.mines.coach import position_of
from sweeper.mines.solver import solve
from sweeper.record import Record

NEW_YEAR = "SWPR1AYAASAAJAA37777774ATKTAVYIACAAGAAAQGAAAQABY7MEVV"
EXPERT = daily_challenge("2027-01-01", "expert")


@st.composite
def challenges(draw):
    rows = draw(st.integers(1, 1000))
    cols = draw(st.integers(1, min(1000, 2500 // rows)))
    start, rng = divmod(draw(st.integers(0, rows * cols - 1)), cols), Random(draw(st.integers()))
    density, cells = rng.random(), product(range(rows), range(cols))
    mines = tuple(cell for cell in cells if cell != start and rng.random() < density)
    name = printable(draw(st.text(max_size=10)))
    time = draw(st.none() | st.integers(0, 10**9))
    return Challenge(rows, cols, mines, start, name, time, draw(st.none() | st.dates().map(str)))


@settings(max_examples=25)
@given(challenges(), st.integers(1, 80))
def test_a_code_reads_back_from_a_wrapped_and_quoted_message(challenge, width):
    code = write_code(challenge)
    assert re.fullmatch("[A-Z0-9]+", code)
    wrapped = "\r\n> ".join(textwrap.wrap(code, width))
    assert read_code(f"Sweeper, 4.94 s!\n> {wrapped}\nGood luck 2 you") == challenge
    assert read_code(code.lower()) == challenge


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("W" * 40, "W" * 40),
        ("雷" * 40, "雷" * 12 + "…"),
        ("ab" + "कि" * 19, "ab" + "कि" * 6 + "…"),
        ("abc" + "कि" * 18, "abc" + "कि" * 5 + "…"),
        ("a" * 30 + "👩\u200d🚀z", "a" * 30 + "…"),
        ("a\nb\x1b[0m", "a b\ufffd[0m"),
    ],
)
def test_an_expert_code_has_at_most_200_characters_whatever_the_name(name, read):
    code = write_code(dataclasses.replace(EXPERT, player=name, time_ms=999_999))
    assert (len(code) <= 200, read_code(code).player) == (True, read)


@pytest.mark.parametrize("size", [(9, 9), (16, 16), (16, 30), (50, 50)])
def test_any_other_code_holds_the_longest_name_whole(size):
    for name in ("雷" * 40, "🚀" * 40):
        assert read_code(write_code(Challenge(*size, ((0, 1),), (0, 0), name))).player == name


def test_every_mistyped_character_and_every_cut_is_refused():
    for index in range(5, len(NEW_YEAR)):
        for wrong in set("AZ70") - {NEW_YEAR[index]}:
            with pytest.raises(SweeperError, match=r"mistyped|cut short"):
                read_code(NEW_YEAR[:index] + wrong + NEW_YEAR[index + 1 :])
        with pytest.raises(SweeperError, match="cut short"):
            read_code(NEW_YEAR[:index])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NEW_YEAR.replace("R1", "R2"), "a newer Sweeper"),
        ("See you at 8", "no challenge code"),
        ("x" * 100_001, "over 100,000 characters"),
    ],
    ids=["newer", "none", "long"],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(SweeperError, match=cause):
        read_code(text)


@settings(max_examples=150)
@given(st.dictionaries(st.integers(1, 25), st.integers(0, 255), max_size=4))
def test_any_bytes_under_a_right_checksum_are_refused_or_playable(changes):
    body = bytearray(base64.b32decode(NEW_YEAR[5:])[:-4])
    for index, value in changes.items():
        body[index] = value
    code = "SWPR1" + base64.b32encode(body + zlib.crc32(body).to_bytes(4)).decode()
    try:
        challenge = read_code(code)
    except SweeperError:
        return
    game = Minesweeper.from_record(Record.parse(challenge.record().text()))
    game.open(challenge.start)
    assert game.state in ("playing", "won")


def test_a_board_of_over_2500_cells_has_no_code():
    with pytest.raises(SweeperError, match="up to 2,500 cells, and this one has 2,501"):
        write_code(Challenge(41, 61, (), (0, 0)))


def test_a_game_sets_its_start_its_player_and_only_an_unaided_winning_time():
    game = played_game("beginner", 1, player="Anna")
    first = next(move.args for move in game.record.moves if move.kind == "open")
    record = Challenge.set_by(game).record()
    assert (start_of(record), rival_of(record)) == (first, ("Anna", game.time_ms))
    assert Minesweeper.from_record(record).board.layout.pack() == game.board.layout.pack()
    game.record.header["help"] = "retry"
    assert Challenge.set_by(game).time_ms is None


def test_a_first_click_on_a_mine_is_not_the_start():
    game = drawn("*...")
    game.open((0, 0))
    assert (Challenge.set_by(game).start, Challenge.set_by(game).time_ms) == ((0, 2), None)


def test_the_daily_boards_never_change():
    assert read_code(NEW_YEAR) == daily_challenge("2027-01-01", "beginner")
    days = [f"20{n + 26}-{n:02}-{2 * n:02}" for n in range(1, 11)]
    boards = [daily_challenge(day, level) for level in DAILY_LEVELS for day in days]
    text = repr([(board.start, board.mine_cells) for board in boards])
    pinned = "3ea1dedb3cb78cc7176aad3a4f32ccb17dcb68e555a537bc7305796416b9e33a"
    assert hashlib.sha256(text.encode()).hexdigest() == pinned


@pytest.mark.parametrize("level", DAILY_LEVELS)
def test_the_solver_clears_a_daily_board_without_a_guess(level):
    for day in ("2027-02-28", "2028-02-29"):
        challenge = daily_challenge(day, level)
        game = Minesweeper.from_record(challenge.record())
        game.open(challenge.start)
        while not game.over and (safe := solve(position_of(game)).safe):
            for cell in safe:
                game.open(cell)
        assert (game.state, game.rules.level, day_of(game.record)) == ("won", level, day)
