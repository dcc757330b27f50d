"""The keys of Blocks on other keyboards, and held keys."""

import os
import shutil
import subprocess

import pytest

from support.display import needs_xvfb
from support.window import count_in, pump, texts, wait
from sweeper.ui.blocks.controls import default_bindings


def sprint(app):
    app.show_blocks("sprint", seed=1)


@pytest.mark.skipif(not (needs_xvfb() and shutil.which("setxkbmap")), reason="it needs setxkbmap")
@pytest.mark.parametrize(("layout", "letters"), [("de", "yxc"), ("fr", "wxc"), ("ru", "zxc")])
def test_the_default_keys_lie_side_by_side(launch, layout, letters):
    subprocess.run(["setxkbmap", "-display", os.environ["DISPLAY"], layout], check=True)
    try:
        app = launch(sprint)
        keys = default_bindings(app.services.theme)
        assert (keys["turn-left"], keys["turn-right"][1:], keys["hold"]) == tuple(
            map(list, letters)
        )
        assert letters[0].upper() in texts(app.root)
        count_in(app)
        for keycode in (52, 53, 54):
            app.root.event_generate("<KeyPress>", keycode=keycode)
        kinds = [move.kind for move in app.screen.game.record.moves]
        assert kinds[-3:] == ["turn-left", "turn-right", "hold"]
    finally:
        subprocess.run(["setxkbmap", "-display", os.environ["DISPLAY"], "us"], check=True)


@pytest.mark.skipif(not needs_xvfb(), reason="the keycode is that of X11")
def test_a_keypad_key_comes_up_under_another_name(launch):
    app, keypad_4, num_lock = launch(sprint), 83, 0x10
    app.screen.bindings["left"] = ["4"]
    count_in(app)
    app.root.event_generate("<KeyPress>", keycode=keypad_4, state=num_lock)
    app.root.event_generate("<KeyRelease>", keycode=keypad_4)
    wait(app, 0.3)
    assert [move.kind for move in app.screen.game.record.moves].count("left") == 1


def test_a_direction_that_is_held_through_the_count_in_is_charged(launch):
    app = launch(sprint)
    app.services.settings.blocks_delay, app.services.settings.blocks_rate = 100, 0
    app.services.settings.blocks_soft_drop = 0
    for name in ("Left", "Down"):
        app.root.event_generate("<KeyPress>", keysym=name)
    wait(app, 0.11)
    count_in(app)
    pump(app)
    at_once = [move.kind for move in app.screen.game.record.moves if move.time == 0]
    assert (at_once.count("left") >= 3, at_once.count("down") >= 18) == (True, True)
