from support.positions import position
from sweeper.mines.coach import PositionGame, position_of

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
