"""From a new process to a drawn expert board, in turns with an empty Tk window."""

import shutil
import statistics
import tempfile
from pathlib import Path

from support.figures import amount, report
from support.histories import invent
from support.launching import EMPTY_WINDOW, GAME, launch
from sweeper.mines import LEVELS
from sweeper.skins.find import bundled_path
from sweeper.storage.settings import Settings


def launch_in(home):
    """The folder is found through platformdirs, which a player's launch has to load."""
    return launch(GAME, SWEEPER_HOME="", XDG_DATA_HOME=str(home.parent))


def main(folder):
    homes = {
        name: folder / name / "sweeper" for name in ("no history", "100,000 games", "50 skins")
    }
    for home in homes.values():
        Settings(home).difficulty = LEVELS["expert"]
    invent(homes["100,000 games"], amount(100_000, 20))
    for number in range(amount(50, 1)):
        shutil.copytree(bundled_path("dark"), homes["50 skins"] / "skins" / f"own {number}")
    first, _megabytes = [launch_in(home) for home in homes.values()][-1]
    runs = [
        [launch(EMPTY_WINDOW), *(launch_in(home) for home in homes.values())]
        for _round in range(amount(31, 1))
    ]
    empty, *games = (
        [statistics.median(values) for values in zip(*column, strict=True)]
        for column in zip(*runs, strict=True)
    )
    report("an empty Tk window", empty[0], "ms")
    report("  its memory", empty[1], "MB")
    for name, (ms, megabytes) in zip(homes, games, strict=True):
        report(f"expert, {name}", ms, "ms")
        report("  against the empty window", ms / empty[0], "×", at_most=3)
        report("  its memory", megabytes, "MB", at_most=45)
    report("the very first launch, which scales the skin", first, "ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
