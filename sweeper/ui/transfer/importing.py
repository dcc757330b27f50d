"""The window of an import shows its progress and its outcome, and asks whose the games are."""

import os
import queue
import tkinter as tk
from collections import Counter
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
from sweeper.ui.kit import StringVar, sizing, tick_box
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.players import consult
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.job import Action, JobWindow

_MAX_REASONS = 1000
_BOXES = 4
# On a screen with less room, the reasons stand beside the rest of the report.
_FULL_HEIGHT = 600


def import_folder(services: Services, parent: tk.Misc) -> None:
    if folder := ask_path(services, parent, "folder", _("Import Folder")):
        import_paths(services, [folder])


def import_paths(services: Services, paths: Sequence[Path]) -> None:
    """Only one import runs at a time."""
    window = ImportWindow.find(services.theme)
    if window and window.running and not window.progress.stop.is_set():
        window.raise_again()
    else:
        ImportWindow(services, *paths).present()


class ImportWindow(JobWindow):
    def __init__(self, services: Services, *paths: Path) -> None:
        super().__init__(services, None, Path(os.path.commonpath(paths)))
        self._player = services.player.current
        self._refusals: list[SweeperError] = []
        self._questions: queue.SimpleQueue[list[Player]] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[Player] = queue.SimpleQueue()
        self._choices: dict[str, Player] = {}
        """These are the players by their names, while the window asks whose some games are."""
        self._owner_name = StringVar(self, player_name(self._player, LONGEST_NAME))
        self._names: _OwnNames | None = None
        importer = Importer(self._refuse, self._carry_on, self._ask_whose)
        self._counts = importer.counts

        def job(history: History) -> dict[str, Player]:
            importer.run(history, paths, self._player)
            return {each.name: each.owner for each in history.imported_players() if each.owner}

        self.start(partial(consult, services.home, job), self._finished)

    # These three run on the worker.

    def _refuse(self, error: SweeperError) -> None:
        if len(self._refusals) < _MAX_REASONS:
            self._refusals.append(error)

    def _carry_on(self) -> bool:
        return not self.progress.stop.is_set()

    def _ask_whose(self) -> Player | None:
        self._questions.put(consult(self.services.home, History.players))
        while not self.progress.stop.wait(0.05):
            if not self._answers.empty():
                return self._answers.get()
        return None

    # While it runs

    def heading(self) -> str:
        if self.running:
            return _("Whose games are these?") if self._choices else _("Importing games")
        if self.problem:
            return _("The import was stopped")
        return _("The import is done") if self._counts.total else _("No games found")

    def actions(self) -> list[Action]:
        actions = super().actions()
        if self.running and self._choices:
            actions.append((_("Import"), self.accept))
        elif isinstance(self.problem, DamagedError):
            actions.append((_("Rescue History…"), self._rescue))
        elif not self.running and (self._counts.added or self._counts.present):
            actions.insert(0, (_("Best Times"), self._show_best_times))
        return actions

    def refresh(self) -> None:
        self.progress.done, self.progress.total = self._counts.done, self._counts.total
        if self._questions.empty():
            super().refresh()
            return
        players = [*self._questions.get(), self._player]
        self._choices = {player_name(player, LONGEST_NAME): player for player in players}
        self.services.navigator.pause()
        self.show_anew()

    def progress_text(self) -> str:
        if self._counts.done:
            return _("File {done} of {total}", done=self._counts.done, total=self._counts.total)
        return _("Looking for replays: {total} so far", total=self._counts.total)

    def build_progress(self, body: ttk.Frame) -> None:
        if not self._choices:
            super().build_progress(body)
            return
        text = _("Some of them do not say who played them. Choose a player, or type a new name.")
        self.label(body, text)
        box = ttk.Combobox(body, values=list(self._choices), textvariable=self._owner_name)
        box.pack(fill="x", pady=(self.theme.px(8), 0))
        box.selection_range(0, "end")
        self.first_focus = box
        note = _("They will count in that player's best times and statistics.")
        self._note = self.label(body, note, "Muted.TLabel", 8)

    def accept(self) -> None:
        if not (self.running and self._choices):
            super().accept()
            return
        typed = self._owner_name.get()
        try:
            # The history finds a namesake, or else adds the player with their first game.
            self._answers.put(self._choices.get(typed) or Player(checked_name(typed), new_key()))
        except SweeperError as error:
            self._note.show(explain(error), "Error.TLabel")
        else:
            self._choices = {}
            self.show_anew()

    # The outcome

    def build_outcome(self, body: ttk.Frame) -> None:
        counts = self._counts
        if counts.total:
            self._build_counts(body)
        elif not self.problem:
            known = " ".join((*EXTENSIONS, *ARCHIVES))
            self.label(body, _("Sweeper reads these kinds of file: {known}", known=known))
        notes = import_notes(counts)
        if counts.unplayed:
            note = plural(
                counts.unplayed,
                "{n} file holds a board but no game. Open it to play it.",
                "{n} files hold a board but no game. Open one to play it.",
            )
            notes.append(note)
        for note in notes:
            self.label(body, note, "Muted.TLabel", 8)
        if self._refusals:
            self._build_reasons(body)
        if self._names:
            self._names.build(body)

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

    def _build_reasons(self, body: ttk.Frame) -> None:
        theme = self.theme
        palette, px = theme.palette, theme.px
        lines = [self._reason(error) for error in self._refusals]
        if more := self._counts.refused - len(lines):
            lines.append(_("…and {more} more", more=more))
        frame = ttk.Frame(body)
        if self._names and sizing.room(theme, self.owner)[1] < px(_FULL_HEIGHT):
            frame.pack(side="right", fill="y", padx=(px(18), 0), before=body.pack_slaves()[0])
        else:
            frame.pack(fill="x", pady=(px(14), 0))
        heading = ttk.Label(frame, text=_("Why files were refused"), style="Bold.TLabel")
        heading.pack(fill="x", pady=(0, px(4)))
        self.reasons = text = tk.Text(frame, width=36, height=min(2 * len(lines), 6), wrap="word")
        text.configure(font=theme.small, background=palette.panel, foreground=palette.text)
        text.configure(highlightbackground=palette.border, highlightcolor=palette.accent)
        text.configure(selectbackground=palette.accent, selectforeground=palette.on_accent)
        text.configure(relief="flat", highlightthickness=px(1), padx=px(8), pady=px(6))
        text.insert("1.0", "\n".join(lines), "line")
        text.tag_configure("line", lmargin2=px(14))
        text.configure(state="disabled", takefocus=True)
        for key, rows in (("<Up>", -1), ("<Down>", 1)):
            text.bind(key, partial(_scroll, text, rows))
        bar = ttk.Scrollbar(frame, command=text.yview)
        text.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        text.pack(side="left", fill="both", expand=True)

    def _reason(self, error: SweeperError) -> str:
        """The reason names the inner folders and archives, as several may hold one name."""
        inner, top = Path(error.file or "").parent, self.place_of_work
        if inner == top or not inner.is_relative_to(top):
            return explain(error)
        return f"{printable(inner.relative_to(top).as_posix())}/{explain(error)}"

    def _show_best_times(self) -> None:
        """Open the top ten in which most of the games stand."""
        self.close()
        ((category, _games),) = self._counts.levels.most_common(1)
        others = self._names is not None and not self._names.any_own
        self.services.navigator.show_best_times(category, everyone=others)

    def _rescue(self) -> None:
        self.close()
        self.services.navigator.offer_rescue()

    def _finished(self, owners: dict[str, Player]) -> None:
        if self.progress.stop.is_set():
            text = plural(
                self._counts.added,
                "The import was stopped after {n} game, which stays.",
                "The import was stopped after {n} games, which stay.",
            )
            self.services.notices.announce(text)
        if games := self._counts.players:
            self._names = _OwnNames(self, games, owners)
        self.services.saver.history_changed()

    def failed(self, error: SweeperError) -> None:
        super().failed(error)
        self.services.saver.history_changed()


def _scroll(text: tk.Text, rows: int, _event: object) -> str:
    text.yview_scroll(rows, "units")
    return "break"


class _OwnNames:
    """The names in the replays, which the current player can count as their own.

    The commonest have a box to tick. Choosing another from the list gives it one.
    """

    def __init__(self, window: JobWindow, games: Counter[str], owners: dict[str, Player]) -> None:
        """`owners` has the player here for whom each name counts already."""
        self._window = window
        self._games = games
        self._player = player = window.services.player.current
        self._taken = {name: owner for name, owner in owners.items() if owner.key != player.key}
        self._ticks = {
            name: name in owners and name not in self._taken
            for name, _count in games.most_common(_BOXES)
        }

    @property
    def any_own(self) -> bool:
        return any(self._ticks.values())

    def build(self, body: ttk.Frame) -> None:
        window, px = self._window, self._window.theme.px
        window.label(body, _("Which of these players is you?"), "Bold.TLabel")
        window.label(body, _("Games under a ticked name count as yours."), "Small.TLabel", 2)
        grid = ttk.Frame(body)
        grid.pack(fill="x", pady=(px(4), 0))
        grid.columnconfigure((0, 1), weight=1)
        for place, (name, own) in enumerate(self._ticks.items()):
            box = tick_box(grid, self._label(name), own, partial(self._count_as_own, name))
            box.state(["disabled" if name in self._taken else "!disabled"])
            box.grid(row=place // 2, column=place % 2, sticky="w")
        others = sorted(self._games.keys() - {*self._ticks, *self._taken}, key=str.casefold)
        if others:
            more = ttk.Combobox(grid, values=list(map(self._label, others)), state="readonly")
            more.set(plural(len(others), "{n} more name…", "{n} more names…"))
            more.bind("<<ComboboxSelected>>", lambda _event: self._add(others[more.current()]))
            more.grid(columnspan=2, sticky="we", pady=(px(4), 0))

    def _label(self, name: str) -> str:
        games, shown = self._games[name], player_name(name)
        text = plural(games, "{name} ({n} game)", "{name} ({n} games)", name=shown)
        if owner := self._taken.get(name):
            return _("{games}, counted for {player}", games=text, player=player_name(owner))
        return text

    def _add(self, name: str) -> None:
        """The last box without a tick makes room, so that the window keeps its height."""
        if unticked := [each for each, own in self._ticks.items() if not own]:
            del self._ticks[unticked[-1]]
        self._count_as_own(name, True)
        self._window.show_anew()

    def _count_as_own(self, name: str, own: bool) -> None:
        services, owner = self._window.services, self._player if own else None
        self._ticks[name] = own

        def failed(error: SweeperError) -> None:
            self._ticks[name] = not own
            if self._window.winfo_exists():
                self._window.failed(error)
            else:
                services.notices.refused(error)

        job = partial(consult, services.home, lambda history: history.count_as_own(name, owner))
        services.disk.submit(job, lambda _none: services.saver.history_changed(), failed)
