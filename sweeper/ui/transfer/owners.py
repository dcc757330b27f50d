"""The two questions of an import: whose the nameless games are, and which names are yours."""

import tkinter as tk
from collections import Counter
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain, plural
from sweeper.storage.history import History
from sweeper.storage.players import Player, checked_name, folded, new_key
from sweeper.text.names import player_name
from sweeper.ui.kit.tk_objects import BooleanVar, IntVar, StringVar
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.job import JobWindow

_BOXES = 4


class WhoseGames:
    """The choice of a player for games that name nobody. It outlasts a rebuild of its window."""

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


class OwnNames:
    """The names in the replays, which the current player can count as their own.

    The commonest have a box to tick. Choosing another from the list gives it one.
    """

    def __init__(
        self, window: JobWindow, services: Services, games: Counter[str], owners: dict[str, Player]
    ) -> None:
        """`owners` has the player here for whom each name counts already."""
        self._window = window
        self._services = services
        self._games = games
        self._player = player = services.player.current
        self._taken = {name: owner for name, owner in owners.items() if owner.key != player.key}
        self._boxes = {
            name: BooleanVar(window, name in owners and name not in self._taken)
            for name, _count in games.most_common(_BOXES)
        }

    def build(self, body: ttk.Frame) -> None:
        window, px = self._window, self._window.theme.px
        window.label(body, _("Which of these players is you?"), "Bold.TLabel", 12)
        window.label(body, _("Games under a ticked name count as yours."), "Small.TLabel", 2)
        grid = ttk.Frame(body)
        grid.pack(fill="x", pady=(px(4), 0))
        grid.columnconfigure((0, 1), weight=1)
        for place, (name, own) in enumerate(self._boxes.items()):
            box = ttk.Checkbutton(grid, text=self._label(name), variable=own)
            box["command"] = partial(self._count_as_own, name)
            box.state(["disabled" if name in self._taken else "!disabled"])
            box.grid(row=place // 2, column=place % 2, sticky="w")
        others = sorted(self._games.keys() - {*self._boxes, *self._taken}, key=str.casefold)
        if others:
            more = ttk.Combobox(grid, values=list(map(self._label, others)), state="readonly")
            more.set(plural(len(others), "{n} more name…", "{n} more names…"))
            more.bind("<<ComboboxSelected>>", lambda _event: self._add(others[more.current()]))
            more.grid(columnspan=2, sticky="we", pady=(px(4), 0))

    def _label(self, name: str) -> str:
        games, shown = self._games[name], player_name(name)
        text = plural(games, "{name} ({n} game)", "{name} ({n} games)", name=shown)
        if owner := self._taken.get(name):
            return _("{games}, counted for {player}", games=text, player=player_name(owner))
        return text

    def _add(self, name: str) -> None:
        """The last box without a tick makes room, so that the window keeps its height."""
        if unticked := [each for each, own in self._boxes.items() if not own.get()]:
            del self._boxes[unticked[-1]]
        self._boxes[name] = BooleanVar(self._window, True)
        self._count_as_own(name)
        self._window.show_anew()

    def _count_as_own(self, name: str) -> None:
        services, own = self._services, self._boxes[name].get()
        home, owner = services.home, self._player if own else None

        def count() -> None:
            with History(home) as history:
                history.count_as_own(name, owner)

        def failed(error: SweeperError) -> None:
            if self._window.winfo_exists() and name in self._boxes:
                self._boxes[name].set(not own)
                self._window.failed(error)
            else:
                services.notices.refused(error)

        services.disk.submit(count, lambda _none: services.saver.history_changed(), failed)
