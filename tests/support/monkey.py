"""Random use of the whole window, with a check that the picture is the engine's state."""

import contextlib
import tkinter as tk
import zipfile
from random import Random
from tkinter import filedialog
from unittest import mock

from PIL import Image

from support.histories import played_game
from support.picture import wrong_blocks, wrong_cells
from support.window import change_language, click, count_in, dialogs, key, mouse, pump, wait
from sweeper import Difficulty
from sweeper.mines import OPENABLE
from sweeper.platforms import host
from sweeper.platforms.x11 import X11
from sweeper.skins.sprites import stamp
from sweeper.ui.kit import descendants
from sweeper.ui.mines import MinesScreen

KEYS = (
    *("Left", "Right", "Up", "Down", "space", "f", "h") * 2,
    *"phomrdzxcnwlts123",
    *("Return", "Escape", "Tab", "Home", "End", "Delete", "Next", "F2", "F3"),
    *("Mod+plus", "Mod+minus", "Mod+0", "Mod+z", "Mod+1", "Mod+3", "Mod+c", "Mod+v"),
)
BUTTONS = ("left", "left", "right", "middle")


class Monkey:
    def __init__(self, app, seed, folder):
        self.app, self.rng, self.folder = app, Random(seed), folder
        self.checks = 0
        self.windows_seen = set()
        _make_files(folder)

    def run(self, count):
        actions = {
            self.good_click: 25,
            self.any_button: 25,
            self.any_key: 24,
            self.menu: 5,
            self.footer_button: 3,
            self.use_dialog: 18,
            self.dialog_board: 3,
            self.close_dialog: 2,
            self.wheel: 2,
            self.resize: 0.5,
            self.odd_board: 0.5,
            self.language: 0.3,
            self.paste_challenge: 0.3,
            self.back_to_mines: 0.7,
            lambda: wait(self.app, 0.02): 1,
        }
        with self._answering_system_dialogs():
            for done, action in enumerate(
                self.rng.choices(list(actions), actions.values(), k=count)
            ):
                # As in a main loop, where a worker's garbage collection may free Tk objects.
                self.app.root.tk.willdispatch()
                action()
                self.app.root.update()
                self.windows_seen.update(type(window).__name__ for window in dialogs(self.app))
                if done % 25 == 0:
                    self.check()
            pump(self.app, seconds=120)

    def check(self):
        self.app.root.after(0, self.app.root.quit)
        self.app.root.mainloop()
        for window in (self.app.screen, *dialogs(self.app)):
            view = getattr(window, "panel", None) or getattr(window, "view", None)
            board = getattr(view, "board", None)
            if board and board.winfo_exists() and board.winfo_viewable():
                wrong = set(wrong_cells(board)) - set(board.overrides)
                if wrong and stamp(board.skin.name, self.app.services.home) != board.skin._stamp:
                    # The skin has just changed on disk, and the window looks only once a second.
                    board.skin._look_for_edits()
                    wrong = set(wrong_cells(board)) - set(board.overrides)
                assert not wrong, (window, wrong)
                self.checks += 1
            if hasattr(view, "well"):
                assert wrong_blocks(view) == []
                self.checks += 1

    @property
    def board(self):
        return self.app.screen.panel.board if isinstance(self.app.screen, MinesScreen) else None

    def modal(self):
        """The dialog that has to be answered first. A list that has dropped down is closed."""
        tcl = self.app.root.tk
        name = str(tcl.call("grab", "current", "."))
        if name.endswith(".popdown"):
            tcl.call("ttk::combobox::Unpost", name.removesuffix(".popdown"))
        return next((window for window in dialogs(self.app) if str(window) == name), None)

    def good_click(self):
        if not (board := self.board):
            count_in(self.app)
            return self.any_key()
        game = board.game
        rows, cols = board.in_view()
        for _try in range(20):
            cell = (self.rng.choice(rows), self.rng.choice(cols))
            layout = game.board.layout
            if game.tile(cell) in OPENABLE and not (layout and layout.has_mine(cell)):
                return click(board, cell)
        return None

    def any_button(self):
        if board := self.board:
            cell = [self.rng.randint(side.start - 1, side.stop) for side in board.in_view()]
            kind = self.rng.choice(("ButtonPress", "ButtonRelease", "Motion"))
            mouse(board, kind, cell, self.rng.choice(BUTTONS), self.rng.choice((0, 0, 0, 1, 4)))

    def any_key(self):
        key(self.modal() or self.app.root, self.rng.choice(KEYS))

    def menu(self):
        items = [item for menu in self.app.menus for item in menu.items() if item]
        item = self.rng.choice(items)
        if item.enabled and item.action != self.app.close and not self.modal():
            item.action()

    def footer_button(self):
        if self.board and not self.modal():
            footer = self.app.screen.panel.footer
            if actions := [*footer.status.actions, *footer.message_actions]:
                self.rng.choice(actions).run()

    def dialog_board(self):
        """Click on the board of a drill, a mistake or a position."""
        panels = [getattr(window, "panel", None) for window in dialogs(self.app)]
        if boards := [panel.board for panel in panels if panel and panel.winfo_exists()]:
            board = self.rng.choice(boards)
            click(board, [self.rng.choice(side or [0]) for side in board.in_view()])

    def use_dialog(self):
        if windows := dialogs(self.app):
            window = self.modal() or self.rng.choice(windows)
            widget = self.rng.choice(
                [w for w in descendants(window) if w.winfo_viewable()] or [window]
            )
            if hasattr(widget, "invoke") and not isinstance(widget, tk.Menu):
                widget.invoke()
            elif widget.winfo_class() == "TEntry":
                widget.insert("end", self.rng.choice(("Ann", "李", "7", "{", " ")))
            elif widget.winfo_class() in ("Canvas", "Treeview") and self.rng.random() < 0.6:
                x, y = (
                    self.rng.randint(0, widget.winfo_width()),
                    self.rng.randint(0, widget.winfo_height()),
                )
                for kind in ("<Motion>", "<ButtonPress-1>", "<ButtonRelease-1>"):
                    if widget.winfo_exists():
                        widget.event_generate(kind, x=x, y=y)
            else:
                key(window, self.rng.choice(KEYS))

    def close_dialog(self):
        if windows := dialogs(self.app):
            self.rng.choice(windows).close()

    def wheel(self):
        if board := self.board:
            state = self.rng.choice((0, 0, 1, 4))
            board.event_generate("<MouseWheel>", delta=self.rng.choice((-360, 120)), state=state)

    def resize(self):
        window = self.rng.choice([self.app.root, *(d for d in dialogs(self.app) if d.stretches)])
        window.geometry(f"{self.rng.randint(200, 1300)}x{self.rng.randint(200, 900)}")

    def odd_board(self):
        if self.board:
            rows, cols = self.rng.choice((2, 3, 12, 60)), self.rng.choice((2, 5, 40, 120))
            mines = max(int(rows * cols * self.rng.choice((0.02, 0.15, 0.5, 0.9))), 1)
            self.app.screen.session.new_game(Difficulty(rows, cols, mines, self.rng.random() < 0.5))

    def paste_challenge(self):
        """Challenge oneself to the last board, if its game has ended."""
        if self.board and self.board.game.over and not self.modal():
            self.app.screen.challenge_friend()
            key(self.modal() or self.app.root, "Mod+v")

    def language(self):
        change_language(self.app, self.rng.choice(("en", "zh")))

    def back_to_mines(self):
        if not self.board:
            self.app.show_mines()

    @contextlib.contextmanager
    def _answering_system_dialogs(self):
        def existing(**_options):
            return str(self.rng.choice(["", *sorted(self.folder.iterdir())]))

        def new(**options):
            name = options.get("initialfile") or "file"
            return str(self.folder / f"{self.rng.randrange(5)}{name[name.rfind('.') :]}")

        def choose_from(menu, _x, _y):
            menu.invoke(self.rng.randint(0, menu.index("end")))

        answers = {
            "askopenfilename": existing,
            "askopenfilenames": lambda **_options: [*filter(None, (existing(), existing()))],
            "asksaveasfilename": new,
            "askdirectory": lambda **_options: str(self.folder),
        }
        # No file manager is to open, no sound to play, and no entry to reach the real menu.
        with (
            mock.patch.multiple(filedialog, **answers),
            mock.patch.object(tk.Menu, "tk_popup", choose_from),
            mock.patch.object(X11, "file_choosers", return_value=[]),
            mock.patch.object(host, "play_sound"),
            mock.patch("sweeper.desktop.add_to_menu"),
            mock.patch("sweeper.desktop.remove_from_menu"),
            mock.patch("subprocess.Popen"),
            mock.patch("os.startfile", create=True),
        ):
            yield


def _make_files(folder):
    """One of each kind that the file dialogs can be answered with."""
    Image.radial_gradient("L").resize((900, 600)).save(folder / "photo.jpg")
    sheet = Image.new("RGB", (13 * 16, 16), "grey")
    for place in range(13):
        sheet.paste((20 * place, 0, 200), (16 * place + 4, 4, 16 * place + 12, 12))
    sheet.save(folder / "sheet.png")
    (folder / "position.mine").write_text("4x2x2\n1HHH\n11HH\n", encoding="utf-8")
    with zipfile.ZipFile(folder / "games.zip", "w") as archive:
        archive.writestr("lost.sweep", played_game("beginner", 1, share=0.8).record.text())
