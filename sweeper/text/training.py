"""Word what the training windows say about a shape, an answer, a round and a player's progress."""

from collections import Counter
from collections.abc import Callable

from sweeper.i18n import _, later, plural
from sweeper.mines import Cell
from sweeper.mines.coach import Reason, Shape, explain
from sweeper.mines.drills import ENOUGH_RIGHT, GOALS_MS, ROUND, Course, Drill, Form
from sweeper.mines.solver import Position, solve
from sweeper.text.deductions import shape_name
from sweeper.text.hints import evidence, proved_safe, where_to_look, why
from sweeper.text.marker import Explanation, Mark, Marker, Sign, risk_text
from sweeper.text.metrics import seconds
from sweeper.text.verdicts import why_unproven

# A diagram is in the `.mine` format, with spaces between the lines. More letters are for the cells
# that bear a mark: a, b and c are a circled 1, 2 and 3, and S, M and o are covered cells.
_SIGNS = {"S": Sign.SAFE, "M": Sign.MINE, "o": Sign.SHARED} | dict.fromkeys("abc", Sign.RING)
_TO_TILES = str.maketrans("abcSMo ", "123HHH\n")

_PICTURES = {
    Shape.SINGLE: (
        "5x5x3 00000 1aa00 SM100 HH111 HHHHH",
        later("A number counts the mines in the eight cells around it."),
        later("The circled 1 on the right touches only one covered cell, so that is a mine (◆)."),
        later("The circled 1 on the left touches that mine too, so its other cell is safe (✓)."),
    ),
    Shape.ONE_ONE: (
        "5x4x3 00000 aa111 ooSHH HHHHH",
        later("The 1 at the edge has its mine in one of two cells (•)."),
        later("The next 1 touches both, so that is its mine too, and its third cell is safe (✓)."),
        later("Look for this where a row of numbers starts at an edge or at open cells."),
    ),
    Shape.ONE_TWO: (
        "6x4x4 000000 11ab21 HSooMH HHHHHH",
        later(
            "The circled 1 allows at most one mine in the two cells (•) that it shares with the 2."
        ),
        later("So the 2's other mine is in its third cell (◆)."),
        later("The shared mine is all that the 1 needs, so its own third cell is safe (✓)."),
    ),
    Shape.ONE_TWO_ONE: (
        "5x4x3 00000 1aba1 SMSMS HHHHH",
        later("This is a 1-2 from each side, along a straight row of covered cells."),
        later("The mines (◆) are always straight in front of the circled 1s."),
        later("The cell in front of the 2 is safe, and so are those at both ends (✓)."),
    ),
    Shape.ONE_TWO_TWO_ONE: (
        "8x4x5 00000000 11abba11 HSSMMSSH HHHHHHHH",
        later("This is a 1-2 from each side, along a straight row of covered cells."),
        later("The mines (◆) are always straight in front of the 2s."),
        later("All the other cells that the circled 1s touch are safe (✓)."),
    ),
    Shape.REDUCED: (
        "5x5x4 01110 01F10 1bcb1 SMSMS HHHHH",
        later("Subtract the flags around a number to see how many mines it still needs."),
        later("Each circled number touches one flag, so this 2-3-2 is really a 1-2-1."),
        later("Any shape that you know can hide behind flags in this way."),
    ),
    Shape.HOLE: (
        "5x5x3 HHHHH HSSSH HoaoH 11a11 00000",
        later("The lower circled 1 has its mine in one of two cells (•)."),
        later("The 1 in the hole between them touches both, so that is its mine too."),
        later("All its other cells are safe (✓)."),
    ),
    Shape.TRIANGLE: (
        "5x4x3 HHHHH HSSSH HoaoH Hoa11",
        later("The lower circled 1 has its mine in one of three cells (•)."),
        later("The upper 1 touches all three, so that is its mine too."),
        later("All its other cells are safe (✓)."),
    ),
    Shape.CORNERS: (
        "5x4x4 SooMH 1acoH 00aoH 001SH",
        later(
            "The 3 shares two cells (•) with each circled 1, and each pair holds at most one mine."
        ),
        later("So its third mine is in the corner (◆), and each pair does hold one."),
        later("That is all that the 1s need, so their other cells are safe (✓)."),
    ),
    Shape.CHAIN: (
        "7x3x3 SSSHSSS Sao3oaS SSoboSS",
        later("Each 1 allows at most one mine in the two cells that it shares with the 2 (•)."),
        later(
            "The 2 needs both of those mines, so all the other cells around the 1s are safe (✓)."
        ),
        later("In a longer chain, suppose a mine and follow it from number to number."),
    ),
    Shape.COUNT: (
        "5x2x1 001oS 00aoS",
        later("Near the end of a game, the mine counter is one more clue."),
        later("Here one mine is left, and the circled 1 needs it in one of two cells (•)."),
        later("No mine remains for the other cells, so they are safe (✓)."),
    ),
}


def choice_name(shape: Shape | None) -> str:
    """None stands for a mixed round."""
    return shape_name(shape) if shape else _("Mixed round")


def beside_mistake(reason: Reason, mistake: Cell) -> Explanation:
    """Any safe cell passes, and it may lie far from the mistake, so that is pointed out too."""
    found, mark = proved_safe(reason, Marker()), Marker()
    words = _("in the game you chose this cell ({cell}).", cell=mark.cells([mistake], Sign.FAULT))
    first, second = found.brief, mark.lesson(words)
    both = first._replace(text=f"{first.text} {second.text}", marks=first.marks | second.marks)
    return found if mistake in first.marks else found._replace(brief=both)


def refutation(position: Position, cell: Cell) -> Callable[[], Explanation]:
    """Find what is wrong with a cell that is not provably safe, and return what words that."""
    solution = solve(position)
    reason = explain(position, [cell], cell, mine=True) if cell in solution.mines else None

    def worded() -> Explanation:
        mark = Marker()
        if reason:
            sentence = _(
                "going by {evidence}, this cell ({cell}) is a mine.",
                evidence=evidence(reason, mark),
                cell=mark.cells([cell], Sign.FAULT),
            )
            return Explanation(mark.lesson(sentence), why(reason, mark))
        sentence = _(
            "this cell ({cell}) would be a guess, with a risk of {risk}; another is certainly "
            "safe.",
            cell=mark.cells([cell], Sign.FAULT),
            risk=risk_text(solution.risk(cell), solution.exact),
        )
        return Explanation(mark.lesson(sentence))

    return worded


def task(drill: Drill) -> Explanation:
    """Point at the numbers that matter."""
    if not (drill.flags and drill.mistake):
        return Explanation(where_to_look(drill.reason))
    mark = Marker()
    sentence = _(
        "you were about to click {number}, but a flag beside it is not proven: take that flag off.",
        number=mark.number_at(drill.mistake),
    )
    return Explanation(mark.lesson(sentence))


def right_answer(drill: Drill) -> Explanation:
    mark = Marker()
    if not (drill.flags and drill.mistake) or drill.flags.intersection(drill.safe):
        return proved_safe(drill.reason, mark)
    sentence = plural(
        len(drill.flags),
        "nothing proves this flag ({cells}), so a click on {number} would be a guess.",
        "nothing proves these flags ({cells}), so a click on {number} would be a guess.",
        number=mark.number_at(drill.mistake),
        cells=mark.cells(drill.flags, Sign.FAULT),
    )
    return Explanation(mark.lesson(sentence), mark.lessons(why_unproven(drill.doubts, mark)))


def score(form: Form) -> str:
    right = _("{right} of {tries} right", right=form.right, tries=form.tries)
    if form.time_ms is None:
        return right
    return _("{right}, typically in {time}", right=right, time=seconds(form.time_ms, 1))


def goal(shape: Shape) -> str:
    return _(
        "Goal: {right} of {tries} right, most of them within {seconds} s.",
        right=ENOUGH_RIGHT,
        tries=ROUND,
        seconds=GOALS_MS[shape] // 1000,
    )


def introduction(missed: Counter[Shape]) -> str:
    """`missed` counts the recent lost games in which each shape was overlooked."""
    if not missed:
        return _("Choose a shape, and find a safe cell on each of ten boards.")
    shapes = (
        plural(games, "{name} ({n} game)", "{name} ({n} games)", name=shape_name(shape))
        for shape, games in missed.most_common(3)
    )
    return _("What you overlooked in your last lost games:\n{shapes}", shapes=_(", ").join(shapes))


def advice(course: Course, shape: Shape | None, gained: list[Shape], upcoming: Shape | None) -> str:
    """Say what to do after a round of `shape`, in which those in `gained` came up to speed."""
    if gained and upcoming:
        return _(
            "Up to speed: {shape}. Next: {upcoming}.",
            shape=shape_name(gained[0]),
            upcoming=shape_name(upcoming),
        )
    if gained:
        return _("You are up to speed on every shape. Mixed rounds will keep you there.")
    if shape is None:
        return _("Your weakest shape now: {shape}.", shape=shape_name(course.tried[0]))
    if shape in course.passed:
        return _("You have reached the goal of this shape before.")
    latest = course.latest(shape)
    if latest.tries < ROUND:
        return _("The goal is judged by your last {tries} tries.", tries=ROUND)
    if latest.right < ENOUGH_RIGHT:
        return _("Take your time: being right comes first, and speed will follow.")
    return _("That is accurate enough. Now try to be a little faster.")


def retry_summary(solved: int, total: int) -> tuple[str, str]:
    """Return a headline and a sentence for the end of Practise My Mistakes."""
    headline = _("{solved} of {total} solved at the first try", solved=solved, total=total)
    if solved == total:
        return headline, _("Well done. There is nothing more to practise.")
    return headline, plural(
        total - solved,
        "The one that you missed will come back tomorrow, under Learn › Practise My Mistakes.",
        "The {n} that you missed will come back tomorrow, under Learn › Practise My Mistakes.",
    )


def picture_of(shape: Shape) -> tuple[Position, dict[Cell, Mark], list[str]]:
    diagram, *sentences = _PICTURES[shape]
    position, marks = Position.parse(diagram.translate(_TO_TILES)), {}
    for index, letter in enumerate("".join(diagram.split()[1:])):
        if sign := _SIGNS.get(letter):
            cell, digit = divmod(index, position.cols), position.tiles[index]
            flags = len(position.flags_around(cell)) if sign == Sign.RING else 0
            marks[cell] = Mark(sign, (digit, digit - flags) if flags else None)
    return position, marks, [_(sentence) for sentence in sentences]
