"""Minesweeper in the main window: the table, the session and the controls, joined up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sweeper.i18n import _
from sweeper.mines.difficulty import Difficulty
from sweeper.mines.game import Minesweeper
from sweeper.record import Record
from sweeper.ui.kit.footer import Action, Status
from sweeper.ui.kit.menus import Menu
from sweeper.ui.kit.system import Key
from sweeper.ui.kit.timers import Timer
from sweeper.ui.mines import status
from sweeper.ui.mines.controls import BoardControls
from sweeper.ui.mines.menus import mines_menus
from sweeper.ui.mines.search import Search
from sweeper.ui.mines.session import Session, Start
from sweeper.ui.mines.view.counters import Buttons
from sweeper.ui.mines.view.effects import Effects
from sweeper.ui.mines.view.layout import Table
from sweeper.ui.options import option

if TYPE_CHECKING:
    from sweeper.ui.main_window import App
    from sweeper.ui.mines.coach.coach import Coach


class MinesScreen:
    def __init__(self, app: "App", start: Start) -> None:
        self.app = app
        self.session = session = Session(app, start)
        self.table = table = Table(app.root, app, session.game, session.clock)
        self._refresh = Timer(table, self._show_status)
        self._live = Timer(table, self._show_status)
        self._coach: Coach | None = None
        self._judged: Minesweeper | None = None
        self.search = Search(table, session, self._refresh.when_idle)
        self.controls = BoardControls(table.board, session, self.search.open_cell)
        self.effects = Effects(table.board)
        table.counters.add_buttons(
            Buttons(session.new_game, session.toggle_pause, self.toggle_flag_mode)
        )
        table.zoomed = lambda cell: app.settings.set("cell", cell)
        table.pack(fill="both", expand=True)
        session.changed = self._refresh.when_idle
        session.replaced = self._follow
        app.watch(table, self._refresh.when_idle)
        self._follow(keep_notice=True)

    @property
    def game(self) -> Minesweeper:
        return self.session.game

    @property
    def coach(self) -> "Coach":
        """The solver loads when it is first asked for."""
        if self._coach is None:
            from sweeper.ui.mines.coach.coach import Coach

            self._coach = Coach(self.app, self.table.board, self.table.footer.say, self.session.now)
            self._coach.follow(self.game)
        return self._coach

    @property
    def shows_odds(self) -> bool:
        return self._coach is not None and self._coach.shows_odds

    # What the app asks of a screen

    @property
    def subject(self) -> Difficulty:
        return self.game.difficulty

    def menus(self) -> Sequence[Menu]:
        return mines_menus(self)

    def key_pressed(self, key: Key) -> bool:
        if key.name == "Escape" and self.search.progress is not None:
            self.search.cancel()
            return True
        return self.controls.key(key)

    def key_released(self, key: Key) -> None:
        pass

    def focus_lost(self) -> None:
        self.controls.let_go()
        if option(self.app.settings, "pause_unfocused"):
            self.pause()

    def pause(self) -> None:
        self.controls.let_go()
        self.search.cancel()
        self.session.pause()

    def notify(self, text: str, tone: str = "warning") -> None:
        self.table.footer.notify(text, tone)

    def close(self) -> None:
        self.pause()
        self.session.close()
        if self._coach:
            self._coach.close()
        self.table.destroy()

    # What the menus ask

    def record(self) -> Record:
        return self.app.keeper.saved_record("mines") or self.game.record

    def toggle(self, key: str) -> None:
        self.app.settings.set(key, not option(self.app.settings, key))
        self._refresh.when_idle()

    def toggle_flag_mode(self) -> None:
        self.toggle("flag_mode")
        self.table.counters.redraw()

    def watch_replay(self) -> None:
        self.app.watch_replay(self.game.record)

    def show_details(self) -> None:
        from sweeper.ui.mines.details import open_details

        result = self.session.result
        if result and result.summary and result.summary.metrics:
            open_details(self.app, self.table, self.game, result.summary.metrics, result)

    # Keeping up with the session

    def _follow(self, keep_notice: bool = False) -> None:
        self.search.cancel()
        self.controls.reset()
        self.table.follow(self.game)
        self.effects.follow(self.game)
        self.table.footer.say("")
        if not keep_notice:
            self.table.footer.notify("")
        if self._coach:
            self._coach.follow(self.game)
        self._refresh.when_idle()

    def _show_status(self) -> None:
        game, result = self.game, self.session.result
        if self.app.root.title() != _("Minesweeper"):
            self.app.root.title(_("Minesweeper"))
        if (progress := self.search.progress) is not None:
            detail = _(
                "{share} of the search time is used. The clock waits.", share=f"{progress:.0%}"
            )
            cancel = [(_("Cancel"), self.search.cancel)]
            self.table.footer.show(Status(_("Finding a board…"), "text", detail, cancel))
            return
        if game.state == "lost" and result and result.summary and self._judged is not game:
            self._judged = game
            self.coach.judge()
        lines = "\n".join(filter(None, self._details()))
        self.table.footer.show(Status(*status.headline(game, result), lines, self._actions()))

    def _details(self) -> list[str]:
        game, result, settings = self.game, self.session.result, self.app.settings
        lines = [status.practice_note(game)]
        if result and result.summary and result.summary.metrics:
            return [
                status.result_line(result.summary.metrics),
                status.comparison(game, result),
                *lines,
            ]
        if game.over or game.paused:
            return lines
        rows, cols = game.difficulty[:2]
        if option(settings, "flag_mode"):
            lines.append(
                _("Flag mode: a click flags. Press M, or the switch above, to open cells.")
            )
        elif game.state == "ready":
            lines.append(
                _("Click a cell to start.")
                if game.board.layout
                else _("Click any cell to start. The first one is always safe.")
            )
        if (
            game.state == "playing"
            and option(settings, "live_line")
            and rows * cols <= status.LIVE_CELLS
        ):
            lines.insert(0, status.live_line(game, self.session.clock()))
            self._live.start(250)
        return lines

    def _actions(self) -> list[Action]:
        actions: list[Action] = []
        if self.game.state == "lost":
            actions.append((_("Undo"), self.session.undo))
        if self.game.over:
            actions += [(_("Review"), self.watch_replay), (_("Details"), self.show_details)]
        return actions
