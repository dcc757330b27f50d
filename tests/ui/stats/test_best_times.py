from datetime import date, timedelta

import pytest

from support.boards import safe_cells
from support.histories import (
    EXPERT,
    SMALL_CATEGORY,
    blocks_game,
    day,
    invent,
    played_game,
    small,
    store,
)
from support.stats_windows import (
    act,
    after,
    column,
    offered,
    pick,
    press,
    question,
    settle,
    stored_count,
)
from support.window import key, pump, texts, widget_with
from sweeper.blocks import MODES
from sweeper.mines import LEVELS, Difficulty, Minesweeper, Rules
from sweeper.mines.challenge import daily_challenge, read_code
from sweeper.record import Move
from sweeper.ui.stats.best_times import BestTimes
from sweeper.ui.stats.statistics import Statistics

BEGINNER = Rules(LEVELS["beginner"])


def opened(app, category=SMALL_CATEGORY):
    return settle(BestTimes.open(app.services, category))


def test_every_level_shows_its_best_and_is_one_click_from_its_top_ten(app, home):
    invent(home, 40)
    invent(home, 9, Rules(EXPERT.difficulty._replace(no_guess=True), hard=True))
    store(home, small(time_ms=1200), small(time_ms=900))
    window = opened(app, EXPERT)
    levels = window.level_list
    bests = dict(zip(column(levels, "level"), column(levels, "best"), strict=True))
    assert list(bests)[1:] == ["Beginner", "Intermediate", "Expert", "Expert, hard logic", "5×2/2"]
    assert (bests["Beginner"], bests["Expert"]) == ("–", column(window.table, "time_ms")[0])
    x, y, *_size = levels.bbox(SMALL_CATEGORY.key)
    for kind in ("<Button-1>", "<ButtonRelease-1>"):
        levels.event_generate(kind, x=x + 9, y=y + 5)
    assert column(settle(window).table, "time_ms") == ["0.900 s", "1.200 s"]


@pytest.mark.parametrize("kind", [BestTimes, Statistics])
def test_a_window_opens_on_a_level_that_has_games(app, home, kind):
    invent(home, 9)
    store(
        home, small(date="2001-01-01"), blocks_game("classic", pieces=8, date="2100-01-01").record
    )
    for wanted, shown in (
        (BEGINNER, EXPERT),
        (SMALL_CATEGORY, SMALL_CATEGORY),
        (MODES["sprint"], MODES["classic"]),
    ):
        assert settle(kind.open(app.services, wanted)).category == shown


@pytest.mark.parametrize("kind", [BestTimes, Statistics])
def test_someone_with_only_imported_games_is_told_where_they_are(app, home, kind):
    store(home, small(origin="imported", player="Zoë"))
    window = settle(kind.open(app.services, SMALL_CATEGORY))
    assert "under their players' names" in "".join(texts(window.sheet.notice))


def test_a_long_list_of_levels_scrolls_to_the_level_in_hand(app, home):
    categories = [Rules(Difficulty(9, cols, 10)) for cols in range(10, 25)]
    for category in categories:
        invent(home, 1, category, win_rate=1)
    assert opened(app, categories[2]).level_list.yview()[0] == 0
    assert opened(app, categories[-1]).level_list.bbox(categories[-1].key)


def test_the_latest_game_is_marked_even_below_the_top_ten(app, home):
    paused = small(time_ms=1, date=day(0))
    paused.moves[-1:-1] = [Move(0, "pause"), Move(0, "resume")]
    store(home, paused, *(small(time_ms=10 * n, date=day(n)) for n in range(1, 13)))
    window = opened(app)
    table = window.table
    assert column(table, "place") == [*map(str, range(1, 11)), "13"]
    assert column(table, "notes") == ["With pause", *[""] * 9, "Latest"]
    (added,) = store(home, small(time_ms=15, date=day(20)))
    app.services.saver.history_changed()
    assert column(settle(window).table, "notes") == ["With pause", "", "Latest", *[""] * 7]
    assert table.chosen.id == added.id
    assert table.tag_has("latest") == (str(added.id),)
    window.rebuild()
    assert settle(window).table.chosen.id == added.id
    store(home, small("lost", date=day(21)))
    assert "Latest" not in column(opened(app).table, "notes")


def test_3bv_and_the_other_rankings_come_with_their_preference(app, home):
    store(home, *(small(time_ms=ms, flag=ms == 1, date=day(n)) for n, ms in enumerate((2, 1, 3))))
    window = opened(app)
    assert window.table["columns"] == ("place", "time_ms", "date", "notes")
    assert not widget_with(window, "No flags").winfo_viewable()
    app.services.settings.live_line = True
    assert "bbbv" in settle(window).table["columns"]
    assert column(press(window, "No flags").table, "time_ms") == ["0.002 s", "0.003 s"]
    assert column(press(window, "By 3BV/s").table, "bbbv_per_second")[:2] == ["2000.00", "1000.00"]


def test_a_heading_sorts_the_top_ten_and_leaves_the_places_alone(app, home):
    times = (30, 10, 20, *range(40, 130, 10), 15)
    store(home, *(small(time_ms=ms, date=day(n)) for n, ms in enumerate(times)))
    window = opened(app)

    def click(key):
        window.tk.call(window.table.heading(key, "command"))
        return [int(place) for place in column(settle(window).table, "place")]

    assert click("date") == [2, 10, 9, 8, 7, 6, 5, 3, 1, 4]
    assert window.table.heading("date", "text") == "Date ▼"
    assert click("date") == [4, 1, 3, 5, 6, 7, 8, 9, 10, 2]
    assert click("time_ms") == click("time_ms")[::-1] == click("place") == list(range(1, 11))


def test_everyone_is_ranked_together_and_statistics_keeps_the_chosen_player(app, home):
    guest = small(time_ms=1, origin="imported", player="Zoë {a [b] \\")
    store(home, small(time_ms=3), small(time_ms=2, player="Ann"), guest)
    window = opened(app)
    pick(window, window.player_box, "Everyone")
    assert column(window.table, "player") == ["Zoë {a [b] \\", "Ann", "Player 1"]
    assert not any(label.startswith("Reset") for label in offered(window.table))
    pick(window, window.player_box, "Ann")
    press(window, "Statistics")
    figures = settle(Statistics.find(app.services.theme))
    assert (figures.player_box.get(), after(figures, "Best")) == ("Ann", "0.002 s")
    assert settle(Statistics.open(app.services, SMALL_CATEGORY)).player_box.get() == "Ann"


def test_an_entry_a_level_and_everything_are_deleted_only_after_a_question(app, home):
    invent(home, 4)
    store(home, small(time_ms=1), small(time_ms=2), small("lost"), small(player="Ann"))
    window = opened(app)
    key(window.table, "Delete")
    key(question(window), "Return")
    assert stored_count(settle(window).services.home) == 8
    widget_with(question(act(window, window.table, "Delete…")), "Delete").invoke()
    assert column(settle(window).table, "time_ms") == ["0.002 s"]
    for label, heading, left in (
        ("Reset 5×2/2…", "Delete 2 games?", 5),
        ("Reset All Levels…", "Delete 4 games?", 1),
    ):
        act(window, window.table, label)
        assert heading in texts(question(settle(window)))
        widget_with(question(window), "Delete").invoke()
        assert stored_count(settle(window).services.home) == left
    assert "No best times yet" in texts(window)


def test_the_question_names_the_game_by_what_it_is_ranked_by(app, home):
    store(home, blocks_game("classic", pieces=0, date="2024-05-06T12:00").record, small())
    for category, title in (
        (MODES["classic"], "Blocks: Classic · 0 · 2024-05-06 12:00"),
        (SMALL_CATEGORY, "5×2/2 · 1.000 s"),
    ):
        window = opened(app, category)
        asked = question(act(window, window.table, "Delete…"))
        assert asked.text.splitlines()[0] == title
        asked.close()


def test_a_game_is_given_to_another_player_and_the_time_to_beat_follows(app, home):
    app.screen.session.new_game(SMALL_CATEGORY)
    guest = small(time_ms=9, origin="imported", player="Zoë")
    store(home, small(time_ms=2), small(time_ms=1), small(time_ms=3, player="Ann"), guest)
    window = opened(app)
    assert [label for label in offered(window.table) if "Give" in label] == ["Give to Ann…"]
    widget_with(question(act(window, window.table, "Give to Ann…")), "Give").invoke()
    assert column(settle(window).table, "time_ms") == ["0.002 s"]
    assert app.screen.to_beat.value == 2
    pick(window, window.player_box, "Ann")
    assert column(window.table, "time_ms") == ["0.001 s", "0.003 s"]
    pick(window, window.player_box, "Zoë (imported)")
    assert not any("Give" in label for label in offered(window.table))


def test_no_name_of_a_level_is_cut(app, home):
    category = Rules(Difficulty(1000, 1000, 199_999, no_guess=True))
    invent(home, 1, category, win_rate=1)
    app.services.settings.live_line = True
    window = opened(app, category)
    heading = widget_with(window, "1000×1000/199999, no guessing")
    assert heading.winfo_width() >= heading.winfo_reqwidth()
    assert window.level_list.column("level", "width") > window.theme.measure(heading["text"])
    assert window.level_list.xview() == window.table.xview() == (0, 1)


def test_a_record_set_elsewhere_reaches_the_time_to_beat_and_best_times(launch, home, monkeypatch):
    monkeypatch.setattr("sweeper.ui.play.to_beat._WATCH_MS", 20)
    store(home, small(time_ms=900))
    app = launch()
    app.screen.session.new_game(SMALL_CATEGORY)
    window = opened(app)
    assert app.screen.to_beat.value == 900
    store(home, small(time_ms=700))
    pump(app, lambda: app.screen.to_beat.value == 700)
    assert column(settle(window).table, "time_ms") == ["0.700 s", "0.900 s"]


def test_the_recent_days_show_each_players_result_and_a_missed_one_can_be_played(app, home):
    today = date.today()
    for player, ms in (("", 4000), ("Ann", 5000)):
        game = Minesweeper.from_record(daily_challenge(str(today), "beginner").record())
        game.open(daily_challenge(str(today), "beginner").start, 0)
        for cell in safe_cells(game):
            if not game.over:
                game.open(cell, ms)
        game.record.header.update(date=f"{today}T12:00", **({"player": player} if player else {}))
        store(home, game.record)
    window = opened(app)
    key(window.level_list, "Home")
    table = settle(window).days.table
    assert table.item(table.get_children()[0], "values")[1:] == ("4.000 s", "5.000 s")
    assert "Player 1: 1 day in a row" in texts(window)
    press(window, "Expert")
    key(table, "Down")
    key(table, "Return")
    settle(window)
    expected = daily_challenge(str(today - timedelta(1)), "expert").record()
    assert app.screen.game.record.header["daily"] == expected.header["daily"]
    assert app.screen.game.category.level == "expert"
    assert opened(app).days.table.winfo_viewable() == 0


def test_a_stored_win_is_raced_and_sent(app, home):
    won = played_game("beginner", 1, date=day(1))
    won.record.header.pop("help", None)
    store(home, won.record)
    window = opened(app, BEGINNER)
    question(act(window, window.table, "Challenge a Friend")).close()
    assert read_code(app.root.clipboard_get()).time_ms == won.time_ms
    press(window, "Race This Game")
    assert app.screen.game.board.layout.pack() == won.board.layout.pack()
