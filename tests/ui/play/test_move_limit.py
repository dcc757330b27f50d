"""The window never stores a game that is too long to be read again."""

import pytest

from support.window import click, count_in, key, pump, texts
from sweeper import Minesweeper, record
from sweeper.storage.history import History
from sweeper.ui.main_window import MainWindow
from sweeper.ui.mines import Start
from sweeper.ui.play import session

LIMIT = 40


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr(record, "MAX_MOVES", LIMIT)
    monkeypatch.setattr(session, "MAX_MOVES", LIMIT)
    monkeypatch.setattr(session, "_SPARE_MOVES", 5)


def assert_ended_and_stored(app, home, game):
    pump(app)
    assert app.screen.game is not game
    assert any("can hold only 40 moves" in text for text in texts(app.root))
    with History(home) as history:
        (stored,) = history.games()
        assert stored.summary.result == "abandoned"
        assert history.record(stored.id) == game.record


def test_minesweeper_ends_at_the_limit(launch, home):
    app = launch()
    key(app.root, "3")
    game = app.screen.game
    click(app.screen.panel.board, (8, 8))
    mine = game.board.layout.mine_cells()[0]
    for _click in range(LIMIT):
        if not game.over:
            click(app.screen.panel.board, mine, "right")
    assert_ended_and_stored(app, home, game)


def test_blocks_ends_at_the_limit(launch, home):
    app = launch(MainWindow.show_blocks)
    game = app.screen.game
    for _press in range(2 * LIMIT):
        if not game.over:
            app.screen.session.go_on()  # The game pauses whenever the window loses the focus.
            count_in(app)
            key(app.root, "Up" if game.pieces else "space")
    assert_ended_and_stored(app, home, game)


def test_a_save_that_is_at_the_limit_already_takes_no_more_moves(launch, home):
    saved = Minesweeper("expert")
    saved.open((8, 8))
    while len(saved.record.moves) < LIMIT:
        saved.mark(saved.board.layout.mine_cells()[0])
    saved.pause()
    app = launch()
    app.show_mines(Start(record=saved.record))
    assert_ended_and_stored(app, home, app.screen.game)
