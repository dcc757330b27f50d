"""What the footer says before, during and after a game."""

from sweeper.game import State
from sweeper.i18n import _
from sweeper.storage.settings import Settings
from sweeper.text import result
from sweeper.ui.mines.session import MinesSession
from sweeper.ui.play.footer import Action, Status
from sweeper.ui.play.session import COSTS_THIS_GAME
from sweeper.ui.play.to_beat import ToBeat


def describe(session: MinesSession, to_beat: ToBeat, settings: Settings, player: str) -> Status:
    """All but the usual buttons. `player` is empty for somebody who plays alone."""
    game = session.game
    status = (_after if game.over else _during)(session, to_beat, settings)
    tags = [(player, "accent"), (_("Practice") if session.help else "", "warning")]
    status = status._replace(tags=[tag for tag in tags if tag[0]])
    if caution := session.caution:
        actions = [Action(caution.label, caution.go_ahead, primary=True)] if caution.label else []
        return status._replace(caution=_(caution.text), caution_actions=actions)
    if session.help and not game.help and game.state == State.PLAYING:
        # The optional help was switched on, and the game waits for the player to go on with it.
        return status._replace(caution=_(COSTS_THIS_GAME))
    return status


def _during(session: MinesSession, to_beat: ToBeat, settings: Settings) -> Status:
    game, ms = session.game, session.clock()
    lines = [result.practice_note(session.help)]
    if session.left:
        lines.append(_("Undo brings back the game that you left."))
    if game.running:
        if settings.pace_line and to_beat.pace:
            lines.append(result.pace_line(to_beat.pace.cells_ahead(game.board.opened, ms)))
        if settings.live_line and game.difficulty.cells <= result.LIVE_CELLS:
            lines.append(result.live_line(game, ms))
    if settings.flag_mode:
        lines.append(_("Flag Mode: a click flags. Switch it off to open cells."))
    elif game.state == State.READY:
        lines.append(result.start_note(game))
    elif to_beat.known and to_beat.value is None and game.difficulty.level == "beginner":
        lines.append(_("A number counts the mines that touch it. Open every cell without a mine."))
    if to_beat.rival:
        lines.append(result.rivals_best(to_beat.rival))
    headline = result.time_to_beat(to_beat.value) if to_beat.known and not session.help else ""
    return Status(headline, detail=_joined(lines))


def _after(session: MinesSession, to_beat: ToBeat, settings: Settings) -> Status:
    game, outcome = session.game, session.outcome
    standing = outcome.standing if outcome else None
    lines = [result.practice_note(game.help), result.against_best(standing)]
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
