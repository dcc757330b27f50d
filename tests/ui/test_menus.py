from support.window import choose, dialogs, key, menu_item, widget_with


def listed(app):
    items = (item for menu in app.menus for item in menu.items())
    return [item.label for item in items if item and item.listed]


def test_the_menus_stay_short_and_name_nothing_twice(app):
    labels = listed(app)
    assert len(set(labels)) == len(labels) <= 46


def test_a_key_works_although_its_item_is_not_listed(app):
    key(app.root, "m")
    assert (app.services.settings.flag_mode, "Flag Mode" in listed(app)) == (True, False)


def test_a_preference_goes_back_to_the_systems_skin(app):
    choose(app, "Garden")
    choose(app, "Preferences…")
    widget_with(dialogs(app)[0], "Light or dark skin, as the system is set").invoke()
    assert (app.services.settings.skin, menu_item(app, "Garden").checked) == ("", False)
    assert app.services.skin.name in ("light", "dark")


def test_a_shortcut_key_does_not_look_for_the_entry_in_the_system_menu(app, monkeypatch):
    looks = []
    monkeypatch.setattr("sweeper.desktop.is_in_menu", lambda: looks.append("look"))
    key(app.root, "3")
    assert (app.screen.game.difficulty.level, looks) == ("expert", [])
    choose(app, "New Game")
    assert looks == ["look"]
