"""Minesweeper in the main window: the board, the session and the controls, joined up."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sweeper.i18n import _
from sweeper.mines.game import Minesweeper
from sweeper.record import Record
from sweeper.states import State
from sweeper.storage.settings import Setting, Settings
from sweeper.storage.subject import Subject
from sweeper.text import result
from sweeper.text.names import subject_name
from sweeper.ui.kit.footer import Action, Status
from sweeper.ui.kit.menus import Items, pop_up
from sweeper.ui.kit.system import Key
from sweeper.ui.kit.timers import Timer, when_destroyed
from sweeper.ui.mines import status
from sweeper.ui.mines.controls import BoardControls
from sweeper.ui.mines.levels import level_items
from sweeper.ui.mines.search import Search
from sweeper.ui.mines.session import Session, Start
from sweeper.ui.mines.view.effects import Effects
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.services.services import Services
from sweeper.ui.services.to_beat import ToBeat

if TYPE_CHECKING:
    from sweeper.ui.mines.coach.coach import Coach

_LIVE_MS = 250


class MinesScreen:
    def __init__(self, services: Services, start: Start) -> None:
        self.services = services
        theme, settings = services.theme, services.settings
        self._frame = frame = tk.Frame(theme.root)
        self.session = session = Session(frame, services.saver, services.notices, settings, start)
        self.panel = panel = BoardPanel(
            frame, theme, services.skin, session.game, session.clock, settings.cell
        )
        self._refresh = Timer(panel, self._show_status)
        self._settings_applied = Timer(panel, session.apply_settings)
        self._live = Timer(panel, self._show_status)
        self._coach: Coach | None = None
        self._judged: Minesweeper | None = None
        self._warned: Minesweeper | None = None
        self.to_beat = ToBeat(panel, services, self.subject, self._refresh.when_idle)
        self.search = Search(panel, theme, session, self._refresh.when_idle)
        self.controls = BoardControls(panel.board, settings, session, self.search.open_cell)
        self.effects = Effects(panel.board, settings)
        panel.counters.make_live(session.new_game)
        panel.zoomed = partial(settings.set, Settings.cell)
        panel.pack(fill="both", expand=True)
        frame.pack(fill="both", expand=True)
        session.changed = self._refresh.when_idle
        session.replaced = self._follow
        theme.watch(panel, self._refresh.when_idle)
        self._follow(keep_notice=True)
        when_destroyed(frame, services.player.changed.add(self._refresh.when_idle))
        when_destroyed(frame, settings.changed.add(self._apply_settings))
        self._apply_settings()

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

    @property
    def has_why(self) -> bool:
        return (
            self._coach is not None and self._coach.walkthrough.has_steps and not self.game.paused
        )

    # What the main window asks of a screen

    @property
    def subject(self) -> Subject:
        return Subject.of(self.game)

    @property
    def usual_size(self) -> tuple[int, int]:
        return self.panel.winfo_reqwidth(), self.panel.winfo_reqheight()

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

    def toggle_flag_mode(self) -> None:
        self.toggle(Settings.flag_mode)

    def level_items(self) -> Items:
        return level_items(self.services.theme, self.services.settings, self.session)

    def hint(self) -> None:
        if self.game.board.layout:
            self._warn_first(self.coach.hint, _("Show Hint"))
        else:
            self.coach.hint()  # Before the first click there is nothing to give away.

    def toggle_odds(self) -> None:
        if self.shows_odds:
            self.coach.toggle_odds()
        else:
            self._warn_first(self.coach.toggle_odds, _("Show Odds"))

    def copy_position(self) -> None:
        from sweeper.ui.mines.coach.clipboard import copy_position

        copy_position(self.services, self.game)

    def paste_position(self) -> None:
        from sweeper.ui.mines.coach.clipboard import paste_position

        paste_position(self.services, self.session, self._warn_first)

    def _warn_first(self, show_help: Callable[[], object], label: str) -> None:
        """The first request for help in a ranked game only says what the help will cost."""
        game = self.game
        if self._warned is game or game.help or game.over:
            show_help()
        else:
            self._warned = game
            warning = _("With help, this game cannot set a best time.")
            self.panel.footer.say(warning, [Action(label, show_help, primary=True)])

    def show_how_to_play(self) -> None:
        from sweeper.ui.mines.how_to_play import HowToPlay

        HowToPlay(self.services.theme, self.services.skin).present()

    def watch_replay(self) -> None:
        self.services.navigator.watch_replay(self.game.record, self.game)

    def try_again(self) -> None:
        self.services.navigator.try_again(self.game.record if self.game.over else None)

    def show_details(self) -> None:
        from sweeper.ui.mines.coach.details import Details

        outcome = self.session.outcome
        if outcome and outcome.summary.metrics:
            words = (result.against_best, result.against_median)
            compared = " ".join(
                word(outcome.standing) for word in words if outcome.standing
            ).strip()
            theme, metrics = self.services.theme, outcome.summary.metrics
            Details(theme, self.panel, self.game, metrics, compared).present()

    # Keeping up with the session

    def _apply_settings(self) -> None:
        settings = self.services.settings
        self.panel.counters.shows_tenths = settings.tenths
        self.panel.counters.invalidate()
        self.panel.board.dims_finished = settings.dim_finished
        self._refresh.when_idle()
        self._settings_applied.when_idle()

    def _follow(self, keep_notice: bool = False) -> None:
        self.search.cancel()
        self.controls.reset()
        self.panel.follow(self.game)
        self.effects.follow(self.game)
        self.to_beat.follow(self.subject)
        self.panel.footer.say("")
        if not keep_notice:
            self.panel.footer.notify("")
        if self._coach:
            self._coach.follow(self.game)
        self._refresh.when_idle()

    def _show_status(self) -> None:
        game, outcome = self.game, self.session.outcome
        title = self.services.player.title(_("Minesweeper"))
        if self.services.theme.root.title() != title:
            self.services.theme.root.title(title)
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
        settings = self.services.settings
        if game.over:
            shown = status.after(game, outcome, self.to_beat, settings)
        else:
            player = self.services.player.label
            shown = status.during(game, self.session.clock(), self.to_beat, settings, player)
        self.panel.footer.show(shown._replace(actions=self._actions()))
        running = game.state == State.PLAYING and not game.paused
        if running and (settings.live_line or settings.pace_line):
            self._live.start(_LIVE_MS)

    def _actions(self) -> list[Action]:
        game, session, settings = self.game, self.session, self.services.settings
        new_game = Action(_("New Game"), session.new_game, _("Start again (F2)"), primary=True)
        if game.over:
            best_times = partial(self.services.navigator.show_best_times, self.subject)
            actions = [new_game, Action(_("Best Times"), best_times, _("Your top ten"))]
            if game.state == State.LOST:
                tip = _("Find the right move where you went wrong (T)")
                actions.insert(1, Action(_("Try It Again"), self.try_again, tip))
                tip = _("Take the last click back, and play on as practice")
                actions.append(Action(_("Undo"), session.undo, tip))
            return [
                *actions,
                Action(_("Review"), self.watch_replay, _("Watch this game, with comments (R)")),
                Action(_("Details"), self.show_details, _("All the figures of this game (D)")),
            ]
        level = Action(
            subject_name(self.subject),
            lambda: pop_up(self.services.theme, self.panel, self.level_items()),
            _("Change the level"),
            opens_menu=True,
        )
        if game.paused:
            return [level, Action(_("Continue"), session.toggle_pause, _("Play on (P)"), True)]
        flag_tip = _("While this is on, a click sets a flag and a right click opens (M)")
        last = Action(_("Pause"), session.toggle_pause, _("Stop the clock and hide the board (P)"))
        if game.state == State.READY:
            last = Action(_("Rules"), self.show_how_to_play, _("How to play, on one page (F1)"))
        return [
            level,
            Action(_("Flag Mode"), self.toggle_flag_mode, flag_tip, primary=settings.flag_mode),
            Action(_("Hint"), self.hint, _("Point to a cell that logic can decide (H)")),
            last,
        ]
