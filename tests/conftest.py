from pathlib import Path

import pytest
from hypothesis import settings

from sweeper import i18n

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data directory and English, so that no test meets the real ones."""
    monkeypatch.setenv("SWEEPER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    i18n.set_language("en")
    return tmp_path / "home"


@pytest.fixture
def samples():
    """Other people's files, which are no part of the project."""
    if not SAMPLES.is_dir():
        pytest.skip("the sample files are not beside this checkout")
    return SAMPLES


@pytest.fixture
def made_up_language(tmp_path_factory, monkeypatch):
    """A catalog `xx` with three plural forms, which puts Ẍ before the English once per form."""
    import catalogs  # Only these tests need polib.

    path = tmp_path_factory.mktemp("catalogs") / "xx.po"
    catalogs.start(path)
    text = path.read_text(encoding="utf-8").replace("Name: xx", "Name: Xish")
    three_forms = "nplurals=3; plural=(n == 1 ? 0 : n == 2 ? 1 : 2)"
    path.write_text(text.replace("nplurals=2; plural=(n != 1)", three_forms), encoding="utf-8")
    catalog = catalogs.updated(path, catalogs.source_texts())
    for entry in catalog:
        if entry.msgid_plural:
            forms = (entry.msgid, entry.msgid_plural, entry.msgid_plural)
            entry.msgstr_plural = {i: "Ẍ" * (i + 1) + form for i, form in enumerate(forms)}
        else:
            entry.msgstr = "Ẍ" + entry.msgid
    catalogs.save(catalog, path)
    monkeypatch.setattr(i18n, "FOLDER", path.parent)
    return "xx"
