"""Word a hint, the odds, and the steps that Why? goes through."""

from collections.abc import Iterator, Sequence

from sweeper.i18n import _, plural
from sweeper.mines.coach import NONE, Hint, Reason, Step, cells_of, mines_of
from sweeper.text.deductions import in_brief, in_full, summed_up
from sweeper.text.marker import Explanation, Lesson, Marker, Sign, risk_text

SAME_RISK = 0.005
"""Risks that differ by less than this look the same as percentages."""

MAX_STEPS = 8
"""A longer reason has its first deductions summed up in one step. The last is always told whole."""

# Up to this many obvious deductions each get a step of their own. More of them share one.
_MAX_OBVIOUS = 2


def headline(hint: Hint) -> str:
    """Name the kind of a hint, which gives no cell away."""
    if hint.kind == "safe":
        return _("There is a safe move.")
    if hint.kind == "wrong-flag":
        return _("One of your flags is wrong.")
    if hint.kind == "done":
        return _("Every covered cell is a mine: there is nothing left to open.")
    if hint.exact:
        return _("You have to guess: no cell is certain to be safe.")
    return _("This position is too complex to work out in full, and no safe move was found.")


def gradual_hint(hint: Hint, *, no_guess: bool = False) -> Explanation:
    """Put nudges that give less away before the answer."""
    # On a no-guess board the player knows already that there is a safe move.
    says_nothing = hint.kind == "done" or (no_guess and hint.kind == "safe")
    nudges = [] if says_nothing else [Lesson(headline(hint), {})]
    if hint.reason and hint.reason.last.rule != "whole":
        nudges.append(where_to_look(hint.reason))
    return answer(hint, Marker())._replace(nudges=nudges)


def where_to_look(reason: Reason) -> Lesson:
    """Point at the numbers of the last step, and at the mines that it takes as known."""
    mark, known = Marker(), reason.unflagged_premises
    cells = mark.cells(known, Sign.KNOWN_MINE)
    numbers = evidence(reason._replace(steps=(reason.last,)), mark)
    if not known:
        return mark.lesson(_("look at {evidence}.", evidence=numbers))
    sentence = plural(
        len(known),
        "look at {evidence}, given that this cell is a mine ({cells}).",
        "look at {evidence}, given that these cells are mines ({cells}).",
        cells=cells,
        evidence=numbers,
    )
    return mark.lesson(sentence)


def answer(hint: Hint, mark: Marker) -> Explanation:
    """Point at the cell that a hint is about, and give the reason."""
    if hint.reason:
        return proved_safe(hint.reason, mark)
    return Explanation(mark.lesson(_without_reason(hint, mark)))


def proved_safe(reason: Reason, mark: Marker) -> Explanation:
    if wrong := reason.last.safe & reason.flags:
        sentence = plural(
            len(wrong),
            "going by {evidence}, this flag ({cells}) is on a safe cell.",
            "going by {evidence}, these flags ({cells}) are on safe cells.",
            evidence=evidence(reason, mark),
            cells=mark.cells(wrong, Sign.FAULT),
        )
        return Explanation(mark.lesson(sentence), why(reason, mark))
    lesson, steps = brief(reason, mark), why(reason, mark)
    return Explanation(lesson, () if steps == [lesson] else steps)


def _without_reason(hint: Hint, mark: Marker) -> str:
    if hint.crowded:
        return _(
            "{number} touches {n} flags ({cells}), so they cannot all be right.",
            number=mark.numbers([hint.crowded]),
            n=len(hint.crowded.cells),
            cells=mark.cells(hint.crowded.cells, Sign.FAULT),
        )
    if hint.guess is None:
        return headline(hint)
    cell, risk = hint.guess
    words = {"cell": mark.cells([cell], Sign.BEST), "risk": risk_text(risk, hint.exact)}
    if hint.flagged:
        return _(
            "the best guess ({cell}) has a risk of {risk}, and nothing proves your flag on it.",
            **words,
        )
    if hint.exact and hint.least_risk < risk - SAME_RISK:
        return _(
            "the best guess for a win ({cell}) has a risk of {risk}, though the safest cell "
            "has {least}.",
            least=risk_text(hint.least_risk),
            **words,
        )
    return _("the best guess ({cell}) has a risk of {risk}.", **words)


def odds_legend(common: float | None, exact: bool) -> str:
    """`common` is the chance of the cells that go without a figure."""
    if exact:
        legend = _("Each figure is the chance of a mine, in percent; ✓ is safe, and ◆ a mine.")
    else:
        legend = _("Each figure is an estimate, as this position is too complex to count.")
    if common is None:
        return legend
    return _("{legend} Cells without a figure have {risk}.", legend=legend, risk=risk_text(common))


def brief(reason: Reason, mark: Marker) -> Lesson:
    """Say what the reason proves, and by which shape."""
    return mark.lesson(in_brief(reason.last, reason.unflagged_premises, mark))


def why(reason: Reason, mark: Marker) -> list[Lesson]:
    """Tell the whole reason, a sentence at a time."""
    steps = _worth_telling(reason)
    obvious = sum(step.obvious for step in steps[:-1])
    least = max(obvious if obvious > _MAX_OBVIOUS else 0, len(steps) - MAX_STEPS)
    for split in range(least, len(steps)):
        lessons = mark.lessons(_sentences(reason, steps[:split], steps[split:], mark))
        if len(lessons) <= MAX_STEPS:
            break
    return lessons


def evidence(reason: Reason, mark: Marker) -> str:
    """Name what the reason rests on: the numbers of all its steps, or the mine count."""
    if reason.last.rule == "count":
        return _("the mine count")
    numbers = [number for step in _worth_telling(reason) for number in step.numbers]
    return mark.numbers(numbers) if numbers else _("the board as a whole")


def _sentences(
    reason: Reason, first: Sequence[Step], rest: Sequence[Step], mark: Marker
) -> Iterator[str]:
    """Yield one sentence for the `first` deductions, and then the `rest` in full."""
    if first:
        yield summed_up(first, mark)
    mines = mines_of(reason.steps)
    unproven = reason.flags.difference(*(step.cells for step in reason.steps))
    for step in rest:
        if flags := unproven & cells_of(step.numbers):
            unproven -= flags
            yield plural(
                len(flags),
                "nothing here proves this flag ({cells}), so treat it as a covered cell.",
                "nothing here proves these flags ({cells}), so treat them as covered cells.",
                cells=mark.cells(flags, Sign.FAULT),
            )
        yield from in_full(step, step.given & mines, mark)
    if wrong := reason.last.safe & reason.flags:
        yield plural(
            len(wrong),
            "a safe cell has no mine, so this flag ({cells}) is wrong.",
            "a safe cell has no mine, so these flags ({cells}) are wrong.",
            cells=mark.cells(wrong, Sign.FAULT),
        )


def _worth_telling(reason: Reason) -> list[Step]:
    """Leave out the proofs of flagged mines, and of safe cells that no later step needs."""
    flagged_mines = reason.flags & mines_of(reason.steps)
    # A count rests on every mine of the board, which is too many to point out one by one.
    counting = reason.last.rule == "count"
    told = [reason.last]
    needed = reason.last.given - flagged_mines
    for step in reversed(reason.steps[:-1]):
        if not (needed.isdisjoint(step.cells) or (counting and step.obvious)):
            told.insert(0, step._replace(safe=NONE) if needed.isdisjoint(step.safe) else step)
            needed |= step.given - flagged_mines
    return told
