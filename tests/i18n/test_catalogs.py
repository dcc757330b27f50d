import json
from collections import Counter
from string import Formatter

import pytest

from support.wording import SOURCE, source_texts
from sweeper import i18n
from sweeper.errors import FormatError

OTHERS = [language for language in i18n.LANGUAGES if language != "en"]


@pytest.fixture(scope="module")
def texts():
    return source_texts()


def fields(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", OTHERS)
def test_a_catalog_has_every_text_and_no_other(language, texts):
    catalog = i18n.read_catalog(language)
    assert {text: files for text, files in texts.items() if text not in catalog} == {}
    assert [text for text in catalog if text not in texts] == []


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_uses_the_values_of_its_text(language):
    catalog = i18n.read_catalog(language)
    assert {text: to for text, to in catalog.items() if fields(text) != fields(to)} == {}


@pytest.mark.parametrize("language", OTHERS)
def test_no_text_is_translated_twice(language):
    files = (SOURCE / "i18n" / language).glob("*.json")
    pairs = (
        pair for file in files for pair in json.loads(file.read_bytes(), object_pairs_hook=list)
    )
    assert [text for text, count in Counter(text for text, _to in pairs).items() if count > 1] == []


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


def test_an_error_is_explained_in_the_language_and_a_name_stays_text():
    error = FormatError("'{line}' is not a move", line="{0}\x1b").at(file="a/{b}.sweep", line=3)
    assert i18n.explain(error) == "{b}.sweep: line 3: '{0}\ufffd' is not a move"
    i18n.set_language("zh")
    assert i18n.explain(error) == "{b}.sweep：第 3 行：“{0}\ufffd”不是有效的一步"
