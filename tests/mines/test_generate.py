import hashlib
from collections import Counter

import pytest

from sweeper import Difficulty, Minesweeper, Record
from sweeper.mines import LEVELS, Rules


@pytest.mark.parametrize(
    ("board", "digest"),
    [
        ((9, 9, 10, False), "489c58a28d3a"),
        ((9, 9, 10, True), "79616ae483ce"),
        ((8, 8, 10, False), "ad62dd928313"),
        ((8, 8, 10, True), "84a2ec435246"),
        ((16, 16, 40, False), "5ce6b6016e0c"),
        ((16, 16, 40, True), "46a608165222"),
        ((16, 30, 99, False), "4bba6d73b5cd"),
        ((16, 30, 99, True), "949bd101eb6c"),
        ((5, 5, 20, False), "a011a28cfbe8"),
        ((5, 5, 20, True), "bd1238420a71"),
        ((24, 30, 150, False), "fd8a7c8b366a"),
        ((24, 30, 150, True), "3c678b0ed048"),
    ],
)
def test_a_seed_gives_the_game_that_it_gave_in_version_1_0(board, digest):
    texts = hashlib.sha256()
    for seed in [*range(10), -3, 10**30]:
        game = Minesweeper(Difficulty(*board), seed=seed)
        game.open((0, 0) if game.difficulty.rows == 5 else (3, 4))
        texts.update(game.record.text().encode())
    assert texts.hexdigest()[:12] == digest


def test_the_classic_first_click_is_safe_and_favours_no_other_cell():
    mines = Counter()
    for seed in range(600):
        game = Minesweeper(Rules(Difficulty(4, 4, 5), opening=False), seed=seed)
        game.open((1, 1))
        mines.update(game.board.layout.mine_cells())
    assert (1, 1) not in mines
    assert len(mines) == 15
    assert all(160 < count < 240 for count in mines.values())


def test_the_classic_first_click_survives_a_save_and_is_ranked_with_ordinary_games():
    game = Minesweeper(Rules(LEVELS["expert"], opening=False), seed=1)
    resumed = Minesweeper.from_record(Record.parse(game.record.text()))
    game.open((8, 8))
    resumed.open((8, 8))
    assert game.picture((8, 8)) != "0"
    assert resumed.record == game.record
    assert resumed.help == []
    assert resumed.category == Minesweeper("expert").category


def test_a_no_guess_game_always_has_an_opening():
    difficulty = Difficulty(9, 9, 10, True)
    assert Minesweeper(Rules(difficulty, opening=False)).record == Minesweeper(difficulty).record
