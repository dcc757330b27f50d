"""The `solve` and `review` commands explain a position and judge a game."""

from pathlib import Path

from sweeper.cli import options
from sweeper.cli.options import Parser
from sweeper.cli.output import ProgressLine, print_json
from sweeper.errors import SweeperError, excerpt
from sweeper.formats import read_game
from sweeper.formats.position import solve_file
from sweeper.mines import MARKS, Cell, Minesweeper
from sweeper.mines.coach import (
    LOSSES,
    MARKED,
    Cause,
    Finding,
    Hint,
    Reason,
    Review,
    Step,
    Verdict,
    findings,
    hint_for,
    next_move,
    summarise,
)
from sweeper.mines.solver import Position, Solution
from sweeper.record import Move
from sweeper.storage.players import player_of
from sweeper.text.hints import answer, brief, headline, why
from sweeper.text.marker import Coordinates, Explanation, risk_text
from sweeper.text.metrics import seconds
from sweeper.text.verdicts import judgement, name_of, summary, waste_lesson

_WIDEST_TABLE = 50
_PLAIN = {Verdict.FIRST_CLICK: "First click.", Verdict.SAFE: "Safe.", Verdict.MARK: ""}


def run_solve(parser: Parser) -> int:
    parser.add_argument("file", metavar="FILE", type=Path, help="a position in the .mine format")
    options.add_json(parser)
    args = parser.parse()
    position, solution = solve_file(args.file)
    move = next_move(position, position.middle, solution)
    if args.json:
        print_json(
            {
                "probabilities": solution.probabilities,
                "safe": solution.safe,
                "mines": solution.mines,
                "exact": solution.exact,
                "step": move.reason and _reason_facts(move.reason),
                "guess": move.guess and move.guess._asdict(),
            }
        )
        return 0
    if position.cols <= _WIDEST_TABLE:
        _print_odds(position, solution)
    else:
        print("The board is too wide for a table of its odds; --json gives them.")
    print(f"\nCertain: {len(solution.safe)} safe, {len(solution.mines)} mined.", end=" ")
    print("Cells are [row, column], from 0.")
    if not solution.exact:
        print("The position is too complex to count: other odds are estimates.")
    warning = hint_for(position, solution=solution)
    if warning.crowded or (warning.kind == "wrong-flag" and warning.reason != move.reason):
        _print_hint(warning)
    _print_hint(move)
    return 0


def _reason_facts(reason: Reason) -> dict[str, object]:
    return _step_facts(reason.last) | {
        "brief": brief(reason, Coordinates()).text,
        "text": " ".join(lesson.text for lesson in why(reason, Coordinates())),
        "premises": [_step_facts(step) for step in reason.steps[:-1]],
    }


def _step_facts(step: Step) -> dict[str, object]:
    return {
        "rule": step.rule,
        "pattern": step.pattern or None,
        "shape": step.shape,
        "numbers": [number.cell for number in step.numbers],
        "safe": sorted(step.safe),
        "mines": sorted(step.mines),
    }


def _print_hint(found: Hint) -> None:
    reason = [] if found.kind == "done" else [_in_steps(answer(found, Coordinates()), 3)]
    print(headline(found), *reason)


def _in_steps(explanation: Explanation, indent: int) -> str:
    steps = (f"{number:>{indent}}. {step.text}" for number, step in enumerate(explanation.steps, 1))
    return "\n".join([explanation.brief.text, *steps])


def _print_odds(position: Position, solution: Solution) -> None:
    words = {0.0: "safe", 1.0: "mine"}
    print("    ", *(f"{col:>4}" for col in range(position.cols)))
    for row, chances in enumerate(solution.probabilities):
        tiles = position.tiles[row * position.cols : (row + 1) * position.cols]
        cells = (
            tile or "." if chance is None else words.get(chance) or risk_text(chance)
            for tile, chance in zip(tiles, chances, strict=True)
        )
        print(f"{row:>3}:", *(f"{cell:>4}" for cell in cells))


def run_review(parser: Parser) -> int:
    parser.add_argument("file", metavar="FILE", type=Path, help="a replay or a saved game")
    options.add_json(parser)
    args = parser.parse()
    try:
        game = Minesweeper.from_record(read_game(args.file).record)
    except SweeperError as error:
        raise error.at(file=args.file) from None
    found = []
    # A script looks up single moves, so in JSON even a repeated flag has its own verdict.
    with ProgressLine("moves") as progress:
        for finding in findings(game, repeat_flags=args.json):
            found.append(finding)
            progress.show(finding.place, len(game.record.moves))
    review = summarise(game, found)
    started = game.now - game.time_ms
    player = excerpt(player_of(game.record).name)
    if args.json:
        print_json({"file": str(args.file), **_review_facts(review, started, player)})
        return 0
    for finding in found:
        at = max(finding.move.time - started, 0) / 1000
        move = f"{finding.move.kind} {list(finding.cell)}"
        if (text := _PLAIN.get(finding.verdict)) is None:
            text = _in_steps(judgement(finding, Coordinates(player)), 31)
        print(f"{at:8.2f}  {move:<17} {text}".rstrip())
    print(f"\n{waste_lesson(review.wasted, Coordinates()).text}")
    spent = (f"{name_of(a).lower()} {seconds(ms, 1)}" for a, ms in review.time_spent.items())
    print(f"Time: {', '.join(spent)}.")
    slip = " (a slip)" if review.verdict in LOSSES and found[-1].cause == Cause.SLIP else ""
    print(f"Verdict: {review.verdict}{slip}.", *summary(review))
    return 0


def _review_facts(review: Review, started: int, player: str) -> dict[str, object]:
    moves, waits, wasted = [], [], []
    for finding in review.findings:
        facts = _click_facts(finding.move, finding.cell, started) | _verdict_facts(finding, player)
        if finding.verdict == Verdict.HESITATION:
            waits.append(facts | {"waited_ms": finding.waited_ms})
        else:
            moves.append(facts)
    for move, cell in review.wasted:
        waste = "unused-mark" if move.kind in MARKS else "no-effect"
        wasted.append(_click_facts(move, cell, started) | {"waste": waste})
    return {
        "verdict": review.verdict,
        "guesses": len(review.guesses),
        "survival": review.survival,
        "clicks": review.clicks,
        "zini": review.zini,
        "time_spent": review.time_spent,
        "moves": moves,
        "hesitations": waits,
        "wasted": wasted,
    }


def _click_facts(move: Move, cell: Cell | None, started: int) -> dict[str, object]:
    return {"time_ms": max(move.time - started, 0), "action": move.kind, "cell": cell}


def _verdict_facts(finding: Finding, player: str) -> dict[str, object]:
    if finding.verdict not in MARKED:
        return {"verdict": finding.verdict}
    return {
        "verdict": finding.verdict,
        "risk": finding.risk,
        "exact": finding.exact,
        "slip": finding.meant is not None,
        "flags": finding.flags,
        "step": finding.reason and _reason_facts(finding.reason),
        "guess": finding.guess and finding.guess._asdict(),
        "coin_toss": finding.toss and list(map(sorted, finding.toss)),
        "text": judgement(finding, Coordinates(player)).brief.text,
    }
