"""No-guess boards, beside ms_toollib. All times are processor time."""

import contextlib
import itertools
import time
from statistics import mean, median

from support.figures import amount, report
from sweeper.mines import LEVELS, Difficulty, Minesweeper, NoBoardError, Rules
from sweeper.mines.generator.no_guess import no_guess_layout
from sweeper.mines.metrics import figures

try:
    import ms_toollib
except ImportError:
    ms_toollib = None


def timed(function, *arguments):
    began = time.process_time()
    result = function(*arguments)
    return 1000 * (time.process_time() - began), result


def ours(difficulty, seed):
    start = (difficulty.rows // 2, difficulty.cols // 2)
    return timed(no_guess_layout, difficulty, start, seed, lambda: True)


def expert(boards):
    times, bbbvs, peer_times = [], [], []
    if ms_toollib:
        ms_toollib.laymine_solvable(16, 30, 99, 8, 15)  # Its first call is slow.
    # In turns, so that both meet the same load.
    for seed in range(boards):
        took, layout = ours(LEVELS["expert"], seed)
        times.append(took)
        bbbvs.append(figures(layout).bbbv)
        if ms_toollib:
            peer_times.append(timed(ms_toollib.laymine_solvable, 16, 30, 99, 8, 15)[0])
    report("no-guess expert, median", median(times), "ms")
    report("no-guess expert, worst", max(times), "ms")
    report("no-guess expert, mean 3BV", mean(bbbvs))
    if not ms_toollib:
        print("ms_toollib is not installed, so there is no comparison")
        return
    report("ms_toollib laymine_solvable, median", median(peer_times), "ms")
    for average in (median, mean):
        ratio = average(times) / average(peer_times)
        report(f"no-guess expert against ms_toollib, {average.__name__}", ratio, "×", at_most=0.5)


def custom(cols, rows, mines, boards, at_most=None):
    times = [ours(Difficulty(rows, cols, mines), seed)[0] for seed in range(boards)]
    report(f"no-guess {cols}×{rows}/{mines}, median", median(times), "ms", at_most=at_most)
    report(f"no-guess {cols}×{rows}/{mines}, worst of {boards}", max(times), "ms", at_most=at_most)


def hard(boards):
    for name, size in LEVELS.items():
        games = (
            Minesweeper(Rules(size._replace(no_guess=True), hard=True), seed=n)
            for n in range(boards)
        )
        times = [timed(game.find_layout, (size.rows // 2, size.cols // 2))[0] for game in games]
        report(f"hard {name}, median", median(times), "ms", at_most=500)
        report(f"hard {name}, worst of {boards}", max(times), "ms")


def cancelling():
    asked_at = [time.process_time()]

    def keep_going():
        asked_at.append(time.process_time())
        return asked_at[-1] - asked_at[0] < amount(2, 0.01)

    with contextlib.suppress(NoBoardError):
        no_guess_layout(Difficulty(1000, 1000, 500_000), (500, 500), 0, keep_going)
    longest = max(later - earlier for earlier, later in itertools.pairwise(asked_at))
    report("longest wait to cancel 1000×1000/500000", 1000 * longest, "ms", at_most=50)


def main():
    expert(amount(1000, 2))
    hard(amount(200, 1))
    custom(30, 16, 170, boards=amount(200, 1), at_most=100)
    custom(100, 100, 2000, boards=amount(100, 1), at_most=100)
    custom(*amount((1000, 1000, 200_000), (20, 20, 80)), boards=3)
    cancelling()


if __name__ == "__main__":
    main()
