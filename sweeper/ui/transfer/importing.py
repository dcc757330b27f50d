"""The window of an import shows its progress and its outcome, and asks whose the games are."""

import os
import queue
import tkinter as tk
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError, printable
from sweeper.formats.reading import ARCHIVES, EXTENSIONS
from sweeper.i18n import _, explain, plural
from sweeper.storage.history import DamagedError, History
from sweeper.storage.players import LONGEST_NAME, Player, checked_name, new_key
from sweeper.storage.transfer import Importer
from sweeper.text.names import player_name
from sweeper.text.transfers import import_notes
from sweeper.ui.kit import Chooser, StringVar, tick_box
from sweeper.ui.services.players import consult
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.job import JobWindow, Page

_MAX_REASONS = 1000


def import_paths(services: Services, paths: Sequence[Path]) -> None:
    """Only one import runs at a time."""
    window = ImportWindow.find(services.theme)
    if window and window.running and not window.stop.is_set():
        window.raise_again()
    else:
        ImportWindow(services, *paths).present()


class ImportWindow(JobWindow[None]):
    def __init__(self, services: Services, *paths: Path) -> None:
        self._top = Path(os.path.commonpath(paths))
        super().__init__(services, None, self._top)
        self._player = services.player.current
        self._refusals: list[SweeperError] = []
        self._questions: queue.SimpleQueue[list[Player]] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Player] = queue.SimpleQueue()
        self._choices: dict[str, Player] = {}
        """These are the players by their names, while the window asks whose some games are."""
        self._typed = StringVar(self, player_name(self._player, LONGEST_NAME))
        self._owners: dict[str, Player | None] = {}
        """Each name in other programs' replays has the player here for whom it counts."""
        self._chosen_name: str | None = None
        importer = Importer(self._refusals.append, lambda: not self.stop.is_set(), self._ask_whose)
        self._counts = importer.counts

        def job(history: History) -> None:
            importer.run(history, paths, self._player)
            self._owners = {each.name: each.owner for each in history.imported_players()}

        self.start(partial(consult, services.home, job))

    def page(self) -> Page:
        counts, close = self._counts, (_("Close"), self.close)
        if self._choices:
            return Page(
                _("Whose games are these?"),
                _("Some of them do not say who played them. Choose a player, or type a new name."),
                actions=[(_("Cancel"), self.close), (_("Import"), self.accept)],
            )
        if self.running:
            return Page(_("Importing games"))
        if not (counts.total or self.problem):
            known = " ".join((*EXTENSIONS, *ARCHIVES))
            text = _("Sweeper reads these kinds of file: {known}", known=known)
            return Page(_("No games found"), text, " ".join(import_notes(counts)))
        actions = [(_("Best Times"), self._show_best_times), close] if counts.levels else []
        if isinstance(self.problem, DamagedError):
            actions = [close, (_("Rescue History…"), self._rescue)]
        heading = _("The import was stopped") if self.problem else _("The import is done")
        return Page(heading, actions=actions)

    # While it runs

    def _ask_whose(self) -> Player | None:
        """This runs on the worker, and waits for the answer."""
        self._questions.put(consult(self.services.home, History.players))
        while not self.stop.wait(0.05):
            if not self._answers.empty():
                return self._answers.get()
        return None

    def refresh(self) -> None:
        self.done, self.total = self._counts.done, self._counts.total
        if self._questions.empty():
            super().refresh()
            return
        players = [*self._questions.get(), self._player]
        self._choices = {player_name(player, LONGEST_NAME): player for player in players}
        self.services.navigator.pause()
        self.show_anew()

    def progress_text(self) -> str:
        if self.done:
            return _("File {done} of {total}", done=self.done, total=self.total)
        return _("Looking for replays: {total} so far", total=self.total)

    def build_progress(self, body: ttk.Frame) -> None:
        if not self._choices:
            super().build_progress(body)
            return
        box = ttk.Combobox(body, values=list(self._choices), textvariable=self._typed)
        box.pack(fill="x", pady=(self.theme.px(8), 0))
        box.selection_range(0, "end")
        self.first_focus = box
        note = _("They will count in that player's best times and statistics.")
        self._note = self.label(body, note, "Muted.TLabel", 8)

    def accept(self) -> None:
        if not self._choices:
            super().accept()
            return
        typed = self._typed.get()
        try:
            # The history finds a namesake, or else adds the player with their first game.
            self._answers.put(self._choices.get(typed) or Player(checked_name(typed), new_key()))
        except SweeperError as error:
            self._note.show(explain(error), "Error.TLabel")
        else:
            self._choices = {}
            self.show_anew()

    # The outcome

    def ended(self) -> None:
        if self.stop.is_set():
            text = plural(
                self._counts.added,
                "The import was stopped after {n} game, which stays.",
                "The import was stopped after {n} games, which stay.",
            )
            self.services.notices.announce(text)
        self.services.saver.history_changed()

    def build_more(self, body: ttk.Frame) -> None:
        if self._counts.total:
            self._build_counts(body)
        if self._refusals:
            self._build_reasons(body)
        if self._counts.players and not self.problem:
            self._build_names(body)

    def _build_counts(self, body: ttk.Frame) -> None:
        px, counts = self.theme.px, self._counts
        row = ttk.Frame(body)
        row.pack(fill="x", pady=(px(12), 0))
        figures = {
            _("added"): counts.added,
            _("already present"): counts.present,
            _("refused"): counts.refused,
        }
        for column, (caption, figure) in enumerate(figures.items()):
            card = ttk.Frame(row, style="Card.TFrame", padding=px(8))
            card.grid(row=0, column=column, sticky="nswe", padx=(px(6) if column else 0, 0))
            row.columnconfigure(column, weight=1, uniform="card")
            ttk.Label(card, text=str(figure), style="Panel.Large.TLabel").pack()
            ttk.Label(card, text=caption, style="Panel.Small.TLabel").pack()
        for note in import_notes(counts):
            self.label(body, note, "Muted.TLabel", 8)

    def _build_reasons(self, body: ttk.Frame) -> None:
        palette, px = self.theme.palette, self.theme.px
        lines = [self._reason(error) for error in self._refusals[:_MAX_REASONS]]
        if more := len(self._refusals) - len(lines):
            lines.append(_("…and {more} more", more=more))
        self.label(body, _("Why files were refused"), "Bold.TLabel")
        frame = ttk.Frame(body)
        frame.pack(fill="x", pady=(px(4), 0))
        self.reasons = text = tk.Text(frame, width=36, height=min(2 * len(lines), 4), wrap="word")
        text.configure(font=self.theme.small, background=palette.panel, foreground=palette.text)
        text.configure(highlightbackground=palette.border, highlightcolor=palette.accent)
        text.configure(selectbackground=palette.accent, selectforeground=palette.on_accent)
        text.configure(relief="flat", highlightthickness=px(1), padx=px(8), spacing1=px(4))
        text.insert("1.0", "\n".join(lines))
        text.mark_set("insert", "1.0")
        bar = ttk.Scrollbar(frame, command=text.yview)
        text.configure(state="disabled", takefocus=True, yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        text.pack(side="left", fill="both", expand=True)

    def _reason(self, error: SweeperError) -> str:
        """The reason names the inner folders and archives, as several may hold one name."""
        inner = Path(error.file or "").parent
        if inner == self._top or not inner.is_relative_to(self._top):
            return explain(error)
        return f"{printable(inner.relative_to(self._top).as_posix())}/{explain(error)}"

    def _build_names(self, body: ttk.Frame) -> None:
        """The player can count any name in the replays as their own. The commonest comes first."""
        names = [name for name, _games in self._counts.players.most_common()]
        name = names[0] if self._chosen_name is None else self._chosen_name
        self.label(body, _("Is one of these players you?"), "Bold.TLabel")
        row = ttk.Frame(body)
        row.pack(fill="x", pady=(self.theme.px(4), 0))
        chooser = Chooser(row, self._choose_name, 30)
        chooser.show(names, self._name_text, name)
        chooser.pack(side="left", fill="x", expand=True)
        count = partial(self._count_as_own, name)
        box = tick_box(row, _("Count as mine"), self._is_own(name), count)
        box.state(
            ["disabled" if self._owners.get(name) and not self._is_own(name) else "!disabled"]
        )
        box.pack(side="left", padx=(self.theme.px(12), 0))

    def _choose_name(self, name: str) -> None:
        self._chosen_name = name
        self.show_anew()

    def _is_own(self, name: str) -> bool:
        owner = self._owners.get(name)
        return owner is not None and owner.key == self._player.key

    def _name_text(self, name: str) -> str:
        games, shown = self._counts.players[name], player_name(name)
        text = plural(games, "{name} ({n} game)", "{name} ({n} games)", name=shown)
        if (owner := self._owners.get(name)) and not self._is_own(name):
            return _("{games}, counted for {player}", games=text, player=player_name(owner))
        return text

    def _count_as_own(self, name: str, own: bool) -> None:
        services, before = self.services, self._owners.get(name)
        owner = self._owners[name] = self._player if own else None

        def failed(error: SweeperError) -> None:
            self._owners[name] = before
            self.show_anew()
            services.notices.refused(error)

        change = partial(History.count_as_own, name=name, owner=owner)
        services.consult(change, lambda _none: services.saver.history_changed(), failed)

    def _show_best_times(self) -> None:
        """Open the top ten in which most of the games stand."""
        self.close()
        ((category, _games),) = self._counts.levels.most_common(1)
        names = self._counts.players
        others = bool(names) and not any(map(self._is_own, names))
        self.services.navigator.show_best_times(category, everyone=others)

    def _rescue(self) -> None:
        self.close()
        self.services.navigator.offer_rescue()
