"""The theme, widgets, dialogs, timers and menus that every window is built from."""

from sweeper.ui.kit.dialog import Dialog, Message, confirm, descendants, inform
from sweeper.ui.kit.keyboard import Keyboard, KeyRepeats
from sweeper.ui.kit.menus import Item, Items, Menu, MenuBar, pop_up
from sweeper.ui.kit.mouse import Mouse
from sweeper.ui.kit.paragraph import Paragraph, wrapped
from sweeper.ui.kit.theme import Theme, photo, ppm, use_ttk
from sweeper.ui.kit.timers import Stopwatch, Subscription, Timer, when_destroyed
from sweeper.ui.kit.tk_objects import BooleanVar, IntVar, PhotoImage, StringVar
from sweeper.ui.kit.widgets import (
    Chooser,
    Tooltip,
    chip_height,
    chips,
    mark_chip,
    on_wheel,
    rounded_box,
    tick_box,
)
from sweeper.ui.kit.worker import LatestOnly, Worker
