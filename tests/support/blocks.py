"""Positions and a plain player for the tests of Blocks."""

from itertools import count, pairwise

from sweeper.blocks import Blocks, ShapeListener, pieces
from sweeper.blocks.ground import Ground


def dealt(kinds, mode="marathon", ground=""):
    """A game whose first pieces are `kinds`, on a ground drawn top row first."""
    for seed in count():
        game = Blocks(mode, seed=seed)
        if (game.shape.kind + "".join(game.previews)).startswith(kinds):
            lay(game, ground)
            return game
    raise AssertionError


def lay(game, picture):
    for y, line in enumerate(reversed(picture.split())):
        game.ground.lines[y] = line.replace("#", "J")


def put(game, shape):
    """Carry the falling piece to a place that no keys need to reach."""
    game._falling.push(shape)


def seen(game):
    """Everything about a game that a player can tell."""
    names = "state paused now score rows level pieces held can_hold previews shape due"
    return [game.ground.lines[:], *(getattr(game, name) for name in names.split())]


class Diary(ShapeListener):
    def __init__(self, game):
        self.calls = []
        self.clears = []
        game.subscribe(self)

    def shape_moved(self, shape):
        self.calls.append("moved")

    def shape_locked(self, shape, clear):
        self.calls.append("locked")
        self.clears.append(clear)

    def failed(self):
        self.calls.append("failed")

    def finished(self):
        self.calls.append("finished")

    def played(self, move):
        self.calls.append(move.kind)


def plan(game):
    """The turns and shifts that take the piece above its best place."""
    ground, shape = game.ground, game.shape
    steps, routes = [], {}
    if not game.rules.modern:
        # With no rows above the field, a piece has to come down before it can turn.
        shape, steps = shape.moved(0, -1), ["down"]
    for _turn in range(4):
        for side, dx in (("left", -1), ("right", 1)):
            for distance in count():
                there = shape.moved(dx * distance, 0)
                if not ground.fits(there):
                    break
                # Many routes lead to the same cells, which need to be judged only once.
                routes.setdefault(frozenset(there.cells), (there, steps + [side] * distance))
        shape = next(filter(ground.fits, pieces.kicks(shape, 1)), None)
        if shape is None:
            break
        steps = [*steps, "turn-right"]
    return max(routes.values(), key=lambda route: _worth(ground, route[0]))[1] if routes else []


def _worth(ground, shape):
    after = Ground(ground.cols, ground.height)
    after.lines = ground.lines[:]
    rows = after.take(ground.landing(shape))
    columns = ["".join(column).rstrip(".") for column in zip(*after.lines, strict=True)]
    heights = [len(column) for column in columns]
    holes = sum(column.count(".") for column in columns)
    bumps = sum(abs(a - b) for a, b in pairwise(heights))
    return 8 * len(rows) - 5 * sum(heights) - 8 * holes - 2 * bumps


def place(game, ms=300):
    """Play one piece well, and think for a while first if gravity leaves the time."""
    before = game.pieces
    for step in plan(game):
        game.act(step)
    game.advance(ms)
    while game.pieces == before and not game.over:
        game.act("drop" if game.rules.modern else "down")


def played(mode="sprint", seed=1, rows=None):
    """A game played to its goal, or to a number of rows."""
    game = Blocks(mode, seed=seed)
    while not game.over and (rows is None or game.rows < rows):
        place(game)
    return game
