"""Start a data directory from earlier ones, which are only read."""

import contextlib
import shutil
import tempfile
from pathlib import Path

from sweeper.errors import SweeperError
from sweeper.files import move
from sweeper.storage.history.games import History


def take_over(earlier: list[Path], folder: Path) -> Path:
    """Make `folder` a copy of the first earlier one, plus the games and skins of the others.

    Returns the folder to use. If the copy fails, that is the earlier one, and the next launch
    tries again.
    """
    newest, *older = earlier
    with contextlib.suppress(OSError):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as drafts:
            draft = _copy(newest, Path(drafts, "new"))
            for number, other in enumerate(older):
                _merge(_copy(other, Path(drafts, str(number))), draft)
            move(draft, folder)
    # Another window may have made the folder meanwhile.
    return folder if folder.is_dir() else newest


def _copy(source: Path, target: Path) -> Path:
    def left_out(parent: str, names: list[str]) -> list[str]:
        if Path(parent) == source:
            return ["environments", "cache"]
        return [name for name in names if name.endswith(".lock")]

    shutil.copytree(source, target, ignore=left_out)
    return target


def _merge(source: Path, target: Path) -> None:
    for path in [*source.glob("skins/*"), *source.glob("unfinished/*")]:
        place = target / path.relative_to(source)
        if not place.exists():
            place.parent.mkdir(exist_ok=True)
            move(path, place)
    # A damaged history stays where it is, and must not keep the player from the others.
    with contextlib.suppress(SweeperError), History(source) as old, History(target) as new:
        for game in list(old.games()):
            new.add(old.record(game.id))
            if game.owner and game.source.origin == "imported":
                new.count_as_own(game.source.player, game.owner)
