"""The Players window adds, renames and removes players, and exports their games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain, plural
from sweeper.storage.history import History, Holdings
from sweeper.storage.players import LONGEST_NAME, Player, player_of
from sweeper.storage.saves import waiting_games
from sweeper.storage.transfer import Exported, export_all
from sweeper.text.names import player_name
from sweeper.text.transfers import rescue_notes
from sweeper.ui.kit import Dialog, Message, StringVar, Timer, inform, when_destroyed
from sweeper.ui.kit.table import Column, Table
from sweeper.ui.services.file_dialogs import ask_path, suggested_name
from sweeper.ui.services.players import consult
from sweeper.ui.services.services import Services
from sweeper.ui.transfer.importing import import_paths
from sweeper.ui.transfer.job import JobWindow, Page


class PlayersDialog(Dialog):
    def __init__(self, services: Services) -> None:
        super().__init__(services.theme)
        self._services = services
        self._games: dict[Player, int] = {}
        """Each player has the number of their games here, once the history has answered."""
        when_destroyed(self, services.saver.stored.add(self._load))
        when_destroyed(self, services.player.changed.add(self._follow))
        self._load()

    def build(self, body: ttk.Frame) -> None:
        px = self.theme.px
        self.title(_("Players"))
        self.first_focus = self.list = Table[Player](self.theme, body, lambda _row: self.accept())
        self.list.frame.configure(width=px(365), height=8 * (self.theme.line_height() + px(10)))
        self.list.frame.grid(sticky="ns")
        side = ttk.Frame(body)
        side.grid(row=0, column=1, sticky="ns", padx=(px(8), 0))
        commands: dict[str, Callable[[], object]] = {
            _("Add…"): partial(self._ask_name, None),
            _("Rename…"): lambda: self._ask_name(self._chosen()),
            _("Remove…"): lambda: self.ask_to_remove(self._chosen()),
            _("Import Folder…"): self._import_folder,
            _("Export All…"): self._export,
        }
        for place, (text, command) in enumerate(commands.items()):
            ttk.Button(side, text=text, command=command).grid(sticky="sew", pady=px(2), row=place)
        self._remove = side.winfo_children()[2]
        # The spare height sets the buttons for files apart from those for a player.
        side.rowconfigure(3, weight=1, pad=px(10))
        row = self.buttons(body, (_("Close"), self.close), (_("Switch Player"), self.accept))
        row.grid(columnspan=2, sticky="ew", pady=(px(14), 0))
        self._show(self._games)

    def accept(self) -> None:
        player = self._chosen()
        self.close()
        self._services.player.switch(player)

    def _follow(self) -> None:
        self.list.selection_set(())
        self._load()

    def _load(self) -> None:
        self._services.consult(History.game_counts, self._show, self._refused, self)

    def _show(self, games: dict[Player, int]) -> None:
        self._remove["state"] = "normal" if len(games) > 1 else "disabled"
        if not games:
            return
        self._games, current, chosen = games, self._services.player.current, self._chosen()
        rows = {each.key: each for each in games}
        # The history may lack the current player, as when it was moved away.
        rows.setdefault(current.key, current)

        def name(player: Player) -> str:
            name = player_name(player, LONGEST_NAME)
            return _("{name} (playing)", name=name) if player.key == current.key else name

        columns = [
            Column("name", _("Player"), name, anchor="w"),
            Column[Player]("games", _("Games"), lambda player: f"{games.get(player, 0):,}"),
        ]
        self.list.fill(columns, rows, lambda player: "strong" if player.key == current.key else "")
        self.list.choose(chosen.key if chosen.key in rows else current.key)

    def _chosen(self) -> Player:
        return self.list.chosen or self._services.player.current

    def _ask_name(self, player: Player | None) -> None:
        _NameQuestion(self._services, self, player).present(modal=True)

    def _import_folder(self) -> None:
        if folder := ask_path(self._services, self, "folder", _("Import Folder")):
            import_paths(self._services, [folder])

    def _export(self, leaving: Player | None = None) -> None:
        """Export everyone's games, or those of a player who is about to be removed."""
        if chosen := ask_path(self._services, self, "folder", _("Export Games To")):
            # Thousands of files should not be strewn over the desktop, so they get a folder.
            folder = chosen / suggested_name("sweeper-games", "")
            window = _ExportWindow(self._services, self, folder, leaving)
            window.start(partial(export_all, self._services.home, folder, leaving, window.report))
            window.present(modal=True)

    def ask_to_remove(self, player: Player) -> None:
        """The question counts anew, since another window or an import may have added games."""
        confirm = partial(self._confirm, player)
        self._services.consult(partial(_count, player=player), confirm, self._refused, self)

    def _confirm(self, player: Player, counted: tuple[Holdings, int]) -> None:
        services, (holdings, waiting) = self._services, counted

        def remove(history: History) -> bool:
            return _count(history, player) == counted and history.remove_player(player, holdings)

        def ended(removed: bool) -> None:
            if removed:
                services.player.removed(player)
            else:
                self.ask_to_remove(player)

        games = plural(holdings.games + waiting, "{n:,} game", "{n:,} games")
        results = plural(holdings.results, "{n:,} training result", "{n:,} training results")
        text = _(
            "This deletes their {games}, their {results} and any unfinished game. "
            "It cannot be undone.",
            games=games,
            results=results,
        )
        start = partial(services.consult, remove, ended, self._refused)
        choices = (_("Export First…"), partial(self._export, player)), (_("Remove"), start)
        heading = _("Remove {name}?", name=player_name(player))
        Message(self.theme, self, heading, text, *choices, danger=True).present(modal=True)

    def _refused(self, error: SweeperError) -> None:
        parent = self if self.winfo_exists() else None
        inform(self.theme, parent, _("That did not work"), explain(error))


class _NameQuestion(JobWindow[Player]):
    """It stays open until the history has accepted the name."""

    def __init__(self, services: Services, parent: PlayersDialog, player: Player | None) -> None:
        """Without a player to rename, it adds one."""
        super().__init__(services, parent, None)
        self._list_window, self._player = parent, player
        self._typed = StringVar(self, player.name if player else "")

    def page(self) -> Page:
        if self._player:
            heading, verb = _("New name for {name}", name=player_name(self._player)), _("Rename")
            note = _("Their games and best times stay theirs.")
        else:
            heading, verb = _("Add Player"), _("Add and Play")
            note = _("Each player has their own best times, statistics and unfinished game.")
        return Page(heading, "", note, [(_("Cancel"), self.close), (verb, self.accept)])

    def build_more(self, body: ttk.Frame) -> None:
        self.first_focus = self.entry = ttk.Entry(body, textvariable=self._typed)
        self.entry.selection_range(0, "end")
        self.entry.icursor("end")
        self.entry.pack(fill="x", pady=(self.theme.px(8), 0))

    def accept(self) -> None:
        player, name = self._player, self._typed.get()

        def store(history: History) -> Player:
            return history.rename_player(player, name) if player else history.add_player(name)

        if not self.running:
            self.start(partial(consult, self.services.home, store), self.services.disk)

    def ended(self) -> None:
        if self.outcome and self._player:
            self.close()
            self.services.player.renamed(self.outcome)
        elif self.outcome:
            self.close()
            # Under Wine no window had the keyboard after both were closed at once.
            Timer(self._list_window, self._list_window.close).start(100)
            self.services.player.added(self.outcome)


class _ExportWindow(JobWindow[Exported]):
    def __init__(
        self, services: Services, parent: PlayersDialog, folder: Path, leaving: Player | None
    ) -> None:
        super().__init__(services, parent, folder)
        self._list_window, self._leaving = parent, leaving

    def page(self) -> Page:
        if self.running:
            return Page(_("Exporting games"))
        if not self.outcome:
            return Page(_("The export was stopped"))
        games, training_files, rescued = self.outcome
        heading = plural(games, "{n} game was exported", "{n} games were exported")
        text = [_("The history is damaged."), *rescue_notes(rescued)] if rescued else []
        if training_files:
            text.append(_("The results of drills were exported too."))
        note = _("Importing this folder brings them back, on any computer.")
        return Page(heading, " ".join(text), note if games or training_files else "")

    def close(self) -> None:
        """The question about removing a player comes back only if all their games were written."""
        super().close()
        rescued = self.outcome and self.outcome.rescued
        if self._leaving and self.outcome and (not rescued or rescued.complete):
            self._list_window.ask_to_remove(self._leaving)


def _count(history: History, player: Player) -> tuple[Holdings, int]:
    """What the history has of a player, and how many of their games still wait in files."""
    owners = [player_of(game.record).key for game in waiting_games(history.home)]
    return history.holdings(player), owners.count(player.key)
