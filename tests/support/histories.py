"""Games to store, and histories full of them."""

import copy
import hashlib
import itertools
import random
from datetime import UTC, datetime, timedelta

from sweeper.blocks import Blocks
from sweeper.mines import LEVELS, Difficulty, Minesweeper, Rules
from sweeper.mines.metrics import Metrics
from sweeper.mines.tiles import COVERED
from sweeper.storage.history import History, Summary, prepare
from sweeper.storage.history.rankings import levels
from sweeper.storage.history.rows import BlocksFigures, Source
from sweeper.storage.players import FIRST

SMALL = Difficulty(2, 5, 2)
"""Two rows, with a wall of mines down the middle: one click on either side wins."""
SMALL_CATEGORY = Rules(SMALL)
EXPERT = Rules(LEVELS["expert"])
START = datetime(2026, 3, 1, 12, tzinfo=UTC)


def day(number):
    return (START + timedelta(number)).isoformat(timespec="milliseconds")


def small_game(ending="won", time_ms=1000, *, flag=False, **header):
    """A game on SMALL that is `won`, `lost`, `abandoned` or still `playing`."""
    game = Minesweeper(SMALL)
    game.lay([(0, 2), (1, 2)])
    game.open((0, 0), 0)
    if flag:
        game.mark((1, 2))
    if ending == "abandoned":
        game.abandon(time_ms)
    elif ending != "playing":
        game.open((0, 4) if ending == "won" else (0, 2), time_ms)
    game.record.header.update(header)
    return game


def small(*args, **options):
    return small_game(*args, **options).record


def played_game(level, seed, *, share=1.0, pace=300, **header):
    """A game with a pointer path, lost after `share` of its safe cells unless that is 1."""
    game = Minesweeper(level, seed=seed)
    rows, cols, mines, _ = game.difficulty
    luck = random.Random(seed)
    game.open((rows // 2, cols // 2), 0)
    cells = [(r, c if r % 2 else cols - 1 - c) for r in range(rows) for c in range(cols)]
    has_mine = game.board.layout.has_mine
    for row, col in cells:
        if game.over or game.tile((row, col)) != COVERED:
            continue
        fatal = game.board.opened >= share * (rows * cols - mines)
        if has_mine((row, col)) and not fatal and luck.random() < 0.6:
            continue
        x, y = game.pointer or (0, 0)
        steps = max(round(pace * (0.5 + luck.random()) / 16), 1)
        for step in range(1, steps + 1):
            to = (x + (16 * col + 8 - x) * step // steps, y + (16 * row + 8 - y) * step // steps)
            shaken = (place + int(3 * luck.random()) - 1 for place in to)
            game.act("point", game.now + 15 + int(3 * luck.random()), *shaken)
        if has_mine((row, col)) and not fatal:
            game.mark((row, col))
        else:
            game.act("press")
            game.open((row, col), game.now + 40)
    game.record.header.update(header)
    return game


def blocks_game(mode, seed=1, *, pieces=500, pace=300, **header):
    """Each piece goes where it leaves the flattest ground; after `pieces` they just pile up."""
    game = Blocks(mode, seed=seed)
    while not game.over:
        game.advance(pace)
        if game.over:
            break
        if game.pieces < pieces:
            _steer(game)
        placed = game.pieces
        while game.pieces == placed and not game.over:
            game.act("drop" if game.rules.modern else "down")
    game.record.header.update(header)
    return game


def _steer(game):
    def cost(shape):
        ground = copy.copy(game.ground)
        ground.lines = list(ground.lines)
        cleared = len(ground.take(ground.landing(shape)))
        piles = ["".join(pile).rstrip(".") for pile in zip(*ground.lines, strict=True)]
        steps = sum(abs(len(a) - len(b)) for a, b in itertools.pairwise(piles))
        return 51 * len("".join(piles)) + 36 * "".join(piles).count(".") + 18 * steps - 76 * cleared

    for _row in range(2):
        if game.ghost != game.shape:
            game.down()
    choices = []
    for turns in range(4):
        if game.over:
            return
        shifts = ((x, game.shape.moved(x, 0)) for x in range(-8, 9))
        choices += [(cost(shape), turns, x) for x, shape in shifts if game.ground.fits(shape)]
        game.turn_right()
    _cost, turns, shift = min(choices)
    for action in ["turn-right"] * turns + ["right" if shift > 0 else "left"] * abs(shift):
        game.act(action)


def categories(history, who=FIRST):
    return [level.category for level in levels(history, who)]


def store(home, *records):
    with History(home) as history:
        return [history.add(record) for record in records]


def invent(home, count, category=EXPERT, *, win_rate=0.35, days=400, player=None):
    """Store the summaries of a player who improves until today. They share one small Record."""
    luck = random.Random(f"{count} {getattr(category, 'difficulty', category.level)} {player}")
    model = prepare(small("lost"))
    now = datetime.now(UTC)

    def entry(number):
        age = 1 - (number + 1) / count
        won = luck.random() < win_rate
        slowness = (1 + 1.3 * age**2) * luck.lognormvariate(0, 0.13)
        origin = "played" if player is None else "imported"
        source = Source(now - timedelta(days * age), origin, player or "", "")
        make = _invented_mines if category.game == "mines" else _invented_blocks
        digest = hashlib.sha256(f"{category} {player} {number}/{count}".encode()).digest()[:16]
        summary = make(category, won, slowness, luck)
        return model._replace(digest=digest, summary=summary, source=source)

    with History(home) as history:
        history.add_all(map(entry, range(count)))


def _invented_mines(category, won, slowness, luck):
    difficulty = category.difficulty
    bbbv = max(round(luck.gauss(1.74, 0.19) * difficulty.mines), 2)
    solved = bbbv if won else luck.randrange(1, bbbv)
    time_ms = round(380 * solved * slowness * (1.74 * difficulty.mines / bbbv) ** 0.4)
    clicks = (round(solved * luck.uniform(0.8, 1.1)), solved // 4, solved // 5)
    counts = (bbbv, solved, 12, 20, bbbv * 2 // 3, *clicks, solved, 60 * solved)
    metrics = Metrics(difficulty, time_ms, *counts, luck.random() < 0.1)
    return Summary(category, "won" if won else "lost", time_ms, (), metrics)


def _invented_blocks(category, won, slowness, luck):
    mode = category.level
    won = won and mode != "classic"
    rows = 40 if mode == "sprint" and won else round(luck.uniform(30, 100) / slowness)
    pieces = rows * 5 // 2 + luck.randrange(12)
    figures = BlocksFigures(rows * rows * 14 + 300 * rows, rows, 1 + rows // 10, pieces)
    return Summary(
        category, "won" if won else "lost", round(pieces * 620 * slowness), (), figures=figures
    )
