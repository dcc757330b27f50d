"""Each player's drill results and missed mistakes."""

from datetime import datetime

from sweeper.mines.coach.steps import Shape
from sweeper.mines.drills import GOALS_MS, Course, Mistake, Try
from sweeper.mines.solver import Position
from sweeper.storage.history import roster
from sweeper.storage.history.games import History
from sweeper.storage.history.rankings import levels
from sweeper.storage.history.summary import epoch_ms
from sweeper.storage.players import Player

ADD_TRY = "INSERT OR IGNORE INTO drills VALUES (:player, :at, :shape, :time_ms, :solved)"
# Keeping the later of each time makes the order of imports irrelevant.
ADD_MISTAKE = """
    INSERT INTO mistakes VALUES (:player, :position, :row, :col, :missed_at, :solved_at)
    ON CONFLICT (player, position) DO UPDATE
    SET missed_at = max(missed_at, :missed_at), solved_at = max(solved_at, :solved_at)
    WHERE missed_at < :missed_at OR solved_at < :solved_at"""
_DUE = f"player = {roster.ID_OF_KEY} AND solved_at < missed_at AND missed_at < ?"


def add_try(history: History, player: Player, one: Try) -> None:
    with history.database.writing() as db:
        db.execute(ADD_TRY, {"player": history.id_of(player), **one._asdict()})


def course_of(history: History, player: Player) -> Course:
    query = f"SELECT shape, at, time_ms, solved FROM drills WHERE player = {roster.ID_OF_KEY}"
    rows = history.database.query(f"{query} ORDER BY at", player.key)
    # A later version may have exported shapes that this one does not teach.
    tries = (
        Try(Shape(shape), at, time_ms, bool(solved))
        for shape, at, time_ms, solved in rows
        if shape in GOALS_MS
    )
    won = [each.category.level for each in levels(history, player) if each.best is not None]
    return Course(tries, won)


def note_retry(
    history: History, player: Player, mistake: Mistake, now: datetime, *, solved: bool
) -> None:
    """A missed mistake is due from the next day on, until it is solved.

    Solving it on the day of the miss does not count, as the player still remembers the answer.
    """
    (row, col), position = mistake.cell, mistake.position.text()
    with history.database.writing() as db:
        player = history.find_or_add(player)
        if solved:
            settle = f"UPDATE mistakes SET solved_at = ? WHERE position = ? AND {_DUE}"
            db.execute(settle, (epoch_ms(now), position, player.key, _midnight_ms(now)))
        else:
            place = {"player": history.id_of(player), "position": position, "row": row, "col": col}
            db.execute(ADD_MISTAKE, {**place, "missed_at": epoch_ms(now), "solved_at": 0})


def due_mistakes(history: History, player: Player, now: datetime) -> list[Mistake]:
    """The mistakes that were missed before today and not solved since, the oldest first."""
    query = f"SELECT position, cell_row, cell_col FROM mistakes WHERE {_DUE} ORDER BY missed_at"
    rows = history.database.query(query, player.key, _midnight_ms(now))
    return [Mistake(Position.parse(text), (row, col)) for text, row, col in rows]


def _midnight_ms(now: datetime) -> int:
    return epoch_ms(now.replace(hour=0, minute=0, second=0, microsecond=0))
