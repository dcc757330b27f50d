import gc
import os
import threading
import tkinter as tk

import pytest

from support.display import NoDisplayError, virtual_display
from support.window import pump
from sweeper.ui.main_window import MainWindow


@pytest.fixture(scope="session")
def display():
    try:
        with virtual_display():
            # The collection after each test then skips the imported modules.
            gc.collect()
            gc.freeze()
            yield
    except NoDisplayError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))


@pytest.fixture
def launch(display, home):
    """Opens real main windows. A test fails if any Tk callback or worker in them raised."""
    apps, faults = [], []

    def open_app(fill=MainWindow.show_mines, **options):
        root = tk.Tk()
        app = MainWindow(root, home, **options)
        root.report_callback_exception = lambda _kind, fault, _trace: faults.append(fault)
        apps.append(app)
        fill(app)
        root.update()
        root.focus_force()
        pump(app)
        return app

    yield open_app
    while apps:
        app = apps.pop()
        if app.screen:
            # Otherwise ttk's pending notice of a new style would run in the next test's window.
            app.root.update_idletasks()
            # A window that overwrites tkinter's own `_name` would be left behind when it closes.
            faults += [
                AssertionError(f"{child} has closed, but is still listed")
                for child in app.root.children.values()
                if not child.winfo_exists()
            ]
            app.close_anyway()
    app = None
    # Tcl aborts if the next test's worker is the one to collect this test's interpreter.
    for thread in threading.enumerate():
        if thread.name.endswith("(_serve)"):
            thread.join(2)
    gc.collect()
    if faults:
        raise faults[0]


@pytest.fixture
def app(launch):
    return launch()
