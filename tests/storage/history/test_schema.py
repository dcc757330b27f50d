"""What the third migration makes of the games that earlier versions stored."""

import contextlib
import os
import sqlite3

from support.histories import day, small
from sweeper.mines import Difficulty, Minesweeper
from sweeper.storage.history import History, prepare, rows, unreported
from sweeper.storage.history.schema import MIGRATIONS


def migrated(home, *records):
    """Store wins as the second schema did, every one with a rank, and return them as they open."""
    home.mkdir()
    with contextlib.closing(sqlite3.connect(home / "history.db")) as db, db:
        for migration in MIGRATIONS[:2]:
            migration(db, unreported)
        db.execute("PRAGMA user_version = 2")
        columns = {row[1] for row in db.execute("PRAGMA table_info(games)")}
        for entry in map(rows.prepare, records):
            row = {key: value for key, value in rows.row_of(entry).items() if key in columns}
            row |= {"digest": os.urandom(16), "owner": 1, "letter": "w"}
            row["merit"] = entry.summary.time_ms
            add = f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
            game_id = db.execute(add, row).lastrowid
            db.execute("INSERT INTO records VALUES (?, ?)", (game_id, entry.packed))
    with History(home) as history, history.reading() as db:
        return db.execute("SELECT subject, letter, sort_key FROM games ORDER BY id").fetchall()


def test_a_first_click_win_and_a_forgiven_guess_lose_their_rank(home):
    guess = Minesweeper(Difficulty(2, 3, 1, no_guess=True))
    guess.lay([(0, 2)])
    guess.open((0, 0), 0)
    guess.open((1, 2), 500)
    guess.record.header["origin"] = "imported"
    assert migrated(home, small(time_ms=0), guess.record, small(origin="imported")) == [
        ("mines 5x2/2", "w", None),
        ("mines 3x2/1", "p", None),
        ("mines 5x2/2", "W", 1000),
    ]
    with History(home) as history:
        assert history.record(2).header["help"] == "loaded"
        assert history.add_all([prepare(guess.record)]) == [False]
        assert history.game(2).summary.help == ("loaded",)


def test_games_that_only_their_players_told_apart_are_both_kept(home):
    twins = [small(date=day(1), player=name) for name in ("Ann", "Ben")]
    assert len(migrated(home, *twins)) == 2
    with History(home) as history:
        assert {game.id for game in history.games_on_board(twins[0])} == {1, 2}


def no_guess_win(mines, origin):
    """A win from the top left corner of a 4×2 board."""
    game = Minesweeper(Difficulty(2, 4, len(mines), no_guess=True))
    game.record.header["origin"] = origin
    game.lay(mines)
    for time, cell in enumerate(sorted({(r, c) for r in (0, 1) for c in range(4)} - {*mines})):
        game.open(cell, time)
    return game.record


def test_a_true_no_guess_game_and_our_own_games_keep_their_rank(home):
    games = no_guess_win([(0, 2), (1, 2)], "imported"), no_guess_win([(0, 3)], "played")
    assert [letter for _subject, letter, _key in migrated(home, *games)] == ["W", "w"]
