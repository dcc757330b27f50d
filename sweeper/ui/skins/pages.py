"""The editor has a page for the pictures, one for the colours, and one for a photograph."""

import contextlib
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from pathlib import Path
from tkinter import ttk

from PIL import Image, ImageOps

from sweeper.errors import SweeperError, excerpt
from sweeper.i18n import _, later
from sweeper.skins import names
from sweeper.skins.files import File
from sweeper.skins.find import SkinEntry, is_bundled, short_name
from sweeper.skins.importer.source import Draft
from sweeper.skins.manage import skin_of
from sweeper.skins.manifest import PERCENT_RANGES, Settings, parse_colour
from sweeper.skins.palette import channels, luminance, mix, vividness
from sweeper.skins.photo import Crop, main_colours
from sweeper.skins.preview import scene
from sweeper.skins.render import Renderer
from sweeper.skins.skin import Skin
from sweeper.skins.sprites import Bitmap, as_bitmap
from sweeper.text.skins import role_name, skin_name
from sweeper.ui.kit import StringVar, Theme, photo
from sweeper.ui.skins.widgets import Grid

THUMBNAIL = 32
_COLUMNS, _ROWS, _ROLE_WIDTH = 6, 3, 102
_TILE_SIDES = range(4, 513)
_TITLES = {"window": later("Window colour"), "accent": later("Accent colour")}
_SWATCHES = 10
_STEPS = {"Left": (-4, 0), "Right": (4, 0), "Up": (0, -4), "Down": (0, 4)}
# These are the rows and columns of a beginner and an expert board.
_FRAMES = (9, 9), (16, 30)


class Trial:
    """A trial holds all that the editor shows of a draft, and is slow to make."""

    def __init__(self, draft: Draft, home: Path, cell: int, side: int) -> None:
        self.draft = draft
        self.skin = skin = skin_of(draft, home)
        self.scene, self.swatches = scene(skin, cell), _swatches(skin)
        self.thumbnails = Renderer(skin).pictures(names.PICTURES, side)
        if names.BOARD in skin.extras:
            middle = ImageOps.fit(skin.picture(names.BOARD), (side, side), Image.Resampling.NEAREST)
            self.thumbnails[names.BOARD] = middle
        base = (skin.base or skin).path
        self.base = SkinEntry(short_name(base), base, is_bundled(base))


def _fill(buttons: list[ttk.Radiobutton], pictures: dict[str, Image.Image]) -> list[tk.PhotoImage]:
    """Give each value and its picture a button, and hide the rest. The caller keeps the images."""
    images = [photo(buttons[0], as_bitmap(picture)) for picture in pictures.values()]
    for button, value, image in zip(buttons, pictures, images, strict=False):
        button.configure(value=value, image=image)
        button.grid()
    for button in buttons[len(pictures) :]:
        # ttk fails, and may crash, if a button still names a picture that has been freed.
        button.configure(image="")
        button.grid_remove()
    return images


class PicturePage(ttk.Frame):
    """The player chooses a role above, and its picture below."""

    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc,
        is_tight: bool,
        role_chosen: Callable[[], object],
        give: Callable[[File | None], object],
        ask_for_file: Callable[[], object],
        cut: Callable[[int], object],
    ) -> None:
        super().__init__(parent)
        self._theme, px = theme, theme.px
        self.role = StringVar(self, "covered")
        padding = (0, px(2 if is_tight else 4))
        ttk.Style(self).configure("Role.Chip.TRadiobutton", font=theme.small, padding=padding)
        self.buttons = []
        for place in range(_COLUMNS * _ROWS):
            row, column = divmod(place, _COLUMNS)
            button = ttk.Radiobutton(self, style="Role.Chip.TRadiobutton", compound="top", width=1)
            button.configure(variable=self.role, command=role_chosen)
            button.grid(row=row, column=column, sticky="nsew")
            self.columnconfigure(column, minsize=px(_ROLE_WIDTH))
            height = px(THUMBNAIL + 10) + 2 * padding[1] + theme.line_height(theme.small)
            self.rowconfigure(row, minsize=height)
            self.buttons.append(button)
        bar = ttk.Frame(self)
        bar.grid(
            row=_ROWS, columnspan=_COLUMNS, sticky="we", pady=(px(5 if is_tight else 10), px(3))
        )
        self._none = ttk.Button(bar, text=_("None"), command=partial(give, None))
        self._none.pack(side="right")
        ttk.Button(bar, text=_("File…"), command=ask_for_file).pack(side="right")
        self._sizing = ttk.Frame(bar)
        ttk.Label(self._sizing, text=_("Tile size")).pack(side="left", padx=px(6))
        self.side = ttk.Spinbox(self._sizing, from_=_TILE_SIDES[0], to=_TILE_SIDES[-1], width=4)
        self.side.configure(command=partial(self._side_typed, cut))
        self.side.bind("<KeyRelease>", lambda _event: self._side_typed(cut))
        self.side.bind("<Return>", lambda _event: "break")
        self.side.pack(padx=(0, px(6)))
        self.prompt = ttk.Label(bar, style="Bold.TLabel", width=1)
        self.prompt.pack(side="left", fill="x", expand=True)
        self.tray = Tray(theme, self, 1 if is_tight else 2, give)
        self.tray.grid(row=_ROWS + 1, columnspan=_COLUMNS, sticky="w")
        self.tray.bar.grid(row=_ROWS + 1, column=_COLUMNS - 1, sticky="nse")

    def show(self, roles: Sequence[str], draft: Draft, trial: Trial | None, side: int) -> None:
        """The base skin's pictures are shown faded. `side` is that of an uncut sheet's tiles."""
        if draft.uncut:
            self._sizing.pack(side="right", before=self.prompt)
            if side and self.focus_lastfor() is not self.side:
                self.side.set(side)
        else:
            self._sizing.pack_forget()
        if self.role.get() not in roles:
            self.role.set(roles[0])
        blank = Image.new("RGB", (self._theme.px(THUMBNAIL),) * 2, self._theme.palette.panel)
        pictures = {}
        for button, role in zip(self.buttons, roles, strict=False):
            button["text"] = role_name(role)
            picture = trial.thumbnails.get(role, blank) if trial else blank
            fade = 0 if role in draft.files else 0.55
            pictures[role] = Image.blend(picture, blank.resize(picture.size), fade)
        self._images = _fill(self.buttons, pictures)
        file, text = draft.files.get(self.role.get()), role_name(self.role.get())
        if draft.uncut:
            text = _("Click: {role}", role=text)
        elif file:
            text = _("{role}: {file}", role=text, file=excerpt(file.base, 30))
        elif trial and self.role.get() != names.BOARD:
            text = _("{role}: from {skin}", role=text, skin=excerpt(skin_name(trial.base), 24))
        self.prompt["text"] = text
        self._none["state"] = "normal" if file else "disabled"
        self.tray.marked = file
        self.tray.redraw()

    def _side_typed(self, cut: Callable[[int], object]) -> None:
        with contextlib.suppress(ValueError):
            if (side := int(self.side.get())) in _TILE_SIDES:
                cut(side)


def _thumbnail(file: File, side: int) -> Bitmap:
    """Both light and dark figures show on the grey ground. A broken file leaves it empty."""
    ground = Image.new("RGB", (side, side), "#909090")
    with contextlib.suppress(SweeperError, ValueError):
        picture = ImageOps.contain(file.decode(), (side, side), Image.Resampling.BOX)
        ground.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2), picture)
    return as_bitmap(ground)


class Tray(Grid):
    """The tray holds the pictures that the player can give to a role."""

    def __init__(
        self, theme: Theme, parent: tk.Misc, rows: int, choose: Callable[[File], object]
    ) -> None:
        step = theme.px(THUMBNAIL + 8)
        view = theme.px(_COLUMNS * _ROLE_WIDTH - 14), rows * step
        super().__init__(theme, parent, (step, step), 2, view)
        self.configure(background=theme.palette.panel)
        self.files: list[File] = []
        self.marked: File | None = None
        self._choose = choose
        self._thumbnails: dict[File, Bitmap] = {}

    def show(self, files: list[File]) -> None:
        if files != self.files:
            self.files, self.cursor = files, 0
            self._thumbnails = {f: self._thumbnails[f] for f in self._thumbnails.keys() & files}
            self.set_count(len(files))

    def pick(self, index: int) -> None:
        self.cursor = index
        self._choose(self.files[index])

    def draw(self) -> None:
        super().draw()
        if not self.files:
            middle = (self.winfo_reqwidth() // 2, self.winfo_reqheight() // 2)
            text = _("Press File… to use a picture of your own.")
            self.create_text(middle, text=text, fill=self.theme.palette.muted)

    def draw_place(self, index: int) -> None:
        left, top, right, bottom = box = self.box(index)
        if bitmap := self._thumbnails.get(self.files[index]):
            self.draw_bitmap(((left + right) // 2, (top + bottom) // 2), bitmap)
        elif not self._worker.pending:
            # A few are made at a time, so that closing the window ends the work.
            few, side = self.files[index : index + 15], self.theme.px(THUMBNAIL)
            self._worker.submit(lambda: {f: _thumbnail(f, side) for f in few}, self._made)
        if self.files[index] is self.marked:
            self.create_rectangle(box, outline=self.theme.palette.accent, width=self.theme.px(3))

    def _made(self, thumbnails: dict[File, Bitmap]) -> None:
        self._thumbnails |= thumbnails
        self.draw()


def _swatches(skin: Skin) -> dict[str, list[str]]:
    """The window gets deep and pale shades of the pictures' colours, and the accent vivid ones."""
    roles = [names.BOARD] if names.BOARD in skin.extras else ["covered", "0", "flag", *"12345"]
    found, count = [], 16 if names.BOARD in roles else 3
    for role in roles:
        picture = skin.picture(role).resize((48, 48), Image.Resampling.NEAREST)
        shares = main_colours(picture.convert("RGB"), count, Image.Quantize.MAXCOVERAGE)
        found += sorted(shares, key=lambda colour: -shares[colour])
    accents = _distinct(sorted(found, key=vividness, reverse=True), 45)
    shades = [mix(colour, grey, 0.78) for colour in accents for grey in ("#000000", "#ffffff")]
    return {"window": sorted(_distinct(shades, 16), key=luminance), "accent": accents}


def _distinct(colours: list[str], distance: int) -> list[str]:
    kept: list[str] = []
    for colour in colours:
        if all(dist(channels(colour), channels(other)) > distance for other in kept):
            kept.append(colour)
    return kept[:_SWATCHES]


class ColourPage(ttk.Frame):
    """The player clicks a swatch from the pictures, or types any other colour."""

    def __init__(self, theme: Theme, parent: tk.Misc, change: Callable[[Settings], object]) -> None:
        super().__init__(parent)
        self._theme, self._change, px = theme, change, theme.px
        self._texts = {key: StringVar(self, "") for key in _TITLES}
        self._images: dict[str, list[tk.PhotoImage]] = {}
        self.fields: dict[str, ttk.Entry] = {}
        self.swatches: dict[str, list[ttk.Radiobutton]] = {}
        ttk.Style(self).configure("Swatch.Chip.TRadiobutton", padding=px(5))
        for key, title in _TITLES.items():
            ttk.Label(self, text=_(title), style="Bold.TLabel").pack(
                anchor="w", pady=(px(14), px(4))
            )
            row = ttk.Frame(self)
            row.pack(fill="x")
            self.fields[key] = field = ttk.Entry(row, textvariable=self._texts[key], width=10)
            field.bind("<KeyRelease>", partial(self._take, key))
            field.bind("<Return>", lambda _event: "break")
            field.grid(row=0, column=0, padx=(0, px(10)))
            self.swatches[key] = []
            for column in range(1, _SWATCHES + 1):
                swatch = ttk.Radiobutton(row, style="Swatch.Chip.TRadiobutton")
                swatch.configure(variable=self._texts[key], command=partial(self._take, key))
                swatch.grid(row=0, column=column)
                self.swatches[key].append(swatch)

    def show(self, trial: Trial) -> None:
        skin, size = trial.skin, (self._theme.px(30),) * 2
        for key, field in self.fields.items():
            if self.focus_lastfor() is not field:
                self._texts[key].set(skin.colours.get(key, getattr(skin.palette, key)))
                field.state(["!invalid"])
            pictures = {colour: Image.new("RGB", size, colour) for colour in trial.swatches[key]}
            self._images[key] = _fill(self.swatches[key], pictures)

    def _take(self, key: str, _event: object = None) -> None:
        try:
            colour = parse_colour(key, self._texts[key].get())
        except SweeperError:
            self.fields[key].state(["invalid"])
            return
        self.fields[key].state(["!invalid"])
        self._change({key: colour})


class CropPage(ttk.Frame):
    """The player chooses which part of a photograph shows."""

    def __init__(
        self, theme: Theme, parent: tk.Misc, is_tight: bool, change: Callable[[Settings], object]
    ) -> None:
        super().__init__(parent)
        self._theme, self._change, px = theme, change, theme.px
        self._room = (px(560), px(200 if is_tight else 290))
        self._size = self._room
        self._photo: Image.Image | None = None
        self._crop = Crop()
        self.canvas = tk.Canvas(self, highlightthickness=0, cursor="fleur", takefocus=True)
        self.canvas.configure(background=theme.palette.window, height=self._room[1])
        self.canvas.grid(columnspan=2, sticky="w", pady=(0, px(10)))
        for sequence in ("<Button-1>", "<B1-Motion>"):
            self.canvas.bind(sequence, self._dragged)
        self.canvas.bind("<KeyPress>", self._key_pressed)
        ttk.Label(self, text=_("Zoom")).grid(row=1, column=0, padx=(0, px(8)))
        low, high = PERCENT_RANGES["zoom"]
        self.zoom = ttk.Scale(self, from_=low, to=high, length=px(240), command=self._zoomed)
        self.zoom.grid(row=1, column=1, sticky="w")
        self.columnconfigure(1, weight=1)

    def show(self, picture: Image.Image, crop: Crop) -> None:
        if picture is not self._photo:
            self._photo = picture
            small = ImageOps.contain(picture, self._room, Image.Resampling.BOX)
            self._size, self._image = small.size, photo(self, as_bitmap(small))
            self.canvas.configure(width=small.width, height=small.height)
            self.canvas.delete("all")
            self.canvas.create_image(0, 0, image=self._image, anchor="nw")
        self.zoom.configure(value=crop.zoom)
        self._draw(crop)

    def _draw(self, crop: Crop) -> None:
        self._crop, line = crop, self._theme.px(2)
        self.canvas.delete("frame")
        for rows, cols in _FRAMES:
            left, top, right, bottom = crop.box(self._size, rows, cols)
            box = (left + line, top + line, right - line, bottom - line)
            # A white line on a black one shows on any picture.
            for colour, width in (("black", 2 * line), ("white", line)):
                self.canvas.create_rectangle(box, outline=colour, width=width, tags="frame")

    def _set(self, **percents: int) -> None:
        self._draw(self._crop._replace(**percents))
        self._change(percents)

    def _move_to(self, x: float, y: float) -> None:
        self._set(focus_x=min(max(round(x), 0), 100), focus_y=min(max(round(y), 0), 100))

    def _dragged(self, event: "tk.Event[tk.Misc]") -> None:
        self.canvas.focus_set()
        self._move_to(100 * event.x / self._size[0], 100 * event.y / self._size[1])

    def _key_pressed(self, event: "tk.Event[tk.Misc]") -> None:
        if step := _STEPS.get(self._theme.key_of(event).name):
            self._move_to(self._crop.focus_x + step[0], self._crop.focus_y + step[1])

    def _zoomed(self, value: str) -> None:
        self._set(zoom=round(float(value)))
