"""Word one deduction, in a single sentence or in several that go through it."""

from collections.abc import Iterator, Sequence

from sweeper.i18n import _, later, plural
from sweeper.mines.coach import NONE, Cells, Link, Number, Shape, Step, cells_of, mines_of
from sweeper.text.marker import Marker, Sign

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
    """Name a shape as a title."""
    return _(_NAMES[shape]) if shape in _NAMES else _("{digits} pattern", digits=shape)


def shape_phrase(shape: Shape) -> str:
    """Name a shape that several numbers form, within a sentence."""
    return _(_PHRASES[shape]) if shape in _PHRASES else _("a {digits} pattern", digits=shape)


def in_brief(step: Step, unflagged_mines: Cells, mark: Marker) -> str:
    """`unflagged_mines` are known, but the mine counter has not subtracted them."""
    if step.rule == "one":
        return _single(step, mark)
    if step.rule == "whole":
        result = _result(step, mark)
        return _("{result}, but the proof takes too much of the board to show.", result=result)
    known = unflagged_mines if step.rule == "count" else mines_of(step.numbers)
    cells = mark.cells(known, Sign.KNOWN_MINE)
    if step.rule == "count":
        sentence = _count_in_brief(step, mark)
    else:
        numbers, shape = mark.numbers(step.numbers, subtract=True), shape_phrase(step.basic_shape)
        because = _("{numbers} form {shape}", numbers=numbers, shape=shape)
        sentence = _so(because, _result(step, mark))
    if known:
        return _("known mines ({cells}) aside, {because}", cells=cells, because=sentence)
    return sentence


def summed_up(steps: Sequence[Step], mark: Marker) -> str:
    """Say what several deductions prove, without their reasons."""
    numbers = mark.numbers([number for step in steps for number in step.numbers])
    mines = mines_of(steps)
    safe = NONE.union(*(step.safe for step in steps))
    if len(steps) > 1 and all(step.obvious for step in steps):
        because = _("{numbers} touch only as many covered cells as they count", numbers=numbers)
        return _so(because, _are_mines(mines, mark))
    found = _are_mines(mines, mark) if mines else _are_safe(safe, mark)
    if mines and safe:
        found = _("{first}, and {second}", first=found, second=_are_safe(safe, mark))
    return _("to begin with, it follows from {numbers} that {found}.", numbers=numbers, found=found)


def in_full(step: Step, known_mines: Cells, mark: Marker) -> Iterator[str]:
    if step.rule in ("one", "whole"):
        yield in_brief(step, NONE, mark)
        return
    if safe := step.given - known_mines:
        cells, mark.left_out = mark.cells(safe, Sign.SAFE), safe
        yield _("from here on, leave out what was shown to be safe ({cells}).", cells=cells)
    if step.split:
        yield from _compared(step, mark)
    elif step.rule == "two":
        yield from _row(step, mark)
    else:
        if reduced := [number for number in step.numbers if number.mines]:
            yield _(
                "subtract the known mines ({cells}) from {numbers} to see how many are missing.",
                cells=mark.cells(mines_of(reduced), Sign.KNOWN_MINE),
                numbers=mark.numbers(reduced, subtract=True),
            )
        yield from _chain(step, mark) if step.rule == "chain" else _count(step, known_mines, mark)
    mark.left_out = NONE


# Clauses that several kinds of step share


def _so(because: str, result: str) -> str:
    return _("{because}, so {result}.", because=because, result=result)


def _result(step: Step, mark: Marker) -> str:
    return _are_safe(step.safe, mark) if step.safe else _are_mines(step.mines, mark)


def _are_safe(cells: Cells, mark: Marker) -> str:
    sign = mark.cells(cells, Sign.SAFE)
    return plural(
        len(cells), "this cell is safe ({cells})", "these cells are safe ({cells})", cells=sign
    )


def _are_mines(cells: Cells, mark: Marker) -> str:
    sign = mark.cells(cells, Sign.MINE)
    return plural(
        len(cells), "this cell is a mine ({cells})", "these cells are mines ({cells})", cells=sign
    )


def _besides_known(clause: str, numbers: Sequence[Number], mark: Marker) -> str:
    if known := mines_of(numbers):
        cells = mark.cells(known, Sign.KNOWN_MINE)
        return _("{clause} (besides {cells})", clause=clause, cells=cells)
    return clause


def needs(side: Sequence[Number], mark: Marker) -> str:
    name, need = mark.numbers(side, subtract=True), sum(number.need for number in side)
    if len(side) > 1:
        clause = _("{numbers} together need {n} mines", numbers=name, n=need)
    else:
        clause = plural(need, "{number} needs one mine", "{number} needs {n} mines", number=name)
    return _besides_known(clause, side, mark)


# The kinds of step


def _single(step: Step, mark: Marker) -> str:
    (number,) = step.numbers
    name = mark.numbers([number])
    if not number.shown:
        return _so(_("{number} touches no mine", number=name), _result(step, mark))
    if step.safe:
        because = plural(
            number.shown,
            "{number} already has its mine ({cells})",
            "{number} already has its {n} mines ({cells})",
            number=name,
            cells=mark.cells(number.mines, Sign.KNOWN_MINE),
        )
    elif step.given:
        because = plural(
            number.shown,
            "safe cells ({cells}) aside, {number} touches only one covered cell",
            "safe cells ({cells}) aside, {number} touches only {n} covered cells",
            number=name,
            cells=mark.cells(step.given, Sign.SAFE),
        )
    else:
        because = plural(
            number.shown,
            "{number} touches only one covered cell",
            "{number} touches only {n} covered cells",
            number=name,
        )
    return _so(because, _result(step, mark))


def _compared(step: Step, mark: Marker) -> Iterator[str]:
    """Word the rule for two numbers, or for two sides of several. The first needs the most."""
    first, second = step.numbers[: step.split], step.numbers[step.split :]
    shared = cells_of(first) & cells_of(second)
    if cells_of(first) - shared:
        yield from _excess_is_mines(first, second, mark)
    else:
        need, cells = needs(first, mark), mark.cells(shared, Sign.SHARED)
        yield _("{needs}, which can only be in these cells ({cells}).", needs=need, cells=cells)
    if step.safe:
        because = _(
            "those cells ({cells}) then hold every mine needed by {numbers}",
            cells=mark.cells(shared, Sign.SHARED),
            numbers=mark.numbers(second, subtract=True),
        )
        yield _so(_besides_known(because, second, mark), _are_safe(step.safe, mark))


def _excess_is_mines(
    first: Sequence[Number], second: Sequence[Number], mark: Marker
) -> Iterator[str]:
    shared, most = cells_of(first) & cells_of(second), sum(number.need for number in second)
    need, cells = needs(second, mark), mark.cells(shared, Sign.SHARED)
    limit = plural(
        most,
        "these cells ({cells}) hold at most one mine",
        "these cells ({cells}) hold at most {n} mines",
        cells=cells,
    )
    yield _so(need, limit)
    need, cells = needs(first, mark), mark.cells(shared, Sign.SHARED)
    because = _("{needs}, but those ({cells}) hold at most {n}", needs=need, n=most, cells=cells)
    yield _so(because, _are_mines(cells_of(first) - shared, mark))


def _row(step: Step, mark: Marker) -> Iterator[str]:
    """A 1-2-1 or a 1-2-2-1 is a 1-2 from each of its ends."""
    row = step.numbers
    yield from _excess_is_mines([row[1]], [row[0]], mark)
    inner, end = row[-2:]
    numbers = _besides_known(mark.numbers([inner, end], subtract=True), [inner, end], mark)
    yield _(
        "from the other end, {numbers} show in the same way that {result}.",
        numbers=numbers,
        result=_are_mines(inner.cells - end.cells, mark),
    )
    if step.safe:
        because = _(
            "those two mines ({cells}) satisfy {numbers}",
            cells=mark.cells(step.mines, Sign.KNOWN_MINE),
            numbers=mark.numbers([row[0], row[-1]], subtract=True),
        )
        yield _so(because, _are_safe(step.safe, mark))


def _suppose(step: Step, mark: Marker) -> str:
    """The supposition is the opposite of what the step proves."""
    sign = Sign.SUPPOSED_MINE if step.safe else Sign.SUPPOSED_SAFE
    mark.supposed = dict.fromkeys(step.cells, sign)
    cell = mark.cells(step.cells, sign)
    if step.safe:
        return _("suppose that this cell were a mine ({cell}).", cell=cell)
    return _("suppose that this cell were safe ({cell}).", cell=cell)


def _impossible(step: Step, mark: Marker) -> str:
    mark.supposed = {}
    because = _("both cases are impossible") if step.cases else _("that is impossible")
    return _so(because, _result(step, mark))


def _chain(step: Step, mark: Marker) -> Iterator[str]:
    yield _suppose(step, mark)
    yield from (_link(link, mark) for link in step.links)
    for cell, mine, links in step.cases:
        mark.supposed[cell] = sign = Sign.SUPPOSED_MINE if mine else Sign.SUPPOSED_SAFE
        words = {"cell": mark.cells([cell], sign)}
        if mine:
            yield _("take two cases: first, let this second cell be a mine ({cell}).", **words)
        else:
            yield _("in the second case, let that cell be safe instead ({cell}).", **words)
        yield from (_link(link, mark) for link in links)
    if not step.can_be_told:
        numbers = mark.numbers(step.numbers, subtract=True)
        yield _("then no way of placing mines would satisfy {numbers}.", numbers=numbers)
    yield _impossible(step, mark)


def _link(link: Link, mark: Marker) -> str:
    number, effect, cause = link
    sign = Sign.SUPPOSED_MINE if effect in ("full", "over") else Sign.SUPPOSED_SAFE
    words = {"cause": mark.cells(cause, sign), "number": mark.numbers([number], subtract=True)}
    if effect == "full":
        return _(
            "then {number} would be satisfied ({cause}), and the rest around it would be "
            "safe ({cells}).",
            cells=mark.cells(number.cells - cause, Sign.SUPPOSED_SAFE),
            **words,
        )
    if effect == "tight":
        return _(
            "with no mine there ({cause}), {number} would need one in every cell it has "
            "left ({cells}).",
            cells=mark.cells(number.cells - cause, Sign.SUPPOSED_MINE),
            **words,
        )
    if effect == "over":
        return _("but then {number} would touch too many mines ({cause}).", **words)
    return _("but with no mine there ({cause}), {number} would get too few.", **words)


def _count_in_brief(step: Step, mark: Marker) -> str:
    if not step.left:
        because = _("no mine is left to find")
    elif step.safe and step.numbers and step.counts_elsewhere:
        because = plural(
            step.left,
            "the one remaining mine must touch {numbers}",
            "all {n} remaining mines must touch {numbers}",
            numbers=mark.numbers(step.numbers),
        )
    else:
        return plural(
            step.left,
            "one mine is left to find, and counting shows that {result}.",
            "{n} mines are left to find, and counting shows that {result}.",
            result=_result(step, mark),
        )
    return _so(because, _result(step, mark))


def _count(step: Step, known: Cells, mark: Marker) -> Iterator[str]:
    if not known:
        yield plural(step.left, "the board has just one mine.", "the board has {n} mines in all.")
    else:
        yield _(
            "the known mines ({cells}) make up {known} of the board's {total}, which leaves {n}.",
            cells=mark.cells(known, Sign.KNOWN_MINE),
            known=len(known),
            total=len(known) + step.left,
            n=step.left,
        )
    if not step.counts_elsewhere:
        yield _suppose(step, mark)
        numbers = mark.numbers(step.numbers, subtract=True)
        if step.effect == "over":
            yield _(
                "then satisfying {numbers} would take more mines than are left.", numbers=numbers
            )
        elif step.effect == "short":
            yield _("then {numbers} would leave too little room for the mines.", numbers=numbers)
        else:
            yield _("then {numbers} could not be satisfied with just that many.", numbers=numbers)
        yield _impossible(step, mark)
    elif step.safe:
        yield _count_in_brief(step, mark)
    elif step.numbers:
        because = _(
            "after satisfying {numbers}, a mine remains for every other cell",
            numbers=mark.numbers(step.numbers, subtract=True),
        )
        yield _so(because, _result(step, mark))
    else:
        yield _so(_("there are only as many cells left as mines"), _result(step, mark))
