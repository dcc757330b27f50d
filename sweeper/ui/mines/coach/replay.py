"""The window that plays a Record back on the ordinary board."""

import tkinter as tk
from collections.abc import Callable
from itertools import islice
from tkinter import ttk
from typing import TYPE_CHECKING

from sweeper.errors import printable
from sweeper.i18n import _
from sweeper.mines.game import UNITS
from sweeper.mines.gestures import cell_at
from sweeper.mines.metrics import Metrics, measure
from sweeper.mines.practice import practise_from
from sweeper.mines.replay import Replay
from sweeper.record import Record
from sweeper.storage.summary import source_of
from sweeper.text.metrics import difficulty_name
from sweeper.ui.kit import playback
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.footer import Status
from sweeper.ui.kit.playback import Playback, PlaybackBar
from sweeper.ui.kit.zoom import zoom_by_key
from sweeper.ui.mines import status
from sweeper.ui.mines.coach.review_panel import ReviewPanel
from sweeper.ui.mines.details import open_details
from sweeper.ui.mines.view.layout import Table
from sweeper.ui.shared_menus import lazily

if TYPE_CHECKING:
    from sweeper.ui.main_window import App

_TRAIL_MS = 700
_ARROW = (0, 0, 0, 17, 4, 13, 7, 20, 10, 19, 7, 12, 12, 12)
_SIDE_PANEL = 270


class ReplayWindow(Dialog):
    stretches = True
    padding = 0

    def __init__(self, app: "App", replay: Replay) -> None:
        super().__init__(app)
        self.replay = replay
        self.moved: Callable[[], object] = lambda: None
        """Called when the replay has come to another moment."""
        self.playback = Playback(self, replay.final.now, lambda ms: self._show(replay.count_at(ms)))
        self._metrics: Metrics | None = None
        self.review = ReviewPanel(self)
        self.bind("<KeyPress>", self._key_pressed)
        app.disk.submit(lambda: measure(replay.final), self._measured)

    def build(self, body: ttk.Frame) -> None:
        app, px = self.app, self.app.theme.px
        self.title(f"{_('Replay')} – {difficulty_name(self.replay.game.difficulty)}")
        main, side = ttk.Frame(body), ttk.Frame(body, width=px(_SIDE_PANEL))
        side.pack(side="right", fill="y", padx=(0, px(16)), pady=px(14))
        side.pack_propagate(False)
        main.pack(fill="both", expand=True)
        others = (px(_SIDE_PANEL + 16), px(playback.HEIGHT))
        self.table = Table(main, app, self.replay.game, self._clock, others)
        self.table.board.hides_when_paused = False
        self.table.board.overlays.append(self._draw_pointer)
        self.bar = PlaybackBar(main, app, self.playback, self.step)
        self.bar.pack(side="bottom", fill="x", padx=px(16), pady=(0, px(14)))
        self.table.pack(fill="both", expand=True)
        self._build_side(side)
        self._show_status()
        self.first_focus = self.bar.track

    def _build_side(self, side: ttk.Frame) -> None:
        px = self.app.theme.px
        self.review.build(side).pack(fill="both", expand=True)
        actions = ttk.Frame(side)
        actions.pack(side="bottom", fill="x", before=side.winfo_children()[0])
        actions.columnconfigure((0, 1), weight=1, uniform="half")
        practise = ttk.Button(actions, text=_("Practise From Here"), command=self.practise)
        practise.grid(columnspan=2, sticky="we", pady=px(4))
        export = lazily("dialogs.exporting", "export_record", self.app, self, self.replay.record)
        for column, (text, action) in enumerate(
            ((_("Details"), self._details), (_("Export…"), export))
        ):
            button = ttk.Button(actions, text=text, command=action)
            button.grid(row=1, column=column, sticky="we", padx=(px(4) * column, 0))

    def accept(self) -> None:
        self.playback.toggle()

    def go_to(self, count: int) -> None:
        """Pause after a number of moves."""
        self._show(count)
        self.playback.rest_at(self.replay.game.now)

    def step(self, direction: int) -> None:
        self.go_to(self.replay.count_after_step(direction))

    def practise(self) -> None:
        self.playback.pause()
        game = practise_from(self.replay.record, self.replay.count)
        self.close()
        self.app.play_on(game.record)

    def _clock(self) -> int:
        game = self.replay.game
        ahead = max(int(self.playback.position) - game.now, 0) if game.state == "playing" else 0
        return game.time_ms + ahead

    def _show(self, count: int) -> None:
        before = self.replay.game
        self.replay.seek(count)
        if self.replay.game is not before:
            self.table.follow(self.replay.game)
        game = self.replay.game
        if self.playback.playing and game.pointer and (cell := cell_at(game, *game.pointer)):
            self.table.board.reveal(cell)
        self.table.counters.invalidate()
        self._draw_pointer()
        self.moved()

    def _draw_pointer(self) -> None:
        board, game = self.table.board, self.replay.game
        board.delete("pointer")
        if game.pointer is None:
            return
        palette, px = self.app.theme.palette, self.app.theme.px
        recent = (m for m in islice(reversed(game.record.moves), 200) if m.kind == "point")
        points = [m.args for m in recent if m.time >= game.now - _TRAIL_MS] or [game.pointer]
        trail = [(value + 0.5) * board.cell / UNITS for point in points for value in point]
        x, y = trail[:2]
        if len(points) > 1:
            board.create_line(trail, fill=palette.warning, width=px(2), smooth=True, tags="pointer")
        if game.press != "release":
            ring = (x - px(9), y - px(9), x + px(9), y + px(9))
            board.create_oval(ring, outline=palette.warning, width=px(3), tags="pointer")
        arrow = [(x, y)[i % 2] + px(value) for i, value in enumerate(_ARROW)]
        board.create_polygon(arrow, fill="white", outline="black", width=px(1), tags="pointer")

    def _measured(self, metrics: Metrics) -> None:
        self._metrics = metrics
        if self.winfo_exists():
            self._show_status()

    def _show_status(self) -> None:
        final, source = self.replay.final, source_of(self.replay.record)
        date = source.local_date
        who = (
            printable(source.player)[:40],
            f"{date:%Y-%m-%d %H:%M}" if date else "",
            status.practice_note(final),
        )
        lines = (
            status.result_line(self._metrics) if self._metrics else "",
            " · ".join(filter(None, who)),
        )
        ended = final.state in ("won", "lost")
        headline = status.headline(final, None) if ended else (_("Not finished"), "text")
        self.table.footer.show(Status(*headline, "\n".join(filter(None, lines))))

    def _details(self) -> None:
        if self._metrics:
            open_details(self.app, self, self.replay.final, self._metrics)

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key = self.app.key_of(event)
        if not (zoom_by_key(self.table, key.shortcut) or self.bar.key(key, event.widget)):
            self.review.key(key)


def open_replay(app: "App", record: Record) -> ReplayWindow:
    window = ReplayWindow(app, Replay(record)).present()
    window.playback.play()
    return window
