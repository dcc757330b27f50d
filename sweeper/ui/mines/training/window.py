"""What both training windows share: one player's results, read and written off the Tk thread."""

from collections.abc import Callable
from typing import TypeVar

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.storage.history import History
from sweeper.storage.players import Player
from sweeper.ui.kit import Dialog, Paragraph, Worker, sizing, when_destroyed
from sweeper.ui.mines.training.quiz import Quiz
from sweeper.ui.services.services import Services

Answer = TypeVar("Answer")


class TrainingWindow(Dialog):
    stretches = True
    padding = 0

    def __init__(self, services: Services) -> None:
        super().__init__(services.theme)
        self.services = services
        self.quiz: Quiz | None = None
        self.closed = False
        # With a thread of its own, no review in another window can hold up the next position.
        self.solver = Worker(self, services.notices.refused)
        self._player = services.player.current
        self._problem = Paragraph(self, self.theme, 380, style="Error.TLabel")
        when_destroyed(self, services.player.changed.add(self._player_changed))

    def destroy(self) -> None:
        self.closed = True
        if self.quiz:
            self.quiz.close()
        super().destroy()

    def rebuild(self) -> None:
        """Keep the window's size and place, which a new board would change to suit itself."""
        geometry = self.geometry()
        stays = self.state() == "normal" and not sizing.maximised(self.theme, self)
        super().rebuild()
        if stays:
            self.geometry(geometry)

    def set_title(self, title: str) -> None:
        self.title(f"{title} – {self._player.name}" if self._player.name else title)

    def store(self, job: Callable[[History, Player], object]) -> None:
        """The saver keeps a result until the history takes it, even after this window closes."""
        player = self._player
        self.services.saver.write(lambda history: job(history, player))

    def read(
        self, job: Callable[[History, Player], Answer], done: Callable[[Answer], object]
    ) -> None:
        home, player = self.services.home, self._player

        def run() -> Answer:
            with History(home) as history:
                return job(history, player)

        def answered(answer: Answer) -> None:
            if not self.closed:
                done(answer)

        self.services.disk.submit(run, answered, self.history_failed)

    def history_failed(self, error: SweeperError) -> None:
        """Training goes on without the history, under a line that says so."""
        if self.closed:
            self.services.notices.refused(error)
            return
        self._problem.show(_("Your earlier results cannot be read. {cause}", cause=explain(error)))
        self._problem.pack(fill="x", padx=self.theme.px(8), pady=self.theme.px(8))
        if self.body.winfo_manager():
            self.body.pack(after=self._problem)

    def _player_changed(self) -> None:
        player = self.services.player.current
        if player.key == self._player.key:
            self._player = player
            self.rebuild()
        else:
            self.close()
