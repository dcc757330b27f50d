from itertools import groupby, product
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops, ImageStat

from support.picture import wrong_cells
from support.skins import PANEL, colours, encoded, make_folder, sheet
from support.window import click, key, screenshot, texts, wait
from sweeper.mines import Difficulty, Kind, Minesweeper
from sweeper.skins.find import BUNDLED


def changed_cells(board, before):
    difference = ImageChops.difference(before, screenshot(board))
    left, top, right, bottom = (side // board.cell for side in difference.getbbox() or (0,) * 4)
    cells = product(range(top, bottom + 1), range(left, right + 1))
    return {cell for cell in cells if difference.crop(board.box(cell)).getbbox()}


def test_the_hover_shows_on_one_cell_in_every_skin_and_leaves_no_trace(app):
    board = app.screen.panel.board
    app.screen.panel.set_cell(16)
    for skin in BUNDLED:
        app.services.skin.choose(skin)
        board.point_out()
        plain = screenshot(board)
        board.point_out(hover=(1, 1))
        board.point_out(hover=(2, 3))
        assert changed_cells(board, plain) == {(2, 3)}
        board.point_out()
        assert changed_cells(board, plain) == set()


def test_no_frame_of_the_confetti_leaves_a_line_on_the_board(app):
    board, effects = app.screen.panel.board, app.screen.effects
    plain = screenshot(board)
    effects._origin = (6, 4)
    for hundredths in range(0, 100, 3):
        effects._draw_confetti(hundredths / 100)
        # A flag that appears in the same frame makes Tk paint more than the pieces' own boxes.
        board.configure(background=board["background"])
        board.update()
        board.delete("effect")
        assert ImageChops.difference(plain, screenshot(board)).getbbox() is None, hundredths


def test_the_counters_say_what_they_count_unless_the_skin_has_a_frame(app):
    panel, captions = app.screen.panel, {"mines left", "seconds"}
    assert captions <= set(texts(panel))
    app.services.skin.choose("classic")
    assert captions.isdisjoint(texts(panel))


def test_only_finished_numbers_are_dimmed(app):
    board, game = app.screen.panel.board, app.screen.game
    game.lay([(0, 0), *((7, col) for col in range(9))])
    game.act(Kind.HINT)  # A ranked game would pause, to warn that the dimming costs its rank.
    click(board, (3, 3))
    click(board, (0, 0), "right")
    board.point_out()
    plain = screenshot(board)
    app.services.settings.dim_finished = True
    assert changed_cells(board, plain) == {(0, 1), (1, 0), (1, 1)}
    inside = board.box((1, 1), 4)
    spread = [ImageStat.Stat(s.crop(inside)).stddev[0] for s in (plain, screenshot(board))]
    assert spread[1] == pytest.approx(0.3 * spread[0], rel=0.1)
    app.services.settings.dim_finished = False
    assert changed_cells(board, plain) == set()


@pytest.mark.parametrize("size", [(9, 9), (200, 200)], ids=["kept whole", "drawn in parts"])
def test_a_photograph_is_cleared_away_cell_by_cell(size, app, tmp_path):
    photo = Image.merge("RGB", [Image.radial_gradient("L").rotate(9 * n) for n in range(3)])
    app.services.skin.choose(str(make_folder(tmp_path / "s", {"whole-board.png": encoded(photo)})))
    board, game = app.screen.panel.board, Minesweeper(Difficulty(*size, 10))
    game.lay([(0, 0), *((7, col) for col in range(9))])
    app.screen.panel.follow(game)
    app.root.geometry("600x600")
    app.root.update()
    for act in (lambda: game.act(Kind.FLAG, None, 0, 0), lambda: game.act(Kind.OPEN, None, 1, 1)):
        before = screenshot(board)
        act()
        assert len(changed_cells(board, before)) == 1
        assert wrong_cells(board) == []
    board.scroll_by(700, 300)
    assert wrong_cells(board) == []


def test_a_sheet_shows_its_frame_and_spaces_its_digits(app, tmp_path):
    image = sheet()
    image.paste((7, 7, 7), (0, 82, 27, 122))
    image.paste((8, 8, 8), (0, 108, 12, 109))
    image.save(tmp_path / "s.bmp")
    panel, px = app.screen.panel, app.services.theme.px
    cell = panel.board.cell
    app.services.skin.choose(str(tmp_path / "s.bmp"))
    wait(app, 0.1)
    shot, x, y = screenshot(panel), panel.board.winfo_x(), panel.board.winfo_y()
    assert panel.board.cell == cell
    assert colours(shot.crop((x - px(12), y, x, y + 9 * cell))) == {(8, 8, 8)}
    assert colours(shot.crop((x, y - px(11), x + 9 * cell, y))) == {(7, 7, 7)}
    bar = screenshot(panel.counters)
    line = (bar.getpixel((x, bar.height // 2)) for x in range(px(100)))
    runs = [(colour, len(list(run))) for colour, run in groupby(line)]
    gap, zero, one = ((9, 9, 9), px(4)), ((2, 0, 0), px(22)), ((2, 1, 0), px(22))
    assert runs[0][0] == PANEL
    assert runs[1:-1] == [gap, zero, gap, one, gap, zero, gap]


def test_a_zoom_key_works_after_a_touchpad_has_gone_part_of_a_step(app):
    board = app.screen.panel.board
    before = board.cell
    app.screen.panel._wheel(0, -20, SimpleNamespace(state=4 | 8, x=5, y=5))
    key(app.root, "Mod+minus")
    app.root.update()
    assert board.cell < before
