"""The window that plays a Record back on the ordinary board."""

from functools import partial
from itertools import islice
from tkinter import ttk

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines.game import Minesweeper
from sweeper.mines.gestures import cell_at
from sweeper.mines.metrics import Metrics, measure
from sweeper.mines.moves import UNITS, Kind
from sweeper.mines.practice import practise_from
from sweeper.mines.replay import Replay
from sweeper.record import Record
from sweeper.storage.history.summary import source_of
from sweeper.text import result
from sweeper.text.metrics import difficulty_name
from sweeper.ui.kit import sizing
from sweeper.ui.kit.paragraph import Paragraph
from sweeper.ui.kit.system import Key
from sweeper.ui.mines.coach import review_panel
from sweeper.ui.mines.coach.details import Details
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play import playback
from sweeper.ui.play.playback import ReplayWindow
from sweeper.ui.services.services import Services

_TRAIL_MS = 700
_ARROW = (0, 0, 0, 17, 4, 13, 7, 20, 10, 19, 7, 12, 12, 12)
_SIDE_HEIGHT = 480


class MinesReplay(ReplayWindow):
    view: BoardPanel

    def __init__(
        self, services: Services, record: Record, final: Minesweeper | None = None
    ) -> None:
        self.replay = replay = Replay(record, final)
        super().__init__(services.theme, replay.final.now)
        self._services = services
        self._metrics: Metrics | None = None
        self.review = review_panel.ReviewPanel(self, services.solver, replay, self.go_to)
        services.disk.submit(lambda: measure(replay.final), self._measured)

    def build(self, body: ttk.Frame) -> None:
        services, px = self._services, self.theme.px
        self.title(f"{_('Replay')} – {difficulty_name(self.replay.game.difficulty)}")
        # All the text stands beside the board, because a screen has less height to spare.
        height = min(px(_SIDE_HEIGHT), sizing.room(self.theme, self)[1] - px(20))
        main, side = ttk.Frame(body), ttk.Frame(body, width=px(review_panel.WIDTH), height=height)
        side.pack(side="right", fill="y", padx=(0, px(16)), pady=px(10))
        side.pack_propagate(False)
        main.pack(fill="both", expand=True)
        others = (px(review_panel.WIDTH + 16), px(playback.HEIGHT))
        self.view = BoardPanel(
            main,
            self.theme,
            services.skin,
            self.replay.game,
            self._clock,
            services.settings.cell,
            others,
            with_footer=False,
            least_height=height + px(20),
        )
        self.view.board.hides_when_paused = False
        self.view.board.overlays.append(self._draw_pointer)
        self.add_bar(main).pack(side="bottom", fill="x", padx=px(16), pady=(0, px(14)))
        self.view.pack(fill="both", expand=True)
        self._build_side(side)
        self._show_status()

    def _build_side(self, side: ttk.Frame) -> None:
        px = self.theme.px
        self._headline = ttk.Label(side, style="Heading.TLabel")
        self._headline.pack(fill="x")
        self._facts = Paragraph(side, self.theme, review_panel.WIDTH - 6, style="Small.TLabel")
        self._facts.pack(fill="x")
        self.review.build(side, self.view.board).pack(fill="both", expand=True)
        actions = ttk.Frame(side)
        actions.pack(side="bottom", fill="x", before=side.winfo_children()[0])
        actions.columnconfigure((0, 1), weight=1, uniform="half")
        practise = ttk.Button(actions, text=_("Practise From Here"), command=self.practise)
        practise.grid(columnspan=2, sticky="we", pady=px(4))
        export = partial(self._services.navigator.export, self, self.replay.record)
        details = ttk.Button(actions, text=_("Details"), command=self._details)
        details.grid(row=1, column=0, sticky="we", padx=(0, px(4)))
        ttk.Button(actions, text=_("Export…"), command=export).grid(row=1, column=1, sticky="we")

    def show_time(self, ms: int) -> None:
        self._show(self.replay.count_at(ms))

    def other_key(self, key: Key) -> None:
        self.review.key(key)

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
        self._services.navigator.play_on(game.record)

    def _clock(self) -> int:
        game = self.replay.game
        ahead = max(int(self.playback.position) - game.now, 0) if game.state == State.PLAYING else 0
        return game.time_ms + ahead

    def _show(self, count: int) -> None:
        before = self.replay.game
        self.replay.seek(count)
        if self.replay.game is not before:
            self.view.follow(self.replay.game)
        game = self.replay.game
        if self.playback.playing and game.pointer and (cell := cell_at(game, *game.pointer)):
            self.view.board.reveal(cell)
        self.view.counters.invalidate()
        self._draw_pointer()
        self.review.replay_moved()

    def _draw_pointer(self) -> None:
        board, game = self.view.board, self.replay.game
        board.delete("pointer")
        if game.pointer is None:
            return
        palette, px = self.theme.palette, self.theme.px
        recent = (m for m in islice(reversed(game.record.moves), 200) if m.kind == Kind.POINT)
        points = [m.args for m in recent if m.time >= game.now - _TRAIL_MS] or [game.pointer]
        trail = [(value + 0.5) * board.cell / UNITS for point in points for value in point]
        x, y = trail[:2]
        if len(points) > 1:
            board.create_line(trail, fill=palette.warning, width=px(2), smooth=True, tags="pointer")
        if game.press != Kind.RELEASE:
            ring = (x - px(9), y - px(9), x + px(9), y + px(9))
            board.create_oval(ring, outline=palette.warning, width=px(3), tags="pointer")
        arrow = [(x, y)[i % 2] + px(value) for i, value in enumerate(_ARROW)]
        board.create_polygon(arrow, fill="white", outline="black", width=px(1), tags="pointer")

    def _measured(self, metrics: Metrics) -> None:
        self._metrics = metrics
        if self.winfo_exists():
            self._show_status()

    def _show_status(self) -> None:
        final = self.replay.final
        who = (result.who_and_when(source_of(self.replay.record)), result.practice_note(final.help))
        lines = (
            result.result_line(self._metrics) if self._metrics else "",
            " · ".join(filter(None, who)),
        )
        ended = final.state in (State.WON, State.LOST)
        headline, tone = result.headline(final, None) if ended else (_("Not finished"), "text")
        self._headline.configure(text=headline, foreground=getattr(self.theme.palette, tone))
        self._facts.show("\n".join(filter(None, lines)))

    def _details(self) -> None:
        if self._metrics:
            Details(self.theme, self, self.replay.final, self._metrics).present()
