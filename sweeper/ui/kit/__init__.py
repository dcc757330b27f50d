"""The theme, widgets, dialogs, timers and menus that every window is built from."""

from sweeper.ui.kit.dialog import Dialog, Message, confirm, descendants, inform, use_ttk
from sweeper.ui.kit.events import Keyboard, KeyRepeats, Mouse, on_wheel
from sweeper.ui.kit.menus import Item, Items, Menu, MenuBar, pop_up
from sweeper.ui.kit.theme import Theme, photo, ppm
from sweeper.ui.kit.timers import Subscription, Timer, survive_clock_changes, when_destroyed
from sweeper.ui.kit.widgets import (
    Chooser,
    Paragraph,
    Tooltip,
    chips,
    mark_chip,
    rounded_box,
    tick_box,
    wrapped,
)
from sweeper.ui.kit.worker import LatestOnly, PhotoImage, StringVar, Worker

__all__ = [
    "Chooser",
    "Dialog",
    "Item",
    "Items",
    "KeyRepeats",
    "Keyboard",
    "LatestOnly",
    "Menu",
    "MenuBar",
    "Message",
    "Mouse",
    "Paragraph",
    "PhotoImage",
    "StringVar",
    "Subscription",
    "Theme",
    "Timer",
    "Tooltip",
    "Worker",
    "chips",
    "confirm",
    "descendants",
    "inform",
    "mark_chip",
    "on_wheel",
    "photo",
    "pop_up",
    "ppm",
    "rounded_box",
    "survive_clock_changes",
    "tick_box",
    "use_ttk",
    "when_destroyed",
    "wrapped",
]
