"""The list of subscribers that each game keeps."""

from collections.abc import Callable
from typing import Generic, TypeVar

Listener = TypeVar("Listener")


class Subscribers(Generic[Listener]):
    def __init__(self) -> None:
        self._listeners: dict[object, Listener] = {}
        self.busy = False
        """True while listeners are told, when a move would reach some of them out of order."""

    def __bool__(self) -> bool:
        return bool(self._listeners)

    def add(self, listener: Listener) -> Callable[[], None]:
        """Subscribe. The function returned unsubscribes, and may be called at any time."""
        key = object()
        self._listeners[key] = listener

        def unsubscribe() -> None:
            self._listeners.pop(key, None)

        return unsubscribe

    def tell(self, call: Callable[[Listener], object]) -> None:
        """Make one call on every listener, in the order in which they subscribed."""
        self.busy = True
        try:
            for key, listener in list(self._listeners.items()):
                if key in self._listeners:
                    call(listener)
        finally:
            self.busy = False
