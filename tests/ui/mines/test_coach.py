import re
import threading

import pytest

from support.teach import about_to_lose, laid
from support.window import change_language, click, key, pump, screenshot, written_on
from sweeper.mines import Difficulty, Minesweeper
from sweeper.mines.coach import LOSSES
from sweeper.text.hints import odds_legend
from sweeper.text.marker import Sign
from sweeper.text.verdicts import name_of
from sweeper.ui.mines import Start


def take_up(app, game):
    app.show_mines(Start(record=game.record))
    pump(app)
    # The warning before the first help has its own test.
    app.screen.session.warn_first = lambda _label, action: action()
    return app.screen


def press(app, *names):
    for name in names:
        key(app.root, name)
        pump(app)
    pump(app)
    return app.screen.panel.footer.message


def signs(screen):
    marks = screen.coach.walkthrough.overlay.marks
    if marks:
        drawn = {cell: mark.sign for cell, mark in marks.items() if mark.sign != Sign.RING}
        assert written_on(screen.panel.board) == drawn
    return {cell[1]: mark.sign for cell, mark in marks.items()}


def labels(screen):
    return {cell[1]: text for cell, text in written_on(screen.panel.board).items()}


@pytest.fixture
def screen(app):
    """1H1HHHHHH, with mines in columns 1, 5 and 8."""
    return take_up(app, about_to_lose("known-mine")[0])


def test_a_hint_comes_in_three_steps_and_costs_the_rank(app, screen):
    assert press(app, "h").startswith("There is a safe move.")
    assert (signs(screen), screen.game.help) == ({}, ["hint"])
    press(app, "h")
    assert signs(screen) == {1: Sign.KNOWN_MINE, 2: Sign.RING}
    assert screen.panel.footer.message_title == "Hint"
    assert press(app, "h").endswith("is safe (✓).")
    assert signs(screen) == {1: Sign.KNOWN_MINE, 2: Sign.RING, 3: Sign.SAFE}
    change_language(app, "zh")
    assert screen.panel.footer.message.endswith("安全（✓）。")


def test_a_hint_outlasts_flagging_its_mine_but_not_the_move(app, screen):
    text = press(app, "h", "h", "h")
    click(screen.panel.board, (0, 1), "right")
    assert press(app) == text
    click(screen.panel.board, (0, 3))
    assert (press(app), signs(screen)) == ("", {})


def test_a_hint_before_the_first_click_is_free(app):
    assert "always safe" in press(app, "h")
    assert app.screen.game.help == []


def test_a_hint_does_not_depend_on_the_layout(app):
    seen = []
    for row in ("*...*.", "..*..*"):
        game = laid(row)
        game.open((0, 1))
        game.mark((0, 0))
        screen = take_up(app, game)
        seen.append((press(app, "h", "h", "h"), signs(screen)))
    assert seen[0] == seen[1]


def test_an_answer_for_an_older_position_is_dropped(app, screen):
    busy = threading.Event()
    app.services.solver.submit(lambda: busy.wait(10))
    for name in "ohhh":
        key(app.root, name)
    pump(app, lambda: screen.panel.footer.message == "Thinking…")
    click(screen.panel.board, (0, 3))
    busy.set()
    assert (press(app), signs(screen)) == (odds_legend(None, exact=True), {})
    assert labels(screen) == {1: "◆", 5: "◆", 6: "33", 7: "33", 8: "33"}


def test_a_hint_scrolls_to_its_cell(app):
    game = Minesweeper(Difficulty(300, 300, 18_000), seed=1)
    game.open((290, 290))
    screen = take_up(app, game)
    press(app, "h", "h", "h")
    row, col = min(
        cell
        for cell, mark in screen.coach.walkthrough.overlay.marks.items()
        if mark.sign == Sign.SAFE
    )
    in_view = screen.panel.board.in_view
    pump(app, lambda: row in in_view()[0] and col in in_view()[1])
    assert screen.panel.board.find_withtag("coach")


def test_a_pause_hides_the_hint(app, screen):
    text = press(app, "h", "h", "h")
    assert press(app, "p") == ""
    assert not screen.panel.board.find_withtag("coach")
    assert press(app, "p") == text
    assert signs(screen)[3] == Sign.SAFE


def test_the_odds_follow_the_game_and_end_with_it(app, screen):
    plain = screenshot(screen.panel.board)
    press(app, "o")
    assert labels(screen) == {1: "◆", 3: "✓"} | dict.fromkeys(range(4, 9), "40")
    assert screen.game.help == ["odds"]
    assert screenshot(screen.panel.board) != plain
    click(screen.panel.board, (0, 1), "right")
    assert 1 not in labels(screen)
    press(app, "o")
    assert labels(screen) == {}
    press(app, "o", "F2")
    assert (screen.coach.shows_odds, labels(screen), screen.game.help) == (False, {}, [])


def test_odds_switched_on_early_wait_for_the_first_click(app):
    screen = take_up(app, Minesweeper("expert", seed=1))
    assert "after the first click" in press(app, "o")
    assert screen.game.help == []
    click(screen.panel.board, (8, 8))
    assert re.search(r"chance of a mine.* Cells without a figure have \d\d%", press(app))
    assert 0 < len(labels(screen)) < 100
    assert screen.game.help == ["odds"]


def test_the_odds_take_the_place_of_a_hint(app, screen):
    press(app, "h", "h", "h", "o")
    assert (screen.coach.walkthrough.overlay.marks, labels(screen)[3]) == ({}, "✓")


@pytest.mark.parametrize("cell", [8, 16, 40])
def test_odds_are_drawn_only_where_the_window_is(app, cell):
    game = Minesweeper(Difficulty(300, 300, 18_000), seed=1)
    game.open((3, 3))
    screen = take_up(app, game)
    screen.panel.set_cell(cell)
    press(app, "o")
    rows, cols = screen.panel.board.in_view()
    shown = written_on(screen.panel.board)
    assert 0 < len(shown) <= 1500
    assert all(row in rows and col in cols for row, col in shown)
    screen.panel.board.scroll_by(cell * 100, cell * 100)
    pump(app)
    assert not set(shown) & set(written_on(screen.panel.board))


@pytest.mark.parametrize("kind", LOSSES[:3])
def test_a_loss_gets_its_verdict_and_undo_takes_it_away(app, kind):
    game, cell = about_to_lose(kind)
    screen = take_up(app, game)
    click(screen.panel.board, cell, "middle" if kind == "wrong-flag" else "left")
    pump(app, lambda: screen.panel.footer.message.startswith(name_of(kind)))
    assert Sign.FAULT in signs(screen).values()
    assert screen.game.help == []
    assert (press(app, "Mod+z"), signs(screen), screen.game.state) == ("", {}, "playing")


def test_why_goes_through_the_position_before_the_click_with_the_mines_hidden(app):
    game, cell = about_to_lose("needless-guess")
    screen = take_up(app, game)
    board, footer, seen = screen.panel.board, screen.panel.footer, game.dump()
    click(board, cell)
    pump(app, lambda: screen.coach.walkthrough.has_steps)
    verdict = footer.message
    assert [action.label for action in footer.message_actions] == ["Why?"]
    assert "is a mine (◆)" in press(app, "w")
    assert (footer.message_title, board.game.dump()) == ("Step 1 of 2", seen)
    assert board.game.press == "release"
    assert "is safe (✓)" in press(app, "w")
    assert [action.label for action in footer.message_actions] == ["Back", "Done"]
    assert (press(app, "w"), board.game) == (verdict, screen.game)
    press(app, "w", "F2")
    assert (board.game, footer.message_title, signs(screen)) == (screen.game, "", {})


def test_a_reason_of_one_step_is_not_counted(app, screen):
    click(screen.panel.board, (0, 1))
    pump(app, lambda: screen.coach.walkthrough.has_steps)
    press(app, "w")
    footer = screen.panel.footer
    assert footer.message_title == "The reason"
    assert [action.label for action in footer.message_actions] == ["Done"]
