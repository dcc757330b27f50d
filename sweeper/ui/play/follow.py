"""Listening to one game at a time."""

import tkinter as tk
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from sweeper.ui.kit.timers import when_destroyed

Listener = TypeVar("Listener", contravariant=True)


class Observable(Protocol[Listener]):
    def subscribe(self, listener: Listener) -> Callable[[], None]: ...


class Subscription(Generic[Listener]):
    """It ends with its widget, so that a game that lives on calls no dead view."""

    def __init__(self, owner: tk.Misc, listener: Listener) -> None:
        self._listener = listener
        self._unsubscribe: Callable[[], None] | None = None
        when_destroyed(owner, self.end)

    def follow(self, game: Observable[Listener]) -> None:
        """Listen to this game in place of the one before."""
        self.end()
        self._unsubscribe = game.subscribe(self._listener)

    def end(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = None
