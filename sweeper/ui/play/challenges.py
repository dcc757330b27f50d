"""The ways into a challenge, and the way to send one. Any window may call them."""

import tkinter as tk
from dataclasses import replace

from sweeper.errors import SweeperError
from sweeper.i18n import _, explain
from sweeper.mines.challenge import Challenge, daily_challenge, read_code, rival_of
from sweeper.mines.game import Minesweeper
from sweeper.record import Record
from sweeper.text.challenge import message
from sweeper.ui.kit import inform
from sweeper.ui.services.services import Services


def play_daily(services: Services, day: str, level: str) -> None:
    services.navigator.play_on(daily_challenge(day, level).record())


def play_pasted(services: Services, text: str) -> None:
    try:
        services.navigator.play_on(read_code(text).record())
    except SweeperError as error:
        inform(services.theme, None, _("This challenge cannot be read"), explain(error))


def race(services: Services, record: Record) -> None:
    """Play the board of a stored win, against that game."""
    unnamed = "" if record.header.get("origin") == "imported" else _("Player 1")

    def against_it() -> Record:
        game = Minesweeper.from_record(record)
        challenge = Challenge.set_by(game)
        return replace(challenge, player=challenge.player or unnamed, time_ms=game.time_ms).record()

    services.solver.submit(against_it, services.navigator.play_on)


def challenge_friend(services: Services, parent: tk.Misc | None, record: Record) -> None:
    """Copy the message that challenges somebody to the board of a game that has ended."""

    def write() -> str:
        return message(Challenge.set_by(Minesweeper.from_record(record)), *rival_of(record))

    def copy(text: str) -> None:
        services.theme.root.clipboard_clear()
        services.theme.root.clipboard_append(text)
        advice = _(
            "Paste it into a chat or a mail. Your friend pastes it into Sweeper, plays the same "
            "board, and can answer in the same way."
        )
        heading = _("The challenge is copied")
        if rival_of(record)[1] is not None:
            heading = _("Your time is copied")
            advice = _("Paste it into a chat or a mail. In Sweeper, your friend sees both results.")
        inform(services.theme, parent, heading, advice)

    def refuse(error: SweeperError) -> None:
        inform(services.theme, parent, _("This game cannot be sent as a challenge"), explain(error))

    services.solver.submit(write, copy, refuse, parent)
