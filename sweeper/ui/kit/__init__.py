"""The theme, widgets, dialogs, timers and menus that every window is built from."""

from sweeper.ui.kit.dialog import Dialog, Message, confirm, descendants, inform, use_ttk
from sweeper.ui.kit.events import Keyboard, KeyRepeats, Mouse, on_wheel
from sweeper.ui.kit.menus import Item, Items, Menu, MenuBar, pop_up
from sweeper.ui.kit.theme import Theme, photo, ppm
from sweeper.ui.kit.timers import (
    Stopwatch,
    Subscription,
    Timer,
    survive_clock_changes,
    when_destroyed,
)
from sweeper.ui.kit.widgets import (
    Chooser,
    Paragraph,
    Tooltip,
    chip_height,
    chips,
    mark_chip,
    rounded_box,
    tick_box,
    wrapped,
)
from sweeper.ui.kit.worker import BooleanVar, IntVar, LatestOnly, PhotoImage, StringVar, Worker
