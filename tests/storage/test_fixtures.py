"""Files of earlier versions. If a test here fails, mend the code: users hold such files."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

import pytest

from support.histories import SMALL_CATEGORY, categories
from sweeper.record import Record
from sweeper.storage.history import History, Scope, prepare
from sweeper.storage.history.rankings import best_games
from sweeper.storage.history.statistics import progress
from sweeper.storage.history.training import course_of, due_mistakes
from sweeper.storage.players import FIRST, Player

V1 = Path(__file__).parents[1] / "fixtures" / "v1"
V2 = V1.with_name("v2")
DAD, ANNA = Player("Dad", FIRST.key), Player("安娜", "b7143e6056bce083")
# Result, time, help, and the solved 3BV or the score.
GAMES = {
    "mines-won": ("won", 1923, (), 15),
    "mines-lost": ("lost", 1611, (), 19),
    "mines-practice": ("won", 1000, ("retry",), 2),
    "mines-imported": ("won", 770, (), 2),
    "mines-save": ("abandoned", 1500, ("loaded",), 1),
    "blocks-marathon": ("lost", 7800, (), 1330),
    "blocks-sprint": ("won", 31800, (), 8284),
    "blocks-classic": ("lost", 6000, (), 1),
    "blocks-save": ("abandoned", 3600, ("loaded",), 63),
}


def read(name):
    return Record.parse((V1 / f"{name}.sweep").read_text(encoding="utf-8"))


def outcome(summary):
    reached = summary.metrics.bbbv_solved if summary.metrics else summary.figures.score
    return summary.result, summary.time_ms, summary.help, reached


@pytest.fixture
def history(home):
    home.mkdir()
    shutil.copy(V1 / "history.db", home)
    with History(home) as history:
        yield history


@pytest.mark.parametrize("name", GAMES)
def test_a_file_replays_to_the_same_result(name):
    assert outcome(prepare(read(name)).summary) == GAMES[name]


def test_the_database_opens_with_its_games_and_ranks(history):
    games = list(history.games())
    assert sorted(outcome(game.summary) for game in games) == sorted(GAMES.values())
    assert [prepare(history.record(game.id)).summary for game in games] == [
        g.summary for g in games
    ]
    assert history.imported_players() == [("扫雷 tester", 1, FIRST)]
    assert history.players() == [FIRST]
    scopes = [Scope(category) for category in categories(history)]
    assert [len(best_games(history, scope)) for scope in scopes] == [1, 0, 1, 1, 1, 1]
    bests = [progress(history, scope).best for scope in scopes]
    assert bests == [1923, None, 770, 1330, 31800, 1]


def test_the_database_knows_its_own_files_again(history):
    assert not any(history.add_all(prepare(read(name)) for name in GAMES))


def test_a_migrated_database_is_backed_up_and_has_the_schema_of_a_new_one(history, home, tmp_path):
    def schema(history):
        history.add_player("Ann")
        with history.reading() as db:
            return sorted(db.execute("SELECT name, sql FROM sqlite_master"))

    with History(tmp_path / "new") as new:
        assert schema(history) == schema(new)
    with closing(sqlite3.connect(home / "history-v1-backup.db")) as backup:
        assert backup.execute("SELECT count(*) FROM own_players").fetchone() == (1,)


def times_by_player(history):
    return {
        (who.name, category.key): [
            game.summary.time_ms for game in best_games(history, Scope(category, who))
        ]
        for who in history.players()
        for category in categories(history, who)
    }


def test_a_database_with_players_and_its_export_open_alike(home, tmp_path):
    home.mkdir()
    shutil.copy(V2 / "history.db", home)
    records = [
        Record.parse(path.read_text(encoding="utf-8")) for path in sorted(V2.glob("*.sweep"))
    ]
    with History(home) as history, History(tmp_path / "new") as new:
        assert history.add_all(map(prepare, records)) == [False] * 6
        assert history.players() == [DAD, ANNA]
        assert [each.time_ms for each in chain(*course_of(history, ANNA).tries.values())] == [2500]
        due = due_mistakes(history, ANNA, datetime(2027, 1, 1, tzinfo=UTC))
        assert [mistake.cell for mistake in due] == [(0, 3)]
        new.add_all(map(prepare, reversed(records)))
        for each in (history, new):
            assert times_by_player(each) == {
                ("Dad", "mines 9x9/10 no-guess hard"): [1700],
                ("Dad", "mines 5x2/2"): [900],
                ("安娜", "mines 5x2/2"): [600, 700, 800],
            }
            assert progress(each, Scope(SMALL_CATEGORY, ANNA)).results.letters == "lwwW"
