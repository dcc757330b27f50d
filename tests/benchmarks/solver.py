"""The solver beside ms_toollib on the sample positions, the time of a guess, and autoplay."""

import json
import time
from pathlib import Path
from statistics import median
from unittest import mock

from support.figures import amount, percentile, report
from sweeper.mines import LEVELS
from sweeper.mines.solver import Position, autoplay, best_guess, solve

POSITIONS = Path(__file__).resolve().parents[3] / "shared" / "samples" / "positions.jsonl"
GAMES = amount(500, 3)


def milliseconds(function, *arguments, repeats=1):
    began = time.process_time()
    for _ in range(repeats):
        function(*arguments)
    return 1000 * (time.process_time() - began) / repeats


def beside_the_peer(positions):
    try:
        from ms_toollib import cal_probability_onboard
    except ImportError:
        print("ms_toollib is not installed: no comparison")
        return
    ours, theirs = [], []
    for position in [positions[0], *positions]:
        tiles = [tile if tile <= 8 else 10 for tile in position.tiles]
        rows = [tiles[i : i + position.cols] for i in range(0, len(tiles), position.cols)]
        ours.append(milliseconds(solve, position, repeats=10))
        theirs.append(milliseconds(cal_probability_onboard, rows, position.mines, repeats=10))
    del ours[0], theirs[0]  # The peer's first call sets it up.
    report("probabilities, expert samples, median", median(ours), "ms")
    report("  ms_toollib, median", median(theirs), "ms")
    report("  ratio of the medians", median(ours) / median(theirs), at_most=0.7)
    report("  ratio of the totals", sum(ours) / sum(theirs), at_most=0.7)


def on_the_samples():
    samples = map(json.loads, POSITIONS.read_text(encoding="utf-8").splitlines())
    positions = {sample["id"]: Position.parse(sample["position"]) for sample in samples}
    expert = [position for name, position in positions.items() if name.startswith("expert")]
    beside_the_peer(expert[: amount(None, 2)])
    chosen = amount(positions.values(), expert[:1])
    slowest = max(milliseconds(solve, position) for position in chosen)
    report("probabilities, slowest of all samples", slowest, "ms", at_most=1000)


def in_play():
    games = [autoplay.deal(LEVELS["expert"], False, 0, game) for game in range(GAMES)]
    with mock.patch.object(autoplay, "best_guess", wraps=best_guess) as asked:
        each = sum(milliseconds(autoplay.play, *game) for game in games) / GAMES
    report("autoplay, an expert game", each, "ms", at_most=40)
    guesses = [milliseconds(best_guess, *call.args) for call in asked.call_args_list]
    report("best guess in those games, median", median(guesses), "ms")
    report("  99th percentile", percentile(guesses, 0.99), "ms")
    report(f"  slowest of {len(guesses)}", max(guesses), "ms", at_most=50)


def main():
    if POSITIONS.is_file():
        on_the_samples()
    else:
        print("the sample positions are not beside this checkout: skipped")
    in_play()


if __name__ == "__main__":
    main()
