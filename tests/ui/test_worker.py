"""Answers from another thread."""

import tkinter as tk

from sweeper.ui.kit.worker import Worker


def test_no_answer_arrives_after_one_that_closed_the_window(app):
    window, told = tk.Toplevel(app.root), []
    worker = Worker(window)
    worker.submit(lambda: "first", told.append)
    worker.submit(lambda: None, lambda _none: window.destroy())
    worker.submit(lambda: "late", told.append)
    worker.wait(20)
    worker.deliver()
    assert told == ["first"]
