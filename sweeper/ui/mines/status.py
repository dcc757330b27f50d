"""What the footer says before, during and after a game."""

from sweeper.game import State
from sweeper.i18n import _
from sweeper.mines.challenge import day_of, rival_of
from sweeper.storage.settings import Settings
from sweeper.text import challenge as challenge_text
from sweeper.text import result
from sweeper.text.names import category_name
from sweeper.ui.mines.challenge import ChallengeInPlay
from sweeper.ui.mines.session import MinesSession
from sweeper.ui.play.footer import Action, Status
from sweeper.ui.play.session import COSTS_THIS_GAME
from sweeper.ui.play.to_beat import ToBeat


def describe(
    session: MinesSession,
    to_beat: ToBeat,
    challenge: ChallengeInPlay,
    settings: Settings,
    player: Action,
) -> Status:
    """The screen adds the usual buttons. `player` has no label for somebody who plays alone."""
    game = session.game
    if challenge.start:
        status = _of_challenge(session, challenge, settings)
    else:
        status = (_after if game.over else _during)(session, to_beat, settings)
    tags = [player, Action(_("Practice") if session.help else "", None, tone="warning")]
    status = status._replace(tags=[tag for tag in tags if tag.label])
    if caution := session.caution:
        actions = [Action(caution.label, caution.go_ahead, primary=True)] if caution.label else []
        return status._replace(caution=_(caution.text), caution_actions=actions)
    if session.help and not game.help and game.state == State.PLAYING:
        # Some help was switched on, and the game waits for the player to go on with it.
        return status._replace(caution=_(COSTS_THIS_GAME))
    return status


def _during(session: MinesSession, to_beat: ToBeat, settings: Settings) -> Status:
    game, lines = session.game, _notes(session, settings)
    if game.running and settings.pace_line and to_beat.pace:
        ahead = to_beat.pace.cells_ahead(game.board.opened, session.clock())
        lines.insert(0, result.pace_line(ahead))
    is_newcomer = to_beat.known and to_beat.value is None and game.difficulty.level == "beginner"
    if game.state == State.READY and not settings.flag_mode:
        lines.append(result.start_note(game))
    elif is_newcomer and not settings.flag_mode:
        lines.append(_("A number counts the mines that touch it. Open every cell without a mine."))
    if to_beat.rival:
        lines.append(result.rivals_best(to_beat.rival))
    headline = result.time_to_beat(to_beat.value) if to_beat.known and not session.help else ""
    kind = category_name(game.category) if game.difficulty.no_guess else ""
    return Status(headline, detail=_joined(lines), aside=kind)


def _notes(session: MinesSession, settings: Settings) -> list[str]:
    """Any unfinished game may have these lines."""
    game = session.game
    lines = []
    if session.left:
        lines.append(_("Undo brings back the game that you left."))
    if game.running and settings.live_line and game.difficulty.cells <= result.LIVE_CELLS:
        lines.append(result.live_line(game, session.clock()))
    if settings.flag_mode:
        lines.append(_("Flag Mode: a click flags. Switch it off to open cells."))
    return [*lines, result.practice_note(session.help)]


def _after(session: MinesSession, to_beat: ToBeat, settings: Settings) -> Status:
    game, outcome = session.game, session.outcome
    standing = outcome.standing if outcome else None
    lines = [result.practice_note(game.help), result.against_best(standing)]
    if game.state == State.WON and not (game.time_ms or game.help):
        lines.append(_("It counts as a win, but has no time to rank."))
    if standing and to_beat.rival:
        lines.append(result.against_rival(game.time_ms, to_beat.rival))
    if settings.live_line and outcome and outcome.summary.metrics:
        lines.append(result.result_line(outcome.summary.metrics))
        lines.append(result.against_median(standing))
    record = bool(standing and standing.is_record)
    place = standing.place if standing and not record else None
    aside = _("Place {place}", place=place) if place else ""
    return Status(*result.headline(game, standing), _joined(lines), aside=aside, prominent=record)


def _of_challenge(session: MinesSession, challenge: ChallengeInPlay, settings: Settings) -> Status:
    """A challenge is measured against whoever set it, and never against the best times."""
    game, outcome = session.game, session.outcome
    record, title = game.record, challenge_text.title(game.record)
    time = rival_of(record)[1]
    # Without a rival, the result of this very game would only repeat the headline.
    first_go = challenge.earlier_go or (outcome.summary if outcome and time is not None else None)
    lines = [challenge_text.comparison(record, first_go) if first_go else ""]
    if game.over:
        lines.append(result.practice_note(game.help))
        if day_of(record):
            lines.append(_("Each day has a new board. Best Times lists the days."))
        if settings.live_line and outcome and outcome.summary.metrics:
            lines.append(result.result_line(outcome.summary.metrics))
        beat_it = game.state == State.WON and not game.help and game.time_ms < (time or 0)
        return Status(*result.headline(game, None), _joined(lines), aside=title, prominent=beat_it)
    if game.running and challenge.pace:
        ahead = challenge.pace.cells_ahead(game.board.opened, session.clock())
        lines.insert(0, challenge_text.pace_line(record, ahead))
    if game.state == State.READY:
        lines.append(_("Click the marked cell to start."))
        if not session.help:
            lines.append(_("Your first go is the one that counts."))
    lines += _notes(session, settings)
    if time is None or session.help:
        return Status(title, detail=_joined(lines), aside=result.time_to_beat(time) if time else "")
    return Status(result.time_to_beat(time), detail=_joined([title, *lines]))


def _joined(lines: list[str]) -> str:
    return "\n".join(filter(None, lines))
