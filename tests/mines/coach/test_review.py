import pytest

from support.positions import every_layout
from support.teach import check_reason, judge_loss, laid, lost, marked, played, review_of
from sweeper.mines import Difficulty, Minesweeper
from sweeper.mines.challenge import daily_challenge
from sweeper.mines.coach import LOSSES, cause_of_loss, position_of
from sweeper.mines.coach import verdict as judge
from sweeper.mines.coach.risks import coin_toss, sealed_pocket
from sweeper.mines.drills import missed_shape, mistakes_in
from sweeper.mines.gestures import Controls, Gestures
from sweeper.mines.replay import same_board
from sweeper.mines.solver import odds, solve


def verdicts(game):
    return [finding.verdict for finding in review_of(game.record).findings]


@pytest.mark.parametrize("kind", LOSSES)
def test_each_loss_gets_its_verdict(kind):
    record = lost(kind).record
    assert cause_of_loss(record) == review_of(record).verdict == kind
    assert judge_loss(record) == review_of(record).findings[-1]
    assert judge_loss(record).fatal


def test_a_verdict_holds_what_it_has_to_say():
    chord, known, needless, forced = (judge_loss(lost(kind).record) for kind in LOSSES)
    assert (chord.cell, chord.flags) == ((0, 2), ((0, 3),))
    assert (0, 3) in chord.reason.last.safe
    assert (known.risk, known.reason.last.mines) == (1, {(0, 1)})
    assert needless.reason.last.safe == {(0, 3)}
    assert forced.risk == forced.guess.risk == 0.5


def test_games_that_were_not_lost():
    game = laid(".*..")
    assert review_of(game.record).verdict == "unfinished"
    game.open((0, 3))
    game.open((0, 0))
    assert review_of(game.record).verdict == "won"
    abandoned = laid(".*..")
    abandoned.open((0, 3))
    abandoned.abandon()
    assert review_of(abandoned.record).verdict == "unfinished"
    assert review_of(Minesweeper("beginner").record).findings == []


def test_a_first_click_is_a_guess_only_where_it_could_have_hit():
    game = laid(".*..*")
    game.open((0, 0))
    assert verdicts(game) == ["first-click"]
    again = same_board(game)
    again.open((0, 0))
    assert verdicts(again) == ["forced-guess"]
    unlucky = laid(".*..*")
    unlucky.open((0, 1))
    assert review_of(unlucky.record).verdict == "forced-guess"
    assert judge_loss(unlucky.record).risk == pytest.approx(0.4)


def test_the_first_click_of_a_save_or_of_a_repeated_challenge_is_no_guess():
    challenge = daily_challenge("2027-01-01", "beginner")
    again = same_board(Minesweeper.from_record(challenge.record()))
    again.open(challenge.start)
    save, board = Minesweeper("expert", seed=1), laid(".*..*")
    for game in (save, board):
        game.open((0, 0))
        game.record.header["help"] = "loaded"
    assert verdicts(again) == verdicts(save) == ["first-click"]
    assert verdicts(board) == ["forced-guess"]


def test_a_chord_over_unproven_flags_is_a_guess_at_their_joint_risk():
    game = laid("*.*..", ".....", "....*")
    game.open((1, 1))
    game.mark((0, 0))
    game.mark((0, 2))
    layouts = every_layout(position_of(game))
    game.chord((1, 1))
    chord = review_of(game.record).findings[-1]
    survived = sum({(0, 0), (0, 2)} <= layout for layout in layouts) / len(layouts)
    assert (chord.verdict, chord.fatal, chord.flags) == ("forced-guess", False, ((0, 0), (0, 2)))
    assert chord.risk == pytest.approx(1 - survived)
    assert review_of(game.record).survival == pytest.approx(survived)


def test_an_unfinished_game_does_not_give_its_layout_away():
    game = laid("*...*.")
    game.open((0, 5))
    game.open((0, 1))
    game.mark((0, 2))
    assert verdicts(game)[-1] == "mark"
    assert review_of(game.record).zini is None
    game.abandon()
    assert verdicts(game)[-1] == "wrong-flag"


def test_a_flag_on_the_way_to_a_question_mark_is_no_mistake():
    game = laid(".*...*")
    game.open((0, 0))
    game.open((0, 2))
    game.mark((0, 3))
    assert verdicts(game)[-1] == "wrong-flag"
    game.mark((0, 3))
    assert verdicts(game)[-2:] == ["mark", "mark"]


def test_the_three_longest_waits_are_marked_with_what_there_was_to_see():
    game = laid(".*" * 12)
    game.mark((0, 1), 0)
    waits = [60_000, 300, 5000, 300, 9000, 300, 300, 3000, 300, 7000, 300]
    for col, wait in enumerate(waits):
        game.open((0, 2 * col), game.now + wait)
    marks = [mark for mark in marked(game.record) if mark.verdict == "hesitation"]
    assert [mark.waited_ms for mark in marks] == [5000, 9000, 7000]
    assert all(mark.reason or mark.guess for mark in marks)


@pytest.mark.parametrize("size", [Difficulty(9, 9, 14), Difficulty(4, 30, 18)])
@pytest.mark.parametrize("small_board", [0, 2500])
def test_a_review_agrees_with_solving_before_every_move(size, small_board, monkeypatch):
    monkeypatch.setattr(judge, "_SMALL_BOARD", small_board)
    for seed in range(1, 7):
        record = played(size, seed, slips=0.1, flags=seed % 2).record
        found, survival = review_of(record), 1
        for finding in found.findings[1:]:
            if finding.move.kind != "open" or finding.verdict == "hesitation":
                continue
            board = position_of(Minesweeper.from_record(record, finding.place))
            solution = solve(board)
            risk = solution.probabilities[finding.cell[0]][finding.cell[1]]
            avoidable = solution.safe and not (
                coin_toss(board, solution, finding.cell)
                or sealed_pocket(board, solution, finding.cell)
            )
            guess = "needless-guess" if avoidable else "forced-guess"
            assert (finding.verdict, finding.risk) == (
                {0: "safe", 1: "known-mine"}.get(risk, guess),
                risk,
            )
            survival *= 1 - risk if risk < 1 else 1
            if reason := finding.reason:
                check_reason(board, reason)
        assert found.survival == pytest.approx(survival)


@pytest.mark.parametrize(
    ("pace", "slow", "stands_out"), [(230, 900, True), (2000, 5000, False), (2, 90, False)]
)
def test_a_hesitation_is_measured_against_the_pace_of_its_game(pace, slow, stands_out):
    game = laid(".*" * 8)
    for col, wait in enumerate([0, pace, pace, slow, pace, pace]):
        game.open((0, 2 * col), game.now + wait)
    waits = [(m.waited_ms, m.usual_ms) for m in marked(game.record) if m.waited_ms]
    assert waits == [(slow, pace)] * stands_out


def test_a_hesitation_in_a_position_too_complex_to_count_is_not_called_exact(monkeypatch):
    monkeypatch.setattr(odds, "_COUNTING_BUDGET", 0)
    game = laid("..*" * 6)
    for col, wait in [(1, 0), (4, 300), (10, 300), (16, 5000)]:
        game.open((0, col), game.now + wait)
    assert [mark.exact for mark in marked(game.record) if mark.waited_ms] == [False]


def test_a_wrong_flag_counts_once():
    assert verdicts(lost("wrong-flag"))[-2:] == ["mark", "wrong-flag"]
    game = laid(".*...*")
    game.open((0, 0))
    game.open((0, 2))
    for _click in range(5):
        game.mark((0, 3), question_marks=False)
    assert verdicts(game).count("wrong-flag") == 1


def test_wasted_clicks():
    game = laid(".*...*.*")
    game.open((0, 2))
    game.chord((0, 2))
    game.mark((0, 1))
    game.mark((0, 5))
    game.chord((0, 2))
    game.open((0, 3))
    game.act("point", None, 40, 8)
    game.mark((0, 2))
    assert [(click.move.kind, click.cell) for click in review_of(game.record).wasted] == [
        ("chord", (0, 2)),
        ("flag", (0, 5)),
        ("open", (0, 3)),
        ("waste-right", (0, 2)),
    ]


def test_past_its_allowance_a_review_estimates_and_says_so(monkeypatch):
    record = played(Difficulty(20, 20, 50), 4, slips=0.15).record
    exact = review_of(record).findings
    solved = []
    monkeypatch.setattr(judge, "_SMALL_BOARD", 0)
    monkeypatch.setattr(judge, "_CELLS_TO_SOLVE", 0)
    monkeypatch.setattr(judge, "solve", lambda board: solved.append(board) or solve(board))
    rough = review_of(record).findings
    assert len(solved) <= 2 + sum(finding.verdict == "hesitation" for finding in exact)
    assert rough[-1] == exact[-1]
    estimates = [finding for finding in rough if not finding.exact]
    assert estimates
    for finding, truth in zip(rough, exact, strict=True):
        assert finding == truth or not finding.exact
    for finding in estimates:
        assert 0 < finding.risk < 1
        if finding.reason:
            check_reason(
                position_of(Minesweeper.from_record(record, finding.place)), finding.reason
            )


def slid(down_x, up_x):
    """A loss on the known mine at x = 48 to 63, whose neighbour from x = 64 on is safe."""
    game = laid("*..*..*.")
    game.open((0, 1), 0)
    game.mark((0, 0), 1500)
    game.open((0, 2), 3000)
    game.act("point", 3500, down_x, 8)
    game.act("press", 3500)
    game.act("point", 3550, up_x, 8)
    game.open((0, 3), 3580)
    return game.record


@pytest.mark.parametrize(
    ("down_x", "up_x", "cause"),
    [
        (66, 62, "slip"),
        (70, 60, "slip"),
        (66, 56, "known-mine"),  # The pointer went on to the middle of the mine.
        (60, 62, "known-mine"),  # The button went down on the mine.
        (46, 49, "known-mine"),  # The button went down on an open cell, on the way.
    ],
)
def test_a_press_that_ends_just_over_the_edge_of_a_safe_cell_is_a_slip(down_x, up_x, cause):
    record = slid(down_x, up_x)
    finding = review_of(record).findings[-1]
    assert cause_of_loss(record) == finding.cause == cause
    assert finding.verdict == "known-mine"
    assert finding.meant == ((0, 4) if cause == "slip" else None)
    assert (missed_shape(record) is None) == (cause == "slip")


def test_a_real_mouse_makes_a_slip_and_the_keyboard_none():
    for by_mouse in (True, False):
        game = laid(".*...*..*")
        mouse = Gestures(game, Controls())
        game.open((0, 0), 0)
        game.open((0, 4), 2000)
        mouse.press("left", 33, 8, 4000)
        mouse.move(30, 8, 4030)
        if by_mouse:
            mouse.release("left", 30, 8, 4060)
        else:
            mouse.cancel(4060)
            mouse.open_or_chord((0, 1), 5000)
        assert cause_of_loss(game.record) == ("slip" if by_mouse else "known-mine")


@pytest.mark.parametrize(
    ("wait", "flag", "cause"),
    [(200, False, "opening-guess"), (1500, False, "needless-guess"), (200, True, "needless-guess")],
)
def test_quick_guesses_at_the_start_are_no_mistakes(wait, flag, cause):
    game = laid(".*...*..*")
    game.open((0, 0), 0)
    game.open((0, 2), 200)
    if flag:
        game.mark((0, 1), 300)
    game.open((0, 5), 200 + wait)
    assert cause_of_loss(game.record) == cause
    assert review_of(game.record).verdict == "needless-guess"
    assert any(mistakes_in(game.record)) == (cause == "needless-guess")
