"""The engine beside a reference that is written to be plainly right, not quick."""

from collections import Counter
from itertools import product
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from sweeper import Difficulty, Minesweeper, Record, SweepListener


class Naive:
    def __init__(self, rows, cols, mines):
        self.cells = [(row, col) for row in range(rows) for col in range(cols)]
        self.rows, self.cols = rows, cols
        self.mines = set(mines)
        self.opened, self.exploded, self.marks = set(), set(), {}

    def around(self, cell):
        row, col = cell
        near = product((row - 1, row, row + 1), (col - 1, col, col + 1))
        return [
            (r, c) for r, c in near if (r, c) != cell and 0 <= r < self.rows and 0 <= c < self.cols
        ]

    def number(self, cell):
        return len(self.mines.intersection(self.around(cell)))

    @property
    def won(self):
        return not self.exploded and len(self.opened) + len(self.mines) == len(self.cells)

    def open(self, cell):
        if cell in self.opened or self.marks.get(cell) == "F":
            return
        if cell in self.mines:
            self.exploded.add(cell)
            return
        self.opened.add(cell)
        if self.number(cell) == 0:
            for other in self.around(cell):
                self.open(other)

    def chord(self, cell):
        flags = [other for other in self.around(cell) if self.marks.get(other) == "F"]
        if cell in self.opened and len(flags) == self.number(cell):
            for other in self.around(cell):
                self.open(other)

    def mark(self, cell):
        if cell not in self.opened:
            self.marks[cell] = {"H": "F", "F": "?", "?": "H"}[self.marks.get(cell, "H")]

    def letter(self, cell):
        mark = self.marks.get(cell, "H")
        if cell in self.opened:
            return str(self.number(cell))
        if cell in self.exploded:
            return "X"
        if self.exploded and mark == "F":
            return "F" if cell in self.mines else "W"
        if self.exploded and cell in self.mines:
            return "*"
        return "F" if self.won else mark


class Witness(SweepListener):
    def __init__(self):
        self.cells = []

    def swept(self, cells):
        assert len(cells) == len(list(cells))
        assert all(cell in cells for cell in cells)
        self.cells += cells


def random_game(rng):
    rows, cols = rng.randint(1, 9), rng.randint(1, 9)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    mines = rng.sample(cells, rng.randint(0, min(len(cells) - 1, 8)))
    kinds = rng.choices(["open", "chord", "chord", "mark", "mark"], k=rng.randint(10, 50))
    return rows, cols, mines, [(kind, rng.choice(cells)) for kind in kinds]


def test_the_engine_agrees_with_the_reference_and_with_its_own_record():
    endings = Counter(compare(*random_game(Random(seed))) for seed in range(400))
    assert min(endings[state] for state in ("won", "lost", "playing")) > 30


def compare(rows, cols, mines, moves):
    naive, game = Naive(rows, cols, mines), Minesweeper(Difficulty(rows, cols, len(mines)))
    game.lay(mines)
    game.subscribe(witness := Witness())
    for time, (kind, cell) in enumerate(moves):
        if not (naive.exploded or naive.won):
            getattr(naive, kind)(cell)
        getattr(game, kind)(cell, 10 * time)
        assert game.dump().replace("\n", "") == "".join(map(naive.letter, naive.cells))
        assert (game.state == "won", game.state == "lost") == (naive.won, bool(naive.exploded))
    assert sorted(witness.cells) == sorted(naive.opened)
    flags = list(naive.marks.values()).count("F")
    assert game.mines_left == (0 if naive.won else len(mines) - flags)

    again = Minesweeper.from_record(Record.parse(game.record.text()))
    assert again.record == game.record
    assert (again.dump(), again.state, again.time_ms) == (game.dump(), game.state, game.time_ms)
    return game.state


@given(st.data(), st.integers(2, 12), st.integers(2, 12), st.integers())
def test_the_first_click_opens_an_area_wherever_the_mines_leave_room(data, rows, cols, seed):
    mines = data.draw(st.integers(1, rows * cols - 1))
    start = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    game = Minesweeper(Difficulty(rows, cols, mines), seed=seed)
    game.open(start)
    assert len(game.board.layout.mine_cells()) == mines
    assert game.state in ("playing", "won")
    if mines <= rows * cols - len(game.difficulty.block(start)):
        assert game.tile(start) == 0
