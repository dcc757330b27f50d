"""Asks for the name of a player or a skin, and stays open until the name has been accepted."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import Generic, NamedTuple, TypeVar

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.paragraph import Paragraph
from sweeper.ui.services.services import Services

Named = TypeVar("Named")
_WIDTH = 380


class Question(NamedTuple):
    title: str
    label: str
    verb: str
    suggestion: str = ""
    note: str = ""


class NameQuestion(Dialog, Generic[Named]):
    def __init__(
        self,
        services: Services,
        parent: tk.Misc | None,
        question: Question,
        job: Callable[[str], Named],
        done: Callable[[Named], object],
    ) -> None:
        """`job` gets the name, on a worker, and may refuse it. `done` gets its result."""
        super().__init__(services.theme, parent)
        self._services = services
        self._question = question
        self._job = job
        self._done = done
        self._typed = question.suggestion
        self._job_runs = False
        self.entry: ttk.Entry

    def rebuild(self) -> None:
        if self.body.winfo_children():
            self._typed = self.entry.get()
        super().rebuild()

    def build(self, body: ttk.Frame) -> None:
        px, question = self.theme.px, self._question
        self.title(question.title)
        Paragraph(body, self.theme, _WIDTH, question.label).grid(sticky="w")
        self.first_focus = self.entry = ttk.Entry(body)
        self.entry.insert(0, self._typed)
        self.entry.selection_range(0, "end")
        self.entry.grid(sticky="ew", pady=(px(4), px(8)))
        self.note = Paragraph(body, self.theme, _WIDTH, question.note, "Muted.TLabel")
        self.note.grid(row=2, sticky="new")
        lines = 2 if question.note else 1
        body.rowconfigure(2, minsize=lines * self.theme.line_height() + px(12))
        body.columnconfigure(0, minsize=px(_WIDTH))
        row = self.buttons(body, (_("Cancel"), self.close), (question.verb, self.accept))
        row.grid(sticky="ew")

    def accept(self) -> None:
        if not self._job_runs:
            self._job_runs = True
            job = partial(self._job, self.entry.get())
            self._services.disk.submit(job, self._accepted, self._refused)

    def _accepted(self, named: Named) -> None:
        if self.winfo_exists():
            self.close()
        self._done(named)

    def _refused(self, error: SweeperError) -> None:
        self._job_runs = False
        if self.winfo_exists():
            self.note.show(explain(error), "Error.TLabel")
            self.entry.focus_set()
        else:
            self._services.notices.refused(error)
