"""Blocks in the main window: the view, the session and the keys, joined up."""

import tkinter as tk
from functools import partial

from sweeper.blocks import ACTIONS, CLASSIC_ACTIONS, MODES, Blocks
from sweeper.game import State
from sweeper.i18n import _, later
from sweeper.platforms.windowing import Key
from sweeper.record import Record
from sweeper.storage.settings import Settings
from sweeper.text import blocks as texts
from sweeper.text.names import best_title, mode_name
from sweeper.text.result import practice_note
from sweeper.ui.blocks.controls import ACTION_NAMES, Controls, chosen_bindings, key_labels
from sweeper.ui.blocks.how_to_play import HowToPlay
from sweeper.ui.blocks.panels import Banner, Choice, Notes
from sweeper.ui.blocks.session import BlocksSession
from sweeper.ui.blocks.view import BlocksView
from sweeper.ui.kit import Item, Items, Menu, wrapped
from sweeper.ui.play.screen import GameItems, Screen
from sweeper.ui.services.services import Services


class BlocksScreen(Screen[Blocks]):
    session: BlocksSession

    def __init__(
        self, services: Services, mode: str | None, seed: int | None, record: Record | None
    ) -> None:
        super().__init__(services)
        theme, settings, frame = services.theme, services.settings, self.frame
        self._theme = theme
        self.session = session = BlocksSession(frame, services, mode, seed, record)
        self.view = view = BlocksView(frame, theme, services.skin, settings, session.game)
        self.bindings = chosen_bindings(settings, theme)
        self._notice = tk.Label(frame, font=theme.body, cursor="hand2")
        self._notice_tone = "warning"
        self._notice.bind("<ButtonRelease-1>", lambda _event: self.notify(""))
        view.zoomed = partial(settings.set, Settings.blocks_cell)
        session.changed.add(self._refresh.when_idle)
        session.replaced.add(self._follow)
        session.ticked = view.redraw
        self._show(view)
        view.wrap_window()
        self._show_status()

    def key_pressed(self, key: Key) -> bool:
        if key.command or key.alt:
            return False
        action = next((a for a, names in self.bindings.items() if key.name in names), None)
        if action in ACTIONS:
            self.session.press(key.name, action, key.repeat)
            return True
        if action is None and key.name == "Return" and not key.repeat:
            if self.game.over:
                self.session.new_game()
            else:
                self.session.go_on()
            return True
        return False

    def key_released(self, key: Key) -> None:
        self.session.release(key.name)

    def notify(self, text: str, tone: str = "warning") -> None:
        """The notice lies above the well, where it hides least. A click takes it away."""
        px = self._theme.px
        width = max(self.frame.winfo_width(), self.view.winfo_reqwidth()) - px(24)
        self._notice.configure(text=wrapped(self._theme, text, width), wraplength=width, pady=px(6))
        self._notice_tone = tone
        self._refresh.when_idle()
        if text:
            self._notice.place(relwidth=1)
        else:
            self._notice.place_forget()

    # The menus

    def menu_items(self) -> GameItems:
        return GameItems(
            self._game_items,
            Menu(later("Mode"), self._mode_items),
            self.view,
            lambda: HowToPlay(self._theme, self.services.skin, self.bindings).present(),
            settings=lambda: [Item(_("Controls…"), self.open_controls, ("Mod+k",))],
        )

    def _game_items(self) -> Items:
        session, game = self.session, self.game
        # Opening the menu pauses too, so the item names what it does and does not toggle.
        waits = game.paused and not session.count
        label, action = (_("Continue"), session.go_on) if waits else (_("Pause"), session.pause)
        return [
            Item(_("New Game"), session.new_game, (*self.bindings["restart"], "Mod+n")),
            Item(_("Undo"), session.take_back, ("Mod+z",), enabled=session.left is not None),
            Item(label, action, (*self.bindings["pause"], "Escape"), enabled=not game.over),
            Item(_("Replay This Game…"), self.watch_replay, ("Mod+r",), enabled=game.over),
        ]

    def _mode_items(self) -> Items:
        # A bare digit lies too near the keys of play for something that ends the game.
        start, now = self.session.new_game, self.game.mode
        return [
            Item(mode_name(mode), partial(start, mode), (f"Mod+{number}",), mode == now, radio=True)
            for number, mode in enumerate(MODES, 1)
        ]

    def watch_replay(self) -> None:
        self.services.navigator.watch_replay(self.game.record)

    def open_controls(self) -> None:
        Controls(self._theme, self.services.settings, self._rebound).present(modal=True)

    def _rebound(self) -> None:
        self.bindings = chosen_bindings(self.services.settings, self._theme)
        self._refresh.when_idle()

    # Keeping up with the session

    def _follow(self) -> None:
        other_size = self.game.rules.cols != self.view.game.rules.cols
        self.view.follow(self.game)
        if other_size:
            self.view.wrap_window()
        self.notify("")
        self.to_beat.follow(self.category)
        self._refresh.when_idle()

    def _show_status(self) -> None:
        game, session, palette = self.game, self.session, self._theme.palette
        self._set_title(_("Blocks"))
        self._notice.configure(
            background=palette.panel, foreground=getattr(palette, self._notice_tone)
        )
        best, rival, measure = self.to_beat.value, self.to_beat.rival, self.category.ranked_by
        own = _("Best {value}", value=texts.ranked_value(measure, best)) if best else ""
        rivals = texts.rivals_best(measure, rival)
        self.view.show_notes(Notes(self.services.player.label, own, rivals))
        caution = session.caution
        if caution and caution.label and not (session.running or session.count):
            choices = [
                Choice(_("Cancel"), "", session.dismiss_caution),
                Choice(caution.label, "", caution.go_ahead),
            ]
            self.view.cover(Banner(note=_(caution.text), choices=choices), hidden=not game.over)
        elif game.over:
            self.view.cover(self._result())
        elif session.count:
            # Against the clock, a look at the pile during the count-in would be time to plan.
            self.view.cover(self._count(), hidden=game.paused and measure == "time")
        elif game.paused:
            self.view.cover(self._pause(), hidden=True)
        else:
            self.view.cover(None)

    def _count(self) -> Banner:
        game, figure = self.game, ("", str(self.session.count))
        if game.now:
            return Banner(figure=figure)
        note = _(texts.GOALS[game.mode])
        if self.session.left:
            note = _("Undo brings back the game that you left.")
        return Banner(figure=figure, note=note, keys=self._hints(), choices=self._going_back())

    def _pause(self) -> Banner:
        session = self.session
        choices = [
            Choice(_("Continue"), self._label("pause"), session.go_on),
            *self._going_back(),
            Choice(_("New Game"), self._label("restart"), session.new_game),
            Choice(_("Controls…"), "", self.open_controls),
        ]
        lines = (practice_note(self.game.help), _(session.caution.text) if session.caution else "")
        note = "\n".join(filter(None, lines))
        return Banner(_("Paused"), note=note, keys=[] if note else self._hints(), choices=choices)

    def _going_back(self) -> list[Choice]:
        key = self._theme.system.label("Mod+z")
        return [Choice(_("Undo"), key, self.session.take_back)] if self.session.left else []

    def _label(self, action: str) -> str:
        return key_labels(self._theme.system, self.bindings[action])

    def _hints(self) -> list[tuple[str, str]]:
        actions = ACTIONS if self.game.rules.modern else CLASSIC_ACTIONS
        return [(_(name), self._label(a)) for a, name in ACTION_NAMES.items() if a in actions]

    def _result(self) -> Banner:
        game, outcome, label = self.game, self.session.outcome, self._theme.system.label
        standing = outcome.standing if outcome else None
        won = game.state == State.WON
        title, tone = (_("Finished!"), "good") if won else (_("Game Over"), "bad")
        if standing and standing.is_record and standing.gain:
            title, tone = _("New Record!"), "good"
        note = practice_note(game.help) or texts.standing_note(standing)
        note = "\n".join(filter(None, (note, texts.rival_beaten(standing, self.to_beat.rival))))
        choices = [
            Choice(_("New Game"), self._label("restart"), self.session.new_game),
            Choice(_("Replay"), label("Mod+r"), self.watch_replay),
            Choice(best_title(self.category), label("Mod+b"), self.show_best_times),
        ]
        return Banner(title, tone, texts.outcome(game), note, choices=choices)
