"""The list of what differs between systems. Where two systems agree, theirs is the default."""

# On Windows, mypy knows nothing of what is in fcntl.
# mypy: disable-error-code="attr-defined"

from pathlib import Path
from typing import BinaryIO


class Host:
    """An operating system."""

    deletes_open_files = True
    file_manager: str

    def data_folders(self, usual: Path) -> tuple[Path, list[Path]]:
        """The folder to keep the data in, and earlier ones to take over into it, newest first."""
        return usual, []

    def lock(self, file: BinaryIO) -> None:
        """Lock an open file without waiting. Raises OSError if that fails."""
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def may_be_in_use(self, error: OSError) -> bool:
        """Whether the cause may be that another program has the file open for a moment."""
        return False

    def is_in_use(self, error: OSError) -> bool:
        """Whether the cause is certainly that another program has the file open."""
        return False

    def is_closed_pipe(self, error: OSError) -> bool:
        """Whether this is how a write fails once a reader such as `head` or `more` has quit."""
        return isinstance(error, BrokenPipeError)

    def desktop_language(self) -> str:
        """A name such as `zh_CN`, or an empty one if the system keeps it only in LANG."""
        return ""

    def prefers_dark(self) -> bool:
        """Whether the system is set to a dark look. False if there is no such setting.

        On a Linux desktop this runs `gsettings`, so do not call it often.
        """
        raise NotImplementedError

    def open_folder(self, path: Path) -> None:
        """Show a folder in the file manager. Raises OSError if there is none."""
        import subprocess

        nowhere = subprocess.DEVNULL
        subprocess.Popen([self.file_manager, path], stdout=nowhere, stderr=nowhere)

    def alert(self, text: str) -> None:
        """Show a message without Tk, on a system that starts programs with no standard error."""

    def prepare_for_tk(self) -> None:
        """Call once, before the first window is created."""
