import gettext
import io
from string import Formatter

import catalogs
import polib
import pytest

from support.wording import source_texts
from sweeper import i18n
from sweeper.errors import FormatError

CATALOGS = pytest.mark.parametrize("path", sorted(i18n.FOLDER.glob("*.po")), ids=lambda p: p.stem)


@pytest.fixture(scope="module")
def texts():
    return source_texts()


def fields(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


@CATALOGS
def test_a_catalog_has_every_text_once_and_no_other(path, texts):
    catalog = polib.pofile(str(path), check_for_duplicates=True)
    keys = {(entry.msgid, entry.msgid_plural) for entry in catalog.translated_entries()}
    assert {text: files for text, files in texts.items() if text not in keys} == {}
    assert keys - set(texts) == set()


@CATALOGS
def test_a_translation_uses_the_values_of_its_text(path):
    for entry in polib.pofile(str(path)).translated_entries():
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        wanted = fields(entry.msgid_plural or entry.msgid)
        # A form for one thing may spell the count out.
        assert fields(forms[-1]) == wanted and all(fields(f) <= wanted | {"n"} for f in forms)


@CATALOGS
def test_the_compiled_catalog_is_current(path):
    def contents(data):
        return vars(gettext.GNUTranslations(io.BytesIO(data)))["_catalog"]

    compiled = polib.pofile(str(path)).to_binary()
    assert contents(path.with_suffix(".mo").read_bytes()) == contents(compiled), catalogs.__doc__


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB"}, "en"),
        ({"LANG": "en_US", "LANGUAGE": "zh_CN:en"}, "zh"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert i18n.system_language() == language


def test_plurals():
    assert [i18n.plural(n, "{n} click", "{n} clicks") for n in (1, 2)] == ["1 click", "2 clicks"]
    i18n.set_language("zh")
    assert i18n.plural(1, "{n} click", "{n} clicks") == "点击\xa01\xa0次"


def test_a_third_language_takes_only_a_catalog(made_up_language, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "xx_YY")
    i18n.set_language("")
    assert (i18n.languages(), i18n.language_name("xx")) == (["en", "xx"], "Xish")
    assert i18n._("New Game") == "ẌNew Game"
    clicks = [i18n.plural(n, "{n} click", "{n} clicks") for n in (1, 2, 5)]
    assert clicks == ["Ẍ1 click", "ẌẌ2 clicks", "ẌẌẌ5 clicks"]


def test_an_error_is_explained_in_the_language_and_a_name_stays_text():
    error = FormatError("'{line}' is not a move", line="{0}\x1b").at(file="a/{b}.sweep", line=3)
    assert i18n.explain(error) == "{b}.sweep: line 3: '{0}\ufffd' is not a move"
    i18n.set_language("zh")
    assert i18n.explain(error) == "{b}.sweep：第 3 行：“{0}\ufffd”不是有效的一步"
