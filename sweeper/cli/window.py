"""The `play` and `blocks` commands open the window or say why there can be none.

The window's modules are imported late, so that a Python without tkinter gets a clear message.
"""

from argparse import Namespace
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from sweeper.cli import options
from sweeper.cli.options import Parser
from sweeper.errors import SweeperError
from sweeper.i18n import languages
from sweeper.mines.challenge import DAILY_LEVELS, Challenge, daily_challenge, read_code
from sweeper.skins.sprites import load_skin
from sweeper.storage.paths import data_dir, log_fault
from sweeper.storage.settings import Settings

if TYPE_CHECKING:
    from sweeper.ui.main_window import MainWindow

_NO_TKINTER = (
    "this Python has no tkinter. Install it (Debian and Ubuntu: sudo apt install python3-tk; "
    "Fedora: sudo dnf install python3-tkinter; Homebrew: brew install python-tk), or use Python "
    "from python.org with its tcl/tk option."
)
_NO_DISPLAY = (
    "no window could be opened ({cause}). Start the game from a desktop, or over ssh with -X. "
    "Commands such as 'best' and 'history' need no display."
)


def run_play(parser: Parser) -> int:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a save, replay, board or position"
    )
    parser.add_argument("--daily", action="store_true", help="today's board; beginner by default")
    parser.add_argument("--challenge", metavar="CODE", help="the board of a challenge code")
    options.add_size(parser)
    options.add_kind(parser)
    parser.add_argument(
        "--cell", type=options.cell_size, metavar="PX", help="the size of a cell, for this run"
    )
    args = _parse(parser)
    size = options.chosen_size(parser, args)
    if args.file and (size or args.no_guess or args.seed is not None):
        parser.error("a FILE brings its own board: leave out the size, --no-guess and --seed")
    kind = options.chosen_kind(parser, args)
    challenge = _chosen_challenge(parser, args)
    loaded = None
    if args.file:
        from sweeper.ui.services.loading import load_file

        loaded = load_file(args.file)

    def fill(window: "MainWindow") -> None:
        from sweeper.ui.mines.session import Start

        if args.cell:
            window.services.settings.override(Settings.cell, args.cell)
        if challenge:
            window.show_mines(Start(record=challenge.record()))
        else:
            window.show_mines(Start(size, kind, args.seed))
        if loaded:
            from sweeper.ui.transfer.opening import show_loaded

            window.root.update_idletasks()
            show_loaded(window.services, loaded)

    return _open_window(args, fill)


def run_blocks(parser: Parser) -> int:
    from sweeper.blocks import MODES

    parser.add_argument(
        "--mode", type=str.lower, choices=MODES, help="without it, the last game or mode goes on"
    )
    args = _parse(parser)
    return _open_window(args, lambda window: window.show_blocks(args.mode, args.seed))


def _parse(parser: Parser) -> Namespace:
    parser.add_argument("--seed", type=options.seed, metavar="N", help="a repeatable practice game")
    parser.add_argument("--player", metavar="NAME", help="who plays, for this run; new or not")
    parser.add_argument("--skin", metavar="NAME_OR_PATH", help="a skin, for this run")
    parser.add_argument("--lang", choices=languages(), help="the window's language, for this run")
    return parser.parse()


def _chosen_challenge(parser: Parser, args: Namespace) -> Challenge | None:
    if not args.daily and args.challenge is None:
        return None
    if args.file or args.size or args.no_guess or args.seed is not None:
        parser.error("a challenge brings its own board: leave out what chooses another")
    if args.challenge is not None:
        if args.daily or args.level:
            parser.error("--challenge brings its own board: leave out --daily and --level")
        return read_code(args.challenge)
    level = args.level or "beginner"
    if level not in DAILY_LEVELS:
        parser.error(f"--daily has these levels: {', '.join(DAILY_LEVELS)}")
    return daily_challenge(date.today().isoformat(), level)


def _open_window(args: Namespace, fill: "Callable[[MainWindow], object]") -> int:
    """Run the window until it is closed. `fill` gives it its first screen."""
    home, player = data_dir(), None
    if args.skin is not None:
        # A skin that was asked for by name is refused, where a remembered one would fall back.
        load_skin(args.skin, home)
    if args.player is not None:
        from sweeper.cli.history import open_history

        with open_history() as history:
            player = history.player_named(args.player) or history.add_player(args.player)

    def start(window: "MainWindow") -> None:
        if player:
            window.services.player.switch(player, remember=False)
        fill(window)

    try:
        from sweeper.ui.launch import NoDisplayError, run
    except ImportError as error:
        if "tk" not in f"{error.name} {error}".lower():
            raise
        raise SweeperError(_NO_TKINTER) from error
    try:
        run(home, start, args.skin, args.lang)
    except NoDisplayError as error:
        raise SweeperError(_NO_DISPLAY, cause=error) from error
    except Exception as fault:
        log = log_fault(home, fault)
        raise SweeperError("something went wrong. The details are in {log}", log=log) from fault
    return 0
