"""The level, the first click and the optional help."""

from support.boards import drawn
from support.window import choose, click, dialogs, key, menu_item, pump, push, texts, widget_with
from sweeper import Difficulty
from sweeper.mines.tiles import FLAG
from sweeper.ui.mines import Start


def test_the_button_under_the_board_offers_the_levels(app, monkeypatch):
    shown = []
    monkeypatch.setattr("tkinter.Menu.tk_popup", lambda menu, _x, _y: shown.append(menu))
    push(app.screen.panel.footer, "Beginner")
    shown[0].invoke("Expert")
    assert app.screen.game.difficulty.level == "expert"


def test_the_custom_size_is_remembered(launch):
    app = launch()
    app.screen.session.new_game(Difficulty(7, 11, 13))
    key(app.root, "1")
    app.close()
    app = launch()
    key(app.root, "4")
    assert [entry.get() for entry in dialogs(app)[0].entries.values()] == ["11", "7", "13"]


def test_the_classic_first_click_holds_at_once_and_keeps_the_rank(app):
    app.services.settings.classic_first_click = True
    pump(app)
    click(app.screen.panel.board, (4, 4))
    assert (app.screen.game.rules.opening, app.screen.game.help) == (False, [])


def test_hard_logic_is_remembered_and_is_one_of_three_kinds_of_board(launch):
    app = launch()
    choose(app, "No Guessing, Hard Logic")
    app.close()
    app = launch()
    key(app.root, "2")
    assert app.screen.category.key == "mines 16x16/40 no-guess hard"
    assert menu_item(app, "No Guessing, Hard Logic").checked
    for kind, words in (("No Guessing", " no-guess"), ("Ordinary Board", "")):
        choose(app, kind)
        assert (app.screen.category.key, menu_item(app, kind).checked) == (
            f"mines 16x16/40{words}",
            True,
        )


def switch_on(app, preference):
    choose(app, "Preferences…")
    widget_with(dialogs(app)[0], preference).invoke()
    dialogs(app)[0].close()


def test_either_optional_help_makes_the_game_practice(launch):
    app = launch(lambda app: app.show_mines(Start(record=drawn(".*...*").record)))
    game, board = app.screen.game, app.screen.panel.board
    click(board, (0, 0))
    click(board, (0, 0))
    assert (game.tile((0, 1)) == FLAG, game.help) == (False, [])
    switch_on(app, "Click a number to flag around it")
    pump(app)
    assert (game.paused, game.help) == (True, [])
    assert "That would make this game practice, which is not ranked." in texts(app.screen.panel)
    key(app.root, "p")
    click(board, (0, 0))
    assert (game.tile((0, 1)), game.help) == (FLAG, ["auto-flag"])
    switch_on(app, "Dim finished numbers")
    key(app.root, "p")
    assert (board.dims_finished, sorted(game.help)) == (True, ["auto-flag", "dimming"])
