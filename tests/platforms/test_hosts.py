import errno
import plistlib
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from sweeper.platforms.hosts import Linux, MacOS, Windows


def test_a_closed_pipe_is_an_invalid_argument_on_windows_alone():
    closed = OSError(errno.EINVAL, "Invalid argument")
    assert [host.is_closed_pipe(closed) for host in (Windows(), Linux())] == [True, False]
    assert all(host.is_closed_pipe(BrokenPipeError()) for host in (Windows(), Linux(), MacOS()))
    assert not Windows().is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.sweep"))
    assert not Windows().is_closed_pipe(OSError(errno.ENOSPC, "No space left on device"))


@pytest.mark.parametrize(
    ("content", "language", "dark"),
    [
        ({"AppleLanguages": ["zh-Hans", "en"], "AppleInterfaceStyle": "Dark"}, "zh-Hans", True),
        ({"AppleLanguages": []}, "", False),
        (None, "", False),
    ],
)
def test_macos_keeps_its_choices_in_one_file(tmp_path, monkeypatch, content, language, dark):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    path = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    path.write_bytes(plistlib.dumps(content, fmt=plistlib.FMT_BINARY) if content else b"damaged")
    assert (MacOS().desktop_language(), MacOS().prefers_dark()) == (language, dark)


@pytest.mark.parametrize(("light", "dark"), [(0, True), (1, False), (None, False)])
def test_windows_keeps_its_look_in_the_registry(monkeypatch, light, dark):
    def query(_key, name):
        if light is None or name != "AppsUseLightTheme":
            raise FileNotFoundError
        return light, 4

    registry = SimpleNamespace(
        HKEY_CURRENT_USER=1, OpenKey=lambda *_: nullcontext(), QueryValueEx=query
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    assert Windows().prefers_dark() is dark


@pytest.mark.parametrize(
    ("scheme", "theme", "dark"),
    [
        ("prefer-dark", "Adwaita", True),
        ("default", "Mint-Y-Dark", True),
        ("default", "Yaru", False),
    ],
)
def test_linux_asks_the_desktop(monkeypatch, scheme, theme, dark):
    settings = {"color-scheme": scheme, "gtk-theme": theme, "icon-theme": "Papirus-Dark"}
    said = "".join(f"org.gnome.desktop.interface {k} '{v}'\n" for k, v in settings.items())
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=said.encode()))
    monkeypatch.delenv("GTK_THEME", raising=False)
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    assert Linux().prefers_dark() is dark
    monkeypatch.setenv("GTK_THEME", "Adwaita" if dark else "Adwaita:dark")
    assert Linux().prefers_dark() is not dark


def test_a_linux_desktop_without_gsettings_is_light(monkeypatch, tmp_path):
    monkeypatch.delenv("GTK_THEME", raising=False)
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "LXQt")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not Linux().prefers_dark()
