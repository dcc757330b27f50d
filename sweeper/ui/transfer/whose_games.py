"""The choice of a player for imported games that name nobody."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.storage.players import Player, checked_name, folded, new_key
from sweeper.text.names import player_name
from sweeper.ui.kit.tk_objects import IntVar, StringVar
from sweeper.ui.services.services import Services


class WhoseGames:
    """It keeps the choice while its window is rebuilt."""

    def __init__(
        self,
        owner: tk.Misc,
        services: Services,
        players: list[Player],
        chosen: Callable[[Player], object],
    ) -> None:
        current = services.player.current
        self._players = [current, *(each for each in players if each.key != current.key)]
        self._px = services.theme.px
        self._chosen = chosen
        self._choice = IntVar(owner, 0)
        self._name = StringVar(owner)

    def build(self, body: ttk.Frame) -> tk.Misc:
        """Returns the widget that should get the focus."""
        px, other = self._px, len(self._players)
        names = [player_name(player) for player in self._players]
        names[0] = _("Mine ({name})", name=names[0])
        frame = ttk.Frame(body)
        frame.pack(fill="x", pady=(px(8), 0))
        frame.columnconfigure(1, weight=1)
        buttons = [
            ttk.Radiobutton(frame, text=name, value=index, variable=self._choice)
            for index, name in enumerate([*names, _("Someone else, called")])
        ]
        for index, button in enumerate(buttons):
            span = 1 if index == other else 2
            button.grid(row=index, columnspan=span, sticky="w", pady=px(2))
        self._entry = entry = ttk.Entry(frame, textvariable=self._name)
        entry.grid(row=other, column=1, sticky="we", padx=(px(8), 0))
        # Tab passes through the entry, so only a click or typing chooses it.
        entry.bind("<ButtonPress-1>", lambda _event: self._choice.set(other))
        entry.bind("<KeyRelease>", self._typed)
        buttons[-1]["command"] = entry.focus_set
        self._problem = ttk.Label(frame, style="Error.TLabel", wraplength=px(460))
        return buttons[self._choice.get()]

    def _typed(self, _event: object) -> None:
        if self._name.get():
            self._choice.set(len(self._players))

    def answer(self) -> None:
        if self._choice.get() < len(self._players):
            self._chosen(self._players[self._choice.get()])
            return
        try:
            name = checked_name(self._name.get())
        except SweeperError as error:
            self._problem["text"] = explain(error)
            self._problem.grid(row=len(self._players) + 1, columnspan=2, sticky="w")
            self._entry.focus_set()
            return
        known = (player for player in self._players if folded(player.name) == folded(name))
        # The history adds a player whom it does not know together with their first game.
        self._chosen(next(known, Player(name, new_key())))
