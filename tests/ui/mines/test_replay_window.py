import re

import pytest

from support.boards import drawn, shown
from support.histories import store
from support.picture import wrong_cells
from support.teach import played
from support.window import dialogs, key, pump, texts, widget_with
from sweeper.mines.metrics import measure
from sweeper.ui.transfer import opening


@pytest.fixture
def window(app):
    game = drawn("*..*. ...*. ....* *....")
    game.open((0, 1), 0)
    game.act("point", 0, 24, 8)
    game.mark((0, 0), 1500)
    game.act("press-block", 2400)
    game.chord((0, 1), 2500)
    game.open((3, 0), 4000)
    app.watch_replay(game.record)
    window = dialogs(app)[0]
    window.pause()
    pump(app)
    return window


def state(window):
    assert wrong_cells(window.view.board) == []
    counters = window.view.counters.shown
    return shown(window.replay.game)[:11], counters["mines"], counters["clock"]


def test_stepping_and_seeking_show_the_counters_as_they_stood(window):
    key(window, "Home")
    key(window, "Right")
    assert state(window) == ("F1HHH HHHHH", "004", "001")
    key(window, "Right")
    assert state(window) == ("F12HH 112HH", "004", "002")
    key(window, "Left")
    key(window, "Left")
    assert state(window) == ("H1HHH HHHHH", "005", "000")
    track = window.track
    track.event_generate(
        "<ButtonPress-1>", x=round(track.winfo_width() * 0.607), y=track.winfo_height() - 5
    )
    assert state(window) == ("F1HHH HHHHH", "004", "002")
    assert window.replay.game.press == "press-block"
    window.play()
    window.seek(2450)
    window.update_idletasks()
    assert window.view.board.find_withtag("pointer")


def test_it_plays_to_the_end_at_speed_and_survives_a_change_of_skin(app, window):
    for _step in range(5):
        key(window, "Up")
    key(window, "space")
    assert (window.speed, window.playing) == (8, True)
    app.services.skin.choose("dark")
    pump(app, lambda: not window.playing)
    assert state(window) == ("F12*H 112*H", "004", "004")


def test_practise_from_here(app, window):
    window.seek(2000)
    widget_with(window, "Practise From Here").invoke()
    game = app.screen.game
    assert (shown(game)[:5], game.help, game.paused, dialogs(app)) == (
        "F1HHH",
        ["replay"],
        True,
        [],
    )


def test_the_zoom_keys_work_without_a_menu(app, window):
    usual, sizes = window.view.board.cell, []
    for name in ("Mod+plus", "Mod+0", "Mod+minus"):
        key(window, name)
        app.root.update()
        sizes.append(window.view.board.cell)
    assert sizes[0] > sizes[1] == usual > sizes[2]


def test_the_counters_run_with_the_replay(app, window):
    def counters():
        pump(app)
        return window.counters["text"].split(" · ")[:3]

    total = measure(window.replay.final).bbbv
    window.go_to(0)
    assert counters() == [f"3BV 0/{total}", "– 3BV/s", "0 clicks"]
    window.seek(2500)
    assert counters() == [f"3BV 5/{total}", "2.00 3BV/s", "3 clicks"]


def test_another_players_replay_has_their_name_and_the_readers_best_beside_it(
    app, home, monkeypatch
):
    best, theirs = played("beginner", 3), played("beginner", 4)
    assert best.state == theirs.state == "won"
    store(home, best.record)
    theirs.record.header["player"] = "Ann / B"
    app.watch_replay(theirs.record)
    window = dialogs(app)[0]
    window.pause()
    pump(app)
    window.review.choose(0)
    assert window.title() == "Replay – Ann / B – Beginner"
    assert "Ann / B" in window.review.footer.message
    assert {f"Your best: {best.time_ms / 1000:.3f} s", "Where the time went"} < set(texts(window))
    monkeypatch.setattr(opening, "ask_path", lambda *arguments: arguments[-1])
    name = opening.ask_where(app.services, window, theirs.record, ".evf")
    assert re.fullmatch(r"Ann B Beginner \d+\.\d+\.evf", name)


def test_the_time_of_a_loss_reads_the_same_all_over_the_replay(app):
    game = drawn("*..*. ...*. ....* *....")
    game.open((0, 1), 0)
    game.open((3, 0), 2674)
    app.watch_replay(game.record)
    window = dialogs(app)[0]
    window.pause()
    window.seek(2674)
    pump(app, lambda: "Where the time went" in texts(window))
    shown_times = set(re.findall(r"2\.\d\b", " ".join(texts(window))))
    assert shown_times == {"2.6"}
