"""The window that plays a Record of Blocks back on the ordinary view."""

from functools import partial
from tkinter import ttk

from sweeper.blocks import Clear, Replay
from sweeper.i18n import _
from sweeper.record import Record
from sweeper.storage.history.summary import source_of
from sweeper.text import blocks as texts
from sweeper.text.names import mode_name
from sweeper.text.result import who_and_when
from sweeper.ui.blocks.view import BlocksView
from sweeper.ui.play import playback
from sweeper.ui.play.playback import ReplayWindow, SeekMark
from sweeper.ui.services.services import Services

_RUN_UP_MS = 1500


class BlocksReplay(ReplayWindow):
    view: BlocksView

    def __init__(self, services: Services, record: Record) -> None:
        self.replay = replay = Replay(record)
        super().__init__(services.theme, replay.final.now)
        self._services = services
        self._highlights: list[tuple[int, Clear]] = []
        services.disk.submit(replay.highlights, self._found)

    def build(self, body: ttk.Frame) -> None:
        services, px, replay = self._services, self.theme.px, self.replay
        self.title(f"{_('Replay')} – {mode_name(replay.game.mode)}")
        below = px(playback.HEIGHT + 50)
        skin, settings = services.skin, services.settings
        self.view = BlocksView(body, self.theme, skin, settings, replay.game, below)
        self.add_bar(body)
        row = ttk.Frame(body)
        who = who_and_when(source_of(replay.record))
        export = partial(services.navigator.export, self, replay.record)
        actions = self.buttons(row, (_("Save…"), export), (_("Practise From Here"), self.practise))
        actions.winfo_children()[-1]["style"] = "TButton"
        actions.pack(side="right")
        label = ttk.Label(row, text=who, style="Muted.TLabel", width=1)
        label.pack(side="left", fill="x", expand=True)
        row.pack(side="bottom", fill="x", padx=px(16), pady=(px(8), px(12)))
        self.bar.pack(side="bottom", fill="x", padx=px(16))
        self.view.pack(fill="both", expand=True)
        self._found(self._highlights)

    def step(self, direction: int) -> None:
        self.replay.step(direction)
        self._show()
        self.playback.rest_at(self.replay.game.now)

    def practise(self) -> None:
        self.close()
        self._services.navigator.play_on(self.replay.practice())

    def show_time(self, ms: int) -> None:
        self.replay.seek(ms)
        self._show()

    def _show(self) -> None:
        if self.replay.game is not self.view.game:
            self.view.follow(self.replay.game)
        self.view.redraw()

    def _found(self, highlights: list[tuple[int, Clear]]) -> None:
        self._highlights = highlights
        marks = [
            SeekMark(
                time,
                *(("diamond", "warning") if clear.spin else ("square", "accent")),
                " · ".join([texts.clear_name(clear), *texts.clear_extras(clear)]),
                partial(self.playback.seek, time - _RUN_UP_MS),
            )
            for time, clear in highlights
        ]
        self.playback.set_marks(marks)
