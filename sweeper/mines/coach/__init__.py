"""Give hints, verdicts and reviews, each with a reason that can be told step by step."""

from sweeper.mines.coach.positions import PositionGame, position_of, with_luck
from sweeper.mines.coach.reasons import Hint, explain, flags_around, hint_for, middle, next_move
from sweeper.mines.coach.review import (
    Activity,
    Review,
    Waste,
    WastedClick,
    before_loss,
    cause_of_loss,
    click_moves,
    findings,
    judge_move,
    review_of,
    solving_moves,
    summarise,
    time_spent,
)
from sweeper.mines.coach.risks import CoinToss, Doubt, coin_toss, doubts_about, sealed_pocket
from sweeper.mines.coach.steps import (
    NONE,
    Cells,
    Link,
    Number,
    Reason,
    Shape,
    Step,
    basic_shape,
    by_two,
    cells_of,
    shape_of,
)
from sweeper.mines.coach.verdict import LOSSES, MARKED, Cause, Finding, Verdict
