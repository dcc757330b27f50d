"""The gesture machine against the rules that the programs' files assume, written out apart."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.replay_files import MINES, outcome
from sweeper import Difficulty, Minesweeper
from sweeper.formats import correct_forgiving_mode
from sweeper.formats.recording import FastGestures, Recording, play
from sweeper.mines import LEVELS, Controls, Gestures, Layout, tiles

KINDS = ["mv", "lc", "lc", "lr", "lr", "rc", "rc", "rr", "rr", "mc", "mr", "sc", "cc", "pf", "mt"]
PLACES = [(-3, 5), (128, 128), (5, 5), (20, 5), (5, 20), (40, 5), (70, 70), (40, 60)]


def by_the_book(events):
    game = Minesweeper(LEVELS["beginner8"])
    game.lay(MINES)
    on, counts, marks = set(), Counter(), False
    for time, kind, x, y in events:
        cell = (y // 16, x // 16) if 0 <= x < 128 and 0 <= y < 128 else None
        covered = cell and game.tile(cell) >= tiles.COVERED
        action = None
        if kind in ("lc", "sc", "cc"):
            on |= {"lc": {"L", "live"}, "sc": {"L", "live", "shift"}, "cc": {"L", "R"}}[kind]
        elif kind == "rc":
            action = "mark" if covered and "L" not in on else None
            on |= {"R"} if covered or "L" in on else {"R", "owed"}
        elif kind == "lr" and "L" in on:
            action = "chord" if on & {"R", "shift"} else "open" if "live" in on else None
            on &= {"R"}
        elif kind == "rr" and "R" in on:
            action = "chord" if "L" in on else "waste" if "owed" in on else None
            on &= {"L"}
        else:
            action = {"mr": "chord", "pf": cell and "mark"}.get(kind)
            marks ^= kind == "mt"
        counts[action] += action != "chord" or bool(cell)
        if cell and action == "mark":
            game.mark(cell, time, question_marks=marks)
        elif cell and action in ("open", "chord"):
            getattr(game, action)(cell, time)
        if game.over:
            break
        game.act("release", time)
    clicks = (counts["open"], counts["mark"] + counts["waste"], counts["chord"])
    return game.dump(), (game.state, game.time_ms, clicks)


@settings(max_examples=300)
@given(st.integers(0, 1 << 32))
def test_any_events_give_the_board_time_and_counts_of_the_rules(seed):
    choose = random.Random(seed).choice
    events = [(7 * index, choose(KINDS), *choose(PLACES)) for index in range(60)]
    game = play(Recording(Layout.of_cells(8, 8, MINES), events))
    assert (game.dump(), outcome(game)) == by_the_book(events)


def stored_as_no_guess(mines, origin="imported"):
    """A win from the top left corner of a 4×2 board."""
    game = Minesweeper(Difficulty(2, 4, len(mines), no_guess=True))
    game.record.header["origin"] = origin
    game.lay(mines)
    for time, cell in enumerate(sorted({(r, c) for r in (0, 1) for c in range(4)} - {*mines})):
        game.open(cell, time)
    assert game.state == "won"
    return game


def test_a_stored_no_guess_game_that_needed_a_guess_was_of_a_forgiving_mode():
    stored = stored_as_no_guess([(0, 3)])
    game = correct_forgiving_mode(stored)
    assert (game.help, game.difficulty.no_guess) == (["loaded"], False)
    assert game.record.moves == stored.record.moves


def test_a_true_no_guess_game_and_our_own_games_need_no_correction():
    for game in (stored_as_no_guess([(0, 2), (1, 2)]), stored_as_no_guess([(0, 3)], "played")):
        assert correct_forgiving_mode(game) is game


@pytest.mark.parametrize("seed", range(20))
def test_a_whole_path_gives_the_moves_that_its_single_steps_give(seed):
    luck = random.Random(seed)
    single, whole = (
        kind(Minesweeper("expert", seed=seed), Controls(presses_anywhere=True))
        for kind in (Gestures, FastGestures)
    )
    x = y = time = 0
    for _run in range(40):
        path = []
        for _step in range(luck.randrange(30)):
            time += luck.choice((0, 1, 10, 10, 24, 25, 60))
            x, y = (
                luck.choice((n, n, n + 3, n - 3, n + 9, n - 9)) % 60 - 20 for n in (x + 20, y + 20)
            )
            path.append((x, -99 if luck.random() < 0.02 else y, time))
            single.move(*path[-1])
        whole.move_along(path)
        action, button = luck.choice(("press", "release")), luck.choice(("left", "left", "middle"))
        for gestures in (single, whole):
            getattr(gestures, action)(button, x, y, time)
    assert whole.game.record == single.game.record
    assert len(whole.game.record.moves) > 5


def test_a_pointer_that_is_impossibly_far_away_gives_a_record_that_plays():
    gestures = FastGestures(Minesweeper("expert"), Controls(presses_anywhere=True))
    gestures.press("left", 5, 1 << 30, 0)
    record = gestures.game.record
    assert [move.kind for move in record.moves] == ["point", "press"]
    assert Minesweeper.from_record(record).record == record
