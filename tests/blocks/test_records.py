from random import Random

import pytest

from support.blocks import place, played, seen
from sweeper.blocks import ACTIONS, MODES, Blocks
from sweeper.errors import SweeperError
from sweeper.game import branch
from sweeper.record import LATEST_TIME, Move, Record


def live(mode, seed):
    """A game after each of some random waits and moves."""
    rng = Random(f"{mode} {seed}")
    game = Blocks(mode, seed=rng.randrange(2**63))
    for _ in range(rng.randint(20, 80)):
        game.advance(rng.choice([0, 1, 30, 499, 500, 1000, 9000]))
        action = rng.choice([*ACTIONS, "place", "place", "place", "pause"])
        if action == "place" and not game.over:
            place(game, 0)
        else:
            game.act(action)
            game.resume()
        yield game


def check_cells(game):
    """No cell is lost or gained, no full row stays, and the piece overlaps nothing."""
    lines, cols = game.ground.lines, game.rules.cols
    assert sum(cols - line.count(".") for line in lines) == 4 * game.pieces - cols * game.rows
    assert all(len(line) == cols and "." in line for line in lines)
    assert len(lines) == game.rules.shown + game.rules.hidden
    for x, y in game.shape.cells if game.shape else ():
        assert min(x, y) >= 0
        assert lines[y][x] == "."


def replay(record, step):
    game = Blocks.from_record(record, 0)
    for move in record.moves:
        while not game.over and game.now + step <= move.time:
            game.advance(step)
        if not game.over:
            game.play(move)
    return game


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("step", [7, 16, 33, 100, 250, 499, 500, 501, 1000, 3000])
def test_cells_are_conserved_and_a_replay_equals_the_live_game_at_any_step(mode, step):
    for game in live(mode, seed=step):
        check_cells(game)
    game.pause()
    again = replay(Record.parse(game.record.text()), step)
    assert (seen(again), again.record) == (seen(game), game.record)


def test_a_whole_marathon_is_won_and_replays_at_any_step():
    game = played("marathon", seed=2)
    assert (game.state, game.level, game.rows // 10) == ("won", 15, 15)
    for step in (1, 17, 10**6):
        assert seen(replay(game.record, step)) == seen(game)


@pytest.mark.parametrize("mode", MODES)
def test_a_game_left_alone_closes_its_own_record(mode):
    game = Blocks(mode, seed=5)
    game.advance(LATEST_TIME)
    assert game.record.moves == [Move(game.now, "over")]
    again = Blocks.from_record(Record.parse(game.record.text()))
    assert (again.state, seen(again), again.record) == ("lost", seen(game), game.record)


def test_a_trailing_pause_keeps_the_timers():
    game = played(rows=3)
    game.advance(1234)
    saved = Record("blocks", game.record.header, [*game.record.moves, Move(game.now, "pause")])
    resumed = Blocks.from_record(saved)
    resumed.resume()
    assert seen(resumed) == seen(game)


def test_a_branch_is_the_same_game_as_practice():
    game = played(rows=2)
    game.advance(700)
    game.pause()
    game.resume()
    place(game)
    practice = Blocks.from_record(branch(game.record, len(game.record.moves), "replay"))
    assert (seen(practice), practice.help, game.help) == (seen(game), ["replay"], [])


def text(*moves, header="mode: sprint\nseed: 1"):
    return "\n".join(["sweep 1", "game: blocks", header, "moves", *moves, f"end {len(moves)}"])


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        (text(header="seed: 1"), "the header has no 'mode'"),
        (text(header="mode: sprint"), "the header has no 'seed'"),
        (text(header="mode: zen\nseed: 1"), "line 3: 'mode' is 'zen'"),
        (text(header="mode: sprint\nseed: x"), "line 4: 'seed' is 'x'"),
        (text().replace("blocks", "mines"), "not a game of Blocks"),
        (text("5 open 1 1"), "line 6: 'open 1 1' is no move of Blocks"),
        (text("5 left 3"), "line 6: 'left 3' is no move"),
        (text("5 left", "4 left"), "line 7: the time 4 cannot follow 5 ms"),
        (text("0 hold", "1 hold"), "line 7: 'hold' is not possible at 1 ms"),
        (text("9 over"), "line 6: 'over' is not possible"),
        (text("9 pause", "10 resume"), "line 7: a pause must be followed"),
        (text("9 abandon", "9 left"), "line 7: there is a move after the end"),
        (text("999999999999 left"), "line 6: there is a move after the end"),
        (text("999999999999 over"), "line 6: there is a move after the end"),
        (text("9" * 18 + " left"), "line 6: the time 9999"),
        (text("9" * 50 + " left"), "line 6: a number in a move has at most 18 digits"),
    ],
)
def test_a_damaged_record_is_refused_with_its_line(damaged, message):
    with pytest.raises(SweeperError, match=message):
        Blocks.from_record(Record.parse(damaged))


@pytest.mark.parametrize("seed", [None, "five", 1.5])
def test_a_seed_that_no_record_could_hold_is_refused(seed):
    with pytest.raises(TypeError):
        Blocks(seed=seed)
