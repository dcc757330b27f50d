import json

import pytest

from sweeper.cli.main import main
from sweeper.mines import Difficulty, Minesweeper, Rules


@pytest.fixture
def boards(capsys):
    def run(options):
        assert main(["generate", "--json", *options.split()]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize(("no_guess", "hard"), [(False, False), (True, False), (True, True)])
def test_each_board_is_the_one_that_its_seed_plays(boards, no_guess, hard):
    grade = " --no-guess" * no_guess + " --hard" * hard
    found = boards("--level expert --start 2,29 --count 3 --seed 7" + grade)
    assert len({str(board["mine_cells"]) for board in found}) == 3
    assert found[0]["seed"] == 7
    for board in found:
        game = Minesweeper(Rules(Difficulty(16, 30, 99, no_guess), hard), seed=board["seed"])
        game.open((2, 29))
        assert board == {
            "rows": 16,
            "cols": 30,
            "mines": 99,
            "no_guess": no_guess,
            "hard": hard,
            "start": [2, 29],
            "seed": board["seed"],
            "mine_cells": [list(cell) for cell in game.board.layout.mine_cells()],
        }


def test_a_seed_repeats_a_run_and_no_seed_does_not(boards):
    options = "--size 12x7 --mines 20 --start 0,0 --count 3"
    first = boards(options)
    assert boards(options) != first
    assert boards(f"{options} --seed {first[0]['seed']}") == first
    assert [board["seed"] for board in boards(f"{options} --seed 0")] == [0, 956251472, 156480278]


def test_the_picture_shows_the_mines_and_the_start(capsys):
    options = "--size 4x3 --mines 8 --no-guess --start 0,3 --seed 5"
    assert main(["generate", *options.split()]) == 0
    assert capsys.readouterr().out == f"{options}\n**.S\n**..\n****\n\n"


def test_the_options_above_a_hard_board_make_it_again(capsys):
    options = "--size 9x9 --mines 10 --no-guess --hard --start 0,3 --seed 5"
    assert main(["generate", *options.split()]) == 0
    assert capsys.readouterr().out.splitlines()[0] == options


def test_an_impossible_board_is_refused(capsys):
    options = "--size 2x9 --mines 3 --no-guess --start 0,0"
    assert main(["generate", *options.split()]) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith("sweeper: every 2×9 board with a mine count of 3 needs a guess")


def test_a_long_search_is_given_up(capsys, monkeypatch):
    monkeypatch.setattr("sweeper.cli.boards._SECONDS_A_BOARD", 0.05)
    options = "--size 500x500 --mines 125000 --no-guess --start 0,0"
    assert main(["generate", *options.split()]) == 1
    assert capsys.readouterr() == ("", "sweeper: no board that needs no guess was found in time\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--start 0,0", "name a board"),
        ("--level expert", "--start"),
        ("--level expert --start 0,0 --hard", "add --no-guess"),
        ("--level expert --start 29,15", "rows are 0 to 15, columns 0 to 29"),
        ("--level expert --start 0,-1", "off the board"),
        ("--level expert --start 3", "takes ROW,COL"),
        ("--level expert --start 0,0 --count 0", "from 1 up"),
        ("--size 9x9 --mines 81 --start 0,0", "1 to 80 mines"),
    ],
)
def test_wrong_usage_names_the_cause(capsys, options, cause):
    with pytest.raises(SystemExit) as stopped:
        main(["generate", *options.split()])
    assert stopped.value.code == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]
