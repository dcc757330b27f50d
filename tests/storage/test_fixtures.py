"""Files of earlier versions. If a test here fails, mend the code: users hold such files."""

import shutil
from pathlib import Path

import pytest

from sweeper.record import Record
from sweeper.storage.history import History
from sweeper.storage.players import FIRST
from sweeper.storage.progress import progress
from sweeper.storage.rows import prepare
from sweeper.storage.scope import Scope

V1 = Path(__file__).parents[1] / "fixtures" / "v1"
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
    reached = summary.metrics.bbbv_solved if summary.metrics else summary.tally.score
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
    scopes = [Scope(subject) for subject in history.subjects()]
    assert [len(history.best(scope)) for scope in scopes] == [1, 0, 1, 1, 1, 1]
    bests = [progress(history, scope).best for scope in scopes]
    assert bests == [1923, None, 770, 1330, 31800, 1]


def test_the_database_knows_its_own_files_again(history):
    assert [name for name in GAMES if history.add(read(name)).new] == []
