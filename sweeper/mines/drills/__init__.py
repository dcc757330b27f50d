"""Make practice positions, lead a course through them, and find the player's own mistakes."""

from sweeper.mines.drills.course import (
    ENOUGH_RIGHT,
    GOALS_MS,
    LONGEST_MS,
    ROUND,
    Course,
    Form,
    Try,
    form_of,
)
from sweeper.mines.drills.making import Drill, UnprovenFlags, make_drill, mixed_shapes
from sweeper.mines.drills.mistakes import Mistake, drill_of, missed_shape, mistakes_in

__all__ = [
    "ENOUGH_RIGHT",
    "GOALS_MS",
    "LONGEST_MS",
    "ROUND",
    "Course",
    "Drill",
    "Form",
    "Mistake",
    "Try",
    "UnprovenFlags",
    "drill_of",
    "form_of",
    "make_drill",
    "missed_shape",
    "mistakes_in",
    "mixed_shapes",
]
