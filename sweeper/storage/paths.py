"""Where the data directory is."""

import os
from pathlib import Path

from sweeper.platforms import host


def data_dir() -> Path:
    """The folder for everything that Sweeper keeps. It may not exist yet."""
    if home := os.environ.get("SWEEPER_HOME"):
        # Path.expanduser raises for a folder named like `~games`.
        return Path(os.path.expanduser(home)).absolute()
    import platformdirs

    # Without appauthor=False, Windows repeats the name in the path.
    usual = Path(platformdirs.user_data_dir("sweeper", appauthor=False))
    folder, earlier = host.data_folders(usual)
    if not earlier:
        return folder
    from sweeper.storage.transfer.takeover import take_over

    return take_over(earlier, folder)
