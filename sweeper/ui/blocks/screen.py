"""Blocks in the main window: the stage, the session and the keys, joined up."""

import tkinter as tk
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sweeper.blocks.game import ACTIONS, CLASSIC_ACTIONS, Blocks
from sweeper.i18n import _
from sweeper.record import Record
from sweeper.text import blocks as texts
from sweeper.ui.blocks import keys
from sweeper.ui.blocks.banner import Banner, Choice
from sweeper.ui.blocks.menus import blocks_menus
from sweeper.ui.blocks.session import Session
from sweeper.ui.blocks.view import Stage
from sweeper.ui.kit.menus import Menu
from sweeper.ui.kit.system import Key
from sweeper.ui.kit.timers import Timer
from sweeper.ui.shared_menus import best_title, lazily

if TYPE_CHECKING:
    from sweeper.ui.main_window import App


class BlocksScreen:
    def __init__(
        self,
        app: "App",
        mode: str | None = None,
        seed: int | None = None,
        record: Record | None = None,
    ) -> None:
        self.app = app
        self.frame = frame = tk.Frame(app.root)
        self.session = session = Session(app, frame, mode, seed, record)
        self.stage = stage = Stage(frame, app, session.game)
        self.bindings = keys.bindings(app.settings)
        self._notice = tk.Label(frame, font=app.theme.body, cursor="hand2")
        self._notice_tone = "warning"
        self._notice.bind("<ButtonRelease-1>", lambda _event: self.notify(""))
        self._refresh = Timer(frame, self._show_state)
        stage.zoomed = lambda cell: app.settings.set("blocks_cell", cell)
        session.changed = self._refresh.when_idle
        session.replaced = self._follow
        session.ticked = stage.redraw
        app.watch(frame, self._refresh.when_idle)
        stage.pack(fill="both", expand=True)
        frame.pack(fill="both", expand=True)
        stage.wrap_window()
        self._show_state()

    @property
    def game(self) -> Blocks:
        return self.session.game

    # What the app asks of a screen

    @property
    def subject(self) -> str:
        return self.game.mode

    def menus(self) -> Sequence[Menu]:
        return blocks_menus(self)

    def key_pressed(self, key: Key) -> bool:
        if key.command or key.alt:
            return False
        action = next((a for a, names in self.bindings.items() if key.name in names), None)
        if action in ACTIONS:
            self.session.press(key.name, action, key.repeat)
            return True
        if action is None and key.name == "Return" and not key.repeat:
            if self.game.over:
                self.session.new_game()
            else:
                self.session.go_on()
            return True
        return False

    def key_released(self, key: Key) -> None:
        self.session.release(key.name)

    def focus_lost(self) -> None:
        self.pause()

    def pause(self) -> None:
        self.session.pause()

    def notify(self, text: str, tone: str = "warning") -> None:
        """It lies above the well, where it hides least. A click takes it away."""
        px = self.app.theme.px
        width = max(self.frame.winfo_width(), self.stage.winfo_reqwidth())
        self._notice.configure(text=text, wraplength=width - px(24), pady=px(6))
        self._notice_tone = tone
        self._refresh.when_idle()
        if text:
            self._notice.place(relwidth=1)
        else:
            self._notice.place_forget()

    def close(self) -> None:
        self.session.close()
        self.frame.destroy()

    # What the menus ask

    def record(self) -> Record:
        self.pause()
        return self.app.keeper.saved_record("blocks") or self.game.record

    def watch_replay(self) -> None:
        self.app.watch_replay(self.game.record)

    def open_controls(self) -> None:
        self.pause()
        lazily("blocks.controls", "open_controls", self.app, self._rebound)()

    def _rebound(self) -> None:
        self.bindings = keys.bindings(self.app.settings)
        self._refresh.when_idle()

    # Keeping up with the session

    def _follow(self) -> None:
        other_size = self.game.rules.cols != self.stage.game.rules.cols
        self.stage.follow(self.game)
        if other_size:
            self.stage.wrap_window()
        self.notify("")
        self._refresh.when_idle()

    def _show_state(self) -> None:
        game, session, palette = self.game, self.session, self.app.theme.palette
        if self.app.root.title() != _("Blocks"):
            self.app.root.title(_("Blocks"))
        self._notice.configure(
            background=palette.panel, foreground=getattr(palette, self._notice_tone)
        )
        if game.over:
            self.stage.cover(self._result())
        elif session.count:
            # Someone who comes back to a pile needs to see it, and a newcomer to see the keys.
            note, hints = ("", []) if game.now else (_(texts.GOALS[game.mode]), self._hints())
            self.stage.cover(Banner(figure=("", str(session.count)), note=note, keys=hints))
        elif game.paused:
            choices = [
                Choice(_("Continue"), self._label("pause"), session.go_on),
                Choice(_("New Game"), self._label("restart"), session.new_game),
                Choice(_("Controls…"), "", self.open_controls),
            ]
            self.stage.cover(Banner(_("Paused"), keys=self._hints(), choices=choices), hidden=True)
        else:
            self.stage.cover(None)

    def _label(self, action: str) -> str:
        return keys.key_labels(self.app.system, self.bindings[action])

    def _hints(self) -> list[tuple[str, str]]:
        actions = ACTIONS if self.game.rules.modern else CLASSIC_ACTIONS
        return [(_(name), self._label(a)) for a, name in keys.ACTION_NAMES.items() if a in actions]

    def _result(self) -> Banner:
        game, place, label = self.game, self.session.place, self.app.system.label
        title, tone = (_("Finished!"), "good") if game.state == "won" else (_("Game Over"), "bad")
        note = _("Practice, not ranked") if game.help else ""
        if place == 1:
            note = _("Your best yet!")
        elif place:
            note = _("Number {place} in your top ten", place=place)
        best_times = lazily("stats.best_times", "open_best_times", self.app, game.mode)
        choices = [
            Choice(_("Play Again"), self._label("restart"), self.session.new_game),
            Choice(_("Replay"), label("Mod+r"), self.watch_replay),
            Choice(best_title(game.mode), label("Mod+b"), best_times),
        ]
        return Banner(title, tone, texts.outcome(game), note, choices=choices)
