import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.boards import drawn, shown
from sweeper.mines import Controls, Gestures, click_counts, pressed_cells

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
