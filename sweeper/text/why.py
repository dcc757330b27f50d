"""A reason in words: one sentence for the whole of it, and the steps that Why? goes through."""

from collections.abc import Iterator, Sequence

from sweeper.i18n import _, plural
from sweeper.mines.coach import NONE, Cells, Reason, Step, cells_of
from sweeper.text.deductions import in_brief, in_full, summed_up
from sweeper.text.marker import Lesson, Marker, Sign

MAX_STEPS = 8
"""A longer reason has its first deductions summed up in one step. The last is always told whole."""

# Up to this many obvious deductions each get a step of their own. More of them share one.
_MAX_OBVIOUS = 2


def brief(reason: Reason, mark: Marker) -> Lesson:
    """What the reason proves, and by which shape."""
    return mark.lesson(in_brief(reason.last, unflagged_premises(reason), mark))


def why(reason: Reason, mark: Marker) -> list[Lesson]:
    """The whole reason, a sentence at a time."""
    steps = _worth_telling(reason)
    obvious = sum(step.obvious for step in steps[:-1])
    least = max(obvious if obvious > _MAX_OBVIOUS else 0, len(steps) - MAX_STEPS)
    for split in range(least, len(steps)):
        # The sentences share the marker, so each must become a lesson before the next is worded.
        sentences = _sentences(reason, steps[:split], steps[split:], mark)
        lessons = [mark.lesson(sentence) for sentence in sentences]
        if len(lessons) <= MAX_STEPS:
            break
    return lessons


def evidence(reason: Reason, mark: Marker) -> str:
    """A phrase for what the reason rests on: the numbers of all its steps, or the mine count."""
    if reason.last.rule == "count":
        return _("the mine count")
    numbers = [number for step in _worth_telling(reason) for number in step.numbers]
    return mark.numbers(numbers) if numbers else _("the board as a whole")


def unflagged_premises(reason: Reason) -> Cells:
    """The mines that the last step takes as known, but that the player has not flagged."""
    return (reason.last.given & _mines(reason.steps)) - reason.flags


def _sentences(
    reason: Reason, first: Sequence[Step], rest: Sequence[Step], mark: Marker
) -> Iterator[str]:
    """One sentence for the `first` deductions, and then the `rest` in full."""
    if first:
        yield summed_up(first, mark)
    mines = _mines(reason.steps)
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
    """The steps, without the proofs of flagged mines and of safe cells that no later step needs."""
    flagged_mines = reason.flags & _mines(reason.steps)
    # A count rests on every mine of the board, which is too many to point out one by one.
    counting = reason.last.rule == "count"
    told = [reason.last]
    needed = reason.last.given - flagged_mines
    for step in reversed(reason.steps[:-1]):
        if not (needed.isdisjoint(step.cells) or (counting and step.obvious)):
            told.insert(0, step._replace(safe=NONE) if needed.isdisjoint(step.safe) else step)
            needed |= step.given - flagged_mines
    return told


def _mines(steps: Sequence[Step]) -> Cells:
    return NONE.union(*(step.mines for step in steps))
