"""Where chance comes from: the engines draw no number without a seed."""

import os


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))
