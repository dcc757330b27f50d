"""The window that plays a Record back on the ordinary board."""

import contextlib
from bisect import bisect_left
from functools import partial
from itertools import islice
from pathlib import Path
from tkinter import ttk
from typing import NamedTuple

from sweeper.errors import SweeperError
from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines import UNITS, Kind, Metrics, Minesweeper, Replay, cell_at, measure, practise_from
from sweeper.mines.coach import click_moves, solving_moves
from sweeper.platforms.windowing import Key
from sweeper.record import Record
from sweeper.storage.history import History
from sweeper.storage.history.rankings import to_beat
from sweeper.storage.history.summary import source_of
from sweeper.storage.players import Player
from sweeper.text import result
from sweeper.text.metrics import METRICS
from sweeper.text.names import category_name, other_player
from sweeper.ui.kit import Paragraph, Timer, sizing, when_destroyed
from sweeper.ui.mines.coach import review_panel
from sweeper.ui.mines.coach.figures import PACE_HEIGHT, Details, PaceChart, Run
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play import playback
from sweeper.ui.play.playback import ReplayWindow
from sweeper.ui.services.services import Services

_TRAIL_MS = 700
_ARROW = (0, 0, 0, 17, 4, 13, 7, 20, 10, 19, 7, 12, 12, 12)
_SIDE_HEIGHT = 600
_COUNTERS = ("bbbv", "bbbv_per_second", "clicks", "efficiency")


class _Figures(NamedTuple):
    """A worker finds these out. The lists hold indexes of moves."""

    metrics: Metrics
    solving: list[int]
    clicks: list[int]
    best: Run | None
    """This is the player's best game at the same level."""


class MinesReplay(ReplayWindow):
    view: BoardPanel

    def __init__(
        self, services: Services, record: Record, final: Minesweeper | None = None
    ) -> None:
        self.replay = replay = Replay(record, final)
        super().__init__(services.theme, replay.final.now)
        self._services = services
        self._figures: _Figures | None = None
        self._redraw_figures = Timer(self, self._show_figures)
        self._player = player = services.player.current
        when_destroyed(self, services.player.changed.add(self._player_changed))
        self._other = other_player(record, player)
        self.review = review_panel.ReviewPanel(
            self, services.solver, replay, self.go_to, self._other
        )
        measuring = partial(_measure, replay.final, services.home, player)
        services.disk.submit(measuring, self._measured)

    def build(self, body: ttk.Frame) -> None:
        services, px = self._services, self.theme.px
        level = category_name(self.replay.final.category)
        self.title(" – ".join(filter(None, (_("Replay"), self._other, level))))
        # All the text stands beside the board, because a screen has less height to spare.
        height = min(px(_SIDE_HEIGHT), sizing.room(self.theme, self)[1] - px(12))
        main, side = ttk.Frame(body), ttk.Frame(body, width=px(review_panel.WIDTH), height=height)
        side.pack(side="right", fill="y", padx=(0, px(16)), pady=px(6))
        side.pack_propagate(False)
        main.pack(fill="both", expand=True)
        others = (px(review_panel.WIDTH + 16), px(playback.HEIGHT + PACE_HEIGHT))
        self.view = BoardPanel(
            main,
            self.theme,
            services.skin,
            self.replay.game,
            self._clock,
            services.settings.cell,
            others,
            with_footer=False,
            least_height=height + px(12),
        )
        self.view.board.hides_when_paused = False
        self.view.board.overlays.append(self._draw_pointer)
        self.add_bar(main).pack(side="bottom", fill="x", padx=px(16), pady=(0, px(14)))
        self.pace = PaceChart(main, self.theme, self.playback.duration)
        self.pace.pack(side="bottom", fill="x", padx=px(16))
        self.view.pack(fill="both", expand=True)
        self._build_side(side, roomy=height == px(_SIDE_HEIGHT))
        self._show_status()

    def _build_side(self, side: ttk.Frame, *, roomy: bool) -> None:
        px = self.theme.px
        self._headline = ttk.Label(side, style="Heading.TLabel")
        self._headline.pack(fill="x")
        self._facts = Paragraph(side, self.theme, review_panel.WIDTH - 6, style="Small.TLabel")
        self._facts.pack(fill="x")
        counters = ttk.Frame(side)
        counters.pack(fill="x", pady=(px(6), 0))
        self.counters: dict[str, ttk.Label] = {}
        for column, key in enumerate(_COUNTERS):
            counters.columnconfigure(column, weight=1, uniform="counter")
            name = ttk.Label(counters, text=_(METRICS[key].name), style="Small.TLabel")
            name.grid(row=0, column=column, sticky="w")
            self.counters[key] = ttk.Label(counters, font=self.theme.bold, width=1)
            self.counters[key].grid(row=1, column=column, sticky="we")
        self.review.build(side, self.view.board, roomy=roomy).pack(fill="both", expand=True)
        actions = ttk.Frame(side)
        actions.pack(side="bottom", fill="x", before=side.winfo_children()[0])
        save = partial(self._services.navigator.export, self, self.replay.record)
        for text, action in (
            (_("Practise From Here"), self.practise),
            (_("Details"), self._details),
            (_("Save…"), save),
        ):
            button = ttk.Button(actions, text=text, command=action, width=-1, padding=px(4))
            button.pack(side="left", fill="x", expand=True, padx=px(1))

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

    def _player_changed(self) -> None:
        """The next player may want to race on this board, and so must not see it."""
        if self._services.player.current.key != self._player.key:
            self.close()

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
        self._redraw_figures.when_idle()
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

    def _measured(self, figures: _Figures) -> None:
        self._figures = figures
        if self.winfo_exists():
            self._show_status()

    def _show_status(self) -> None:
        final = self.replay.final
        who = (result.who_and_when(source_of(self.replay.record)), result.practice_note(final.help))
        ended = final.state in (State.WON, State.LOST)
        headline, tone = result.headline(final, None) if ended else (_("Not finished"), "text")
        self._headline.configure(text=headline, foreground=getattr(self.theme.palette, tone))
        self._facts.show(" · ".join(filter(None, who)))
        if self._figures:
            run, best = _run(final, self._figures.solving), self._figures.best
            self.pace.show(run, None if run == best else best)
        self._show_figures()

    def _show_figures(self) -> None:
        """Bring the counters and the chart's cursor to the moment that the board shows."""
        self.pace.move_cursor(int(self.playback.position))
        if self._figures is None:
            return
        metrics, solving, clicks, _best = self._figures
        count = self.replay.count
        so_far = metrics._replace(
            time_ms=self._clock(),
            bbbv_solved=bisect_left(solving, count),
            left=bisect_left(clicks, count),
            right=0,
            double=0,
        )
        for key, label in self.counters.items():
            label["text"] = METRICS[key].write(so_far)

    def _details(self) -> None:
        if self._figures:
            Details(self.theme, self, self.replay.final, self._figures.metrics).present()


def _measure(game: Minesweeper, home: Path, player: Player) -> _Figures:
    best_run = None
    # The replay does without the best game if the history cannot be read.
    with contextlib.suppress(SweeperError), History(home) as history:
        if (best := to_beat(history, game.category, player)) and best.record:
            best_game = Minesweeper.from_record(best.record)
            best_run = _run(best_game, solving_moves(best_game))
    return _Figures(measure(game), solving_moves(game), click_moves(game), best_run)


def _run(game: Minesweeper, solving: list[int]) -> Run:
    start = game.now - game.time_ms
    return Run([game.record.moves[place].time - start for place in solving], game.time_ms)
