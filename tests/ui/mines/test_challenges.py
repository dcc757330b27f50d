"""Challenges in the real window: today's board, a pasted message, and a race."""

from dataclasses import replace
from datetime import date
from functools import partial

import pytest

from support.boards import drawn
from support.histories import played_game, store
from support.window import choose, click, dialogs, key, menu_item, pump, push, widget_with, win
from sweeper.mines.challenge import Challenge, daily_challenge, read_code, write_code
from sweeper.storage.history import History
from sweeper.storage.players import Player, new_key, sign
from sweeper.ui.mines import Start
from sweeper.ui.mines.levels import todays_board
from sweeper.ui.play.challenges import race

ANNAS = replace(daily_challenge("2027-01-01", "beginner"), day=None, player="Anna", time_ms=594_940)


def paste(app, text):
    app.root.clipboard_clear()
    app.root.clipboard_append(text)
    key(app.root, "Mod+v")
    pump(app)


def begin(app):
    pump(app)
    click(app.screen.panel.board, app.screen.challenge.start)
    pump(app)


def footer(app):
    status = app.screen.panel.footer.status
    return f"{status.headline}\n{status.detail}"


def summaries(home):
    with History(home) as history:
        return [game.summary for game in history.games()]


def test_a_pasted_challenge_is_played_from_its_start_compared_and_answered(app, home):
    paste(app, f"Beat this!\n{write_code(ANNAS)}\nAnna")
    board = app.screen.panel.board
    assert "Time to beat: 594.940 s" in footer(app)
    assert board.coords("start") == list(board.box(ANNAS.start)[:2])
    click(board, ANNAS.mine_cells[0])
    assert (app.screen.game.state, app.screen.game.press) == ("ready", "release")
    begin(app)
    assert not board.find_withtag("start")
    win(app)
    time = app.screen.game.time_ms
    assert f"Anna: 594.940 s. You: {time / 1000:.3f} s.\nYou win by" in footer(app)
    assert [(s.challenge, s.help, s.value) for s in summaries(home)] == [(True, (), None)]

    push(app.screen.panel.footer, "Send My Time")
    pump(app)
    assert "Anna took 594.940 s.\n" in app.root.clipboard_get()
    assert read_code(app.root.clipboard_get()) == replace(ANNAS, player="", time_ms=time)
    dialogs(app)[0].close()
    paste(app, write_code(ANNAS))
    assert app.screen.game.help == ["retry"]
    assert f"You: {time / 1000:.3f} s" in footer(app)


def test_a_mistyped_code_is_refused_and_the_game_stays(app):
    game = app.screen.game
    paste(app, write_code(ANNAS)[:-3])
    assert ("cut short" in dialogs(app)[0].text, app.screen.game) == (True, game)


def test_todays_board_goes_on_with_the_first_go_and_then_shows_as_done(app, home):
    assert not menu_item(app, "Today's Board").checked
    choose(app, "Today's Board")
    today = date.today().isoformat()
    assert Challenge.set_by(app.screen.game) == daily_challenge(today, "beginner")
    begin(app)
    first = app.screen.game
    key(app.root, "F2")
    choose(app, "Today's Board")
    assert (app.screen.game is first, first.help) == (True, [])
    key(app.root, "p")
    click(app.screen.panel.board, first.board.layout.mine_cells()[0])
    pump(app)
    assert menu_item(app, "Today's Board").checked
    assert "Your first go" not in footer(app)
    choose(app, "Today's Board")
    pump(app)
    assert (app.screen.game.help, [s.daily for s in summaries(home)]) == (["retry"], [today])
    assert "Your first go: lost." in footer(app)
    listed = partial(todays_board, app.services, app.screen.to_beat, "beginner", named=True)
    pump(app, lambda: listed().label == "Today's Board: Beginner (lost)")


def test_best_times_opens_on_the_days_while_todays_board_is_up(app):
    choose(app, "Today's Board")
    key(app.root, "Mod+b")
    pump(app)
    assert widget_with(dialogs(app)[0], "Play This Board").winfo_viewable()


@pytest.fixture
def bobs(home):
    record = played_game("beginner", 1).record
    sign(record, Player("Bob", new_key()))
    store(home, record)
    return record


def test_a_race_hides_the_board_and_runs_against_the_pace_of_that_game(app, bobs):
    race(app.services, bobs)
    pump(app)
    assert (set(app.screen.game.dump()), app.screen.game.help) == ({"H", "\n"}, [])
    begin(app)
    assert "Level with Bob" in footer(app) or "behind Bob" in footer(app)


def test_a_board_that_was_shown_is_practice_for_that_player_alone(app, home, bobs):
    app.watch_replay(bobs)
    race(app.services, bobs)
    pump(app)
    assert app.screen.game.help == ["retry"]
    with History(home) as history:
        app.services.player.added(history.add_player("Ann"))
    race(app.services, bobs)
    pump(app)
    assert (dialogs(app), app.screen.game.help) == ([], [])


@pytest.mark.parametrize("left", [False, True])
def test_a_replay_of_the_board_warns_during_a_first_go_and_then_costs_it(app, bobs, left):
    race(app.services, bobs)
    begin(app)
    game = app.screen.game
    if left:
        key(app.root, "F2")
    app.watch_replay(bobs)
    assert (dialogs(app), game.help) == ([], [])
    push(app.screen.panel.footer, "Show It")
    if left:
        key(app.root, "Mod+z")
    assert (len(dialogs(app)), app.screen.game, game.help) == (1, game, ["shown"])


def test_another_players_go_at_a_daily_board_warns_and_then_costs_ones_own(app):
    theirs = daily_challenge(date.today().isoformat(), "beginner").record()
    app.watch_replay(theirs)
    assert dialogs(app) == []
    push(app.screen.panel.footer, "Show It")
    choose(app, "Today's Board")
    assert (len(dialogs(app)), app.screen.game.help) == (1, ["retry"])


def test_a_go_in_a_second_window_counts_as_the_first(launch):
    waiting, other = launch(), launch()
    for app in (waiting, other):
        choose(app, "Today's Board")
    for app in (other, waiting):
        begin(app)
        win(app)
    assert (other.screen.game.help, waiting.screen.game.help) == ([], ["retry"])


def test_the_replay_of_a_finished_first_go_costs_nothing(app):
    choose(app, "Today's Board")
    begin(app)
    win(app)
    key(app.root, "r")
    assert (len(dialogs(app)), app.screen.game.help) == (1, [])


def test_only_a_forced_guess_can_be_played_on_and_its_loss_stays(app, home):
    for fatal in ((0, 5), (0, 0)):
        app.show_mines(Start(record=drawn("*....*..\n.....*..").record))
        pump(app)
        for cell in ((0, 3), fatal):
            click(app.screen.panel.board, cell)
        pump(app, lambda: app.screen.session.outcome)
        pump(app)
        assert app.screen.coach.can_play_on == (fatal == (0, 0))
    push(app.screen.panel.footer, "Play On")
    pump(app)
    game = app.screen.game
    assert (game.running, game.help, game.tile((0, 0))) == (True, ["play-on"], 1)
    assert [summary.result for summary in summaries(home)] == ["lost", "lost"]
