"""Every window lies whole on its owner's monitor, and makes do with the size that it gets."""

import shutil
import subprocess
from tkinter import ttk

import pytest

from support.display import needs_xvfb, xvfb
from support.window import change_language, choose, dialogs, key, pump, wait
from sweeper.mines import custom
from sweeper.platforms.windowing import Area
from sweeper.platforms.x11 import X11
from sweeper.storage.settings import Settings
from sweeper.ui.kit import descendants, sizing
from sweeper.ui.mines import Start

pytestmark = pytest.mark.skipif(not needs_xvfb(), reason="the monitors are made up on Xvfb")

LAPTOP, TALL = Area(554, 300, 1366, 768), Area(0, 0, 554, 1200)


@pytest.fixture
def laptop(launch, home, monkeypatch):
    """A window at 150% on the smaller of two monitors, whose corner is not that of the screen."""
    monkeypatch.setattr(X11, "_monitors", lambda *_: [TALL, LAPTOP])
    monkeypatch.setattr(X11, "font_size", 15)
    Settings(home).window = {"x": 600, "y": 320}
    app = launch()
    assert app.services.theme.scale == 1.5
    return app


def lies_on(window, area):
    x, y = window.winfo_rootx(), window.winfo_rooty()
    corners = ((x, y), (x + window.winfo_width() - 1, y + window.winfo_height() - 1))
    return not any(area.distance(*corner) for corner in corners)


@pytest.mark.skipif(not shutil.which("xrandr"), reason="xrandr is not installed")
def test_the_x_server_tells_its_monitors():
    with xvfb("3286x1080") as display:
        for monitor in ("L 1366/1x768/1+0+100 screen", "R 1920/1x1080/1+1366+0 none"):
            command = ["xrandr", "-display", display, "--setmonitor", *monitor.split()]
            subprocess.run(command, check=True, capture_output=True)

        def call(_winfo, what, _window):
            return {"screen": display, "screenwidth": 3286, "screenheight": 1080}[what]

        areas = [X11(call, 8.6).work_area(x, y, 48) for x, y in ((1365, 800), (9000, -50))]
    assert areas == [Area(0, 100, 1366, 720), Area(1366, 0, 1920, 1032)]


def test_every_window_lies_on_its_owners_monitor(laptop):
    screen = laptop.screen
    for show in (
        screen.show_how_to_play,
        screen.watch_replay,
        laptop.show_drills,
        lambda: choose(laptop, "Preferences…"),
        lambda: choose(laptop, "Skin Gallery…"),
        lambda: laptop.show_best_times(screen.category),
        lambda: choose(laptop, "Statistics…"),
    ):
        show()
        pump(laptop, lambda: dialogs(laptop))
        pump(laptop)
        (window,) = dialogs(laptop)
        assert lies_on(window, LAPTOP), (window.title(), window.geometry())
        window.close()
    for show in (lambda: laptop.show_mines(Start(custom(30, 30, 99))), laptop.show_blocks):
        show()
        wait(laptop, 0.15)
        assert lies_on(laptop.root, LAPTOP), laptop.root.geometry()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_preferences_fit_without_scrolling(laptop, language):
    change_language(laptop, language)
    key(laptop.root, "Mod+comma")
    (window,) = dialogs(laptop)
    width, height = sizing.room(window.theme, window)
    assert window.body.winfo_reqwidth() <= width
    assert window.body.winfo_reqheight() <= height


def test_a_dialog_that_cannot_fit_scrolls_to_the_button_in_focus(laptop):
    laptop.screen.show_how_to_play()
    (window,) = dialogs(laptop)
    window.geometry("500x300")
    bars = [widget for widget in window.winfo_children() if isinstance(widget, ttk.Scrollbar)]
    pump(laptop, lambda: [bar.winfo_ismapped() for bar in bars] == [True, True])
    button = [widget for widget in descendants(window) if isinstance(widget, ttk.Button)][-1]
    button.event_generate("<FocusIn>")
    pump(laptop)
    assert lies_on(button, Area(window.winfo_rootx(), window.winfo_rooty(), 500, 300))
    width, height = window.body.winfo_reqwidth(), window.body.winfo_reqheight()
    window.maxsize(width, height)
    window.geometry(f"{width}x300")
    pump(laptop, lambda: [bar.winfo_ismapped() for bar in bars] == [False, True])
    window.geometry(f"{width}x{height}")
    pump(laptop, lambda: not any(bar.winfo_ismapped() for bar in bars))
    assert (window.body.winfo_ismapped(), window.body.winfo_y()) == (True, 0)


def test_the_board_fits_a_size_that_the_window_manager_insists_on(app, monkeypatch):
    app.root.geometry("683x740")
    pump(app)
    monkeypatch.setattr(sizing, "wrap", lambda *_: None)
    key(app.root, "3")
    wait(app, 0.15)
    panel, window = app.screen.panel, Area(app.root.winfo_rootx(), app.root.winfo_rooty(), 683, 740)
    assert panel.board.winfo_width() == 30 * panel.board.cell
    assert all(lies_on(part, window) for part in (panel.board, panel.counters, panel.footer))
