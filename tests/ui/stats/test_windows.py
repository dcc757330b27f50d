from datetime import datetime

import pytest

from support.histories import SMALL, blocks_game, day, invent, small, small_game, store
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
from support.window import change_language, key, pump, texts, wait, widget_with
from sweeper.blocks.modes import MODES
from sweeper.mines.coach import Activity
from sweeper.mines.rules import LEVELS, Rules
from sweeper.text.verdicts import name_of
from sweeper.ui.mines.training.drills import Drills
from sweeper.ui.stats.best_times import BestTimes
from sweeper.ui.stats.plots import View
from sweeper.ui.stats.statistics import Statistics

EXPERT = LEVELS["expert"]


def studied(window):
    """Wait for the solver's work, which begins a little after the page is shown."""
    pump(window.services.navigator, lambda: "Looking at the games…" not in texts(window))
    return settle(window)


@pytest.fixture
def watched(app, monkeypatch):
    records = []
    monkeypatch.setattr(app, "watch_replay", records.append)
    return records


def test_with_no_games_both_windows_are_kind_and_create_no_history(app, home):
    best = settle(BestTimes.open(app.services, Rules(EXPERT)))
    assert best.sheet.notice.winfo_viewable()
    assert "No best times yet" in texts(best)
    key(best, "Return")
    window = settle(Statistics.open(app.services, MODES["sprint"]))
    assert "No games yet" in texts(press(window, "History"))
    assert not (home / "history.db").exists()


def test_best_times_replays_by_key_and_by_double_click(app, home, watched):
    store(home, small(time_ms=2500), small(time_ms=1200), small(time_ms=5, help="seed"))
    window = settle(BestTimes.open(app.services, Rules(SMALL)))
    table = window.table
    assert column(table, "time_ms") == ["1.200 s", "2.500 s"]
    assert not window.sheet.notice.winfo_viewable()
    key(window, "Down")
    key(window, "Return")
    x, y, *_size = table.bbox(table.get_children()[0])
    for kind in ("<Button-1>", "<ButtonRelease-1>") * 2:
        table.event_generate(kind, x=x + 9, y=y + 5)
    settle(window)
    assert watched == [small(time_ms=2500), small(time_ms=1200)]


def test_the_chosen_game_can_be_exported(app, home):
    store(home, small())
    window = settle(BestTimes.open(app.services, Rules(SMALL)))
    act(window, window.table, "Save…")
    assert "SaveDialog" in [type(child).__name__ for child in window.winfo_children()]


def test_open_windows_hear_of_a_stored_game_and_closed_ones_do_not(app):
    best, window = (
        BestTimes.open(app.services, Rules(SMALL)),
        Statistics.open(app.services, Rules(SMALL)),
    )
    for time_ms in (900, 700):
        game = small_game(time_ms=time_ms)
        app.services.saver.keep(game, lambda: 0)
        app.services.saver.finish(game)
        settle(best)
        if window.winfo_exists():
            assert after(settle(window), "Best") == "0.900 s"
            window.close()
    assert column(best.table, "time_ms") == ["0.700 s", "0.900 s"]


def test_there_is_one_window_of_a_kind_and_it_turns_to_blocks(app, home):
    game = blocks_game("marathon", pieces=12)
    store(home, game.record)
    window = settle(BestTimes.open(app.services, Rules(EXPERT)))
    assert settle(BestTimes.open(app.services, MODES["marathon"])) is window
    assert column(window.table, "score") == [f"{game.score:,}"]
    figures = settle(Statistics.open(app.services, MODES["marathon"]))
    assert after(figures, "Best") == f"{game.score:,}"
    # Blocks has no verdicts, and the chart takes their room.
    assert figures.overview.histogram.frame.winfo_width() == figures.sheet.winfo_width()


def test_an_imported_player_is_apart_until_counted(app, home):
    name = "扫雷 {a} [b] \\"
    store(home, small(time_ms=900), small(time_ms=300, origin="imported", player=name))
    window = settle(BestTimes.open(app.services, Rules(EXPERT)))
    pick(window, window.player_box, f"{name} (imported)")
    assert column(window.table, "time_ms") == ["0.300 s"]
    press(window, "Count as mine")
    assert window.own_box.instate(["selected"])
    pick(window, window.player_box, "Player 1")
    assert column(window.table, "time_ms") == ["0.300 s", "0.900 s"]
    pick(window, window.player_box, f"{name} (imported)")
    press(window, "Count as mine")
    pick(window, window.player_box, "Player 1")
    assert column(window.table, "time_ms") == ["0.900 s"]


def test_figures_periods_and_verdicts(app, home):
    now = datetime.now().astimezone().isoformat()
    old = [small(time_ms=1000, date="2001-01-01"), small("lost", date="2001-01-02")]
    store(home, *old, small(time_ms=4000, date=now))
    window = settle(Statistics.open(app.services, Rules(SMALL)))
    studied(window)
    names = ("Games", "Win rate", "Best", "Median", "Best 3BV/s", "Known mine")
    figures = ["3", "66.7%", "1.000 s", "2.50 s", "2.00", "1"]
    assert [after(window, name) for name in names] == figures
    press(window, "Drills…")
    assert Drills.find(app.services.theme)
    pick(window, window.period_box, "Today")
    assert [after(window, name) for name in names[:3]] == ["1", "100.0%", "4.000 s"]
    pump(app, lambda: "No losses to learn from." in texts(window))


def test_a_chart_gives_values_to_the_pointer_and_the_keys(app, home, watched):
    records = [small(time_ms=ms, date=f"2026-03-0{n}T10:00") for n, ms in ((1, 4321), (2, 2000))]
    store(home, *records)
    window = settle(Statistics.open(app.services, Rules(SMALL)))
    chart = window.overview.progress

    def callout():
        items = chart.find_withtag("callout")
        shown = [chart.itemcget(item, "text") for item in items if chart.type(item) == "text"]
        return "".join(shown).splitlines()

    (x, y), _dot = chart.marks[0]
    chart.event_generate("<Motion>", x=int(x) + 2, y=int(y))
    assert callout() == ["4.321 s", "2026-03-01 10:00"]
    chart.event_generate("<Leave>")
    assert callout() == []
    key(chart, "End")
    assert callout()[0] == "2.000 s"
    key(chart, "Left")
    key(chart, "Return")
    settle(window)
    assert watched == records[:1]
    for view, value, x_label in (
        (View("bbbv_per_second", "date"), "1.00 3BV/s", "2026-03-02 07:17"),
        (View("efficiency", "bbbv"), "100%", "3BV"),
    ):
        window.overview.choose_view(view)
        key(settle(window).overview.progress, "End")
        assert (callout()[0], x_label in texts(window)) == (value, True)


def test_imported_games_give_no_win_rate_and_undated_ones_no_dates(app, home):
    store(home, small(origin="imported", player="Zoë"))
    window = settle(Statistics.open(app.services, Rules(SMALL), "Zoë"))
    assert [after(window, name) for name in ("Games", "Won", "Win rate")] == ["1", "1", "–"]
    window.overview.choose_view(View(along="date"))
    assert "These games have no dates." in texts(settle(window))


def test_a_chart_by_date_leaves_out_impossible_dates_and_still_replays_the_right_game(
    app, home, watched
):
    dated = small(time_ms=2, date=day(1))
    store(home, small(time_ms=1), dated, small(time_ms=3, date="9999-01-01"))
    window = settle(Statistics.open(app.services, Rules(SMALL)))
    window.overview.choose_view(View("efficiency", "date"))
    chart = settle(window).overview.progress
    key(chart, "End")
    key(chart, "Return")
    settle(window)
    assert (len(chart.marks), watched) == (1, [dated])


def test_blocks_is_charted_by_its_own_speed_and_drops_a_view_that_it_lacks(app, home):
    game = blocks_game("marathon", pieces=12)
    store(home, game.record, small())
    window = settle(Statistics.open(app.services, Rules(SMALL)))
    window.overview.choose_view(View("efficiency", "bbbv"))
    assert "Score ▼" in texts(settle(Statistics.open(app.services, MODES["marathon"])))
    window.overview.choose_view(View("pieces_per_second"))
    ((_place, dot),) = settle(window).overview.progress.marks
    assert dot.y == pytest.approx(1000 * game.pieces / game.time_ms)


def test_the_time_of_the_recent_wins_fills_in_behind(app, home):
    store(home, small(time_ms=2000), small(time_ms=4000))
    window = studied(settle(Statistics.open(app.services, Rules(SMALL))))
    parts = [after(window, name_of(activity)) for activity in Activity]
    assert sum(float(part[:-2]) for part in parts) == pytest.approx(3, abs=0.2)
    assert "It takes 10 wins" in " ".join(texts(window))


def test_games_are_studied_only_while_the_overview_is_shown(app, home):
    store(home, small("lost"))
    window = Statistics.open(app.services, Rules(SMALL))
    while window.reader.pending:
        app.root.tk.dooneevent()
    press(window, "Rival")
    wait(app, 0.15)
    assert window.overview.losses.content == "Looking at the games…"
    assert after(studied(press(window, "Overview")), "Known mine") == "1"


def test_a_rival_stands_beside_the_player(app, home):
    store(home, small(time_ms=3000))
    window = press(settle(Statistics.open(app.services, Rules(SMALL))), "Rival")
    assert window.sheet.notice.winfo_viewable()
    zoe = small(time_ms=2500, flag=True, origin="imported", player="Zoë")
    store(home, small(time_ms=1000, player="Ann"), zoe, small("lost", player="Bob"))
    store(home, blocks_game("sprint").record, blocks_game("sprint", 2, player="Ann").record)
    app.services.saver.history_changed()
    assert after(settle(window), "Faster clicks") == "Ann by 2.00 s"
    table = window.rival.table
    assert column(table, "player") == ["Player 1", "Ann", "Zoë (imported)"]
    assert column(table, "time") == ["3.00 s", "1.00 s", "2.50 s"]
    key(table, "End")
    app.services.saver.history_changed()
    settle(window)
    parts = [after(window, name) for name in ("Easier boards", "Fewer clicks", "Faster clicks")]
    assert parts == ["0.00 s", "Player 1 by 1.11 s", "Zoë (imported) by 1.61 s"]
    assert "Zoë (imported) is 0.50 s faster on average." in " ".join(texts(window))
    key(table, "Home")
    assert "Choose another player." in texts(settle(window))
    assert "No rival here" in texts(settle(Statistics.open(app.services, MODES["sprint"])))


def test_the_history_sorts_pages_and_explains(app, home):
    invent(home, 130, win_rate=0.95)
    window = press(settle(Statistics.open(app.services, Rules(EXPERT))), "History")
    table = window.games.table
    assert column(table, "date")[1:] == sorted(column(table, "date")[1:], reverse=True)
    assert table.meaning_at(10, 8) == "When the game ended."
    table.tk.call(table.heading("time_ms", "command"))
    settle(window)
    first_page = column(table, "time_ms")
    press(window, "›")
    assert "101–130 of 130" in texts(window)
    times = [float(text[:-2]) for text in first_page + column(table, "time_ms")]
    assert times == sorted(times)
    table.tk.call(table.heading("time_ms", "command"))
    settle(window)
    assert column(table, "time_ms")[0] == f"{times[-1]:.3f} s"
    pick(window, window.category_box, "Beginner")
    assert window.sheet.notice.winfo_viewable()


def test_the_history_fits_its_window_and_gives_each_loss_its_verdict(app, home):
    store(home, small("lost", date=day(1)), small(date=day(2)), small("lost", 5, help="seed"))
    window = press(settle(Statistics.open(app.services, Rules(SMALL))), "History")
    table = window.games.table
    pump(app, lambda: all(column(table, "cause")[1:]))
    assert column(table, "cause") == ["", "Known mine", "Known mine"]
    table.tk.call(table.heading("cause", "command"))
    assert settle(window).games.table.heading("date", "text") == "Date ▼"
    table.sort_by("estimated_ms")
    settle(window)
    assert "estimated_ms" in table["columns"]
    assert (table.xview(), table.across.winfo_viewable()) == ((0, 1), False)
    press(window, "All figures")
    assert "stnb" in table["columns"]
    assert table.across.winfo_viewable()
    press(window, "All figures")
    assert table.xview() == (0, 1)


def test_a_loss_can_be_tried_again(app, home, monkeypatch):
    tried = []
    monkeypatch.setattr(app, "practise_mistakes", tried.append)
    store(home, small("lost", date=day(1)), small(date=day(2)))
    window = press(settle(Statistics.open(app.services, Rules(SMALL))), "History")
    assert "Practise My Mistakes" not in offered(window.games.table)
    key(window.games.table, "Down")
    act(window, window.games.table, "Practise My Mistakes")
    assert tried == [small("lost", date=day(1))]


def test_deleting_asks_first(app, home):
    store(home, *(small(time_ms=100 + n, date=day(n)) for n in range(3)))
    invent(home, 2)
    window = press(settle(Statistics.open(app.services, Rules(SMALL))), "History")
    key(window.games.table, "Delete")
    key(question(window), "Return")
    assert stored_count(settle(window).services.home) == 5
    widget_with(question(act(window, window.games.table, "Delete…")), "Delete").invoke()
    assert column(settle(window).games.table, "time_ms") == ["0.101 s", "0.100 s"]
    assert "Delete 2 games?" in texts(question(act(window, window.games.table, "Reset 5×2/2…")))
    widget_with(question(window), "Delete").invoke()
    assert settle(window).sheet.notice.winfo_viewable()
    assert stored_count(home) == 2


def test_a_damaged_history_is_explained_in_place(app, home):
    home.mkdir(exist_ok=True)
    (home / "history.db").write_bytes(b"junk" * 999)
    for window in (
        BestTimes.open(app.services, Rules(EXPERT)),
        Statistics.open(app.services, Rules(EXPERT)),
    ):
        assert settle(window).sheet.notice.winfo_viewable()
        assert "history.db: the history is damaged" in "".join(texts(window))
        assert widget_with(window, "Rescue History…").winfo_viewable()


def test_a_change_of_language_keeps_the_place_and_closing_at_once_is_safe(app, home):
    invent(home, 130, win_rate=0.95)
    window = press(press(settle(Statistics.open(app.services, Rules(EXPERT))), "History"), "›")
    change_language(app, "zh")
    assert "第 101–130 局，共 130 局".replace(" ", "\xa0") in texts(settle(window))
    window.close()
    Statistics.open(app.services, Rules(EXPERT)).close()
    pump(app)
    assert [child for child in app.root.winfo_children() if type(child) is type(window)] == []
