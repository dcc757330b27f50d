import contextlib
import csv
import io
import json
import sqlite3

import pytest

from support.histories import blocks_game, day, played_game, small, store
from sweeper.cli.main import main
from sweeper.storage.history import History, backup
from sweeper.storage.players import FIRST


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main([str(each) for each in arguments]) == status
        out, err = capsys.readouterr()
        if status:
            return out, err
        assert err == ""
        return [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out

    return run


@pytest.fixture
def career(home):
    store(
        home,
        small("won", 2500, date="2026-03-02T20:00:00.123+08:00"),
        small("won", 2500, date=day(0)),
        small("lost", 300, date=day(2)),
        small("abandoned", 400, date=day(3)),
        small("won", 10, date=day(4), help="undo"),
        small("won", 20, date="2026-03-06T12:00:00", origin="imported", player="扫雷"),
        played_game("beginner", 1, date=day(6)).record,
        blocks_game("marathon", pieces=12, date=day(7)).record,
    )


def pick(lines, *keys):
    return [tuple(line[key] for key in keys) for line in lines]


def test_with_no_history_each_command_is_kind_and_creates_nothing(run, home, tmp_path):
    for command in ("best", "stats", "history"):
        assert run(command).startswith("No ")
        assert run(command, "--json") == []
    assert "nothing to export" in run("export", tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


def test_best(run, career):
    lines = run("best", "--json")
    assert pick(lines, "game", "level", "rows", "cols", "mines", "no_guess", "rank") == [
        ("mines", "beginner", 9, 9, 10, False, 1),
        ("mines", "custom", 2, 5, 2, False, 1),
        ("mines", "custom", 2, 5, 2, False, 2),
        ("blocks", "marathon", None, None, None, False, 1),
    ]
    assert pick(lines[1:3], "time_ms", "date") == [
        (2500, day(0)),
        (2500, "2026-03-02T20:00:00.123+08:00"),
    ]
    text = run("best")
    assert "custom 5x2/2\nRank  Seconds  3BV  3BV/s  Clicks  Date\n1     2.500    2    0.80" in text
    assert "--player NAME: '扫雷' (1)" in text
    assert pick(run("best", "--json", "--player", "扫雷"), "rank", "time_ms") == [(1, 20)]


def test_stats(run, career):
    assert pick(run("stats", "--json"), "game", "level", "played", "won", "practice") == [
        ("mines", "beginner", 1, 1, 0),
        ("mines", "custom", 4, 2, 1),
        ("blocks", "marathon", 1, 0, 0),
    ]
    assert " ".join(run("stats").splitlines()[2].split()) == (
        "custom 5x2/2 4 2 50.0% 0 2 2.500 s 2.500 s 1"
    )


def test_history(run, career):
    lines = run("history", "--json")
    assert pick(lines[:6], "id", "result", "time_ms", "ranked", "origin") == [
        (2, "won", 2500, True, "played"),
        (1, "won", 2500, True, "played"),
        (3, "lost", 300, False, "played"),
        (4, "abandoned", 400, False, "played"),
        (5, "won", 10, False, "played"),
        (6, "won", 20, False, "imported"),
    ]
    assert lines[-1]["score"] == blocks_game("marathon", pieces=12).score
    assert "practice (undo)" in run("history")


@pytest.mark.parametrize("command", ["best", "stats", "history"])
def test_a_misspelt_player_is_refused_with_the_names_there_are(run, career, command):
    out, err = run(command, "--player", "nobody\udcff", status=1)
    assert out == ""
    assert err.endswith("the players are: 'Player 1', '扫雷'\n")


def test_csv_is_what_excel_reads(run, career):
    text = run("history", "--csv")
    assert text.startswith("\ufeffid,date,")
    assert text.count("\r\n") == text.count("\n") == 9
    row = list(csv.DictReader(io.StringIO(text)))[5]
    assert (row["date"], row["player"], row["stnb"]) == ("2026-03-06 12:00:00", "扫雷", "")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@A1", " =1", "＝1")),
        ("\t=1", "' =1"),
        ("a;=1", "a;'=1"),
        ('a,"b"\r\nc', 'a,"b"  c'),
    ],
)
def test_a_name_stays_text_in_csv(run, home, name, cell):
    store(home, small(origin="imported", player=name, program=name))
    (row,) = csv.DictReader(io.StringIO(run("history", "--csv")))
    assert row["player"] == row["program"] == cell


def test_a_name_cannot_steer_the_terminal_or_name_a_file(run, home, tmp_path):
    store(home, small(origin="imported", player="../\x1b[2J"))
    assert "\x1b" not in run("history") + run("best") + run("stats")
    run("export", tmp_path / "out")
    (file,) = (tmp_path / "out").iterdir()
    assert file.name.startswith("undated-5x2-2-won-")


@pytest.mark.parametrize("counted", [False, True])
def test_export_and_import_move_a_history_intact(run, career, home, tmp_path, monkeypatch, counted):
    def everything():
        lines = [line for c in ("best", "stats", "history") for line in run(c, "--json")]
        return [{**line, "id": None} for line in lines]

    with History(home) as history:
        history.count_as_own("扫雷", FIRST if counted else None)
    before, folder = everything(), tmp_path / "new" / "folder"
    for _again in range(2):
        assert run("export", folder).startswith("Exported 8 games")
    assert len(list(folder.iterdir())) == 8
    monkeypatch.setenv("SWEEPER_HOME", str(tmp_path / "elsewhere"))
    for _again in range(2):
        run("import", folder)
        assert everything() == before


def test_export_rescues_the_games_beside_a_damaged_one(run, career, home, tmp_path):
    with contextlib.closing(sqlite3.connect(home / "history.db")) as db, db:
        db.execute("UPDATE records SET packed = x'00' WHERE id = 3")
    out, err = run("export", tmp_path / "out", status=1)
    assert out.startswith("Exported 7 games")
    assert "is damaged. 7 games were saved. 1 game could not be read." in err


def test_a_missing_history_points_to_its_backup_which_export_reads(run, career, home, tmp_path):
    backup.refresh(home)
    (home / "history.db").unlink()
    out, err = run("export", tmp_path / "out", status=1)
    assert out.startswith("Exported 8 games")
    assert "open Sweeper to restore it" in err and "after the backup of" in err


def test_export_refuses_a_file_for_a_folder(run, career, tmp_path):
    (tmp_path / "out").write_text("mine")
    assert "this is a file" in run("export", tmp_path / "out", status=1)[1]
    assert (tmp_path / "out").read_text() == "mine"


@pytest.mark.parametrize("command", ["best", "stats", "history", "history --csv", "export out"])
def test_a_damaged_history_gets_one_line(run, home, command):
    home.mkdir()
    (home / "history.db").write_bytes(b"junk" * 999)
    out, err = run(*command.split(), status=1)
    assert (out, err.count("\n")) == ("", 1)
    assert "history.db: the history is damaged" in err


def test_the_people_who_play_here_are_found_by_name(run, career, home):
    store(home, small(time_ms=7, player="Ann"), small(time_ms=8, player="Ann", origin="imported"))
    assert pick(run("best", "--json", "--player", "Ann"), "time_ms") == [(7,), (8,)]
    assert pick(run("history", "--json", "--player", "ann"), "player", "ranked") == [("Ann", True)]
    assert run("stats", "--json", "--player", "Player 1") == run("stats", "--json")
    assert "Other players' games are listed apart, with --player NAME: 'Ann' (1)" in run("best")
    everyone = [line for line in run("best", "--json", "--everyone") if line["rows"] == 2]
    assert pick(everyone[:4], "rank", "player") == [(1, "Ann"), (2, "Ann"), (3, "扫雷"), (4, "")]
    assert run("best", "--everyone").count("Player 1") == 4
    with History(home) as history:
        ann = history.player_named("Ann")
    (home / "settings.json").write_text(json.dumps({"player": ann._asdict()}))
    assert pick(run("best", "--json"), "time_ms") == [(7,)]
