from collections import Counter

import pytest

from support.boards import drawn, shown
from sweeper import Difficulty, Minesweeper, Move, Record, RuleError, SweepListener
from sweeper.mines import custom, replay
from sweeper.mines.replay import Replay


class Log(SweepListener):
    def __init__(self, game):
        self.game, self.calls = game, []
        self.unsubscribe = game.subscribe(self)

    def sweeping(self, cell):
        self.calls.append(("sweeping", cell, shown(self.game)))

    def swept(self, cells):
        self.calls.append(("swept", sorted(cells), self.game.state))

    def state_changed(self, cell, old, new):
        self.calls.append((cell, old, new))

    def failed(self, exploded):
        self.calls.append(("failed", list(exploded)))

    def finished(self):
        self.calls.append("finished")


def test_listeners_hear_of_a_flood_once_and_after_it_is_applied():
    log = Log(drawn("..*"))
    log.game.open((0, 0))
    assert log.calls == [
        ("sweeping", (0, 0), "HHH"),
        ("swept", [(0, 0), (0, 1)], "won"),
        "finished",
    ]


def test_listeners_hear_of_marks_and_not_of_clicks_that_change_nothing():
    log = Log(drawn("..*"))
    log.game.mark((0, 0))
    log.game.open((0, 0))
    log.game.chord((0, 1))
    log.game.mark((0, 0))
    log.game.mark((0, 0))
    assert [call[1:] for call in log.calls] == [
        ("covered", "flag"),
        ("flag", "question"),
        ("question", "covered"),
    ]


def test_a_chord_over_a_wrong_flag_loses_and_still_opens_the_safe_cells():
    game = drawn("*.. ... ..*")
    game.open((0, 1))
    game.mark((1, 1))
    log = Log(game)
    game.chord((0, 1))
    assert shown(game) == "X10 1W1 HH*"
    assert log.calls[-1] == ("failed", [(0, 0)])


def test_unsubscribing_works_twice_and_in_the_middle_of_a_call():
    game = drawn(".*.")
    first, second = Log(game), Log(game)
    first.sweeping = lambda cell: second.unsubscribe()
    game.open((0, 0))
    second.unsubscribe()
    assert (len(first.calls), second.calls) == (1, [])


def test_a_listener_cannot_make_a_move():
    game = drawn(".*.")
    Log(game).swept = lambda cells: game.open((0, 2))
    with pytest.raises(RuleError, match="listener"):
        game.open((0, 0))
    assert shown(game) == "1HH"


def test_a_click_on_a_flag_lays_nothing_and_starts_nothing():
    game = Minesweeper("beginner")
    game.mark((0, 0))
    game.open((0, 0), 500)
    assert (game.state, game.board.layout, game.time_ms) == ("ready", None, 0)


def test_the_clock_runs_from_the_first_open_and_nothing_counts_while_paused_or_over():
    game = drawn(".*.")
    game.mark((0, 1), 100)
    game.open((0, 0), 300)
    game.pause(900)
    game.open((0, 2), 1000)
    assert (shown(game), game.time_ms) == ("1FH", 600)
    game.resume()
    game.open((0, 2), 1300)
    game.mark((0, 1), 5000)
    assert (shown(game), game.state, game.time_ms) == ("1F1", "won", 1000)


def test_the_counter_goes_below_zero():
    game = drawn("..*")
    for col in range(3):
        game.mark((0, col))
    assert game.mines_left == -2


def test_a_seed_gives_the_same_board_in_every_version():
    game = Minesweeper("beginner", seed=1)
    game.open((4, 4))
    assert game.board.layout.pack().hex() == "2240200012000101420000"


@pytest.mark.parametrize("mines", [2, 9])
def test_mines_fall_evenly_on_sparse_and_dense_boards(mines):
    hits = Counter()
    for seed in range(3000):
        game = Minesweeper(Difficulty(4, 4, mines), seed=seed)
        game.open((0, 0))
        hits.update(game.board.layout.mine_cells())
    assert len(hits) == 12
    assert all(abs(count / 3000 - mines / 12) < 0.03 for count in hits.values())


def test_a_million_cells_flood_in_one_move():
    game = Minesweeper(Difficulty(1000, 1000, 1))
    game.open((0, 0))
    assert game.state == "won"


@pytest.mark.parametrize(
    ("size", "message"),
    [
        ((1, 9, 1), "2 to 1000 rows, not 1"),
        ((9, 1001, 1), "2 to 1000 columns, not 1001"),
        ((9, 9, 0), "1 to 80 mines, not 0"),
        ((9, 9, 81), "1 to 80 mines, not 81"),
    ],
)
def test_an_impossible_board_is_refused_with_the_range(size, message):
    with pytest.raises(RuleError, match=message):
        custom(*size)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (Move(9, "open", (0, 2)), "cannot follow 10"),
        (Move(10.5, "open", (0, 2)), "cannot follow 10"),
        (Move(10, "open", (0, 3)), "off the board"),
        (Move(10, "open", (-1, 0)), "off the board"),
        (Move(10, "open", (0,)), "no move"),
        (Move(10, "fly"), "no move"),
        (Move(10, "flag", (0, 0)), "cannot take"),
        (Move(10, "lay", data=b"\x40"), "laid already"),
        (Move(10, "resume"), "pause"),
        (Move(10, "point", (1 << 40, 0)), "far"),
    ],
)
def test_an_illegal_move_changes_nothing(move, message):
    game = drawn(".*.")
    game.open((0, 0), 10)
    before = game.record.text()
    with pytest.raises(RuleError, match=message):
        game.play(move)
    assert (game.record.text(), shown(game)) == (before, "1HH")


def test_an_illegal_move_in_a_text_is_refused_with_its_line():
    game = drawn(".*.")
    game.open((0, 0))
    with pytest.raises(RuleError, match=r"line 8: the cell \[0, 7\] is off"):
        Minesweeper.from_record(Record.parse(game.record.text().replace("open 0 0", "open 0 7")))


def lost_game():
    game = drawn(".*.*.")
    game.record.header["date"] = "2026-01-01T00:00:00"
    game.mark((0, 3), 0)
    game.open((0, 0), 0)
    game.act("press", 400)
    game.open((0, 1), 500)
    return game


def test_undo_takes_back_the_fatal_click_in_a_new_unranked_game():
    lost = lost_game()
    game = replay.undo(lost)
    assert (shown(game), game.state, game.help, game.press) == (
        "1HHFH",
        "playing",
        ["undo"],
        "release",
    )
    assert "date" not in game.record.header
    assert (lost.state, lost.help) == ("lost", [])


def test_retry_and_undo_to_the_start_keep_the_mines():
    lost = lost_game()
    for game in (replay.same_board(lost), replay.undo(replay.undo(replay.undo(lost)))):
        assert shown(game) == "HHHHH"
        assert game.board.layout.mine_cells() == [(0, 1), (0, 3)]
        assert game.help


def test_practising_from_the_end_starts_before_the_last_move():
    assert shown(replay.practise_from(lost_game().record, 99)) == "1HHFH"


def test_a_replay_steps_from_change_to_change_both_ways():
    replay = Replay(lost_game().record)
    seen = []
    for direction in (1, 1, 1, 1, -1, -1, -1, -1):
        replay.seek(replay.count_after_step(direction))
        seen.append(shown(replay.game))
    forward = ["HHHFH", "1HHFH", "1XHFH"]
    assert seen == [*forward, "1XHFH", "1HHFH", "HHHFH", "HHHHH", "HHHHH"]
    replay.seek(replay.count_at(499))
    assert (shown(replay.game), replay.game.press) == ("1HHFH", "press")


def test_a_refused_first_click_lays_no_mines():
    game = Minesweeper("beginner")
    with pytest.raises(RuleError):
        game.open((0, 0), 1.5)
    assert game.record.moves == []


@pytest.mark.parametrize("seed", ["abc", 1.5, None])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(TypeError):
        Minesweeper("beginner", seed=seed)


def test_mines_may_be_laid_on_cells_that_only_equal_whole_numbers():
    game = Minesweeper(Difficulty(2, 5, 1))
    game.lay([(True, 2.0)])
    assert game.board.layout.mine_cells() == [(1, 2)]
