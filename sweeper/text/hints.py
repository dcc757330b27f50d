"""What a hint and the odds say."""

from sweeper.i18n import _, plural
from sweeper.mines.coach import Hint, Reason
from sweeper.text.marker import Explanation, Lesson, Marker, Sign, percent, risk_text
from sweeper.text.why import brief, evidence, unflagged_premises, why

SAME_RISK = 0.005
"""Risks that differ by less than this look the same as percentages."""


def headline(hint: Hint) -> str:
    """The kind of a hint, which gives no cell away."""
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
    """The answer, after nudges that give less away."""
    # On a no-guess board the player knows already that there is a safe move.
    says_nothing = hint.kind == "done" or (no_guess and hint.kind == "safe")
    nudges = [] if says_nothing else [Lesson(headline(hint), {})]
    if hint.reason and hint.reason.last.rule != "whole":
        nudges.append(where_to_look(hint.reason))
    return answer(hint, Marker())._replace(nudges=nudges)


def where_to_look(reason: Reason) -> Lesson:
    """The numbers of the last step, and the mines that it takes as known."""
    mark, known = Marker(), unflagged_premises(reason)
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
    """The cell that a hint is about, and the reason."""
    if hint.reason and (wrong := hint.reason.last.safe & hint.reason.flags):
        sentence = plural(
            len(wrong),
            "going by {evidence}, this flag ({cells}) is on a safe cell.",
            "going by {evidence}, these flags ({cells}) are on safe cells.",
            evidence=evidence(hint.reason, mark),
            cells=mark.cells(wrong, Sign.FAULT),
        )
        return Explanation(mark.lesson(sentence), why(hint.reason, mark))
    if hint.reason:
        lesson, steps = brief(hint.reason, mark), why(hint.reason, mark)
        return Explanation(lesson, () if steps == [lesson] else steps)
    if hint.crowded:
        sentence = _(
            "{number} touches {n} flags ({cells}), so they cannot all be right.",
            number=mark.numbers([hint.crowded]),
            n=len(hint.crowded.cells),
            cells=mark.cells(hint.crowded.cells, Sign.FAULT),
        )
        return Explanation(mark.lesson(sentence))
    if hint.guess is None:
        return Explanation(Lesson(headline(hint), {}))
    words = {
        "cell": mark.cells([hint.guess.cell], Sign.BEST),
        "risk": risk_text(hint.guess.risk, hint.exact),
    }
    if hint.flagged:
        sentence = _(
            "the best guess ({cell}) has a risk of {risk}, and nothing proves your flag on it.",
            **words,
        )
    elif hint.exact and hint.least_risk < hint.guess.risk - SAME_RISK:
        sentence = _(
            "the best guess for a win ({cell}) has a risk of {risk}, though the safest cell "
            "has {least}.",
            least=percent(hint.least_risk),
            **words,
        )
    else:
        sentence = _("the best guess ({cell}) has a risk of {risk}.", **words)
    return Explanation(mark.lesson(sentence))


def odds_legend(common: float | None, exact: bool) -> str:
    """`common` is the chance of the cells that go without a figure."""
    if exact:
        legend = _("Each figure is the chance of a mine, in percent; ✓ is safe, and ◆ a mine.")
    else:
        legend = _("Each figure is an estimate, as this position is too complex to count.")
    if common is None:
        return legend
    return _("{legend} Cells without a figure have {risk}.", legend=legend, risk=percent(common))
