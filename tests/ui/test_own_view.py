"""The view in docs/api.md, which uses the public API alone, played in a real window."""

import gc
import re
import tkinter as tk
from pathlib import Path

import pytest

import sweeper

PAGE = Path(sweeper.__file__).parents[1] / "docs" / "api.md"


@pytest.fixture
def view(display):
    (source,) = re.findall(r"(?s)```python\n(import tkinter.*?)```", PAGE.read_text("utf-8"))
    program = {"__name__": "own_view"}
    exec(source, program)
    game = sweeper.Minesweeper(sweeper.Difficulty(rows=2, cols=5, mines=2))
    game.lay([(0, 2), (1, 2)])
    window, faults = tk.Tk(), []
    window.report_callback_exception = lambda _kind, fault, _trace: faults.append(fault)
    view = program["View"](window, game)
    window.update()
    yield view
    window.destroy()
    # Tk objects must be freed on this thread, not by a collection in a later test's worker.
    vars(view).clear()
    del window
    gc.collect()
    assert faults == []


def click(view, cell, button=1):
    view.labels[cell].event_generate(f"<Button-{button}>")
    view.window.update()


def shown(view):
    blanks = {"flat": ".", "raised": "#"}
    signs = "".join(label["text"] or blanks[str(label["relief"])] for label in view.labels.values())
    return signs[:5], signs[5:], view.window.title()


def test_a_win(view):
    click(view, (0, 0))
    click(view, (0, 2), button=3)
    assert shown(view) == (".2F##", ".2###", "playing, 1 mines left")
    click(view, (1, 4))
    assert shown(view) == (".2F2.", ".2F2.", "won, 0 mines left")


def test_a_loss(view):
    click(view, (0, 4), button=3)
    click(view, (1, 2))
    assert shown(view) == ("##*#w", "##X##", "lost, 1 mines left")
