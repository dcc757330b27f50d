"""What the footer shows before, during and after a game, apart from its buttons."""

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines.game import Minesweeper
from sweeper.storage.settings import Settings
from sweeper.text import result
from sweeper.ui.play.footer import Status
from sweeper.ui.play.to_beat import ToBeat
from sweeper.ui.services.saver import Outcome


def during(game: Minesweeper, ms: int, to_beat: ToBeat, settings: Settings, player: str) -> Status:
    lines = []
    if game.running:
        if settings.pace_line and to_beat.pace:
            lines.append(result.pace_line(to_beat.pace.cells_ahead(game.board.opened, ms)))
        if settings.live_line and game.difficulty.cells <= result.LIVE_CELLS:
            lines.append(result.live_line(game, ms))
    lines.append(result.practice_note(game))
    if settings.flag_mode:
        lines.append(_("Flag Mode: a click flags. Switch it off to open cells."))
    elif game.state == State.READY:
        lines.append(result.start_note(game))
    elif to_beat.known and to_beat.value is None and game.difficulty.level == "beginner":
        lines.append(_("A number counts the mines that touch it. Open every cell without a mine."))
    if to_beat.rival:
        lines.append(result.rivals_best(to_beat.rival))
    headline = result.time_to_beat(to_beat.value) if to_beat.known else ""
    return Status(headline, detail=_joined(lines), aside=player)


def after(
    game: Minesweeper, outcome: Outcome | None, to_beat: ToBeat, settings: Settings
) -> Status:
    standing = outcome.standing if outcome else None
    lines = [result.against_best(standing), result.practice_note(game)]
    if standing and standing.praise and to_beat.rival:
        lines.append(result.against_rival(game.time_ms, to_beat.rival))
    if settings.live_line and outcome and outcome.summary.metrics:
        lines.append(result.result_line(outcome.summary.metrics))
        lines.append(result.against_median(standing))
    record = bool(standing and standing.is_record)
    place = standing.place if standing and standing.praise and not record else None
    aside = _("Place {place}", place=place) if place else ""
    return Status(*result.headline(game, standing), _joined(lines), aside=aside, prominent=record)


def _joined(lines: list[str]) -> str:
    return "\n".join(filter(None, lines))
