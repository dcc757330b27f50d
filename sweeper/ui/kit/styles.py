"""The look of ttk's widgets: flat, rounded and in the skin's colours.

Beside the plain classes there are Accent.TButton, Danger.TButton, Chip.TRadiobutton, Panel.TFrame,
Card.TFrame, and the labels Muted, Small, Bold, Heading, Large and Error. `Panel.` before a label's
style puts it on a panel or card.
"""

import re
import tkinter as tk
from functools import partial
from tkinter import ttk

from sweeper.skins.drawing import SCALE, Drawing
from sweeper.skins.palette import Palette, mix
from sweeper.ui.kit.theme import Theme, ppm

_BUTTON_STATES = ("disabled", "pressed", "focus", "active")
_TICK_STATES = ("selected focus", "selected", "focus")


class Styles:
    def __init__(self, theme: Theme) -> None:
        self._root = root = theme.root
        self._theme = theme
        self._style = ttk.Style(root)
        self._style.theme_use("clam")
        self.colour(theme.palette)
        self._lay_out()
        _mend_bindings(theme)

    def colour(self, palette: Palette) -> None:
        self._paint(palette)
        self._colour_text(palette)
        self._colour_controls(palette)
        for option, colour in (
            ("background", palette.panel),
            ("foreground", palette.text),
            ("selectBackground", palette.accent),
            ("selectForeground", palette.on_accent),
        ):
            self._root.option_add(f"*TCombobox*Listbox.{option}", colour)

    def _paint(self, p: Palette) -> None:
        for name, fill, edge in (("button", p.panel, p.border), ("accent", p.accent, p.accent)):
            self._box(name, fill, edge)
            self._box(f"{name} disabled", p.window, mix(p.window, p.border, 0.6))
            self._box(f"{name} pressed", mix(fill, p.text, 0.16), edge)
            self._box(f"{name} focus", fill, edge, ring=p.text if name == "accent" else p.accent)
            self._box(f"{name} active", mix(fill, p.text, 0.07), edge)
        self._box("field", p.panel, mix(p.border, p.text, 0.2))
        self._box("field focus", p.panel, p.accent, ring=p.accent)
        self._box("field invalid", p.panel, p.bad, ring=p.bad)
        for state in ("", *_TICK_STATES):
            for name in ("check", "radio"):
                self._tick(name, state, p)

    def _box(self, name: str, fill: str, edge: str, ring: str | None = None) -> None:
        """Draw a box with room for a focus ring. It is wide, since Tk tiles a small one slowly."""
        pixel = self._theme.px(1)
        image = Drawing("RGB", (120 * pixel, 48 * pixel), self._theme.palette.window)
        draw, unit = image.pen, pixel * SCALE
        right, bottom = image.large.width - 1, image.large.height - 1
        if ring:
            draw.rounded_rectangle((0, 0, right, bottom), 8 * unit, ring)
        inset = 2 * unit if ring else unit
        box = (inset, inset, right - inset, bottom - inset)
        draw.rounded_rectangle(box, 8 * unit - inset, fill, None if ring else edge, unit)
        self._keep(name, image)

    def _tick(self, name: str, state: str, p: Palette) -> None:
        height = self._theme.px(22)
        image = Drawing("RGB", (height + self._theme.px(6), height), p.window)
        draw, side = image.pen, height * SCALE
        unit = side / 22

        def shape(inset: float, fill: str) -> None:
            box = (inset * unit, inset * unit, side - 1 - inset * unit, side - 1 - inset * unit)
            if name == "radio":
                draw.ellipse(box, fill)
            else:
                draw.rounded_rectangle(box, round((7 - inset) * unit), fill)

        if "focus" in state:
            shape(0, p.text)
            shape(1.6, p.window)
        shape(3, p.accent if "selected" in state else p.muted)
        if "selected" not in state:
            shape(4.3, p.panel)
        elif name == "radio":
            shape(8, p.on_accent)
        else:
            points = [(x * unit, y * unit) for x, y in ((6.8, 11.2), (9.8, 14.2), (15.2, 7.8))]
            draw.line(points, p.on_accent, round(2 * unit), joint="curve")
        self._keep(f"{name} {state}".strip(), image)

    def _keep(self, name: str, image: Drawing) -> None:
        """Tk cannot define an element twice, so a change of skin replaces its pictures by name."""
        picture = image.finish()
        data = ppm(*picture.size, picture.tobytes())
        self._root.tk.call("image", "create", "photo", f"ttk {name}", "-data", data)

    def _lay_out(self) -> None:
        call, corner = self._root.tk.call, 9 * self._theme.px(1)

        def element(name: str, base: str, states: dict[str, str], *options: object) -> None:
            by_state = [part for state, image in states.items() for part in (state, f"ttk {image}")]
            spec = [f"ttk {base}", *by_state]
            call("ttk::style", "element", "create", name, "image", spec, *options)

        def frame(name: str, base: str, states: dict[str, str], *inside: str) -> None:
            sizes = ("-border", corner, "-padding", 2, "-width", 2 * corner, "-height", 2 * corner)
            element(f"{name}.box", base, states, *sizes)
            layout = ""
            for part in reversed((f"{name}.box", *inside)):
                layout = f"{part} -sticky nswe" + (f" -children {{{layout}}}" if layout else "")
            call("ttk::style", "layout", name, layout)

        label = ("Button.padding", "Button.label")
        for name, image in (("", "button"), ("Accent.", "accent")):
            frame(f"{name}TButton", image, {s: f"{image} {s}" for s in _BUTTON_STATES}, *label)
        chip = {"selected focus": "accent focus", "selected": "accent", "focus": "button focus"}
        frame("Chip.TRadiobutton", "button", chip | {"active": "button active"}, *label)
        field = {"invalid": "field invalid", "focus": "field focus"}
        frame("TEntry", "field", field, "Entry.padding", "Entry.textarea")
        frame("Card.TFrame", "button", {})
        for name, image in (("Checkbutton", "check"), ("Radiobutton", "radio")):
            element(f"{name}.tick", image, {s: f"{image} {s}" for s in _TICK_STATES}, "-sticky", "")
            parts = f"{name}.tick -side left {name}.label -side left"
            layout = f"{name}.padding -sticky nswe -children {{{parts}}}"
            call("ttk::style", "layout", f"T{name}", layout)
        for name, sticky in (("Vertical", "ns"), ("Horizontal", "we")):
            thumb = f"{name}.Scrollbar.thumb -expand 1 -sticky nswe"
            layout = f"{name}.Scrollbar.trough -sticky {sticky} -children {{{thumb}}}"
            call("ttk::style", "layout", f"{name}.TScrollbar", layout)

    def _colour_text(self, p: Palette) -> None:
        style, theme = self._style, self._theme
        style.configure(
            ".",
            background=p.window,
            foreground=p.text,
            bordercolor=p.border,
            lightcolor=p.panel,
            darkcolor=p.panel,
            troughcolor=p.window,
            fieldbackground=p.panel,
            selectbackground=p.accent,
            selectforeground=p.on_accent,
            insertcolor=p.text,
            arrowcolor=p.text,
            focuscolor=p.accent,
        )
        style.map(".", background=[], foreground=[("disabled", mix(p.muted, p.window, 0.4))])
        style.map(".", selectbackground=[], selectforeground=[])
        style.configure("Panel.TFrame", background=p.panel)
        for name, colour, font in (
            ("", p.text, theme.body),
            ("Muted.", p.muted, theme.body),
            ("Small.", p.muted, theme.small),
            ("Bold.", p.text, theme.bold),
            ("Heading.", p.text, theme.heading),
            ("Large.", p.text, theme.large),
            ("Error.", p.bad, theme.body),
        ):
            style.configure(f"{name}TLabel", foreground=colour, font=font)
            style.configure(f"Panel.{name}TLabel", background=p.panel)

    def _colour_controls(self, p: Palette) -> None:
        style, px = self._style, self._theme.px
        faint = mix(p.muted, p.window, 0.4)
        for name in ("TButton", "Chip.TRadiobutton"):
            style.configure(name, padding=(px(12), px(5)), anchor="center", shiftrelief=0)
            style.map(name, background=[])
        style.configure("TButton", width=-7)
        style.configure("Accent.TButton", foreground=p.on_accent)
        style.configure("Danger.TButton", foreground=p.bad)
        style.map("Chip.TRadiobutton", foreground=[("selected", p.on_accent), ("disabled", faint)])
        style.configure("Card.TFrame", background=p.window)
        for name in ("TCheckbutton", "TRadiobutton"):
            style.configure(name, padding=(0, px(2)))
        for name in ("TEntry", "TCombobox", "TSpinbox"):
            style.configure(name, padding=(px(7), px(5)), arrowsize=px(13))
        for name in ("TCombobox", "TSpinbox"):
            style.configure(name, background=p.panel, relief="solid")
            ring = [("focus", p.accent)]
            style.map(name, background=[], fieldbackground=[], bordercolor=ring, lightcolor=ring)
            style.map(name, foreground=[("disabled", faint)], arrowcolor=[("disabled", faint)])
        style.map("TEntry", background=[])
        thumb = mix(p.window, p.text, 0.3)
        shades = ("background", "lightcolor", "darkcolor")
        style.configure("TScrollbar", arrowsize=px(11), gripcount=0, bordercolor=p.window)
        style.configure("TScrollbar", **dict.fromkeys(shades, thumb), gripsize=0)
        for shade in shades:
            by_state = ("disabled", p.window, "active", p.muted)
            self._root.tk.call("ttk::style", "map", "TScrollbar", f"-{shade}", by_state)
        style.configure("TProgressbar", **dict.fromkeys(shades, p.accent), troughcolor=p.panel)
        style.configure("TScale", **dict.fromkeys(shades, p.accent), troughcolor=p.panel)
        style.configure("TScale", arrowsize=px(14), sliderlength=px(30))
        style.configure("TSeparator", background=p.border)
        row = self._theme.line_height() + px(10)
        style.configure("Treeview", background=p.panel, rowheight=row)
        style.configure("Treeview.Cell", padding=(px(4), 0))
        style.map(
            "Treeview",
            background=[("selected", "focus", p.accent), ("selected", mix(p.panel, p.accent, 0.2))],
            foreground=[("selected", "focus", p.on_accent), ("selected", p.text)],
            bordercolor=[("focus", p.accent)],
        )
        style.configure("Heading", background=p.panel, foreground=p.muted, relief="flat")
        style.configure("Heading", font=self._theme.small, padding=(px(4), px(5)))
        style.map("Heading", background=[("active", mix(p.panel, p.text, 0.07))])


def _mend_bindings(theme: Theme) -> None:
    """Give ttk's widgets the keys that people expect of a dialog."""
    root = theme.root
    for key, step in (("<Left>", -1), ("<Up>", -1), ("<Right>", 1), ("<Down>", 1)):
        root.bind_class("TRadiobutton", key, partial(_choose_neighbour, step))
    # A wheel or a swipe that passes over a list or a number must not change its value.
    for kind in ("TCombobox", "TSpinbox"):
        for sequence in root.bind_class(kind):
            if re.search("Wheel|Touchpad|Button-[4-7]", sequence):
                root.unbind_class(kind, sequence)
    theme.system.mend_text_keys()


def _choose_neighbour(step: int, event: "tk.Event[tk.Misc]") -> None:
    button = event.widget
    if isinstance(button, ttk.Radiobutton):
        group = [
            other
            for other in button.master.winfo_children()
            if isinstance(other, ttk.Radiobutton)
            and (other is button or other.instate(["!disabled"]))
        ]
        neighbour = group[(group.index(button) + step) % len(group)]
        neighbour.focus_set()
        neighbour.invoke()
