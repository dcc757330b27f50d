"""Blocks in the main window: the view, the session and the keys, joined up."""

import tkinter as tk
from functools import partial

from sweeper.blocks import ACTIONS, MODES, Blocks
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
from sweeper.ui.blocks.session import BlocksSession
from sweeper.ui.blocks.view import BlocksView
from sweeper.ui.blocks.well import Banner, Row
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

    def key_released(self, name: str) -> None:
        self.session.release(name)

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
            lambda: HowToPlay(self.services).present(),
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

    def open_controls(self) -> None:
        Controls(self._theme, self.services.settings, self._rebound).present(modal=True)

    def _rebound(self) -> None:
        self.bindings = chosen_bindings(self.services.settings, self._theme)
        self._refresh.when_idle()

    # Keeping up with the session

    def _follow(self) -> None:
        self.view.follow(self.game)
        self.notify("")
        self.to_beat.follow(self.category)
        self._refresh.when_idle()

    def _show_status(self) -> None:
        palette = self._theme.palette
        self._set_title(_("Blocks"))
        self._notice.configure(
            background=palette.panel, foreground=getattr(palette, self._notice_tone)
        )
        best, rival, measure = self.to_beat.value, self.to_beat.rival, self.category.ranked_by
        own = _("Best {value}", value=texts.ranked_value(measure, best)) if best else ""
        rivals = texts.rivals_best(measure, rival)
        self.view.show_status(self.services.player.label, own, rivals, self._banner())

    def _banner(self) -> Banner | None:
        game, session, caution = self.game, self.session, self.session.caution
        if caution and caution.label and not (session.running or session.count):
            cancel = Row(_("Cancel"), "", session.dismiss_caution)
            rows = [cancel, Row(caution.label, "", caution.go_ahead)]
            return Banner([(_(caution.text), 1, "muted")], rows, hides_pieces=not game.over)
        if game.over:
            return self._result()
        if session.count:
            return self._count()
        return self._pause() if game.paused else None

    def _count(self) -> Banner:
        game, count = self.game, (str(self.session.count), 2.8, "text")
        # Against the clock, a look at the pile during the count-in would be time to plan.
        hides = game.paused and self.category.ranked_by == "time"
        if game.now:
            return Banner([count], [], hides)
        note = _(texts.GOALS[game.mode])
        if self.session.left:
            note = _("Undo brings back the game that you left.")
        return Banner([count, (note, 1, "muted")], self._hints() + self._going_back(), hides)

    def _pause(self) -> Banner:
        session = self.session
        notes = (practice_note(self.game.help), _(session.caution.text) if session.caution else "")
        rows = [
            *([] if any(notes) else self._hints()),
            Row(_("Continue"), self._label("pause"), session.go_on),
            *self._going_back(),
            Row(_("New Game"), self._label("restart"), session.new_game),
            Row(_("Controls…"), "", self.open_controls),
        ]
        lines = [(_("Paused"), 1.7, "text"), *((note, 1, "muted") for note in notes)]
        return Banner(lines, rows, hides_pieces=True)

    def _going_back(self) -> list[Row]:
        key = self._theme.system.label("Mod+z")
        return [Row(_("Undo"), key, self.session.take_back)] if self.session.left else []

    def _label(self, action: str) -> str:
        return key_labels(self._theme.system, self.bindings[action])

    def _hints(self) -> list[Row]:
        actions = self.game.actions
        return [Row(_(name), self._label(a)) for a, name in ACTION_NAMES.items() if a in actions]

    def _result(self) -> Banner:
        game, outcome, label = self.game, self.session.outcome, self._theme.system.label
        standing = outcome.standing if outcome else None
        won, measure = game.state == State.WON, self.category.ranked_by
        title, tone = (_("Finished!"), "good") if won else (_("Game Over"), "bad")
        if standing and standing.is_record and standing.gain:
            title, tone = _("New Record!"), "good"
        # A lost sprint has no time to show.
        name, value = texts.figures(game)["rows" if measure == "time" and not won else measure]
        lines = [
            (title, 1.7, tone),
            (name.upper(), 0.85, "muted"),
            (value, 2.8, "text"),
            (practice_note(game.help) or texts.standing_note(standing), 1, "muted"),
            (texts.rival_beaten(standing, self.to_beat.rival), 1, "muted"),
        ]
        rows = [
            Row(_("New Game"), self._label("restart"), self.session.new_game),
            Row(_("Replay"), label("Mod+r"), self.watch_replay),
            Row(best_title(self.category), label("Mod+b"), self.show_best_times),
        ]
        return Banner(lines, rows)
