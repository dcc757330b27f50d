import pytest

from support.boards import safe_cells
from support.teach import about_to_lose, lost
from support.window import (
    change_language,
    choose,
    click,
    dialogs,
    key,
    pump,
    push,
    texts,
    written_on,
)
from sweeper.mines import OPENABLE
from sweeper.mines.coach import position_of
from sweeper.ui.mines.coach.position_window import copy_position
from sweeper.ui.transfer.opening import open_file

TEXT = "6x1x2\n1H1HHH\n"


def paste(app, text):
    app.root.clipboard_clear()
    if text:
        app.root.clipboard_append(text)
    key(app.root, "Mod+v")
    pump(app)
    return dialogs(app)


def test_a_file_opens_with_its_odds_and_its_hint(app, tmp_path):
    path = tmp_path / "局面.MINE"
    path.write_text(TEXT, "utf-16")
    open_file(app.services, path)
    pump(app)
    (window,) = dialogs(app)
    odds = {(0, 1): "◆", (0, 3): "✓", (0, 4): "50", (0, 5): "50"}
    assert window.view.board.game.dump() == "1H1HHH"
    assert written_on(window.view.board) == odds
    push(window.view.footer, "Hint")
    assert window.view.footer.message.endswith("so this cell is safe (✓).")
    assert written_on(window.view.board) == {(0, 1): "◇", (0, 3): "✓"}
    key(window, "w")
    assert window.view.footer.message_title == "Step 1 of 2"
    change_language(app, "zh")
    key(window, "o")
    pump(app)
    assert written_on(window.view.board) == odds


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "Copy the text"), ("hello", "COLSxROWSxMINES"), ("2x1x1\n3H", "row 0, column 0")],
)
def test_what_is_no_position_is_refused_with_the_cause(app, text, cause):
    (message,) = paste(app, text)
    assert cause in " ".join(texts(message))


def test_a_copy_holds_no_mines_and_can_be_pasted(app):
    copy_position(app.services, lost("known-mine"))
    assert app.root.clipboard_get() == "9x1x3\n1H1HHHHHH\n"
    (window,) = paste(app, app.root.clipboard_get())
    assert window.view.board.game.dump() == "1H1HHHHHH"


def test_pasting_the_game_in_play_costs_its_rank_after_a_warning(app):
    app.play_on(about_to_lose("known-mine")[0].record)
    pump(app)
    game = app.screen.game
    game.resume()
    choose(app, "Copy Position")
    assert (app.root.clipboard_get(), game.help) == (position_of(game).text(), [])
    assert (paste(app, app.root.clipboard_get()), game.help) == ([], [])
    push(app.screen.panel.footer, "Show It")
    assert (len(dialogs(app)), game.help) == (1, ["shown"])


def test_pasting_an_earlier_position_of_the_game_in_play_warns_too(app):
    key(app.root, "3")
    board, game = app.screen.panel.board, app.screen.game
    click(board, (8, 8))
    earlier = position_of(game).text()
    covered = (cell for cell in safe_cells(game) if game.tile(cell) in OPENABLE)
    click(board, next(covered))
    assert (paste(app, earlier), game.help) == ([], [])
    assert (
        app.screen.panel.footer.status.caution
        == "That would make this game practice, which is not ranked."
    )
    click(board, next(covered), "right")
    pump(app)
    assert app.screen.panel.footer.status.caution == ""
    assert (paste(app, earlier), game.help) == ([], [])
    assert (len(paste(app, earlier)), game.help) == (1, ["shown"])


def test_pasting_another_position_keeps_the_rank(app):
    app.play_on(about_to_lose("known-mine")[0].record)
    assert (len(paste(app, "9x1x3\nHHHHHH1H1\n")), app.screen.game.help) == (1, [])
