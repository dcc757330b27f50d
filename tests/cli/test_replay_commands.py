"""The commands inspect, import and convert."""

import json

import pytest
from PIL import Image

from support import replay_files as made
from sweeper.blocks import Blocks
from sweeper.cli.main import main
from sweeper.mines import Minesweeper
from sweeper.skins.palette import channels
from sweeper.skins.sprites import load_skin
from sweeper.storage.settings import Settings


@pytest.fixture
def sweeper(capsys, tmp_path, monkeypatch):
    """Runs a command in a folder that holds game.avf. Gives the status and the two outputs."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.avf").write_bytes(made.avf(name=b"One\x1b[2J"))

    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        if "--json" in arguments:
            out = [json.loads(line) for line in out.splitlines()]
        return status, out, err.splitlines()

    return run


@pytest.mark.parametrize("kind", ["replays", "boards"])
def test_real_files_give_the_expected_facts(kind, sweeper, samples):
    expected = json.loads((samples / kind / "expected.json").read_bytes())
    status, found, _err = sweeper("inspect", "--json", *(samples / kind / n for n in expected))
    assert status == 0
    for (name, wanted), facts in zip(expected.items(), found, strict=True):
        assert {key: facts[key] for key in wanted} == wanted, name


def test_inspect_goes_on_after_a_refusal(sweeper, tmp_path):
    (tmp_path / "cut.mvf").write_bytes(made.mvf()[:100])
    status, (facts,), err = sweeper("inspect", "cut.mvf", "game.avf", "--json")
    assert (status, err) == (1, ["sweeper: cut.mvf: the file is cut short"])
    wanted = {"file": "game.avf", "format": "avf", "won": True, "time_ms": 2500, "bbbv": 3}
    assert wanted.items() <= facts.items()
    assert facts["mine_cells"] == [list(cell) for cell in made.MINES]


def test_inspect_in_words(sweeper, tmp_path):
    blocks = Blocks("sprint")
    blocks.drop()
    for name, game in (("blocks", blocks), ("fresh", Minesweeper("expert"))):
        (tmp_path / f"{name}.sweep").write_text(game.record.text())
    status, out, _err = sweeper("inspect", "game.avf", "blocks.sweep", "fresh.sweep")
    replay, blocks_text, fresh = (" ".join(part.split()) for part in out.split("\n\n"))
    assert status == 0 and "\x1b" not in out
    assert "Result won Time 2.500 s" in replay and "2 left, 1 right, 1 chord Efficiency" in replay
    assert f"Score {blocks.score} (0 rows, 1 piece, level 1)" in blocks_text
    assert "30x16, 99 mines" in fresh and "3BV" not in fresh


def test_import_reads_archives_and_says_what_it_passed_over(sweeper, tmp_path):
    (tmp_path / "a.zip").write_bytes(made.zipped({"2021/a.mvf": made.mvf(), "README": b""}))
    (tmp_path / "b.evfs").write_bytes(made.evfs({"one": made.evf(), "again": made.evf()}))
    (tmp_path / "c.rar").write_bytes(b"Rar!")
    status, out, _err = sweeper("import", ".")
    counts, skipped, advice = out.splitlines()[:3]
    assert (status, counts) == (0, "3 added, 1 already present, 0 refused")
    assert skipped == "Passed over 2 files of other kinds (1 .rar, 1 other)."
    status, (facts,), err = sweeper("import", "a.zip", "b.evfs", "c.rar", "--json")
    assert (status, facts["present"], facts["skipped"], facts["refused"]) == (1, 3, 1, 1)
    assert "7-Zip" in advice and "7-Zip" in err[0]


@pytest.mark.parametrize("command", ["inspect", "import"])
def test_a_bad_date_is_refused_with_its_line(command, sweeper, tmp_path):
    game = Blocks()
    game.record.header["date"] = "yesterday"
    (tmp_path / "a.sweep").write_text(game.record.text())
    status, _out, (complaint,) = sweeper(command, "a.sweep")
    assert status == 1 and complaint.startswith("sweeper: a.sweep: line 5: 'yesterday'")


def test_imported_games_rank_only_as_ones_own(sweeper):
    status, out, _err = sweeper("import", "game.avf")
    assert status == 0 and out.startswith("1 added, 0 already present, 0 refused\n")
    assert "--mine" in out and "\x1b" not in out
    assert sweeper("best", "--json")[1] == []
    _status, (counts,), _err = sweeper("import", ".", "--mine", "--json")
    assert (counts["added"], counts["present"], counts["refused"]) == (0, 1, 0)
    assert [game["time_ms"] for game in sweeper("best", "--json")[1]] == [2500]


def test_a_history_of_both_games_moves_to_another_home(sweeper, tmp_path, monkeypatch):
    blocks = Blocks()
    while not blocks.over:
        blocks.drop()
    (tmp_path / "blocks.sweep").write_text(blocks.record.text())
    sweeper("import", "blocks.sweep", "game.avf", "--mine")
    best = sweeper("best", "--json")[1]
    assert {game["game"] for game in best} == {"mines", "blocks"}
    sweeper("export", "out")
    monkeypatch.setenv("SWEEPER_HOME", str(tmp_path / "other"))
    assert sweeper("import", "out", "--json")[1][0]["added"] == 2
    assert [game | {"id": 0} for game in sweeper("best", "--json")[1]] == [
        game | {"id": 0} for game in best
    ]


def test_inspect_and_history_give_a_fact_the_same_key_and_form(sweeper, tmp_path):
    blocks = Blocks()
    blocks.record.header["help"] = "seed replay"
    while not blocks.over:
        blocks.drop()
    (tmp_path / "a.sweep").write_text(blocks.record.text())
    sweeper("import", "a.sweep")
    wanted = {"help": ["seed", "replay"], "rows_cleared": 0, "level_reached": 1}
    for command in (["inspect", "a.sweep"], ["history"]):
        (facts,) = sweeper(*command, "--json")[1]
        assert {key: facts[key] for key in wanted} == wanted
    assert ",seed replay," in sweeper("history", "--csv")[1]


@pytest.mark.parametrize("name", ["a.sweep", "a.EVF", "a.rawvf", "a.txt", "a.mbf", "a.abf"])
def test_convert(name, sweeper):
    assert sweeper("convert", "game.avf", name) == (0, "", [])
    before, after = sweeper("inspect", "game.avf", name, "--json")[1]
    keys = ["mine_cells"] if name.endswith("bf") else ["mine_cells", "time_ms", "double", "player"]
    assert [after[key] for key in keys] == [before[key] for key in keys]


def test_a_gif_uses_the_remembered_skin_or_the_given_one(sweeper, home):
    Settings(home).skin = "dark"
    for skin, options in (("dark", []), ("classic", ["--skin", "classic"])):
        assert sweeper("convert", "game.avf", "a.gif", *options)[0] == 0
        with Image.open("a.gif") as image:
            corner = image.convert("RGB").getpixel((0, 0))
        window = channels(load_skin(skin, home).palette.window)
        assert corner == pytest.approx(window, abs=2)


def test_only_a_skin_that_is_asked_for_has_to_be_there(sweeper, home, tmp_path):
    sweeper("convert", "game.avf", "default.gif")
    Settings(home).skin = "deleted"
    assert sweeper("convert", "game.avf", "a.gif") == (0, "", [])
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "default.gif").read_bytes()
    status, _out, (complaint,) = sweeper("convert", "game.avf", "a.gif", "--skin", "deleted")
    assert status == 1 and "deleted" in complaint


def test_convert_says_why_it_cannot(sweeper):
    status, _out, (complaint,) = sweeper("convert", "game.avf", "missing/a.evf")
    assert status == 1 and "no such file or folder" in complaint


def test_convert_never_replaces_its_source(sweeper, tmp_path):
    (tmp_path / "a.evf").write_bytes(made.evf())
    with pytest.raises(SystemExit, match="2"):
        sweeper("convert", "a.evf", tmp_path / "a.evf")
    assert (tmp_path / "a.evf").read_bytes() == made.evf()
