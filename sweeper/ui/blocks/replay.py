"""The window that plays a Record of Blocks back on the ordinary stage."""

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

from sweeper.blocks.replay import Replay
from sweeper.blocks.scoring import Clear
from sweeper.errors import excerpt
from sweeper.i18n import _
from sweeper.record import Record
from sweeper.storage.summary import source_of
from sweeper.text import blocks as texts
from sweeper.text.names import mode_name
from sweeper.ui.blocks.view import Stage
from sweeper.ui.kit import playback
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.playback import Mark, Playback, PlaybackBar
from sweeper.ui.kit.zoom import zoom_by_key
from sweeper.ui.shared_menus import lazily

if TYPE_CHECKING:
    from sweeper.ui.main_window import App

_RUN_UP_MS = 1500


class ReplayWindow(Dialog):
    stretches = True
    padding = 0

    def __init__(self, app: "App", replay: Replay) -> None:
        super().__init__(app)
        self.replay = replay
        self.playback = Playback(self, replay.final.now, self._seek)
        self._highlights: list[tuple[int, Clear]] = []
        self.bind("<KeyPress>", self._key_pressed)
        app.disk.submit(replay.highlights, self._found)

    def build(self, body: ttk.Frame) -> None:
        app, px, replay = self.app, self.app.theme.px, self.replay
        self.title(f"{_('Replay')} – {mode_name(replay.game.mode)}")
        self.stage = Stage(body, app, replay.game, px(playback.HEIGHT + 50))
        self.bar = PlaybackBar(body, app, self.playback, self.step)
        row = ttk.Frame(body)
        source = source_of(replay.record)
        date = source.local_date
        who = (excerpt(source.player, 16), f"{date:%Y-%m-%d %H:%M}" if date else "")
        export = lazily("dialogs.exporting", "export_record", app, self, replay.record)
        actions = self.buttons(
            row, (_("Export…"), export), (_("Practise From Here"), self.practise)
        )
        actions.winfo_children()[-1]["style"] = "TButton"
        actions.pack(side="right")
        label = ttk.Label(row, text=" · ".join(filter(None, who)), style="Muted.TLabel", width=1)
        label.pack(side="left", fill="x", expand=True)
        row.pack(side="bottom", fill="x", padx=px(16), pady=(px(8), px(12)))
        self.bar.pack(side="bottom", fill="x", padx=px(16))
        self.stage.pack(fill="both", expand=True)
        self._found(self._highlights)
        self.first_focus = self.bar.track

    def accept(self) -> None:
        self.playback.toggle()

    def step(self, direction: int) -> None:
        self.replay.step(direction)
        self._show()
        self.playback.rest_at(self.replay.game.now)

    def practise(self) -> None:
        self.close()
        self.app.play_on(self.replay.practice())

    def _seek(self, ms: int) -> None:
        self.replay.seek(ms)
        self._show()

    def _show(self) -> None:
        if self.replay.game is not self.stage.game:
            self.stage.follow(self.replay.game)
        self.stage.redraw()

    def _found(self, highlights: list[tuple[int, Clear]]) -> None:
        self._highlights = highlights
        marks = [
            Mark(
                time,
                *(("diamond", "warning") if clear.spin else ("square", "accent")),
                " · ".join([texts.clear_name(clear), *texts.clear_extras(clear)]),
                partial(self.playback.seek, time - _RUN_UP_MS),
            )
            for time, clear in highlights
        ]
        self.playback.set_marks(marks)

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key = self.app.key_of(event)
        if not zoom_by_key(self.stage, key.shortcut):
            self.bar.key(key, event.widget)


def open_blocks_replay(app: "App", record: Record) -> ReplayWindow:
    window = ReplayWindow(app, Replay(record)).present()
    window.playback.play()
    return window
