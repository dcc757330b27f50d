"""Bring the translation catalogs up to date with the source, and compile them.

.venv-tests/bin/python tests/catalogs.py          every language
.venv-tests/bin/python tests/catalogs.py fr       also start a catalog for French
"""

import re
import sys

import polib

from support.wording import SOURCE, source_texts

NEW_HEADER = {
    "Project-Id-Version": "Sweeper",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}


def start(path):
    catalog = polib.POFile()
    catalog.metadata = NEW_HEADER | {"Language": path.stem, "X-Language-Name": path.stem}
    catalog.save(str(path), newline="\n")


def updated(path, texts):
    """A catalog with an entry for each of the texts and no other, keeping its translations."""
    catalog = polib.pofile(str(path), wrapwidth=100)
    forms = int(re.search(r"nplurals=(\d+)", catalog.metadata["Plural-Forms"])[1])
    known = {(entry.msgid, entry.msgid_plural): entry for entry in catalog}
    catalog.clear()
    for (one, many), files in texts.items():
        blank = dict.fromkeys(range(forms), "") if many else {}
        entry = known.get((one, many))
        entry = entry or polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural=blank)
        entry.occurrences = [(file, "") for file in sorted(files)]
        catalog.append(entry)
    return catalog


def save(catalog, path):
    catalog.save(str(path), newline="\n")
    catalog.save_as_mofile(str(path.with_suffix(".mo")))


if __name__ == "__main__":
    folder, texts = SOURCE / "i18n", source_texts()
    for language in sys.argv[1:]:
        if not (folder / f"{language}.po").exists():
            start(folder / f"{language}.po")
    for path in sorted(folder.glob("*.po")):
        catalog = updated(path, texts)
        save(catalog, path)
        print(f"{path.name}: {len(catalog.untranslated_entries())} texts to translate")
