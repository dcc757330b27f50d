import pytest

from support.teach import laid, played, review_of
from support.window import change_language, key, pump, push, texts, written_on
from sweeper import Minesweeper
from sweeper.text.marker import Sign
from sweeper.ui.kit import descendants, sizing
from sweeper.ui.mines.coach import review_panel
from sweeper.ui.mines.coach.figures import Legend
from sweeper.ui.mines.coach.replay import MinesReplay


def eventful():
    """An opening guess, a long wait, a needless guess, a wrong flag and a click on a known mine."""
    game = laid(".*...*.*.*")
    game.open((0, 0), 0)
    game.open((0, 2), 400)
    game.act("point", 8800, 104, 8)
    game.act("press", 8900)
    game.open((0, 6), 9000)
    game.mark((0, 3), 9400)
    game.open((0, 1), 9800)
    return game.record


@pytest.fixture
def window(app):
    window = MinesReplay(app.services, eventful()).present().play()
    window.go_to(0)
    pump(app)
    return window


def lesson(window):
    pump(window._services.navigator)
    return window.review.footer.message


def test_the_summary_and_the_marks_on_the_seek_bar(window):
    marks = window.marks
    assert [(mark.time, mark.text) for mark in marks] == [
        (400, "Opening guess"),
        (400, "Hesitation"),
        (9000, "Needless guess"),
        (9400, "Wrong flag"),
        (9800, "Known mine"),
    ]
    assert len({mark.shape for mark in marks}) == 5
    shown = "\n".join(texts(window))
    assert "Verdict: Known mine" in shown and "2 guesses" in shown and "5 clicks used" in shown


def test_keys_go_from_mark_to_mark_and_round(window):
    titles = []
    for name in "nnnnnnb":
        key(window, name)
        titles.append(lesson(window).split(":")[0])
    names = [mark.text for mark in window.marks]
    assert titles == [*names, names[0], names[-1]]


def test_a_mark_shows_the_position_before_its_move_and_can_be_practised(app, window):
    window.marks[2].action()
    assert "was certainly safe" in lesson(window)
    assert window.replay.game.press == "release"
    marks = window.review.walkthrough.overlay.marks
    assert (marks[0, 6].sign, marks[0, 3].sign) == (Sign.FAULT, Sign.SAFE)
    change_language(app, "zh")
    assert lesson(window).startswith("不必要的猜雷")
    assert written_on(window.view.board) == {(0, 6): "!", (0, 3): "✓"}
    window.practise()
    assert app.screen.game.visible()[:7] == bytes([1, 9, 1, 9, 9, 9, 9])


def test_a_lesson_goes_with_its_position_and_the_end_shows_the_verdict(window):
    key(window, "n")
    key(window, "Home")
    window.go_to(0)
    assert (lesson(window), window.review.footer.status.headline) == ("", "5 comments")
    assert not window.view.board.find_withtag("coach")
    key(window, "End")
    assert lesson(window).startswith("Known mine")


def test_a_long_review_shows_its_progress_and_takes_turns_with_other_work(app, monkeypatch):
    monkeypatch.setattr(review_panel, "_TURN_SECONDS", -1)
    record, seen = played("beginner", 3).record, []
    window = MinesReplay(app.services, record).present().play()
    app.services.solver.submit(lambda: None, lambda _answer: seen.extend(texts(window)))
    pump(app)
    assert any(text.startswith("1 of ") for text in seen)
    assert window.review.review == review_of(record)


def test_closing_the_window_ends_its_review(app, monkeypatch):
    monkeypatch.setattr(review_panel, "_TURN_SECONDS", -1)
    window = MinesReplay(app.services, played("beginner", 3).record).present().play()
    window.close()
    pump(app)
    assert window.review.review is None


def test_why_at_the_end_of_a_lost_game_hides_the_mines_again(app, window):
    key(window, "End")
    pump(app)
    assert "*" in window.view.board.game.dump()
    push(window.review.footer, "Why?")
    assert "*" not in window.view.board.game.dump()
    window.go_to(3)
    pump(app)
    assert window.view.board.game is window.replay.game


def test_wasted_clicks_are_shown_until_the_replay_moves(app, window):
    key(window, "c")
    pump(app)
    assert window.review.footer.message.startswith("One click went on a flag")
    assert list(window.review.walkthrough.overlay.marks) == [(0, 3)]
    window.go_to(0)
    pump(app)
    assert window.review.walkthrough.overlay.marks == {}


@pytest.mark.parametrize("height", [430, 700])
def test_where_the_time_went_is_in_sight_on_a_low_screen_too(app, monkeypatch, height):
    px = app.services.theme.px
    monkeypatch.setattr(sizing, "room", lambda _theme, _widget: (px(900), px(height)))
    window = MinesReplay(app.services, eventful()).present().play()
    window.go_to(0)
    pump(app)
    legend = [widget for widget in descendants(window) if isinstance(widget, Legend)][-1]
    assert legend.winfo_viewable() and legend.winfo_height() >= legend.bbox("all")[3]
    assert {"Deciding a guess 8.9 s", "Wrong flag × 1"} < set(texts(window))


@pytest.mark.parametrize("skin", ["light", "classic"])
def test_an_expert_board_is_whole_at_150_percent_on_a_laptop(app, monkeypatch, skin):
    monkeypatch.setattr(app.services.theme, "scale", 1.5)
    monkeypatch.setattr(sizing, "room", lambda _theme, _widget: (1318, 651))
    app.services.skin.choose(skin)
    game = Minesweeper("expert")
    game.open((8, 8))
    board = MinesReplay(app.services, game.record).present().view.board
    pump(app)
    assert (board.winfo_width(), board.winfo_height()) == (30 * board.cell, 16 * board.cell)
