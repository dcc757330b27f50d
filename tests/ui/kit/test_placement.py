import pytest

from support.window import key, pump, wait
from sweeper.mines import LEVELS, Minesweeper
from sweeper.storage.history import History
from sweeper.storage.settings import Settings
from sweeper.ui.kit import sizing
from sweeper.ui.mines import Start
from sweeper.ui.mines.view.layout import measure
from sweeper.ui.play.footer import WIDE


def edges(root):
    x, y = sizing.corner(root)
    return x, y, x + root.winfo_width(), y + root.winfo_height()


def test_size_and_place_are_remembered(launch):
    app = launch()
    app.root.geometry("500x600+40+30")
    pump(app)
    before = edges(app.root)
    app.close()
    assert edges(launch().root) == before


def test_counters_and_text_grow_with_the_window(app):
    if app.root.winfo_screenheight() < 1000:
        pytest.skip("the screen is too small for a large window")
    panel = app.screen.panel
    usual = (panel.counters.winfo_height(), panel.footer.theme.line_height())
    app.root.geometry("700x900+40+30")
    pump(app)
    assert panel.counters.winfo_height() > 1.4 * usual[0]
    assert panel.footer.theme.line_height() > 1.3 * usual[1]


@pytest.mark.parametrize(
    "stored",
    [
        {"x": 9000, "y": 9000},
        {"x": -9000, "y": -50, "width": 9000, "height": 9000, "sized_for": "mines 9x9/10"},
        {"x": "left", "y": 10**30, "width": -5, "height": None, "sized_for": "mines 9x9/10"},
    ],
)
def test_the_window_always_opens_on_the_screen(launch, home, stored):
    settings = Settings(home)
    settings.window = stored
    root = launch().root
    left, top, right, bottom = edges(root)
    assert 0 <= left < right <= root.winfo_screenwidth()
    assert 0 <= top < bottom <= root.winfo_screenheight()


def test_a_level_that_would_cross_the_edge_is_centred(app):
    root = app.root
    root.geometry(f"+{root.winfo_screenwidth() - 450}+20")
    pump(app)
    key(root, "3")
    wait(app, 0.1)
    left, _top, right, _bottom = edges(root)
    assert left == pytest.approx(root.winfo_screenwidth() - right, abs=20)


def test_a_launch_on_a_wider_level_is_centred_and_not_jammed_against_the_edge(launch):
    app = launch()
    app.root.geometry(f"+{app.root.winfo_screenwidth() - 450}+20")
    pump(app)
    app.close()
    root = launch(lambda app: app.show_mines(Start(LEVELS["expert"]))).root
    left, _top, right, _bottom = edges(root)
    assert left == pytest.approx(root.winfo_screenwidth() - right, abs=20)


def size(app):
    return app.root.winfo_width(), app.root.winfo_height()


def test_a_chosen_size_outlasts_a_change_of_player_and_a_game_that_is_opened(app, home):
    app.root.geometry("520x660")
    pump(app)
    with History(home) as history:
        app.services.player.added(history.add_player("Ann"))
    wait(app, 0.1)
    assert size(app) == (520, 660)
    app.play_on(Minesweeper(LEVELS["beginner"], seed=1).record)
    wait(app, 0.1)
    assert size(app) == (520, 660)
    app.play_on(Minesweeper(LEVELS["expert"], seed=1).record)
    pump(app, lambda: size(app) == app.screen.usual_size, seconds=5)


def test_a_game_opened_before_the_window_appears_gets_the_usual_size(launch):
    def fill(app):
        app.show_mines()
        app.play_on(Minesweeper(LEVELS["beginner"], seed=1).record)

    app = launch(fill)
    assert size(app) == app.screen.usual_size


def fill_screen(app, monkeypatch, filled):
    """What a window manager does, as the tests may have none."""
    monkeypatch.setattr(sizing, "maximised", lambda _theme, _window: filled)
    app.root.geometry("1000x700" if filled else "500x600")
    wait(app, 0.25)


def test_a_size_is_not_passed_on_to_a_level_chosen_while_maximised(launch, monkeypatch):
    app = launch()
    monkeypatch.setattr(type(app.services.theme.system), "maximise", lambda *_arguments: None)
    fill_screen(app, monkeypatch, False)
    fill_screen(app, monkeypatch, True)
    key(app.root, "3")
    app.close()
    monkeypatch.setattr(sizing, "maximised", lambda _theme, _window: False)
    app = launch()
    assert (app.screen.game.difficulty.level, size(app)) == ("expert", app.screen.usual_size)


@pytest.mark.parametrize(
    "change", [lambda app: key(app.root, "3"), lambda app: app.show_blocks("classic")]
)
def test_a_restored_window_fits_what_was_chosen_while_maximised(app, monkeypatch, change):
    fill_screen(app, monkeypatch, True)
    change(app)
    pump(app)
    assert size(app) == (1000, 700)
    fill_screen(app, monkeypatch, False)
    pump(app, lambda: size(app) == app.screen.usual_size, seconds=5)


def test_a_screen_that_is_short_of_height_gets_the_low_wide_footer(app):
    def cell_and_footer(height):
        found = measure(
            app.services.theme,
            LEVELS["expert"],
            (928, height),
            lambda _theme, width: 120 if width >= WIDE else 170,
            chosen_cell=0,
            fill=False,
        )
        return found.cell, found.footer_width

    assert [cell_and_footer(h) for h in (700, 420, 200)] == [(29, 870), (18, WIDE), (20, 600)]
