"""Random use of the window, and a thousand games, with a check for faults and for growth.

It takes minutes. A number after the script's name replaces the 100,000 actions, and a second
one the seed.
"""

import gc
import sys
import tempfile
import traceback
from pathlib import Path

from support.figures import report
from support.monkey import Monkey
from support.window import click, key, open_app, pump, win
from sweeper.storage.paths import data_dir
from sweeper.ui.app import App


def holdings(app):
    key(app.root, "F2")
    pump(app)
    gc.collect()
    call, split = app.root.tk.call, app.root.tk.splitlist
    return {
        "memory, KB": int(Path("/proc/self/statm").read_text().split()[1]) * 4,
        "Python objects": len(gc.get_objects()),
        "Tk images": len(app.root.image_names()),
        "Tcl commands": len(split(call("info", "commands"))),
        "timers": len(split(call("after", "info"))),
    }


def play(app, games):
    for number in range(games):
        key(app.root, "F2")
        click(app.screen.table.board, (4, 4))
        if number % 2:
            win(app)
        else:
            click(app.screen.table.board, app.screen.game.board.layout.mine_cells()[0])
            pump(app)


def main(actions=100_000, seed=1):
    app, faults = open_app(data_dir(), App.show_mines), []

    def fault(*details):
        faults.append(details[1])
        traceback.print_exception(*details)

    app.root.report_callback_exception = fault
    play(app, 100)
    before = holdings(app)
    play(app, 1000)
    for name, after in holdings(app).items():
        report(f"growth over 1,000 games, from {before[name]}: {name}", after - before[name])
    with tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(app, seed, Path(folder))
        monkey.run(actions)
    name = f"errors in {actions:,} random actions, with {monkey.checks:,} checks of the picture"
    report(name, len(faults), at_most=0)
    app.close()
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
