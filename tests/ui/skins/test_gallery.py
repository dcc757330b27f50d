import zipfile
from itertools import chain, permutations

import pytest
from PIL import Image

from support.skins import BLUE, GREEN, RED, appearance, colours, encoded, make_folder, plain
from support.tiles import sheet_of, tile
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
from sweeper.skins.find import BUNDLED, bundled_path
from sweeper.ui.kit import Message
from sweeper.ui.skins import editor, gallery
from sweeper.ui.skins.editor import SkinEditor
from sweeper.ui.skins.gallery import Gallery


def open_gallery(app):
    choose(app, "Skin Gallery…")
    window = Gallery.find(app.services.theme)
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
    adding = opened(app, SkinEditor)
    pump(app, lambda: not adding._worker.pending)
    return adding


def click_in_tray(window, index):
    tray = window.pictures.tray
    left, top, _right, _bottom = tray.box(index)
    tray.event_generate("<Button-1>", x=left + 5, y=top + 5)


def add(app, name, button="Add Skin"):
    widget_with(tried(app), button).invoke()
    pump(app, lambda: app.services.skin.name == name)


def type_name(window, name):
    window.entry.delete(0, "end")
    window.entry.insert(0, name)


def shown_cell(app, name):
    return set(zip(*[iter(app.services.skin.sprites("cells", 16)[name].rgb)] * 3, strict=True))


@pytest.fixture
def opened_folders(monkeypatch):
    folders = []
    monkeypatch.setattr(editor.host, "open_folder", folders.append)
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
    assert Gallery.find(app.services.theme) is None


def test_previews_are_real_and_follow_the_skins_folder(app, home, monkeypatch):
    monkeypatch.setattr(gallery, "_LOOK_EVERY_MS", 50)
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


@pytest.mark.parametrize("button", ["Add Skin…", 0, 1])
def test_from_a_picture_to_playing_with_it(button, app, home, tmp_path, monkeypatch):
    folder = make_folder(tmp_path / "My cat", {"My cat.PNG": plain(RED, (300, 200))})
    answers = {"folder": folder, "open": folder / "My cat.PNG"}
    monkeypatch.setattr(gallery, "ask_path", lambda _app, _parent, purpose, *_: answers[purpose])
    window = open_gallery(app)
    if button == "Add Skin…":
        widget_with(window, button).invoke()
    else:
        click_card(window, len(BUNDLED) + button)
    assert RED in colours(screenshot(tried(app).board))
    assert not (home / "skins").exists()
    add(app, "My cat")
    assert shown_cell(app, "covered") == {RED}
    assert window.cards.in_use == home / "skins/My cat"


def test_the_folder_of_a_bundled_skin_can_be_added_as_a_copy(app, home):
    open_gallery(app).add(bundled_path("dark"))
    assert tried(app).trial
    add(app, "dark 2")
    assert (home / "skins/dark 2/flag.png").exists()


def test_a_refused_file_is_explained_in_place(app, home, tmp_path, monkeypatch):
    make_folder(tmp_path, {"a.svg": "<svg/>"})
    monkeypatch.setattr(gallery, "ask_path", lambda *_: tmp_path / "a.svg")
    window = open_gallery(app)
    widget_with(window, "Add Skin…").invoke()
    pump(app, lambda: "a.svg: SVG cannot be drawn" in window.note["text"])
    assert not (home / "skins").exists()


def test_a_copy_to_paint_is_used_and_its_folder_opened(app, home, opened_folders):
    window = open_gallery(app)
    click_card(window, 1)
    dark = appearance("dark", home, "cells", 16)
    widget_with(window, "Edit…").invoke()
    editing = tried(app)
    type_name(editing, "?")
    editing.accept()
    pump(app, lambda: "name needs" in editing.note["text"])
    type_name(editing, "Night")
    add(app, "Night", "Save and Open Folder")
    assert appearance(app.services.skin.name, home, "cells", 16) == dark
    assert opened_folders == [home / "skins/Night"]
    assert (home / "skins/Night/flag.png").exists()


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
    adding = tried(app)
    widget_with(adding, "Flag").invoke()
    click_in_tray(adding, 1)
    widget_with(adding, "Mine").invoke()
    assert "Mine: bomb.png" in texts(adding)
    widget_with(adding, "None").invoke()
    add(app, "odd")
    assert (shown_cell(app, "flag"), shown_cell(app, "mine")) == ({BLUE}, usual_mine)


def test_a_large_picture_is_proposed_for_the_board_whatever_its_name(app, tmp_path):
    make_folder(tmp_path, {"1.jpg": plain(RED, (900, 600), "JPEG")})
    open_gallery(app).add(tmp_path / "1.jpg")
    assert list(tried(app).draft.files) == ["board"]
    widget_with(tried(app), "As the flag").invoke()
    assert list(tried(app).draft.files) == ["flag"]
    widget_with(tried(app), "Over the whole board").invoke()
    assert tried(app).focus_lastfor() is tried(app).entry
    tried(app).entry.delete("sel.first", "sel.last")
    tried(app).entry.insert(0, "Holiday")
    add(app, "Holiday")
    assert app.services.skin.scaled.cover((9, 9), 16)


def test_a_folder_of_several_sets_offers_them_even_when_it_was_dropped_in(app, home):
    make_folder(home / "skins/pack", {"a/flag.png": plain(RED), "b/flag.png": plain(BLUE)})
    click_card(open_gallery(app), len(BUNDLED))
    sets = tried(app).sets
    assert list(sets["values"]) == ["a", "b"]
    sets.current(1)
    sets.event_generate("<<ComboboxSelected>>")
    add(app, "pack b")
    assert shown_cell(app, "flag") == {BLUE}


def test_a_sheet_is_cut_up_and_its_pieces_are_given_roles_by_clicks(app, tmp_path):
    roles = ("mine", "0", "covered", *"12345678")
    sheet_of([tile(role, side=16) for role in roles], 11).save(tmp_path / "row.png")
    open_gallery(app).add(tmp_path / "row.png")
    adding = tried(app)
    assert (adding.pictures.side.get(), len(adding.pictures.tray.files)) == ("16", 11)
    for side, is_whole in (("8", False), ("16", True)):
        adding.pictures.side.set(side)
        adding.tk.call(adding.pictures.side["command"])
        assert (len(tried(app).pictures.tray.files) == 11) == is_whole
    for role in ("covered", *"012"):
        click_in_tray(adding, roles.index(role))
    add(app, "row")
    cells = app.services.skin.sprites("cells", 16)
    for role in ("covered", *"012"):
        assert cells[role].rgb == tile(role, side=16).convert("RGB").tobytes()


def test_the_part_of_an_installed_photograph_is_chosen_by_dragging(app, home):
    picture = Image.new("RGB", (300, 100), BLUE)
    picture.paste(RED, (200, 0, 300, 100))
    make_folder(home / "skins/sea", {"whole-board.png": encoded(picture)})
    window = open_gallery(app)
    click_card(window, len(BUNDLED))
    widget_with(window, "Edit…").invoke()
    widget_with(tried(app), "Photograph").invoke()
    canvas = tried(app).crop.canvas
    canvas.event_generate("<Button-1>", x=canvas.winfo_reqwidth() - 5, y=5)
    widget_with(tried(app), "Save").invoke()
    pump(app, lambda: not any(isinstance(each, SkinEditor) for each in dialogs(app)))
    cell = app.services.skin.scaled.cover((1, 1), 16).part(range(1), range(1))
    assert Image.frombytes("RGB", (16, 16), cell.rgb).getpixel((7, 7)) == pytest.approx(RED, abs=6)


def test_the_editors_pages_can_be_turned_in_any_order(app):
    widget_with(open_gallery(app), "Edit…").invoke()
    pages = {"Cells": "pressed", "Face and Counters": "digit-9", "Blocks": "block-i"}
    for page in chain.from_iterable(permutations(pages, 2)):
        widget_with(tried(app), page).invoke()
        shown = [button for button in tried(app).pictures.buttons if button.winfo_manager()]
        assert pages[page] in [str(button["value"]) for button in shown]
        assert {str(button["image"][0]) for button in shown} <= set(app.root.image_names())


def test_a_skin_is_recoloured_renamed_exported_and_removed(app, home, tmp_path, monkeypatch):
    monkeypatch.setattr(gallery, "ask_path", lambda *_: tmp_path / "out.zip")
    window = open_gallery(app)
    assert widget_with(window, "Remove…").instate(["disabled"])
    widget_with(window, "Edit…").invoke()
    widget_with(tried(app), "Colours").invoke()
    swatch = tried(app).colours.swatches["window"][0]
    colour = str(swatch["value"])
    swatch.invoke()
    add(app, "My Light")
    assert app.services.theme.palette.window == colour
    pump(app, lambda: widget_with(window, "Remove…").instate(["!disabled"]))
    widget_with(window, "Edit…").invoke()
    type_name(tried(app), "Night")
    add(app, "Night", "Save")
    assert app.services.settings.skin == "Night"
    widget_with(window, "Export…").invoke()
    pump(app, lambda: "out.zip" in window.note["text"])
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert colour.encode() in archive.read("skin.toml")
    widget_with(window, "Remove…").invoke()
    assert (home / "skins/Night").exists()
    widget_with(opened(app, Message), "Remove").invoke()
    assert list((home / "skins").iterdir()) == []
    assert app.services.skin.name == "light"


def test_the_keys_choose_a_picture_from_the_tray(app, tmp_path):
    files = {f"photo {n:02}.png": plain((n, 0, 0)) for n in range(40)}
    open_gallery(app).add(make_folder(tmp_path / "odd", files))
    adding = tried(app)
    adding.pictures.tray.focus_force()
    for name in ("End", "Left", "space"):
        key(adding.pictures.tray, name)
    assert adding.draft.files["covered"].name == "photo 38.png"
    assert 38 in adding.pictures.tray.in_view()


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


def test_a_copy_that_is_finished_after_the_gallery_has_closed_is_still_used(app):
    window = open_gallery(app)
    widget_with(window, "Edit…").invoke()
    tried(app).accept()
    window.close()
    pump(app, lambda: app.services.settings.skin == "My Light")
