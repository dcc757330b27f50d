import os
from types import SimpleNamespace

import pytest

from sweeper.platforms import aqua, win32, x11

X11, WINDOWS, MAC = (system(None, 8.6) for system in (x11.X11, win32.Win32, aqua.Aqua))
X11_9, WINDOWS_9, MAC_9 = (system(None, 9.0) for system in (x11.X11, win32.Win32, aqua.Aqua))


@pytest.mark.parametrize("system", [X11, WINDOWS, MAC, X11_9, WINDOWS_9, MAC_9])
def test_only_tk_8_on_macos_swaps_the_middle_and_right_buttons(system):
    swapped = ["left", "right", "middle", None]
    usual = ["left", "middle", "right", None]
    assert [system.buttons.get(n) for n in (1, 2, 3, 4)] == (swapped if system == MAC else usual)


def test_mod1_is_the_command_key_on_macos_alone():
    assert MAC.key("n", 45 << 24, 0x8).shortcut == "Mod+n"
    assert MAC.key("n", 45 << 24, 0x4).shortcut == "n"
    assert WINDOWS.key("n", 78, 0x8).shortcut == "n"  # Num Lock
    assert WINDOWS.key("n", 78, 0x8 | 0x4).shortcut == "Mod+n"
    assert X11.key("n", 57, 0x8).shortcut == "Alt+n"
    assert X11.key("n", 57, 0x10 | 0x2 | 0x4).shortcut == "Mod+n"  # Num Lock and Caps Lock
    assert (MAC.label("Mod+plus"), X11.label("Mod+n"), X11.label("F2")) == ("Cmd++", "Ctrl+N", "F2")
    assert [MAC.click_modifier(state) for state in (0, 1, 4)] == ["", "shift", "control"]


@pytest.mark.parametrize(
    ("system", "keysym", "keycode", "name"),
    [
        (X11, "F", 41, "f"),
        (X11, "Cyrillic_a", 41, "f"),
        (X11_9, "а", 41, "f"),
        (X11, "u", 41, "u"),  # Dvorak goes by the letter.
        (X11, "ampersand", 10, "1"),
        (X11, "comma", 58, "comma"),
        (X11, "semicolon", 58, "m"),
        (X11, "equal", 21, "plus"),
        (X11, "KP_Enter", 104, "Return"),
        (X11, "F2", 68, "F2"),
        (WINDOWS, "??", 70, "f"),
        (WINDOWS, "Left", 37, "Left"),
        (MAC, "Cyrillic_a", 3 << 24 | 0x430, "f"),
        (MAC, "parenleft", 23 << 24 | 0x28, "5"),
        (MAC, "Shift_L", 0, "Shift_L"),
        (MAC, "Left", 0, "Left"),
    ],
)
def test_keys_have_one_name_under_any_layout(system, keysym, keycode, name):
    assert system.key(keysym, keycode, 0).name == name


def test_wheels_and_touchpads():
    assert X11.wheel_events() == ("<MouseWheel>", "<Button-4>", "<Button-5>")
    assert X11_9.wheel_events() == WINDOWS.wheel_events() == ("<MouseWheel>",)
    assert [X11.wheel(4, 0, 0), X11.wheel(5, 0, 1)] == [(0, -1), (1, 0)]
    assert [WINDOWS.wheel("??", -60, 0), MAC.wheel("??", 4, 0)] == [(0, 0.5), (0, -1)]
    assert MAC_9.wheel("??", 120, 0) == (0, -1)
    assert (MAC.has_touchpad_events, MAC_9.has_touchpad_events) == (False, True)
    assert MAC_9.touchpad(3 << 16 | 0xFFFE) == (-3 / 48, 2 / 48)
    assert MAC_9.touchpad(-1 << 16 | 5) == (1 / 48, -5 / 48)
    # Windows sends a swipe in the units of its wheel.
    assert WINDOWS_9.touchpad(60) == WINDOWS_9.wheel("??", 60, 0) == (0, -0.5)


def test_scaling():
    assert (MAC.font_size, round(MAC_9.font_size * 4 / 3)) == (13, 13)
    assert [X11.scale(96, width) for width in (7, 8, 17)] == [1, 1, 2]
    assert (WINDOWS.scale(144, 8), MAC.scale(144, 16)) == (1.5, 1)


@pytest.mark.parametrize(
    ("patch_level", "darwin", "loses"),
    [("8.6.12", 23, True), ("8.6.12", 22, False), ("8.6.13", 24, False), ("9.0b3", 24, False)],
)
def test_an_old_tk_loses_clicks_from_macos_14_on(monkeypatch, patch_level, darwin, loses):
    monkeypatch.setattr(os, "uname", lambda: SimpleNamespace(release=f"{darwin}.1.0"), False)
    assert MAC.loses_clicks(patch_level) is loses
    assert not WINDOWS.loses_clicks(patch_level)


def test_menus_spell_a_key_as_their_tk_needs_it():
    assert [s.accelerator("Escape") for s in (X11, WINDOWS, MAC)] == ["Esc", "Esc", "Escape"]
