"""What hints, verdicts and reviews say. The window and the commands share it: no tkinter here."""

from collections.abc import Iterator, Mapping

from sweeper.i18n import _, plural
from sweeper.mines.analysis.deduction import Reason
from sweeper.mines.analysis.hint import Hint
from sweeper.mines.analysis.review import Finding, Review
from sweeper.mines.analysis.verdict import Verdict
from sweeper.mines.difficulty import Cell
from sweeper.text.lesson import BEST, FAULT, RING, Lesson, Pointer, joined
from sweeper.text.reasons import paragraphs, tell, told_at_once
from sweeper.text.verdicts import VERDICT_NAMES as _NAMES
from sweeper.text.verdicts import verdict_name

VERDICT_NAMES: Mapping[str, str] = {str(verdict): name for verdict, name in _NAMES.items()}
MARK_NAMES = VERDICT_NAMES

# Risks that differ by less are not worth a word.
_SAME_RISK = 0.005


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def first_click_hint() -> Lesson:
    return Lesson(_("The first click is always safe: open any cell."), {})


def odds_legend(common: float | None, exact: bool) -> str:
    sentences = [_("Each figure is the chance of a mine, in percent; ✓ is safe, and ◆ a mine.")]
    if common is not None:
        sentences.append(_("Cells without a figure have {risk}.", risk=percent(common)))
    if not exact:
        sentences.append(
            _("This position is too complex to count, so the percentages are estimates.")
        )
    return joined(sentences)


def hint_lesson(hint: Hint, asked: int) -> Lesson:
    """What the first, second or any later request shows, each giving more away."""
    lessons = [Lesson(headline(hint), {})]
    if where := _where_to_look(hint):
        lessons.append(where)
    first_answer = len(lessons)
    lessons += [answer(hint, Pointer()), *(_walk_through(hint.reason) if hint.reason else ())]
    place = asked - 1
    if place > first_answer:
        place = first_answer + (place - first_answer) % (len(lessons) - first_answer)
    lesson = lessons[place]
    if place == len(lessons) - 1:
        return lesson
    more = _("Press H to go step by step.") if place == first_answer else _("Press H for more.")
    return lesson._replace(text=joined([lesson.text, more]))


def answer(hint: Hint, point: Pointer) -> Lesson:
    """The whole of a hint: the cell and the reason."""
    if hint.reason:
        return point.lesson(_tell(hint.reason, point), _focus(hint.reason))
    if hint.crowded:
        sentence = _(
            "{number} touches {n} flags ({cells}), so they cannot all be right.",
            number=point.number(hint.crowded),
            n=len(hint.crowded.cells),
            cells=point.cells(hint.crowded.cells, FAULT),
        )
        return point.lesson([sentence], hint.crowded.cell)
    if hint.guess is None:
        return Lesson(headline(hint), {})
    sentences = [
        _(
            "the best guess ({cell}) has a risk of {risk}.",
            cell=point.cells([hint.guess.cell], BEST),
            risk=_risk(hint.guess.risk, hint.exact),
        )
    ]
    if hint.exact and hint.least_risk < hint.guess.risk - _SAME_RISK:
        least = percent(hint.least_risk)
        sentences.append(
            _("it is chosen to win the game, though the safest cell has {risk}.", risk=least)
        )
    if hint.flagged:
        sentences.append(_("your flag on it is unproven."))
    return point.lesson(sentences, hint.guess.cell)


def finding_lesson(finding: Finding, point: Pointer) -> Lesson:
    """The verdict on a loss, or on any other move that a review marks."""
    instead = finding.instead
    if finding.verdict == Verdict.WRONG_FLAG:
        sentences = _wrong_flag(finding, point)
    elif finding.verdict == Verdict.HESITATION:
        sentences = _hesitation(finding, point)
    elif finding.reason:
        cell = point.cells([finding.cell], FAULT)
        sentences = [_("the numbers showed that this cell ({cell}) was a mine.", cell=cell)]
        sentences += _tell(finding.reason, point)
    elif instead and instead.reason:
        sentences = [_risk_taken(finding, point), _("but there was a safe move.")]
        sentences += _tell(instead.reason, point)
    else:
        sentences = _forced_guess(finding, point)
    focus = finding.cell
    if instead and instead.reason:
        focus = _focus(instead.reason)
    return point.lesson(sentences, focus)


def titled(finding: Finding, point: Pointer) -> Lesson:
    """The same, after the name of the verdict."""
    lesson = finding_lesson(finding, point)
    name = _("{text}.", text=verdict_name(finding.verdict))
    return lesson._replace(text=joined([name, lesson.text]))


def summary(review: Review) -> list[str]:
    guesses = review.guesses
    chance = _risk(review.survival, all(guess.exact for guess in guesses))
    if guesses:
        luck = plural(
            len(guesses),
            "One guess: the chance of surviving it was {chance}.",
            "{n} guesses: the chance of surviving them all was {chance}.",
            chance=chance,
        )
    else:
        luck = _("No guesses.")
    clicks = plural(review.clicks, "{n} click used", "{n} clicks used")
    if review.zini is None:
        return [luck, _("{text}.", text=clicks)]
    par = _("{clicks}; the whole board can be done in {n} (ZiNi).", clicks=clicks, n=review.zini)
    return [luck, par]


def headline(hint: Hint) -> str:
    if hint.kind == "safe":
        return _("There is a safe move.")
    if hint.kind == "wrong-flag":
        return _("One of your flags is wrong.")
    if hint.kind == "done":
        return _("Every covered cell is a mine: there is nothing left to open.")
    if hint.exact:
        return _("You have to guess: no cell is certain to be safe.")
    return _("This position is too complex to work out in full, and no safe move was found.")


def _walk_through(reason: Reason) -> Iterator[Lesson]:
    """A paragraph at a time, if the answer had to leave some out."""
    told = paragraphs(reason)
    for number, paragraph in enumerate(told if told != told_at_once(reason, Pointer()) else (), 1):
        point = Pointer()
        if number == len(told):
            _mark_wrong_flags(reason, point)
        heading = _("Step {number} of {steps}.", number=number, steps=len(told))
        yield point.lesson([heading, *tell(reason, [paragraph], point)], min(paragraph[-1].cells))


def _where_to_look(hint: Hint) -> Lesson | None:
    point = Pointer()
    cells = [hint.crowded.cell] if hint.crowded else []
    sentences = []
    if hint.reason:
        steps = [step for told in told_at_once(hint.reason, point) for step in told]
        cells = list(dict.fromkeys(number.cell for step in steps for number in step.numbers))
        if hint.reason.last.rule == "count":
            sentences.append(_("Count the mines that are left."))
    if cells:
        point.cells(cells, RING)
        look = plural(len(cells), "Look at the circled number.", "Look at the circled numbers.")
        sentences.append(look)
    return point.lesson(sentences, cells[-1] if cells else None) if sentences else None


def _tell(reason: Reason, point: Pointer) -> list[str]:
    wrong = _mark_wrong_flags(reason, point)
    sentences = tell(reason, told_at_once(reason, point), point)
    return [*sentences, _("a flag there ({cells}) is wrong.", cells=wrong) if wrong else ""]


def _mark_wrong_flags(reason: Reason, point: Pointer) -> str:
    """A tick on a flag would read as praise, so these get their sign before any step speaks."""
    return point.cells([c for step in reason.steps for c in step.safe & reason.flags], FAULT)


def _focus(reason: Reason) -> Cell:
    last = reason.last
    return min(last.safe & reason.flags or last.safe or last.mines)


def _risk(chance: float, exact: bool) -> str:
    return percent(chance) if exact else _("roughly {risk}", risk=percent(chance))


def _risk_taken(finding: Finding, point: Pointer, sign: str = FAULT) -> str:
    risk = _risk(finding.risk, finding.exact)
    if finding.move.kind == "chord":
        return plural(
            len(finding.flags),
            "your chord at {name} relied on an unproven flag ({flags}), at a risk of {risk}.",
            "your chord at {name} relied on {n} unproven flags ({flags}), at a risk of {risk}.",
            name=point.name(finding.cell),
            flags=point.cells(finding.flags, FAULT),
            risk=risk,
        )
    cell = point.cells([finding.cell], sign)
    return _("your click ({cell}) had a risk of {risk}.", cell=cell, risk=risk)


def _forced_guess(finding: Finding, point: Pointer) -> list[str]:
    sentences = [_no_safe_move(finding.exact)]
    best = finding.instead and finding.instead.guess
    was_best = best is not None and best.cell == finding.cell
    sentences.append(_risk_taken(finding, point, BEST if was_best else FAULT))
    if was_best:
        sentences.append(_("that was the best guess."))
    elif best:
        cell, risk = point.cells([best.cell], BEST), _risk(best.risk, finding.exact)
        if abs(best.risk - finding.risk) < _SAME_RISK:
            sentences.append(_("the best guess ({cell}) was no safer.", cell=cell))
        elif best.risk < finding.risk:
            sentences.append(
                _("the best guess ({cell}) had a risk of {risk}.", cell=cell, risk=risk)
            )
        else:
            sentences.append(
                _("the best guess for a win ({cell}) was riskier, at {risk}.", cell=cell, risk=risk)
            )
    if finding.fatal and best and finding.risk < best.risk + _SAME_RISK:
        sentences.append(_("just bad luck."))
    return sentences


def _wrong_flag(finding: Finding, point: Pointer) -> list[str]:
    flags = point.cells(finding.flags, FAULT)
    if finding.move.kind == "chord":
        sentences = [
            plural(
                len(finding.flags),
                "you clicked the number at {name}, but a flag by it ({flags}) had no mine.",
                "you clicked the number at {name}, but {n} flags by it ({flags}) had no mine.",
                name=point.name(finding.cell),
                flags=flags,
            )
        ]
    else:
        sentences = [_("the cell you flagged ({cell}) held no mine.", cell=flags)]
    if finding.reason:
        _mark_wrong_flags(finding.reason, point)
        return sentences + tell(finding.reason, told_at_once(finding.reason, point), point)
    return [*sentences, _("the numbers did not settle it either way.") if finding.exact else ""]


def _hesitation(finding: Finding, point: Pointer) -> list[str]:
    waited = _("you took {seconds:.1f} s over this move.", seconds=finding.waited_ms / 1000)
    hint = finding.instead
    if hint and hint.reason:
        return [waited, _("there was a safe move."), *_tell(hint.reason, point)]
    sentences = [waited, _no_safe_move(hint.exact) if hint else ""]
    if hint and hint.guess:
        cell, risk = point.cells([hint.guess.cell], BEST), _risk(hint.guess.risk, hint.exact)
        sentences.append(_("the best guess ({cell}) had a risk of {risk}.", cell=cell, risk=risk))
    return sentences


def _no_safe_move(exact: bool) -> str:
    if exact:
        return _("no cell was certain to be safe.")
    return _("the position was too complex to work out, and no safe move was found.")
