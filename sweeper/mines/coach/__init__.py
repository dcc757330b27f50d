"""Hints, verdicts and reviews, each with a reason that can be told step by step."""

from sweeper.mines.coach.hint import Hint, flags_around, hint_for, middle, next_move
from sweeper.mines.coach.position_game import PositionGame, position_of
from sweeper.mines.coach.reasons import explain
from sweeper.mines.coach.review import (
    Review,
    before_loss,
    cause_of_loss,
    findings,
    judge_move,
    review_of,
    summarise,
    time_spent,
)
from sweeper.mines.coach.risks import CoinToss, Doubt, doubts_about
from sweeper.mines.coach.shapes import Shape, basic_shape, shape_of
from sweeper.mines.coach.steps import NONE, Cells, Link, Number, Reason, Step, cells_of
from sweeper.mines.coach.timing import Activity, Waste, WastedClick, click_moves, solving_moves
from sweeper.mines.coach.verdict import LOSSES, MARKED, Cause, Finding, Verdict

__all__ = [
    "LOSSES",
    "MARKED",
    "NONE",
    "Activity",
    "Cause",
    "Cells",
    "CoinToss",
    "Doubt",
    "Finding",
    "Hint",
    "Link",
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
    "cause_of_loss",
    "cells_of",
    "click_moves",
    "doubts_about",
    "explain",
    "findings",
    "flags_around",
    "hint_for",
    "judge_move",
    "middle",
    "next_move",
    "position_of",
    "review_of",
    "shape_of",
    "solving_moves",
    "summarise",
    "time_spent",
]
