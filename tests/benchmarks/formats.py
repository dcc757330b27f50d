"""Importing expert replays: the time for 1,000, and memory against their number."""

import random
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

from support import replay_files as made
from support.figures import report
from sweeper.formats.finding import find_files
from sweeper.formats.reading import parse_game, read_game
from sweeper.formats.writing import encode
from sweeper.mines.game import Minesweeper
from sweeper.skins.load import load_sprites
from sweeper.storage.history import History
from sweeper.storage.importing import Importer, Reader

WRITERS = {
    "avf": made.avf,
    "rmv": made.rmv,
    "mvf": made.mvf,
    "evf": made.evf,
    "rawvf": made.rawvf,
}
BOARDS = 20
STEPS_A_CLICK = 25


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


def write_replays(folder, count):
    """Equal shares of the five formats. Each file names another player, so none is a duplicate."""
    scripts = [expert_script(seed) for seed in range(BOARDS)]
    files = [(kind, write(script)) for script in scripts for kind, write in WRITERS.items()]
    folder.mkdir()
    for index in range(count):
        kind, data = files[index % len(files)]
        (folder / f"{index}.{kind}").write_bytes(data.replace(b"Player One", b"%010d" % index))
    return sum(len(script.events) for script in scripts) / BOARDS


def import_all(home, paths):
    importer = Importer(Reader(find_files, parse_game), print)
    with History(home) as history:
        importer.run(history, paths)
    assert importer.counts.added == importer.counts.total > 0


def peak_megabytes(home, paths):
    tracemalloc.start()
    import_all(home, paths)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main():
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        report("Events in an expert replay", write_replays(root / "replays", 1000))
        wall, cpu = time.perf_counter(), time.process_time()
        import_all(root / "all", [root / "replays"])
        report("Import 1,000 expert replays", time.perf_counter() - wall, "s", at_most=60)
        report("Import 1,000 expert replays, CPU time", time.process_time() - cpu, "s", at_most=60)
        paths = sorted((root / "replays").iterdir(), key=lambda path: int(path.stem))
        few, many = (peak_megabytes(root / str(count), paths[:count]) for count in (25, 200))
        report("Peak memory of importing 25", few, "MB")
        report("Peak memory of importing 200", many, "MB", at_most=round(few + 1, 1))
        record = read_game(paths[0]).record
        cpu = time.process_time()
        size = len(encode(record, ".gif", partial(load_sprites, "light", root)))
        report("GIF of an expert replay, CPU time", time.process_time() - cpu, "s")
        report("GIF of an expert replay", size / 2**20, "MB")


if __name__ == "__main__":
    main()
