from datetime import datetime, timedelta

import pytest

from support.histories import store
from support.positions import position
from support.teach import about_to_lose, laid, lost, played
from support.window import (
    change_language,
    choose,
    click,
    dialogs,
    key,
    pump,
    push,
    texts,
    widget_with,
)
from sweeper.mines.coach import Shape, position_of
from sweeper.mines.drills import ROUND, Mistake, Try, mistakes_in
from sweeper.mines.tiles import COVERED
from sweeper.storage.history import History, training
from sweeper.storage.paths import HISTORY_FILE
from sweeper.storage.players import FIRST
from sweeper.text.marker import Sign
from sweeper.ui.kit import descendants, sizing
from sweeper.ui.mines import Start
from sweeper.ui.mines.training import Drills, MistakesWindow, quiz
from sweeper.ui.mines.training.shapes import CHOICES, ShapeCard

TOMORROW = datetime.now() + timedelta(days=1)


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr(quiz, "SETTLE_MS", 0)


def settle(app, window):
    app.services.saver.save_now()
    workers = (app.services.disk, app.services.solver, window.solver)
    pump(app, lambda: not any(worker.pending for worker in workers))


def open_drills(app):
    choose(app, "Drills…")
    window = Drills.find(app.services.theme)
    settle(app, window)
    return window


def opened_retry(app):
    window = MistakesWindow.find(app.services.theme)
    settle(app, window)
    return window


def press(app, window, *names):
    for name in names:
        key(window, name)
        settle(app, window)


def answer(app, window, *, right=True):
    position, safe = window.drill[:2]
    covered = (divmod(i, position.cols) for i, tile in enumerate(position.tiles) if tile == COVERED)
    cell = next(cell for cell in covered if (cell in safe) == right)
    click(window.panel.board, cell)
    settle(app, window)
    if isinstance(window, Drills) and right:
        wait_for_next(app, window)
    return cell


def wait_for_next(app, window):
    pump(app, lambda: not (window.asking and window.waiting))


def skip(app, window):
    key(window, "n")
    wait_for_next(app, window)


def row(window, shape):
    return list(window.table.item(CHOICES.index(shape), "values"))


def signs(window):
    return {cell: mark.sign for cell, mark in window.walkthrough.overlay.marks.items()}


def stored(home, player=FIRST):
    with History(home) as history:
        course = training.course_of(history, player)
        return [(one.shape, one.solved) for some in course.tries.values() for one in some]


def due(home, when=TOMORROW):
    with History(home) as history:
        return training.due_mistakes(history, FIRST, when)


# Drills


def test_a_newcomer_gains_the_next_shape_and_the_game_in_play_is_left_alone(app, home):
    click(app.screen.panel.board, (4, 4))
    game = app.screen.game
    app.services.settings.flag_mode = True
    window = open_drills(app)
    assert "A number counts the mines in the eight cells around it." in texts(window)
    assert row(window, Shape.SINGLE) == ["Single number", "Start here", ""]
    moves = len(game.record.moves)
    press(app, window, "Return")
    positions = set()
    for _drill in range(ROUND):
        positions.add(position_of(window.game))
        answer(app, window)
    settle(app, window)
    assert len(positions) == ROUND
    assert "Up to speed: Single number. Next: 1-1 pattern." in texts(window)
    assert window.chosen == Shape.ONE_ONE
    assert stored(home) == [(Shape.SINGLE, True)] * ROUND
    assert app.screen.game is game
    assert (len(game.record.moves), game.help) == (moves, [])
    with History(home) as history:
        assert history.count() == 0


@pytest.mark.parametrize(("losses", "chosen"), [(2, Shape.SINGLE), (3, Shape.ONE_TWO_ONE)])
def test_the_drills_begin_with_the_shape_that_cost_games(app, home, losses, chosen):
    for number in range(losses):
        game = laid(".*.*.", ".....", ".....")
        game.open((2, 2), 0)
        game.open((0, 1), 1000 + number)
        store(home, game.record)
    store(home, lost("forced-guess").record)
    window = open_drills(app)
    said = f"What you overlooked in your last lost games:\n1-2-1 pattern ({losses} games)"
    assert said in texts(window) and window.chosen == chosen


def test_only_a_first_answer_without_help_is_right(app, home):
    window = open_drills(app)
    press(app, window, "Down", "Down", "Return")
    before = position_of(window.game)
    click(window.panel.board, window.drill.safe[0], "right")
    assert position_of(window.game) != before
    cell = answer(app, window, right=False)
    assert position_of(window.game) == before
    assert signs(window)[cell] == Sign.FAULT
    assert Sign.SAFE not in signs(window).values()
    answer(app, window)
    press(app, window, "h")
    assert set(signs(window).values()) - {Sign.KNOWN_MINE} == {Sign.RING}
    answer(app, window)
    assert window.panel.footer.notice == "Right, but only a first try without help counts."
    push(window.panel.footer, "Show Answer")
    shown = {cell for cell, sign in signs(window).items() if sign == Sign.SAFE}
    assert shown and shown <= set(window.drill.safe)
    skip(app, window)
    skip(app, window)
    answer(app, window)
    press(app, window, "Escape")
    assert stored(home) == [(Shape.ONE_TWO, False)] * 4 + [(Shape.ONE_TWO, True)]
    assert row(window, Shape.ONE_TWO)[1] == "1/5"


def test_the_keyboard_plays_a_drill_and_a_double_click_answers_once(app, home, monkeypatch):
    window = open_drills(app)
    press(app, window, "Return", "Up")
    (line, col), (down, across) = window.drill.safe[0], window.panel.board.cursor
    steps = ["Down"] * (line - down) + ["Up"] * (down - line)
    press(app, window, *steps, *["Right"] * (col - across), *["Left"] * (across - col), "space")
    wait_for_next(app, window)
    monkeypatch.setattr(quiz, "SETTLE_MS", 60_000)
    answer(app, window, right=False)
    push(window.panel.footer, "Hint")
    push(window.panel.footer, "Show Answer")
    settle(app, window)
    assert stored(home) == [(Shape.SINGLE, True)]


def test_a_double_click_on_start_does_not_end_the_round(app):
    window = open_drills(app)
    start = widget_with(window, "Start 10 Drills")
    middle = start.winfo_rooty() + start.winfo_height() // 2
    start.invoke()
    settle(app, window)
    end = widget_with(window, "End Round")
    assert end.winfo_rooty() + end.winfo_height() < middle


@pytest.mark.parametrize("height", [460, 700])
def test_every_picture_and_its_sentences_fit_beside_a_round(app, monkeypatch, height):
    """A screen of 1920×1080 at 200% has room for a height of 460."""
    px = app.services.theme.px
    monkeypatch.setattr(sizing, "room", lambda _theme, _widget: (px(920), px(height)))
    window = open_drills(app)
    assert window.table.yview() == (0, 1)
    press(app, window, "Return")
    card = next(widget for widget in descendants(window) if isinstance(widget, ShapeCard))
    for shape in Shape:
        card.turn_to(shape)
        window.update()
        assert card.winfo_height() >= card.winfo_reqheight(), shape


def test_a_question_survives_a_change_of_language(app):
    window = open_drills(app)
    press(app, window, "Return", "s")
    before, marks = position_of(window.game), signs(window)
    change_language(app, "zh")
    settle(app, window)
    assert (position_of(window.panel.board.game), signs(window)) == (before, marks)
    assert not window.panel.footer.message.replace("✓", "").replace("◇", "").isascii()
    assert len(window.tries) == 1


def test_progress_is_the_current_players_and_a_mixed_round_hides_the_shape(app, home):
    with History(home) as history:
        mei = history.add_player("Mei")
        for at in range(2 * ROUND):
            training.add_try(history, mei, Try(Shape.HOLE, at, 9000 if at < ROUND else 4200, True))
    legend = "An arrow leads from your first 10 tries to your last."
    window = open_drills(app)
    assert row(window, Shape.HOLE) == ["Hole", "", ""] and legend not in texts(window)
    app.services.player.switch(mei)
    assert dialogs(app) == []
    window = open_drills(app)
    assert window.title() == "Drills – Mei"
    assert row(window, Shape.HOLE) == ["Hole ✓", "10/10 → 10/10", "9.0 s → 4.2 s"]
    assert legend in texts(window)
    window.table.event_generate("<Button-1>", x=50, y=window.table.bbox(len(CHOICES) - 1)[1] + 3)
    pump(app)
    widget_with(window, "Start 10 Drills").invoke()
    settle(app, window)
    assert "Hole" not in texts(window)
    press(app, window, "h")
    assert "Hole" in texts(window)
    assert stored(home, mei)[-1] == (Shape.HOLE, False)
    assert stored(home) == []


# Practise My Mistakes


def test_after_a_loss_the_position_returns_with_its_mines_hidden(app, home):
    before, cell = about_to_lose("known-mine")
    app.show_mines(Start(record=before.record))
    pump(app)
    click(app.screen.panel.board, cell)
    pump(app)
    push(app.screen.panel.footer, "Practise My Mistakes")
    window = opened_retry(app)
    assert (window.panel.board.game.dump(), signs(window)) == (before.dump(), {})
    safe = answer(app, window)
    assert "That is right" in texts(window)
    assert signs(window)[safe] == Sign.SAFE
    assert cell in signs(window)
    geometry = window.geometry()
    press(app, window, "Return")
    assert "1 of 1 solved at the first try" in texts(window)
    assert window.geometry() == geometry
    assert due(home) == []


@pytest.mark.parametrize(("kind", "offered"), [("wrong-flag", True), ("forced-guess", False)])
def test_practice_is_offered_only_after_a_mistake(app, kind, offered):
    before, cell = about_to_lose(kind)
    app.show_mines(Start(record=before.record))
    pump(app)
    click(app.screen.panel.board, cell)
    pump(app, lambda: ":" in app.screen.panel.footer.message)
    pump(app)
    labels = texts(app.screen.panel)
    assert ("Practise My Mistakes" in labels, "…" in labels) == (offered, False)


def test_a_chord_over_an_unproven_flag_is_solved_only_by_taking_that_flag_off(app):
    game = laid("*...*..*.")
    for col in (1, 6, 8):
        game.open((0, col), game.now + 2000)
    game.mark((0, 0))
    game.chord((0, 1))
    app.practise_mistakes(game.record)
    window = opened_retry(app)
    while not window.drill.flags:
        press(app, window, "n")
    assert signs(window) == {(0, 1): Sign.RING}
    answer(app, window)
    assert "That is right" not in texts(window)
    click(window.panel.board, (0, 0), "right")
    settle(app, window)
    assert "That is right" in texts(window)
    assert window.panel.footer.message.startswith("Nothing proves this flag (!)")


def test_the_drills_open_on_a_shape_that_is_asked_for(app):
    app.show_drills(Shape.HOLE)
    window = Drills.find(app.services.theme)
    settle(app, window)
    assert window.chosen == Shape.HOLE


def test_going_on_just_as_the_board_checks_its_size_is_no_fault(app):
    app.practise_mistakes(lost("known-mine").record)
    window = opened_retry(app)
    window.go_on()
    window.panel._check_size()
    assert "0 of 1 solved at the first try" in texts(window)


def test_a_button_leads_back_to_the_game(app, home):
    app.practise_mistakes(lost("known-mine").record)
    footer = opened_retry(app).panel.footer
    next(action for action in footer.status.actions if action.label == "Close").run()
    pump(app)
    assert (dialogs(app), due(home)) == ([], [])


def test_each_mistake_is_asked_and_the_missed_ones_are_due_on_a_later_day(app, home):
    games = (played("beginner", seed, slips=0.3) for seed in range(1, 30))
    record, found = next(
        (game.record, found)
        for game in games
        if len(found := list(filter(None, mistakes_in(game.record)))) > 1
    )
    app.practise_mistakes(record)
    window = opened_retry(app)
    assert f"Mistake 1 of {len(found)}" in texts(window)
    answer(app, window, right=False)
    for mistake in found:
        assert position_of(window.game) == mistake.position
        answer(app, window)
        press(app, window, "n")
    assert f"{len(found) - 1} of {len(found)} solved at the first try" in texts(window)
    assert (due(home, datetime.now()), due(home)) == ([], [(found[0].position, found[0].mistake)])


def test_a_mistake_of_an_earlier_day_is_offered_until_it_is_solved(app, home):
    mistake = Mistake(position(2, "1F1HHH"), (0, 4))
    with History(home) as history:
        training.note_retry(history, FIRST, mistake, datetime(2020, 1, 1), solved=False)
    choose(app, "Practise My Mistakes…")
    window = opened_retry(app)
    assert "1 of 1, missed earlier" in texts(window)
    answer(app, window)
    assert due(home) == []


def test_only_a_few_earlier_mistakes_follow_those_of_a_game(app, home):
    with History(home) as history:
        for covered in range(3, 9):
            mistake = Mistake(position(2, "1F1" + "H" * covered), (0, 4))
            training.note_retry(history, FIRST, mistake, datetime(2020, 1, 1), solved=False)
    app.practise_mistakes(lost("known-mine").record)
    assert "Mistake 1 of 4" in texts(opened_retry(app))
    opened_retry(app).close()
    choose(app, "Practise My Mistakes…")
    assert "1 of 6, missed earlier" in texts(opened_retry(app))


def test_a_forced_guess_leaves_nothing_to_try_again(app):
    app.practise_mistakes(lost("forced-guess").record)
    assert "No mistakes to practise" in texts(opened_retry(app))


def test_training_goes_on_if_the_history_cannot_be_used(app, home):
    (home / HISTORY_FILE).mkdir(parents=True)
    app.practise_mistakes(lost("known-mine").record)
    window = opened_retry(app)
    answer(app, window, right=False)
    assert window.stage == quiz.Stage.MISSED
    assert "history" in app.screen.panel.footer.notice
