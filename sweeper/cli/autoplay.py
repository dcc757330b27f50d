"""`sweeper autoplay`: the solver's win rate."""

import argparse
import math
import os
import time
from typing import NamedTuple

from sweeper.cli import options
from sweeper.cli.output import ProgressLine, add_json_option, print_json
from sweeper.mines.rules import Difficulty
from sweeper.mines.solver.autoplay import deal, play
from sweeper.parallel import cores, map_in_order

# Each process takes some 30 MB, so a mistyped --jobs must not start thousands.
_MAX_JOBS = 60
_Z_95 = 1.959964


class _Outcome(NamedTuple):
    won: bool
    seconds: float


class _Series(NamedTuple):
    difficulty: Difficulty
    opening: bool
    seed: int

    def outcome(self, game: int) -> _Outcome:
        began = time.process_time()
        won = play(*deal(self.difficulty, self.opening, self.seed, game))
        return _Outcome(won, time.process_time() - began)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_size_options(parser)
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
        "--seed", type=options.seed, metavar="N", help="repeat the games of an earlier run"
    )
    parser.add_argument(
        "--jobs", type=options.count, metavar="N", help="processes to play in (default: one a core)"
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    difficulty = options.required_size(args)
    seed = int.from_bytes(os.urandom(4)) if args.seed is None else args.seed
    series = _Series(difficulty, args.first == "opening", seed)
    games = args.games
    processes = min(args.jobs or cores(), games, _MAX_JOBS)

    played = won = 0
    seconds = 0.0
    progress = ProgressLine("games")
    outcomes = map_in_order(
        series.outcome, range(games), games, lambda game: difficulty.cells, processes
    )
    try:
        for outcome in outcomes:
            played += 1
            won += outcome.won
            seconds += outcome.seconds
            progress.show(played, games)
    finally:
        outcomes.close()
        progress.clear()

    low, high = _interval(won, games)
    milliseconds = 1000 * seconds / games
    (rows, cols), mines = difficulty.size, difficulty.mines
    if args.json:
        result = {"games": games, "won": won, "rate": won / games, "interval": [low, high]}
        board = {"rows": rows, "cols": cols, "mines": mines, "first": args.first, "seed": seed}
        print_json({**result, "ms_per_game": round(milliseconds, 2), **board})
    else:
        print(f"Won {won} of {games}: {won / games:.2%} (95% interval {low:.2%} to {high:.2%})")
        print(f"{milliseconds:.1f} ms of processor time a game")
        print(f"--size {cols}x{rows} --mines {mines} --first {args.first} --seed {seed}")
    return 0


def _interval(won: int, games: int) -> tuple[float, float]:
    """Work out Wilson's interval, which stays sound for few games and rates near 0 or 1."""
    square = _Z_95**2
    middle = (won + square / 2) / (games + square)
    reach = _Z_95 * math.sqrt(won * (games - won) / games + square / 4) / (games + square)
    return middle - reach if won else 0.0, middle + reach if won < games else 1.0
