"""A process that plays games under the real saver, and ways to maltreat it.

Run as `python -m support.kills HOME NAME COUNT`. It prints the name of each game as soon as the
game's end is in its file, which is from when it may no longer be lost.
"""

import contextlib
import os
import random
import sqlite3
import subprocess
import sys
import time
import tkinter as tk
from pathlib import Path

from sweeper.mines import Minesweeper
from sweeper.storage.history import History
from sweeper.storage.players import FIRST
from sweeper.storage.saves import SaveFile
from sweeper.ui.services import saver as saving
from sweeper.ui.services.notices import Notices

TESTS = Path(__file__).parents[1]


def play(home, name, count):
    # The saver needs only timers, which Tcl has without a display.
    root = tk.Tcl()
    root.eval("proc bind args {}")
    root.report_callback_exception = lambda *_fault: os._exit(1)
    saving.AUTOSAVE_MS, saving.RETRY_SECONDS = 1, 0.05
    saver = saving.GameSaver(root, home, Notices(root, home), FIRST)

    def run_while(is_busy):
        root.update()
        while is_busy():
            time.sleep(0.001)
            root.update()

    print("ready", flush=True)
    saver.resume("mines")
    for number in range(count):
        game = Minesweeper("beginner", seed=number)
        game.record.header["name"] = f"{name}-{number}"
        saver.keep(game, lambda: 0)
        for index in range(81):
            # The process's id tells apart the games that two of them end in the same millisecond.
            game.open(divmod(index, 9), os.getpid() + index)
            if game.over:
                break
            saver.changed()
            root.update()
        saver.finish(game)
        run_while(saver.games)
    run_while(lambda: saver.writer.pending or any(game.over for game in saver.games()))
    saver.close()


def tell_of_saved_ends():
    save = SaveFile.save

    def save_and_tell(file, snapshot):
        save(file, snapshot)
        if snapshot.now is None and not file.game.paused:
            print(snapshot.header["name"], flush=True)

    SaveFile.save = save_and_tell


def start(home, name, count):
    command = [sys.executable, "-S", "-m", "support.kills", home, name, str(count)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (TESTS, TESTS.parent)))}
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)


def kill_repeatedly(home, kills):
    """Returns the names of the games that were finished."""
    luck = random.Random(kills)
    finished = []
    for number in range(kills):
        with start(home, f"life{number}", 10**6) as process:
            assert process.stdout.readline() == "ready\n"
            # Every fourth kill comes early, while the leftovers of the last one are being stored.
            if number % 4:
                finished.append(process.stdout.readline().strip())
            time.sleep(0.03 * luck.random())
            assert process.poll() is None
            process.kill()
            finished += [line.strip() for line in process.stdout if line.endswith("\n")]
    return finished


def audit(home):
    """After one more launch: the names of the stored games, and SQLite's word on the file."""
    with start(home, "audit", 0) as process:
        process.communicate()
        assert process.returncode == 0
    with History(home) as history:
        names = [history.record(game.id).header["name"] for game in history.games()]
    with contextlib.closing(sqlite3.connect(home / "history.db")) as db:
        return names, db.execute("PRAGMA integrity_check").fetchone()[0]


if __name__ == "__main__":
    tell_of_saved_ends()
    play(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
