import pytest

from support.skins import BLUE, RED, colours, make_folder, plain
from support.window import choose, key, pump, screenshot, speak, texts, widget_with
from sweeper.skins.find import BUNDLED
from sweeper.ui.dialogs import gallery
from sweeper.ui.dialogs.gallery import Gallery, NewSkin


def open_gallery(app):
    choose(app, "Skin Gallery…")
    window = Gallery.find(app)
    window.geometry("+700+50")
    pump(app, lambda: len(window.cards.looks) >= min(len(window.cards.skins), 6))
    return window


def click_card(window, index):
    left, top, _right, _bottom = window.cards.box(index)
    window.cards.event_generate("<Button-1>", x=left + 30, y=top + 30)
    window.update()


def shown_cell(app, name):
    return set(
        zip(*[iter(app.services.skin.sprites("cells", 16).pictures[name].rgb)] * 3, strict=True)
    )


@pytest.fixture
def opened_folders(monkeypatch):
    folders = []
    monkeypatch.setattr(gallery.host, "open_folder", folders.append)
    return folders


def test_a_click_or_an_arrow_applies_a_skin_at_once(app):
    window = open_gallery(app)
    assert {"Light", "Dark", "Classic", "High Contrast"} <= set(texts(window))
    click_card(window, 2)
    assert app.services.skin.name == app.services.settings.skin == "classic"
    for name, skin in (("Left", "dark"), ("Down", "high-contrast"), ("Home", "light")):
        key(window, name)
        pump(app)
        assert app.services.skin.name == skin
        assert (
            window.cards["background"] == window["background"] == app.services.theme.palette.window
        )
    key(window, "Return")
    assert Gallery.find(app) is None


def test_previews_are_real_and_follow_the_skins_folder(app, home):
    window = open_gallery(app)
    skin = make_folder(home / "skins/own", {"covered.png": plain(RED)})
    pump(app, lambda: RED in colours(screenshot(window.cards)))
    make_folder(skin, {"covered.png": plain(BLUE, (40, 40))})
    pump(app, lambda: BLUE in colours(screenshot(window.cards)))
    assert RED not in colours(screenshot(window.cards))


def test_a_broken_skin_shows_its_cause_and_can_be_stepped_over(app, home):
    make_folder(home / "skins", {"a/mine.png": plain(RED)[:50], "b/mine.png": plain(RED)})
    window = open_gallery(app)
    cause = "mine.png: the picture is damaged or cut short"
    assert cause in texts(window)
    click_card(window, 4)
    assert (app.services.skin.name, window.note["text"]) == ("light", cause)
    key(window, "Right")
    assert app.services.skin.name == "b"


def test_of_fifty_skins_only_those_in_view_are_opened(app, home):
    make_folder(home / "skins", {f"skin {n:02}.png": plain(RED) for n in range(50)})
    window = open_gallery(app)
    key(window, "End")
    pump(app, lambda: window.cards.skins[-1].path in window.cards.looks)
    assert app.services.skin.name == "skin 49"
    assert "skin 49" in texts(window)
    assert len(window.cards.looks) < 20


@pytest.mark.parametrize("button", ["Add Skin…", "Add Folder…", None])
def test_from_a_picture_to_playing_with_it(button, app, home, tmp_path, monkeypatch):
    folder = make_folder(tmp_path / "My cat", {"My cat.PNG": plain(RED, (300, 200))})
    answers = {"folder": folder, "open": folder / "My cat.PNG"}
    monkeypatch.setattr(gallery, "ask_path", lambda _app, _parent, purpose, *_: answers[purpose])
    window = open_gallery(app)
    if button:
        widget_with(window, button).invoke()
    else:
        click_card(window, len(BUNDLED))
    pump(app, lambda: app.services.skin.name == "My cat")
    assert shown_cell(app, "covered") == {RED}
    assert window.cards.in_use == home / "skins/My cat"


def test_a_refused_file_is_explained_in_place(app, home, tmp_path, monkeypatch):
    make_folder(tmp_path, {"a.svg": "<svg/>"})
    monkeypatch.setattr(gallery, "ask_path", lambda *_: tmp_path / "a.svg")
    window = open_gallery(app)
    widget_with(window, "Add Skin…").invoke()
    pump(app, lambda: "a.svg: SVG cannot be drawn" in window.note["text"])
    assert not (home / "skins").exists()


def test_a_new_skin_from_this_one_is_used_and_opened_for_editing(app, home, opened_folders):
    window = open_gallery(app)
    click_card(window, 1)
    dark = app.services.skin.sprites("cells", 16)
    widget_with(window, "New Skin From This One…").invoke()
    (question,) = (child for child in window.winfo_children() if isinstance(child, NewSkin))
    pump(app, lambda: question.focus_lastfor() is question.entry)
    question.entry.insert(0, "?")
    key(question, "Return")
    pump(app, lambda: "name needs" in question.problem["text"])
    question.entry.delete(0)
    key(question, "Return")
    pump(app, lambda: app.services.skin.name == "My Skin")
    assert app.services.skin.sprites("cells", 16) == dark
    assert opened_folders == [home / "skins/My Skin"]


def test_open_skins_folder_makes_it_first(app, home, opened_folders):
    widget_with(open_gallery(app), "Open Skins Folder").invoke()
    assert opened_folders == [home / "skins"]
    assert opened_folders[0].is_dir()


def test_a_skin_given_by_path_has_a_card_and_the_language_can_change(launch, tmp_path):
    app = launch(skin=str(make_folder(tmp_path / "visitor", {"flag.png": plain(RED)})))
    window = open_gallery(app)
    assert window.cards.skins[window.cards.cursor].path == tmp_path / "visitor"
    speak(app, "zh")
    pump(app, lambda: "visitor" in texts(window))
    assert "添加皮肤…" in texts(window)
