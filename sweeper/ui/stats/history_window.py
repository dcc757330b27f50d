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
from sweeper.mines.rules import LEVELS, Rules
from sweeper.record import Record
from sweeper.storage.history.games import History, ImportedPlayer
from sweeper.storage.history.scope import EVERYONE, Scope, Who
from sweeper.storage.history.top_ten import Level, levels, nearest
from sweeper.storage.players import Player, find_again
from sweeper.text.names import player_name
from sweeper.ui.kit.dialog import Dialog, inform
from sweeper.ui.kit.timers import when_destroyed
from sweeper.ui.kit.widgets import Chooser
from sweeper.ui.kit.worker import LatestOnly, Worker
from sweeper.ui.services.players import consult
from sweeper.ui.services.services import Services

Answer = TypeVar("Answer")


class HistoryWindow(Dialog):
    """Subclasses write `build`, which calls `make_player_boxes`, and `load`, which calls `ask`."""

    def __init__(self, services: Services, category: Category) -> None:
        super().__init__(services.theme)
        self.services = services
        self.category = category
        self.player: Who = services.player.current
        self.problem: SweeperError | None = None
        """Why the history could not be read the last time."""
        self.levels: list[Level] = []
        """Those that the chosen player has played."""
        self._players = list(services.player.everyone)
        self.imported: list[ImportedPlayer] = []
        self._finds_level = True
        """Whether to leave the level if it turns out to have no games."""
        # With a thread of its own, a long query never holds up the storing of a game.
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
        window.category = category
        # The queries run while the widgets are made.
        window._choose_player(window.player if who is None else who)
        if shown:
            shown.raise_again()
        return shown or window.present()

    def destroy(self) -> None:
        for question in self._questions.values():
            question.drop()
        super().destroy()

    @property
    def scope(self) -> Scope:
        return Scope(self.category, self.player)

    def load(self) -> None:
        raise NotImplementedError

    def show(self) -> None:
        """Put what was loaded, or the problem, on the screen."""
        raise NotImplementedError

    def refresh(self) -> None:
        who = self.player

        def choices(history: History) -> tuple[list[Level], list[Player], list[ImportedPlayer]]:
            return levels(history, who), history.players(), history.imported_players()

        self.ask("choices", choices, self._got_choices)
        self.load()

    def ask(
        self, topic: str, query: Callable[[History], Answer], done: Callable[[Answer], object]
    ) -> None:
        """Read the history off the Tk thread. Only the last question on a topic is answered."""

        def answered(answer: Answer) -> None:
            self.problem = None
            done(answer)

        self._questions[topic].ask(
            partial(consult, self.services.home, query), answered, self._unreadable
        )

    def change(self, action: Callable[[History], object]) -> None:
        """Write to the history, and have every window that shows it look again."""
        job, saver = partial(consult, self.services.home, action), self.services.saver
        self.services.disk.submit(job, lambda _none: saver.history_changed(), self._refused)

    def replay(self, game_id: int | None) -> None:
        self._with_record(game_id, self.services.navigator.watch_replay)

    def export(self, game_id: int | None) -> None:
        self._with_record(game_id, partial(self.services.navigator.export, self))

    def try_again(self, game_id: int | None) -> None:
        self._with_record(game_id, self.services.navigator.try_again)

    def _with_record(self, game_id: int | None, use: Callable[[Record], object]) -> None:
        if game_id is not None:
            query = partial(History.record, game_id=game_id)
            self.reader.submit(partial(consult, self.services.home, query), use)

    def _unreadable(self, error: SweeperError) -> None:
        self.problem = error
        self.show()

    def _refused(self, error: SweeperError) -> None:
        if self.winfo_exists():
            self.show_choices()
            inform(self.theme, self, _("That did not work"), explain(error))
        else:
            self.services.notices.refused(error)

    # The choice of level and player

    def has_games(self, level: Level) -> bool:
        """Whether this window has something to show of a level that was played."""
        return True

    def categories(self) -> list[Category]:
        """The levels to choose from."""
        usual = ("beginner", "intermediate", "expert") if not isinstance(self.player, str) else ()
        categories = {Rules(LEVELS[name]) for name in usual} | {self.category}
        categories.update(level.category for level in self.levels)
        return sorted(categories, key=lambda category: category.order)

    def choose_category(self, category: Category) -> None:
        self.category = category
        self.load()

    def make_player_boxes(self, list_parent: tk.Misc, tick_parent: tk.Misc) -> None:
        """The caller grids them. They are shown only while there is something to choose."""
        self.player_box: Chooser[Who] = Chooser(list_parent, self._choose_player, width=18)
        self.own_box = ttk.Checkbutton(
            tick_parent, text=_("Count as mine"), command=self._toggle_own
        )

    def show_choices(self) -> None:
        people = self._people()
        self.player_box.offer(people, who_name, self.player)
        self.own_box.state(["!alternate", "selected" if self._counted() else "!selected"])
        imported = isinstance(self.player, str)
        for box, shown in (self.player_box, len(people) > 1), (self.own_box, imported):
            (box.grid if shown else box.grid_remove)()

    def _people(self) -> list[Who]:
        people: list[Who] = [*self._players, *(each.name for each in self.imported)]
        if len(people) > 1:
            people.insert(len(self._players), EVERYONE)
        return people

    def _got_choices(self, choices: tuple[list[Level], list[Player], list[ImportedPlayer]]) -> None:
        self.levels, self._players, self.imported = choices
        current = self.services.player.current
        if current.key not in (each.key for each in self._players):
            self._players.append(current)
        if isinstance(self.player, Player):
            self.player = find_again(self.player, self._players)
        if self.player not in self._people():
            self._choose_player(current)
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
            self._choose_player(self._playing)

    def _choose_player(self, who: Who) -> None:
        self.player, self._finds_level = who, True
        self.refresh()

    def _counted(self) -> bool:
        owners = (each.owner for each in self.imported if each.name == self.player)
        return self.services.player.current in owners

    def _toggle_own(self) -> None:
        name, owner = self.player, None if self._counted() else self.services.player.current
        if isinstance(name, str):
            self.change(lambda history: history.count_as_own(name, owner))


def who_name(who: Who) -> str:
    if isinstance(who, str):
        return _("{name} (imported)", name=player_name(who))
    return player_name(who) if isinstance(who, Player) else _("Everyone")
