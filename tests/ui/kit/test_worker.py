"""Answers from another thread."""

import re
import tkinter as tk
from pathlib import Path

import pytest

import sweeper
from sweeper.errors import SweeperError
from sweeper.ui.kit import PhotoImage, StringVar, Worker


def test_no_answer_arrives_after_one_that_closed_the_window(app):
    window, told = tk.Toplevel(app.root), []
    worker = Worker(window)
    worker.submit(lambda: "first", told.append)
    worker.submit(lambda: None, lambda _none: window.destroy())
    worker.submit(lambda: "late", told.append)
    worker.wait(20)
    worker.deliver()
    assert told == ["first"]


@pytest.mark.parametrize("kind", [PhotoImage, StringVar])
def test_a_job_that_frees_a_tk_object_does_not_wait_for_the_tk_thread(app, kind):
    root, held, finished = app.root, [kind(master=app.root)], []
    name, worker = str(held[0]), Worker(root)

    def exists():
        return name in root.image_names() or bool(root.tk.call("info", "exists", name))

    def wait_for_the_job():
        worker.submit(lambda: (held.clear(), finished.append(True)))
        worker.wait(5)
        finished.append("waited")
        root.quit()

    assert exists()
    root.after(0, wait_for_the_job)
    root.mainloop()
    worker.deliver()
    assert (finished, exists()) == ([True, "waited"], False)


def test_the_window_makes_no_tk_object_that_only_its_thread_may_free():
    made = re.compile(r"\b(tk\.(PhotoImage|\w+Var)|font\.Font)\(")
    files = Path(sweeper.__file__).parent.rglob("*.py")
    assert [file.name for file in files if made.search(file.read_text(encoding="utf-8"))] == []


def test_a_window_that_has_closed_gets_no_answer_but_its_error_is_still_told(app):
    def refuse():
        raise SweeperError("the disk is full")

    window, told, refusals = tk.Toplevel(app.root), [], []
    worker = Worker(app.root, refusals.append)
    worker.submit(lambda: "answer", told.append, told.append, window)
    worker.submit(refuse, told.append, told.append, window)
    window.destroy()
    worker.wait(20)
    worker.deliver()
    assert (told, [str(each) for each in refusals]) == ([], ["the disk is full"])
