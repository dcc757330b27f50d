import json

import pytest

from support.histories import played_game
from sweeper.cli.main import main
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import daily_challenge, write_code

KEYS = ["code", "rows", "cols", "mines", "start", "mine_cells", "player", "time_ms"]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        assert main([*map(str, arguments)]) == 0
        return capsys.readouterr().out

    return run


def test_the_message_of_a_file_reads_back_as_the_same_facts(run, tmp_path):
    game, path = played_game("beginner", 1, player="安娜"), tmp_path / "a.sweep"
    path.write_text(game.record.text(), encoding="utf-8")
    facts = json.loads(run("challenge", path, "--json"))
    assert (list(facts), facts["player"], facts["time_ms"]) == (KEYS, "安娜", game.time_ms)
    assert facts["mine_cells"] == [list(cell) for cell in game.board.layout.mine_cells()]
    assert json.loads(run("challenge", run("challenge", path), "--json")) == facts


def test_a_daily_board_is_kept_through_an_export_and_counts_for_nothing(run, tmp_path, monkeypatch):
    challenge = daily_challenge("2027-01-01", "expert")
    facts = json.loads(run("challenge", "--daily", "2027-01-01", "--level", "expert", "--json"))
    assert (facts["code"], facts["player"], facts["time_ms"]) == (write_code(challenge), None, None)
    game = Minesweeper.from_record(challenge.record())
    game.open(challenge.start)
    for cell in sorted({divmod(index, 30) for index in range(480)} - {*challenge.mine_cells}):
        game.open(cell, 5000)
    (tmp_path / "a.sweep").write_text(game.record.text())
    run("import", tmp_path / "a.sweep")
    run("export", tmp_path / "out")
    monkeypatch.setenv("SWEEPER_HOME", str(tmp_path / "other"))
    run("import", tmp_path / "out")
    row = json.loads(run("history", "--json"))
    kept = [row[key] for key in ("result", "daily", "challenge", "ranked", "help")]
    assert (kept, run("best", "--json")) == (["won", "2027-01-01", True, False, []], "")


@pytest.mark.parametrize("command", [["challenge"], ["play", "--challenge"]])
def test_a_cut_code_is_refused(command, capsys):
    assert main([*command, write_code(daily_challenge("2027-01-01", "beginner"))[:-1]]) == 1
    assert "cut short" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command",
    [
        "challenge",
        "challenge --daily 2027-02-30",
        "play --daily --seed 1",
        "--daily --level beginner8",
    ],
)
def test_wrong_usage(command):
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    assert stop.value.code == 2
