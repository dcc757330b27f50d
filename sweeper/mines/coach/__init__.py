"""Hints, verdicts and reviews, each with a reason that can be told step by step."""

from sweeper.mines.coach.hint import Hint, hint_for, middle, next_move
from sweeper.mines.coach.position_game import PositionGame, position_of
from sweeper.mines.coach.reasons import explain
from sweeper.mines.coach.review import (
    Review,
    before_loss,
    findings,
    judge_move,
    review_of,
    summarise,
)
from sweeper.mines.coach.risks import CoinToss
from sweeper.mines.coach.shapes import Shape, basic_shape, shape_of
from sweeper.mines.coach.steps import NONE, Cells, Number, Reason, Step, cells_of
from sweeper.mines.coach.timing import Waste, WastedClick
from sweeper.mines.coach.verdict import LOSSES, MARKED, Finding, Verdict

__all__ = [
    "LOSSES",
    "MARKED",
    "NONE",
    "Cells",
    "CoinToss",
    "Finding",
    "Hint",
    "Number",
    "PositionGame",
    "Reason",
    "Review",
    "Shape",
    "Step",
    "Verdict",
    "Waste",
    "WastedClick",
    "basic_shape",
    "before_loss",
    "cells_of",
    "explain",
    "findings",
    "hint_for",
    "judge_move",
    "middle",
    "next_move",
    "position_of",
    "review_of",
    "shape_of",
    "summarise",
]
