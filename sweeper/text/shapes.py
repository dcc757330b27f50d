"""The names of the shapes. This does not load the solver."""

from sweeper.i18n import _, later
from sweeper.mines.coach import Shape

_NAMES = {
    Shape.SINGLE: later("Single number"),
    Shape.REDUCED: later("Reduced pattern"),
    Shape.HOLE: later("Hole"),
    Shape.TRIANGLE: later("Triangle"),
    Shape.CORNERS: later("Corner"),
    Shape.CHAIN: later("Chain"),
    Shape.COUNT: later("Mine count"),
}
_PHRASES = {
    Shape.HOLE: later("a hole pattern"),
    Shape.TRIANGLE: later("a triangle pattern"),
    Shape.CORNERS: later("a corner pattern"),
    Shape.CHAIN: later("a chain"),
}


def shape_name(shape: Shape) -> str:
    """The name as a title, in the player's language."""
    return _(_NAMES[shape]) if shape in _NAMES else _("{digits} pattern", digits=shape)


def shape_phrase(shape: Shape) -> str:
    """The name within a sentence, for a shape that several numbers form."""
    return _(_PHRASES[shape]) if shape in _PHRASES else _("a {digits} pattern", digits=shape)
