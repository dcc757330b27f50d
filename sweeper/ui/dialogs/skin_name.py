"""Asks what to call a skin, and stays open until the name has been accepted."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import NamedTuple

from sweeper.i18n import _, explain
from sweeper.skins.find import SkinEntry
from sweeper.ui.kit.dialog import Dialog
from sweeper.ui.kit.theme import Theme
from sweeper.ui.kit.worker import Worker


class Question(NamedTuple):
    title: str
    text: str
    verb: str
    suggestion: str


class SkinName(Dialog):
    def __init__(
        self,
        theme: Theme,
        parent: tk.Misc,
        question: Question,
        job: Callable[[str], SkinEntry],
        done: Callable[[SkinEntry], object],
    ) -> None:
        """`job` gets the name, on a worker, and may refuse it."""
        super().__init__(theme, parent)
        self._question = question
        self._job = job
        self._done = done
        self._worker = Worker(self, lambda error: self.problem.configure(text=explain(error)))
        self.entry: ttk.Entry
        self._typed = question.suggestion

    def rebuild(self) -> None:
        if self.body.winfo_children():
            self._typed = self.entry.get()
        super().rebuild()

    def build(self, body: ttk.Frame) -> None:
        px, (title, text, verb, _suggestion) = self.theme.px, self._question
        self.title(title)
        ttk.Label(body, text=text, style="Bold.TLabel", wraplength=px(340)).pack(fill="x")
        self.entry = ttk.Entry(body, width=40)
        self.entry.insert(0, self._typed)
        self.entry.selection_range(0, "end")
        self.entry.pack(fill="x", pady=(px(8), px(4)))
        self.first_focus = self.entry
        self.problem = ttk.Label(body, style="Error.TLabel", wraplength=px(340))
        self.problem.pack(fill="x", pady=(0, px(4)))
        self.buttons(body, (_("Cancel"), self.close), (verb, self.accept)).pack(fill="x")

    def accept(self) -> None:
        if not self._worker.pending:
            self._worker.submit(partial(self._job, self.entry.get()), self._finish)

    def _finish(self, skin: SkinEntry) -> None:
        self.close()
        self._done(skin)
