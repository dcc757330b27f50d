"""Steps of reasoning as sentences. No tkinter here.

In a step's sentences a flag is one more covered cell, unless it is marked as a mine.
"""

from collections.abc import Sequence

from sweeper.i18n import _, later, plural
from sweeper.mines.analysis.deduction import NONE, Cells, Number, Reason, Step, cells_of
from sweeper.text.lesson import MINE, SAFE, SHARED, Pointer, listed

Paragraph = list[Step]
"""One step, or several obvious ones that share a sentence."""

_EFFECTS = {
    "full": later("{number} could take no more mines"),
    "tight": later("{number} would need a mine in every cell it has left"),
    "over": later("{number} would touch too many mines"),
    "short": later("{number} would have too few cells for its mines"),
}


def paragraphs(reason: Reason) -> list[Paragraph]:
    """The steps worth telling. A mine that the player has flagged needs no explaining."""
    flagged = reason.flags & _mines(reason.steps)
    told = [reason.last]
    needed = set(reason.last.given - flagged)
    for step in reversed(reason.steps[:-1]):
        if not needed.isdisjoint(step.cells):
            told.insert(0, step)
            needed |= step.given - flagged
    obvious = [step for step in told[:-1] if step.obvious]
    rest = [[step] for step in told[len(obvious) :]]
    # A count rests on every mine of the board, and nobody wants each pointed out.
    return [obvious, *rest] if obvious and reason.last.rule != "count" else rest


def told_at_once(reason: Reason, point: Pointer) -> list[Paragraph]:
    """All the paragraphs, or only the last where they would be too much to take in."""
    told = paragraphs(reason)
    long = sum(len(step.numbers) for step, *_more in told if step.rule != "one") > point.room
    return told[-1:] if long or len(told) > point.most_paragraphs else told


def tell(reason: Reason, told: Sequence[Paragraph], point: Pointer) -> list[str]:
    """The sentences for some of a reason's paragraphs, with what they take for granted."""
    steps = [step for paragraph in told for step in paragraph]
    last = steps[-1]
    granted = NONE.union(*(s.given for s in steps)).difference(*(s.cells for s in steps))
    mines = granted & _mines(reason.steps)
    sentences = []
    if mines and last.rule != "count":
        sentences.append(_granted_mines(mines, reason.flags, point))
    if safe := granted - mines:
        where = point.cells(safe, SAFE)
        sentences.append(_("other numbers show what is safe here ({cells}).", cells=where))
    for step, *more in told:
        if step is not steps[0] and any(s.rule != "one" for s in steps):
            sentences.append(point.paragraph_break)
        if more:
            sentences.append(_all_obvious([step, *more], point))
        elif step.rule == "one":
            sentences.append(_one(step, point))
        elif step.split:
            sentences += _named(step, _weighed(step, point, dotted=step is last))
        elif step.rule == "two":
            sentences += _named(step, _row(step, point))
        elif step.rule == "chain":
            sentences += _chain(step, point)
        elif step.rule == "count":
            sentences += _count(step, step.given & _mines(reason.steps), point)
        else:
            because = _("this follows from the whole board, which is too much to spell out")
            sentences.append(_("{because}: {result}.", because=because, result=_it_is(step, point)))
    doubted = reason.flags & NONE.union(*(n.cells - s.cells for s in steps for n in s.numbers))
    if doubted - _mines(steps) - mines - last.safe:
        sentences.append(_("an unproven flag counts as just a covered cell."))
    return sentences


def _mines(steps: Sequence[Step]) -> Cells:
    return NONE.union(*(step.mines for step in steps))


def _so(because: str, result: str) -> str:
    return _("{because}, so {result}.", because=because, result=result)


def _granted_mines(mines: Cells, flags: Cells, point: Pointer) -> str:
    where = point.cells(mines, MINE)
    if mines <= flags:
        return plural(
            len(mines),
            "other numbers prove your flag right ({cells}).",
            "other numbers prove your flags right ({cells}).",
            cells=where,
        )
    return plural(
        len(mines),
        "other numbers pin down a mine ({cells}).",
        "other numbers pin down {n} mines ({cells}).",
        cells=where,
    )


def _it_is(step: Step, point: Pointer) -> str:
    if step.safe:
        return _("the cell is safe ({cells})", cells=point.cells(step.safe, SAFE))
    if len(step.mines) == 2:
        return _("both are mines ({cells})", cells=point.cells(step.mines, MINE))
    return plural(
        len(step.mines),
        "that cell is a mine ({cells})",
        "they are all mines ({cells})",
        cells=point.cells(step.mines, MINE),
    )


def _others_are_safe(step: Step, point: Pointer) -> str:
    return plural(
        len(step.safe),
        "its other covered cell is safe ({cells})",
        "its other covered cells are safe ({cells})",
        cells=point.cells(step.safe, SAFE),
    )


def _their_others_are_safe(step: Step, point: Pointer) -> str:
    return plural(
        len(step.safe),
        "their other covered cell is safe ({cells})",
        "their other covered cells are safe ({cells})",
        cells=point.cells(step.safe, SAFE),
    )


def _all_obvious(steps: Paragraph, point: Pointer) -> str:
    because = _(
        "{numbers} each touch only as many covered cells as their number",
        numbers=point.numbers([step.numbers[0] for step in steps]),
    )
    return _so(because, _("those are mines ({cells})", cells=point.cells(_mines(steps), MINE)))


def _one(step: Step, point: Pointer) -> str:
    (number,) = step.numbers
    if not number.shown:
        because = _("the blank cell at {name} touches no mine", name=point.name(number.cell))
        return _so(
            because, _("all around it is safe ({cells})", cells=point.cells(step.safe, SAFE))
        )
    if step.safe:
        because = plural(
            number.shown,
            "{number} already has its mine",
            "{number} already has its {n} mines",
            number=point.number(number),
        )
        return _so(because, _others_are_safe(step, point))
    if step.given:
        because = plural(
            number.shown,
            "safe cells aside, {number} touches only one covered cell",
            "safe cells aside, {number} touches only {n} covered cells",
            number=point.number(number),
        )
    else:
        because = plural(
            number.shown,
            "{number} touches only one covered cell",
            "{number} touches only {n} covered cells",
            number=point.number(number),
        )
    return _so(because, _it_is(step, point))


def _needs(side: Sequence[Number], point: Pointer) -> str:
    who, need = point.numbers(side), sum(number.need for number in side)
    has_some = any(number.mines for number in side)
    if len(side) > 1 and has_some:
        return _("{numbers} together still need {n} mines", numbers=who, n=need)
    if len(side) > 1:
        return _("{numbers} together need {n} mines", numbers=who, n=need)
    if has_some:
        return plural(
            need, "{number} still needs one mine", "{number} still needs {n} mines", number=who
        )
    return plural(need, "{number} needs one mine", "{number} needs {n} mines", number=who)


def _named(step: Step, sentences: list[str]) -> list[str]:
    first, *rest = sentences
    if step.pattern and any(number.mines for number in step.numbers):
        first = _("{name} pattern, known mines aside: {text}", name=step.pattern, text=first)
    elif step.pattern:
        first = _("{name} pattern: {text}", name=step.pattern, text=first)
    return [first, *rest]


def _weighed(step: Step, point: Pointer, *, dotted: bool) -> list[str]:
    first, second = step.numbers[: step.split], step.numbers[step.split :]
    needs = _needs(first, point)
    if len(step.numbers) == 2 and not (step.mines or first[0].mines or second[0].mines):
        needs = _("{needs}, and so does {number}.", needs=needs, number=point.numbers(second))
    else:
        needs = _("{first}, and {second}.", first=needs, second=_needs(second, point))
    one, other = (listed([point.name(n.cell) for n in side]) for side in (first, second))
    shared = _("the shared cells")
    if dotted:
        dots = point.cells(cells_of(first) & cells_of(second), SHARED)
        shared = _("the shared cells ({cells})", cells=dots)
    if step.mines:
        because = plural(
            sum(number.need for number in second),
            "{shared} can hold only one",
            "{shared} can hold only {n}",
            shared=shared,
        )
        result = plural(
            len(step.mines),
            "the remaining cell by {names} is a mine ({cells})",
            "the remaining cells by {names} are mines ({cells})",
            names=one,
            cells=point.cells(step.mines, MINE),
        )
        sentences = [needs, _so(because, result)]
        enough = _("the rest must lie in the shared cells, which satisfies {names}", names=other)
    else:
        where = plural(
            sum(number.need for number in first),
            "the mine for {names} can only be in {shared}.",
            "the mines for {names} can only be in {shared}.",
            names=one,
            shared=shared,
        )
        sentences = [needs, where]
        enough = _("that satisfies {names} too", names=other)
    if step.safe:
        safe = _others_are_safe if len(second) == 1 else _their_others_are_safe
        sentences.append(_so(enough, safe(step, point)))
    return sentences


def _row(step: Step, point: Pointer) -> list[str]:
    first, *twos, last = [point.name(number.cell) for number in step.numbers]
    if len(twos) == 1:
        because = _(
            "{two} needs two mines, but can share only one with {first} and one with {last}",
            two=twos[0],
            first=first,
            last=last,
        )
        result = later("they lie in its two outer cells ({cells})")
    else:
        because = _(
            "{second} and {third} need two mines each, but {second} can share only one with "
            "{first}, and {third} only one with {last}",
            first=first,
            second=twos[0],
            third=twos[1],
            last=last,
        )
        result = later("the two middle cells are mines ({cells})")
    mines = _so(because, _(result, cells=point.cells(step.mines, MINE)))
    enough = _("that satisfies {names} too", names=listed([first, last]))
    return [mines, _so(enough, _their_others_are_safe(step, point))]


def _suppose(step: Step, point: Pointer) -> str:
    (cell,) = step.cells
    if step.safe:
        return _("suppose cell {name} were a mine.", name=point.name(cell, SAFE))
    return _("suppose cell {name} were safe.", name=point.name(cell, MINE))


def _therefore(step: Step, point: Pointer) -> str:
    (cell,) = step.cells
    if step.safe:
        return _("so {name} is safe.", name=point.name(cell))
    return _("so {name} is a mine.", name=point.name(cell))


def _chain(step: Step, point: Pointer) -> list[str]:
    supposition = _suppose(step, point)
    if not step.effects:
        numbers = point.numbers(step.numbers)
        outcome = _("then no way of placing mines would satisfy {numbers}.", numbers=numbers)
    else:
        text, *others, end = [
            _(_EFFECTS[effect], number=point.number(number))
            for number, effect in zip(step.numbers, step.effects, strict=True)
        ]
        for effect in others:
            text = _("{effects}; {effect}", effects=text, effect=effect)
        outcome = _("then {effects}; and {end}.", effects=text, end=end)
    return [supposition, outcome, _therefore(step, point)]


def _count(step: Step, known: Cells, point: Pointer) -> list[str]:
    if not known:
        total = plural(step.left, "the board has just one mine.", "the board has {n} mines.")
    elif not step.left:
        total = _("every mine on the board is known ({cells}).", cells=point.cells(known, MINE))
    else:
        total = plural(
            step.left,
            "count the mines: besides the known ones ({cells}), just one is left.",
            "count the mines: besides the known ones ({cells}), {n} are left.",
            cells=point.cells(known, MINE),
        )
    if any(step.cells & number.cells for number in step.numbers):
        supposition, numbers = _suppose(step, point), point.numbers(step.numbers)
        if step.effects == ("over",):
            outcome = _("then satisfying {numbers} would take more than that.", numbers=numbers)
        elif step.effects == ("short",):
            outcome = _("then {numbers} would leave room for fewer than that.", numbers=numbers)
        else:
            outcome = _("then satisfying {numbers} could not take just that many.", numbers=numbers)
        return [total, supposition, outcome, _therefore(step, point)]
    where = point.cells(step.cells, SAFE if step.safe else MINE)
    if not step.numbers and step.safe:
        return [total, _("so every other covered cell is safe ({cells}).", cells=where)]
    if not step.numbers:
        return [
            total,
            _("there are only as many cells left, so all are mines ({cells}).", cells=where),
        ]
    numbers = point.numbers(step.numbers)
    if step.safe:
        because = _("satisfying {numbers} takes that many", numbers=numbers)
        return [
            total,
            _so(because, _("every covered cell elsewhere is safe ({cells})", cells=where)),
        ]
    because = _("satisfying {numbers} leaves over a mine for each other cell", numbers=numbers)
    return [total, _so(because, _("every covered cell elsewhere is a mine ({cells})", cells=where))]
