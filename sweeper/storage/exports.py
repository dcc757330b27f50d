"""Games of the history as .sweep files that another history takes back unchanged."""

from pathlib import Path

from sweeper.files import write_atomically
from sweeper.storage.history import History
from sweeper.storage.rows import Stored


def file_name(game: Stored) -> str:
    """Made of our own words alone. It names the game, so exporting again adds no second copy."""
    subject, date = game.summary.subject, game.source.date
    when = date.isoformat("-", "seconds")[:19].replace(":", "") if date else "undated"
    level = subject.level
    if (board := subject.difficulty) and level == "custom":
        level = f"{board.cols}x{board.rows}-{board.mines}"
    return f"{when}-{level}-{game.summary.result}-{game.digest.hex()[:12]}.sweep"


def export(history: History, game: Stored, folder: Path) -> bool:
    """Returns False for a game that was deleted meanwhile."""
    text = history.exported_text(game)
    if text is None:
        return False
    write_atomically(folder / file_name(game), text.encode(), durable=False)
    return True
