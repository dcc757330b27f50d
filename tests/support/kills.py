"""A process that plays and stores games as a window does, and ways to maltreat it.

Run as `python -m support.kills HOME NAME COUNT`. It prints the name of each game as soon as the
game's end is saved, which is from when it may no longer be lost.
"""

import contextlib
import os
import random
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

from sweeper.mines.game import Minesweeper
from sweeper.storage.autosave import Autosave, claim
from sweeper.storage.history.games import History

TESTS = Path(__file__).parents[1]


def store_leftovers(home):
    for slot, record in claim(home, "mines"):
        if Minesweeper.from_record(record).over:
            with History(home) as history:
                history.add(record)
        slot.discard()


def play(home, name, count):
    print("ready", flush=True)
    store_leftovers(home)
    for number in range(count):
        game, slot = Minesweeper("beginner", seed=number), Autosave(home, "mines")
        for index in range(81):
            game.open(divmod(index, 9), 10 * index)
            if game.over:
                break
            slot.sync(game.record, game.now + 5)
        game.record.header["player"] = f"{name}-{number}"
        slot.sync(game.record, None)
        print(game.record.header["player"], flush=True)
        with History(home) as history:
            history.add(game.record)
        slot.discard()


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
    store_leftovers(home)
    with History(home) as history:
        names = [history.record(game.id).header["player"] for game in history.games()]
    with contextlib.closing(sqlite3.connect(home / "history.db")) as db:
        return names, db.execute("PRAGMA integrity_check").fetchone()[0]


if __name__ == "__main__":
    play(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
