"""Exporting and rebuilding a history, whichever part of its file is damaged."""

import contextlib
import random
import re
import shutil
import sqlite3
from datetime import datetime
from pathlib import Path

import pytest

from support.histories import day, small, store
from support.saves import leave_file
from sweeper import parallel
from sweeper.errors import SweeperError
from sweeper.mines.coach import Shape
from sweeper.mines.drills import Mistake, Try
from sweeper.mines.solver import Position
from sweeper.storage.history import DamagedError, History, backup, rows, training, unreported
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.players import FIRST, sign
from sweeper.storage.transfer import Rescued, export_all, replace_history, rescue
from sweeper.text.transfers import rescue_notes

PAGE = 4096
GAMES = 60
FIRST_SCHEMA = Path(__file__).parents[2] / "fixtures" / "v1" / HISTORY_FILE


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """Two players, a counted name, training, undated games, and Records of several pages."""
    home = tmp_path_factory.mktemp("whole")
    luck = random.Random(1)
    with History(home) as history:
        ann = history.rename_player(FIRST, "Ann")
        bob = history.add_player("Bob")
        entries = []
        for number in range(GAMES):
            record = small(luck.choice(("won", "lost")), 1000 + number)
            for key in range(luck.choice((0, 0, 0, 12))):
                record.header[f"note{key}"] = luck.randbytes(490).hex()
            if number % 10:
                sign(record, bob if number % 3 else ann)
                record.header["date"] = day(number)
            else:
                record.header.update(origin="imported", player="Speedy")
            entries.append(rows.prepare(record))
        history.add_all(entries)
        history.count_as_own("Speedy", bob)
        history.rename_player(ann, "Anna")
        training.add_try(history, bob, Try(next(iter(Shape)), 5, 900, True))
        mistake = Mistake(Position.parse("3x2x1\nHHH\n1HH\n"), (0, 2))
        training.note_retry(history, bob, mistake, datetime(2026, 1, 1), solved=False)
    return home / HISTORY_FILE


@pytest.fixture
def path(whole, home, monkeypatch):
    monkeypatch.setattr(parallel, "FEWEST_JOBS", 1000)
    home.mkdir()
    return Path(shutil.copy(whole, home))


def query(path, text):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        return db.execute(text).fetchall()


def root_page(path, name):
    return query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")[0][0]


def zero(path, page):
    with path.open("r+b") as file:
        file.seek(PAGE * (page - 1))
        file.write(bytes(PAGE))


def contents(folder):
    """A rescue keeps the order of games that have one date, but may number them anew."""
    return {path.name: re.sub(rb"turn: \d+", b"", path.read_bytes()) for path in folder.iterdir()}


@pytest.mark.parametrize("part", ["games", "players", "counted", "totals", "ranking", "timeline"])
def test_no_table_but_the_records_is_needed_for_the_games(path, home, tmp_path, part):
    assert export_all(home, tmp_path / "before") == (GAMES, 1, None)
    zero(path, root_page(path, part))
    damaged = path.read_bytes()
    assert export_all(home, tmp_path / "after") == (GAMES, 1, Rescued(GAMES))
    assert contents(tmp_path / "after") == contents(tmp_path / "before")
    assert contents(home) == {HISTORY_FILE: damaged}


@pytest.mark.parametrize(
    ("whole_bytes", "wrong_bytes"),
    [
        (b"CREATE INDEX dates", b"CREATE IND\xc2X dates"),
        (b"records (id INTEGER", b"records (id INTEGES"),
        (b"records (id INTEGER", b"records (ie INTEGER"),
        (b"zini INTEGER", b"zino INTEGER"),
        (b"packed BLOB", b"pecked BLOB"),
        (b"solved INTEGER NOT NULL,", b"sulved INTEGER NOT NULL,"),
        (b"/2won", b"/2w\xffn"),
    ],
)
def test_one_wrong_byte_in_the_schema_or_a_summary_costs_no_game(
    path, home, tmp_path, whole_bytes, wrong_bytes
):
    path.write_bytes(path.read_bytes().replace(whole_bytes, wrong_bytes))
    assert export_all(home, tmp_path / "out") == (GAMES, 1, Rescued(GAMES))


def test_whichever_page_is_bad_every_game_is_saved_or_counted(path, tmp_path):
    data = path.read_bytes()
    losses = []
    for page in range(2, len(data) // PAGE + 1, 5):
        path.write_bytes(data)
        zero(path, page)
        with History(tmp_path / str(page)) as history:
            games, lost, *_others = rescue.rebuild(path.parent, history, unreported)
            assert (history.count(), games + lost) == (games, GAMES)
        losses.append(lost)
    # Only the page at the top of the Records takes them all with it.
    assert 0 in losses and 0 < sorted(losses)[-2] < GAMES / 3


@pytest.mark.parametrize("cut", [1, PAGE, 9 * PAGE + 100])
def test_a_file_that_is_cut_short(path, home, tmp_path, cut):
    path.write_bytes(path.read_bytes()[:-cut])
    games, _training, rescued = export_all(home, tmp_path / "out")
    assert games == len(list((tmp_path / "out").glob("*.sweep"))) > GAMES / 2
    assert games + (rescued.lost_games if rescued else 0) == GAMES


def add_tries(path, player, count):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        tries = [(player, at, "1-1", 900, 1) for at in range(100, 100 + count)]
        db.executemany("INSERT INTO drills VALUES (?, ?, ?, ?, ?)", tries)


@pytest.mark.parametrize("pages", [["players"], ["players", "roster"]])
def test_the_drills_outlive_the_page_of_the_players(path, home, pages):
    add_tries(path, 1, 1000)
    for page in [root_page(path, name) for name in pages]:
        zero(path, page)
    assert replace_history(home, unreported)[0] == Rescued(GAMES, lost_names=len(pages) - 1)
    counts = "SELECT name, count(*) FROM drills JOIN players ON id = player GROUP BY 1"
    assert query(path, counts) == [("Anna", 1000), ("Bob", 1)]


def test_a_garbled_name_is_taken_from_its_index(path, home):
    path.write_bytes(path.read_bytes().replace(b"Anna" + FIRST.key.encode(), b"Anxa" + b"0" * 16))
    assert replace_history(home, unreported)[0].complete
    assert query(path, "SELECT name FROM players ORDER BY name") == [("Anna",), ("Bob",)]


def test_a_name_is_counted_as_lost_if_only_the_games_tell_it(path, home):
    pages = ["players", "roster", "sqlite_autoindex_players_1", "sqlite_autoindex_players_2"]
    for page in [root_page(path, name) for name in pages]:
        zero(path, page)
    rescued = replace_history(home, unreported)[0]
    assert query(path, "SELECT name FROM players ORDER BY name") == [("Ann",), ("Bob",)]
    assert "names of 2 players could not be read" in list(rescue_notes(rescued))[1]


def test_the_second_schema_keeps_a_rename_without_its_page_of_players(path, home, tmp_path):
    shutil.unpack_archive(FIRST_SCHEMA.parents[1] / "v2" / "directory.zip", tmp_path / "v2")
    shutil.copyfile(tmp_path / "v2" / "data" / HISTORY_FILE, path)
    zero(path, root_page(path, "players"))
    assert replace_history(home, unreported)[0] == Rescued(22, lost_names=1)
    with History(home) as history:
        assert [each.name for each in history.players()] == ["Dad", "安娜"]


@pytest.mark.parametrize("backed_up", [False, True])
@pytest.mark.parametrize(
    "garbled", [b"\2\x651-1\3\x84", b"\x4d\x641-1\3\x84", b"\2\x641-1\xff\x84"]
)
def test_a_garbled_try_is_no_result(path, home, garbled, backed_up):
    """Its date, its player or its time has a wrong byte."""
    add_tries(path, 2, 1)
    tries, players = query(path, "SELECT * FROM drills"), query(path, "SELECT name FROM players")
    if backed_up:
        backup.refresh(home)
    path.write_bytes(path.read_bytes().replace(b"\2\x641-1\3\x84", garbled))
    assert replace_history(home, unreported)[0].lost_results == (not backed_up)
    assert query(path, "SELECT * FROM drills") == tries[: 1 + backed_up]
    assert query(path, "SELECT name FROM players") == players


def test_lost_training_is_counted(path, home):
    add_tries(path, 1, 1000)
    zero(path, path.read_bytes().rindex(b"1-1\x03\x84") // PAGE + 1)
    rescued = replace_history(home, unreported)[0]
    ((kept,),) = query(path, "SELECT count(*) FROM drills")
    assert 0 < rescued.lost_results == 1001 - kept < 300
    assert f"{rescued.lost_results} training results could not be read." in rescue_notes(rescued)


@pytest.mark.parametrize("wrong", [bytes(12), b"\xff" * 12, b"\0\0\0\2", b"\0\0\0\x43"])
def test_damage_to_the_version_is_rescued_like_any_other(path, home, tmp_path, wrong):
    with path.open("r+b") as file:
        file.seek(60)
        file.write(wrong)
    assert export_all(home, tmp_path / "out") == (GAMES, 1, Rescued(GAMES))


def test_a_removed_first_player_stays_removed_and_a_namesake_keeps_their_drills(path, home):
    with History(home) as history:
        history.remove_player(FIRST, history.holdings(FIRST))
        history.add_player("Player 1")
        players = history.players()
    add_tries(path, 3, 5)
    zero(path, root_page(path, "ranking"))
    assert replace_history(home, unreported)[0].complete
    with History(home) as history:
        assert (history.players(), history.holdings(players[1]).results) == (players, 5)


def test_deleted_games_neither_come_back_nor_count_as_lost(path, home):
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("DELETE FROM games WHERE id > 15")
    zero(path, root_page(path, "ranking"))
    assert replace_history(home, unreported)[0] == Rescued(15)


def test_the_rescue_keeps_the_damaged_file_and_all_that_was_readable(path, home, tmp_path):
    export_all(home, tmp_path / "before")
    zero(path, root_page(path, "games"))
    damaged = path.read_bytes()
    (home / "history-damaged.db").write_text("from an earlier rescue")
    rescued, kept = replace_history(home, unreported)
    assert (rescued, kept.name, kept.read_bytes()) == (
        Rescued(GAMES),
        "history-damaged-2.db",
        damaged,
    )
    assert len(contents(home)) == 4
    assert export_all(home, tmp_path / "after").rescued is None
    assert contents(tmp_path / "after") == contents(tmp_path / "before")


@pytest.mark.parametrize("cause", ["cancelled", "another window"])
def test_a_rescue_that_stops_changes_nothing(path, home, cause):
    def interrupt(done, total):
        if cause == "cancelled":
            raise SweeperError(cause)
        store(home, small(date=day(999)))

    with pytest.raises(SweeperError, match=cause):
        replace_history(home, interrupt)
    assert list(contents(home)) == [HISTORY_FILE]
    assert len(query(path, "SELECT id FROM games")) == GAMES + (cause != "cancelled")


def test_a_damaged_history_of_the_first_schema(path, home, tmp_path):
    shutil.copyfile(FIRST_SCHEMA, path)
    games = export_all(home, tmp_path / "before").games
    shutil.copyfile(FIRST_SCHEMA, path)
    zero(path, root_page(path, "timeline"))
    assert export_all(home, tmp_path / "after").rescued == Rescued(games)
    assert contents(tmp_path / "after").keys() == contents(tmp_path / "before").keys()


def test_a_file_with_nothing_in_it_says_so(path, home, tmp_path):
    path.write_bytes(random.Random(1).randbytes(20 * PAGE))
    with pytest.raises(DamagedError, match="no game in it can be read"):
        export_all(home, tmp_path / "out")
    assert replace_history(home, print)[0] == Rescued(0, None, None)
    assert store(home, small())[0].id == 1


def test_export_has_the_waiting_games_once_and_can_keep_to_one_player(path, home, tmp_path):
    with History(home) as history:
        anna, bob = history.players()
        bobs = history.count(bob)
    waiting, stored, playing = small(date=day(500)), small(date=day(501)), small("playing")
    for record in (waiting, stored, playing):
        leave_file(home, record, bob)
    store(home, stored)
    for player, games, files in ((None, GAMES + 2, 1), (bob, bobs + 2, 1), (anna, GAMES - bobs, 0)):
        folder = tmp_path / str(games)
        assert export_all(home, folder, player) == (games, files, None)
        assert len(contents(folder)) == games + files
