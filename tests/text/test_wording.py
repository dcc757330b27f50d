import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.positions import position
from support.teach import laid, lost, played, playing
from sweeper import i18n
from sweeper.mines.analysis.hint import Hint, hint
from sweeper.mines.analysis.review import judge_loss, position_of, review
from sweeper.mines.analysis.solver import solve
from sweeper.mines.analysis.steps import explain
from sweeper.mines.difficulty import Difficulty
from sweeper.text.lesson import (
    BEST,
    FAULT,
    MINE,
    RING,
    SAFE,
    SHARED,
    Coordinates,
    Mark,
    Pointer,
)
from sweeper.text.wording import answer, hint_lesson, percent, summary, titled


def said(board, near=None):
    return answer(hint(board, near), Pointer()).text


@pytest.fixture(scope="module")
def hints():
    found = []
    for seed in range(1, 50):
        for game in playing(Difficulty(9, 9, 17), seed, flags=seed % 3 == 0, at_once=True):
            board = position_of(game)
            solution = solve(board)
            found.append((solution, hint(board, solution=solution)))
            for cell in solution.mines[-1:]:
                found.append((solution, Hint("safe", explain(board, [cell], cell, mine=True))))
    return found


def test_a_hint_gives_more_away_each_time():
    found = hint(position(1, "1H1H"))
    first, second, third, fourth = (hint_lesson(found, asked) for asked in (1, 2, 3, 4))
    assert first[:2] == ("There is a safe move. Press H for more.", {})
    assert second.text == "Look at the circled numbers. Press H for more."
    assert second.marks == {(0, 0): Mark(RING), (0, 2): Mark(RING)}
    assert third.text == (
        "The 1 at A touches only one covered cell, so that cell is a mine (◆). "
        "The 1 at B already has its mine, so its other covered cell is safe (✓)."
    )
    assert list(map(third.marks.get, [(0, 0), (0, 1), (0, 2), (0, 3)])) == [
        Mark(RING, "A"),
        Mark(MINE),
        Mark(RING, "B"),
        Mark(SAFE),
    ]
    assert fourth == third


@pytest.mark.parametrize(
    ("total", "rows", "text"),
    [
        (1, ["1F1H"], "Other numbers prove your flag right (◆). The 1 at A already has its mine,"),
        (1, ["1H1F"], "so its other covered cell is safe (!). A flag there (!) is wrong."),
        (1, ["F1F"], "The 1 at A touches 2 flags (!), so they cannot all be right."),
        (1, ["F1H"], "The best guess (★) has a risk of 50%. Your flag on it is unproven."),
        (2, ["HHHHH", "11HHH"], "1-1 pattern: the 1 at A needs one mine, and so does the 1 at B."),
        (2, ["FHHHH", "11HHH"], "An unproven flag counts as just a covered cell."),
        (1, ["H1HHH"], "The board has just one mine. Satisfying the 1 at A takes that many,"),
    ],
)
def test_sentences(total, rows, text):
    assert text in said(position(total, *rows))


def test_chinese():
    i18n.set_language("zh")
    assert said(position(1, "1H1H")) == (
        "A处的“1”周围只有1格未翻开，所以那里必定是雷（◆）。"
        "B处的“1”周围已经有1颗雷，所以它周围其余的格子安全（✓）。"
    )


def test_a_terminal_gets_coordinates():
    assert answer(hint(position(1, "1H1H")), Coordinates()).text == (
        "The 1 at [0, 0] touches only one covered cell, so that cell is a mine ([0, 1]). "
        "The 1 at [0, 2] already has its mine, so its other covered cell is safe ([0, 3])."
    )


def check_lesson(lesson, language):
    """The text points at every mark, and at none that is not there."""
    text = re.sub(r"Press H|按H|A flag", "", lesson.text)
    signs = {mark.sign for mark in lesson.marks.values() if not mark.letter} - {RING}
    assert (
        signs
        <= set(text) & {SAFE, MINE, SHARED, BEST, FAULT}
        <= {m.sign for m in lesson.marks.values()}
    )
    letters = [mark.letter for mark in lesson.marks.values() if mark.letter]
    assert sorted(set(re.findall(r"(?<![A-Za-z])[A-Z](?![A-Za-z])", text))) == sorted(letters)
    assert len(text) < 650
    assert not re.search(r"[a-z]{2}" if language == "zh" else r"[{}]|\(\)|\. [a-z]", text)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_text_and_marks_agree_in_every_hint(hints, language):
    i18n.set_language(language)
    for solution, found in hints:
        for asked in range(2, 6):
            lesson = hint_lesson(found, asked)
            check_lesson(lesson, language)
            for cell, mark in lesson.marks.items():
                assert mark.sign != SAFE or cell in solution.safe
                assert mark.sign != MINE or cell in solution.mines


@pytest.mark.parametrize("language", ["en", "zh"])
def test_text_and_marks_agree_in_every_review(language):
    i18n.set_language(language)
    for seed in range(1, 12):
        for mark in review(played(Difficulty(9, 9, 15), seed, slips=0.2).record).marks:
            check_lesson(titled(mark, Pointer()), language)


def test_a_long_reason_can_be_walked_through(hints):
    found = next(h for _solution, h in hints if "step by step" in hint_lesson(h, 3).text)
    steps = int(re.match(r"Step 1 of (\d+)\.", hint_lesson(found, 4).text)[1])
    assert found.reason.last.cells <= set(hint_lesson(found, 3 + steps).marks)
    assert hint_lesson(found, 4 + steps) == hint_lesson(found, 3)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (
            "wrong-flag",
            "Wrong flag. You clicked the number at A, but a flag by it (!) had no mine.",
        ),
        ("known-mine", "Known mine. The numbers showed that this cell (!) was a mine. The 1 at A"),
        (
            "needless-guess",
            "Needless guess. Your click (!) had a risk of 40%. But there was a safe",
        ),
        ("forced-guess", "Forced guess. No cell was certain to be safe. Your click (★) had a risk"),
    ],
)
def test_verdicts(kind, text):
    assert titled(judge_loss(lost(kind).record), Pointer()).text.startswith(text)


def test_a_lucky_chord_points_at_its_unproven_flag():
    game = laid("*...*.")
    game.open((0, 1))
    game.mark((0, 0))
    game.chord((0, 1))
    lesson = titled(review(game.record).marks[-1], Pointer())
    assert "Your chord at A relied on an unproven flag (!), at a risk of 50%." in lesson.text
    assert (lesson.marks[0, 1].letter, lesson.marks[0, 0].sign) == ("A", FAULT)


def test_what_is_too_complex_is_not_passed_off_as_certain():
    found = hint(position(1, "H1H"))._replace(exact=False)
    assert "too complex" in hint_lesson(found, 1).text
    assert "roughly 50%" in hint_lesson(found, 2).text
    verdict = titled(judge_loss(lost("forced-guess").record)._replace(exact=False), Pointer())
    assert "too complex" in verdict.text and "No cell was certain" not in verdict.text


def test_summary():
    assert summary(review(lost("forced-guess").record)) == [
        "One guess: the chance of surviving it was 50%.",
        "2 clicks used; the whole board can be done in 1 (ZiNi).",
    ]


def test_only_certainty_is_0_or_100_percent():
    assert list(map(percent, (0, 0.001, 0.126, 0.999, 1))) == ["0%", "<1%", "13%", ">99%", "100%"]


def test_the_commands_need_no_tk():
    code = "import sys, sweeper.cli.review; sys.exit('tkinter' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(i18n.__file__).parents[2]).returncode
        == 0
    )


def test_the_names_of_verdicts_need_no_solver():
    code = "import sys, sweeper.text.verdicts; sys.exit(any('solver' in m for m in sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(i18n.__file__).parents[2]).returncode
        == 0
    )
