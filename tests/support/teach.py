"""Games and positions to explain, and a plain check of an explanation."""

from random import Random

from sweeper.mines import Difficulty, Minesweeper
from sweeper.mines.coach import MARKED, position_of, review
from sweeper.mines.solver import best_guess, solve
from sweeper.mines.tiles import COVERED


def laid(*rows):
    """A game not yet begun, on a board drawn with * for a mine."""
    mines = [(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == "*"]
    game = Minesweeper(Difficulty(len(rows), len(rows[0]), len(mines)))
    game.lay(mines)
    return game


def about_to_lose(kind):
    """A game, and the cell on which a click or a chord loses it with a certain verdict."""
    if kind == "forced-guess":
        game = laid("*..")
        game.open((0, 1), 0)
        return game, (0, 0)
    game = laid(".*...*..*")
    game.open((0, 0), 0)
    game.open((0, 2), 1500)
    if kind == "wrong-flag":
        game.mark((0, 3), 1800)
    return game, {"wrong-flag": (0, 2), "known-mine": (0, 1), "needless-guess": (0, 5)}[kind]


def lost(kind):
    game, cell = about_to_lose(kind)
    (game.chord if kind == "wrong-flag" else game.open)(cell, 2000)
    return game


def playing(size, seed, *, flags=False, slips=0.0, at_once=False):
    """Plays a game by the solver, and yields it before each turn and once it is over.

    `slips` is the share of turns that open a cell at random instead. With `at_once`, a turn opens
    every cell that is safe, which leaves only the harder deductions to be seen.
    """
    game = Minesweeper(size, seed=seed)
    random = Random(seed).random
    rows, cols = game.difficulty[:2]
    last = (rows // 2, cols // 2)
    game.open(last, 0)
    while not game.over:
        position = position_of(game)
        solution = solve(position)
        for cell in solution.mines if flags else ():
            if game.tile(cell) == COVERED:
                game.mark(cell, game.now + 200)
        yield game
        if random() < slips:
            covered = [i for i, tile in enumerate(game.visible()) if tile == COVERED]
            cells = [divmod(covered[int(random() * len(covered))], cols)]
        elif solution.safe:
            cells = sorted(solution.safe, key=lambda c: abs(c[0] - last[0]) + abs(c[1] - last[1]))
        else:
            cells = [best_guess(position).cell]
        for last in cells if at_once else cells[:1]:
            if game.tile(last) == COVERED:
                game.open(last, game.now + 200 + int(3000 * random() ** 20))
    yield game


def played(size, seed, **how):
    return list(playing(size, seed, **how))[-1]


def can_be(position, numbers, known, *, count=False):
    """Whether some layout agrees with the numbers at these cells and with `known`, a dict of
    cell to mine or not; with `count`, also with the mine total. Plain trial and error."""
    block = Difficulty(position.rows, position.cols, 0).block

    def tile(cell):
        return position.tiles[cell[0] * position.cols + cell[1]]

    rules = [(tile(cell), [c for c in block(cell) if tile(c) >= COVERED]) for cell in numbers]
    free = list(dict.fromkeys(c for _, cells in rules for c in cells if c not in known))
    elsewhere = sum(t >= COVERED for t in position.tiles) - len(free) - len(known)

    def search(chosen, rest):
        for shown, cells in rules:
            mines = sum(chosen.get(cell, 0) for cell in cells)
            if not mines <= shown <= mines + sum(cell not in chosen for cell in cells):
                return False
        if not rest:
            return not count or 0 <= position.mines - sum(chosen.values()) <= elsewhere
        return any(search({**chosen, rest[0]: mine}, rest[1:]) for mine in (False, True))

    return search(known, free)


def check_reason(position, reason):
    """Each step must follow from the numbers it cites and from what the steps before it proved."""
    proved = {}
    for step in reason.steps:
        given = {cell: proved[cell] for cell in step.given}
        numbers = [number.cell for number in step.numbers]
        count = step.rule == "count"
        assert step.cells
        assert can_be(position, numbers, given, count=count)
        for cell in step.cells:
            proved[cell] = cell in step.mines
            assert not can_be(position, numbers, {**given, cell: not proved[cell]}, count=count)


def review_of(record):
    game = Minesweeper.from_record(record)
    return review.summarise(game, list(review.findings(game)))


def marked(record):
    """The findings that a review points out."""
    return [finding for finding in review_of(record).findings if finding.verdict in MARKED]


def judge_loss(record):
    """The finding on the last move of a lost game."""
    return review.judge_loss(record)[0]
