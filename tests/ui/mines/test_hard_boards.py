"""Hard boards in the real window."""

from support.histories import categories
from support.window import choose, click, dialogs, pump, texts, widget_with, win
from sweeper import Difficulty
from sweeper.mines import Rules
from sweeper.mines.game import make_layout
from sweeper.storage.history import History
from sweeper.ui.mines import search


def test_a_hard_game_gets_a_hard_board_and_best_times_of_its_own(launch, home):
    app = launch()
    choose(app, "No Guessing, Hard Logic")
    app.root.update()
    game = app.screen.game
    click(app.screen.panel.board, (4, 4))
    pump(app, lambda: game.board.layout)
    wanted = make_layout(Rules(game.difficulty, hard=True), (4, 4), game.seed)
    assert game.board.layout.is_mine == wanted.is_mine
    win(app)
    with History(home) as history:
        assert categories(history) == [Rules(Difficulty(9, 9, 10, no_guess=True), hard=True)]


def test_a_size_with_no_hard_board_says_so_and_lays_no_easier_one(launch):
    app = launch()
    app.screen.session.new_game(Rules(Difficulty(5, 5, 1, no_guess=True), hard=True))
    app.root.update()
    click(app.screen.panel.board, (0, 0))
    pump(app, lambda: dialogs(app))
    (dialog,) = dialogs(app)
    assert app.screen.game.board.layout is None
    assert "needs hard logic" in " ".join(texts(dialog))
    widget_with(dialog, "Play an Ordinary Board").invoke()
    assert app.screen.game.category == Rules(Difficulty(5, 5, 1))


def test_a_search_that_ran_out_of_time_can_be_made_again(launch, monkeypatch):
    app = launch()
    choose(app, "No Guessing, Hard Logic")
    app.root.update()
    game = app.screen.game
    monkeypatch.setattr(search, "_AT_ONCE_CELLS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(search, "LIMIT_SECONDS", 1e-9)
        click(app.screen.panel.board, (4, 4))
        pump(app, lambda: dialogs(app))
    assert game.board.layout is None
    widget_with(dialogs(app)[0], "Search Again").invoke()
    pump(app, lambda: game.board.layout)
    wanted = make_layout(Rules(game.difficulty, hard=True), (4, 4), game.seed + 1)
    assert game.board.layout.is_mine == wanted.is_mine
