"""What the verdict on a move says, and the summary of a review."""

from collections.abc import Sequence

from sweeper.i18n import _, plural
from sweeper.mines.coach import (
    LOSSES,
    CoinToss,
    Finding,
    Reason,
    Review,
    Verdict,
    Waste,
    WastedClick,
)
from sweeper.mines.moves import Kind
from sweeper.text.hints import SAME_RISK
from sweeper.text.marker import Explanation, Lesson, Marker, Sign, risk_text
from sweeper.text.verdicts import verdict_name
from sweeper.text.why import brief, evidence, why


def judgement(finding: Finding, mark: Marker) -> Explanation:
    """The verdict on a loss, or on any other move that a review points out."""
    sentence = _(
        "{verdict}: {sentence}",
        verdict=verdict_name(finding.verdict),
        sentence=_sentence(finding, mark),
    )
    lesson = mark.lesson(sentence)
    if finding.toss:
        return Explanation(lesson, _toss_steps(finding.toss, mark))
    if finding.proof is None:
        return Explanation(lesson)
    steps = why(finding.proof, mark)
    if finding.proof.last.rule in ("two", "chain"):
        # The last step names the shape, so that the player knows it next time.
        steps.append(brief(finding.proof, mark))
    return Explanation(lesson, steps)


def summary(review: Review) -> list[str]:
    guesses = review.guesses
    chance = risk_text(review.survival, all(guess.exact for guess in guesses))
    if guesses:
        luck = plural(
            len(guesses),
            "One guess: the chance of surviving it was {chance}.",
            "{n} guesses: the chance of surviving them all was {chance}.",
            chance=chance,
        )
    elif review.verdict in LOSSES:
        luck = _("You made no guess before that.")
    else:
        luck = _("No guesses.")
    clicks = plural(review.clicks, "{n} click used", "{n} clicks used")
    if review.zini is None:
        return [luck, _("{text}.", text=clicks)]
    par = _("{clicks}; the whole board can be done in {n} (ZiNi).", clicks=clicks, n=review.zini)
    return [luck, par]


def waste_lesson(wasted: Sequence[WastedClick], mark: Marker) -> Lesson:
    clauses = []
    if idle := [click.cell for click in wasted if click.waste == Waste.NO_EFFECT]:
        clause = plural(
            len(idle),
            "one click changed nothing ({cells})",
            "{n} clicks changed nothing ({cells})",
            cells=mark.cells(set(filter(None, idle)), Sign.NO_EFFECT),
        )
        clauses.append(clause)
    if unused := [click.cell for click in wasted if click.waste == Waste.UNUSED_MARK]:
        clause = plural(
            len(unused),
            "one click went on a flag that opened no cell ({cells})",
            "{n} clicks went on flags that opened no cell ({cells})",
            cells=mark.cells(set(filter(None, unused)), Sign.UNUSED_MARK),
        )
        clauses.append(clause)
    if len(clauses) == 2:
        clauses = [_("{first}, and {second}", first=clauses[0], second=clauses[1])]
    return mark.lesson(_("{text}.", text=clauses[0]) if clauses else _("no click was wasted."))


def _sentence(finding: Finding, mark: Marker) -> str:
    if finding.verdict == Verdict.WRONG_FLAG:
        return _wrong_flag(finding, mark)
    if finding.verdict == Verdict.HESITATION:
        return _hesitation(finding, mark)
    if finding.reason:
        return _(
            "you could tell from {evidence} that this cell ({cell}) was a mine.",
            evidence=evidence(finding.reason, mark),
            cell=mark.cells([finding.cell], Sign.FAULT),
        )
    if finding.proof:
        return _(
            "{move} had a risk of {risk}, while {safe}.",
            move=_move(finding, mark),
            risk=risk_text(finding.risk, finding.exact),
            safe=_were_safe(finding.proof, mark),
        )
    return _forced_guess(finding, mark)


def _move(finding: Finding, mark: Marker) -> str:
    """A phrase for a click, or for a chord over flags that nothing proved."""
    if not finding.flags:
        return _("your click ({cell})", cell=mark.cells([finding.cell], Sign.FAULT))
    return plural(
        len(finding.flags),
        "trusting this flag ({cells})",
        "trusting these flags ({cells})",
        cells=mark.cells(finding.flags, Sign.FAULT),
    )


def _were_safe(reason: Reason, mark: Marker) -> str:
    return plural(
        len(reason.last.safe),
        "this cell was certainly safe ({cells})",
        "these cells were certainly safe ({cells})",
        cells=mark.cells(reason.last.safe, Sign.SAFE),
    )


def _forced_guess(finding: Finding, mark: Marker) -> str:
    move, risk = _move(finding, mark), risk_text(finding.risk, finding.exact)
    if finding.toss:
        return _("{move} was a coin toss that no later move could have settled.", move=move)
    if not finding.exact:
        return _(
            "the position was too complex to solve, and {move} had a risk of {risk}.",
            move=move,
            risk=risk,
        )
    best = finding.instead.guess if finding.instead else None
    if best is None or finding.risk < best.risk + SAME_RISK:
        return _(
            "no cell was certainly safe, and {move} was a good choice, with a risk of {risk}.",
            move=move,
            risk=risk,
        )
    return _(
        "nothing was certainly safe, but {move} risked {risk}, and the best guess ({cell}) "
        "only {least}.",
        move=move,
        risk=risk,
        cell=mark.cells([best.cell], Sign.BEST),
        least=risk_text(best.risk, exact=True),
    )


def _toss_steps(toss: CoinToss, mark: Marker) -> list[Lesson]:
    steps: list[Lesson] = []
    for mines, safe in (toss, toss[::-1]):
        words = {
            "safe": mark.cells(safe, Sign.SUPPOSED_SAFE),
            "mines": mark.cells(mines, Sign.SUPPOSED_MINE),
        }
        if steps:
            sentence = _("they fit just as well the other way round ({mines}, {safe}).", **words)
        else:
            sentence = plural(
                len(mines),
                "the numbers fit a mine here ({mines}) and none there ({safe}).",
                "the numbers fit mines here ({mines}) and none there ({safe}).",
                **words,
            )
        steps.append(mark.lesson(sentence))
    ending = _(
        "every cell you could open around these ({cells}) shows the same number both ways, so "
        "you had to guess.",
        cells=mark.cells(toss.these | toss.those, Sign.SHARED),
    )
    return [*steps, mark.lesson(ending)]


def _wrong_flag(finding: Finding, mark: Marker) -> str:
    if finding.move.kind == Kind.CHORD:
        return plural(
            len(finding.flags),
            "this flag ({cells}) had no mine under it, so clicking {number} opened a real mine.",
            "these flags ({cells}) had no mines under them, so clicking {number} opened a real "
            "mine.",
            number=mark.number_at(finding.cell),
            cells=mark.cells(finding.flags, Sign.FAULT),
        )
    cell = mark.cells(finding.flags, Sign.FAULT)
    if finding.reason:
        return _(
            "you could tell from {evidence} that the cell you flagged ({cell}) was safe.",
            evidence=evidence(finding.reason, mark),
            cell=cell,
        )
    if finding.exact:
        return _(
            "the cell you flagged ({cell}) held no mine, and nothing showed yet whether it did.",
            cell=cell,
        )
    return _("the cell you flagged ({cell}) held no mine.", cell=cell)


def _hesitation(finding: Finding, mark: Marker) -> str:
    waited = _(
        "you took {seconds:.1f} s here, against your usual {usual:.1f} s",
        seconds=finding.waited_ms / 1000,
        usual=finding.usual_ms / 1000,
    )
    if finding.proof:
        return _("{waited}, while {safe}.", waited=waited, safe=_were_safe(finding.proof, mark))
    if finding.instead and finding.instead.guess:
        return _(
            "{waited}, and the best guess ({cell}) had a risk of {risk}.",
            waited=waited,
            cell=mark.cells([finding.instead.guess.cell], Sign.BEST),
            risk=risk_text(finding.instead.guess.risk, finding.instead.exact),
        )
    return _("{text}.", text=waited)
