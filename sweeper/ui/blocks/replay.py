"""The window that plays a Record of Blocks back on the ordinary view."""

from bisect import bisect_right
from functools import partial
from tkinter import ttk

from sweeper.blocks import Blocks
from sweeper.game import State, branch
from sweeper.i18n import _
from sweeper.record import Record
from sweeper.storage.history.rows import source_of
from sweeper.text.names import mode_name
from sweeper.text.result import who_and_when
from sweeper.ui.blocks.view import BlocksView
from sweeper.ui.play import playback
from sweeper.ui.services.services import Services

# A longer step makes a new game object, so that the view is not told of every move between.
_LONGEST_STEP = 1000


class BlocksReplay(playback.ReplayWindow):
    view: BlocksView

    def __init__(self, services: Services, record: Record) -> None:
        super().__init__(services.theme, Blocks.from_record(record).now)
        self._services, self._record = services, record
        self._game = Blocks.from_record(record, 0)
        self._times = [0, *(move.time for move in record.moves)]
        """This gives the time that the game has reached after each number of moves."""

    def build(self, body: ttk.Frame) -> None:
        services, px = self._services, self.theme.px
        self.title(f"{_('Replay')} – {mode_name(self._game.mode)}")
        skin, settings, below = services.skin, services.settings, px(playback.HEIGHT + 50)
        self.view = BlocksView(body, self.theme, skin, settings, self._game, below)
        bar = self.make_bar(body)
        row = ttk.Frame(body)
        who = who_and_when(source_of(self._record))
        export = partial(services.navigator.export, self, self._record)
        actions = self.buttons(row, (_("Save…"), export), (_("Practise From Here"), self.practise))
        actions.winfo_children()[-1]["style"] = "TButton"
        actions.pack(side="right")
        label = ttk.Label(row, text=who, style="Muted.TLabel", width=1)
        label.pack(side="left", fill="x", expand=True)
        row.pack(side="bottom", fill="x", padx=px(16), pady=(px(8), px(12)))
        bar.pack(side="bottom", fill="x", padx=px(16))
        self.view.pack(fill="both", expand=True)

    @property
    def _count(self) -> int:
        return len(self._game.record.moves)

    def show_time(self, ms: int) -> None:
        self._go(bisect_right(self._times, ms) - 1, ms)

    def step(self, direction: int) -> None:
        """A step back from between two moves goes to the earlier of them."""
        between = self._game.now > self._times[self._count]
        count = self._count if direction < 0 and between else self._count + direction
        count = min(max(count, 0), len(self._record.moves))
        self._go(count, self._times[count])
        self.pause(self._game.now)

    def practise(self) -> None:
        """Start an unranked game from this moment, or from the last move before the end."""
        ended = self._game.state in (State.WON, State.LOST)
        game = Blocks.from_record(branch(self._record, self._count - ended, "replay"))
        game.pause(None if ended else self._game.now)
        self.close()
        self._services.navigator.play_on(game.record)

    def _go(self, count: int, ms: int) -> None:
        if count < self._count or not 0 <= ms - self._game.now <= _LONGEST_STEP:
            self._game = Blocks.from_record(self._record, count)
            self.view.follow(self._game)
        for move in self._record.moves[self._count : count]:
            self._game.play(move)
        self._game.advance(ms - self._game.now)
        self.view.redraw()
