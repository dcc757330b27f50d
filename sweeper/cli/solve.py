"""`solve FILE`: the odds of a position, and the next step with its reason."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sweeper.cli.output import add_json_option, print_json
from sweeper.formats.position import solve_file
from sweeper.mines.coach import Hint, Reason, Step, hint_for, middle, next_move, shape_of
from sweeper.mines.solver import Position, Solution
from sweeper.text.hints import answer, brief, headline, why
from sweeper.text.marker import Coordinates, percent

_WIDEST_TABLE = 50


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a position in the .mine format")
    add_json_option(parser)


def run(args: Namespace) -> int:
    position, solution = solve_file(args.file)
    move = next_move(position, middle(position), solution)
    if args.json:
        print_json(
            {
                "probabilities": solution.probabilities,
                "safe": solution.safe,
                "mines": solution.mines,
                "exact": solution.exact,
                "step": move.reason and reason_facts(move.reason),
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


def reason_facts(reason: Reason) -> dict[str, object]:
    return _step_facts(reason.last) | {
        "brief": brief(reason, Coordinates()).text,
        "text": " ".join(lesson.text for lesson in why(reason, Coordinates())),
        "premises": [_step_facts(step) for step in reason.steps[:-1]],
    }


def _step_facts(step: Step) -> dict[str, object]:
    return {
        "rule": step.rule,
        "pattern": step.pattern or None,
        "shape": shape_of(step),
        "numbers": [number.cell for number in step.numbers],
        "safe": sorted(step.safe),
        "mines": sorted(step.mines),
    }


def _print_hint(found: Hint) -> None:
    if found.kind == "done":
        print(headline(found))
        return
    explanation = answer(found, Coordinates())
    print(headline(found), explanation.brief.text)
    for number, step in enumerate(explanation.steps, 1):
        print(f"{number:>3}. {step.text}")


def _print_odds(position: Position, solution: Solution) -> None:
    words = {0.0: "safe", 1.0: "mine"}
    print("    ", *(f"{col:>4}" for col in range(position.cols)))
    for row, chances in enumerate(solution.probabilities):
        tiles = position.tiles[row * position.cols : (row + 1) * position.cols]
        cells = (
            tile or "." if chance is None else words.get(chance) or percent(chance)
            for tile, chance in zip(tiles, chances, strict=True)
        )
        print(f"{row:>3}:", *(f"{cell:>4}" for cell in cells))
