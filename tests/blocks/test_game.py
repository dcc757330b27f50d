import pytest

from support.blocks import Diary, dealt, lay, played, put, seen
from sweeper.blocks import ACTIONS, Blocks, Piece, ShapeListener
from sweeper.errors import RuleError


def landed(kinds="T", ground=""):
    game = dealt(kinds, ground=ground)
    while game.down():
        pass
    return game


def wiggle(game, times):
    for move in range(times):
        assert game.act(("left", "right")[move % 2])


def test_a_row_a_second_at_level_one():
    game = dealt("T")
    game.advance(999)
    assert game.shape.bottom == 19
    game.advance(1)
    assert game.shape.bottom == 18


def test_level_fifteen_carries_the_remainder():
    game = dealt("T")
    game.rows = 140
    game.hold()
    game.advance(127)  # 18 rows take 127.06 ms, where 7 ms each would be 126
    assert game.shape.bottom == 2
    game.advance(1)
    assert game.shape.bottom == 1


def test_a_soft_drop_does_not_lock_and_the_delay_does():
    game = landed()
    game.advance(499)
    assert (game.down(), game.pieces) == (False, 0)
    game.advance(1)
    assert game.pieces == 1


def test_a_move_restarts_the_delay_and_a_blocked_one_does_not():
    game = landed()
    game.advance(400)
    while game.left():
        pass
    game.advance(499)
    assert (game.left(), game.pieces) == (False, 0)
    game.advance(1)
    assert game.pieces == 1


def test_the_fifteenth_move_on_the_ground_locks_and_those_in_the_air_are_free():
    game = dealt("T")
    wiggle(game, 40)
    while game.down():
        pass
    wiggle(game, 14)
    assert game.pieces == 0
    game.left()
    assert game.pieces == 1


def test_a_new_lowest_row_restores_the_moves():
    game = landed("O", ground="...##.....")
    wiggle(game, 12)
    game.right()
    game.down()
    for move in range(14):
        game.act(("right", "left")[move % 2])
    assert game.pieces == 0


def test_a_kick_up_and_a_fall_back_restore_nothing():
    game = landed()
    wiggle(game, 11)
    for _ in range(4):
        game.turn_right()
    assert (game.shape.bottom, game.pieces) == (1, 0)
    game.advance(999)  # no delay runs in the air
    assert game.pieces == 0
    game.advance(1)
    assert game.pieces == 1


@pytest.mark.parametrize(("mode", "key"), [("marathon", "drop"), ("classic", "down")])
def test_gravity_and_a_key_together_lock_each_piece_once(mode, key):
    game = dealt("T", mode)
    while game.shape.bottom:
        game.down()
    game.advance(game.due)
    game.act(key)
    assert sum(len(line.replace(".", "")) for line in game.ground.lines) == 4 * game.pieces
    assert "".join(game.ground.lines[:2]).count("T") == 4


def test_hold_swaps_once_a_piece_and_spawns_afresh():
    game = dealt("TIO")
    fresh = game.shape
    game.turn_right()
    game.left()
    assert game.hold()
    assert (game.held, game.shape.kind, game.previews[0], len(game.previews)) == ("T", "I", "O", 5)
    assert not game.hold()
    game.drop()
    assert game.hold()
    assert (game.held, game.shape) == ("O", fresh)


def test_the_ghost_is_where_a_drop_lands():
    game = dealt("O", ground="....#..... ....#.....")
    cells = game.ghost.cells
    game.drop()
    assert cells == [(4, 2), (4, 3), (5, 2), (5, 3)]
    assert all(game.ground.lines[y][x] == "O" for x, y in cells)


def test_rows_apart_vanish_together_and_nothing_falls_into_holes():
    game = dealt("I", ground=".######### .#.####### .######### .####.####")
    diary = Diary(game)
    put(game, Piece("I", -2, 0, 1))
    game.drop()
    assert diary.clears[0].rows == (1, 3)
    assert game.ground.lines[:3] == ["IJJJJ.JJJJ", "IJ.JJJJJJJ", ".........."]


def test_block_out():
    game = dealt("O")
    diary = Diary(game)
    game.down()
    game.ground.lines[20] = "....J....."
    game.hold()
    assert (game.state, game.shape, diary.calls[-2:]) == ("lost", None, ["failed", "hold"])


@pytest.mark.parametrize(("height", "state"), [(19, "playing"), (20, "lost")])
def test_lock_out_needs_all_four_cells_out_of_view(height, state):
    game = dealt("O", ground="#......... " * height)
    put(game, Piece("O", 0, height))
    game.drop()
    assert game.state == state


def test_forty_rows_win_a_sprint_and_stop_the_clock():
    game = played("sprint")
    assert (game.state, game.level) == ("won", 1)
    assert 40 <= game.rows < 44
    game.advance(5000)
    assert game.time_ms == game.record.moves[-1].time


@pytest.mark.parametrize("stop", [Blocks.pause, Blocks.abandon, lambda game: game.advance(10**9)])
def test_no_key_and_no_time_acts_in_a_pause_or_after_the_end(stop):
    game = Blocks()
    stop(game)
    before, moves, diary = seen(game), game.record.moves[:], Diary(game)
    assert not any(game.act(action) for action in ACTIONS)
    game.advance(5000)
    assert (seen(game), game.record.moves, diary.calls) == (before, moves, [])


def test_classic_is_the_plain_game():
    game = dealt("I", "classic")
    assert game.dump().split() == [".....iiii......"] + ["." * 15] * 14
    assert (game.ghost, game.previews) == (None, [])
    assert not any(game.act(action) for action in ("hold", "drop", "turn-left", "turn-right"))
    game.advance(600)
    game.down()
    game.advance(400)
    assert (game.shape.bottom, game.score) == (12, 0)
    assert game.turn_right()
    while game.left():
        pass
    assert not game.turn_right()  # it would take a kick


def test_classic_clears_the_top_row_before_it_judges():
    game = dealt("I", "classic", ground="#####....###### " + ".############## " * 14)
    put(game, game.shape)
    game.down()
    assert (game.rows, game.score, game.pieces) == (1, 1, 1)
    assert game.ground.lines[14] == "." * 15


def test_classic_ends_when_a_cell_stays_in_the_top_row():
    game = dealt("O", "classic")
    lay(game, "#.............. " * 13)
    while game.left():
        pass
    game.down()
    assert game.state == "lost"


def test_listeners_hear_in_order_and_after_the_fact():
    game = dealt("I", "sprint", ground="###....###")
    game.rows = 39
    states = []

    class Peek(ShapeListener):
        def shape_locked(self, shape, clear):
            states.append((game.state, game.rows, game.record.moves[-1].kind))

    diary = Diary(game)
    game.subscribe(Peek())
    game.subscribe(Peek())()
    game.advance(1000)
    game.drop()
    assert diary.calls == ["moved", "moved", "locked", "finished", "drop"]
    assert states == [("won", 40, "drop")]


@pytest.mark.parametrize("meddle", [Blocks.drop, lambda game: game.advance(1)])
def test_a_listener_may_not_play(meddle):
    game = Blocks()

    class Meddler(ShapeListener):
        def shape_moved(self, shape):
            meddle(game)

    game.subscribe(Meddler())
    with pytest.raises(RuleError, match="a listener may not"):
        game.left()


@pytest.mark.parametrize("ms", [-1, 0.5, 10**13])
def test_time_is_whole_and_runs_forward(ms):
    with pytest.raises(RuleError, match="cannot follow"):
        Blocks().advance(ms)


def test_an_unknown_mode_or_action_is_refused():
    with pytest.raises(RuleError, match="no mode 'zen'"):
        Blocks("zen")
    with pytest.raises(RuleError, match="'jump' is no move"):
        Blocks().act("jump")
