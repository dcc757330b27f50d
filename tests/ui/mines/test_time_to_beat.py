"""Best times in the main window: before a game, during it, and at its end."""

import pytest

from support.histories import SMALL, small, small_game
from support.window import click, dialogs, key, pump, push, texts
from sweeper import Difficulty
from sweeper.storage.history import History
from sweeper.ui.mines import Start


def footer(app):
    pump(app, lambda: app.screen.to_beat.known)
    pump(app)
    return texts(app.screen.panel)


@pytest.fixture
def app(launch, home):
    """On SMALL, where the player has won in 2, 3 and 10 seconds."""
    with History(home) as history:
        for ms in (2000, 3000, 10_000):
            history.add(small("won", ms))
    return launch(lambda app: app.show_mines(Start(SMALL)))


def end_at(app, ms, cell=(0, 4)):
    app.show_mines(Start(record=small_game("playing").record))
    app.screen.game.open(cell, ms)
    return footer(app)


def test_the_time_to_beat_is_that_of_the_level_in_hand(app):
    assert "Time to beat: 2.000 s" in footer(app)
    key(app.root, "1")
    assert "No best time yet" in footer(app)
    app.play_on(small("playing"))
    assert "Time to beat: 2.000 s" in footer(app)


def test_a_record_shows_the_old_time_and_the_gain_and_becomes_the_time_to_beat(app):
    shown = end_at(app, 1500)
    assert {"New best time: 1.500 s", "0.500 s faster than your old best, 2.000 s."} < set(shown)
    assert (app.screen.panel.footer.status.prominent, dialogs(app)) == (True, [])
    push(app.screen.panel.footer, "New Game")
    assert "Time to beat: 1.500 s" in footer(app)


@pytest.mark.parametrize(
    ("ms", "place", "line"),
    [
        (2500, "Place 2", "0.500 s slower than your best, 2.000 s."),
        (2000, "Place 2", "That equals your best time."),
    ],
)
def test_another_win_shows_its_place_and_is_no_record(app, ms, place, line):
    shown = end_at(app, ms)
    assert {f"Won in {ms / 1000:.3f} s", place, line, "New Game", "Best Times"} < set(shown)
    assert not app.screen.panel.footer.status.prominent
    assert "3BV" not in " ".join(shown)


def test_the_figures_are_for_those_who_ask_and_the_median_is_of_earlier_games(app):
    app.services.settings.live_line = True
    end_at(app, 60_000)
    detail = app.screen.panel.footer.status.detail
    assert ("3BV/s" in detail, "earlier wins is 3.000 s" in detail) == (True, True)


def test_a_loss_offers_a_new_game_and_the_replay(app):
    assert {"Lost at 1.0 s", "New Game", "Replay"} < set(end_at(app, 1000, (0, 2)))


def test_a_win_by_the_first_click_gets_no_praise(app):
    app.screen.session.new_game(Difficulty(3, 3, 8))
    click(app.screen.panel.board, (1, 1))
    assert "Won by the first click" in footer(app)
    status = app.screen.panel.footer.status
    assert (status.prominent, status.aside) == (False, "")
    assert status.detail == "It counts as a win, but has no time to rank."
    assert not app.screen.effects.running


def test_the_pace_line_compares_cells_at_the_same_time_and_keeps_the_rank(app):
    app.services.settings.pace_line = True
    game = small_game("playing")
    app.show_mines(Start(record=game.record))
    assert "Level with your best game" in footer(app)
    game.mark((0, 2), 5000)
    app.show_mines(Start(record=game.record))
    assert "▼ 4 cells behind your best game" in footer(app)
    assert app.screen.game.help == []


def test_the_clock_can_show_tenths(app):
    app.services.settings.tenths = True
    end_at(app, 12_345)
    assert app.screen.panel.counters.shown["clock"] == "012.3"
