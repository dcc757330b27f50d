"""Blocks in the real window, through real key events."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.blocks import place, plan, played
from support.histories import blocks_game
from support.picture import wrong_blocks
from support.window import (
    choose,
    count_in,
    dialogs,
    key,
    menu_item,
    pump,
    push,
    texts,
    top_out,
    wait,
    widget_with,
)
from sweeper import Blocks
from sweeper.blocks import MODES
from sweeper.storage.history import History
from sweeper.storage.history.rankings import Rival, Standing, to_beat
from sweeper.storage.players import FIRST
from sweeper.storage.settings import Settings
from sweeper.text.blocks import clock, rival_beaten
from sweeper.ui.blocks.controls import chosen_bindings, default_bindings
from sweeper.ui.main_window import MainWindow

KEYS = {"left": "Left", "right": "Right", "down": "Down", "turn-right": "Up"}


def results(home):
    with History(home) as history:
        return [(game.summary.category.level, game.summary.result) for game in history.games()]


def kinds(game):
    return [move.kind for move in game.record.moves if move.kind not in ("pause", "resume")]


def hold_down(app, name, kind="Press", time=0):
    app.root.event_generate(f"<Key{kind}>", keysym=name, time=time)


def leftmost(game):
    return min(x for x, _y in game.shape.cells)


@pytest.fixture
def sprint(launch):
    app = launch(lambda app: app.show_blocks("sprint", 1))
    count_in(app)
    return app


def test_a_sprint_to_forty_rows_is_in_the_top_ten_after_a_restart(launch, home, monkeypatch):
    # The deal is fixed, but not by a chosen seed, which would make the game practice.
    monkeypatch.setattr("sweeper.ui.blocks.session.fresh_seed", lambda: 1)
    monkeypatch.setattr("sweeper.ui.blocks.session.BEAT_MS", 10)
    app = launch()
    choose(app, "Play Blocks")
    choose(app, "Sprint")
    pump(app, lambda: app.screen.session.running)
    game, view = app.screen.game, app.screen.view
    while not game.over:
        for step in plan(game):
            key(app.root, KEYS[step])
        key(app.root, "space")
        assert wrong_blocks(view) == []
    pump(app)
    assert (game.state, game.rows >= 40) == ("won", True)
    assert {"Finished!", "Your first result. Now beat it!"} < set(texts(view))
    assert Blocks.from_record(game.record).dump() == game.dump()
    moves = len(game.record.moves)
    key(app.root, "Left")
    assert len(game.record.moves) == moves
    app.close()
    app = launch(MainWindow.show_blocks)
    pump(app, lambda: f"Best {clock(game.time_ms, 3)}" in texts(app.screen.view))
    with History(home) as history:
        assert to_beat(history, MODES["sprint"], FIRST) == game.time_ms


def test_every_key_does_its_move(sprint):
    for name in ("Left", "Right", "Down", "Up", "x", "z", "c", "space"):
        key(sprint.root, name)
    assert kinds(sprint.screen.game) == [
        *("left", "right", "down", "turn-right", "turn-right", "turn-left", "hold", "drop")
    ]


def test_a_held_key_repeats_through_a_turn_and_the_systems_repeat_adds_nothing(sprint):
    game = sprint.screen.game
    hold_down(sprint, "Left", time=10)
    hold_down(sprint, "space", time=11)
    for time in (20, 30, 40):
        hold_down(sprint, "space", "Release", time)
        hold_down(sprint, "space", time=time)
    key(sprint.root, "Up")
    pump(sprint, lambda: leftmost(game) == 0, seconds=5)
    assert game.pieces == 1


def test_letting_go_of_the_later_direction_resumes_the_earlier(sprint):
    game = sprint.screen.game
    hold_down(sprint, "Left")
    hold_down(sprint, "Right")
    pump(sprint, lambda: leftmost(game) >= 6, seconds=5)
    hold_down(sprint, "Right", "Release")
    pump(sprint, lambda: leftmost(game) == 0, seconds=5)
    assert kinds(game)[-1] == "left"


def test_losing_the_focus_pauses_hides_the_pieces_and_releases_the_keys(sprint):
    game = sprint.screen.game
    hold_down(sprint, "Left")
    choose(sprint, "How to Play")
    pump(sprint, lambda: game.paused)
    assert sprint.screen.view.well.shown == {}
    key(dialogs(sprint)[0], "Escape")
    before = kinds(game)
    key(sprint.root, "p")
    assert (game.paused, sprint.screen.session.count) == (True, 3)
    count_in(sprint)
    wait(sprint, 0.3)
    assert (game.paused, kinds(game)) == (False, before)


def test_a_paused_game_leaves_no_timer_of_its_own(sprint):
    key(sprint.root, "p")
    session = sprint.screen.session
    assert not (session._frame.pending or session._beat.pending)
    sprint.root.update()
    assert "Paused" in texts(sprint.screen.view)


def test_a_game_resumes_paused_and_a_restart_abandons_it(sprint, launch, home):
    key(sprint.root, "space")
    wait(sprint, 0.02)
    before = sprint.screen.game
    sprint.close()
    app = launch(MainWindow.show_blocks)
    game = app.screen.game
    assert (game.dump(), game.now, game.paused) == (before.dump(), before.now, True)
    key(app.root, "F2")
    count_in(app)
    key(app.root, "space")
    pump(app)
    assert (app.screen.game.pieces, results(home)) == (1, [("sprint", "abandoned")])


@pytest.mark.parametrize("mode", ["Marathon", "Classic"])
def test_topping_out_is_stored_and_return_plays_again(launch, home, mode):
    app = launch(MainWindow.show_blocks)
    choose(app, mode)
    top_out(app)
    assert "Game Over" in texts(app.screen.view)
    assert (wrong_blocks(app.screen.view), results(home)) == ([], [(mode.lower(), "lost")])
    key(app.root, "Return")
    assert (app.screen.game.state, app.screen.game.mode) == ("playing", mode.lower())


def test_the_buttons_of_the_banner_can_be_clicked(sprint):
    key(sprint.root, "p")
    push(sprint.screen.view.well, "Paused")
    assert sprint.screen.session.count == 0
    push(sprint.screen.view.well, "Continue")
    assert sprint.screen.session.count


def test_a_cleared_row_flashes_and_is_named_for_a_moment(sprint):
    game, view = sprint.screen.game, sprint.screen.view
    while not game.rows:
        place(game, ms=0)
    assert view.well.find_withtag("flash")
    assert {"Single", "+100"} < set(texts(view))
    pump(sprint, lambda: not view.well.find_withtag("flash") and "Single" not in texts(view))


def test_the_times_of_the_keys_follow_the_arrows_and_are_restored(sprint):
    choose(sprint, "Controls…")
    (dialog,), settings = dialogs(sprint), sprint.services.settings
    dialog.times[Settings.blocks_rate].event_generate("<<Increment>>")
    pump(sprint, lambda: settings.blocks_rate == 34)
    widget_with(dialog, "Restore Defaults").invoke()
    assert (settings.blocks_rate, dialog.times[Settings.blocks_rate].get()) == (33, "33")


def test_zoom_and_skin_keep_the_game(sprint):
    key(sprint.root, "space")
    view = sprint.screen.view
    usual = view.look.cell
    key(sprint.root, "Mod+minus")
    choose(sprint, "Dark")
    assert (view.look.cell < usual, view.game.pieces, wrong_blocks(view)) == (True, 1, [])


def test_a_key_is_rebound_taken_from_its_old_action_and_remembered(sprint, home):
    choose(sprint, "Controls…")
    (dialog,) = dialogs(sprint)
    dialog.slots["left", 0].invoke()
    key(dialog, "F1")
    assert "needed for the menus" in " ".join(texts(dialog))
    key(dialog, "z")
    assert "Turn anticlockwise has no key." in texts(dialog)
    field = dialog.times[Settings.blocks_delay]
    field.delete(0, "end")
    for letter in "9x09":
        field.insert("end", letter)
    assert field.get() == "90"
    dialog.accept()
    key(sprint.root, "p")
    count_in(sprint)
    for name in ("Left", "z"):
        key(sprint.root, name)
    assert kinds(sprint.screen.game) == ["left"]
    assert chosen_bindings(Settings(home), sprint.services.theme)["left"] == ["z"]
    assert (Settings(home).blocks_delay, Settings(home).blocks_rate) == (90, 33)


def test_damaged_key_settings_give_the_usual_keys(app):
    settings, theme = app.services.settings, app.services.theme
    settings.blocks_keys = {"left": 5, "fly": ["a"], "hold": ["Escape", "v"]}
    settings.blocks_keys |= {"pause": ["F11", "p"]}
    settings.blocks_rate = -1
    assert chosen_bindings(settings, theme) == default_bindings(theme) | {"hold": ["v"]}
    assert (settings.blocks_delay, settings.blocks_rate) == (167, 33)


def test_a_replay_seeks_steps_and_turns_into_practice(app):
    game = played("sprint", rows=6)
    app.watch_replay(game.record)
    pump(app, lambda: dialogs(app))
    (window,) = dialogs(app)
    window.pause()
    key(window, "End")
    assert (window.view.game.dump(), wrong_blocks(window.view)) == (game.dump(), [])
    key(window, "Left")
    assert window.view.game.pieces == game.pieces - 1
    window.seek(1000)
    assert (window.view.game.pieces, wrong_blocks(window.view)) == (3, [])
    widget_with(window, "Practise From Here").invoke()
    practice = app.screen.game
    assert (practice.pieces, practice.now, practice.help) == (3, 1000, ["replay"])


def test_minesweeper_loads_nothing_of_blocks(display):
    script = """
import sys, tkinter
from support.window import pump, win
from sweeper.storage.paths import data_dir
from sweeper.ui.main_window import MainWindow
app = MainWindow(tkinter.Tk(), data_dir())
app.show_mines()
app.root.update()
win(app)
pump(app, lambda: app.screen.session.outcome)
place = app.screen.session.outcome.standing.place
print(place, *(name for name in sys.modules if "blocks" in name))
"""
    tests = Path(__file__).parents[2]
    prelude = f"import sys; sys.path[:0] = {[str(tests), str(tests.parent)]!r}"
    run = subprocess.run([sys.executable, "-c", prelude + script], capture_output=True, text=True)
    assert run.stdout.split() == ["1"], run.stderr


def test_pause_in_the_menu_pauses_though_opening_the_menu_already_has(sprint):
    item = menu_item(sprint, "Pause")
    sprint.screen.focus_lost()
    item.action()
    assert (sprint.screen.game.paused, sprint.screen.session.count) == (True, 0)


def test_the_best_of_the_other_players_is_shown_and_beating_it_is_said(launch, home):
    anns = blocks_game("marathon", pieces=8, player="Ann")
    with History(home) as history:
        history.add(anns.record, player=history.add_player("Ann"))
    app = launch(MainWindow.show_blocks)
    pump(app, lambda: f"Ann's best: {anns.score:,}" in texts(app.screen.view))
    app.play_on(played("marathon", rows=12).record)
    top_out(app)
    assert f"You beat Ann's best, {anns.score:,}." in " ".join(texts(app.screen.view))


@pytest.mark.parametrize(
    ("measure", "value", "praise", "words"),
    [
        ("time", 59_000, True, "You beat Player 1's best, 1:00.000."),
        ("time", 60_000, True, ""),
        ("score", 59_000, True, ""),
        ("score", 61_000, False, ""),
    ],
)
def test_only_a_better_result_beats_another_player(measure, value, praise, words):
    standing = Standing(measure, value, 1, None, None) if praise else None
    assert rival_beaten(standing, Rival(FIRST, 60_000)) == words
