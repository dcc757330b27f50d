"""Word the verdict on a move and the summary of a review, and name their parts."""

from collections.abc import Iterator, Sequence

from sweeper.i18n import _, later, plural
from sweeper.mines import MARKS, Kind
from sweeper.mines.coach import (
    LOSSES,
    Activity,
    Cause,
    Doubt,
    Finding,
    Reason,
    Review,
    Verdict,
    WastedClick,
)
from sweeper.mines.solver import Guess
from sweeper.text.deductions import needs
from sweeper.text.hints import SAME_RISK, brief, evidence, why
from sweeper.text.marker import Explanation, Lesson, Marker, Sign, risk_text

_TEXTS: dict[Cause | Activity, tuple[str, str]] = {
    Cause.SLIP: (
        later("Slip"),
        later("The button went down on a safe cell, and came up beside it."),
    ),
    Cause.OPENING_GUESS: (
        later("Opening guess"),
        later("One of the quick clicks that open the board: a choice, and no mistake."),
    ),
    Cause.WRONG_FLAG: (later("Wrong flag"), later("A chord beside a flag that was not on a mine.")),
    Cause.KNOWN_MINE: (later("Known mine"), later("The numbers proved that the cell was a mine.")),
    Cause.NEEDLESS_GUESS: (
        later("Needless guess"),
        later("A guess, though some other cell was provably safe."),
    ),
    Cause.FORCED_GUESS: (
        later("Forced guess"),
        later("A guess that could not be avoided: bad luck, and no mistake."),
    ),
    Cause.UNCOUNTED_GUESS: (
        later("Guess"),
        later("The position was too complex to tell whether some cell was safe."),
    ),
    Activity.MOVING: (later("Moving"), later("The pointer was on its way to the next click.")),
    Activity.CLICKING: (later("Clicking"), later("A mouse button was held down for a click.")),
    Activity.LOOKING: (later("Looking"), later("The pointer rested or wandered before a move.")),
    Activity.WASTED: (
        later("Wasted clicks"),
        later("Clicks that changed nothing, and flags that no chord used."),
    ),
    Activity.GUESSING: (later("Deciding a guess"), later("The looking that ended in a guess.")),
}


def name_of(kind: Cause | Activity) -> str:
    return _(_TEXTS[kind][0])


def meaning_of(kind: Cause | Activity) -> str:
    return _(_TEXTS[kind][1])


def finding_name(finding: Finding) -> str:
    return name_of(finding.cause) if finding.cause else _("Hesitation")


def judgement(finding: Finding, mark: Marker) -> Explanation:
    """Word the verdict on a loss, or on any other move that a review points out."""
    name, sentence = finding_name(finding), _sentence(finding, mark)
    verdict = mark.lesson(_("{verdict}: {sentence}", verdict=name, sentence=sentence))
    if finding.meant or finding.opening:
        return Explanation(verdict, [])
    steps = mark.lessons(_about_the_risk(finding, mark))
    if finding.reason:
        steps += why(finding.reason, mark)
        if finding.reason.last.rule in ("two", "chain"):
            # The last step names the shape, so that the player knows it next time.
            steps.append(brief(finding.reason, mark))
    return Explanation(verdict, steps)


def why_unproven(doubts: Sequence[Doubt], mark: Marker) -> Iterator[str]:
    """Say why flags could not be trusted. The least likely of them stands for all."""
    if doubts:
        doubt = min(doubts, key=lambda each: each.chance)
        yield _where_its_mine_may_be(doubt, Sign.FAULT, mark)
        yield _(
            "so nothing proved this flag ({cell}): it had a mine under it in only {chance} of "
            "the layouts that fit.",
            cell=mark.cells([doubt.cell], Sign.FAULT),
            chance=risk_text(doubt.chance),
        )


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
        luck = _("No earlier move was a guess.")
    else:
        luck = _("No guesses.")
    clicks = plural(review.clicks, "{n} click used", "{n} clicks used")
    if review.zini is None:
        return [luck, _("{text}.", text=clicks)]
    par = _("{clicks}; the whole board can be done in {n} (ZiNi).", clicks=clicks, n=review.zini)
    return [luck, par]


def waste_lesson(wasted: Sequence[WastedClick], mark: Marker) -> Lesson:
    clauses = []
    if idle := [cell for move, cell in wasted if move.kind not in MARKS]:
        clause = plural(
            len(idle),
            "one click changed nothing ({cells})",
            "{n} clicks changed nothing ({cells})",
            cells=mark.cells(set(filter(None, idle)), Sign.NO_EFFECT),
        )
        clauses.append(clause)
    if unused := [cell for move, cell in wasted if move.kind in MARKS]:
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
    if finding.meant:
        return _(
            "{who} pressed this cell ({meant}), but the pointer slid just over its edge ({cell}) "
            "before the button came up.",
            who=mark.who,
            meant=mark.cells([finding.meant], Sign.SAFE),
            cell=mark.cells([finding.cell], Sign.FAULT),
        )
    if finding.opening:
        return _(
            "{move} was a quick try at opening the board, with a risk of {risk}.",
            move=_move(finding, mark),
            risk=risk_text(finding.risk, finding.exact),
        )
    if finding.verdict == Verdict.WRONG_FLAG:
        return _wrong_flag(finding, mark)
    if finding.verdict == Verdict.HESITATION:
        return _hesitation(finding, mark)
    if finding.verdict == Verdict.KNOWN_MINE and finding.reason:
        return _(
            "{who} could tell from {evidence} that this cell ({cell}) was a mine.",
            who=mark.who,
            evidence=evidence(finding.reason, mark),
            cell=mark.cells([finding.cell], Sign.FAULT),
        )
    if finding.reason:
        return _(
            "{move} had a risk of {risk}, while {safe}.",
            move=_move(finding, mark),
            risk=risk_text(finding.risk, finding.exact),
            safe=_were_safe(finding.reason, mark),
        )
    return _forced_guess(finding, mark)


def _move(finding: Finding, mark: Marker) -> str:
    """Name a click, or a chord over flags that nothing proved."""
    if not finding.flags:
        cell = mark.cells([finding.cell], Sign.FAULT)
        if mark.player:
            return _("{name}'s click ({cell})", name=mark.player, cell=cell)
        return _("your click ({cell})", cell=cell)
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
    words = {"move": _move(finding, mark), "risk": risk_text(finding.risk, finding.exact)}
    if finding.toss:
        return _("{move} was a coin toss that no later move could have settled.", **words)
    if not finding.exact:
        return _("the position was too complex to solve, and {move} had a risk of {risk}.", **words)
    if finding.pocket:
        return _(
            "{move} risked {risk} in a sealed pocket that no other move could have settled.",
            **words,
        )
    if best := _better_guess(finding):
        return _(
            "nothing was certainly safe, but {move} risked {risk}, and the best guess ({cell}) "
            "only {least}.",
            cell=mark.cells([best.cell], Sign.BEST),
            least=risk_text(best.risk),
            **words,
        )
    return _(
        "no cell was certainly safe, and {move} was a good choice, with a risk of {risk}.", **words
    )


def _better_guess(finding: Finding) -> Guess | None:
    best = finding.guess
    return best if best and finding.risk >= best.risk + SAME_RISK else None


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
            "{who} could tell from {evidence} that the flagged cell ({cell}) was safe.",
            who=mark.who,
            evidence=evidence(finding.reason, mark),
            cell=cell,
        )
    return _("the cell that {who} flagged ({cell}) held no mine.", who=mark.who, cell=cell)


def _hesitation(finding: Finding, mark: Marker) -> str:
    waited = _(
        "{who} took {seconds:.1f} s here, against a usual {usual:.1f} s",
        who=mark.who,
        seconds=finding.waited_ms / 1000,
        usual=finding.usual_ms / 1000,
    )
    if finding.reason:
        return _("{waited}, while {safe}.", waited=waited, safe=_were_safe(finding.reason, mark))
    if finding.guess:
        return _(
            "{waited}, and the best guess ({cell}) had a risk of {risk}.",
            waited=waited,
            cell=mark.cells([finding.guess.cell], Sign.BEST),
            risk=risk_text(finding.guess.risk, finding.exact),
        )
    return _("{text}.", text=waited)


def _about_the_risk(finding: Finding, mark: Marker) -> Iterator[str]:
    sealed = finding.pocket
    if finding.toss:
        these, those = finding.toss
        sealed = these | those
        yield plural(
            len(these),
            "the numbers fit a mine here ({mines}) and none there ({safe}).",
            "the numbers fit mines here ({mines}) and none there ({safe}).",
            safe=mark.cells(those, Sign.SUPPOSED_SAFE),
            mines=mark.cells(these, Sign.SUPPOSED_MINE),
        )
        yield _(
            "they fit just as well the other way round ({mines}, {safe}).",
            safe=mark.cells(these, Sign.SUPPOSED_SAFE),
            mines=mark.cells(those, Sign.SUPPOSED_MINE),
        )
    elif sealed:
        yield _(
            "the mines in these cells ({cells}) can lie in several ways, and every way uses as "
            "many mines.",
            cells=mark.cells(sealed, Sign.SHARED),
        )
    if sealed:
        yield _(
            "every cell around them ({cells}) is a mine or shows the same number each way, so only "
            "a guess could open them.",
            cells=mark.cells(sealed, Sign.SHARED),
        )
    if finding.flags:
        yield from why_unproven(finding.doubts, mark)
    elif _better_guess(finding) and finding.doubts:
        taken, best = finding.doubts
        yield _where_its_mine_may_be(taken, Sign.FAULT, mark)
        yield _where_its_mine_may_be(best, Sign.BEST, mark)
        yield _(
            "of all the layouts that fit the numbers, {risk} have a mine here ({cell}), and only "
            "{least} there ({best}).",
            risk=risk_text(taken.chance),
            cell=mark.cells([taken.cell], Sign.FAULT),
            least=risk_text(best.chance),
            best=mark.cells([best.cell], Sign.BEST),
        )


def _where_its_mine_may_be(doubt: Doubt, sign: Sign, mark: Marker) -> str:
    if doubt.number is None:
        return _(
            "this cell ({cell}) touches no number, so it has only an even share of the mines "
            "that the numbers leave over.",
            cell=mark.cells([doubt.cell], sign),
        )
    return _(
        "{needs} among {n} cells: this one ({cell}) and the rest ({cells}).",
        needs=needs([doubt.number], mark),
        n=len(doubt.number.cells),
        cells=mark.cells(doubt.number.cells - {doubt.cell}, Sign.SHARED),
        cell=mark.cells([doubt.cell], sign),
    )
