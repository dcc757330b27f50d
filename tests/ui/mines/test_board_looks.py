import pytest
from PIL import ImageChops, ImageStat

from support.window import click, screenshot
from sweeper.skins.find import BUNDLED


def changed_cells(board, before):
    difference = ImageChops.difference(before, screenshot(board))
    rows, cols = board.in_view()
    cells = ((row, col) for row in rows for col in cols)
    return {cell for cell in cells if difference.crop(board.box(cell)).getbbox()}


def test_the_hover_shows_on_one_cell_in_every_skin_and_leaves_no_trace(app):
    board = app.screen.panel.board
    for skin in BUNDLED:
        app.services.skin.choose(skin)
        board.show_hover(None)
        plain = screenshot(board)
        board.show_hover((1, 1))
        board.show_hover((2, 3))
        assert changed_cells(board, plain) == {(2, 3)}
        board.show_hover(None)
        assert changed_cells(board, plain) == set()


def test_only_finished_numbers_are_dimmed(app):
    board, game = app.screen.panel.board, app.screen.game
    game.lay([(0, 0), *((7, col) for col in range(9))])
    click(board, (3, 3))
    click(board, (0, 0), "right")
    board.show_hover(None)
    plain = screenshot(board)
    board.dims_finished = True
    assert changed_cells(board, plain) == {(0, 1), (1, 0), (1, 1)}
    inside = board.box((1, 1), 4)
    spread = [ImageStat.Stat(s.crop(inside)).stddev[0] for s in (plain, screenshot(board))]
    assert spread[1] == pytest.approx(0.3 * spread[0], rel=0.1)
    board.dims_finished = False
    assert changed_cells(board, plain) == set()
