"""Choosing the board: a level, a kind, a size of one's own, or today's board."""

import unicodedata
from collections.abc import Callable
from datetime import date
from functools import partial
from tkinter import ttk

from sweeper.errors import RuleError, excerpt
from sweeper.i18n import _, explain, later
from sweeper.mines import LEVELS, Difficulty, Rules, custom
from sweeper.text.challenge import go_text
from sweeper.text.metrics import LEVEL_NAMES
from sweeper.ui.kit import Dialog, Item, Items, Paragraph, Theme, tick_box
from sweeper.ui.mines.session import MinesSession
from sweeper.ui.play.challenges import play_daily
from sweeper.ui.play.to_beat import ToBeat
from sweeper.ui.services.services import Services

_FIELDS = {"cols": later("Columns"), "rows": later("Rows"), "mines": later("Mines")}
_KEYS = {"beginner": ("1",), "beginner8": (), "intermediate": ("2",), "expert": ("3",)}
# Each name stands for whether the board is no-guess, and whether it is hard.
_KINDS = {
    later("Ordinary Board"): (False, False),
    later("No Guessing"): (True, False),
    later("No Guessing, Hard Logic"): (True, True),
}


def level_items(services: Services, session: MinesSession) -> Items:
    rules, start, now = session.rules, session.new_game, session.rules.difficulty

    def ask_for_size() -> None:
        last = services.settings.custom
        first = last._replace(no_guess=now.no_guess) if last.level == "custom" else now
        CustomBoard(services.theme, first, start).present(modal=True)

    items: list[Item | None] = []
    for name, size in LEVELS.items():
        choose = partial(start, rules.with_size(size))
        items.append(Item(_(LEVEL_NAMES[name]), choose, _KEYS[name], name == now.level, radio=True))
    items += [Item(_("Custom…"), ask_for_size, ("4",), now.level == "custom", radio=True), None]
    for name, (no_guess, hard) in _KINDS.items():
        kind = Rules(now._replace(no_guess=no_guess), hard)
        items.append(
            Item(_(name), partial(start, kind), checked=kind == rules.category, radio=True)
        )
    return items


def todays_board(services: Services, to_beat: ToBeat, level: str, *, named: bool = False) -> Item:
    """The item is ticked once the player has had their go. A `named` one gives its level too."""
    today, label = date.today().isoformat(), _("Today's Board")
    go = to_beat.todays_goes.get((today, level, services.player.current))
    if named:
        label = _("Today's Board: {level}", level=_(LEVEL_NAMES[level]))
        label += f" ({go_text(go.summary)})" if go else ""
    return Item(label, partial(play_daily, services, today, level), checked=go is not None)


class CustomBoard(Dialog):
    def __init__(
        self, theme: Theme, first: Difficulty, start: Callable[[Difficulty], object]
    ) -> None:
        super().__init__(theme)
        self._start = start
        self._typed = {name: str(getattr(first, name)) for name in _FIELDS}
        self._no_guess = first.no_guess
        self.entries: dict[str, ttk.Entry] = {}

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self.title(_("Custom Board"))
        body.columnconfigure((0, 1, 2), weight=1, uniform="field", minsize=px(108))
        for column, (name, label) in enumerate(_FIELDS.items()):
            gap = (px(8) * bool(column), 0)
            ttk.Label(body, text=_(label)).grid(row=0, column=column, sticky="w", padx=gap)
            self.entries[name] = entry = ttk.Entry(body, width=7)
            entry.insert(0, self._typed[name])
            entry.grid(row=1, column=column, sticky="we", padx=gap, pady=(px(4), px(8)))
            entry.bind("<KeyRelease>", lambda _event: self._check())
        self._note = Paragraph(body, self.theme, 320)
        self._note.grid(row=2, columnspan=3, sticky="nwe")
        body.rowconfigure(2, minsize=2 * self.theme.line_height() + px(4))
        no_guess = tick_box(
            body, _("No Guessing"), self._no_guess, partial(setattr, self, "_no_guess")
        )
        no_guess.grid(columnspan=3, sticky="w", pady=(0, px(12)))
        buttons = self.buttons(body, (_("Cancel"), self.close), (_("Start"), self.accept))
        buttons.grid(columnspan=3, sticky="we")
        self._check()
        self.first_focus = self.entries["cols"]
        self.entries["cols"].selection_range(0, "end")

    def accept(self) -> None:
        if size := self._check():
            self.close()
            self._start(size._replace(no_guess=self._no_guess))

    def _check(self) -> Difficulty | None:
        self._typed = {name: entry.get() for name, entry in self.entries.items()}
        try:
            numbers = {name: _number(text, _(_FIELDS[name])) for name, text in self._typed.items()}
            size = custom(**numbers)
        except RuleError as error:
            self._note.show(explain(error), "Error.TLabel")
            return None
        share = f"{size.mines / size.cells:.0%}"
        note = _("Mines in {share} of the cells. Expert has 21%.", share=share)
        self._note.show(note, "Muted.TLabel")
        return size


def _number(text: str, field: str) -> int:
    # A Chinese input method types full-width digits.
    digits = unicodedata.normalize("NFKC", text).strip()
    if not digits:
        raise RuleError("{field} needs a number", field=field)
    if not digits.removeprefix("-").isdecimal() or len(digits) > 18:
        raise RuleError(
            "{field} needs a whole number, not '{text}'", field=field, text=excerpt(text, 12)
        )
    return int(digits)
