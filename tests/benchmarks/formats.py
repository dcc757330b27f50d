"""The `import` command beside ms_toollib, its memory, and the costliest files that it accepts."""

import importlib.util
import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from support import replay_files as made
from support.figures import amount, report
from sweeper.formats import encode, parse_game
from sweeper.formats.recording import MAX_EVENTS
from sweeper.mines import Minesweeper
from sweeper.skins.sprites import load_sprites

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples" / "replays"
BOARDS = amount(20, 1)
STEPS_A_CLICK = amount(25, 1)
ROUNDS = amount(3, 1)
FILES = amount(1000, 4)
EVENTS = amount(MAX_EVENTS, 30)

PEER = """
import pathlib, sys, ms_toollib
for path in pathlib.Path(sys.argv[1]).iterdir():
    video = getattr(ms_toollib, path.suffix[1:].title() + "Video")(str(path))
    video.parse()
    video.analyse()
"""
# A process starts with its parent's peak memory, so a small parent does the measuring.
MEASURE = """
import json, resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
cpu = used.ru_utime + used.ru_stime
print(json.dumps([status, time.perf_counter() - began, cpu, used.ru_maxrss / 1024]))
"""


def expert_script(seed):
    """A win of about a minute with some 6,000 events, as an expert's replay has."""
    game = Minesweeper("expert", seed=seed)
    game.open((8, 15))
    mines = game.board.layout.mine_cells()
    cells = [(row, col) for row in range(16) for col in range(30) if (row, col) not in mines]
    random.Random(seed).shuffle(cells)
    events = made.click(0, "l", 8, 15)
    for cell in cells:
        if game.tile(cell) > 8:
            game.open(cell)
            now, _kind, x, y = events[-1]
            to_x, to_y = made.at(*cell)
            for step in range(1, STEPS_A_CLICK + 1):
                share = step / STEPS_A_CLICK
                place = round(x + (to_x - x) * share), round(y + (to_y - y) * share)
                events.append((now + 10 * step, "mv", *place))
            now = events[-1][0]
            events += [(now + 10, "lc", to_x, to_y), (now + 30, "lr", to_x, to_y)]
    return made.Script(16, 30, mines, events)


def made_replays():
    """Equal shares of the four formats that the peer reads, in forms that it accepts."""
    for script in map(expert_script, range(BOARDS)):
        avf = made.avf(script, check=b"\7" * 5)
        avf = avf.replace(b"\x90[7|[", b"\x90" * 14).replace(b"B3T9,99", b"|B3T9.99")
        yield ".avf", avf
        yield ".rmv", made.rmv(script, version=1)
        yield ".mvf", made.mvf(script)
        yield ".evf", encode(parse_game(avf, ".avf").record, ".evf", None)


def real_replays(root):
    """The samples that the peer reads. It aborts on the others."""
    for path in sorted(SAMPLES.glob("*.?[vm][fv]"))[: amount(None, 1)]:
        folder = fill(root / path.name, [(path.suffix, path.read_bytes())], 1)
        if measure(folder.parent, "-c", PEER, folder)[0] == 0:
            yield path.suffix, path.read_bytes()


def fill(folder, replays, count):
    """Each made file names another player, so that none is a duplicate."""
    folder.mkdir()
    for index, (extension, data) in zip(range(count), itertools.cycle(replays)):
        (folder / f"{index}{extension}").write_bytes(data.replace(b"Player One", b"%010d" % index))
    return folder


def measure(root, *arguments):
    """The status, seconds, processor seconds, and megabytes of the largest process."""
    shutil.rmtree(root / "home", ignore_errors=True)
    command = [sys.executable, "-c", MEASURE, sys.executable, *arguments]
    environment = os.environ | {"SWEEPER_HOME": str(root / "home")}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, check=True)
    return json.loads(done.stdout)


def import_(root, path, status=0):
    found, *figures = measure(root, "-m", "sweeper", "import", path)
    assert found == status
    return figures


def beside_the_peer(root, name, folder):
    ours, theirs = [], []
    for _round in range(ROUNDS):
        ours.append(import_(root, folder))
        status, *figures = measure(root, "-c", PEER, folder)
        assert status == 0
        theirs.append(figures)
    (seconds, cpu, _memory), (peer_seconds, peer_cpu, _memory) = min(ours), min(theirs)
    report(f"Import {name}", seconds, "s")
    report("  ms_toollib", peer_seconds, "s")
    report("  against it", seconds / peer_seconds, "×", at_most=4)
    report("  against it, in processor time", cpu / peer_cpu, "×")


def memory(root, replays):
    few, many = (fill(root / str(count), replays, count) for count in (FILES // 2, 2 * FILES))
    most = import_(root, few)[2]
    report("The largest process, importing 500 files", most, "MB")
    report("  2,000 files", import_(root, many)[2], "MB", at_most=round(most + 5))
    archive = shutil.make_archive(root / "all", "zip", many)
    report("  the same in a .zip", import_(root, archive)[2], "MB", at_most=round(most + 5))


def costly_files(root):
    start = made.click(0, "l", 3, 1)
    steps = [(30 * n, "mv", n % 100, 9) for n in range(EVENTS - 2)]
    clicks = [event for n in range(EVENTS // 3 - 1) for event in made.click(n, "r", 0, n % 2)]
    files = {
        "a million movements.avf": made.avf(made.GAME._replace(events=start + steps)),
        "a third of a million clicks.avf": made.avf(made.GAME._replace(events=start + clicks)),
    }
    for name, data in files.items():
        (root / name).write_bytes(data)
        _seconds, cpu, megabytes = import_(root, root / name)
        report(f"Import {name}, processor time", cpu, "s")
        report("  memory", megabytes, "MB", at_most=1000)


def main():
    replays = list(made_replays())
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        if importlib.util.find_spec("ms_toollib"):
            beside_the_peer(root, "1,000 made expert replays", fill(root / "made", replays, FILES))
            if real := list(real_replays(root)):
                name = f"1,000 copies of {len(real)} real replays"
                beside_the_peer(root, name, fill(root / "real", real, FILES))
        else:
            print("ms_toollib is not installed: no comparison")
        memory(root, replays)
        costly_files(root)
        record = parse_game(replays[0][1], replays[0][0]).record
        cpu = time.process_time()
        size = len(encode(record, ".gif", partial(load_sprites, "light", root)))
        report("GIF of an expert replay, CPU time", time.process_time() - cpu, "s")
        report("GIF of an expert replay", size / 2**20, "MB")


if __name__ == "__main__":
    main()
