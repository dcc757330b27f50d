"""Why the recent games were lost. Verdicts are not stored, but worked out when they are shown."""

import tkinter as tk
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.i18n import _, plural
from sweeper.mines.coach import Cause, cause_of_loss
from sweeper.skins.palette import mix
from sweeper.storage.history.games import History
from sweeper.text.verdicts import cause_meaning, cause_name
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.widgets import Tooltip
from sweeper.ui.kit.worker import Worker
from sweeper.ui.stats.card import Card

RECENT = 50
LOSSES = tuple(Cause)


class LossVerdicts:
    """Judges one game at a time, so that a hint never waits behind fifty of them."""

    def __init__(self, solver: Worker, home: Path, changed: Callable[[int], object]) -> None:
        self._solver = solver
        self._home = home
        self._changed = changed
        self._games: Sequence[int] = ()
        self._verdicts: dict[int, Cause | None] = {}
        self._busy = False

    @property
    def counts(self) -> Counter[Cause | None]:
        return Counter(self._verdicts[game] for game in self._games if game in self._verdicts)

    @property
    def undecided(self) -> list[int]:
        return [game for game in self._games if game not in self._verdicts]

    def expect(self, games: Sequence[int]) -> None:
        """Turn to these games. With none, stop."""
        self._games = games
        self._verdicts = {game: self._verdicts[game] for game in games if game in self._verdicts}

    def of(self, game: int) -> Cause | None:
        return self._verdicts.get(game)

    def start(self) -> None:
        if not self._busy:
            self._next()

    def _next(self) -> None:
        game = next(iter(self.undecided), None)
        self._busy = game is not None
        if game is not None:
            job, done = partial(_verdict, self._home, game), partial(self._judged, game)
            # A game that was deleted meanwhile, or cannot be read, has no verdict.
            self._solver.submit(job, done, lambda _error: done(None))

    def _judged(self, game: int, verdict: Cause | None) -> None:
        self._verdicts[game] = verdict
        self._next()
        if self._games:
            self._changed(game)


def _verdict(home: Path, game: int) -> Cause:
    with History(home) as history:
        return cause_of_loss(history.record(game))


class LossCard(Card):
    def __init__(
        self, theme: Theme, parent: tk.Misc, verdicts: LossVerdicts, practise: Callable[[], object]
    ) -> None:
        super().__init__(theme, parent, 250, 0)
        self._verdicts = verdicts
        self._rows: list[tuple[int, Cause]] = []
        self.practise = ttk.Button(self, text=_("Drills…"), command=practise, width=0)
        # An ordinary button has corners in the window's colour, which would show on a card.
        style, lit = ttk.Style(self), mix(theme.palette.panel, theme.palette.accent, 0.2)
        style.configure("Link.Panel.TLabel", foreground=theme.palette.accent, padding=theme.px(4))
        style.map("Link.Panel.TLabel", background=[("focus", lit), ("active", lit)])
        self.practise.configure(style="Link.Panel.TLabel", cursor="hand2")
        Tooltip(theme, self, self._meaning_at)

    def paint(self, width: int, height: int) -> None:
        theme, margin = self.theme, self.margin
        palette, px = theme.palette, theme.px
        self.write((margin, px(10)), _("Why you lost"), font=theme.bold, ink=palette.text)
        counts = self._verdicts.counts
        total = sum(counts[verdict] for verdict in LOSSES)
        self._rows = []
        if not total:
            words = (
                _("Looking at your losses…")
                if self._verdicts.undecided
                else _("No losses to learn from.")
            )
            self.write((width / 2, height / 2), words, "center")
            return
        self.create_window(width - px(10), px(6), window=self.practise, anchor="ne")
        top = px(12) + theme.line_height(theme.bold)
        self.write((margin, top), plural(total, "The last loss", "The last {n} losses"))
        top += theme.line_height(theme.small) + px(8)
        pitch = min((height - top - px(6)) // len(LOSSES), px(52))
        colours = (
            palette.accent,
            palette.muted,
            mix(palette.bad, palette.warning, 0.5),
            palette.bad,
            palette.warning,
            palette.muted,
            palette.muted,
        )
        for verdict, colour in zip(LOSSES, colours, strict=True):
            share = counts[verdict] / total
            self._rows.append((top, verdict))
            self.write((margin, top), cause_name(verdict), ink=palette.text)
            self.write((width - margin, top), f"{counts[verdict]} · {share:.0%}", "ne")
            y = top + theme.line_height(theme.small) + px(2)
            track = (margin, y, width - margin, y + px(7))
            bar = self.sketch(track)
            bar.box(track, mix(palette.panel, palette.text, 0.09), px(4))
            if share:
                end = margin + max(share * (width - 2 * margin), px(7))
                bar.box((margin, y, end, track[3]), colour, px(4))
            self.put(bar.finish(), margin, y)
            top += pitch

    def _meaning_at(self, _x: int, y: int) -> str:
        return next((cause_meaning(verdict) for top, verdict in self._rows[::-1] if y >= top), "")
