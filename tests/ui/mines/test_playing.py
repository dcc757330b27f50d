"""Whole games in the real window, through real events."""

import tkinter as tk

import pytest

from support.boards import drawn, safe_cells, shown
from support.histories import categories
from support.picture import wrong_cells
from support.window import (
    choose,
    click,
    dialogs,
    key,
    mouse,
    pump,
    push,
    screenshot,
    texts,
    wait,
    win,
)
from sweeper import Difficulty, Minesweeper
from sweeper.mines import Rules
from sweeper.mines.tiles import COVERED, FLAG
from sweeper.storage.history import History
from sweeper.storage.history.rankings import to_beat
from sweeper.storage.players import FIRST
from sweeper.ui.mines import Start

FIELD = "*..*. ...*. ....* *...."


def stored(home):
    with History(home) as history:
        return [(game.summary.result, game.summary.help) for game in history.games()]


def footer(app):
    app.root.update()
    return " ".join(texts(app.screen.panel))


@pytest.fixture
def field(launch):
    """A known board, with the 1 beside its first mine open."""
    app = launch(lambda app: app.show_mines(Start(record=drawn(FIELD).record)))
    click(app.screen.panel.board, (0, 1))
    return app


def test_an_expert_win_is_among_the_best_times_after_a_restart(launch, home):
    app = launch()
    key(app.root, "3")
    board = app.screen.panel.board
    click(board, (8, 8))
    choose(app, "Classic")
    win(app)
    game = app.screen.game
    assert game.state == "won"
    assert f"First win: {game.time_ms / 1000:.3f} s" in footer(app)
    assert "3BV" not in footer(app)
    assert dialogs(app) == []
    pump(app, lambda: not app.screen.effects.running)
    assert wrong_cells(board) == []
    assert app.screen.panel.counters.shown["face"] == "won"
    app.close()

    app = launch()
    assert (app.services.skin.name, app.screen.game.difficulty.level, app.screen.game.state) == (
        "classic",
        "expert",
        "ready",
    )
    with History(home) as history:
        assert to_beat(history, game.category, FIRST) == game.time_ms


def test_a_loss_shows_the_mines_and_undo_goes_on_as_practice(field, home):
    board = field.screen.panel.board
    place = (board.winfo_rootx(), board.winfo_rooty(), board.cell)
    click(board, (1, 1), "right")
    click(board, (0, 0))
    pump(field, lambda: field.screen.panel.footer.message and not field.screen.effects.running)
    assert shown(field.screen.game) == "X1H*H HWH*H HHHH* *HHHH"
    assert wrong_cells(board) == []
    assert "Lost" in footer(field)
    assert place == (board.winfo_rootx(), board.winfo_rooty(), board.cell)

    key(field.root, "Mod+z")
    assert "Practice, not ranked (undo)" in footer(field)
    assert (field.screen.panel.footer.message, wrong_cells(board)) == ("", [])
    click(board, (1, 1), "right")
    win(field)
    assert stored(home) == [("lost", ()), ("won", ("undo",))]


def test_the_screen_shows_the_skins_pixels(field):
    board = field.screen.panel.board
    board.event_generate("<Leave>", x=-5, y=-5)
    image = screenshot(board).crop(board.box((0, 1)))
    assert image.tobytes() == field.services.skin.sprites("cells", board.cell)["1"].rgb


@pytest.mark.parametrize(
    "script",
    ["+left +right -left -right", "+right +left -right -left", "+middle -middle", "+left -left"],
)
def test_chords(field, script):
    board = field.screen.panel.board
    click(board, (0, 0), state=4)  # Ctrl+click
    for word in script.split():
        mouse(board, "ButtonPress" if word[0] == "+" else "ButtonRelease", (0, 1), word[1:])
        assert wrong_cells(board) == []
    assert shown(field.screen.game) == "F12HH 112HH HHHHH HHHHH"


def test_four_fast_clicks_are_four_clicks(field):
    for _click in range(4):
        click(field.screen.panel.board, (3, 3), "right")
    kinds = [move.kind for move in field.screen.game.record.moves[-4:]]
    assert kinds == ["flag", "question", "unmark", "flag"]


def test_flag_mode_makes_a_left_click_flag(field):
    counters = field.screen.panel.counters
    push(field.screen.panel.footer, "Flag Mode")
    click(field.screen.panel.board, (3, 3))
    assert field.screen.game.tile((3, 3)) == FLAG
    assert counters.shown["mines"] == "004"


def test_a_game_won_by_keyboard_alone(launch):
    app = launch(lambda app: app.show_mines(Start(record=drawn(FIELD).record)))
    for name in ["Up", "Up", "Up", "Left", "Left", "Left", "Left"]:
        key(app.root, name)
    key(app.root, "f", state=2)  # Caps Lock
    game, board = app.screen.game, app.screen.panel.board
    assert game.tile((0, 0)) == FLAG
    for row, col in safe_cells(game):
        while board.cursor != (row, col):
            key(
                app.root,
                "Down" if board.cursor[0] < row else "Right" if board.cursor[1] < col else "Left",
            )
        key(app.root, "space" if col % 2 else "Return")
    assert game.state == "won"


def test_keys_act_under_the_pointer_if_it_moved_last_and_a_held_key_marks_once(field):
    key(field.root, "Left")
    mouse(field.screen.panel.board, "Motion", (3, 4))
    for kind, time in (("Press", 100), ("Release", 600), ("Press", 600), ("Press", 630)):
        field.root.event_generate(f"<Key{kind}-f>", time=time)
    assert field.screen.game.tile((3, 4)) == FLAG
    assert field.screen.panel.board.cursor is None


def test_pause_stops_the_clock_hides_the_board_and_a_click_only_continues(field):
    board, session = field.screen.panel.board, field.screen.session
    key(field.root, "p")
    stopped = session.clock()
    wait(field, 0.05)
    assert (session.clock(), board.hidden, wrong_cells(board)) == (stopped, True, [])
    click(board, (0, 0))
    assert (field.screen.game.paused, field.screen.game.tile((0, 0))) == (False, COVERED)
    wait(field, 0.02)
    assert session.clock() > stopped


def test_minimising_pauses_and_so_may_losing_the_focus(field):
    mouse(field.screen.panel.board, "ButtonPress", (2, 2))
    other = tk.Toplevel(field.root)
    other.update()
    other.focus_force()
    pump(field, lambda: field.screen.game.press == "release")
    assert not field.screen.game.paused
    field.services.settings.pause_unfocused = True
    field.root.focus_force()
    field.root.update()
    other.focus_force()
    pump(field, lambda: field.screen.game.paused)
    key(field.root, "Escape")
    assert not field.screen.game.paused
    field.services.settings.pause_unfocused = False
    field.root.withdraw()
    pump(field, lambda: field.screen.game.paused)


def test_a_started_game_that_is_replaced_is_abandoned_and_an_untouched_one_is_not(field, home):
    mines = field.screen.game.board.layout.mine_cells()
    key(field.root, "F3")
    assert (field.screen.game.board.layout.mine_cells(), field.screen.game.help) == (
        mines,
        ["retry"],
    )
    key(field.root, "F2")
    key(field.root, "Mod+n")
    pump(field)
    assert stored(home) == []
    click(field.screen.panel.board, (0, 0))
    pump(field)
    assert stored(home)[0] == ("abandoned", ())
    assert ("abandoned", ("retry",)) not in stored(home)
    assert field.screen.game.help == []


def test_a_chosen_seed_is_practice_for_one_game(launch):
    app = launch(lambda app: app.show_mines(Start(Difficulty(9, 9, 10), seed=1)))
    assert "not ranked (chosen seed)" in footer(app)
    click(app.screen.panel.board, (4, 4))
    twin = Minesweeper("beginner", seed=1)
    twin.open((4, 4))
    assert app.screen.game.dump() == twin.dump()
    key(app.root, "F2")
    assert "not ranked" not in footer(app)


def test_zoom_resize_and_scroll_keep_the_game_and_few_canvas_items(app):
    app.screen.session.new_game(Difficulty(1000, 1000, 150_000))
    app.root.update()
    board = app.screen.panel.board
    click(board, (3, 3))
    game, usual = app.screen.game, board.cell
    for _notch in range(40):
        board.event_generate("<MouseWheel>", delta=-120)
    assert board.in_view()[0].start > 0
    assert wrong_cells(board) == []
    key(app.root, "Mod+plus")
    app.root.update()
    app.root.geometry("600x500")
    app.root.update()
    assert (board.cell > usual, wrong_cells(board)) == (True, [])
    cell = (board.in_view()[0][2], board.in_view()[1][2])
    click(board, cell, "right")
    assert (app.screen.game is game, game.tile(cell)) == (True, FLAG)
    assert len(board.find_all()) < 20
    assert app.services.settings.cell == board.cell


def test_cells_fill_a_window_that_the_player_enlarges(app):
    board = app.screen.panel.board
    usual = board.cell
    app.root.geometry("900x900")
    pump(app, lambda: board.cell > usual)
    assert (board.winfo_width(), wrong_cells(board)) == (9 * board.cell, [])


def test_the_ripple_does_not_delay_the_game(app):
    app.services.settings.ripple = True
    app.show_mines(Start(record=drawn("..... ..... ..... ...*. ...*.").record))
    app.root.update()
    board = app.screen.panel.board
    click(board, (0, 0))
    assert board.overrides
    click(board, (4, 4))
    assert (app.screen.game.tile((4, 4)), wrong_cells(board)) == (2, [])


def test_animation_can_be_switched_off(field):
    field.services.settings.animation = False
    click(field.screen.panel.board, (0, 0))
    assert (field.screen.effects.running, wrong_cells(field.screen.panel.board)) == (False, [])


def test_the_live_line(field):
    field.services.settings.live_line = True
    assert "100% efficiency" in footer(field)
    click(field.screen.panel.board, (0, 0), "right")
    pump(field, lambda: "50% efficiency" in footer(field))


@pytest.mark.parametrize("live", [False, True])
def test_a_click_in_mid_game_does_not_redraw_the_footer(field, monkeypatch, live):
    monkeypatch.setattr("sweeper.ui.mines.screen._LIVE_MS", 60_000)
    field.services.settings.live_line = live
    pump(field)
    panel = field.screen.panel
    before = panel.footer.find_all()
    click(panel.board, (1, 1))
    assert (field.screen.game.board.opened, panel.footer.find_all()) == (2, before)
    click(panel.board, (0, 0))
    assert "Lost" in footer(field)


def test_no_guess_is_a_difficulty_of_its_own(app, home):
    choose(app, "No Guessing")
    click(app.screen.panel.board, (4, 4))
    pump(app, lambda: app.screen.game.state != "ready")
    win(app)
    with History(home) as history:
        assert categories(history) == [Rules(Difficulty(9, 9, 10, no_guess=True))]


def test_a_slow_search_shows_progress_is_off_the_clock_and_can_be_cancelled(app):
    app.screen.session.new_game(Difficulty(1000, 1000, 500_000, no_guess=True))
    app.root.update()
    click(app.screen.panel.board, (5, 5))
    # On a busy machine a full update can last as long as the search.
    assert "Finding a board…" in texts(app.screen.panel)
    key(app.root, "Escape")
    assert "Finding a board" not in footer(app)
    assert (app.screen.game.state, app.screen.session.clock()) == ("ready", 0)


def test_no_guess_never_falls_back_but_offers_the_choice(app):
    app.screen.session.new_game(Difficulty(2, 2, 2, no_guess=True))
    app.root.update()
    click(app.screen.panel.board, (0, 0))
    pump(app, lambda: dialogs(app))
    assert app.screen.game.board.layout is None
    assert "Play an Ordinary Board" in texts(dialogs(app)[0])
    assert "Search Again" not in texts(dialogs(app)[0])


def test_the_cell_under_the_pointer_is_highlighted_until_the_pointer_leaves(field):
    board = field.screen.panel.board
    mouse(board, "Motion", (2, 2))
    assert board.hover == (2, 2)
    board.event_generate("<Leave>", x=-5, y=-5)
    assert board.hover is None
