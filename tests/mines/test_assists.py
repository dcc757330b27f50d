import itertools
from random import Random

from support.boards import drawn, safe_cells, shown
from sweeper import Difficulty, Minesweeper, Record
from sweeper.mines import Assist, finished_numbers, note_assist
from sweeper.mines.gestures import flag_around


def begun():
    game = drawn("..*. ..*. .... ...*")
    game.open((0, 0))
    assert shown(game) == "02HH 02HH 012H 001H"
    return game


def test_a_number_flags_its_neighbours_and_the_game_replays_as_practice():
    game = begun()
    game.mark((0, 2))
    game.mark((0, 2))
    assert flag_around(game, (0, 1), 700)
    assert shown(game) == "02FH 02FH 012H 001H"
    replayed = Minesweeper.from_record(Record.parse(game.record.text()))
    assert (replayed.dump(), replayed.time_ms, replayed.help) == (game.dump(), 700, ["auto-flag"])


def test_nothing_else_flags_or_costs_the_rank():
    game = begun()
    assert not any(flag_around(game, cell) for cell in [(2, 2), (3, 2), (0, 0), (0, 3)])
    game.pause()
    assert not flag_around(game, (0, 1))
    game.resume()
    game.mark((0, 2))
    game.mark((1, 2))
    assert not flag_around(game, (0, 1))
    assert game.help == []


def test_help_counts_only_while_the_clock_runs():
    game = drawn("..*. ..*.")
    note_assist(game, Assist.DIMMING)
    game.open((0, 0))
    game.pause()
    note_assist(game, Assist.DIMMING)
    assert game.help == []
    game.resume()
    note_assist(game, Assist.DIMMING)
    assert game.help == ["dimming"]


def is_finished(game, cell):
    near = [game.picture(other) for other in game.difficulty.block(cell)]
    flags = near.count("flag")
    return flags > 0 and game.picture(cell) == str(flags) and not {"covered", "question"} & {*near}


def test_finished_numbers_are_the_same_from_any_rows():
    chance, found = Random(1), 0
    for seed in range(20):
        game = Minesweeper(Difficulty(5, 7, 8), seed=seed)
        game.open((2, 2))
        for cell in chance.choices(list(itertools.product(range(5), range(7))), k=12):
            game.mark(cell)
        for cell in chance.sample(safe_cells(game), 20):
            if game.board.opened < 20:
                game.open(cell)
        if game.over:
            continue
        right = [bytes(is_finished(game, (row, col)) for col in range(7)) for row in range(5)]
        found += sum(map(sum, right))
        for start, stop in itertools.combinations(range(6), 2):
            assert finished_numbers(game, range(start, stop)) == right[start:stop]
    assert found > 5
