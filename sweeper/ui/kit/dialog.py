"""What all secondary windows share: the skin, the language, their place, and their keys."""

import tkinter as tk
from collections.abc import Callable, Iterator
from functools import partial
from tkinter import ttk
from typing import Self

from sweeper.i18n import _
from sweeper.ui.kit import sizing
from sweeper.ui.kit.events import on_wheel
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.widgets import Paragraph

# A window gets its new size a moment after its contents have asked for it.
_SETTLE_MS = 120
# A window that is too small by this many pixels loses only some padding.
_SLACK = 8
_SCROLL_THEMSELVES = (tk.Canvas, tk.Listbox, tk.Text, ttk.Treeview, ttk.Scrollbar)
_CONTROLS = (ttk.Entry, ttk.Button, ttk.Checkbutton, ttk.Radiobutton)


class Dialog(tk.Toplevel):
    """Subclasses keep their state in attributes, write `build`, and are shown with `present`.

    `build` runs again after a change of skin or language, on an empty body. The main window gets
    the event `<<WindowOpens>>` whenever one of these comes to the front, and pauses the game.
    """

    stretches = False
    padding = 18
    first_focus: tk.Misc

    def __init__(self, theme: Theme, parent: tk.Misc | None = None) -> None:
        use_ttk(theme)
        self.theme = theme
        self.owner = (parent or theme.root).winfo_toplevel()
        super().__init__(self.owner, class_="Sweeper")
        self.withdraw()
        self.body = ttk.Frame(self)
        self._overflow = _Overflow(self)
        if theme.system.shares_menu_bar:
            # Without a menu of its own, a window in front would get the one of Tk's shell.
            self.configure(menu=theme.root["menu"])
        self.resizable(self.stretches, self.stretches)
        if not self.stretches:
            self.transient(self.owner)
        self.protocol("WM_DELETE_WINDOW", self.close)
        self.bind("<Escape>", lambda _event: self.close())
        for key in ("<Return>", "<KP_Enter>"):
            self.bind(key, self._return)
        self.bind("<FocusIn>", self._focused, add=True)
        theme.watch(self, self.rebuild)

    @classmethod
    def find(cls, theme: Theme) -> Self | None:
        """Return the open window of this kind, if there is one."""
        return next((w for w in theme.root.winfo_children() if type(w) is cls), None)

    def build(self, body: ttk.Frame) -> None:
        """Set the title, fill the body, and name a `first_focus` unless that is the last button."""
        raise NotImplementedError

    def accept(self) -> None:
        """Return calls this, unless a button has the focus."""
        self.close()

    def close(self) -> None:
        self.destroy()
        if self.owner.winfo_exists():
            self.owner.focus_lastfor().focus_set()  # type: ignore[union-attr]

    def present(self, *, modal: bool = False) -> Self:
        """Show the window, in place of an earlier one of its kind."""
        self.theme.root.event_generate("<<WindowOpens>>")
        for other in self.owner.winfo_children():
            if type(other) is type(self) and other is not self:
                other.destroy()
        self.rebuild()
        self.update_idletasks()
        self._place(modal)
        self.deiconify()
        # A widget gets the focus only once it is shown, and a rebuild may come before that.
        self.focus_force()
        self.first_focus.focus_force()
        if modal:
            # X11 refuses a grab until the window is on the screen.
            self.bind("<Visibility>", lambda _event: self._grab())
        return self

    def raise_again(self) -> None:
        self.theme.root.event_generate("<<WindowOpens>>")
        self.deiconify()
        self.lift()
        (self.focus_lastfor() or self).focus_force()

    def rebuild(self) -> None:
        focus, widgets = self.focus_lastfor(), list(descendants(self.body))
        place = widgets.index(focus) if focus in widgets else None
        had_focus = f"{self.tk.call('focus')}.".startswith(f"{self}.")
        old, self.body = self.body, ttk.Frame(self, padding=self.theme.px(self.padding))
        self.configure(background=self.theme.palette.window)
        old.destroy()
        self._overflow.release()
        self.first_focus = self.body
        self.build(self.body)
        rebuilt = list(descendants(self.body))
        if place is not None and len(rebuilt) == len(widgets):
            self.first_focus = rebuilt[place]
        if had_focus:
            self.first_focus.focus_set()

    def buttons(self, parent: tk.Misc, *actions: tuple[str, Callable[[], object]]) -> ttk.Frame:
        """Make a row of buttons for the caller to place. The last one is what Return does."""
        row = ttk.Frame(parent)
        row.columnconfigure(0, weight=1)
        for column, (text, action) in enumerate(actions, 1):
            style = "Accent.TButton" if column == len(actions) else "TButton"
            button = ttk.Button(row, text=text, command=action, style=style)
            button.grid(row=0, column=column, padx=(self.theme.px(6), 0))
        if self.first_focus is self.body:
            self.first_focus = button
        return row

    def _return(self, event: "tk.Event[tk.Misc]") -> None:
        if isinstance(event.widget, ttk.Button):
            event.widget.invoke()
        else:
            self.accept()

    def _focused(self, _event: object) -> None:
        # A window that was rebuilt in the background comes back with no widget in focus.
        if str(self.tk.call("focus")) == str(self):
            self.first_focus.focus_set()

    def _grab(self) -> None:
        self.unbind("<Visibility>")
        if self.winfo_viewable():
            self.tk.call("catch", ("grab", "set", str(self)))

    def _place(self, modal: bool) -> None:
        """Put the window beside its owner, so that the board stays in view, or else over it."""
        theme, owner, gap = self.theme, self.owner, self.theme.px(12)
        area, room = sizing.monitor_of(theme, owner), sizing.room(theme, self)
        wanted = self.winfo_reqwidth(), self.winfo_reqheight()
        width, height = map(min, wanted, room)
        if not self.stretches:
            self.maxsize(*room)
        elif (width, height) != wanted:
            self.geometry(f"{width}x{height}")
        left, top = owner.winfo_rootx(), owner.winfo_rooty()
        x, y = left + (owner.winfo_width() - width) // 2, top + (owner.winfo_height() - height) // 3
        if not modal:
            sides = (left + owner.winfo_width() + gap, left - width - gap)
            x = next((side for side in sides if 0 <= side - area.left <= area.width - width), x)
        outer = (width + gap, height + sizing.top_height(theme, self))
        self.geometry("+{}+{}".format(*sizing.moved_inside(area, x, y, *outer)))


def use_ttk(theme: Theme) -> None:
    """Call this before making a ttk widget. It loads Pillow, which the first board does without."""
    from sweeper.ui.kit.styles import Styles

    if theme.recolour_ttk is None:
        theme.recolour_ttk = Styles(theme).colour


def descendants(widget: tk.Misc) -> Iterator[tk.Misc]:
    for child in widget.winfo_children():
        yield child
        yield from descendants(child)


class Message(Dialog):
    """Something to read, or a question to answer. It never blocks the caller."""

    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc | None,
        heading: str,
        text: str,
        *choices: tuple[str, Callable[[], object]],
        danger: bool = False,
    ) -> None:
        super().__init__(theme, parent)
        self.heading, self.text = heading, text
        self._choices, self._danger = choices, danger

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self.title("Sweeper")
        Paragraph(body, self.theme, 420, self.heading, "Heading.TLabel").pack(fill="x")
        Paragraph(body, self.theme, 420, self.text).pack(fill="x", pady=(px(8), px(18)))
        actions = [(text, partial(self._choose, action)) for text, action in self._choices]
        row = self.buttons(body, (_("Cancel") if actions else _("Close"), self.close), *actions)
        row.pack(fill="x")
        if self._danger:
            self.first_focus["style"] = "Danger.TButton"
            # A hasty Return must not destroy anything.
            self.first_focus = row.winfo_children()[0]

    def _choose(self, action: Callable[[], object]) -> None:
        self.close()
        action()


def inform(theme: Theme, parent: tk.Misc | None, heading: str, text: str) -> Message:
    return Message(theme, parent, heading, text).present(modal=True)


def confirm(
    theme: Theme, parent: tk.Misc, heading: str, text: str, verb: str, action: Callable[[], object]
) -> Message:
    """Ask before something that cannot be undone. `verb` is the button that does it."""
    return Message(theme, parent, heading, text, (verb, action), danger=True).present(modal=True)


class _Overflow(tk.Canvas):
    """The body fills its window. Where it cannot shrink that far, this takes it and scrolls it.

    That happens on a small screen with large text, and under a tiling window manager.
    """

    def __init__(self, window: Dialog) -> None:
        super().__init__(window, highlightthickness=0, xscrollincrement=1, yscrollincrement=1)
        self._window = window
        self._asked: tuple[int, int] | None = None
        self._item = self.create_window(0, 0, anchor="nw")
        self._across = ttk.Scrollbar(window, orient="horizontal", command=self.xview, takefocus=0)
        self._down = ttk.Scrollbar(window, command=self.yview, takefocus=0)
        self.configure(xscrollcommand=self._across.set, yscrollcommand=self._down.set)
        settled = Timer(self, self._lay_out)
        window.bind("<Configure>", lambda _event: settled.within(_SETTLE_MS), add=True)
        window.bind("<FocusIn>", self._show_focus, add=True)
        on_wheel(window.theme, window, self._scroll)

    def release(self) -> None:
        for part in (self, self._across, self._down):
            part.place_forget()
        self._window.body.pack(fill="both", expand=True)

    def _lay_out(self) -> None:
        window, body = self._window, self._window.body
        if not window.winfo_ismapped():
            return
        has, needs = (window.winfo_width(), window.winfo_height()), window.minsize()
        if not any(window.resizable()):
            needs = body.winfo_reqwidth(), body.winfo_reqheight()
            if self._asked not in (None, needs):
                sizing.wrap(window.theme, window, *has)
            self._asked = needs
        wide, tall = (needs[axis] > has[axis] + window.theme.px(_SLACK) for axis in (0, 1))
        if wide or tall:
            width, height = map(max, needs, has)
            self.itemconfigure(self._item, window=body, width=width, height=height)
            self.configure(scrollregion=(0, 0, width, height))
            self.place(relwidth=1, relheight=1)
            # A bar lies over the padding of the body, so that it needs no room of its own.
            self._across.place(rely=1, relwidth=1, anchor="sw")
            self._down.place(relx=1, relheight=1, anchor="ne")
            body.lower(self._across)
            if wide != tall:
                (self._down if wide else self._across).place_forget()
        elif self.winfo_ismapped():
            self.release()

    def _scroll(self, x: float, y: float, event: "tk.Event[tk.Misc]") -> None:
        if self.winfo_ismapped() and not isinstance(event.widget, _SCROLL_THEMSELVES):
            self.xview_scroll(round(x), "units")
            self.yview_scroll(round(y), "units")

    def _show_focus(self, event: "tk.Event[tk.Misc]") -> None:
        """Tab brings a field or a button into view. A board or a table stays under the pointer."""
        if isinstance(widget := event.widget, _CONTROLS):
            x = widget.winfo_rootx() - self.winfo_rootx()
            y = widget.winfo_rooty() - self.winfo_rooty()
            right = max(x + widget.winfo_width() - self.winfo_width(), 0)
            below = max(y + widget.winfo_height() - self.winfo_height(), 0)
            self._scroll(min(x, right), min(y, below), event)
