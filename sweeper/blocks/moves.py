"""The kinds of move in Blocks. docs/files.md says what each one means."""

from sweeper.states import Word


class Kind(Word):
    LEFT = "left"
    RIGHT = "right"
    DOWN = "down"
    TURN_RIGHT = "turn-right"
    TURN_LEFT = "turn-left"
    DROP = "drop"
    HOLD = "hold"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"
    OVER = "over"
    """Falls and locks follow from the times of the moves, and are not recorded. When one of them
    ends the game, there is no later move to give its time, so the engine adds this one."""


CLASSIC_ACTIONS = (Kind.LEFT, Kind.RIGHT, Kind.DOWN, Kind.TURN_RIGHT)
ACTIONS = (*CLASSIC_ACTIONS, Kind.TURN_LEFT, Kind.DROP, Kind.HOLD)
"""What a player can do to the falling piece."""
