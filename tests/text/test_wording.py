import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from support.positions import position
from support.teach import can_be, judge_loss, laid, lost, marked, played, playing, review_of
from sweeper import i18n
from sweeper.mines import Difficulty
from sweeper.mines.coach import Hint, Shape, before_loss, explain, hint_for, position_of
from sweeper.mines.drills import make_drill
from sweeper.mines.solver import solve
from sweeper.text.hints import MAX_STEPS, answer, gradual_hint, why
from sweeper.text.marker import MAX_WORDS, Coordinates, Mark, Marker, Sign, risk_text
from sweeper.text.verdicts import judgement, summary, waste_lesson


def pages(explanation):
    return [*explanation.nudges, explanation.brief, *explanation.steps]


def cells_marked(lesson, sign):
    return {cell for cell, mark in lesson.marks.items() if mark.sign == sign}


def said(board):
    return " ".join(lesson.text for lesson in pages(answer(hint_for(board), Marker())))


@pytest.fixture(scope="module")
def hints():
    found = []
    for seed in range(1, 50):
        for game in playing(Difficulty(9, 9, 17), seed, flags=seed % 3 == 0, at_once=True):
            board = position_of(game)
            solution = solve(board)
            found.append((board, solution, hint_for(board, solution=solution)))
            for cell in solution.mines[-1:]:
                found.append(
                    (board, solution, Hint("safe", explain(board, [cell], cell, mine=True)))
                )
    return found


def test_a_hint_gives_more_away_each_time():
    found = pages(gradual_hint(hint_for(position(1, "1H1H"))))
    ring, known = Mark(Sign.RING), Mark(Sign.KNOWN_MINE)
    answer = (
        "The circled 1 already has its mine (◇), so this cell is safe (✓).",
        {(0, 2): ring, (0, 1): known, (0, 3): Mark(Sign.SAFE)},
    )
    assert [lesson[:2] for lesson in found] == [
        ("There is a safe move.", {}),
        (
            "Look at the circled 1, given that this cell is a mine (◇).",
            {(0, 2): ring, (0, 1): known},
        ),
        answer,
        (
            "The newly circled 1 touches only one covered cell, so this cell is a mine (◆).",
            {(0, 0): ring, (0, 1): Mark(Sign.MINE)},
        ),
        (answer[0].replace("circled", "newly circled"), answer[1]),
    ]
    assert gradual_hint(hint_for(position(1, "1F1H"))).nudges[1].text == "Look at the circled 1."


def test_a_ring_that_moves_to_an_equal_number_is_called_new(hints):
    moved = 0
    for _board, _solution, found in hints:
        rings = [
            (re.findall(r"(newly )?circled (\d)", step.text), cells_marked(step, Sign.RING))
            for step in answer(found, Marker()).steps
        ]
        for (before, here), (after, there) in pairwise(rings):
            if before and after and before[0][1] == after[0][1]:
                assert bool(after[0][0]) == (here != there)
                moved += here != there
    assert moved > 20


def test_a_long_reason_has_its_beginning_summed_up():
    """Along this wall each deduction settles only one more cell."""
    board = position(7, "1" * 20, "1" + "H" * 19)
    reason = explain(board, [(1, 19)], (1, 19), mine=True)
    steps = why(reason, Marker())
    assert len(reason.steps) > len(steps) == MAX_STEPS
    assert steps[0].text.startswith("To begin with, it follows from the circled numbers that")
    assert cells_marked(steps[-1], Sign.MINE) == {(1, 19)}
    circled = set().union(*(cells_marked(step, Sign.RING) for step in steps))
    assert not can_be(board, sorted(circled), {(1, 19): False})
    for step in steps:
        check_lesson(step, "en")


@pytest.mark.parametrize(
    ("total", "rows", "text"),
    [
        (1, ["1H1F"], "A safe cell has no mine, so this flag (!) is wrong."),
        (1, ["F1F"], "The circled 1 touches 2 flags (!), so they cannot all be right."),
        (1, ["F1H"], "The best guess (★) has a risk of 50%, and nothing proves your flag on it."),
        (2, ["HHHHH", "11HHH"], "The circled numbers form a 1-1 pattern, so these cells are safe"),
        (2, ["HHH", "121"], "From the other end, the circled numbers show in the same way that"),
        (2, ["FHHHH", "11HHH"], "Nothing here proves this flag (!), so treat it as a covered"),
        (1, ["H1HHH"], "The one remaining mine must touch the circled 1, so"),
        (2, ["1H2HHH"], "Known mines (◇) aside, no mine is left to find, so these cells"),
    ],
)
def test_sentences(total, rows, text):
    assert text in said(position(total, *rows))


def test_a_flag_that_is_right_is_not_spoken_of():
    assert said(position(1, "1F1H")) == (
        "The circled 1 already has its mine (◇), so this cell is safe (✓)."
    )


def test_chinese():
    i18n.set_language("zh")
    assert said(position(1, "1F1H")) == "圈出的“1”周围已有1颗雷（◇），所以这里安全（✓）。"


def test_a_terminal_gets_coordinates():
    assert answer(hint_for(position(1, "1H1H")), Coordinates()).brief.text == (
        "The 1 at [0, 2] already has its mine ([0, 1]), so this cell is safe ([0, 3])."
    )


def check_lesson(lesson, language):
    """One short sentence, which points at every mark and at none that is not there."""
    text = lesson.text
    spoken = set(text) & set(Sign) | ({Sign.RING} if re.search("circled|圈出", text) else set())
    # A cell that is taken as given stays marked, whether or not the sentence speaks of it.
    needed = {mark.sign for mark in lesson.marks.values() if not mark.framed}
    assert needed <= spoken <= {mark.sign for mark in lesson.marks.values()}, text
    assert len(text.split()) <= MAX_WORDS, text
    assert len(re.findall(r"\.(?!\d)|。", text)) == 1, text
    assert not re.search(r"[a-z]{2}" if language == "zh" else r"[{}]|\(\)|^[a-z]", text)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_text_and_marks_agree_in_every_hint(hints, language):
    i18n.set_language(language)
    for _board, solution, found in hints:
        for lesson in pages(gradual_hint(found)):
            check_lesson(lesson, language)
            for cell, mark in lesson.marks.items():
                assert mark.sign != Sign.SAFE or cell in solution.safe
                assert mark.sign not in (Sign.MINE, Sign.KNOWN_MINE) or cell in solution.mines


def test_the_brief_sentence_is_short_in_a_terminal_too(hints):
    for _board, _solution, found in hints:
        assert len(answer(found, Coordinates()).brief.text.split()) <= MAX_WORDS


def test_what_the_steps_mark_is_enough_to_prove_the_answer(hints):
    """By brute force, from the circled numbers and the flagged mines alone."""
    for board, solution, found in hints:
        reason = found.reason
        if reason and reason.last.rule != "count":
            marks = [m for page in pages(answer(found, Marker())) for m in page.marks.items()]
            circled = {cell for cell, mark in marks if mark.sign == Sign.RING}
            flagged = dict.fromkeys(reason.flags & {*solution.mines}, True)
            counted = any(step.rule == "count" for step in reason.steps)
            for cell in reason.last.cells - flagged.keys():
                opposite = flagged | {cell: cell in reason.last.safe}
                assert not can_be(board, sorted(circled), opposite, count=counted)


def test_a_safe_cell_that_a_deduction_leaves_out_stays_marked(hints):
    seen = 0
    for _board, _solution, found in hints:
        for said_now, said_next in pairwise(answer(found, Marker()).steps):
            if said_now.text.startswith("From here on"):
                assert cells_marked(said_now, Sign.SAFE) <= cells_marked(said_next, Sign.SAFE)
                seen += 1
    assert seen


def test_a_reduced_number_shows_its_subtraction(hints):
    shown = 0
    for board, _solution, found in hints:
        for lesson in pages(gradual_hint(found)):
            block = Difficulty(board.rows, board.cols, 0).block
            known = cells_marked(lesson, Sign.KNOWN_MINE)
            for (row, col), mark in lesson.marks.items():
                if mark.reduced and lesson.text.startswith("Known mines"):
                    digit = board.tiles[row * board.cols + col]
                    assert mark.reduced == (digit, digit - len(known & {*block((row, col))}))
                    shown += 1
    assert shown > 20


@pytest.mark.parametrize("language", ["en", "zh"])
def test_text_and_marks_agree_in_every_review(language):
    i18n.set_language(language)
    for seed in range(1, 12):
        for mark in marked(played(Difficulty(9, 9, 15), seed, slips=0.2).record):
            for lesson in pages(judgement(mark, Marker())):
                check_lesson(lesson, language)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("wrong-flag", "Wrong flag: this flag (!) had no mine under it, so clicking the circled"),
        ("known-mine", "Known mine: you could tell from the circled 1 that this cell (!) was a"),
        ("needless-guess", "Needless guess: your click (!) had a risk of 40%, while this cell was"),
        ("forced-guess", "Forced guess: your click (!) was a coin toss that no later move could"),
    ],
)
def test_verdicts(kind, text):
    explanation = judgement(judge_loss(lost(kind).record), Marker())
    assert explanation.brief.text.startswith(text)
    assert explanation.steps
    for lesson in pages(explanation):
        check_lesson(lesson, "en")


def test_the_numbers_that_a_verdict_circles_are_enough_to_tell():
    indirect = 0
    for seed in range(1, 40):
        game = played(Difficulty(9, 9, 14), seed, slips=0.5)
        finding = judge_loss(game.record) if game.state == "lost" else None
        if finding and finding.verdict == "known-mine" and finding.reason.last.rule != "count":
            circled = cells_marked(judgement(finding, Marker()).brief, Sign.RING)
            board = position_of(before_loss(game.record))
            assert not can_be(board, sorted(circled), {finding.cell: False})
            indirect += len(finding.reason.steps) > 1
    assert indirect > 2


def test_a_lucky_chord_points_at_its_unproven_flag():
    game = laid("*...*.")
    game.open((0, 1))
    game.mark((0, 0))
    game.chord((0, 1))
    lesson = judgement(marked(game.record)[-1], Marker()).brief
    assert "trusting this flag (!) risked 50%, and the best guess (★) only 33%." in lesson.text
    assert lesson.marks[0, 0] == Mark(Sign.FAULT)
    steps = judgement(marked(game.record)[-1], Marker()).steps
    assert "a mine under it in only 50%" in steps[-1].text


def test_a_chain_is_followed_number_by_number_with_its_supposed_cell_in_sight():
    rng, in_cases = Random(1), 0
    for _drill in range(25):
        drill = make_drill(Shape.CHAIN, rng)
        last, steps = drill.reason.last, why(drill.reason, Marker())
        assert not any("no way" in step.text for step in steps)
        in_cases += bool(last.cases)
        for step in steps:
            check_lesson(step, "en")
        if last.split:
            continue
        start = next(i for i, step in enumerate(steps) if step.text.startswith("Suppose"))
        (cell,) = last.safe
        assert all(s.marks[cell] == Mark(Sign.SUPPOSED_MINE, None, True) for s in steps[start:-1])
        for case in last.cases or [None]:
            supposed = {cell: True} | ({case.cell: case.mine} if case else {})
            check_links([*last.links, *(case.links if case else ())], supposed)
    assert in_cases > 1


def check_links(links, supposed):
    """Each link follows from those before it, and the last one is a contradiction."""
    for number, effect, cause in links:
        assert all(supposed[cell] == (effect in ("full", "over")) for cell in cause)
        rest = number.cells - cause
        mines = len(cause) if effect in ("full", "over") else len(rest)
        sign = (mines > number.need) - (mines < number.need)
        assert sign == {"full": 0, "tight": 0, "over": 1, "short": -1}[effect]
        supposed = dict.fromkeys(rest, effect == "tight") | supposed
    assert effect in ("over", "short")


def test_a_poor_guess_is_set_beside_the_best_one():
    game = laid("*.....*")
    game.open((0, 1), 0)
    game.open((0, 0), 2000)
    steps = judgement(judge_loss(game.record), Marker()).steps
    assert [step.text.split(",")[0] for step in steps[:2]] == [
        "The circled 1 needs one mine among 2 cells: this one (!) and the rest (•).",
        "This cell (★) touches no number",
    ]
    assert "50% have a mine here (!), and only 25% there (★)." in steps[2].text


def test_a_slip_and_a_sealed_pocket_are_worded_like_any_verdict():
    slip = judge_loss(lost("known-mine").record)._replace(meant=(0, 3))
    brief, steps, _nudges = judgement(slip, Marker())
    assert (brief.text[:32], steps) == ("Slip: you pressed this cell (✓),", [])
    assert (cells_marked(brief, Sign.SAFE), cells_marked(brief, Sign.FAULT)) == ({(0, 3)}, {(0, 1)})
    game = laid("*.*......", "..*......", "***....*.")
    for cell in [(0, 4), (0, 8), (1, 1), (0, 0)]:
        game.open(cell, game.now + 2000)
    pocket = pages(judgement(judge_loss(game.record), Marker()))
    assert "sealed pocket" in pocket[0].text and len(pocket) > 2
    for lesson in [brief, *pocket]:
        check_lesson(lesson, "en")


def test_another_players_game_says_their_name():
    for kind in ("known-mine", "needless-guess", "forced-guess"):
        finding = judge_loss(lost(kind).record)
        for mark in (Marker("Ann <0>"), Coordinates("Ann <0>")):
            said = [lesson.text for lesson in pages(judgement(finding, mark))]
            assert "Ann <0>" in said[0]
            assert not re.search(r"(?i)\byour?\b", " ".join(said))


def test_on_a_no_guess_board_the_first_hint_says_where_to_look():
    found = gradual_hint(hint_for(position(1, "1F1H")), no_guess=True)
    assert [nudge.text for nudge in found.nudges] == ["Look at the circled 1."]


def test_what_is_too_complex_is_not_passed_off_as_certain():
    first, second = pages(gradual_hint(hint_for(position(1, "H1H"))._replace(exact=False)))
    assert "too complex" in first.text
    assert "roughly 50%" in second.text
    finding = judge_loss(lost("forced-guess").record)._replace(exact=False, toss=None)
    verdict = judgement(finding, Marker()).brief
    assert "orced" not in verdict.text
    assert "too complex" in verdict.text and "certainly" not in verdict.text


def test_wasted_clicks_are_marked_by_kind():
    game = laid(".*...*")
    game.open((0, 0))
    assert waste_lesson(review_of(game.record).wasted, Marker()).text == "No click was wasted."
    game.chord((0, 0))
    game.mark((0, 1))
    assert waste_lesson(review_of(game.record).wasted, Marker())[:2] == (
        "One click changed nothing (×), and one click went on a flag that opened no cell (–).",
        {(0, 0): Mark(Sign.NO_EFFECT), (0, 1): Mark(Sign.UNUSED_MARK)},
    )


def test_summary():
    assert summary(review_of(lost("forced-guess").record)) == [
        "One guess: the chance of surviving it was 50%.",
        "2 clicks used; the whole board can be done in 1 (ZiNi).",
    ]
    game = laid(".*..")
    game.open((0, 0))
    game.open((0, 1))
    assert summary(review_of(game.record))[0] == "No earlier move was a guess."


def test_only_certainty_is_0_or_100_percent():
    assert list(map(risk_text, (0, 0.001, 0.126, 0.999, 1))) == ["0%", "<1%", "13%", ">99%", "100%"]


def test_the_review_command_loads_without_tkinter():
    code = "import sys, sweeper.cli.coach; sys.exit('tkinter' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(i18n.__file__).parents[2], check=True)
