"""The order of the pieces.

A Record holds only the seed, so these two deals are part of the file format and can never change.
Another way to deal needs a header key of its own.
"""

from collections.abc import Iterator
from random import Random

from sweeper.blocks.pieces import KINDS


def bags(seed: int) -> Iterator[str]:
    """All seven in some order, then all seven again."""
    chance = Random(seed)
    while True:
        bag = list(KINDS)
        while bag:
            yield bag.pop(int(chance.random() * len(bag)))


def draws(seed: int) -> Iterator[str]:
    """Any piece, whatever came before."""
    chance = Random(seed)
    while True:
        yield KINDS[int(chance.random() * len(KINDS))]
