from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from support.positions import covered_cells, every_layout, position, small_positions
from sweeper.errors import RuleError
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import daily_challenge, is_challenge
from sweeper.mines.coach import PositionGame, position_of, with_luck
from sweeper.mines.solver import draw_mines

POSITION = position(2, "F1H", "HHH")


def test_it_shows_the_position_and_takes_marks():
    game = PositionGame(POSITION)
    assert (position_of(game), game.mines_left) == (POSITION, 1)
    game.mark((1, 0))
    assert (game.dump(), game.mines_left) == ("F1H\nFHH", 0)


def test_it_reports_what_would_have_opened_and_opens_nothing():
    chosen = []
    game = PositionGame(POSITION, chosen.append)
    for cell in ((0, 0), (0, 1), (1, 1)):
        game.open(cell)
    game.chord((0, 1))
    game.chord((1, 1))
    assert chosen == [[(1, 1)], [(0, 2), (1, 0), (1, 1), (1, 2)]]
    assert position_of(game) == POSITION


def fitting(position, safe):
    return {tuple(sorted(mines)) for mines in every_layout(position) if safe not in mines}


@pytest.mark.parametrize("safe", [(1, 4), (0, 6)])
def test_every_layout_is_drawn_as_often_as_another(safe):
    """Two webs and an interior share the mines, and the larger web can hold more or fewer."""
    start = position(4, "1H1H1HHH1", "HHHHHHHHH")
    layouts, rng = fitting(start, safe), Random(1)
    each = 40
    drawn = Counter(tuple(draw_mines(start, [safe], rng)) for _ in range(each * len(layouts)))
    assert drawn.keys() <= layouts
    chi_square = sum((drawn[layout] - each) ** 2 / each for layout in layouts)
    assert abs(chi_square - len(layouts)) < 4 * (2 * len(layouts)) ** 0.5


@settings(max_examples=40)
@given(small_positions())
def test_a_drawn_layout_fits_and_an_impossible_one_is_refused(start):
    for cell in covered_cells(start)[:3]:
        if layouts := fitting(start, cell):
            assert tuple(draw_mines(start, [cell], Random(0))) in layouts
        else:
            with pytest.raises(RuleError):
                draw_mines(start, [cell], Random(0))


def test_the_game_replays_unchanged_on_new_mines_and_the_loss_stays():
    challenge = daily_challenge("2027-01-01", "expert")
    lost = Minesweeper.from_record(challenge.record())
    lost.open(challenge.start, 100)
    lost.mark((0, 0), 200)
    seen, fatal = lost.visible(), challenge.mine_cells[-1]
    lost.open(fatal, 300)
    text = lost.record.text()
    game, move = with_luck(lost, Random(0))
    assert game.visible() == seen
    game.play(move)
    assert (game.state, game.help, game.time_ms) == ("playing", ["play-on"], 200)
    assert game.tile(fatal) <= 8
    assert (is_challenge(game.record), lost.record.text()) == (False, text)
