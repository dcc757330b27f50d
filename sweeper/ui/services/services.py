"""What a screen or a dialog is handed. Widgets get only the parts of it that they use."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sweeper.storage.settings import Settings
from sweeper.ui.kit import Theme, Worker
from sweeper.ui.services.current_skin import CurrentSkin
from sweeper.ui.services.notices import Notices
from sweeper.ui.services.players import CurrentPlayer
from sweeper.ui.services.saver import GameSaver
from sweeper.ui.services.sound import Sound

if TYPE_CHECKING:
    from sweeper.ui.navigator import Navigator


class Services(NamedTuple):
    home: Path
    """This is the data directory."""
    settings: Settings
    theme: Theme
    skin: CurrentSkin
    notices: Notices
    disk: Worker
    """It reads and writes files and the history."""
    solver: Worker
    """It works out hints, odds, verdicts and reviews."""
    sound: Sound
    saver: GameSaver
    player: CurrentPlayer
    navigator: "Navigator"
