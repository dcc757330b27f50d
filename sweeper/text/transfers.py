"""What is said after an import or a rescue, in the terminal and in the window."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sweeper.formats.reading import CLOSED_ARCHIVES
from sweeper.i18n import _, plural
from sweeper.text.names import date_text

if TYPE_CHECKING:
    from sweeper.storage.transfer import Counts, Rescued

_MAX_KINDS = 5


def import_notes(counts: "Counts") -> Iterator[str]:
    """Whatever the numbers of added, present and refused games leave unsaid."""
    if counts.training:
        yield plural(counts.training, "Added {n} training result.", "Added {n} training results.")
    if skipped := counts.skipped.total():
        named = [each for each in counts.skipped.most_common() if each[0]][:_MAX_KINDS]
        kinds = [_("{n} {extension}", n=number, extension=extension) for extension, number in named]
        if others := skipped - sum(number for _extension, number in named):
            kinds.append(plural(others, "{n} other", "{n} others"))
        yield plural(
            skipped,
            "Passed over {n} file of another kind ({kinds}).",
            "Passed over {n} files of other kinds ({kinds}).",
            kinds=_(", ").join(kinds),
        )
    if counts.unplayed:
        yield plural(
            counts.unplayed,
            "{n} file holds a board but no game. Open it to play it.",
            "{n} files hold a board but no game. Open one to play it.",
        )
    if advice := unpacking_advice(counts):
        yield advice


def unpacking_advice(counts: "Counts") -> str:
    if not any(counts.skipped[extension] for extension in CLOSED_ARCHIVES):
        return ""
    return _(
        "Sweeper cannot unpack .rar and .7z archives. "
        "Unpack them with a program such as 7-Zip, and import again."
    )


def rescue_notes(rescued: "Rescued") -> Iterator[str]:
    games, lost, results, names, backup_date = rescued
    yield plural(games, "{n} game was saved.", "{n} games were saved.")
    if rescued.complete:
        yield _("Nothing was lost.")
    if lost:
        yield plural(lost, "{n} game could not be read.", "{n} games could not be read.")
    if results:
        yield plural(
            results,
            "{n} training result could not be read.",
            "{n} training results could not be read.",
        )
    if names:
        yield plural(
            names,
            "The name of {n} player could not be read, and may now be wrong.",
            "The names of {n} players could not be read, and may now be wrong.",
        )
    if None in (lost, results) and backup_date:
        date = date_text(backup_date)
        yield _("What was played after the backup of {date} may be lost.", date=date)
    elif lost is None:
        yield _("Too little is left of the file to tell how many were lost.")
    elif results is None:
        yield _("Some training results may be lost.")
