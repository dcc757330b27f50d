import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.blocks import dealt, seen
from sweeper.blocks import ACTIONS, Blocks, HeldKeys


def moves(keys):
    return [(move.time, move.kind) for move in keys.game.record.moves]


def test_once_then_after_the_delay_then_at_the_rate_until_the_wall():
    keys = HeldKeys(dealt("O"), delay=167, rate=33)
    keys.press("left")
    keys.press("left")
    keys.advance(900)
    assert moves(keys) == [(0, "left"), (167, "left"), (200, "left"), (233, "left")]


def test_a_tap_shifts_once():
    keys = HeldKeys(dealt("O"), delay=167, rate=33)
    keys.press("right")
    keys.advance(166)
    keys.release("right")
    keys.advance(500)
    assert moves(keys) == [(0, "right")]


def test_rate_zero_goes_straight_to_the_wall_and_carries_over():
    keys = HeldKeys(dealt("OT"), delay=100, rate=0)
    keys.press("left")
    keys.advance(100)
    assert keys.game.shape.x == 0
    keys.press("drop")
    assert keys.game.shape[:2] == ("T", 0)


def test_a_turn_does_not_interrupt_and_never_repeats():
    keys = HeldKeys(dealt("T"), delay=167, rate=33)
    keys.press("right")
    keys.advance(180)
    keys.press("turn-right")
    keys.advance(700)
    assert [time for time, kind in moves(keys) if kind == "right"] == [0, 167, 200, 233]
    assert [time for time, kind in moves(keys) if kind != "right"] == [180]


def test_the_later_side_wins_and_the_earlier_resumes():
    keys = HeldKeys(dealt("O"), delay=167, rate=33)
    keys.press("left")
    keys.advance(100)
    keys.press("right")
    keys.advance(180)
    keys.release("right")
    keys.advance(70)
    assert moves(keys) == [
        *[(0, "left"), (100, "right"), (267, "right")],
        *[(313, "left"), (346, "left")],
    ]


def test_letting_go_of_the_earlier_side_changes_nothing():
    keys = HeldKeys(dealt("O"), delay=167, rate=33)
    keys.press("left")
    keys.press("right")
    keys.advance(160)
    keys.release("left")
    keys.advance(10)
    assert moves(keys)[-1] == (167, "right")


@pytest.mark.parametrize(("rows", "ms"), [(0, 900), (140, 7)])
def test_down_is_twenty_times_gravity(rows, ms):
    game = dealt("T")
    game.rows = rows
    game.hold()
    keys = HeldKeys(game, delay=167, rate=33)
    keys.press("down")
    assert game.shape.bottom == 18
    keys.advance(ms - 1)
    assert game.shape.bottom > 0
    keys.advance(1)
    assert (game.shape.bottom, game.score, game.pieces) == (0, 19, 0)


def test_a_held_down_locks_one_classic_piece_and_no_more():
    keys = HeldKeys(dealt("O", "classic"), delay=167, rate=33)
    keys.press("down")
    keys.advance(1500)
    assert keys.game.pieces == 1
    assert keys.game.shape.bottom >= 13


@settings(max_examples=30)
@given(
    st.sampled_from(["marathon", "classic"]),
    st.sampled_from([0, 90, 140]),
    st.sampled_from([0, 5, 33]),
    st.lists(st.tuples(st.integers(0, 700), st.sampled_from(ACTIONS), st.booleans()), max_size=30),
    st.integers(1, 50),
)
def test_held_keys_give_the_same_game_at_any_step(mode, rows, rate, events, step):
    def run(step):
        keys = HeldKeys(Blocks(mode, seed=3), delay=167, rate=rate)
        keys.game.rows = rows
        for wait, action, down in events:
            for start in range(0, wait, step):
                keys.advance(min(step, wait - start))
            (keys.press if down else keys.release)(action)
        return seen(keys.game), keys.game.record

    assert run(step) == run(1000)


@pytest.mark.parametrize(("soft_drop", "times"), [(50, [0, 50]), (20, [0, 20, 40]), (0, None)])
def test_the_speed_of_the_soft_drop(soft_drop, times):
    keys = HeldKeys(dealt("O"), delay=167, rate=33, soft_drop=soft_drop)
    keys.press("down")
    keys.advance(59)
    if times is None:
        assert {time for time, _kind in moves(keys)} == {0}
        assert (keys.game.down(), keys.game.pieces) == (False, 0)  # It has landed, but not locked.
    else:
        assert moves(keys) == [(time, "down") for time in times]


@pytest.mark.parametrize(
    ("held_ms", "rate", "times"),
    [(900, 33, [0, 33, 66, 99]), (900, 0, [0, 0, 0, 0]), (100, 33, [0, 67, 100, 133])],
)
def test_a_key_that_was_held_before_is_charged(held_ms, rate, times):
    keys = HeldKeys(dealt("O"), delay=167, rate=rate)
    keys.press("left", held_ms)
    keys.advance(150)
    assert moves(keys) == [(time, "left") for time in times]
