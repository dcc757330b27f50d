"""What the training windows say about an answer, a round and a player's progress."""

from collections import Counter

from sweeper.i18n import _, plural
from sweeper.mines.coach import Hint, Shape
from sweeper.mines.drills import (
    ENOUGH_RIGHT,
    GOALS_MS,
    ROUND,
    Course,
    Form,
    UnprovenFlags,
    WrongAnswer,
)
from sweeper.text.findings import why_unproven
from sweeper.text.hints import answer
from sweeper.text.marker import Explanation, Marker, Sign, risk_text
from sweeper.text.metrics import seconds
from sweeper.text.shapes import shape_name
from sweeper.text.why import evidence, why


def choice_name(shape: Shape | None) -> str:
    """None stands for a mixed round."""
    return shape_name(shape) if shape else _("Mixed round")


def refutation(wrong: WrongAnswer, mark: Marker) -> Explanation:
    if wrong.reason:
        sentence = _(
            "going by {evidence}, this cell ({cell}) is a mine.",
            evidence=evidence(wrong.reason, mark),
            cell=mark.cells([wrong.cell], Sign.FAULT),
        )
        return Explanation(mark.lesson(sentence), why(wrong.reason, mark))
    sentence = _(
        "this cell ({cell}) would be a guess, with a risk of {risk}; another is certainly safe.",
        cell=mark.cells([wrong.cell], Sign.FAULT),
        risk=risk_text(wrong.risk, wrong.exact),
    )
    return Explanation(mark.lesson(sentence))


def look_at_flags(flags: UnprovenFlags, mark: Marker) -> Explanation:
    sentence = _(
        "you were about to click {number}, but a flag beside it is not proven: take that flag off.",
        number=mark.number_at(flags.number),
    )
    return Explanation(mark.lesson(sentence))


def flag_answer(flags: UnprovenFlags, mark: Marker) -> Explanation:
    if flags.reason:
        return answer(Hint("wrong-flag", flags.reason), mark)
    sentence = plural(
        len(flags.cells),
        "nothing proves this flag ({cells}), so a click on {number} would be a guess.",
        "nothing proves these flags ({cells}), so a click on {number} would be a guess.",
        number=mark.number_at(flags.number),
        cells=mark.cells(flags.cells, Sign.FAULT),
    )
    return Explanation(mark.lesson(sentence), list(why_unproven(flags.doubts, mark)))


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
    """What to do after a round of `shape`, in which the shapes in `gained` came up to speed."""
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
    """A headline and a sentence for the end of Practise My Mistakes."""
    headline = _("{solved} of {total} solved at the first try", solved=solved, total=total)
    if solved == total:
        return headline, _("Well done. There is nothing more to practise.")
    return headline, plural(
        total - solved,
        "The one that you missed will come back tomorrow, under Learn › Practise My Mistakes.",
        "The {n} that you missed will come back tomorrow, under Learn › Practise My Mistakes.",
    )
