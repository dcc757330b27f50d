"""What `best`, `stats` and `history` share: whose games, and how a stored game is put."""

import argparse

from sweeper.errors import SweeperError, excerpt
from sweeper.storage.history import History
from sweeper.storage.rows import Stored
from sweeper.storage.subject import Subject

_METRICS = (
    *("bbbv", "bbbv_solved", "bbbv_per_second", "clicks", "left", "right", "double", "effective"),
    *("efficiency", "correctness", "throughput", "rqp", "estimated_ms", "stnb", "zini"),
    *("openings", "islands", "path", "no_flags"),
)
_TALLY = ("score", "rows_cleared", "level_reached", "pieces")
KEYS = (
    *("id", "date", "game", "level", "rows", "cols", "mines", "no_guess", "result", "time_ms"),
    *("ranked", "help", "origin", "player", "program", *_METRICS, *_TALLY),
)
"""Every key that `game_facts` gives for one game or the other."""


def add_player_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--player", metavar="NAME", help="the games imported for this player")


def check_player(history: History, name: str | None) -> None:
    """A misspelt name must not pass for a player without games."""
    if name is None or history.subjects(name):
        return
    known = ", ".join(f"'{excerpt(player.name)}'" for player in history.players()[:10])
    raise SweeperError(
        "no games of '{name}' were imported; the players are: {known}",
        name=excerpt(name),
        known=known or "none",
    )


def mention_imports(history: History) -> None:
    """Whoever has just imported a folder looks for those games here."""
    apart = [player for player in history.players() if not player.own]
    if apart:
        names = ", ".join(f"'{excerpt(player.name)}' ({player.games})" for player in apart[:10])
        more = ", …" if len(apart) > 10 else ""
        print(f"\nImported games are listed apart, with --player NAME: {names}{more}")


def subject_facts(subject: Subject) -> dict[str, object]:
    no_board = {"rows": None, "cols": None, "mines": None, "no_guess": False}
    board = subject.difficulty._asdict() if subject.difficulty else no_board
    return {"game": subject.game, "level": subject.level, **board}


def game_facts(game: Stored) -> dict[str, object]:
    summary, source = game.summary, game.source
    facts = {
        "id": game.id,
        "date": source.date and source.date.isoformat(timespec="milliseconds"),
        **subject_facts(summary.subject),
        "result": summary.result,
        "time_ms": summary.time_ms,
        "ranked": game.ranked,
        "help": summary.help,
        "origin": source.origin,
        "player": source.player,
        "program": source.program,
    }
    if summary.metrics:
        facts.update((name, getattr(summary.metrics, name)) for name in _METRICS)
    if summary.tally:
        facts.update(zip(_TALLY, summary.tally, strict=True))
    return facts


def title(subject: Subject) -> str:
    if not subject.difficulty:
        return f"Blocks {subject.mode}"
    return f"{subject.level} {subject.key.removeprefix('mines ')}"


def seconds(ms: float | None) -> str | None:
    return None if ms is None else f"{ms / 1000:.3f}"


def local_date(game: Stored) -> str | None:
    date = game.source.local_date
    return date.isoformat(" ", "seconds")[:19] if date else None
