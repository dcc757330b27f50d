import itertools
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.boards import drawn, safe_cells, shown
from sweeper import Difficulty, Minesweeper, Record
from sweeper.mines.gestures import (
    Assist,
    Controls,
    Gestures,
    finished_numbers,
    flag_around,
    note_assist,
    pressed_cells,
)
from sweeper.mines.metrics import click_counts

BUTTONS = {"l": "left", "m": "middle", "r": "right"}
PLACES = {"mine": (0, 0), "number": (0, 1), "safe": (1, 0), "off": (-3, 1)}
UNCHORDED, CHORDED = "F1HHH HHHHH", "F12HH 112HH"


def play(script, flagged=True, **controls):
    """`+l@number` presses the left button on the number, `-l` lets go, and `@off` moves."""
    game = drawn("*..*. ...*.")
    game.open((0, 1))
    if flagged:
        game.mark((0, 0))
    before = click_counts(game)
    gestures = Gestures(game, Controls(**{"chord_click": "never", **controls}))
    time = x = y = 0
    for word in script.split():
        action, _at, place = word.partition("@")
        time += int(action) if action.isdigit() else 10
        if place:
            y, x = (16 * value + 8 for value in PLACES[place])
            gestures.move(x, y, time)
        if action.startswith("+"):
            modifier = {"": "", "s": "shift", "c": "control"}[action[2:]]
            gestures.press(BUTTONS[action[1]], x, y, time, modifier)
        elif action.startswith("-"):
            gestures.release(BUTTONS[action[1]], x, y, time)
        elif action == "blur":
            gestures.cancel(time)
    return game, tuple(now - then for now, then in zip(click_counts(game), before, strict=True))


@pytest.mark.parametrize(
    "script", ["+l +r -l -r", "+l +r -r -l", "+r +l -l -r", "+r +l -r -l", "+m -m", "+ls -l"]
)
def test_every_way_to_chord_is_one_double_click(script):
    game, clicks = play(f"@number {script}")
    assert (shown(game), clicks) == (CHORDED, (0, 0, 1))


def test_the_one_and_a_half_click():
    game, clicks = play("+r@mine +l@number -l -r", flagged=False)
    assert (shown(game), clicks) == (CHORDED, (0, 1, 1))


@pytest.mark.parametrize(
    ("script", "board", "clicks"),
    [
        ("+l@safe", UNCHORDED, (0, 0, 0)),
        ("+l@number -l@safe", "F1HHH 1HHHH", (1, 0, 0)),
        ("+l@safe -l@off", UNCHORDED, (1, 0, 0)),
        ("+l@off -l@safe", UNCHORDED, (0, 0, 0)),
        ("+l@mine -l", UNCHORDED, (1, 0, 0)),
        ("+r@safe", "F1HHH FHHHH", (0, 1, 0)),
        ("+r@mine -r", "?1HHH HHHHH", (0, 1, 0)),
        ("+r@number -r", UNCHORDED, (0, 1, 0)),
        ("+l@safe +r -r -l", UNCHORDED, (0, 0, 1)),
        ("+l@safe +r -r +r@number -r -l", CHORDED, (0, 0, 2)),
        ("+l@number +r -l@off -r", UNCHORDED, (0, 0, 0)),
        ("+l@number -l", UNCHORDED, (1, 0, 0)),
        ("+lc@safe -l", "F1HHH FHHHH", (0, 1, 0)),
        ("+l@safe blur -l", UNCHORDED, (0, 0, 0)),
    ],
)
def test_the_mouse_table(script, board, clicks):
    game, counted = play(script)
    assert (shown(game), counted) == (board, clicks)


@pytest.mark.parametrize(
    ("setting", "script", "board"),
    [
        ("single", "+l -l", CHORDED),
        ("double", "+l -l", UNCHORDED),
        ("double", "+l -l +l -l", CHORDED),
        ("double", "+l -l 500 +l -l", UNCHORDED),
        ("never", "+l -l +l -l", UNCHORDED),
    ],
)
def test_a_left_click_on_a_number(setting, script, board):
    assert shown(play(f"@number {script}", chord_click=setting)[0]) == board


def test_flag_mode_swaps_the_buttons_on_covered_cells_only():
    def board(script):
        return shown(play(script, flag_mode=True, chord_click="single")[0])

    assert board("+l@safe -l") == "F1HHH FHHHH"
    assert board("+r@safe -r") == "F1HHH 1HHHH"
    assert board("+l@number -l") == CHORDED


def test_question_marks_can_be_dropped():
    assert shown(play("+r@mine -r", question_marks=False)[0]) == "H1HHH HHHHH"


@pytest.mark.parametrize(
    ("script", "cells"),
    [
        ("+l@number @safe", [(1, 0)]),
        ("+l@safe @off", []),
        ("+l@mine", []),
        ("+l@number +r", [(0, 2), (1, 0), (1, 1), (1, 2)]),
        ("+m@number @safe", [(1, 0), (1, 1)]),
        ("+l@safe +r -r", []),
        ("+l@safe blur", []),
    ],
)
def test_the_preview(script, cells):
    assert pressed_cells(play(script)[0]) == cells


@given(st.lists(st.sampled_from([a + b for a in "+-" for b in "lmr"] + [f"@{p}" for p in PLACES])))
def test_nothing_stays_pressed_once_the_buttons_are_up(words):
    game, _clicks = play(" ".join([*words, "-l -m -r"]), flag_mode=len(words) % 2 == 1)
    assert game.press == "release"


def test_the_path_is_sampled_and_keeps_the_place_where_the_pointer_rested():
    game = drawn("*..*. ...*.")
    game.open((0, 1))
    gestures = Gestures(game, Controls())
    for time in range(1, 61):
        gestures.move(time, 0, time)
    gestures.move(0, 9, 900)
    assert [m.args for m in game.record.moves if m.kind == "point"] == [
        (25, 0),
        (50, 0),
        (60, 0),
        (0, 9),
    ]


def begun():
    game = drawn("..*. ..*. .... ...*")
    game.open((0, 0))
    assert shown(game) == "02HH 02HH 012H 001H"
    return game


def test_a_number_flags_its_neighbours_and_the_game_replays_as_practice():
    game = begun()
    game.mark((0, 2))
    game.mark((0, 2))
    assert flag_around(game, (0, 1), 700)
    assert shown(game) == "02FH 02FH 012H 001H"
    replayed = Minesweeper.from_record(Record.parse(game.record.text()))
    assert (replayed.dump(), replayed.time_ms, replayed.help) == (game.dump(), 700, ["auto-flag"])


def test_nothing_else_flags_or_costs_the_rank():
    game = begun()
    assert not any(flag_around(game, cell) for cell in [(2, 2), (3, 2), (0, 0), (0, 3)])
    game.pause()
    assert not flag_around(game, (0, 1))
    game.resume()
    game.mark((0, 2))
    game.mark((1, 2))
    assert not flag_around(game, (0, 1))
    assert game.help == []


def test_help_counts_only_while_the_clock_runs():
    game = drawn("..*. ..*.")
    note_assist(game, Assist.DIMMING)
    game.open((0, 0))
    game.pause()
    note_assist(game, Assist.DIMMING)
    assert game.help == []
    game.resume()
    note_assist(game, Assist.DIMMING)
    assert game.help == ["dimming"]


def is_finished(game, cell):
    near = [game.picture(other) for other in game.difficulty.block(cell)]
    flags = near.count("flag")
    return flags > 0 and game.picture(cell) == str(flags) and not {"covered", "question"} & {*near}


def test_finished_numbers_are_the_same_from_any_rows():
    chance, found = Random(1), 0
    for seed in range(20):
        game = Minesweeper(Difficulty(5, 7, 8), seed=seed)
        game.open((2, 2))
        for cell in chance.choices(list(itertools.product(range(5), range(7))), k=12):
            game.mark(cell)
        for cell in chance.sample(safe_cells(game), 20):
            if game.board.opened < 20:
                game.open(cell)
        if game.over:
            continue
        right = [bytes(is_finished(game, (row, col)) for col in range(7)) for row in range(5)]
        found += sum(map(sum, right))
        for start, stop in itertools.combinations(range(6), 2):
            assert finished_numbers(game, range(start, stop)) == right[start:stop]
    assert found > 5
