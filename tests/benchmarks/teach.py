"""Hints, verdicts and reviews, in CPU time."""

import time

from support.boards import safe_cells
from support.figures import amount, percentile, report
from support.teach import judge_loss, played, playing, review_of
from sweeper.mines import Difficulty, Minesweeper
from sweeper.mines.coach import cause_of_loss, hint_for, position_of
from sweeper.mines.solver import solve
from sweeper.mines.tiles import COVERED
from sweeper.text.hints import gradual_hint

SIDE = amount(1000, 24)


def cpu_ms(work, *args):
    start = time.process_time()
    work(*args)
    return 1000 * (time.process_time() - start)


def worded_hint(position):
    return gradual_hint(hint_for(position))


def expert_hints():
    # Opening every safe cell at once leaves the hard deductions, and the guesses.
    positions = [
        position_of(game)
        for seed in range(1, amount(41, 2))
        for game in playing("expert", seed, flags=seed % 2 == 0, at_once=True)
        if not game.over
    ]
    times = [cpu_ms(worded_hint, position) for position in positions]
    report(f"hint on expert, median of {len(times)}", percentile(times, 0.5), "ms", at_most=50)
    report("hint on expert, 99th percentile", percentile(times, 0.99), "ms", at_most=50)
    report("hint on expert, worst", max(times), "ms", at_most=50)


def expert_reviews():
    games = [
        played("expert", seed, flags=True, slips=0.01 * (seed % 2))
        for seed in range(1, amount(31, 4))
    ]
    times = [cpu_ms(review_of, game.record) for game in games]
    report(f"review of an expert game, worst of {len(times)}", max(times), "ms", at_most=1000)
    lost = [game.record for game in games if game.state == "lost"]
    report(
        "the cause of a loss on expert, worst", max(cpu_ms(cause_of_loss, r) for r in lost), "ms"
    )
    report(
        "verdict with its reason on expert, worst", max(cpu_ms(judge_loss, r) for r in lost), "ms"
    )


def largest_board():
    game = Minesweeper(Difficulty(SIDE, SIDE, SIDE * SIDE // amount(10, 5)), seed=1)
    game.open((SIDE // 2, SIDE // 2))
    for _turn in range(amount(5, 1)):
        for cell in solve(position_of(game)).safe[:100]:
            game.open(cell)
    report("hint on 1000×1000/100000", cpu_ms(worded_hint, position_of(game)), "ms")
    moves = len(game.changes)
    report(f"review on 1000×1000, a move of {moves}", cpu_ms(review_of, game.record) / moves, "ms")


def won_row_by_row(side):
    """A game with many needless guesses, each of which the review has to explain."""
    game = Minesweeper(Difficulty(side, side, side * side // 5), seed=1)
    game.open((0, 0))
    for cell in safe_cells(game):
        if game.tile(cell) == COVERED:
            game.open(cell, game.now + 300)
    return game


def growth_of_reviews():
    costs = []
    for side in amount((30, 100), (6, 8)):
        game = won_row_by_row(side)
        costs.append(cpu_ms(review_of, game.record) / len(game.changes))
        report(f"review on {side}×{side}, a move of {len(game.changes)}", costs[-1], "ms")
    report("cost of a move on 100×100 over 30×30", costs[1] / costs[0], "times", at_most=1.8)


def many_guesses_on_the_largest_board():
    game = Minesweeper(Difficulty(SIDE, SIDE, SIDE * SIDE // 4))
    game.lay((row, col) for row in range(SIDE) for col in range(3, SIDE, 4))
    for col in range(1, SIDE, 4):
        game.open((0, col), game.now + 300)
    report("review of 249 guesses on 1000×1000", cpu_ms(review_of, game.record), "ms")


def main():
    many_guesses_on_the_largest_board()
    growth_of_reviews()
    expert_hints()
    expert_reviews()
    largest_board()


if __name__ == "__main__":
    main()
