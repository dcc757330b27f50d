import sys
from threading import Event

import pytest

from support.boards import drawn, safe_cells
from support.window import choose, click, count_in, key, pump, texts, top_out, wait
from sweeper.platforms import host, hosts
from sweeper.skins.find import bundled_path
from sweeper.skins.sounds import SOUNDS
from sweeper.storage.settings import Settings
from sweeper.ui.mines import Start

NAMES = {(bundled_path("_sounds") / f"{name}.wav").read_bytes(): name for name in SOUNDS}
with_players = pytest.mark.skipif(sys.platform == "win32", reason="Windows starts no player")


@pytest.fixture
def heard(monkeypatch):
    names = []

    def play(path, _seconds, _stop):
        names.append(NAMES.get(data := path.read_bytes(), data))
        return True

    monkeypatch.setattr(host, "play_sound", play)
    return names


def settle(app):
    wait(app, 0.02)
    pump(app, lambda: not app.services.sound.worker.pending)


def after(app, heard, *action):
    settle(app)
    heard.clear()
    action[0](*action[1:])
    settle(app)
    return heard[:]


def test_each_event_of_minesweeper_has_one_sound_once_it_is_switched_on(app, heard, home):
    app.show_mines(Start(record=drawn("*..*.. ...*.. ...... ...... ......").record))
    board = app.screen.panel.board
    assert after(app, heard, click, board, (0, 1)) == []
    assert after(app, heard, choose, app, "Sound") == ["opening"]
    assert Settings(home).sound is True
    assert after(app, heard, click, board, (1, 0)) == ["open"]
    assert after(app, heard, click, board, (0, 0), "right") == ["flag"]
    assert after(app, heard, click, board, (4, 0)) == ["opening"]
    assert after(app, heard, click, board, (0, 3)) == ["loss"]


def test_a_skin_replaces_one_sound_and_keeps_the_others(app, heard, home):
    own = (bundled_path("_sounds") / "win.wav").read_bytes()[:-2] + b"\1\0"
    (home / "skins/loud").mkdir(parents=True)
    (home / "skins/loud/skin.toml").write_text('base = "dark"')
    (home / "skins/loud/flag.wav").write_bytes(own)
    app.services.skin.choose("loud")
    assert after(app, heard, choose, app, "Sound") == ["opening"]
    assert after(app, heard, app.services.sound.play, "flag") == [own]


def test_a_win_and_then_its_record(app, heard):
    app.services.settings.sound = True
    click(app.screen.panel.board, (4, 4))
    wait(app, 0.02)
    for cell in safe_cells(app.screen.game):
        click(app.screen.panel.board, cell)
    pump(app, lambda: "record" in heard)
    assert heard[-2:] == ["win", "record"]


def test_blocks_has_sounds_too(app, heard):
    app.services.settings.sound = True
    app.show_blocks("marathon", seed=1)
    count_in(app)
    assert after(app, heard, key, app.root, "Left") == []
    assert after(app, heard, key, app.root, "space") == ["lock"]
    assert after(app, heard, top_out, app)[-1] == "loss"


def test_fast_play_leaves_no_queue_and_does_not_cut_a_win_short(app, monkeypatch):
    started = []

    def play_until_stopped(path, _seconds, stop):
        started.append(NAMES[path.read_bytes()])
        return stop.wait(20)

    monkeypatch.setattr(host, "play_sound", play_until_stopped)
    app.services.settings.sound, sound = True, app.services.sound
    for name in ["open", "flag"] * 10 + ["win", "open", "lock"]:
        sound.play(name)
        wait(app, 0.005)
    pump(app, lambda: sound.worker.pending == 1 and started[-1:] == ["win"], seconds=5)
    choose(app, "Sound")
    settle(app)
    assert started[-1] == "win"


@with_players
def test_a_computer_without_sound_says_so_once_and_plays_on(launch, monkeypatch):
    monkeypatch.setattr(host, "sound_players", (["no-such-player"], ["false"]))
    app = launch()
    choose(app, "Sound")
    pump(app, lambda: "cannot play sound" in " ".join(texts(app.root)))
    app.services.notices.warn("")
    click(app.screen.panel.board, (4, 4))
    settle(app)
    assert app.screen.game.record.moves
    assert "cannot play sound" not in " ".join(texts(app.root))


@with_players
def test_a_player_that_hangs_is_ended_and_the_next_one_is_kept(tmp_path, monkeypatch):
    log = tmp_path / "log"
    players = [
        ["sh", "-c", f"echo {name} >> {log}; exec {does}"]
        for name, does in (("hangs", "sleep 60"), ("works", "true"))
    ]
    monkeypatch.setattr(host, "sound_players", players)
    monkeypatch.setattr(hosts, "_PATIENCE_SECONDS", 0.5)
    assert [host.play_sound(tmp_path, 0, Event()) for _sound in range(2)] == [True, True]
    assert log.read_text().split() == ["hangs", "works", "works"]
