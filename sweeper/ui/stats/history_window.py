"""What both windows do: choose a difficulty and a player, load, and replay or export a game."""

import tkinter as tk
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import Generic, Self, TypeVar

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.mines.difficulty import LEVELS
from sweeper.record import Record
from sweeper.storage.history import History, ImportedPlayer
from sweeper.storage.players import FIRST, Player
from sweeper.storage.scope import Scope
from sweeper.storage.subject import Subject
from sweeper.text.names import player_name, subject_name
from sweeper.ui.kit.dialog import Dialog, inform
from sweeper.ui.kit.worker import LatestOnly, Worker
from sweeper.ui.services.services import Services

Answer = TypeVar("Answer")
Choice = TypeVar("Choice")


class HistoryWindow(Dialog):
    """Subclasses write `build`, which calls `filters`, and `load`, which calls `ask`."""

    def __init__(self, services: Services, subject: Subject) -> None:
        super().__init__(services.theme)
        self.services = services
        self.subject = subject
        self.player: Player | str = FIRST
        self.problem: SweeperError | None = None
        """Why the history could not be read the last time."""
        self.player_list: list[ImportedPlayer] = []
        self._subjects: list[Subject] = []
        # A thread of its own, so that a long query never holds up the storing of a game.
        self.reader = Worker(self, self._refused)
        self._questions: dict[str, LatestOnly] = defaultdict(partial(LatestOnly, self.reader))
        self._unsubscribe = services.saver.stored.add(self.refresh)

    @classmethod
    def open(cls, services: Services, subject: Subject) -> Self:
        """Show the one window of this kind, turned to a subject."""
        if window := cls.find(services.theme):
            window.subject = subject
            window.refresh()
            window.raise_again()
            return window
        window = cls(services, subject)
        # The queries run while the widgets are made.
        window.refresh()
        return window.present()

    def destroy(self) -> None:
        for question in self._questions.values():
            question.drop()
        self._unsubscribe()
        super().destroy()

    @property
    def scope(self) -> Scope:
        return Scope(self.subject, self.player)

    def load(self) -> None:
        raise NotImplementedError

    def show(self) -> None:
        """Put what was loaded, or the problem, on the screen."""
        raise NotImplementedError

    def refresh(self) -> None:
        player = self.player
        self.ask("choices", lambda h: (h.subjects(player), h.imported_players()), self._got_choices)
        self.load()

    def ask(
        self, topic: str, query: Callable[[History], Answer], done: Callable[[Answer], object]
    ) -> None:
        """Read the history off the Tk thread. Only the last question on a topic is answered."""
        home = self.services.home

        def job() -> Answer:
            with History(home) as history:
                return query(history)

        def answered(answer: Answer) -> None:
            self.problem = None
            done(answer)

        self._questions[topic].ask(job, answered, self._unreadable)

    def change(self, action: Callable[[History], object]) -> None:
        """Write to the history, and have every window that shows it look again."""
        home, saver = self.services.home, self.services.saver

        def job() -> None:
            with History(home) as history:
                action(history)

        self.services.disk.submit(job, lambda _none: saver.history_changed(), self._refused)

    def replay(self, game_id: int | None) -> None:
        self._with_record(game_id, self.services.navigator.watch_replay)

    def export(self, game_id: int | None) -> None:
        self._with_record(game_id, partial(self.services.navigator.export, self))

    def _with_record(self, game_id: int | None, use: Callable[[Record], object]) -> None:
        home = self.services.home

        def job(game_id: int) -> Record:
            with History(home) as history:
                return history.record(game_id)

        if game_id is not None:
            self.reader.submit(partial(job, game_id), use)

    def _unreadable(self, error: SweeperError) -> None:
        self.problem = error
        self.show()

    def _refused(self, error: SweeperError) -> None:
        if self.winfo_exists():
            self._show_choices()
            inform(self.theme, self, _("That did not work"), explain(error))
        else:
            self.services.notices.refused(error)

    def problem_text(self) -> tuple[str, str] | None:
        return (_("The history cannot be read"), explain(self.problem)) if self.problem else None

    # The choice of subject and player

    def filters(self, parent: tk.Misc) -> ttk.Frame:
        """A row for the caller to place."""
        row, px = ttk.Frame(parent), self.theme.px
        self.subject_box: Chooser[Subject] = Chooser(row, self._chose_subject, width=21)
        self.subject_box.grid(row=0, column=0, sticky="ew")
        self.player_box: Chooser[Player | str] = Chooser(row, self._chose_player, width=20)
        self.player_box.grid(row=0, column=1, sticky="ew", padx=(px(8), 0))
        self.own_box = ttk.Checkbutton(row, text=_("Count as mine"), command=self._toggle_own)
        self.own_box.grid(row=0, column=2, padx=(px(8), 0))
        row.columnconfigure((0, 1), weight=1)
        self._show_choices()
        return row

    def _got_choices(self, choices: tuple[list[Subject], list[ImportedPlayer]]) -> None:
        self._subjects, self.player_list = choices
        if isinstance(self.player, str) and not self._subjects:
            self._chose_player(FIRST)
        self._show_choices()

    def _show_choices(self) -> None:
        levels = map(Subject, LEVELS.values()) if self.player == FIRST else ()
        subjects = sorted(
            {*levels, *self._subjects, self.subject}, key=lambda subject: subject.order
        )
        self.subject_box.offer(subjects, subject_name, self.subject)
        names: list[Player | str] = [FIRST, *(player.name for player in self.player_list)]
        self.player_box.offer(names, player_name, self.player)
        self.own_box.state(["!alternate", "selected" if self._counted() else "!selected"])
        for box, shown in (
            (self.player_box, names[1:]),
            (self.own_box, isinstance(self.player, str)),
        ):
            (box.grid if shown else box.grid_remove)()

    def _counted(self) -> bool:
        return any(player.owner for player in self.player_list if player.name == self.player)

    def _chose_subject(self, subject: Subject) -> None:
        self.subject = subject
        self.load()

    def _chose_player(self, player: Player | str) -> None:
        def turn_to(subjects: list[Subject]) -> None:
            self.player = player
            if isinstance(player, str) and subjects and self.subject not in subjects:
                self.subject = subjects[0]
            self.refresh()

        self.ask("player", lambda history: history.subjects(player), turn_to)

    def _toggle_own(self) -> None:
        player, own = self.player, not self._counted()
        if isinstance(player, str):
            self.change(lambda history: history.count_as_own(player, FIRST if own else None))


class Chooser(ttk.Combobox, Generic[Choice]):
    """A drop-down list of values that are not their own names."""

    def __init__(self, parent: tk.Misc, chosen: Callable[[Choice], object], width: int) -> None:
        super().__init__(parent, state="readonly", width=width, height=16)
        self._choices: Sequence[Choice] = ()

        def selected(_event: object) -> None:
            self.selection_clear()
            chosen(self._choices[self.current()])

        self.bind("<<ComboboxSelected>>", selected)

    def offer(self, choices: Sequence[Choice], name: Callable[[Choice], str], now: Choice) -> None:
        self._choices = choices
        self["values"] = [name(choice) for choice in choices]
        if now in choices:
            self.current(choices.index(now))
