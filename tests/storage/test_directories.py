"""Whole data directories, and their exports, as the window and commands of each schema wrote them.

Each zip also holds what that version printed for each player. Never change one of them.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sweeper.cli.main import main
from sweeper.storage.history import History, backup
from sweeper.storage.saves import SaveFolder, Slot
from sweeper.storage.transfer import export_all

FIXTURES = Path(__file__).parents[1] / "fixtures"
# Win rates and streaks are left out where they counted imported games, which they no longer do.
STATS = ("level", "played", "won", "lost", "practice", "best_ms", "best_score")
RUNS = ("win_rate", "streak", "longest_streak")
GAME = ("date", "level", "result", "time_ms", "ranked", "help", "origin", "player", "bbbv", "score")
TRAINING = {"": 0, "Dad": 3, "安娜": 6}


@pytest.fixture(params=sorted(FIXTURES.glob("v*/directory.zip")), ids=lambda path: path.parent.name)
def frozen(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path / "frozen")
    return tmp_path / "frozen"


@pytest.fixture
def run(capsys):
    def lines(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return lines


def assert_whole(run, home, frozen):
    def only(keys, lines):
        return [[line.get(key) for key in keys] for line in lines]

    printed = json.loads((frozen / "printed.json").read_text())
    for name, before in printed.items():
        player = ["--player", name] if name else []
        assert only(GAME, run("history", *player)) == only(GAME, before["history"])
        stats = run("stats", *player)
        assert only(STATS, stats) == only(STATS, before["stats"])
        now, then = ([x for x in lines if x["mines"] == 2] for lines in (stats, before["stats"]))
        assert only(RUNS, now) == only(RUNS, then) != []
    with History(home) as history:
        results = {each.name: history.holdings(each).results for each in history.players()}
        assert results == {name: TRAINING[name] for name in printed}
        counted = {each.name: each.owner for each in history.imported_players()}
        assert counted == {"Speedy": history.players()[0], "Guest": None}


def test_a_directory_opens_whole_and_knows_its_export(run, home, frozen):
    shutil.copytree(frozen / "data", home)
    assert_whole(run, home, frozen)
    assert run("import", frozen / "export")[0]["added"] == 0
    assert_whole(run, home, frozen)
    folder = SaveFolder(home)
    with History(home) as history:
        for player in history.players():
            (save,) = folder.take(Slot(player.key, "mines"), pytest.fail)
            assert (save.game.state, save.game.category.level) == ("playing", "expert")
    folder.close()


def test_exporting_into_the_earlier_export_adds_no_copies(home, frozen):
    shutil.copytree(frozen / "data", home)
    before = set(frozen.glob("export/*.sweep"))
    assert export_all(home, frozen / "export").games == len(before)
    assert set(frozen.glob("export/*.sweep")) == before


def test_an_export_alone_gives_the_same_history(run, home, frozen):
    run("import", frozen / "export")
    assert_whole(run, home, frozen)
    assert not backup.holds_more(home)


def test_a_migration_that_is_killed_is_done_again(run, home, tmp_path):
    frozen = tmp_path / "frozen"
    shutil.unpack_archive(FIXTURES / "v2" / "directory.zip", frozen)
    shutil.copytree(frozen / "data", home)
    # A tiny cache makes SQLite write into the file before the end, as it does in a large history.
    script = """import os, pathlib, sys
from sweeper.storage.history import History
history = History(pathlib.Path(sys.argv[1]))
history._open().execute("PRAGMA cache_size = 1")
history.progress = lambda done, total: done == total // 2 and os._exit(9)
history.count()"""
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", script, home], cwd=root).returncode == 9
    assert (home / "history.db").read_bytes() != (frozen / "data" / "history.db").read_bytes()
    assert_whole(run, home, frozen)
    assert {path.name for path in home.glob("hist*")} == {"history-v2-backup.db", "history.db"}
