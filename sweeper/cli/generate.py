"""`sweeper generate`: mine layouts, as the game would lay them."""

import argparse
import os
import re
import time
from collections.abc import Iterator
from random import Random

from sweeper.cli import options
from sweeper.cli.output import ProgressLine, add_json_option, print_json, rules_facts
from sweeper.errors import excerpt
from sweeper.mines import Cell, Layout, Rules, make_layout

_SECONDS_A_BOARD = 5
_SEEDS = 10**9
_LETTERS = bytes.maketrans(b"\0\1", b".*")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_size_options(parser)
    options.add_kind_options(parser)
    parser.add_argument(
        "--start", type=_cell, required=True, metavar="ROW,COL", help="the first click, from 0"
    )
    parser.add_argument(
        "--count", type=options.count, default=1, metavar="N", help="how many (default: 1)"
    )
    parser.add_argument(
        "--seed", type=options.seed, metavar="N", help="repeat the boards of an earlier run"
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    size = options.required_size(args)
    if not size.holds(args.start):
        args.usage_error(
            f"--start is off the board: rows are 0 to {size.rows - 1}, columns 0 to {size.cols - 1}"
        )
    rules = (options.chosen_kind(args) or Rules(size)).with_size(size)
    show = _print_facts if args.json else _print_picture
    progress = ProgressLine("boards")
    for done, seed in zip(range(args.count), _seeds(args.seed), strict=False):
        try:
            progress.show(done, args.count)
            layout = _search(rules, args.start, seed)
        finally:
            progress.clear()
        show(layout, rules, args.start, seed)
    return 0


def _cell(text: str) -> Cell:
    numbers = re.fullmatch(r"\s*(-?\d{1,9})\s*[,，]\s*(-?\d{1,9})\s*", text)
    if numbers is None:
        raise argparse.ArgumentTypeError(f"takes ROW,COL, such as 0,0, not '{excerpt(text)}'")
    return int(numbers[1]), int(numbers[2])


def _seeds(first: int | None) -> Iterator[int]:
    """Yield a seed for each board, so that any of them can be played with `play --seed`.

    Counting up would make the runs of neighbouring seeds share all but one board.
    """
    seed = int.from_bytes(os.urandom(8)) % _SEEDS if first is None else first
    rng = Random(f"after {seed}")
    while True:
        yield seed
        seed = int(rng.random() * _SEEDS)


def _search(rules: Rules, start: Cell, seed: int) -> Layout:
    # The limit is in processor time, so that a busy or suspended machine finds the same boards.
    deadline = time.process_time() + _SECONDS_A_BOARD
    return make_layout(rules, start, seed, lambda: time.process_time() < deadline)


def _print_facts(layout: Layout, rules: Rules, start: Cell, seed: int) -> None:
    facts = {**rules_facts(rules), "start": start, "seed": seed}
    print_json({**facts, "mine_cells": layout.mine_cells()})


def _print_picture(layout: Layout, rules: Rules, start: Cell, seed: int) -> None:
    rows, cols, mines, _no_guess = rules.difficulty
    board = [f"--size {cols}x{rows} --mines {mines}", *(f"--{word}" for word in rules.kind_words)]
    print(*board, f"--start {start[0]},{start[1]} --seed {seed}")
    letters = bytearray(layout.is_mine.translate(_LETTERS))
    letters[start[0] * cols + start[1]] = ord("S")
    for at in range(0, rows * cols, cols):
        print(letters[at : at + cols].decode())
    print()
