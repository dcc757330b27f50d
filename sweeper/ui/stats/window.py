"""What Best Times and Statistics share: the choice of level and player, and the loading."""

import tkinter as tk
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import Self, TypeVar

from sweeper.errors import SweeperError
from sweeper.game import Category
from sweeper.i18n import _, explain
from sweeper.mines import LEVELS, Rules
from sweeper.record import Record
from sweeper.storage.history import EVERYONE, DamagedError, History, ImportedPlayer, Scope, Who
from sweeper.storage.history.rankings import Level, levels, nearest
from sweeper.storage.players import Player, find_again
from sweeper.text.names import player_name
from sweeper.ui.kit import Chooser, Dialog, LatestOnly, Paragraph, Worker, inform, when_destroyed
from sweeper.ui.kit.table import Table
from sweeper.ui.services.players import consult
from sweeper.ui.services.services import Services

Answer = TypeVar("Answer")


class HistoryWindow(Dialog):
    """Subclasses write `build`, which makes `player_box` and `sheet`, and `load`."""

    player_box: Chooser[Who]
    sheet: "Sheet"

    def __init__(self, services: Services, category: Category) -> None:
        super().__init__(services.theme)
        self.services = services
        self.category = category
        self.player: Who = services.player.current
        self.players = list(services.player.everyone)
        self.imported: list[ImportedPlayer] = []
        self.levels: list[Level] = []
        """The chosen player has games at these levels."""
        self._finds_level = True
        """While this is set, the window moves on from a level that turns out to have no games."""
        # With a thread of its own, a long query never holds up the main window's reading.
        self.reader = Worker(self, self._refused)
        self._questions: dict[str, LatestOnly] = defaultdict(partial(LatestOnly, self.reader))
        self._playing = services.player.current
        when_destroyed(self, services.saver.stored.add(self.refresh))
        when_destroyed(self, services.player.changed.add(self._follow_player))

    @classmethod
    def open(cls, services: Services, category: Category, who: Who | None = None) -> Self:
        """Show the one window of this kind. Without `who`, an open one keeps its player."""
        shown = cls.find(services.theme)
        window = shown or cls(services, category)
        window.turn_to(category, window.player if who is None else who)
        if shown:
            shown.raise_again()
        return shown or window.present()

    def rebuild(self) -> None:
        # The first queries were asked by `open`, and run while the widgets are made.
        if self.body.children:
            self.refresh()
        super().rebuild()
        self.show_choices()

    def accept(self) -> None:
        if isinstance(focus := self.focus_lastfor(), ttk.Radiobutton | ttk.Checkbutton):
            focus.invoke()
        elif isinstance(focus, Table):
            focus.activate()

    @property
    def scope(self) -> Scope:
        return Scope(self.category, self.player)

    @property
    def person(self) -> Player:
        """This is the chosen player if that is somebody here, or else the one who is playing."""
        return self.player if isinstance(self.player, Player) else self.services.player.current

    def load(self) -> None:
        """Ask for what the sheet is to show."""
        raise NotImplementedError

    def refresh(self) -> None:
        who = self.player

        def choices(history: History) -> tuple[list[Level], list[Player], list[ImportedPlayer]]:
            return levels(history, who), history.players(), history.imported_players()

        self.ask(choices, self._got_choices, "choices")
        self.load()

    def ask(
        self,
        query: Callable[[History], Answer],
        done: Callable[[Answer], object],
        topic: str = "sheet",
    ) -> None:
        """Read the history off the Tk thread. Only the last question on a topic is answered."""
        job = partial(consult, self.services.home, query)
        self._questions[topic].ask(job, done, lambda error: self.sheet.show_problem(error))

    def change(self, action: Callable[[History], object]) -> None:
        """Write to the history, and have every window that shows it look again."""
        saver = self.services.saver
        self.services.consult(action, lambda _none: saver.history_changed(), self._refused)

    def with_record(self, game_id: int, use: Callable[[Record], object]) -> None:
        query = partial(History.record, game_id=game_id)
        self.reader.submit(partial(consult, self.services.home, query), use)

    def watch(self, game_id: int) -> None:
        self.with_record(game_id, self.services.navigator.watch_replay)

    def show_page(self, page: tk.Widget, has_games: bool) -> None:
        if has_games:
            self.sheet.show(page)
        elif self.scope.period:
            self.say_empty(_("No games in this period"), _("Play one now, or look at all time."))
        else:
            self.say_empty(_("No games yet"), _("Play a few, and your progress will show here."))

    def say_empty(self, heading: str, text: str) -> None:
        """Somebody who has only imported games is told where those are."""
        if self.imported and not self.levels:
            heading = _("No games yet")
            text = _("Imported games stand under their players' names, in the list of players.")
        self.sheet.say(heading, text)

    def _refused(self, error: SweeperError) -> None:
        if self.winfo_exists():
            self.show_choices()
            inform(self.theme, self, _("That did not work"), explain(error))
        else:
            self.services.notices.refused(error)

    # The choice of level and player

    def has_games(self, level: Level) -> bool:
        """Tell whether this window has something to show of a level that was played."""
        return True

    def categories(self) -> list[Category]:
        """Return the levels to choose from."""
        usual = ("beginner", "intermediate", "expert") if not isinstance(self.player, str) else ()
        categories = {Rules(LEVELS[name]) for name in usual} | {self.category}
        categories.update(level.category for level in self.levels)
        return sorted(categories, key=lambda category: category.order)

    def turn_to(self, category: Category, who: Who) -> None:
        self.category = category
        self.choose_player(who)

    def choose_category(self, category: Category) -> None:
        self.category = category
        self.load()

    def choose_player(self, who: Who) -> None:
        self.player, self._finds_level = who, True
        self.refresh()

    def show_choices(self) -> None:
        people = self._people()
        self.player_box.show(people, who_name, self.player)
        keep_in_grid(self.player_box, len(people) > 1)

    def _people(self) -> list[Who]:
        people: list[Who] = [*self.players, *(each.name for each in self.imported)]
        if len(people) > 1:
            people.insert(len(self.players), EVERYONE)
        return people

    def _got_choices(self, choices: tuple[list[Level], list[Player], list[ImportedPlayer]]) -> None:
        self.levels, self.players, self.imported = choices
        current = self.services.player.current
        if current.key not in (each.key for each in self.players):
            self.players.append(current)
        if isinstance(self.player, Player):
            self.player = find_again(self.player, self.players)
        if self.player not in self._people():
            self.choose_player(current)
            return
        if self._finds_level:
            self._finds_level = False
            found = nearest(self.category, list(filter(self.has_games, self.levels)))
            if found != self.category:
                self.choose_category(found)
        self.show_choices()

    def _follow_player(self) -> None:
        if self._playing != self.services.player.current:
            self._playing = self.services.player.current
            self.choose_player(self._playing)


def keep_in_grid(widget: tk.Widget, shown: bool) -> None:
    (widget.grid if shown else widget.grid_remove)()


def who_name(who: Who) -> str:
    if isinstance(who, str):
        return _("{name} (imported)", name=player_name(who))
    return player_name(who) if isinstance(who, Player) else _("Everyone")


class Sheet(ttk.Frame):
    """A sheet shows one of its children, or a notice that says why there is nothing to show."""

    def __init__(self, services: Services, parent: tk.Misc, width: int, height: int) -> None:
        super().__init__(parent, width=width, height=height)
        self.grid_propagate(False)
        px = services.theme.px
        self.is_low = height < px(440)
        """On a small screen with large text, a page leaves out its least important chart."""
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self.notice = ttk.Frame(self, style="Card.TFrame")
        middle = ttk.Frame(self.notice, style="Panel.TFrame")
        middle.place(relx=0.5, rely=0.45, anchor="center")
        self._heading = ttk.Label(middle, style="Panel.Heading.TLabel")
        self._heading.grid()
        self._text = Paragraph(middle, services.theme, 380, style="Panel.Muted.TLabel")
        self._text["justify"] = "center"
        self._text.grid(pady=(px(6), px(12)))
        rescue = services.navigator.offer_rescue
        self._rescue = ttk.Button(middle, text=_("Rescue History…"), command=rescue)

    def show(self, child: tk.Widget) -> None:
        # The others are taken off the screen, or Tab would stop in them.
        for other in self.grid_slaves():
            if other is not child:
                other.grid_forget()
        child.grid(row=0, column=0, sticky="nsew")

    def say(self, heading: str, text: str) -> None:
        self._heading["text"] = heading
        self._text.show(text)
        self._rescue.grid_forget()
        self.show(self.notice)

    def show_problem(self, problem: SweeperError) -> None:
        self.say(_("The history cannot be read"), explain(problem))
        if isinstance(problem, DamagedError):
            self._rescue.grid()
