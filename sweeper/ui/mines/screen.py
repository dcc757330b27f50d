"""Minesweeper in the main window: the board, the session, the menus and the buttons, joined up."""

from functools import partial
from typing import TYPE_CHECKING

from sweeper.game import State
from sweeper.i18n import _, later
from sweeper.mines import Cell, Kind, Minesweeper
from sweeper.mines.challenge import DAILY_LEVELS, day_of
from sweeper.platforms.windowing import Key
from sweeper.storage.players import Player
from sweeper.storage.settings import Settings
from sweeper.text import result
from sweeper.text.metrics import difficulty_name
from sweeper.text.names import player_name
from sweeper.ui.kit import Item, Items, Menu, Timer, pop_up, when_destroyed
from sweeper.ui.mines.challenge import ChallengeInPlay
from sweeper.ui.mines.controls import BoardControls
from sweeper.ui.mines.how_to_play import HowToPlay
from sweeper.ui.mines.levels import level_items, todays_board
from sweeper.ui.mines.search import Search
from sweeper.ui.mines.session import MinesSession, Start
from sweeper.ui.mines.status import describe
from sweeper.ui.mines.view.effects import Effects
from sweeper.ui.mines.view.layout import BoardPanel
from sweeper.ui.play.challenges import challenge_friend
from sweeper.ui.play.footer import Action, Status
from sweeper.ui.play.screen import GameItems, Screen
from sweeper.ui.services.services import Services

if TYPE_CHECKING:
    from sweeper.ui.mines.coach.coach import Coach
    from sweeper.ui.mines.way_up import WayUp

_LIVE_MS = 250


class MinesScreen(Screen[Minesweeper]):
    session: MinesSession

    def __init__(self, services: Services, start: Start) -> None:
        super().__init__(services)
        theme, settings, frame = services.theme, services.settings, self.frame
        self.session = session = MinesSession(frame, services, start)
        self.panel = panel = BoardPanel(
            frame, theme, services.skin, session.game, session.clock, settings.cell
        )
        self._show(panel)
        self._settings_applied = Timer(panel, session.apply_settings)
        self._live = Timer(panel, self._show_status)
        self.loaded_coach: Coach | None = None
        self.search = Search(panel, theme, session, self._refresh.when_idle)
        self.challenge = ChallengeInPlay(services, panel.board, session, self._refresh.when_idle)
        self.controls = BoardControls(panel.board, settings, session.now, self._open_cell)
        self._way_up: WayUp | None = None
        self.effects = Effects(panel.board, settings)
        panel.counters.make_live(session.new_game)
        panel.zoomed = partial(settings.set, Settings.cell)
        session.changed.add(self._session_changed)
        session.replaced.add(self._follow)
        self._follow()
        when_destroyed(frame, settings.changed.add(self._apply_settings))
        self._apply_settings()

    @property
    def coach(self) -> "Coach":
        """The coach needs the solver, which the launch must not wait for."""
        if self.loaded_coach is None:
            from sweeper.ui.mines.coach.coach import Coach

            judged = self._refresh.when_idle
            self.loaded_coach = Coach(self.services, self.panel, self.session, judged)
        return self.loaded_coach

    # What the main window asks of a screen

    def key_pressed(self, key: Key) -> bool:
        if key.name == "Escape" and self.search.progress is not None:
            self.search.cancel()
            return True
        if key.name == "Escape" and self.session.caution and self.session.caution.label:
            self.session.dismiss_caution()
            return True
        return self.controls.key(key)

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
        if self.loaded_coach:
            self.loaded_coach.close()
        self.frame.destroy()

    # The menus, and with them the shortcuts

    def menu_items(self) -> GameItems:
        choice = Menu(later("Board"), self._board_items)
        return GameItems(
            self._game_items, choice, self.panel, self.show_how_to_play, learn=self._learn_items
        )

    def _game_items(self) -> Items:
        session, game, coach = self.session, self.game, self.loaded_coach
        label = _("Continue") if game.paused else _("Pause")
        can_pause = game.paused or game.state == State.PLAYING
        pause = Item(label, session.toggle_pause, ("p", "Escape"), enabled=can_pause)
        is_laid = bool(game.board.layout)
        # In a ranked game, a key that is held down must not answer its own warning.
        repeats = bool(game.help)
        return [
            Item(_("New Game"), session.new_game, ("F2", "Mod+n")),
            Item(_("Same Board Again"), session.same_board, ("F3", "Mod+r"), enabled=is_laid),
            Item(_("Undo"), session.undo, ("Mod+z",), enabled=session.can_undo, repeats=repeats),
            Item(_("Play On"), coach.play_on, ("p",)) if coach and coach.can_play_on else pause,
            Item(_("Flag Mode"), self.toggle_flag_mode, ("m",), listed=False),
        ]

    def _board_items(self) -> Items:
        game = self.game
        level = game.rules.level if game.rules.level in DAILY_LEVELS else "beginner"
        return [
            *level_items(self.services, self.session),
            None,
            todays_board(self.services, self.to_beat, level),
            Item(_("Challenge a Friend"), self.challenge_friend, enabled=game.over),
            Item(_("Paste Challenge or Position"), self._paste, ("Mod+v",)),
        ]

    def _learn_items(self) -> Items:
        game, coach = self.game, self.loaded_coach
        has_why = bool(coach and coach.walkthrough.has_steps and not game.paused)
        why = Item(_("Why?"), lambda: self.coach.walkthrough.why(), ("w",), enabled=has_why)
        shows_odds = bool(coach and coach.shows_odds)
        return [
            Item(_("Hint"), self.hint, ("h",), enabled=not (game.over or game.paused)),
            why._replace(listed=False),
            Item(_("Show Odds"), lambda: self.coach.toggle_odds(), ("o",), shows_odds),
            None,
            Item(_("Drills…"), self.services.navigator.show_drills, ("l",)),
            Item(_("Practise My Mistakes…"), self.practise_mistakes, ("t",)),
            Item(_("Replay This Game…"), self.watch_replay, ("r",), enabled=game.over),
            Item(_("Details of This Game…"), self.show_details, ("d",), enabled=game.over),
            Item(_("Copy Position"), self._copy, ("Mod+c",), enabled=not game.paused),
        ]

    def _copy(self) -> None:
        from sweeper.ui.mines.coach.position_window import copy_position

        copy_position(self.services, self.game)

    def _paste(self) -> None:
        from sweeper.ui.mines.coach.position_window import paste

        paste(self.services)

    def hint(self) -> None:
        self.coach.hint()

    def toggle_flag_mode(self) -> None:
        self.services.settings.flag_mode = not self.services.settings.flag_mode

    def show_how_to_play(self) -> None:
        HowToPlay(self.services).present()

    def practise_mistakes(self) -> None:
        self.services.navigator.practise_mistakes(self.game.record if self.game.over else None)

    def challenge_friend(self) -> None:
        challenge_friend(self.services, None, self.game.record)

    def show_details(self) -> None:
        from sweeper.ui.mines.coach.figures import Details

        outcome = self.session.outcome
        if outcome and outcome.summary.metrics:
            standing = outcome.standing
            lines = [result.against_best(standing), result.against_median(standing)]
            compared = " ".join(filter(None, lines))
            theme, metrics = self.services.theme, outcome.summary.metrics
            Details(theme, self.panel, self.game, metrics, compared).present()

    # Keeping up with the session

    def _open_cell(self, cell: Cell, at: int) -> None:
        if self.challenge.allows(cell):
            self.search.open_cell(cell, at)
        else:
            self.game.act(Kind.RELEASE, at)

    def _apply_settings(self) -> None:
        settings = self.services.settings
        self._settings_applied.when_idle()
        self.panel.counters.shows_tenths = settings.tenths
        self.panel.counters.invalidate()
        self.panel.board.dims_finished = settings.dim_finished
        self.panel.board.invalidate()
        self._refresh.when_idle()

    def _follow(self) -> None:
        self.search.cancel()
        self.controls.follow(self.game)
        self.panel.follow(self.game)
        self.effects.follow(self.game)
        self.challenge.follow()
        self.to_beat.follow(self.category)
        self.panel.footer.say("")
        self.panel.footer.notify("")
        if self.loaded_coach:
            self.loaded_coach.follow(self.game)
        self._refresh.when_idle()

    def _session_changed(self) -> None:
        """Live figures wait for their timer, since redrawing them would slow down every click."""
        warns = self.session.caution or self.panel.footer.status.caution
        if warns or not (self.game.running and self._live.pending):
            self._refresh.when_idle()

    def _show_status(self) -> None:
        game, outcome = self.game, self.session.outcome
        self._set_title("Sweeper")
        if (progress := self.search.progress) is not None:
            share = f"{progress:.0%}"
            detail = _("{share} of the search time is used. The clock waits.", share=share)
            cancel = [Action(_("Cancel"), self.search.cancel)]
            self.panel.footer.show(Status(_("Finding a board…"), "text", detail, cancel))
            return
        if game.state == State.LOST and outcome:
            self.coach.judge_once()
        settings, name = self.services.settings, self.services.player.label
        player = Action(name, self._offer_players, opens_menu=True, tone="accent")
        shown = describe(self.session, self.to_beat, self.challenge, settings, player)
        link = self._next_step()
        self.panel.footer.show(shown._replace(actions=self._actions(), link=link))
        if game.running and (settings.live_line or settings.pace_line or self.challenge.pace):
            self._live.start(_LIVE_MS)
        else:
            self._live.cancel()

    def _next_step(self) -> Action | None:
        if self.session.outcome and not self._way_up:
            # It needs the solver and the history, which the first board does without.
            from sweeper.ui.mines.way_up import WayUp

            start, changed = self.session.new_game, self._refresh.when_idle
            self._way_up = WayUp(self.panel, self.services, start, changed)
        return self._way_up.link(self.game, self.session.outcome) if self._way_up else None

    def _offer_levels(self) -> None:
        services = self.services
        today = [todays_board(services, self.to_beat, each, named=True) for each in DAILY_LEVELS]
        pop_up(services.theme, self.panel, [*level_items(services, self.session), None, *today])

    def _offer_players(self) -> None:
        people, outcome = self.services.player, self.session.outcome
        gifts = [
            Item(
                _("Give This Game to {name}", name=player_name(other)),
                partial(self._give, outcome.game_id, other),
            )
            for other in people.everyone
            if other != people.current and outcome and outcome.game_id
        ]
        items = [*people.choices(), None, *gifts] if gifts else people.choices()
        pop_up(self.services.theme, self.panel, items)

    def _give(self, game_id: int, player: Player) -> None:
        """Whoever really played the game is at the keyboard, and so it becomes their turn."""
        services = self.services

        def given(_none: None) -> None:
            services.player.switch(player)
            services.saver.history_changed()
            services.notices.announce(
                _("The last game now counts for {name}.", name=player_name(player))
            )

        services.consult(lambda history: history.give(game_id, player), given)

    def _actions(self) -> list[Action]:
        """In play no button may hold a lambda, or the footer would redraw at each click."""
        game, session, settings = self.game, self.session, self.services.settings
        new_game = Action(_("New Game"), session.new_game, _("Start again (F2)"), primary=True)
        best_times = Action(_("Best Times"), self.show_best_times, _("Your top ten"))
        replay = Action(_("Replay"), self.watch_replay, _("Watch this game, with comments (R)"))
        if game.state == State.LOST:
            return [new_game, *self._ways_on(), replay]
        if game.over:
            tip = _("Copy a message with this board and your time")
            answer = Action(_("Send My Time"), self.challenge_friend, tip)
            details = Action(_("Details"), self.show_details, _("All the figures of this game (D)"))
            has_friend = self.challenge.start and not day_of(game.record)
            return [new_game, answer if has_friend else best_times, replay, details]
        name = difficulty_name(game.difficulty._replace(no_guess=False))
        level = Action(name, self._offer_levels, _("Change the level"), opens_menu=True)
        back = Action(_("Undo"), session.take_back, _("Go back to the game that you left"))
        if game.paused:
            tip = _("Start the clock again (P)")
            go_on = Action(_("Continue"), session.toggle_pause, tip, primary=True)
            return [level, go_on, back] if session.left else [level, go_on]
        tip = _("While this is on, a click sets a flag and a right click opens (M)")
        flag_mode = Action(_("Flag Mode"), self.toggle_flag_mode, tip, primary=settings.flag_mode)
        if game.state == State.READY:
            tip = _("The rules and the keys, on one page (F1)")
            how_to_play = Action(_("How to Play"), self.show_how_to_play, tip)
            return [level, flag_mode, back if session.left else best_times, how_to_play]
        hint = Action(_("Hint"), self.hint, _("Point to a cell that logic can decide (H)"))
        pause = Action(_("Pause"), session.toggle_pause, _("Stop the clock and hide the board (P)"))
        return [level, flag_mode, back if session.left else hint, pause]

    def _ways_on(self) -> list[Action]:
        """The verdict decides what is offered after a loss."""
        coach = self.loaded_coach
        if coach and coach.can_play_on:
            tip = _("Go on as practice, as if the guess had been lucky (P)")
            return [Action(_("Play On"), coach.play_on, tip)]
        tip = _("Take the last click back, and play on as practice")
        undo = Action(_("Undo"), self.session.undo, tip)
        if coach and coach.can_practise:
            tip = _("Find the right move where you went wrong (T)")
            return [undo, Action(_("Practise My Mistakes"), self.practise_mistakes, tip)]
        return [undo]
