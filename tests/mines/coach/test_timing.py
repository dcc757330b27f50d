import pytest

from support.teach import laid, played
from sweeper.mines import Minesweeper
from sweeper.mines.coach import solving_moves, time_spent
from sweeper.mines.gestures import Controls, Gestures
from sweeper.mines.metrics import measure


def test_each_wait_is_shared_out_by_what_the_hand_did():
    game = laid(".*...*..*")
    mouse = Gestures(game, Controls(chord_click="never"))

    def click(x, down, up):
        mouse.press("left", x, 8, down)
        mouse.release("left", x, 8, up)

    click(8, 0, 0)
    # The player rests for 2 s, and then takes 150 ms to reach a guess.
    for x, time in ((9, 2000), (20, 2050), (30, 2100), (40, 2150)):
        mouse.move(x, 8, time)
    click(40, 2150, 2200)
    click(40, 2250, 2300)
    mouse.move(56, 8, 2350)
    click(56, 2720, 2800)
    drift = 31  # The first pixel is counted at the slowest speed that passes for moving.
    assert time_spent(game.record) == {
        "moving": drift + 150 + 50,
        "clicking": 50 + 80,
        "looking": 370,
        "wasted": 100,
        "guessing": 2000 - drift,
    }


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_parts_add_up_and_the_pace_follows_the_3bv(seed):
    game = played("beginner", seed, flags=seed % 2, slips=0.1)
    spent = time_spent(game.record)
    assert sum(spent.values()) == game.time_ms
    assert min(spent.values()) >= 0
    solved = solving_moves(game)
    for place in game.changes:
        earlier = Minesweeper.from_record(game.record, place + 1)
        assert sum(index <= place for index in solved) == measure(earlier).bbbv_solved


def test_a_game_that_has_not_begun_took_no_time():
    game = Minesweeper("beginner")
    assert not any(time_spent(game.record).values())
    assert solving_moves(game) == []
