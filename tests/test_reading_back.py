"""Whatever the API accepts and writes, it reads back as the same game."""

import contextlib
from fractions import Fraction
from random import Random

import pytest

from sweeper import Blocks, Difficulty, FormatError, Minesweeper, Move, Record, RuleError
from sweeper import record as limits

SIGNS = 'aZ09_-. :"\\=+#\n\r\t\0\x1c\x85\u2028\ufeffİ张🙂'
KEYS = ["game", "Game", "moves", "end 3", "my_key", "My Key", "", "origin", "k" * 41, "a:b", '"']
SEEDS = [0, True, -1, 10**100, -(10**200), 10**1500, 1 - 10**4300]


def odd_text(rng):
    return "".join(rng.choices(SIGNS, k=rng.randrange(8)))


def disguised(rng, number):
    """A value of another type that is equal to the number."""
    return rng.choice([int, float, Fraction, *([bool] if number in (0, 1) else [])])(number)


def random_mines(rng):
    board = [disguised(rng, n) for n in (rng.randint(1, 6), rng.randint(3, 6), rng.randint(0, 2))]
    game = Minesweeper(Difficulty(*board, rng.choice([False, 0, None])), seed=rng.choice(SEEDS))
    for _ in range(25):
        cell = [disguised(rng, rng.randrange(side)) for side in game.difficulty.size]
        time = game.now + rng.randrange(3)
        place = [rng.choice([rng.uniform(-99, 99), True, 7, 1e300, float("nan")]) for _ in "xy"]
        with contextlib.suppress(RuleError):
            match rng.randrange(5):
                case 0:
                    rng.choice([game.open, game.chord, game.mark])(cell, time)
                case 1:
                    game.play(Move(time, rng.choice(["flag", "open", "chord"]), cell))
                case 2:
                    game.play(Move(time, "press", [], rng.choice([None, bytearray(b"x")])))
                case _:
                    game.play(Move(rng.choice([time, time, 1.0 * time]), "point", place))
    return game


def random_blocks(rng):
    game = Blocks(rng.choice(["marathon", "sprint", "classic"]), seed=rng.choice(SEEDS))
    for _ in range(25):
        with contextlib.suppress(RuleError):
            game.advance(rng.choice([True, 700, 2.5]))
            kind = rng.choice(["left", "down", "drop", "hold"])
            game.play(Move(game.now, kind, rng.choice([(), []]), rng.choice([b"", None])))
    game.pause()
    return game


@pytest.mark.parametrize("play", [random_mines, random_blocks])
def test_any_game_that_the_api_accepts_reads_back(play):
    for seed in range(150):
        rng = Random(seed)
        game = play(rng)
        added = {rng.choice([*KEYS, odd_text(rng)]): odd_text(rng) for _ in range(4)}
        game.record.header.update(added)
        read = Record.parse(game.record.text().encode().decode())
        assert read.moves == game.record.moves, seed
        assert list(read.header.values()) == list(game.record.header.values()), seed
        for key, given in zip(read.header, game.record.header, strict=True):
            assert key in (given, given.strip().lower()), seed
        again = type(game).from_record(read)
        assert (again.seed, again.dump(), again.state) == (game.seed, game.dump(), game.state), seed
        assert again.record.text() == game.record.text(), seed


def test_a_record_made_by_hand_is_either_refused_when_written_or_reads_back():
    numbers = [0, 5, -5, True, 2.5, "7", 10**18 - 1, 1 - 10**18]
    wrong = [10**18, float("inf"), None, "x"]
    kinds = ["point", "point", "point", " Point", "my_move", "end", "a b", "a\n5 b", "", 3]
    written = 0
    for seed in range(5000):
        rng = Random(seed)
        moves = []
        for _ in range(3):
            time, *args = rng.choices(numbers * 9 + wrong, k=rng.choice([1, 3, 3, 3, 17, 18]))
            moves.append(Move(time, rng.choice(kinds), args, rng.choice([b"", b"", b"\1"])))
        record = Record("mines", {1: 2, "1": None, "\ud800": "\ud800", "?": "x" * 2000}, moves)
        try:
            text = record.text()
        except FormatError:
            continue
        written += 1
        read = [(move.time, *move.args) for move in Record.parse(text).moves]
        assert read == [tuple(map(int, (move.time, *move.args))) for move in moves], seed
    assert 100 < written < 4900


def test_a_pointer_between_sixteenths_stays_over_its_cell():
    game = Minesweeper("beginner")
    game.play(Move(0, "point", (15.9, -0.5)))
    assert game.record.text().endswith("\n0 point 15 -1\nend 1\n")


def test_keys_that_version_1_0_wrote_without_quotes_are_read():
    record = Record.parse("sweep 1\ngame: mines\nmy_key: 1\nBot v1.2: x\nmoves\nend 0\n")
    assert record.header == {"my_key": "1", "bot v1.2": "x"}


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Minesweeper(Difficulty(9, 9, 10.5)), "10.5 is not a whole number"),
        (lambda: Minesweeper(Difficulty("9", 9, 10)), "'9' is not a whole number"),
        (lambda: Minesweeper("expert").open((0.5, 1)), "0.5 is not a whole number"),
        (lambda: Minesweeper("expert").lay([(0.5, 1)]), "0.5 is not a whole number"),
        (lambda: Minesweeper("expert", seed=10**4300), "at most 4,300 digits"),
        (lambda: Blocks(seed=-(10**4300)), "at most 4,300 digits"),
    ],
)
def test_a_value_without_a_proper_form_is_refused(attempt, message):
    with pytest.raises(RuleError, match=message):
        attempt()


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (Record("chess"), "'game' is 'chess'"),
        (Record("mines", {f"k{n}": "" for n in range(1001)}), "over 1000 lines"),
        (Record("mines", {}, [Move(0, "press")] * 1_000_001), "limit of 1,000,000 moves"),
        (Record("mines", {}, [Move(0, "lay", (), bytes(16 << 20))]), "limit of 32 MB"),
    ],
)
def test_a_record_past_a_limit_is_refused_when_written(record, message):
    with pytest.raises(FormatError, match=message):
        record.text()


def test_a_game_at_the_limits_can_still_be_dated_paused_and_given_up(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MOVES", 5)
    game = Minesweeper("beginner")
    game.record.header.update({f"k{n}": "" for n in range(997)})
    game.record.header.update(date="2026-01-01", help="loaded", player="Ann")
    for _ in range(5):
        game.mark((0, 0))
    for finish in (game.pause, game.abandon):
        finish()
        assert Record.parse(game.record.text()) == game.record
    longer = game.record.text().replace("moves\n", "moves\n0 press\n").replace("end 8", "end 9")
    with pytest.raises(FormatError, match="limit of 5 moves"):
        Record.parse(longer)
