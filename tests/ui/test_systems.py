"""The real window on each system, fed the events that Tk's source shows it to send there."""

import itertools
import tkinter as tk
from tkinter import ttk

import pytest

from support.boards import drawn, shown
from support.window import change_language, choose, click, count_in, dialogs, pump, texts
from sweeper.mines.gestures import pressed_cells
from sweeper.platforms.aqua import Aqua
from sweeper.platforms.win32 import Win32
from sweeper.platforms.windowing import System
from sweeper.platforms.x11 import X11
from sweeper.ui.kit import KeyRepeats, descendants, theme
from sweeper.ui.main_window import MainWindow
from sweeper.ui.mines import Start

FIELD = "*..*. ...*. ....* *...."
NUMBER, MINE, FAR_MINE = (0, 1), (0, 0), (3, 0)


@pytest.fixture
def on(launch, monkeypatch):
    """Opens a main window that takes itself to be on the given system."""

    def open_app(kind, tk_version, *fill):
        def system_of(root):
            system = kind(root.tk.call, tk_version)
            # The real Tk may be another version, on another system.
            system.has_touchpad_events = False
            return system

        monkeypatch.setattr(theme, "system_of", system_of)
        monkeypatch.setattr(kind, "is_maximised", lambda *_: False)
        return launch(*fill)

    return open_app


def field(app):
    app.show_mines(Start(record=drawn(FIELD).record))


class X11Mouse:
    """Reports just what the hand does."""

    def __init__(self, board):
        self.board, self.down, self.place = board, set(), (0, 0)
        self.numbers = {board.theme.system.buttons[number]: number for number in (1, 2, 3)}

    def play(self, script):
        """A step is a cell to move to, `~` to move a pixel, or a button after `+` or `-`."""
        for step in script:
            if isinstance(step, tuple):
                left, top, right, bottom = self.board.box(step)
                self.move(((left + right) // 2, (top + bottom) // 2))
            elif step == "~":
                self.move((self.place[0] + 1, self.place[1]))
            else:
                self.change(self.numbers[step[1:]], step[0] == "+")
            self.board.update_idletasks()

    def move(self, place):
        self.report(place, self.down)

    def change(self, number, down):
        self.report(self.place, self.down | {number} if down else self.down - {number})

    def report(self, place, down):
        """As Tk_UpdatePointer: an event for each button that changed, or else one for the move."""
        moved, self.place = place != self.place, place
        changed = sorted(down ^ self.down)
        for number in changed:
            self.send(f"<Button{'Press' if number in down else 'Release'}-{number}>")
            self.down = self.down ^ {number}
        if moved and not changed:
            self.send("<Motion>")

    def send(self, sequence):
        state = sum(0x80 << number for number in self.down)
        self.board.event_generate(sequence, x=self.place[0], y=self.place[1], state=state)


class AquaMouse(X11Mouse):
    """As tkProcessMouseEvent: an event holds its own button, and the left one after a left drag."""

    def __init__(self, board, dragger):
        """`dragger` picks the button that macOS names in a move with two of them down."""
        super().__init__(board)
        self.held, self.left_drag, self.dragger = set(), set(), dragger

    def move(self, place):
        own = {self.dragger(self.held)} if self.held else set()
        self.left_drag |= own & {1}
        self.report(place, own | self.left_drag)

    def change(self, number, down):
        self.held ^= {number}
        self.left_drag &= self.held
        self.report(self.place, ({number} if down else set()) | self.left_drag)


def chord_scripts():
    """The four orders, with and without a move after each step, on a number and on a mine."""
    orders = list(itertools.permutations(("left", "right")))
    moves = itertools.product(([], ["~"]), repeat=3)
    for (a, b), (c, d), (x, y, z) in itertools.product(orders, orders, moves):
        for cell in (NUMBER, FAR_MINE):
            yield [cell, f"+{a}", *x, f"+{b}", *y, f"-{c}", *z, f"-{d}"]
    for (a, b), (c, d) in itertools.product(orders, orders):
        chord = [NUMBER, f"+{a}", f"+{b}", f"-{c}"]
        yield [*chord, FAR_MINE, f"-{d}"]  # The hand is on its way before the last button is up.
        yield [*chord, FAR_MINE, f"+{c}", f"-{c}", f"-{d}"]
        yield [*chord, f"-{d}", (2, 0), "+left", "-left", FAR_MINE, "+right", "-right"]
        yield [*chord, f"-{d}", "+left", (2, 0), "-left"]


def outcomes(app, new_mouse):
    app.services.settings.chord_click = "never"
    for script in chord_scripts():
        game = drawn(FIELD)
        game.open(NUMBER, 0)
        game.mark(MINE, 0)
        app.screen.session._take_up(game)
        new_mouse(app.screen.panel.board).play(script)
        yield script, shown(game), game.state, pressed_cells(game)


def test_two_buttons_do_on_macos_what_they_do_on_x11(on):
    expected = list(outcomes(on(X11, 8.6, field), X11Mouse))
    assert expected[0][1] == "F12HH 112HH HHHHH HHHHH"
    assert all(outcome[2:] == ("playing", []) for outcome in expected)
    for version, dragger in ((8.6, min), (9.0, max)):
        app = on(Aqua, version, field)
        assert list(outcomes(app, lambda board, d=dragger: AquaMouse(board, d))) == expected


def test_a_click_on_macos_still_opens_and_flags(on):
    app = on(Aqua, 8.6, field)
    click(app.screen.panel.board, NUMBER)
    click(app.screen.panel.board, MINE, "right")
    assert shown(app.screen.game) == "F1HHH HHHHH HHHHH HHHHH"


def test_blocks_pauses_under_a_menu_that_leaves_the_focus_alone(launch):
    app = launch(MainWindow.show_blocks)
    count_in(app)
    assert app.screen.session.running
    bar = app.menu_bar.widget
    dropdown = bar.nametowidget(bar.entrycget(0, "menu"))
    app.root.tk.call(dropdown["postcommand"])
    bar.winfo_id()  # Only a widget that the system knows gets events.
    bar.event_generate("<<MenuSelect>>")
    assert app.screen.game.paused
    assert not app.screen.session.running
    entries = [i for i in range(dropdown.index("end")) if dropdown.type(i) != "separator"]
    assert "Continue" in [dropdown.entrycget(i, "label") for i in entries]


def test_on_macos_blocks_pauses_when_a_menu_opens_but_not_when_it_is_only_filled(on):
    app = on(Aqua, 9.0, MainWindow.show_blocks)
    count_in(app)
    bar = app.menu_bar.widget
    app.root.tk.call(bar.nametowidget(bar.entrycget(0, "menu"))["postcommand"])
    assert not app.screen.game.paused
    bar.winfo_id()  # Only a widget that the system knows gets events.
    bar.event_generate("<<MenuSelect>>")
    assert app.screen.game.paused
    choose(app, "How to Play")
    assert dialogs(app)[0]["menu"] == app.root["menu"]


def test_no_wheel_or_swipe_changes_a_list_or_a_number(app):
    choose(app, "How to Play")
    (window,) = dialogs(app)
    system = app.services.theme.system
    swipes = ["<TouchpadScroll>"] * 15 * system.has_touchpad_events  # Tk heeds every 15th.
    for kind in (ttk.Combobox, ttk.Spinbox):
        box = kind(window.body, values=list("abcdefghijklmnopqrstuvwxyz"))
        box.set("m")
        box.place(x=0, y=0)
        box.update()
        for sequence in (*system.wheel_events(), *swipes):
            box.event_generate(sequence, **({} if "Button" in sequence else {"delta": 120}))
            assert box.get() == "m"


def access_keys(app):
    bar = app.menu_bar.widget
    entries = range(len(app.menus))
    return [(bar.entrycget(i, "label"), int(bar.entrycget(i, "underline"))) for i in entries]


def test_menus_have_the_same_access_keys_in_every_language(on):
    app = on(X11, 8.6)
    letters = [label[place].upper() for label, place in access_keys(app)]
    assert len(set(letters)) == len(letters)
    assert access_keys(app)[0] == ("Game", 0)
    change_language(app, "zh")
    assert access_keys(app)[0] == ("游戏(G)", 3)
    assert [label[place] for label, place in access_keys(app)] == letters


def test_macos_menus_keep_the_systems_look(on):
    app = on(Aqua, 8.6)
    change_language(app, "zh")
    assert app.menu_bar.widget.entrycget(0, "label") == "游戏"
    assert app.menu_bar.widget["foreground"] == tk.Menu(app.root)["foreground"]


def command(window, letter):
    window.unbind_all("<Alt-KeyPress>")  # X11 takes the bit of Cmd for Alt.
    window.focus_force()
    window.update()
    window.event_generate("<KeyPress>", keysym=letter, state=Aqua.command_mask)


def test_the_application_menu_and_the_dock_of_macos(on):
    app = on(Aqua, 8.6)
    call = app.root.tk.call
    call("tkAboutDialog")
    assert f"Tk {call('info', 'patchlevel')}" in " ".join(texts(dialogs(app)[0]))
    dialogs(app)[0].close()
    command(app.root, "comma")  # The system's own menu item answers this key.
    assert dialogs(app) == []
    call("::tk::mac::ShowPreferences")
    assert [window.title() for window in dialogs(app)] == ["Preferences"]
    app.root.withdraw()
    call("::tk::mac::ReopenApplication")
    pump(app, app.root.winfo_viewable)
    call("::tk::mac::Quit")
    assert app.screen is None


def test_on_macos_shortcuts_work_from_a_second_window(on):
    app = on(Aqua, 8.6, field)
    click(app.screen.panel.board, NUMBER)
    game = app.screen.game
    choose(app, "How to Play")
    (window,) = dialogs(app)
    command(window, "z")
    assert game.changes
    command(window, "n")
    assert app.screen.game is not game
    command(window, "w")
    assert dialogs(app) == []
    command(app.root, "w")
    assert app.screen is None


def test_a_tk_that_loses_clicks_is_named_at_launch(on, monkeypatch):
    monkeypatch.setattr(Aqua, "loses_clicks", lambda _self, _level: True)
    assert "misses clicks" in " ".join(texts(on(Aqua, 8.6).root))


def test_on_windows_only_a_text_field_gets_the_input_method(on, monkeypatch):
    allowed = {}
    monkeypatch.setattr(Win32, "allow_input_method", lambda _s, w, a: allowed.update({w: a}))
    monkeypatch.setattr(Win32, "colour_title_bar", lambda *_: None)
    monkeypatch.setattr(Win32, "work_area", System.work_area)
    app = on(Win32, 8.6)
    assert allowed["."] is False
    window = tk.Toplevel(app.root)
    for kind in (ttk.Entry, ttk.Button):
        kind(window).pack()
    for widget, expected in zip(descendants(window), (True, False), strict=True):
        app.root.update()
        widget.focus_force()
        pump(app, lambda expected=expected: allowed.get(str(window)) is expected)


def test_title_bars_follow_the_skin(on, monkeypatch):
    dark = {}
    monkeypatch.setattr(X11, "colour_title_bar", lambda _s, w, d: dark.update({w: d}))
    app = on(X11, 8.6)
    app.services.skin.choose("dark")
    choose(app, "How to Play")
    pump(app, lambda: list(dark.values()) == [True, True])
    app.services.skin.choose("light")
    pump(app, lambda: list(dark.values()) == [False, False])


def test_a_held_key_is_told_from_a_new_press():
    keys = KeyRepeats()
    assert not keys.press("f", 100)
    assert keys.press("f", 600)  # Windows and macOS
    keys.release("f", 630)
    assert keys.press("f", 630)  # X11
    keys.release("f", 700)
    assert not keys.press("f", 750)
    keys.clear()
    assert not keys.press("f", 800)
    assert not keys.press("f", 2800)  # The release was lost.
