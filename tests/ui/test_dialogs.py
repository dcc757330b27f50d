"""Every window that a menu opens: in Chinese, at 200%, on a small screen and by keyboard."""

import re
import tkinter as tk

import pytest

from support.display import needs_xvfb, xvfb
from support.window import (
    change_language,
    choose,
    dialogs,
    key,
    menu_item,
    pump,
    texts,
    top_out,
    widget_with,
    win,
)
from sweeper import Difficulty
from sweeper.i18n import _
from sweeper.storage.settings import Settings
from sweeper.ui.kit import descendants

WINDOWS = (
    "Custom…",
    "Save…",
    "Preferences…",
    "Replay This Game…",
    "Details of This Game…",
    "Skin Gallery…",
    "Players…",
    "Best Times…",
    "Statistics…",
    "How to Play",
    "About Sweeper",
)
BLOCKS_WINDOWS = ("Controls…", "Replay This Game…", "Best Scores…", "Statistics…", "How to Play")
# Names that are the same in both languages.
NAMES = (
    r"Sweeper|Python|Tk|English|ZiNi|STNB|RQP|IOE|NF|3BV(/s)?|DAS|ARR|GIF"
    r"|Ctrl|Cmd|Space|Enter|Esc|\S*[./\\]\S+"
)


def clipped(window):
    """The widgets that got less room than they need, or that reach outside the window."""
    window.update()
    right = window.winfo_rootx() + window.winfo_width()
    bottom = window.winfo_rooty() + window.winfo_height()
    return [
        widget["text"]
        for widget in descendants(window)
        if widget.winfo_class() in ("TLabel", "TButton", "TCheckbutton", "TRadiobutton")
        and widget.winfo_viewable()
        and not isinstance(widget.master, tk.Canvas)
        and (
            widget.winfo_width() < widget.winfo_reqwidth()
            or widget.winfo_height() < widget.winfo_reqheight()
            or widget.winfo_rootx() + widget.winfo_width() > right
            or widget.winfo_rooty() + widget.winfo_height() > bottom
        )
    ]


def each_window(app):
    win(app)
    yield from _opened(app, WINDOWS)
    app.show_blocks()
    top_out(app)
    yield from _opened(app, BLOCKS_WINDOWS)


def _opened(app, labels):
    for label in labels:
        choose(app, f"{_(label[:-1])}…" if label.startswith("Best") else _(label))
        pump(app)
        (window,) = dialogs(app)
        yield label, window
        key(window, "Escape")
        assert dialogs(app) == [], label


def test_no_english_is_left_in_chinese(app):
    change_language(app, "zh")
    shown = []
    for _label, window in each_window(app):
        shown += [item.label for menu in app.menus for item in menu.items() if item]
        shown += [app.root.title(), window.title(), *texts(app.root)]
    assert [text for text in shown if re.search("[A-Za-z]{3}", re.sub(NAMES, "", text))] == []


@pytest.fixture(scope="session")
def small_screens(display):
    """1366×768 at each scaling. They stay to the end: Tk dies with any server that it has used."""
    with xvfb("1366x768") as plain, xvfb("2732x1536") as doubled:
        yield {1: plain, 2: doubled}


@pytest.mark.skipif(not needs_xvfb(), reason="needs a screen of a chosen size")
@pytest.mark.parametrize(("language", "scale"), [("en", 1), ("en", 2), ("zh", 2)])
def test_everything_fits_a_small_screen_and_has_the_focus(
    small_screens, launch, monkeypatch, language, scale
):
    create = tk.Tk.__init__

    def scaled(root):
        create(root, small_screens[scale])
        root.tk.call("tk", "scaling", scale * 96 / 72)

    # Tk sets DISPLAY to the screen that it is given, and later tests must get the usual one.
    monkeypatch.setenv("DISPLAY", small_screens[scale])
    monkeypatch.setattr(tk.Tk, "__init__", scaled)
    width, height = 1366 * scale, 768 * scale
    app = launch(language=language)
    assert app.services.theme.scale in (
        scale,
        scale - 0.25,
    )  # On X11 it follows the width of the font.
    key(app.root, "3")
    app.root.update()
    board = app.screen.panel.board
    assert board.in_view() == (range(16), range(30))
    assert board.cell >= app.services.theme.px(28)
    for label, window in each_window(app):
        assert app.root.winfo_height() <= height - 100 * scale, label
        assert window.winfo_width() <= width, label
        assert window.winfo_height() <= height - 70 * scale, label
        assert window.focus_lastfor() is not window, label
        assert clipped(window) == [], label
        if window.stretches:
            window.geometry("{}x{}".format(*window.minsize()))
            assert clipped(window) == [], label


def test_the_custom_dialog_shows_errors_in_place(app):
    key(app.root, "4")
    (dialog,) = dialogs(app)
    for typed, message in (
        ("81", "takes 1 to 80 mines, not 81"),
        ("x{0}", "not 'x{0}'"),
        (" １２ ", ""),
    ):
        dialog.entries["mines"].delete(0, "end")
        dialog.entries["mines"].insert(0, typed)
        key(dialog, "Return")
        assert message in " ".join(texts(dialog)) if message else dialogs(app) == []
    assert app.screen.game.difficulty == Difficulty(9, 9, 12)


def test_preferences_apply_at_once_and_are_remembered(app, home):
    choose(app, "Preferences…")
    (dialog,) = dialogs(app)
    key(dialog, "space")
    widget_with(dialog, "Never").invoke()
    widget_with(dialog, "简体中文").invoke()
    assert dialog.title() == "偏好设置"
    assert menu_item(app, "新游戏").keys == ("F2", "Mod+n")
    stored = Settings(home)
    assert (stored.question_marks, stored.chord_click, stored.language) == (False, "never", "zh")


def test_arrows_choose_in_a_group_and_select_all_works_in_a_field(app):
    choose(app, "Preferences…")
    (dialog,) = dialogs(app)
    key(widget_with(dialog, "Single click"), "Left")
    assert app.services.settings.chord_click == "never"
    key(dialog, "Escape")
    key(app.root, "4")
    entry = dialogs(app)[0].entries["mines"]
    for name in ("Mod+a", "7"):
        key(entry, name)
    assert entry.get() == "7"


def test_a_tooltip_goes_when_another_window_opens(app):
    counters = app.screen.panel.counters
    counters.event_generate("<Motion>", x=counters.winfo_width() // 2, y=app.services.theme.px(30))
    pump(app, counters.winfo_children)
    assert texts(counters) == ["New game (F2)"]
    key(app.root, "F1")
    pump(app, lambda: not counters.winfo_children(), seconds=3)
