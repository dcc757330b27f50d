import shutil

import pytest
from PIL import Image

from support.picture import wrong_cells
from support.window import choose, click, key, pump
from sweeper.platforms import host
from sweeper.skins.sprites import load_skin
from sweeper.storage.settings import Settings

RED, GREEN = (200, 0, 0), (0, 200, 0)


def paint(home, colour):
    folder = home / "skins" / "我的 skin"
    folder.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), colour).save(folder / "covered.png")
    return folder


def covered(app):
    board = app.screen.panel.board
    assert wrong_cells(board) == []
    return tuple(app.services.skin.sprites("cells", board.cell)["covered"].rgb[:3])


def test_a_users_skin_is_in_the_menu_and_follows_its_files(app, home, monkeypatch):
    monkeypatch.setattr("sweeper.ui.services.current_skin._LOOK_EVERY_MS", 100)
    folder = paint(home, RED)
    click(app.screen.panel.board, (0, 0), "right")
    game = app.screen.game
    choose(app, "我的 skin")
    assert (covered(app), app.screen.game is game) == (RED, True)

    (folder / "covered.png").write_bytes((folder / "covered.png").read_bytes()[:40])
    pump(app, lambda: "last good" in app.screen.panel.footer.notice)
    assert covered(app) == RED
    key(app.root, "Mod+plus")
    assert covered(app) == RED
    paint(home, GREEN)
    pump(app, lambda: covered(app) == GREEN)
    assert app.screen.panel.footer.notice == ""


def test_a_remembered_skin_that_is_gone_gives_the_default_and_says_so(launch, home):
    Settings(home).skin = paint(home, RED).name
    shutil.rmtree(home / "skins")
    app = launch()
    assert app.services.skin.name == "light"
    assert "我的 skin" in app.screen.panel.footer.notice


def test_the_skin_follows_the_system_until_one_is_picked(launch, monkeypatch):
    monkeypatch.setattr(host, "prefers_dark", lambda: True)
    app = launch()
    assert (app.services.skin.name, app.services.settings.skin) == ("dark", "")
    app.close()
    monkeypatch.setattr(host, "prefers_dark", lambda: False)
    app = launch()
    pump(app, lambda: app.services.skin.name == "light")
    app.services.skin.choose("light")
    app.close()
    monkeypatch.setattr(host, "prefers_dark", lambda: True)
    app = launch()
    assert app.services.skin.name == "light"
    app.services.skin.follow_system()
    assert (app.services.skin.name, app.services.settings.skin) == ("dark", "")


@pytest.mark.parametrize("was_read", [True, False])
def test_a_skin_that_came_from_the_disk_cache_may_break_too(was_read, launch, home):
    folder = paint(home, RED)
    app = launch(skin=folder.name)
    load_skin("dark", home)  # Only the latest skin stays in memory.
    app.services.skin._use(folder.name)
    if was_read:
        app.services.skin.scaled.prepare()
    (folder / "covered.png").write_bytes(b"")
    cells = app.services.skin.sprites("cells", 77)
    assert (cells["covered"].width, tuple(cells["covered"].rgb[:3]) == RED) == (77, was_read)
