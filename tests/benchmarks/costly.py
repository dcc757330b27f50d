"""Files that are within the limits but made to be costly, read under a memory cap of 1 GB."""

import itertools
import resource
import time

from support.figures import amount, report
from support.launching import megabytes
from support.window import dialogs, open_app, pump
from sweeper import Difficulty, FormatError, Minesweeper, Record
from sweeper.mines import Layout
from sweeper.mines.grid import ones, where
from sweeper.record import MAX_MOVES
from sweeper.storage.paths import data_dir
from sweeper.ui.main_window import MainWindow
from sweeper.ui.transfer.opening import open_file

SIDE = amount(1000, 40)
MOVES = amount(MAX_MOVES, 100)
HEAD = "sweep 1\ngame: mines\nrows: 9\ncols: 9\nmines: 1\nmoves\n"
WALLS = {
    "tall strips": lambda row, col: col % 4 == 3,
    "slanting strips": lambda row, col: (row + col) % 6 == 3,
    "small rooms": lambda row, col: col % 4 == 3 or row % 4 == 3,
    "combs": lambda row, col: col % 4 == 3 and (row > 3 or col % 36 == 35),
}


def flooded(is_mine):
    """The text of a game in which every opening between some walls of mines is clicked."""
    mines = bytes(itertools.starmap(is_mine, itertools.product(range(SIDE), repeat=2)))
    game = Minesweeper(Difficulty(SIDE, SIDE, mines.count(1)))
    layout = Layout(SIDE, SIDE, mines)
    game.lay_out(layout)
    for index in ones(where(layout.numbers, 0)):
        if game.board.tiles[index]:
            game.open(layout.grid.cell(index), game.now + 300)
    return game.record.text()


def seconds_to_replay(text):
    began = time.process_time()
    Minesweeper.from_record(Record.parse(text))
    return time.process_time() - began


def steps_from(number):
    steps = "+1 1 1\n+1 -1 -1\n" * (MOVES // 2 - 1)
    return f"{HEAD}{number} point {number} {number}\n{steps}end {MOVES - 1}\n"


def huge_numbers():
    text = steps_from("9" * 4000)
    began = time.process_time()
    try:
        Record.parse(text)
    except FormatError as error:
        took = time.process_time() - began
        report(f"4,000-digit numbers, refused at line {error.line}", took, "s", at_most=0.5)
    else:
        raise AssertionError("the file was accepted")


def in_the_window(text):
    app = open_app(data_dir(), MainWindow.show_mines)
    path = data_dir() / "strips.sweep"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    turns = [time.perf_counter()]

    def opened():
        turns.append(time.perf_counter())
        return bool(dialogs(app))

    open_file(app.services, path)
    pump(app, opened)
    report("tall strips, opened in the window", turns[-1] - turns[0], "s", at_most=3)
    pump(app, lambda: opened() and turns[-1] > turns[0] + amount(8, 0))
    longest = max(later - earlier for earlier, later in itertools.pairwise(turns))
    report("  the longest that the window did not answer in 8 s", longest, "s", at_most=0.5)
    app.close()


def main():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    huge_numbers()
    games = {name: flooded(is_mine) for name, is_mine in WALLS.items()}
    for name, text in games.items():
        report(f"1000×1000 in {name}, replayed", seconds_to_replay(text), "s", at_most=1.5)
    report("a million steps of the pointer, replayed", seconds_to_replay(steps_from(0)), "s")
    in_the_window(games["tall strips"])
    report("the most memory", megabytes("VmHWM"), "MB", at_most=1000)


if __name__ == "__main__":
    main()
