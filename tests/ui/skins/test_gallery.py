import zipfile

import pytest

from support.skins import BLUE, GREEN, RED, colours, make_folder, plain
from support.window import (
    change_language,
    choose,
    click,
    dialogs,
    key,
    pump,
    screenshot,
    texts,
    wait,
    widget_with,
)
from sweeper.skins.find import BUNDLED
from sweeper.ui.kit.dialog import Message
from sweeper.ui.services.name_question import NameQuestion
from sweeper.ui.skins import details as skin_details
from sweeper.ui.skins import gallery
from sweeper.ui.skins.add_skin import AddSkin
from sweeper.ui.skins.gallery import Gallery
from sweeper.ui.skins.picture_chooser import PictureChooser


def open_gallery(app):
    choose(app, "Skin Gallery…")
    window = Gallery.find(app)
    window.geometry("+700+50")
    pump(app, lambda: len(window.cards.looks) >= min(len(window.cards.skins), 9))
    return window


def click_card(window, index):
    left, top, _right, _bottom = window.cards.box(index)
    window.cards.event_generate("<Button-1>", x=left + 30, y=top + 30)
    window.update()


def opened(app, kind):
    pump(app, lambda: any(isinstance(dialog, kind) for dialog in dialogs(app)))
    return next(dialog for dialog in dialogs(app) if isinstance(dialog, kind))


def tried(app):
    """Add Skin, once it shows the board."""
    adding = opened(app, AddSkin)
    pump(app, lambda: not adding._worker.pending)
    return adding


def give(app, role, file):
    next(b for b in tried(app)._buttons if b["text"].split("\n")[0].strip() == role).invoke()
    chooser = opened(app, PictureChooser)
    rows = chooser.list.get_children()
    chooser.list.selection_set(next(row for row in rows if file in chooser.list.item(row, "text")))
    chooser.accept()


def add(app, name):
    widget_with(tried(app), "Add This Skin").invoke()
    pump(app, lambda: app.services.skin.name == name)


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
    for name, skin in (("Left", "dark"), ("Down", "garden"), ("Home", "light")):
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
    click_card(window, len(BUNDLED))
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
    assert len(window.cards.looks) < 24


@pytest.mark.parametrize("button", ["Add Photo or Skin…", "Add Folder…", None])
def test_from_a_picture_to_playing_with_it(button, app, home, tmp_path, monkeypatch):
    folder = make_folder(tmp_path / "My cat", {"My cat.PNG": plain(RED, (300, 200))})
    answers = {"folder": folder, "open": folder / "My cat.PNG"}
    monkeypatch.setattr(gallery, "ask_path", lambda _app, _parent, purpose, *_: answers[purpose])
    window = open_gallery(app)
    if button:
        widget_with(window, button).invoke()
    else:
        click_card(window, len(BUNDLED))
    assert RED in colours(screenshot(tried(app).board))
    assert not (home / "skins").exists()
    add(app, "My cat")
    assert shown_cell(app, "covered") == {RED}
    assert window.cards.in_use == home / "skins/My cat"


def test_a_refused_file_is_explained_in_place(app, home, tmp_path, monkeypatch):
    make_folder(tmp_path, {"a.svg": "<svg/>"})
    monkeypatch.setattr(gallery, "ask_path", lambda *_: tmp_path / "a.svg")
    window = open_gallery(app)
    widget_with(window, "Add Photo or Skin…").invoke()
    pump(app, lambda: "a.svg: SVG cannot be drawn" in window.note["text"])
    assert not (home / "skins").exists()


def test_a_new_skin_from_this_one_is_used_and_opened_for_editing(app, home, opened_folders):
    window = open_gallery(app)
    click_card(window, 1)
    dark = app.services.skin.sprites("cells", 16)
    widget_with(window, "Copy to Edit…").invoke()
    question = opened(app, NameQuestion)
    pump(app, lambda: question.focus_lastfor() is question.entry)
    question.entry.insert(0, "?")
    key(question, "Return")
    pump(app, lambda: "name needs" in question.note["text"])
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
    change_language(app, "zh")
    pump(app, lambda: "visitor" in texts(window))
    assert "关闭" in texts(window)


def test_any_role_takes_another_picture_or_none(app, tmp_path):
    files = {"a.png": plain(RED), "b.png": plain(BLUE), "bomb.png": plain(GREEN)}
    usual_mine = shown_cell(app, "mine")
    open_gallery(app).add(make_folder(tmp_path / "odd", files))
    assert " Mine\n bomb.png" in texts(tried(app))
    give(app, "Flag", "b.png")
    give(app, "Mine", "None")
    add(app, "odd")
    assert (shown_cell(app, "flag"), shown_cell(app, "mine")) == ({BLUE}, usual_mine)


def test_a_large_picture_is_proposed_for_the_board_whatever_its_name(app, tmp_path):
    make_folder(tmp_path, {"1.jpg": plain(RED, (900, 600), "JPEG")})
    open_gallery(app).add(tmp_path / "1.jpg")
    assert list(tried(app).roles) == ["board"]
    widget_with(tried(app), "As the flag").invoke()
    assert list(tried(app).roles) == ["flag"]
    widget_with(tried(app), "Over the whole board").invoke()
    assert tried(app).focus_lastfor() is tried(app).entry
    tried(app).entry.delete("sel.first", "sel.last")
    tried(app).entry.insert(0, "Holiday")
    add(app, "Holiday")
    assert app.services.skin.cover((9, 9), 16)


def test_a_folder_of_several_sets_offers_them_even_when_it_was_dropped_in(app, home):
    make_folder(home / "skins/pack", {"a/flag.png": plain(RED), "b/flag.png": plain(BLUE)})
    click_card(open_gallery(app), len(BUNDLED))
    sets = tried(app).sets
    assert list(sets["values"]) == ["a", "b"]
    sets.current(1)
    sets.event_generate("<<ComboboxSelected>>")
    add(app, "pack b")
    assert shown_cell(app, "flag") == {BLUE}


def test_a_skin_is_recoloured_renamed_exported_and_removed(app, home, tmp_path, monkeypatch):
    monkeypatch.setattr(skin_details, "ask_colour", lambda *_: "#203040")
    monkeypatch.setattr(skin_details, "ask_path", lambda *_: tmp_path / "out.zip")
    window = open_gallery(app)
    buttons = window.details.buttons
    assert buttons["remove"].instate(["disabled"])
    buttons["window"].invoke()
    pump(app, lambda: buttons["rename"].instate(["!disabled"]))
    assert app.services.theme.palette.window == "#203040"
    buttons["rename"].invoke()
    question = opened(app, NameQuestion)
    question.entry.delete(0, "end")
    question.entry.insert(0, "Night")
    question.accept()
    pump(app, lambda: app.services.settings.skin == "Night")
    buttons["export"].invoke()
    pump(app, lambda: "out.zip" in window.note["text"])
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert b"#203040" in archive.read("skin.toml")
    buttons["remove"].invoke()
    assert (home / "skins/Night").exists()
    widget_with(opened(app, Message), "Remove").invoke()
    assert list((home / "skins").iterdir()) == []
    assert app.services.skin.name == "light"


def test_a_running_game_is_stopped_and_hidden_while_skins_are_tried(app):
    board, game = app.screen.panel.board, app.screen.game
    game.lay([(0, 0), *((7, col) for col in range(9))])
    click(board, (3, 3))
    window = open_gallery(app)
    before = app.screen.session.clock()
    click_card(window, 4)
    wait(app, 0.1)
    assert board.hidden
    assert app.screen.session.clock() == before


def test_a_copy_that_is_finished_after_the_gallery_has_closed_is_still_used(app, monkeypatch):
    monkeypatch.setattr(skin_details.host, "open_folder", lambda _path: None)
    window = open_gallery(app)
    widget_with(window, "Copy to Edit…").invoke()
    opened(app, NameQuestion).accept()
    window.close()
    pump(app)
    assert app.services.settings.skin == "My Skin"
