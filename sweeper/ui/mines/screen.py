"""Minesweeper in the main window: the board, the session and the controls, joined up."""

import tkinter as tk
from functools import partial
from typing import TYPE_CHECKING

from sweeper.i18n import _
from sweeper.mines.game import Minesweeper
from sweeper.record import Record
from sweeper.states import State
from sweeper.storage.settings import Setting, Settings
from sweeper.storage.subject import Subject
from sweeper.text import result
from sweeper.ui.kit.footer import Action, Status
from sweeper.ui.kit.system import Key
from sweeper.ui.kit.timers import Timer
from sweeper.ui.mines.controls import BoardControls
from sweeper.ui.mines.search import Search
from sweeper.ui.mines.session import Session, Start
from sweeper.ui.mines.view.counters import Buttons
from sweeper.ui.mines.view.effects import Effects
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.ui.mines.coach.coach import Coach


class MinesScreen:
    def __init__(self, services: Services, start: Start) -> None:
        self.services = services
        theme, settings = services.theme, services.settings
        self._frame = frame = tk.Frame(theme.root)
        self.session = session = Session(frame, services.saver, settings, start)
        self.panel = panel = BoardPanel(
            frame, theme, services.skin, session.game, session.clock, settings.cell
        )
        self._refresh = Timer(panel, self._show_status)
        self._live = Timer(panel, self._show_status)
        self._coach: Coach | None = None
        self._judged: Minesweeper | None = None
        self.search = Search(panel, theme, session, self._refresh.when_idle)
        self.controls = BoardControls(panel.board, settings, session, self.search.open_cell)
        self.effects = Effects(panel.board, settings)
        panel.counters.add_buttons(
            Buttons(
                session.new_game,
                session.toggle_pause,
                self.toggle_flag_mode,
                lambda: settings.flag_mode,
            )
        )
        panel.zoomed = partial(settings.set, Settings.cell)
        panel.pack(fill="both", expand=True)
        frame.pack(fill="both", expand=True)
        session.changed = self._refresh.when_idle
        session.replaced = self._follow
        theme.watch(panel, self._refresh.when_idle)
        self._follow(keep_notice=True)

    @property
    def game(self) -> Minesweeper:
        return self.session.game

    @property
    def coach(self) -> "Coach":
        """The solver loads when it is first asked for."""
        if self._coach is None:
            from sweeper.ui.mines.coach.coach import Coach

            self._coach = Coach(
                self.services.solver, self.panel.board, self.panel.footer.say, self.session.now
            )
            self._coach.follow(self.game)
        return self._coach

    @property
    def shows_odds(self) -> bool:
        return self._coach is not None and self._coach.shows_odds

    # What the main window asks of a screen

    @property
    def subject(self) -> Subject:
        return Subject.of(self.game)

    def key_pressed(self, key: Key) -> bool:
        if key.name == "Escape" and self.search.progress is not None:
            self.search.cancel()
            return True
        return self.controls.key(key)

    def key_released(self, key: Key) -> None:
        pass

    def focus_lost(self) -> None:
        self.controls.let_go()
        if self.services.settings.pause_unfocused:
            self.pause()

    def pause(self) -> None:
        self.controls.let_go()
        self.search.cancel()
        self.session.pause()

    def notify(self, text: str, tone: str) -> None:
        self.panel.footer.notify(text, tone)

    def close(self) -> None:
        self.pause()
        if self._coach:
            self._coach.close()
        self._frame.destroy()

    # What the menus ask

    def record(self) -> Record:
        return self.services.saver.saved_record("mines") or self.game.record

    def toggle(self, setting: Setting[bool]) -> None:
        settings = self.services.settings
        settings.set(setting, not settings.get(setting))
        self._refresh.when_idle()

    def toggle_flag_mode(self) -> None:
        self.toggle(Settings.flag_mode)
        self.panel.counters.redraw()

    def watch_replay(self) -> None:
        self.services.navigator.watch_replay(self.game.record)

    def show_details(self) -> None:
        from sweeper.ui.mines.coach.details import Details

        outcome = self.session.outcome
        if outcome and outcome.summary.metrics:
            compared = result.comparison(self.game, outcome.place, outcome.standing)
            theme, metrics = self.services.theme, outcome.summary.metrics
            Details(theme, self.panel, self.game, metrics, compared).present()

    # Keeping up with the session

    def _follow(self, keep_notice: bool = False) -> None:
        self.search.cancel()
        self.controls.reset()
        self.panel.follow(self.game)
        self.effects.follow(self.game)
        self.panel.footer.say("")
        if not keep_notice:
            self.panel.footer.notify("")
        if self._coach:
            self._coach.follow(self.game)
        self._refresh.when_idle()

    def _show_status(self) -> None:
        game, outcome = self.game, self.session.outcome
        if self.services.theme.root.title() != _("Minesweeper"):
            self.services.theme.root.title(_("Minesweeper"))
        if (progress := self.search.progress) is not None:
            detail = _(
                "{share} of the search time is used. The clock waits.", share=f"{progress:.0%}"
            )
            cancel = [Action(_("Cancel"), self.search.cancel)]
            self.panel.footer.show(Status(_("Finding a board…"), "text", detail, cancel))
            return
        if game.state == State.LOST and outcome and self._judged is not game:
            self._judged = game
            self.coach.judge()
        lines = "\n".join(filter(None, self._details()))
        self.panel.footer.show(
            Status(*result.headline(game, outcome and outcome.place), lines, self._actions())
        )

    def _details(self) -> list[str]:
        game, outcome, settings = self.game, self.session.outcome, self.services.settings
        lines = [result.practice_note(game)]
        if outcome and outcome.summary.metrics:
            return [
                result.result_line(outcome.summary.metrics),
                result.comparison(game, outcome.place, outcome.standing),
                *lines,
            ]
        if game.over or game.paused:
            return lines
        if settings.flag_mode:
            lines.append(
                _("Flag mode: a click flags. Press M, or the switch above, to open cells.")
            )
        elif game.state == State.READY:
            lines.append(
                _("Click a cell to start.")
                if game.board.layout
                else _("Click any cell to start. The first one is always safe.")
            )
        if (
            game.state == State.PLAYING
            and settings.live_line
            and game.difficulty.cells <= result.LIVE_CELLS
        ):
            lines.insert(0, result.live_line(game, self.session.clock()))
            self._live.start(250)
        return lines

    def _actions(self) -> list[Action]:
        actions: list[Action] = []
        if self.game.state == State.LOST:
            actions.append(Action(_("Undo"), self.session.undo))
        if self.game.over:
            actions += [
                Action(_("Review"), self.watch_replay),
                Action(_("Details"), self.show_details),
            ]
        return actions
