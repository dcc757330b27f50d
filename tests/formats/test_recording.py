"""The gesture machine against the rules that the programs' files assume, written out apart."""

import random
from collections import Counter
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.replay_files import MINES, outcome
from sweeper import Difficulty, Minesweeper
from sweeper.formats.recording import play
from sweeper.mines import LEVELS, Layout, tiles
from sweeper.mines.gestures import Controls, Gestures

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
    game = play(Layout.of_cells(8, 8, MINES), events)
    assert (game.dump(), outcome(game)) == by_the_book(events)


@pytest.mark.parametrize("seed", range(20))
def test_the_shortcuts_of_a_replay_give_the_moves_of_live_play(seed):
    luck = random.Random(seed)
    layout = Layout.of_cells(8, 8, MINES)
    live = Minesweeper(Difficulty(8, 8, len(MINES)))
    live.lay_out(layout)
    gestures = Gestures(live, Controls(False, chord_click="never", presses_anywhere=True))
    actions = {
        "mv": gestures.move,
        "lc": partial(gestures.press, "left"),
        "lr": partial(gestures.release, "left"),
        "mc": partial(gestures.press, "middle"),
        "mr": partial(gestures.release, "middle"),
    }
    events = [(0, "lc", 20, 50), (0, "lr", 20, 50)]
    time, _kind, x, y = events[-1]
    for kind in [*luck.choices(list(actions), (40, 1, 1, 1, 1), k=600), "lr", "mr", "mc"]:
        time += luck.choice((0, 1, 10, 10, 24, 25, 60))
        x, y = (n + luck.choice((0, 0, 3, -3, 9, -9)) for n in (x, y))
        events.append((time, kind, x, y))
    for time, kind, x, y in events:
        actions[kind](x, y, time)
    gestures.cancel(time)
    assert play(layout, events).record.moves == live.record.moves


def test_a_pointer_that_is_impossibly_far_away_gives_a_record_that_plays():
    record = play(Layout.of_cells(8, 8, MINES), [(0, "lc", 5, 1 << 30)]).record
    assert [move.kind for move in record.moves] == ["lay", "point", "press", "release"]
    assert Minesweeper.from_record(record).record == record
