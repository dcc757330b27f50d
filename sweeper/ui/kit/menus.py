"""Menus as data. One table gives the menu bar, its ticks and its shortcuts."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sweeper.i18n import _
from sweeper.platforms.windowing import Key
from sweeper.skins.palette import mix
from sweeper.ui.kit import sizing
from sweeper.ui.kit.theme import Theme


class Item(NamedTuple):
    label: str
    action: Callable[[], object]
    keys: tuple[str, ...] = ()
    """These are spelt as in `Key.shortcut`. The menu shows the first."""
    checked: bool | Callable[[], bool] | None = None
    """A function is asked only when the menu opens, and not when a key is looked up."""
    radio: bool = False
    enabled: bool = True
    repeats: bool = False
    """Holding the key does it again and again."""
    listed: bool = True
    """An item whose button is always at hand can stay out of the menu, and keep its keys."""


Items = Sequence[Item | None]
"""None is a separator."""


class Menu(NamedTuple):
    title: str
    """The title is in English, and the bar translates it."""
    items: Callable[[], Items]
    """The bar calls this each time that the menu opens, so the items are never out of date."""
    has_keys: bool = True
    """A menu that is slow to fill and has no shortcuts is not searched at each key press."""


class MenuBar:
    def __init__(self, theme: Theme, opening: Callable[[], object]) -> None:
        """`opening` is called as a menu opens, since on Windows and macOS the focus stays put."""
        self._theme = theme
        self._opening = opening
        self._menus: Sequence[Menu] = ()
        self._dropdowns: list[tk.Menu] = []
        self.widget = tk.Menu(theme.root, tearoff=False)
        theme.root.configure(menu=self.widget)
        if theme.system.shares_menu_bar:
            # macOS may fill a menu just to look for a shortcut in it, so only this event shows
            # that one opens. It comes to Tk's copy of the bar.
            theme.root.bind_class("Menu", "<<MenuSelect>>", lambda _event: opening(), add=True)

    def show(self, menus: Sequence[Menu]) -> None:
        """The titles stay in place while they can, as a bar that empties resizes the window."""
        self._menus = menus
        dropdowns = self._dropdowns
        labels = _titles(menus, not self._theme.system.shares_menu_bar)
        lacks_gaps = self._theme.system.tk_draws_menus and self._theme.scale >= 1.5
        gap = " " if lacks_gaps else ""
        for index, (label, underline) in enumerate(labels):
            if index >= len(dropdowns):
                dropdown = tk.Menu(self.widget, tearoff=False)
                dropdown.configure(postcommand=partial(self._fill, dropdown, index))
                self.widget.add_cascade(menu=dropdown)
                dropdown.add_separator()  # macOS leaves out a menu that is empty.
                dropdowns.append(dropdown)
            self.widget.entryconfigure(
                index, label=gap + label + gap, underline=underline + len(gap)
            )
        while len(dropdowns) > len(menus):
            self.widget.delete("end")
            dropdowns.pop().destroy()
        for menu in (self.widget, *dropdowns):
            _colour(self._theme, menu, bar=menu is self.widget)

    def press(self, key: Key) -> bool:
        """Do what a key is the shortcut of. Returns whether it is one."""
        for menu in self._menus:
            for item in menu.items() if menu.has_keys else ():
                if item and key.shortcut in item.keys:
                    if item.enabled and (item.repeats or not key.repeat):
                        item.action()
                    return True
        return False

    def _fill(self, dropdown: tk.Menu, index: int) -> None:
        if not self._theme.system.shares_menu_bar:
            self._opening()
        _fill(self._theme, dropdown, self._menus[index].items())


def pop_up(theme: Theme, owner: tk.Misc, items: Items) -> None:
    """Show a menu under a button, or else at the pointer, in place of the owner's last one."""
    if earlier := owner.children.get("popup"):
        earlier.destroy()
    menu = tk.Menu(owner, name="popup", tearoff=False)
    _fill(theme, menu, items)
    _colour(theme, menu, bar=False)
    below = (owner.winfo_rootx(), owner.winfo_rooty() + owner.winfo_height())
    x, y = below if owner.winfo_class() == "TButton" else owner.winfo_pointerxy()
    if theme.system.tk_draws_menus:
        # Tk keeps its own menus on the screen, but that has parts which no monitor shows.
        menu.update_idletasks()
        size = menu.winfo_reqwidth(), menu.winfo_reqheight()
        x, y = sizing.moved_inside(sizing.monitor_of(theme, owner), x, y, *size)
    menu.tk_popup(x, y)


def _fill(theme: Theme, menu: tk.Menu, items: Items) -> None:
    menu.delete(0, "end")
    marks = _draw_marks(theme) if theme.system.tk_draws_menus else {}
    for place, item in enumerate(items):
        if item is None:
            menu.add_separator()
        if not (item and item.listed):
            continue
        options: dict[str, object] = {
            "label": item.label,
            "command": item.action,
            "state": "normal" if item.enabled else "disabled",
            "accelerator": theme.system.accelerator(item.keys[0]) if item.keys else "",
        }
        kind, checked = "command", item.checked() if callable(item.checked) else item.checked
        if checked is not None:
            kind = "radiobutton" if item.radio else "checkbutton"
            options["variable"] = variable = f"{menu.winfo_name()}-{place}"
            options["value" if item.radio else "onvalue"] = "1"
            menu.setvar(variable, "1" if checked else "0")
        if marks:
            mark = marks[kind if checked else "command"]
            options |= {"image": mark, "compound": "left", "hidemargin": True}
            # Tk leaves no margin at the right edge of a menu.
            options["accelerator"] = f"{options['accelerator']}  "
        getattr(menu, f"add_{kind}")(options)


def _draw_marks(theme: Theme) -> dict[str, str]:
    """Return Tk's names for the pictures that stand before the three kinds of item."""
    from sweeper.skins.drawing import Drawing, encode

    ink, unit, names = theme.palette.text, theme.px(4), {}
    for kind in ("command", "checkbutton", "radiobutton"):
        drawing = Drawing("RGBA", (6 * unit, 4 * unit), scale=10)
        if kind == "checkbutton":
            points = [unit * tenths for tenths in (16, 21, 25, 30, 43, 10)]
            drawing.pen.line(points, ink, 5 * unit, joint="curve")
        elif kind == "radiobutton":
            drawing.pen.ellipse([unit * tenths for tenths in (20, 11, 38, 29)], ink)
        names[kind] = name = f"menu-{kind}"
        theme.root.tk.call("image", "create", "photo", name, "-data", encode(drawing.finish()))
    return names


def _colour(theme: Theme, menu: tk.Menu, bar: bool) -> None:
    # On macOS Tk colours only the text, and a dark skin's would vanish on the light menu.
    if theme.system.shares_menu_bar:
        return
    p = theme.palette
    menu.configure(
        background=p.window if bar else p.panel,
        foreground=p.text,
        activebackground=mix(p.window, p.text, 0.1) if bar else p.accent,
        activeforeground=p.text if bar else p.on_accent,
        disabledforeground=mix(p.muted, p.panel, 0.35),
        selectcolor=p.text,
        relief="flat" if bar else "solid",
        borderwidth=0 if bar else 1,
        activeborderwidth=0,
    )


def _titles(menus: Sequence[Menu], access_keys: bool) -> Iterator[tuple[str, int]]:
    """Yield each menu's title, and the place in it of the letter that opens the menu with Alt.

    That is the first letter of the English title that is still free. A translation that lacks
    the letter gets it in brackets, as in 游戏(G).
    """
    taken = " "
    for menu in menus:
        title = _(menu.title)
        letter = next((c for c in menu.title.upper() if c not in taken), "") if access_keys else ""
        taken += letter
        if letter not in title.upper():
            title += f"({letter})"
        yield title, next((i for i, c in enumerate(title) if c.upper() == letter), -1)
