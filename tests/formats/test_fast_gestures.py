import random

import pytest

from sweeper import Minesweeper
from sweeper.formats.fast_gestures import FastGestures
from sweeper.mines import Controls, Gestures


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
