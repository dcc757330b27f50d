"""No game is lost or counted twice, whatever happens to the window or the data directory."""

import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from support.boards import drawn
from support.histories import blocks_game, day, small, small_game, store
from support.picture import wrong_cells
from support.saves import leave_file
from support.window import click, dialogs, key, pump, texts, wait, widget_with, win
from sweeper import Difficulty, Minesweeper, Record
from sweeper.errors import FileError
from sweeper.formats import read_game
from sweeper.storage.history import History, backup, database
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.players import FIRST, Player, new_key
from sweeper.storage.saves import SaveFile, waiting_games
from sweeper.ui.main_window import MainWindow
from sweeper.ui.mines import Start
from sweeper.ui.services import saver
from sweeper.ui.transfer import opening, rescue

ROOT = Path(__file__).parents[3]


def results(home):
    with History(home) as history:
        return [game.summary.result for game in history.games()]


def start_expert(app):
    key(app.root, "3")
    click(app.screen.panel.board, (8, 8))
    return app.screen.game


@pytest.mark.parametrize("button", [None, "right", "left"])
def test_the_next_launch_shows_the_same_game_and_hides_what_was_played(launch, home, button):
    app = launch()
    key(app.root, "2")
    if button:
        click(app.screen.panel.board, (8, 8), button)
    wait(app, 0.02)
    before = app.screen.game
    app.close()
    after = launch().screen.game
    assert (after.dump(), after.time_ms, after.paused, after.help) == (
        before.dump(),
        before.time_ms,
        bool(button),
        [],
    )
    assert (after.time_ms >= 20) == (button == "left")
    assert results(home) == []


def test_a_kill_loses_less_than_a_second(launch, home):
    script = """
import os, sys, tkinter
from sweeper.storage.paths import data_dir
from sweeper.ui.main_window import MainWindow
app = MainWindow(tkinter.Tk(), data_dir())
app.show_mines()
app.root.update()
app.screen.session.new_game(app.screen.game.difficulty._replace(mines=30))
app.screen.game.open((4, 4))
def die():
    print(app.screen.session.clock(), app.screen.game.dump().replace("\\n", " "), flush=True)
    os._exit(9)
app.root.after(1500, die)
app.root.mainloop()
"""
    died = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    clock, *rows = died.stdout.split()
    game = launch().screen.game
    assert (game.dump().split(), game.paused) == (rows, True)
    assert 0 <= int(clock) - game.time_ms < 1000


def test_a_resumed_win_keeps_its_rank_and_is_not_resumed_again(launch, home):
    app = launch()
    start_expert(app)
    app.close()
    app = launch()
    key(app.root, "p")
    win(app)
    assert app.screen.session.outcome.standing.place == 1
    app.close()
    assert (launch().screen.game.state, results(home)) == ("ready", ["won"])


def test_two_windows_keep_their_own_games(launch, home):
    first = launch()
    game = start_expert(first)
    wait(first, 2 * saver.AUTOSAVE_MS / 1000)
    second = launch()
    assert second.screen.game.state == "ready"
    other = start_expert(second)
    first.close()
    second.close()
    assert {launch().screen.game.dump() for _window in range(2)} == {game.dump(), other.dump()}


def test_an_explicit_level_keeps_the_unfinished_game_as_abandoned(launch, home):
    app = launch()
    start_expert(app)
    app.close()
    app = launch(lambda app: app.show_mines(Start(Difficulty(9, 9, 10))))
    assert (app.screen.game.difficulty.level, results(home)) == ("beginner", [])
    click(app.screen.panel.board, (4, 4))
    pump(app)
    assert results(home)[0] == "abandoned"


def test_switching_to_blocks_and_back_keeps_the_game(app):
    game = start_expert(app)
    app.show_blocks()
    app.show_mines()
    assert (app.screen.game is game, game.paused) == (True, True)


def test_a_damaged_database_is_kept_and_gets_the_game_once_it_is_mended(launch, home):
    home.mkdir()
    (home / HISTORY_FILE).write_bytes(b"not a database" * 100)
    app = launch()
    win(app)
    assert HISTORY_FILE in app.screen.panel.footer.notice
    assert "Won in" in " ".join(texts(app.screen.panel))
    app.close()
    assert (home / HISTORY_FILE).read_bytes() == b"not a database" * 100
    (home / HISTORY_FILE).unlink()
    launch()
    assert results(home) == ["won"]


def test_a_locked_database_does_not_stop_play(app, home, monkeypatch):
    win(app)
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    other = sqlite3.connect(home / HISTORY_FILE)
    other.execute("BEGIN EXCLUSIVE")
    key(app.root, "F2")
    win(app)
    assert "later" in app.screen.panel.footer.notice
    other.close()
    key(app.root, "F2")
    win(app)
    assert results(home) == ["won"] * 3


def test_a_data_directory_that_cannot_be_written_does_not_stop_play(launch, home):
    home.write_text("a file where the folder should be")
    app = launch()
    win(app)
    assert app.screen.game.state == "won"
    assert app.screen.panel.footer.notice
    home.unlink()
    app.close()
    assert results(home) == ["won"]


def test_the_system_clock_has_no_say_in_a_time(app, monkeypatch):
    game = start_expert(app)
    monkeypatch.setattr("time.time", lambda: 0.0)
    monkeypatch.setattr(saver, "_now", lambda: "1970-01-02T00:00:00.000+00:00")
    win(app)
    assert 0 < game.time_ms < 600_000
    assert app.screen.session.outcome.standing.value == game.time_ms


def test_a_bad_file_is_refused_by_name_and_line_and_the_game_goes_on(app, tmp_path):
    game = start_expert(app)
    (tmp_path / "b.sweep").write_text(game.record.text().replace("open 8 8", "open 8 88"))
    opening.open_file(app.services, tmp_path / "b.sweep")
    pump(app)
    assert "b.sweep: line " in dialogs(app)[0].text
    assert (app.screen.game is game, game.state) == (True, "playing")


def test_a_finished_game_opens_as_a_replay(app, tmp_path):
    game = drawn("..*")
    game.open((0, 0))
    (tmp_path / "c.sweep").write_text(game.record.text())
    opening.open_file(app.services, tmp_path / "c.sweep")
    pump(app)
    assert dialogs(app)[0].replay.record == game.record


def test_an_autosave_with_an_illegal_move_is_set_aside(launch, home):
    (home / "unfinished").mkdir(parents=True)
    record = Record("mines", Minesweeper("beginner").record.header, drawn("..*").record.moves)
    (home / "unfinished" / "mines-0.sweep").write_text(record.text())
    app = launch()
    assert "could not be resumed" in app.screen.panel.footer.notice
    assert len(list(home.glob("unfinished/*.damaged"))) == 1


def test_an_unexpected_error_goes_to_the_log_and_a_short_message(app, home):
    MainWindow.report_fault(app, ZeroDivisionError, ZeroDivisionError("oops"), None)
    assert "ZeroDivisionError: oops" in (home / "sweeper.log").read_text()
    assert "sweeper.log" in app.screen.panel.footer.notice


def test_the_final_board_is_painted_before_storing_starts(app, monkeypatch):
    board, seen = app.screen.panel.board, []
    start_round = app.services.saver._start_round

    def look_and_store(games, writes):
        if writes:
            seen.append((wrong_cells(board), app.screen.panel.counters.shown["face"]))
        start_round(games, writes)

    app.services.settings.animation = False
    monkeypatch.setattr(app.services.saver, "_start_round", look_and_store)
    win(app)
    assert seen == [([], "won")]


def test_a_blank_board_from_a_second_window_does_not_hide_a_begun_game(launch, home):
    first = launch()
    game = start_expert(first)
    first.services.saver.save_now()
    second = launch()
    first.close()
    second.close()
    assert launch().screen.game.dump() == game.dump()
    assert len(list(home.rglob("*.sweep"))) == 1


def test_a_cut_autosave_resumes_paused(launch, home):
    (home / "unfinished").mkdir(parents=True)
    cut = small("playing").text().partition("end")[0] + "500 fl"
    (home / "unfinished" / "mines-0.sweep").write_text(cut)
    app = launch()
    wait(app, 0.02)
    assert (app.screen.game.paused, app.screen.session.clock()) == (True, 0)


def test_each_player_has_their_own_unfinished_game(launch, home):
    app = launch()
    first_players = start_expert(app)
    bob = Player("Bob", new_key())
    app.services.saver.player = bob
    app.show_mines()
    assert app.screen.game.state == "ready"
    bobs = start_expert(app)
    app.close()
    app = launch()
    assert app.screen.game.dump() == first_players.dump()
    resumed = app.services.saver
    resumed.player = bob
    assert resumed.resume("mines").dump() == bobs.dump()
    resumed.player = FIRST
    resumed.forget_player(bob)
    pump(app)
    assert list(home.rglob(f"*{bob.key}*")) == []


def test_any_launch_stores_the_waiting_games_of_either_kind_and_any_player(launch, home):
    bob = Player("Bob", new_key())
    for record, player in ((blocks_game("sprint", pieces=0).record, FIRST), (small(), bob)):
        leave_file(home, record, player)
    launch()
    with History(home) as history:
        stored = {(game.summary.category.game, game.owner) for game in history.games()}
    assert stored == {("blocks", FIRST), ("mines", bob)}
    assert list(waiting_games(home)) == []


@pytest.fixture
def unwritable(home, monkeypatch):
    """Nothing can be saved until the returned function is called."""
    monkeypatch.setattr(saver, "RETRY_SECONDS", 0.02)
    home.write_text("a file where the folder should be")
    return home.unlink


def test_an_unsaved_game_is_not_promised_and_is_stored_once_there_is_room(launch, home, unwritable):
    app = launch()
    win(app)
    assert "not saved yet" in app.screen.panel.footer.notice
    unwritable()
    pump(app, lambda: app.screen.session.outcome.standing)
    assert results(home) == ["won"]
    assert "saved now" in app.screen.panel.footer.notice


def test_closing_with_unsaved_games_offers_to_save_them_elsewhere(
    launch, unwritable, tmp_path, monkeypatch
):
    app = launch()
    win(app)
    start_expert(app)
    app.close()
    (dialog,) = dialogs(app)
    assert texts(dialog)[0] == "2 games are not saved"
    folders = [tmp_path, tmp_path / "gone"]
    monkeypatch.setattr(rescue, "ask_path", lambda *_arguments: folders.pop())
    key(dialog, "Return")
    pump(app, lambda: not dialog.worker.pending)
    assert "no such file or folder" in texts(dialog)[2]
    key(dialog, "Return")
    dialog.worker.wait(20)
    dialog.worker.deliver()
    assert app.screen is None
    assert {read_game(path).state for path in tmp_path.glob("*.sweep")} == {"won", "playing"}


def test_a_resumed_game_that_its_file_holds_is_not_worth_a_question(launch, monkeypatch):
    def fail(*_arguments):
        raise FileError("the disk is full")

    app = launch()
    start_expert(app)
    app.close()
    monkeypatch.setattr(SaveFile, "save", fail)
    app = launch()
    assert app.services.saver.save_now() is None
    key(app.root, "p")
    assert app.services.saver.save_now().cause.template == "the disk is full"


def test_a_blank_board_is_not_worth_a_question(launch, unwritable):
    app = launch()
    app.close()
    assert app.screen is None


def test_a_damaged_history_is_rescued_in_one_step(launch, home):
    store(home, small(date=day(1)), small("lost", date=day(2)))
    backup.refresh(home)
    damaged = bytes(4096) + (home / HISTORY_FILE).read_bytes()[4096:]
    (home / HISTORY_FILE).write_bytes(damaged)
    app = launch()
    win(app)
    (window,) = dialogs(app)
    key(widget_with(window, "Rescue History"), "space")
    pump(app, lambda: "A new history is ready" in texts(window))
    assert "2 games were saved. What was played after the backup of" in " ".join(texts(window))
    pump(app)
    assert results(home) == ["won", "lost", "won"]
    assert (home / "history-damaged.db").read_bytes() == damaged


def test_a_left_game_outlasts_the_window_and_can_be_taken_back(launch, home):
    keeper = launch().services.saver
    game, blank = small_game("playing"), Minesweeper("expert")
    keeper.keep(game, lambda: 0)
    keeper.save_now()
    game.pause()
    keeper.leave(game)
    keeper.keep(blank, lambda: 0)
    keeper.close()
    keeper = launch(lambda app: None).services.saver
    left = keeper.resume("mines", left=True)
    assert (left.record, keeper.resume("mines").rules) == (game.record, blank.rules)
    keeper.keep(left, lambda: 0)
    keeper.close()
    keeper._root.destroy()
    (path,) = home.rglob("*.sweep")
    assert ("left" in path.name, read_game(path).record, results(home)) == (False, game.record, [])


def test_training_is_kept_asked_about_and_stored_once_there_is_room(launch, home, unwritable):
    app = launch()
    app.services.saver.write(lambda history: history.add_player("Ann"))
    pump(app)
    assert "Your results are not saved yet" in app.screen.panel.footer.notice
    app.close()
    (dialog,) = dialogs(app)
    assert "Closing now loses 1 result of your training." in texts(dialog)
    dialog.close()
    unwritable()
    pump(app, lambda: "saved now" in app.screen.panel.footer.notice)
    with History(home) as history:
        assert history.player_named("Ann")


def test_a_refused_deletion_is_not_taken_for_a_result_of_training(launch, unwritable):
    app = launch()
    app.services.saver.delete_stored(1)
    assert app.services.saver.save_now() is None
