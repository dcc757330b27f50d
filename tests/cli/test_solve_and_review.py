import json

import pytest

from support.teach import about_to_lose, lost
from sweeper.cli.main import main
from sweeper.mines.coach import LOSSES


@pytest.fixture
def run(tmp_path, capsys):
    def call(command, content, *options, name="file.mine"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return main([command, str(path), *options]), *capsys.readouterr()

    return call


def test_solve_gives_the_odds_and_the_step(run):
    status, out, _err = run("solve", "6x1x2\n1H1HHH\n", "--json")
    facts = json.loads(out)
    assert (status, facts["probabilities"]) == (0, [[None, 1, None, 0, 0.5, 0.5]])
    assert (facts["safe"], facts["mines"], facts["guess"]) == ([[0, 3]], [[0, 1]], None)
    step = facts["step"]
    assert (step["rule"], step["numbers"], step["safe"]) == ("one", [[0, 2]], [[0, 3]])
    assert [premise["mines"] for premise in step["premises"]] == [[[0, 1]]]
    assert (step["shape"], step["brief"]) == (
        "single",
        "The 1 at [0, 2] already has its mine ([0, 1]), so this cell is safe ([0, 3]).",
    )
    assert step["text"].startswith("The 1 at [0, 0] touches only one covered cell")


def test_solve_gives_a_guess_when_nothing_is_safe(run):
    facts = json.loads(run("solve", "3x1x1\nH1H\n", "--json")[1])
    assert (facts["step"], facts["guess"]) == (None, {"cell": [0, 0], "risk": 0.5})


def test_solve_answers_in_sentences(run):
    lines = run("solve", "6x1x2\n1H1HHH\n")[1].splitlines()
    assert lines[1].split() == ["0:", "1", "mine", "1", "safe", "50%", "50%"]
    assert lines[-3].startswith("There is a safe move. The 1 at [0, 2] already has its mine")
    assert lines[-2].startswith("  1. The 1 at [0, 0] touches only one covered cell")
    assert "One of your flags is wrong. The 1 at [0, 1] touches 2" in run("solve", "3x1x1\nF1F")[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_solve_reads_what_notepad_saves(run, encoding):
    assert run("solve", "3x1x1\r\nH1H\r\n".encode(encoding)) == run("solve", "3x1x1\nH1H\n")


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("solve", "3x1x1\nH1Z\n", "line 2: a cell is"),
        ("solve", "3x1x1\nH3H\n", "no layout of mines fits"),
        (
            "review",
            "sweep 1\ngame: blocks\nmode: sprint\nseed: 1\nmoves\nend 0\n",
            "not a game of Minesweeper",
        ),
        ("review", "", "empty"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(run, command, content, cause):
    status, out, err = run(command, content, name="bad.sweep")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "bad.sweep" in err and cause in err


@pytest.mark.parametrize("kind", LOSSES)
def test_review_judges_each_move_and_the_game(run, kind):
    game = lost(kind)
    facts = json.loads(run("review", game.record.text(), "--json", name="game.sweep")[1])
    assert facts["verdict"] == facts["moves"][-1]["verdict"] == kind
    assert facts["moves"][-1]["slip"] is False
    assert sum(facts["time_spent"].values()) == game.time_ms
    assert (len(facts["moves"]), facts["moves"][0]["verdict"]) == (len(game.changes), "first-click")
    text = run("review", game.record.text(), name="game.sweep")[1]
    assert facts["moves"][-1]["text"] in text
    assert text.splitlines()[-1].startswith(f"Verdict: {kind}.")


def test_review_tells_a_slip_apart_and_keeps_its_verdict(run):
    game, cell = about_to_lose("needless-guess")
    game.open((0, 4), 1600)
    game.act("point", 3000, 98, 8)
    game.act("press", 3000)
    game.act("point", 3050, 94, 8)
    game.open(cell, 3080)
    facts = json.loads(run("review", game.record.text(), "--json", name="game.sweep")[1])
    assert facts["verdict"] in LOSSES
    assert facts["moves"][-1]["slip"] is True
    text = run("review", game.record.text(), name="game.sweep")[1]
    assert f"Verdict: {facts['verdict']} (a slip)." in text


def test_review_reads_other_programs_replays(samples, capsys):
    assert main(["review", str(samples / "replays" / "rawvf-11.rawvf"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["verdict"] == "wrong-flag"


def test_review_calls_both_a_wrong_flag_and_the_chord_on_it_wrong_for_scripts(run):
    out = run("review", lost("wrong-flag").record.text(), "--json", name="game.sweep")[1]
    moves = [(move["action"], move["verdict"]) for move in json.loads(out)["moves"]]
    assert moves[-2:] == [("flag", "wrong-flag"), ("chord", "wrong-flag")]


def test_review_names_the_kind_of_each_wasted_click(run):
    game, _cell = about_to_lose("wrong-flag")
    game.open((0, 0))
    facts = json.loads(run("review", game.record.text(), "--json", name="game.sweep")[1])
    wasted = [(click["action"], click["cell"], click["waste"]) for click in facts["wasted"]]
    assert wasted == [("flag", [0, 3], "unused-mark"), ("open", [0, 0], "no-effect")]
