"""Hard boards, judged by a solver that shares no code with the product."""

import itertools

import pytest

from sweeper import Difficulty, Minesweeper, Record, RuleError
from sweeper.mines import LEVELS, NoBoardError, Rules
from sweeper.mines.game import make_layout
from sweeper.mines.generator import no_guess
from sweeper.mines.replay import same_board


class Player:
    """Looks at the mines only to read the number of a cell that it has proved safe."""

    def __init__(self, rows, cols, mines, start):
        self.mines = set(mines)
        self.unknown = set(itertools.product(range(rows), range(cols)))
        self.flags = set()
        self.opened = set()
        self.settle({start}, set())

    def settle(self, safe, mines):
        assert safe.isdisjoint(self.mines)
        assert mines <= self.mines
        self.opened |= safe
        self.flags |= mines
        self.unknown -= safe | mines
        return bool(safe or mines)

    def numbers(self):
        """The unknown neighbours of each open number, and how many mines it still needs."""
        found = set()
        for row, col in self.opened:
            near = {(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1)}
            if cells := frozenset(near & self.unknown):
                found.add((cells, len(near & self.mines) - len(near & self.flags)))
        return sorted(found, key=lambda number: sorted(number[0]))

    def simple_step(self):
        """Whatever follows from any one number, any two, or a counter at 0."""
        if len(self.flags) == len(self.mines):
            return self.settle(set(self.unknown), set())
        safe, mines = set(), set()
        for (a, in_a), (b, in_b) in itertools.product(self.numbers(), repeat=2):
            if shared := a & b:
                ways = [
                    n
                    for n in range(len(shared) + 1)
                    if 0 <= in_a - n <= len(a - b) and 0 <= in_b - n <= len(b - a)
                ]
                for cells, counts in ((shared, set(ways)), (a - b, {in_a - n for n in ways})):
                    safe |= cells if counts == {0} else set()
                    mines |= cells if counts == {len(cells)} else set()
        return self.settle(safe, mines)

    def exhaustive_step(self):
        """Whatever holds in every way to place the mines that are left."""
        numbers = self.numbers()
        # A way is known by the numbers' remaining needs, and keeps the cells that were ever a mine
        # and ever safe in it. Neighbouring cells are taken in turn, so that few needs are open.
        order, left = [], set().union(*(cells for cells, _needs in numbers))
        while left:
            queue = [min(left)]
            for cell in queue:
                if cell in left:
                    left.remove(cell)
                    order.append(cell)
                    queue += sorted(c for cells, _ in numbers if cell in cells for c in cells)
        inland = self.unknown.difference(order)
        ways = {(len(self.mines - self.flags), *(n for _, n in numbers)): (set(), set())}
        for place, cell in enumerate(order):
            touches = [1, *(cell in cells for cells, _ in numbers)]
            later = set(order[place + 1 :])
            room = [len(later | inland), *(len(cells & later) for cells, _ in numbers)]
            before, ways = ways, {}
            for (needs, seen), mine in itertools.product(before.items(), (0, 1)):
                after = tuple(n - mine * t for n, t in zip(needs, touches, strict=True))
                if all(0 <= n <= most for n, most in zip(after, room, strict=True)):
                    merged = ways.setdefault(after, (set(), set()))
                    merged[0].update(seen[0])
                    merged[1].update(seen[1])
                    merged[mine].add(cell)
        can_be_safe, can_be_mine = set(), set()
        for (in_inland, *_needs), (safe, mines) in ways.items():
            can_be_safe |= safe | (inland if in_inland < len(inland) else set())
            can_be_mine |= mines | (inland if in_inland else set())
        return self.settle(self.unknown - can_be_mine, self.unknown - can_be_safe)

    def grade(self):
        grade = "simple"
        while self.unknown - self.mines:
            if not self.simple_step():
                if not self.exhaustive_step():
                    return "guess"
                grade = "hard"
        return grade


def grade(difficulty, layout, start):
    assert layout.mines == difficulty.mines
    return Player(*difficulty.size, layout.mine_cells(), start).grade()


def hard_layout(difficulty, start, seed):
    return make_layout(Rules(difficulty._replace(no_guess=True), hard=True), start, seed)


@pytest.mark.parametrize(
    ("difficulty", "boards"),
    [
        (LEVELS["beginner"], 20),
        (LEVELS["beginner8"], 20),
        (LEVELS["intermediate"], 4),
        (LEVELS["expert"], 2),
        (Difficulty(9, 9, 30), 3),
        (Difficulty(10, 12, 36), 3),
        (Difficulty(3, 20, 12), 3),
    ],
    ids=str,
)
def test_a_hard_board_needs_more_than_the_simple_rules_and_no_guess(difficulty, boards):
    for seed in range(boards):
        start = (seed % difficulty.rows, 3 * seed % difficulty.cols)
        layout = hard_layout(difficulty, start, seed)
        assert grade(difficulty, layout, start) == "hard"
        assert not any(map(layout.has_mine, difficulty.block(start)))


def test_a_level_passes_over_no_hard_draw(monkeypatch):
    difficulty, draw, drawn = LEVELS["beginner8"], no_guess._draw, []

    def noted(*arguments):
        mines = draw(*arguments)
        drawn.append([divmod(spot, 9) for spot in range(72) if mines >> spot & 1])
        return mines

    monkeypatch.setattr(no_guess, "_draw", noted)
    chosen = [hard_layout(difficulty, (3, 3), seed).mine_cells() for seed in range(8)]
    grades = [Player(8, 8, mines, (3, 3)).grade() for mines in drawn]
    assert set(grades) == {"simple", "hard", "guess"}
    assert [mines for mines, found in zip(drawn, grades, strict=True) if found == "hard"] == chosen


@pytest.mark.parametrize(("rows", "cols"), [(1, 6), (2, 4), (3, 3), (3, 4)])
def test_a_tiny_board_is_refused_exactly_when_none_is_hard(rows, cols):
    start = (0, 0)
    for count in range(rows * cols - 3):
        difficulty = Difficulty(rows, cols, count)
        cells = set(itertools.product(range(rows), range(cols))) - set(difficulty.block(start))
        layouts = itertools.combinations(sorted(cells), count)
        if hard := [m for m in layouts if Player(rows, cols, m, start).grade() == "hard"]:
            assert tuple(hard_layout(difficulty, start, 0).mine_cells()) in hard
        else:
            with pytest.raises(NoBoardError, match="after this first click"):
                hard_layout(difficulty, start, 0)


def test_a_search_that_finds_only_easy_boards_says_so():
    game = Minesweeper(Rules(Difficulty(1, 200, 3, True), hard=True))
    asked = itertools.count()
    with pytest.raises(NoBoardError, match="needs hard logic was found in time"):
        game.find_layout((0, 0), lambda: next(asked) < 20)


def test_the_grade_is_kept_by_a_save_and_a_retry():
    difficulty = Difficulty(9, 9, 10, True)
    saved = Minesweeper(Rules(difficulty, hard=True), seed=4).record.text()
    assert "\nno-guess: yes\nhard: yes\n" in saved
    game = Minesweeper.from_record(Record.parse(saved))
    game.open((4, 4))
    assert grade(difficulty, game.board.layout, (4, 4)) == "hard"
    assert game.rules.hard
    assert same_board(game).rules.hard
    assert not Minesweeper(difficulty).rules.hard


def test_only_a_no_guess_board_can_be_hard():
    with pytest.raises(RuleError, match="only a no-guess board"):
        Rules(LEVELS["expert"], hard=True)
    record = Minesweeper("expert").record
    record.header["hard"] = "yes"
    assert not Minesweeper.from_record(record).rules.hard
