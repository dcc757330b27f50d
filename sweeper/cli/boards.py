"""The `generate`, `drills` and `autoplay` commands make boards from a seed."""

import contextlib
import math
import re
import time
from argparse import ArgumentTypeError, Namespace
from functools import partial
from itertools import repeat
from random import Random

from sweeper.cli import options
from sweeper.cli.options import Parser
from sweeper.cli.output import ProgressLine, print_json, rules_facts
from sweeper.errors import excerpt
from sweeper.mines import Cell, Difficulty, Layout, Rules
from sweeper.mines.coach import Shape
from sweeper.mines.drills import ROUND, make_drill, mixed_shapes
from sweeper.mines.game import make_layout
from sweeper.mines.solver.autoplay import deal, play
from sweeper.parallel import cores, map_in_order

_SECONDS_A_BOARD = 5
_SEEDS = 10**9
_LETTERS = bytes.maketrans(b"\0\1", b".*")
# Each process takes some 30 MB, so a mistyped --jobs must not start thousands.
_MAX_JOBS = 60
_Z_95 = 1.959964


def _parse(parser: Parser) -> Namespace:
    parser.add_argument("--seed", type=options.seed, metavar="N", help="repeat an earlier run")
    parser.set_defaults(seed=Random().randrange(_SEEDS))
    options.add_json(parser)
    return parser.parse()


def _required_size(parser: Parser, args: Namespace) -> Difficulty:
    size = options.chosen_size(parser, args)
    return size or parser.error("name a board with --level, or with --size and --mines")


def run_generate(parser: Parser) -> int:
    options.add_size(parser)
    options.add_kind(parser)
    parser.add_argument(
        "--start", type=_cell, required=True, metavar="ROW,COL", help="the first click, from 0"
    )
    parser.add_argument("--count", type=options.count, default=1, metavar="N", help="1 by default")
    args = _parse(parser)
    size, start, seed = _required_size(parser, args), args.start, args.seed
    if not size.holds(start):
        parser.error(
            f"--start is off the board: rows are 0 to {size.rows - 1}, columns 0 to {size.cols - 1}"
        )
    rules = (options.chosen_kind(parser, args) or Rules(size)).with_size(size)
    # Each board has a seed of its own, so that it can be played with `play --seed`. Counting up
    # would make the runs of neighbouring seeds share all but one board.
    seeds = Random(f"after {seed}")
    progress = ProgressLine("boards")
    for done in range(args.count):
        with progress:
            progress.show(done, args.count)
            layout = _search(rules, start, seed)
        if args.json:
            facts = {**rules_facts(rules), "start": start, "seed": seed}
            print_json({**facts, "mine_cells": layout.mine_cells()})
        else:
            _print_picture(layout, rules, start, seed)
        seed = int(seeds.random() * _SEEDS)
    return 0


def _cell(text: str) -> Cell:
    numbers = re.fullmatch(r"\s*(-?\d{1,9})\s*[,，]\s*(-?\d{1,9})\s*", text)
    if numbers is None:
        raise ArgumentTypeError(f"takes ROW,COL, such as 0,0, not '{excerpt(text)}'")
    return int(numbers[1]), int(numbers[2])


def _search(rules: Rules, start: Cell, seed: int) -> Layout:
    # The limit is in processor time, so that a busy or suspended machine finds the same boards.
    deadline = time.process_time() + _SECONDS_A_BOARD
    return make_layout(rules, start, seed, lambda: time.process_time() < deadline)


def _print_picture(layout: Layout, rules: Rules, start: Cell, seed: int) -> None:
    rows, cols, mines, _no_guess = rules.difficulty
    board = [f"--size {cols}x{rows} --mines {mines}", *(f"--{word}" for word in rules.kind_words)]
    print(*board, f"--start {start[0]},{start[1]} --seed {seed}")
    letters = bytearray(layout.is_mine.translate(_LETTERS))
    letters[start[0] * cols + start[1]] = ord("S")
    for at in range(0, rows * cols, cols):
        print(letters[at : at + cols].decode())
    print()


def run_drills(parser: Parser) -> int:
    names = [shape.value for shape in Shape]
    parser.add_argument(
        "--shape", choices=names, metavar="NAME", help=f"{', '.join(names)} (default: a mix)"
    )
    parser.add_argument(
        "--count", type=options.count, default=ROUND, metavar="N", help=f"{ROUND} by default"
    )
    args = _parse(parser)
    # Random takes a negative number for its opposite, so it is given the seed as text.
    rng = Random(str(args.seed))
    shapes = repeat(Shape(args.shape)) if args.shape else mixed_shapes(rng)
    for _number, shape in zip(range(args.count), shapes, strict=False):
        drill = make_drill(shape, rng)
        position = drill.position.text()
        if args.json:
            print_json({"position": position, "shape": shape, "safe": drill.safe})
        else:
            safe = " ".join(str(list(cell)) for cell in drill.safe)
            print(f"{position}Shape: {shape}\nSafe: {safe}\n")
    return 0


def run_autoplay(parser: Parser) -> int:
    options.add_size(parser)
    parser.add_argument(
        "--games", type=options.count, required=True, metavar="N", help="how many to play"
    )
    parser.add_argument(
        "--first",
        type=str.lower,
        choices=("safe", "opening"),
        default="safe",
        help="safe: start in a corner, which is no mine (the default); "
        "opening: start at row 3, column 3, with no mine around it",
    )
    parser.add_argument(
        "--jobs", type=options.count, metavar="N", help="processes to play in (default: one a core)"
    )
    args = _parse(parser)
    size, games, seed = _required_size(parser, args), args.games, args.seed
    work = partial(_play_timed, size, args.first == "opening", seed)
    processes = min(args.jobs or cores(), games, _MAX_JOBS)
    outcomes = map_in_order(work, range(games), games, processes)
    won, milliseconds = 0, 0.0
    with contextlib.closing(outcomes), ProgressLine("games") as progress:
        for played, (is_won, seconds) in enumerate(outcomes, 1):
            won += is_won
            milliseconds += 1000 * seconds / games
            progress.show(played, games)
    low, high = _interval(won, games)
    rows, cols, mines, _no_guess = size
    if args.json:
        result = {"games": games, "won": won, "rate": won / games, "interval": [low, high]}
        board = {"rows": rows, "cols": cols, "mines": mines, "first": args.first, "seed": seed}
        print_json({**result, "ms_per_game": round(milliseconds, 2), **board})
    else:
        print(f"Won {won} of {games}: {won / games:.2%} (95% interval {low:.2%} to {high:.2%})")
        print(f"{milliseconds:.1f} ms of processor time a game")
        print(f"--size {cols}x{rows} --mines {mines} --first {args.first} --seed {seed}")
    return 0


def _play_timed(size: Difficulty, opening: bool, seed: int, game: int) -> tuple[bool, float]:
    began = time.process_time()
    won = play(*deal(size, opening, seed, game))
    return won, time.process_time() - began


def _interval(won: int, games: int) -> tuple[float, float]:
    """Work out Wilson's interval, which stays sound for few games and rates near 0 or 1."""
    square = _Z_95**2
    middle = (won + square / 2) / (games + square)
    reach = _Z_95 * math.sqrt(won * (games - won) / games + square / 4) / (games + square)
    return middle - reach if won else 0.0, middle + reach if won < games else 1.0
