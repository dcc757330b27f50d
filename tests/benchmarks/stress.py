"""Random use of the window, and a thousand games, with a check for faults and for growth.

It takes minutes. A number after the script's name replaces the 100,000 actions, and a second
one the seed.
"""

import sys
import tempfile
import traceback
from pathlib import Path

from support.figures import amount, report
from support.launching import megabytes
from support.leaks import holdings, play
from support.monkey import Monkey
from support.window import open_app
from sweeper.storage.paths import data_dir
from sweeper.ui.main_window import MainWindow

ACTIONS = amount(100_000, 10)


def main(actions=ACTIONS, seed=1):
    app, faults = open_app(data_dir(), MainWindow.show_mines), []

    def fault(*details):
        faults.append(details[1])
        traceback.print_exception(*details)

    app.root.report_callback_exception = fault
    # With no window manager, Tk gives the focus to the window under the pointer. It can crash
    # after such a window has lost the pointer and then closed, so the pointer waits in a corner.
    app.root.event_generate("<Motion>", warp=True, x=9999, y=9999)
    play(app, amount(100, 1))
    before, memory = holdings(app), megabytes()
    play(app, amount(1000, 1))
    for name, after in holdings(app).items():
        report(f"growth over 1,000 games: {name}", after - before[name], at_most=0)
    report(f"  memory, from {memory:.0f} MB", megabytes() - memory, "MB")
    with tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(app, seed, Path(folder))
        monkey.run(actions)
    name = f"errors in {actions:,} random actions, with {monkey.checks:,} checks of the picture"
    report(name, len(faults), at_most=0)
    print("Windows used:", ", ".join(sorted(monkey.windows_seen)))
    app.close()
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
