"""Import Folder: progress, then the counts, the reasons, and whose games they are."""

import threading
import tkinter as tk
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError, printable
from sweeper.formats.reading import EXTENSIONS, is_game_file, read_game
from sweeper.i18n import _, explain, plural
from sweeper.storage.history import History
from sweeper.storage.importing import Counts, Reader, import_paths
from sweeper.storage.players import FIRST
from sweeper.text.names import player_name
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.timers import Timer
from sweeper.ui.kit.worker import Worker
from sweeper.ui.services.file_dialogs import ask_path
from sweeper.ui.services.services import Services

_WIDTH = 480
_MOST_REASONS = 1000
_MOST_PLAYERS = 4
_REFRESH_MS = 100


def import_folder(services: Services) -> None:
    window = ImportWindow.find(services.theme)
    if window and window.running:
        window.raise_again()
    elif folder := ask_path(services, services.theme.root, "folder", _("Import Folder")):
        ImportWindow(services, folder).present()


class _Batch:
    """The work itself, which knows nothing of Tk. The window only reads its fields."""

    def __init__(self, home: Path, folder: Path) -> None:
        self.counts = Counts()
        self.reasons: list[SweeperError] = []
        self.stop = threading.Event()
        self._home = home
        self._folder = folder

    def run(self) -> set[str]:
        """Returns the players who are counted as the user."""
        reader = Reader(read_game, is_game_file)
        with History(self._home) as history:
            import_paths(history, [self._folder], reader, self.counts, self._refuse, self._carry_on)
            return {player.name for player in history.imported_players() if player.owner}

    def _carry_on(self) -> bool:
        return not self.stop.is_set()

    def _refuse(self, error: SweeperError) -> None:
        if len(self.reasons) < _MOST_REASONS:
            # The error itself would keep the whole file in memory, through its traceback.
            bare = type(error)(error.template, **error.values)
            self.reasons.append(bare.at(file=error.file, line=error.line))


class ImportWindow(Dialog):
    def __init__(self, services: Services, folder: Path) -> None:
        super().__init__(services.theme)
        self.services = services
        self.running = True
        self._folder = folder
        self._batch = batch = _Batch(services.home, folder)
        self._problem: SweeperError | None = None
        self._players: dict[str, tk.BooleanVar] = {}
        self._refresh = Timer(self, self._show_progress)
        self.bind("<Destroy>", self._destroyed, add=True)
        # Its own thread: the saving of games never waits for an import.
        Worker(self, self._failed).submit(batch.run, self._finished)

    def build(self, body: ttk.Frame) -> None:
        self.title(_("Import Folder"))
        ttk.Frame(body, width=self.theme.px(_WIDTH)).pack()
        self._label(body, self._heading(), "Heading.TLabel")
        place = printable(self._folder)
        self._label(body, place if len(place) <= 60 else "…" + place[-59:], "Small.TLabel", 2)
        if self.running:
            self._build_progress(body)
        else:
            self._build_outcome(body)
        row = self.buttons(body, (_("Cancel") if self.running else _("Close"), self.close))
        row.pack(fill="x", pady=(self.theme.px(16), 0))
        self.first_focus = row.winfo_children()[0]

    def accept(self) -> None:
        if not self.running:
            self.close()

    def close(self) -> None:
        """The first call stops a running import, which then shows how far it came."""
        if self.running and not self._batch.stop.is_set():
            self._batch.stop.set()
        else:
            super().close()

    def _destroyed(self, event: "tk.Event[tk.Misc]") -> None:
        if str(event.widget) == str(self):
            self._batch.stop.set()

    def _heading(self) -> str:
        counts = self._batch.counts
        if self.running:
            return _("Importing games")
        if counts.cancelled or self._problem:
            return _("The import was stopped")
        return _("The import is done") if counts.total or counts.refused else _("No games found")

    def _build_progress(self, body: ttk.Frame) -> None:
        self._bar = ttk.Progressbar(body)
        self._bar.pack(fill="x", pady=(self.theme.px(16), 0))
        self._progress = self._label(body, "", "Muted.TLabel", 6)
        self._show_progress()

    def _show_progress(self) -> None:
        counts = self._batch.counts
        self._bar.configure(maximum=counts.total or 1, value=counts.done)
        if counts.done:
            text = _("File {done} of {total}", done=counts.done, total=counts.total)
        else:
            text = _("Looking for replays: {total} so far", total=counts.total)
        self._progress.configure(text=text)
        self._refresh.start(_REFRESH_MS)

    def _build_outcome(self, body: ttk.Frame) -> None:
        counts = self._batch.counts
        if counts.total or counts.refused or counts.cancelled:
            self._build_counts(body)
        elif not self._problem:
            known = " ".join(EXTENSIONS)
            self._label(body, _("Sweeper reads these kinds of file: {known}", known=known), gap=12)
        if counts.cancelled:
            note = _("The added games stay. Import the folder again to go on.")
            self._label(body, note, "Muted.TLabel", 10)
        if counts.unplayed:
            note = plural(
                counts.unplayed,
                "{n} file holds a board but no game. Open it to play it.",
                "{n} files hold a board but no game. Open one to play it.",
            )
            self._label(body, note, "Muted.TLabel", 10)
        if self._batch.reasons:
            self._build_reasons(body)
        if self._players:
            self._build_players(body)
        if self._problem:
            self._label(body, explain(self._problem), "Error.TLabel", 12)

    def _build_counts(self, body: ttk.Frame) -> None:
        px, counts = self.theme.px, self._batch.counts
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
        theme, batch = self.theme, self._batch
        palette, px = theme.palette, theme.px
        lines = [self._reason(error) for error in batch.reasons]
        if more := batch.counts.refused - len(lines):
            lines.append(_("…and {more} more", more=more))
        self._label(body, _("Why files were refused"), "Bold.TLabel", 14)
        frame = ttk.Frame(body)
        frame.pack(fill="x", pady=(px(4), 0))
        self.reasons = text = tk.Text(frame, width=1, height=min(2 * len(lines), 6), wrap="word")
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
        text.pack(side="left", fill="x", expand=True)

    def _reason(self, error: SweeperError) -> str:
        """With the inner folders, as files of one name may lie in several."""
        inner = Path(error.file or "").parent
        if inner == self._folder or not inner.is_relative_to(self._folder):
            return explain(error)
        return f"{printable(inner.relative_to(self._folder).as_posix())}/{explain(error)}"

    def _build_players(self, body: ttk.Frame) -> None:
        self._label(body, _("Which of these players is you?"), "Bold.TLabel", 14)
        note = _("Their games then count in your best times. The others are listed apart.")
        self._label(body, note, "Small.TLabel", 2)
        for name, own in self._players.items():
            games = self._batch.counts.players[name]
            shown = player_name(name)
            text = plural(games, "{name} ({n} game)", "{name} ({n} games)", name=shown)
            ttk.Checkbutton(
                body, text=text, variable=own, command=partial(self._count_as_own, name)
            ).pack(anchor="w")
        if more := len(self._batch.counts.players) - len(self._players):
            self._label(body, _("…and {more} more, in Statistics", more=more), "Small.TLabel", 2)

    def _label(self, body: ttk.Frame, text: str, style: str = "TLabel", gap: int = 0) -> ttk.Label:
        px = self.theme.px
        label = ttk.Label(body, text=text, style=style, wraplength=px(_WIDTH))
        label.pack(fill="x", pady=(px(gap), 0))
        return label

    def _count_as_own(self, name: str) -> None:
        services, own = self.services, self._players[name].get()

        def count() -> None:
            with History(services.home) as history:
                history.count_as_own(name, FIRST if own else None)

        def failed(error: SweeperError) -> None:
            if self.winfo_exists():
                self._players[name].set(not own)
                self._failed(error)
            else:
                services.notices.refused(error)

        services.disk.submit(count, lambda _none: services.saver.history_changed(), failed)

    def _finished(self, own: set[str]) -> None:
        busiest = self._batch.counts.players.most_common(_MOST_PLAYERS)
        self._players = {name: tk.BooleanVar(self, name in own) for name, _games in busiest}
        self._show_outcome()

    def _failed(self, error: SweeperError) -> None:
        self._problem = error
        self._show_outcome()

    def _show_outcome(self) -> None:
        self.running = False
        self._refresh.cancel()
        self.rebuild()
        # The window has grown, perhaps past the foot of the screen.
        self.update_idletasks()
        lowest = self.winfo_screenheight() - self.winfo_reqheight() - self.theme.px(72)
        if lowest < self.winfo_y() < self.winfo_screenheight():
            self.geometry(f"+{self.winfo_x()}+{max(lowest, 0)}")
        self.services.saver.history_changed()


def _scroll(text: tk.Text, rows: int, _event: object) -> str:
    text.yview_scroll(rows, "units")
    return "break"
