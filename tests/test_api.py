"""The promise that docs/api.md makes, and the examples of the manual."""

import doctest
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sweeper

ROOT = Path(sweeper.__file__).parents[1]
NAMES = {
    *("Minesweeper", "Difficulty", "SweepListener", "Blocks", "ShapeListener", "Record", "Move"),
    *("Position", "solve", "SweeperError", "FormatError", "RuleError"),
}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_exported_names():
    exported = {}
    exec("from sweeper import *", exported)
    del exported["__builtins__"]
    assert {name: value.__name__ for name, value in exported.items()} == {n: n for n in NAMES}
    assert set(dir(sweeper)) == {*NAMES, "__version__"}
    assert not hasattr(sweeper, "Board")


def test_the_page_has_every_name():
    assert [name for name in NAMES if f"`{name}" not in page("api.md")] == []


def test_playing_and_solving_load_neither_tk_nor_pillow():
    script = """if True:
        import sys
        from sweeper import *
        game = Minesweeper(Difficulty(9, 9, 10, no_guess=True))
        game.open((4, 4))
        Minesweeper.from_record(Record.parse(game.record.text()))
        Blocks().advance(10**6)
        solve(Position.parse("2x1x1\\n1H"))
        print(*sys.modules)"""
    out = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True, timeout=60)
    loaded = {name.partition(".")[0] for name in out.split()}
    assert loaded & {"sweeper", "tkinter", "_tkinter", "PIL"} == {"sweeper"}


@pytest.mark.parametrize("name", ["api.md", "solver.md"])
def test_the_examples_print_what_the_page_shows(name):
    # A blank line in place of each fence ends the output that is expected before it.
    text = re.sub(r"(?m)^```\w*$", "", page(name))
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(examples)
    assert (failed, tried) == (0, text.count("\n>>> "))
    assert tried


def test_the_sweep_files_of_the_manual_are_whole_games():
    mines, blocks = map(
        sweeper.Record.parse, re.findall(r"(?s)```text\n(.*?)```", page("files.md"))
    )
    for record in (mines, blocks):
        assert record.text() in page("files.md")
    game = sweeper.Minesweeper.from_record(mines)
    assert (game.state, game.time_ms, game.dump()) == ("won", 1250, "02F20\n02F20")
    assert sweeper.Move(40, "point", (38, 9)) in mines.moves
    assert sweeper.Blocks.from_record(blocks).paused


def test_states_and_kinds_of_move_pass_for_their_strings():
    game, blocks = sweeper.Minesweeper("beginner"), sweeper.Blocks()
    game.open((4, 4))
    blocks.turn_left()
    words = [game.state, game.record.moves[-1].kind, blocks.state, blocks.record.moves[-1].kind]
    plain = ["playing", "open", "playing", "turn-left"]
    assert words == plain
    for form in (repr, json.dumps, set, " ".join, lambda each: [f"{word:>9}" for word in each]):
        assert form(words) == form(plain)


def test_one_cell_reads_as_the_dump_does():
    game = sweeper.Minesweeper(sweeper.Difficulty(1, 7, 2))
    game.lay([(0, 2), (0, 3)])
    game.open((0, 0))
    for col in (4, 5, 5):
        game.mark((0, col))
    before = [game.picture((0, col)) for col in range(7)]
    assert before == ["0", "1", "covered", "covered", "flag", "question", "covered"]
    game.open((0, 2))
    assert [game.picture((0, col)) for col in (2, 3, 4)] == ["exploded", "mine", "wrong-flag"]
    with pytest.raises(sweeper.RuleError, match="off the board"):
        game.picture((0, 7))
