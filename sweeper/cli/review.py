"""`review FILE`: a verdict on each move of a game, and on the game."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sweeper.cli.output import ProgressLine, add_json_option, print_json
from sweeper.cli.solve import reason_facts
from sweeper.errors import SweeperError, excerpt
from sweeper.formats.reading import read_record
from sweeper.mines.coach import MARKED, Finding, Review, Verdict, findings, summarise
from sweeper.mines.game import Minesweeper
from sweeper.storage.players import player_of
from sweeper.text.marker import Coordinates
from sweeper.text.metrics import seconds
from sweeper.text.verdicts import activity_name, judgement, summary, waste_lesson

_PLAIN = {Verdict.FIRST_CLICK: "First click.", Verdict.SAFE: "Safe.", Verdict.MARK: ""}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a replay or a saved game")
    add_json_option(parser)


def run(args: Namespace) -> int:
    try:
        game = Minesweeper.from_record(read_record(args.file))
    except SweeperError as error:
        raise error.at(file=args.file) from None
    progress = ProgressLine("moves")
    found = []
    # A script looks a move up by itself, so there each one has its own verdict.
    for finding in findings(game, repeat_flags=args.json):
        found.append(finding)
        progress.show(finding.place, len(game.record.moves))
    progress.clear()
    review = summarise(game, found)
    started = game.now - game.time_ms
    player = excerpt(player_of(game.record).name)
    if args.json:
        print_json({"file": str(args.file), **_facts(review, started, player)})
        return 0
    for finding in found:
        at = max(finding.move.time - started, 0) / 1000
        move = f"{finding.move.kind} {list(finding.cell)}"
        print(f"{at:8.2f}  {move:<17} {_text(finding, player)}".rstrip())
    print(f"\n{waste_lesson(review.wasted, Coordinates()).text}")
    spent = (f"{activity_name(a).lower()} {seconds(ms, 1)}" for a, ms in review.time_spent.items())
    print(f"Time: {', '.join(spent)}.")
    print(f"Verdict: {review.verdict}.", *summary(review))
    return 0


def _text(finding: Finding, player: str) -> str:
    if finding.verdict not in MARKED:
        return _PLAIN[finding.verdict]
    explanation = judgement(finding, Coordinates(player))
    steps = (f"{number:>31}. {step.text}" for number, step in enumerate(explanation.steps, 1))
    return "\n".join([explanation.brief.text, *steps])


def _facts(review: Review, started: int, player: str) -> dict[str, object]:
    moves = [finding for finding in review.findings if finding.verdict != Verdict.HESITATION]
    waits = [finding for finding in review.findings if finding.verdict == Verdict.HESITATION]
    return {
        "verdict": review.verdict,
        "guesses": len(review.guesses),
        "survival": review.survival,
        "clicks": review.clicks,
        "zini": review.zini,
        "time_spent": review.time_spent,
        "moves": [_move_facts(finding, started, player) for finding in moves],
        "hesitations": [
            _move_facts(f, started, player) | {"waited_ms": f.waited_ms} for f in waits
        ],
        "wasted": [
            {
                "time_ms": max(move.time - started, 0),
                "action": move.kind,
                "cell": cell,
                "waste": waste,
            }
            for _place, move, waste, cell in review.wasted
        ],
    }


def _move_facts(finding: Finding, started: int, player: str) -> dict[str, object]:
    facts: dict[str, object] = {
        "time_ms": max(finding.move.time - started, 0),
        "action": finding.move.kind,
        "cell": finding.cell,
        "verdict": finding.verdict,
    }
    if finding.verdict not in MARKED:
        return facts
    reason, guess = finding.proof, finding.instead and finding.instead.guess
    return facts | {
        "risk": finding.risk,
        "exact": finding.exact,
        "slip": finding.meant is not None,
        "flags": finding.flags,
        "step": reason_facts(reason) if reason else None,
        "guess": guess._asdict() if guess else None,
        "coin_toss": list(map(sorted, finding.toss)) if finding.toss else None,
        "text": judgement(finding, Coordinates(player)).brief.text,
    }
