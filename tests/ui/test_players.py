import json

import pytest

from support.histories import small, store
from support.stats_windows import column
from support.window import (
    choose,
    click,
    dialogs,
    key,
    menu_item,
    pump,
    push,
    texts,
    wait,
    widget_with,
    win,
)
from sweeper.cli.main import main
from sweeper.mines.rules import Difficulty
from sweeper.storage.history.games import History
from sweeper.storage.history.rankings import Rival
from sweeper.storage.players import FIRST
from sweeper.text.result import against_rival
from sweeper.ui import launch as launching
from sweeper.ui.main_window import MainWindow
from sweeper.ui.mines.session import Start


def type_name(app, name):
    dialog = dialogs(app)[-1]
    dialog.entry.delete(0, "end")
    dialog.entry.insert(0, name)
    key(dialog.entry, "Return")
    pump(app)
    wait(app, 0.15)  # The list closes a moment after the dialog that added a player.
    return dialog


def ask_name(app, button):
    choose(app, "Players…")
    pump(app)
    press(app, button)


def add(app, name):
    ask_name(app, "Add…")
    return type_name(app, name)


def press(app, text):
    widget_with(dialogs(app)[-1], text).invoke()
    pump(app)


def counts(home):
    with History(home) as history:
        return {player.name: games for player, games in history.game_counts().items()}


def test_each_player_has_their_own_game_and_best_time(launch, home):
    app = launch(lambda window: window.show_mines(Start(Difficulty(9, 9, 35))))
    click(app.screen.panel.board, (4, 4))
    begun = app.screen.game
    add(app, "Ann")
    assert (app.screen.game.state, app.root.title()) == ("ready", "Sweeper – Ann")
    win(app)
    assert app.screen.to_beat.value == app.screen.game.time_ms
    choose(app, "Player 1")
    pump(app, lambda: app.screen.to_beat.known)
    assert (app.screen.game, begun.paused, app.screen.to_beat.value) == (begun, True, None)
    assert counts(home) == {"": 0, "Ann": 1}
    choose(app, "Ann")
    app.close()
    app = launch()
    pump(app, lambda: len(app.services.player.everyone) == 2)
    assert menu_item(app, "Ann").checked
    assert app.screen.game.state == "ready"


def test_players_who_take_turns_see_whose_turn_it_is_and_the_other_time(launch, home):
    store(home, small(time_ms=600_000, player="Ann"), small(time_ms=700_000, player="Ben"))
    with History(home) as history:
        level = history.game(1).summary.category.difficulty
    app = launch(lambda window: window.show_mines(Start(level)))
    footer = app.screen.panel.footer
    pump(app, lambda: app.root.title() == "Sweeper – Player 1" and app.screen.to_beat.known)
    assert [tag.label for tag in footer.status.tags] == ["Player 1"]
    assert footer.status.detail.endswith("Ann's best: 600.000 s")
    choose(app, "Ann")
    pump(app, lambda: app.screen.to_beat.known)
    assert app.screen.panel.footer.status.detail.endswith("Ben's best: 700.000 s")


def test_the_name_under_the_board_gives_the_last_game_away_and_switches(launch, home, monkeypatch):
    shown = []
    monkeypatch.setattr("tkinter.Menu.tk_popup", lambda menu, _x, _y: shown.append(menu))
    app = launch(lambda window: window.show_mines(Start(Difficulty(9, 9, 35))))
    add(app, "Ann")
    win(app)
    time = app.screen.game.time_ms
    push(app.screen.panel.footer, "Ann")
    shown[-1].invoke("Give This Game to Player 1")
    pump(app, lambda: app.services.player.current == FIRST and app.screen.to_beat.known)
    assert (counts(home), app.screen.to_beat.value) == ({"": 1, "Ann": 0}, time)
    assert app.screen.panel.footer.notice == "The last game now counts for Player 1."
    push(app.screen.panel.footer, "Player 1")
    shown[-1].invoke("end")
    pump(app)
    assert app.root.title() == "Sweeper – Ann"


@pytest.mark.parametrize("deletes", [False, True])
def test_a_game_that_is_given_away_or_deleted_is_no_longer_praised(launch, home, deletes):
    app = launch(lambda window: window.show_mines(Start(Difficulty(9, 9, 35))))
    add(app, "Ann")
    win(app)
    footer = app.screen.panel.footer
    pump(app, lambda: footer.status.prominent)
    with History(home) as history:
        game_id = app.screen.session.outcome.game_id
        history.delete(game_id) if deletes else history.give(game_id, FIRST)
    app.services.saver.history_changed()
    pump(app, lambda: not footer.status.prominent)
    assert (footer.status.detail, app.screen.session.outcome.game_id) == ("", None)


@pytest.mark.parametrize(
    ("ms", "words"),
    [
        (7_000, "You beat Player 1's best, 9.000 s, by 2.000 s."),
        (9_000, "That equals Player 1's best time."),
        (9_500, "0.500 s slower than Player 1's best, 9.000 s."),
    ],
)
def test_a_win_is_compared_with_the_other_player(ms, words):
    assert against_rival(ms, Rival(FIRST, 9_000)) == words


def test_a_name_that_will_not_do_is_explained_in_the_dialog(app, home):
    dialog = add(app, "player 1")
    assert "There is a player called 'player 1' already" in texts(dialog)
    type_name(app, " ")
    assert "A player's name cannot be empty" in texts(dialog)
    type_name(app, "{x} [y] $z \\")
    assert (dialogs(app), counts(home)) == ([], {"": 0, "{x} [y] $z \\": 0})


def test_a_rename_keeps_the_game_in_hand_and_signs_it(launch, home):
    app = launch(MainWindow.show_blocks)
    game = app.screen.game
    ask_name(app, "Rename…")
    type_name(app, "Dad")
    press(app, "Close")
    assert (app.screen.game, game.record.header["player"]) == (game, "Dad")
    assert app.root.title() == "Blocks – Dad"
    add(app, "Ann")
    assert app.screen.game is not game
    assert app.root.title() == "Blocks – Ann"


def test_removing_a_player_asks_first_and_offers_an_export(app, home, tmp_path, monkeypatch):
    store(home, small(time_ms=1))
    add(app, "Ann")
    store(home, small(time_ms=2, player="Ann"))
    click(app.screen.panel.board, (4, 4))
    ann = app.services.player.current
    monkeypatch.setattr("sweeper.ui.players.ask_path", lambda *_arguments: tmp_path)
    choose(app, "Players…")
    pump(app)
    press(app, "Remove…")
    key(dialogs(app)[-1], "Return")
    pump(app)
    assert counts(home) == {"": 1, "Ann": 1}
    press(app, "Remove…")
    press(app, "Export First…")
    pump(app, lambda: not dialogs(app)[-1].running)
    dialogs(app)[-1].close()
    pump(app)
    (exported,) = tmp_path.glob("sweeper-games*/*.sweep")
    assert "\nplayer: Ann\n" in exported.read_text(encoding="utf-8")
    press(app, "Remove")
    assert (counts(home), app.services.player.current) == ({"": 1}, FIRST)
    assert widget_with(dialogs(app)[-1], "Remove…").instate(["disabled"])
    assert not list(home.rglob(f"*{ann.key}*.sweep"))


def test_nothing_is_deleted_that_the_question_did_not_count(app, home):
    add(app, "Ann")
    choose(app, "Players…")
    pump(app)
    store(home, small(time_ms=1, player="Ann"))
    press(app, "Remove…")
    assert "their 1 game," in texts(dialogs(app)[-1])[1]
    store(home, small(time_ms=2, player="Ann"))
    press(app, "Remove")
    assert counts(home) == {"": 0, "Ann": 2}
    assert "their 2 games," in texts(dialogs(app)[-1])[1]


def test_a_rename_in_another_window_is_followed(app, home):
    add(app, "Ann")
    with History(home) as history:
        anna = history.rename_player(app.services.player.current, "Anna")
    app.services.saver.history_changed()
    pump(app)
    assert app.services.player.everyone == [FIRST, anna]
    assert app.services.settings.player == anna._asdict()


@pytest.mark.parametrize("command", ["play", "blocks"])
def test_the_player_flag_holds_for_one_run(launch, home, monkeypatch, command):
    apps = []
    monkeypatch.setattr(launching, "run", lambda _home, fill, *_more: apps.append(launch(fill)))
    for name in ("Zoë", "ZOË"):
        assert main([command, "--player", name]) == 0
        assert apps[-1].screen.game.record.header["player"] == "Zoë"
        apps[-1].close()
    assert counts(home) == {"": 0, "Zoë": 0}
    assert "player" not in json.loads((home / "settings.json").read_text())
    assert main([command, "--player", ""]) == 1


def test_the_list_keeps_its_choice_and_switches_to_it(app, home):
    store(home, small(time_ms=1))
    add(app, "Ann")
    choose(app, "Players…")
    pump(app)
    table = dialogs(app)[-1].list
    assert table.chosen.name == "Ann"
    key(table, "Up")
    store(home, small(time_ms=2))
    app.services.saver.history_changed()
    pump(app)
    assert (column(table, "name"), table.chosen) == (["Player 1", "Ann (playing)"], FIRST)
    assert column(table, "games") == ["2", "0"]
    key(table, "Return")
    assert (dialogs(app), app.services.player.current) == ([], FIRST)
