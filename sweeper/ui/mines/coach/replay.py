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
from sweeper.mines import UNITS, Kind, Minesweeper
from sweeper.mines.coach import click_moves, solving_moves
from sweeper.mines.gestures import cell_at
from sweeper.mines.metrics import Metrics, measure
from sweeper.mines.replay import Replay, practise_from
from sweeper.platforms.windowing import Key
from sweeper.record import Record
from sweeper.storage.history import History
from sweeper.storage.history.rankings import best_record
from sweeper.storage.history.rows import source_of
from sweeper.storage.players import Player
from sweeper.text import result
from sweeper.text.names import category_name, other_player
from sweeper.ui.kit import Paragraph, Timer, sizing, when_destroyed
from sweeper.ui.mines.coach.figures import PACE_HEIGHT, SIDE_WIDTH, Details, PaceChart, Run
from sweeper.ui.mines.coach.review_panel import ReviewPanel
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play import playback
from sweeper.ui.play.playback import ReplayWindow
from sweeper.ui.services.services import Services

_TRAIL_MS = 700
_ARROW = (0, 0, 0, 17, 4, 13, 7, 20, 10, 19, 7, 12, 12, 12)
_SIDE_HEIGHT = 480


class _Figures(NamedTuple):
    """A worker finds these out. The lists hold indexes of moves."""

    metrics: Metrics
    solving: list[int]
    clicks: list[int]
    run: Run
    best: Run | None
    """This is the player's best game at the same level, unless that is the one on show."""


class MinesReplay(ReplayWindow):
    view: BoardPanel

    def __init__(
        self, services: Services, record: Record, final: Minesweeper | None = None
    ) -> None:
        self.replay = replay = Replay(record, final)
        super().__init__(services.theme, replay.final.now)
        self._services = services
        self._figures: _Figures | None = None
        self._moved = Timer(self, self._follow_replay)
        self._player = player = services.player.current
        when_destroyed(self, services.player.changed.add(self._player_changed))
        self._other = other_player(record, player)
        self.review = ReviewPanel(self, services.solver, replay, self.go_to, self._other)
        measuring = partial(_measure, replay.final, services.home, player)
        services.disk.submit(measuring, self._measured, window=self)

    def build(self, body: ttk.Frame) -> None:
        services, px = self._services, self.theme.px
        level = category_name(self.replay.final.category)
        self.title(" – ".join(filter(None, (_("Replay"), self._other, level))))
        # All the text stands beside the board, because a screen has less height to spare.
        height = min(px(_SIDE_HEIGHT), sizing.room(self.theme, self)[1] - px(12))
        main, side = ttk.Frame(body), ttk.Frame(body, width=px(SIDE_WIDTH), height=height)
        side.pack(side="right", fill="y", padx=(0, px(16)), pady=px(6))
        side.pack_propagate(False)
        main.pack(fill="both", expand=True)
        others = (px(SIDE_WIDTH + 16), px(playback.HEIGHT + PACE_HEIGHT))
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
        self.make_bar(main).pack(side="bottom", fill="x", padx=px(16), pady=(0, px(14)))
        self.pace = PaceChart(main, self.theme, self.duration)
        self.pace.pack(side="bottom", fill="x", padx=px(16))
        self.view.pack(fill="both", expand=True)
        self._build_side(side)
        self._measured(self._figures)

    def _build_side(self, side: ttk.Frame) -> None:
        px, final = self.theme.px, self.replay.final
        actions = ttk.Frame(side)
        actions.pack(side="bottom", fill="x")
        for text, action in (
            (_("Practise From Here"), self.practise),
            (_("Details"), self._details),
            (_("Save…"), partial(self._services.navigator.export, self, self.replay.record)),
        ):
            button = ttk.Button(actions, text=text, command=action)
            button.pack(side="left", fill="x", expand=True, padx=px(1))
        ended = final.state in (State.WON, State.LOST)
        headline, tone = result.headline(final, None) if ended else (_("Not finished"), "text")
        ink = getattr(self.theme.palette, tone)
        ttk.Label(side, text=headline, style="Heading.TLabel", foreground=ink).pack(fill="x")
        who = (result.who_and_when(source_of(self.replay.record)), result.practice_note(final.help))
        facts = " · ".join(filter(None, who))
        Paragraph(side, self.theme, SIDE_WIDTH - 6, facts, "Small.TLabel").pack(fill="x")
        self.counters = ttk.Label(side)
        self.counters.pack(fill="x", pady=(px(2), 0))
        self.review.build(side, self.view.board)

    def show_time(self, ms: int) -> None:
        self._show(self.replay.count_at(ms))

    def other_key(self, key: Key) -> None:
        self.review.key(key)

    def go_to(self, count: int) -> None:
        """Pause after a number of moves."""
        self._show(count)
        self.pause(self.replay.game.now)

    def step(self, direction: int) -> None:
        self.go_to(self.replay.count_after_step(direction))

    def practise(self) -> None:
        self.pause()
        game = practise_from(self.replay.record, self.replay.count)
        self.close()
        self._services.navigator.play_on(game.record)

    def _player_changed(self) -> None:
        """The next player may want to race on this board, and so must not see it."""
        if self._services.player.current.key != self._player.key:
            self.close()

    def _clock(self) -> int:
        game = self.replay.game
        ahead = max(int(self.position) - game.now, 0) if game.state == State.PLAYING else 0
        return game.time_ms + ahead

    def _show(self, count: int) -> None:
        before = self.replay.game
        self.replay.seek(count)
        if self.replay.game is not before:
            self.view.follow(self.replay.game)
        game = self.replay.game
        if self.playing and game.pointer and (cell := cell_at(game, *game.pointer)):
            self.view.board.reveal(cell)
        self.view.counters.invalidate()
        self._moved.when_idle()

    def _draw_pointer(self) -> None:
        board, game = self.view.board, self.replay.game
        board.delete("pointer")
        # The trail would cross out the numbers that a lesson speaks of.
        if game.pointer is None or self.review.walkthrough.explain:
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

    def _measured(self, figures: _Figures | None) -> None:
        self._figures = figures
        if figures:
            self.pace.show(figures.run, figures.best)
        self._moved.when_idle()

    def _follow_replay(self) -> None:
        """Bring all that stands around the board to the moment that it shows."""
        self.review.follow_replay()
        self._draw_pointer()
        self.pace.move_cursor(int(self.position))
        if self._figures is None:
            return
        metrics, solving, clicks, _own, _best = self._figures
        count = self.replay.count
        so_far = metrics._replace(
            time_ms=self._clock(),
            bbbv_solved=bisect_left(solving, count),
            left=bisect_left(clicks, count),
            right=0,
            double=0,
        )
        self.counters["text"] = result.result_line(so_far)

    def _details(self) -> None:
        if self._figures:
            Details(self.theme, self, self.replay.final, self._figures.metrics).present()


def _measure(game: Minesweeper, home: Path, player: Player) -> _Figures:
    best_run = None
    # The replay does without the best game if the history cannot be read.
    with contextlib.suppress(SweeperError), History(home) as history:
        if record := best_record(history, game.category, player):
            best_game = Minesweeper.from_record(record)
            best_run = _run(best_game, solving_moves(best_game))
    solving = solving_moves(game)
    run = _run(game, solving)
    other = None if best_run == run else best_run
    return _Figures(measure(game), solving, click_moves(game), run, other)


def _run(game: Minesweeper, solving: list[int]) -> Run:
    start = game.now - game.time_ms
    return Run([game.record.moves[place].time - start for place in solving], game.time_ms)
