"""Keeps track of who is playing, and of who else plays on this computer."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sweeper.game import Subscribers
from sweeper.storage.players import Player, current_player, find_again
from sweeper.storage.settings import Settings
from sweeper.text.names import player_name
from sweeper.ui.kit import Item, Timer, Worker
from sweeper.ui.services.saver import GameSaver

if TYPE_CHECKING:
    from sweeper.storage.history import History

Answer = TypeVar("Answer")

# The list of players is in the history, which the first paint must not wait for.
_READ_AFTER_MS = 200
# A longer menu would run off the screen. The Players window has them all.
_MAX_IN_MENU = 6


class CurrentPlayer:
    def __init__(
        self, root: tk.Tk, home: Path, settings: Settings, disk: Worker, saver: GameSaver
    ) -> None:
        self.current = current_player(settings)
        self.changed: Subscribers[Callable[[], object]] = Subscribers()
        """These are called when `current` is somebody else, or has a new name or label."""
        self._listed: list[Player] = []
        self._home = home
        self._settings = settings
        self._disk = disk
        self._saver = saver
        saver.stored.add(self.read_again)
        Timer(root, self.read_again).start(_READ_AFTER_MS)

    @property
    def everyone(self) -> list[Player]:
        """The players as the history last listed them, always with the current one."""
        return self._listed if self.current in self._listed else [*self._listed, self.current]

    @property
    def label(self) -> str:
        """The current player's name. It is empty if they play alone and have given none."""
        return player_name(self.current) if self.current.name or len(self.everyone) > 1 else ""

    def title(self, game: str) -> str:
        return f"{game} – {self.label}" if self.label else game

    def choices(self) -> list[Item]:
        return [
            Item(player_name(player), partial(self.switch, player), checked=chosen, radio=True)
            for place, player in enumerate(self.everyone)
            if (chosen := player == self.current) or place < _MAX_IN_MENU
        ]

    def read_again(self) -> None:
        # A history that cannot be read is reported where games are stored or shown.
        job = partial(consult, self._home, lambda history: history.players())
        self._disk.submit(job, self._take_list, lambda _error: None)

    def switch(self, player: Player, *, remember: bool = True) -> None:
        if remember:
            self._settings.player = player._asdict()
        if player != self.current:
            self.current = player
            self.changed.tell(lambda callback: callback())

    def added(self, player: Player) -> None:
        """Call when the history has a new player, who becomes the current one."""
        self._listed = [*self.everyone, player]
        self.switch(player)
        self._saver.history_changed()

    def renamed(self, player: Player) -> None:
        self._take_list([player if each.key == player.key else each for each in self.everyone])
        self._saver.history_changed()

    def removed(self, player: Player) -> None:
        """Call when a player has left the history. If they were playing, another takes over."""
        self._listed = [each for each in self.everyone if each.key != player.key]
        if player.key == self.current.key:
            self.switch(self._listed[0])
        elif player.key == current_player(self._settings).key:
            self._settings.player = self.current._asdict()
        self._saver.forget_player(player)
        self._saver.history_changed()

    def _take_list(self, players: list[Player]) -> None:
        """Another window may have renamed somebody, and an import may have added somebody."""
        known = {player.key: player for player in self.everyone}
        for player in players:
            if known.get(player.key, player) != player:
                self._saver.rename_player(player)
        label, self._listed = self.label, players
        if self.label != label:
            self.changed.tell(lambda callback: callback())
        remembered = current_player(self._settings)
        if (now := find_again(remembered, players)) != remembered:
            self._settings.player = now._asdict()
        self.switch(find_again(self.current, players), remember=False)


def consult(home: Path, query: "Callable[[History], Answer]") -> Answer:
    """Open the history for one query. This is slow, and so it is for a worker."""
    from sweeper.storage.history import History

    with History(home) as history:
        return query(history)
