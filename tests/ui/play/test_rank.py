"""The one rule, in the real window: every way into and out of a game, and sequences of them."""

import random
import time

import pytest

from support.boards import safe_cells
from support.window import click, count_in, dialogs, key, pump, push, texts
from sweeper import Difficulty, rank
from sweeper.formats.position import solve_text
from sweeper.game import branch
from sweeper.mines import OPENABLE
from sweeper.mines.coach import position_of
from sweeper.mines.tiles import COVERED, FLAG, QUESTION
from sweeper.storage.history import History
from sweeper.ui.play import session as sessions
from sweeper.ui.services.loading import load_game

BOARD = Difficulty(8, 8, 24)
WARNING = "That would make this game practice, which is not ranked."


class Desk:
    """A player at one data directory. Each public method is one thing that they can do."""

    def __init__(self, launch, home, folder):
        self._launch, self.home, self._file = launch, home, folder / "game.sweep"
        self.app = launch()
        self.app.services.settings.animation = False
        self._position = ""
        self.begin()

    @property
    def session(self):
        return self.app.screen.session

    @property
    def game(self):
        return self.session.game

    def stored(self):
        pump(self.app)
        with History(self.home) as history:
            return [(game, history.record(game.id)) for game in history.games()]

    def _press(self, name):
        key(self.app.root, name)

    def _covered(self):
        return [cell for cell in safe_cells(self.game) if self.game.tile(cell) in OPENABLE]

    def _click(self, cell, button="left"):
        self.game.resume()
        click(self.app.screen.panel.board, cell, button)

    def begin(self):
        self.session.new_game(BOARD)
        self.click()

    def click(self):
        self._click(self._covered()[0] if self.game.board.layout else (4, 4))

    def win(self):
        self.game.resume()
        for cell in self._covered():
            self.game.open(cell, self.session.now() + 60_000)

    def flag(self):
        layout = self.game.board.layout
        self._click(layout.mine_cells()[0] if layout else (0, 0), "right")

    def undo(self):
        self._press("Mod+z")

    def hint(self):
        self.game.resume()
        self._press("h")

    def odds(self):
        self._press("o")

    def pause(self):
        self._press("p")

    def new(self):
        self._press("F2")

    def level(self):
        self._press("1")

    def retry(self):
        self._press("F3")

    def blocks(self):
        self.app.show_blocks()
        self.app.show_mines()

    def relaunch(self):
        self.app.close()
        self.app = self._launch()

    def second_window(self):
        self._first, self.app = self.app, self._launch()

    def first_window(self):
        self.app = self._first

    def other_player(self):
        with History(self.home) as history:
            self._me, ann = self.app.services.player.current, history.add_player("Ann")
        self.app.services.player.added(ann)

    def me(self):
        self.app.services.player.switch(self._me)

    def save(self):
        self._file.write_text(self.app.screen.session.save().text(), encoding="utf-8")

    def open(self):
        if self._file.exists() and (loaded := load_game(self._file)).playable:
            self.app.play_on(loaded.record)
            pump(self.app)

    def watch(self):
        """Ask for the replay of the saved game, as an export or the history would give it."""
        if self._file.exists():
            self.app.watch_replay(load_game(self._file).record)

    def practise(self):
        record = load_game(self._file).record
        self.app.play_on(branch(record, len(record.moves), "replay"))

    def copy(self):
        if not self.game.paused:
            self._press("Mod+c")
            self._position = position_of(self.game).text()

    def paste(self):
        if self._position:
            self.app.show_position(*solve_text(self._position))

    def dim(self):
        self.app.services.settings.dim_finished = not self.app.services.settings.dim_finished
        self.app.root.update()


@pytest.fixture
def shown(monkeypatch):
    """The replay and position windows that were asked for. Building them would only take time."""
    asked = []

    class Window:
        def __init__(self, _services, board, _worked_out):
            asked.append(board)

        present = play = lambda self: self

    monkeypatch.setattr("sweeper.ui.mines.coach.replay.MinesReplay", Window)
    monkeypatch.setattr("sweeper.ui.mines.coach.position_window.PositionWindow", Window)
    return asked


@pytest.fixture
def desk(launch, home, tmp_path, monkeypatch):
    seeds = iter(range(1, 10_000))
    monkeypatch.setattr("sweeper.ui.mines.session.fresh_seed", lambda: next(seeds))
    return Desk(launch, home, tmp_path)


# After a first click, these steps lead back to the same board. The win on it has this help.
WAYS = {
    "pause pause": "",
    "flag undo": "",
    "flag flag undo undo": "",
    "click undo": "",
    "click undo flag undo undo": "",
    "click undo undo": "undo",
    "hint": "",
    "hint hint": "hint",
    "hint click odds": "",
    "hint odds": "",
    "odds odds": "odds",
    "dim dim": "",
    "dim pause": "dimming",
    "new undo": "",
    "level level undo": "",
    "new flag undo undo": "",
    "retry undo": "",
    "retry click": "retry",
    "blocks": "",
    "new blocks undo": "",
    "save open": "",
    "save new open": "",
    "save new click open": "",
    "save new click win open": "",
    "save new click open new click open": "",
    "save new click open new undo": "",
    "save click open": "loaded",
    "save click open undo": "",
    "save click new click open": "loaded",
    "save open win open": "loaded",
    "save retry click open": "loaded",
    "save retry click new click open": "loaded",
    "save practise undo": "",
    "save practise pause new click open": "loaded",
    "save watch": "",
    "save watch watch": "shown",
    "save new click watch open": "",
    "save new click watch watch open": "loaded",
    "copy": "",
    "copy paste": "",
    "copy paste paste": "shown",
    "copy new paste paste undo": "shown",
    "copy save new click paste paste open": "loaded",
}
# These need a data directory of their own.
LONG_WAYS = {
    "new relaunch undo": "",
    "save new click relaunch open": "",
    "save other_player open": "loaded",
    "save other_player open me": "",
    "save other_player open click me": "shown",
    "save second_window open click win first_window": "shown",
    "save new click open second_window open": "loaded",
}


def go(desk, way, help):
    board = rank.board_key(desk.game.record)
    for step in way.split():
        getattr(desk, step)()
    assert rank.board_key(desk.game.record) == board, way
    desk.game.resume()
    desk.app.root.update()
    assert ("Practice" in texts(desk.app.screen.panel)) == bool(help), way
    desk.win()
    pump(desk.app)
    with History(desk.home) as history:
        games = history.games_on_board(desk.game.record)
    assert (" ".join(games[-1].summary.help), games[-1].ranked) == (help, not help), way
    if not help:
        assert len(games) == 1, way


def test_every_way_into_and_out_of_a_game(desk, shown):
    for way, help in WAYS.items():
        desk.app.services.settings.dim_finished = False
        desk.begin()
        go(desk, way, help)


@pytest.mark.parametrize(("way", "help"), LONG_WAYS.items())
def test_the_ways_through_other_windows_and_players(desk, way, help):
    go(desk, way, help)


def random_steps(rng, games):
    """Each game is saved and copied at some point, and ends with a try at winning its board."""
    ways = ["click", "flag", "undo", "undo undo", "pause", "hint", "hint hint", "odds odds"]
    ways += ["new", "retry", "watch", "paste", "save", "open", "open pause"]
    ways += 3 * ["new click", "retry click", "watch watch", "paste paste"]
    for _game in range(games):
        before, after = (
            rng.choices(ways, k=rng.randrange(2)),
            rng.choices(ways, k=rng.randint(1, 3)),
        )
        yield from " ".join(["begin", *before, "copy save", *after, "open win"]).split()


def test_an_unaided_game_always_ranks_and_an_aided_one_never(desk, shown):
    """The test tells from the window alone what the player could have known of each board."""
    aided, furthest, wins = set(), {}, []
    for step in random_steps(random.Random(20), 28):
        if desk.game.over and step not in ("open", "undo", "retry", "watch"):
            step = "begin"
        if step in ("win", "flag") and desk.game.state != "playing":
            continue
        board_before = rank.board_key(desk.game.record)
        if step == "copy" and not desk.game.paused:
            copied = board_before
        getattr(desk, step)()
        game, board = desk.game, rank.board_key(desk.game.record)
        aided.update(rank.board_key(each) if step == "watch" else copied for each in shown)
        shown.clear()
        # Before the first click, the solver has nothing to go by.
        helped = {"hint", "odds"} & {move.kind for move in game.record.moves}
        if (helped and game.state != "ready") or "undo" in game.help:
            aided.add(board)
        if board and game.state != "ready" and not game.paused:
            # A board is known once it has been played twice, or from further back.
            made = rank.moves_made(game.record)
            before = furthest.get(board, [])
            if made[: len(before)] != before:
                aided.add(board)
            furthest[board] = made
        if step == "win":
            wins.append((game, board not in aided))
    ranked = {record.header["date"]: game.ranked for game, record in desk.stored()}
    assert [ranked[game.record.header["date"]] for game, _ in wins] == [ok for _, ok in wins]
    assert {ok for _game, ok in wins} == {True, False}


def test_a_mark_goes_back_to_what_it_was(desk):
    cell = desk.game.board.layout.mine_cells()[0]
    for _click in range(3):
        desk.flag()
    tiles = []
    for _press in range(3):
        desk.undo()
        tiles.append(desk.game.tile(cell))
    assert (tiles, desk.game.help) == ([QUESTION, FLAG, COVERED], [])


def test_a_left_game_comes_back_paused_with_its_level_until_the_next_first_click(desk):
    game = desk.game
    desk.level()
    push(desk.app.screen.panel.footer, "Undo")
    assert (desk.game, game.paused, desk.session.rules.difficulty) == (game, True, BOARD)
    desk.new()
    desk.click()
    assert desk.session.left is None
    assert [game.summary.result for game, _record in desk.stored()] == ["abandoned"]


def test_time_spent_after_a_save_counts(desk):
    desk.save()
    desk.game.resume()
    desk.game.act("point", 60_000, 1, 1)
    desk.begin()
    desk.open()
    assert (desk.game.help, desk.game.paused, desk.game.time_ms >= 59_000) == ([], True, True)


def test_the_save_of_an_untouched_board_does_not_tell_its_mines(desk):
    desk.new()
    seed = desk.game.seed
    assert (
        desk.app.screen.session.save().header["seed"]
        != str(seed)
        == desk.game.record.header["seed"]
    )


@pytest.mark.parametrize("ask", ["hint", "odds", "undo", "dim"])
def test_the_warning_is_always_the_same(desk, ask):
    getattr(desk, ask)()
    pump(desk.app)
    assert (WARNING in texts(desk.app.screen.panel), desk.game.help) == (True, [])


def test_practice_is_said_beside_a_hint_and_the_live_figures_and_before_the_first_click(desk):
    settings, panel = desk.app.services.settings, desk.app.screen.panel
    settings.live_line = settings.pace_line = True
    for step in (desk.hint, desk.hint):
        step()
    pump(desk.app, lambda: {"Practice", "Hint"} <= set(texts(panel)))
    for step in (desk.new, desk.odds, desk.odds):
        step()
    pump(desk.app, lambda: "Practice" in texts(panel) and not desk.game.help)
    desk.dim()
    desk.new()
    pump(desk.app, lambda: "Practice, not ranked (dimmed numbers)" in texts(panel))


def test_best_times_pauses_the_game_each_time_that_it_comes_up(desk):
    for _time in range(2):
        desk.game.resume()
        key(desk.app.root, "Mod+b")
        assert (len(dialogs(desk.app)), desk.game.paused) == (1, True)
    assert not dialogs(desk.app)[0].transient(), "the main window could not come in front of it"


@pytest.mark.parametrize("clock", ["perf_counter", "time"])
def test_a_game_pauses_where_it_stood_when_the_computer_slept(desk, monkeypatch, clock):
    """Windows counts a sleep on both clocks, and the other systems only on the date."""
    stood, real = desk.session.clock(), getattr(time, clock)
    monkeypatch.setattr(time, clock, lambda: real() + 3600)
    pump(desk.app, lambda: desk.game.paused)
    assert stood <= desk.game.time_ms < stood + sessions._STALL_MS


# Blocks


@pytest.fixture
def sprint(launch):
    app = launch(lambda app: app.show_blocks("sprint"))
    count_in(app)
    key(app.root, "space")
    return app


def test_a_left_game_of_blocks_comes_back_until_a_piece_of_the_next_one_locks(sprint):
    game, session = sprint.screen.game, sprint.screen.session
    key(sprint.root, "Mod+1")
    count_in(sprint)
    key(sprint.root, "Mod+z")
    assert (session.game, game.paused, game.help) == (game, True, [])
    key(sprint.root, "F2")
    count_in(sprint)
    key(sprint.root, "space")
    assert (session.left, game.state) == (None, "abandoned")


def test_a_save_of_blocks_goes_on_ranked_once(sprint, home, tmp_path):
    path, dump = tmp_path / "a.sweep", sprint.screen.game.dump()
    path.write_text(sprint.screen.session.save().text(), encoding="utf-8")
    helps = []
    for _time in range(2):
        key(sprint.root, "F2")
        count_in(sprint)
        key(sprint.root, "space")
        pump(sprint)
        sprint.play_on(load_game(path).record)
        pump(sprint)
        helps.append(sprint.screen.game.help)
        assert sprint.screen.game.dump() == dump
        sprint.screen.session.go_on()
        count_in(sprint)
        key(sprint.root, "space")
    assert helps == [[], ["loaded"]]


def test_the_count_in_after_a_pause_shows_nothing_to_plan_with(sprint):
    view, session = sprint.screen.view, sprint.screen.session
    key(sprint.root, "c")
    session.pause()
    session.go_on()
    sprint.root.update()
    assert session.count
    assert not (view.well.shown or any(panel.find_withtag("piece") for panel in view._panels))
    count_in(sprint)
    assert view.well.shown
