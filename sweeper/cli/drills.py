"""`sweeper drills`: practice positions that each turn on one shape."""

import argparse
from itertools import repeat
from random import Random

from sweeper.cli import options
from sweeper.cli.output import add_json_option, print_json
from sweeper.mines.coach import Shape
from sweeper.mines.drills import ROUND, make_drill, mixed_shapes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    names = [shape.value for shape in Shape]
    parser.add_argument(
        "--shape", choices=names, metavar="NAME", help=f"{', '.join(names)} (default: a mix)"
    )
    parser.add_argument(
        "--count",
        type=options.count,
        default=ROUND,
        metavar="N",
        help=f"how many (default: {ROUND})",
    )
    parser.add_argument("--seed", type=options.seed, metavar="N", help="repeat an earlier run")
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    # Random takes a negative number for its opposite, so it is given the seed as text.
    rng = Random(None if args.seed is None else str(args.seed))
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
