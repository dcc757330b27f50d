"""Guesses from the words in its name which of our pictures another program's file may be."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sweeper.skins import names
from sweeper.skins.files import File, Roles

# Programs use these words for each meaning. `_forms` adds their plurals and participles.
_WORDS = {
    "tile": "tile cell ceil square block box field grid button btn case spot slot",
    "covered": "cover close hidden hide conceal raised up mask facedown untouched unselected",
    "normal": "plain normal default base idle regular standard initial",
    "open": "open reveal uncover discover clear exposed explored visible shown flat safe",
    "checked": "checked",
    "empty": "empty",
    "blank": "blank",
    "pressed": "press down held pushed depressed sunken",
    "clicked": "click",
    "flag": "flag flagged",
    "mark": "mark marker",
    "question": "question qmark maybe unsure uncertain query doubt",
    "unknown": "unknown",
    "mine": "mine bomb landmine",
    "exploded": "explode explosion boom bang blast blown detonate hit triggered tripped fatal"
    " bombed",
    "red": "red",
    "wrong": "wrong wrongly false bad incorrect mis miss mistake error cross x invalid fake",
    "no": "no not",
    "number": "number num nums n type count adjacent neighbour neighbor near nr",
    "digit": "digit digital led lcd time timer counter clock score display segment seg",
    "minus": "minus dash negative neg hyphen",
    "face": "face smiley smily smilie emoji emoticon",
    "smile": "smile ready alive neutral ok",
    "playing": "play ongoing",
    "happy": "happy",
    "won": "won win winner winning cool sunglass sunglasses glasses shades victory success",
    "lost": "lost lose loose loss loser dead death die died sad cry fail defeat end",
    "worried": "o oh ooh ohh oo wow gasp surprise scared worried shock nervous",
    # These say nothing about a picture.
    "": "sweeper icon ic sprite spr game px on at with",
    # These mark a picture that we have no use for, however the rest of its name reads.
    "other": "hover highlight shadow disabled hint level menu cursor bg background",
}


def _forms(word: str) -> list[str]:
    """The forms of a short word would be found by chance inside other words."""
    stem = word.removesuffix("e")
    return [word + "s", stem + "ed", stem + "ing"] if len(word) > 3 else []


_LISTED = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_MEANING = {form: meaning for word, meaning in _LISTED.items() for form in _forms(word)} | _LISTED
_OPENED = ("open", "clicked", "pressed", "checked")
_MEANING |= {"un" + word: "covered" for word, meaning in _MEANING.items() if meaning in _OPENED}
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_MEANING |= {word: str(n) for n, spelt in enumerate(_NUMBER_WORDS) for word in (spelt, str(n))}
# These are replaced in a name before it is split into words.
_PHRASES = {
    r"\d+x\d+|@\dx|\d+px|\.(png|gif|bmp|jpg)$": " ",
    r"(7|seven)[-_ ]?seg(ment)?": " digit ",
    r"(?<=[a-z])_?-$": " minus",
    r"facing[-_ ]?down": "covered",
    r"game[-_ ]?over": "lost",
    r"uh[-_ ]?oh": "worried",
    r"not[-_ ]?sure": "unsure",
    r"mine[-_ ]?sweeper": " ",
}

# A picture is known by any one of these groups of meanings, and the earlier ones are surer.
# Of two pictures, the second is meant when the file cannot be the first.
_READINGS = {
    "covered": "covered, covered empty, blank covered, covered normal, normal",
    "0": "open, empty open, blank open, clicked empty, blank clicked",
    "pressed": "pressed, covered pressed, blank pressed, empty pressed, clicked covered",
    "flag": "flag, covered flag, flag mine, flag red, flag mark",
    "question": "question, mark question, covered question, mine question",
    "mine": "mine, mine open, mine normal, covered mine",
    "exploded": "exploded mine, exploded, mine red, lost mine",
    "wrong-flag": "flag wrong, flag mine wrong, mine wrong, flag lost, mark wrong, wrong, mine no",
    "digit-minus": "digit minus, minus number, minus",
    "face-ready": "face smile, face normal, face playing, face, covered face, smile",
    "face-press": "face worried, worried, clicked face, face pressed",
    "face-won": "face won, smile won, won",
    "face-lost": "face lost, face wrong, lost smile, lost",
    "face-ready face-won": "face happy, happy",
    "mine exploded": "clicked mine, mine pressed",
    "flag question": "mark",
    "0 covered": "empty, blank",
    "0 pressed": "clicked",
    "covered question": "unknown",
}
_PICTURES = {
    meanings: tuple(pictures.split())
    for pictures, groups in _READINGS.items()
    for meanings in groups.split(", ")
}
# These are the least sure of all. "checked" may also be the tick of a menu.
_PICTURES |= {"checked": ("0",), "tile": ("covered",)}
_RANKS = {meanings: rank for rank, meanings in enumerate(_PICTURES, 10)}
# These words may go with the number in an open cell. The likeliest comes first.
_BESIDE_NUMBER = (
    *("open", "", "number", "clicked", "checked", "pressed", "empty"),
    *("mine", "mine number"),
)
_VAGUE = ("tile", "normal", "empty", "blank")
_MOODS = {"happy", "won", "lost", "worried"}
_PICTURE_LIKE = (".ico", ".psd", ".xcf", ".heic", ".ase")


class Guess(NamedTuple):
    """A file may be one of these pictures. A lower rank is a surer match, and 0 is exact.

    `family` holds the words of the name that mean nothing to us, such as a theme's name.
    """

    file: File
    pictures: tuple[str, ...]
    rank: float
    family: str = ""
    is_vague: bool = False
    """A name such as "tile" or "blank" does not say whether the cell is covered or open."""


class _Name(NamedTuple):
    meanings: frozenset[str]
    number: int | None
    family: str


def guesses_by_name(files: Iterable[File], folder: str = "") -> list[Guess]:
    """Guess at the pictures of one folder. `folder` is its name, if others lie beside it."""
    kind = _parse(_split(folder)).meanings & {"face", "digit"}
    exact, others = [], {}
    for file in files:
        stem = names.stem_of(file.base)
        if stem in names.PICTURES and not (kind and stem in names.CELLS):
            exact.append(Guess(file, (stem,), 0))
        else:
            others[file] = _split(file.base.rpartition(".")[0])
    parsed = {file: _parse([*words, *kind]) for file, words in _without_prefix(others).items()}
    series: dict[_Name, set[int]] = defaultdict(set)
    for name in parsed.values():
        if name.number is not None:
            series[name._replace(number=None)].add(name.number)
    # Numbers that run up to 9 are the counter's, if others are there for the cells.
    has_cells = any(guess.pictures == ("1",) for guess in exact) or any(
        9 not in numbers and len(numbers) > 5 for numbers in series.values()
    )
    guessed = (_guess(f, n, series[n._replace(number=None)], has_cells) for f, n in parsed.items())
    found = [*exact, *filter(None, guessed)]
    if len({guess.pictures for guess in found if guess.pictures[0] in names.FACES}) > 1:
        return found
    # A lone "win" or "lost" is more often a banner than a face.
    banners = {file for file, name in parsed.items() if name.meanings and name.meanings <= _MOODS}
    return [guess for guess in found if guess.file not in banners]


def _split(stem: str) -> list[str]:
    """Split a name into words, without the sizes that it states."""
    for pattern, word in _PHRASES.items():
        stem = re.sub(pattern, word, stem, flags=re.IGNORECASE)
    stem = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", stem).lower()
    parts = re.findall(r"(?:^|(?<=[_ ]))-[0-9]+|[0-9]+|[^\W\d_]+", stem)
    words, has_digits = [], any(map(str.isdigit, parts))
    for part in parts:
        pieces = _unglued(part[:40])
        # The number in "stone3" is 3, and not "one".
        words += [part] if has_digits and pieces[-1] in _NUMBER_WORDS else list(pieces)
    return words


@lru_cache(maxsize=4096)
def _unglued(text: str) -> tuple[str, ...]:
    """Part words that were written as one, as in "bombflagged". The first may be unknown."""
    for start in range(len(text) - 2):
        # "un" would turn the meaning of what follows around.
        if not text[:start].endswith("un") and (words := _known_words(text[start:])):
            return (text[:start], *words) if start else words
    return (text,)


def _known_words(text: str) -> tuple[str, ...] | None:
    if text in _MEANING:
        return (text,)
    for end in range(len(text) - 2, 1, -1):
        if text[:end] in _MEANING and (rest := _known_words(text[end:])):
            return (text[:end], *rest)
    return None


def _without_prefix(files: Mapping[File, list[str]]) -> Mapping[File, list[str]]:
    """Drop the first words that every name has, as in "win_1", "win_flag" and "win_mine"."""
    firsts = {words[0] if words else "" for words in files.values()}
    if len(files) < 5 or len(firsts) > 1 or _MEANING.get(min(firsts)) in ("face", "digit", "other"):
        return files
    if sum(not word.isdigit() for words in files.values() for word in words[1:2]) < 2:
        return files
    return _without_prefix({file: words[1:] or words for file, words in files.items()})


def _parse(words: list[str]) -> _Name:
    meanings = [_MEANING.get(word.lstrip("0") or "0") for word in words]
    numbers = [int(each) for each in meanings if each and each.isdigit()]
    known = frozenset(each for each in meanings if each and not each.isdigit())
    unknown = [word for word, meaning in zip(words, meanings, strict=True) if meaning is None]
    unknown += [str(number) for number in numbers if number != numbers[-1]]
    return _Name(known, numbers[-1] if numbers else None, " ".join(unknown))


def _guess(file: File, name: _Name, series: set[int], has_cells: bool) -> Guess | None:
    """`series` holds the numbers of all the files that are named like this one."""
    meanings = " ".join(sorted(name.meanings - {"tile"}))
    if name.number is not None:
        is_counter = meanings in ("digit", "digit number")
        if is_counter and not has_cells and series >= set(range(1, 9)) and 9 not in series:
            return Guess(file, (str(name.number),), 9, name.family)
        if is_counter or (has_cells and series >= {0, 9} and meanings in ("", "number")):
            return Guess(file, (f"digit-{name.number}",), 1 if is_counter else 2, name.family)
        if meanings in _BESIDE_NUMBER and ("mine" not in meanings or len(series) > 5):
            rank = 1 + _BESIDE_NUMBER.index(meanings)
            return Guess(file, (str(name.number),), rank, name.family) if name.number < 9 else None
        # "flag1" is a flag, but nothing says which of "face1" and "face2" is which.
        if len(series) > 1:
            return None
    if not meanings and name.meanings:
        meanings = "tile"
    if meanings not in _PICTURES:
        return None
    rank = 2 * _RANKS[meanings] + (name.number is not None)
    return Guess(file, _PICTURES[meanings], rank, name.family, meanings in _VAGUE)


def assign(found: Iterable[Guess]) -> Roles:
    """Choose the file for each picture. Where two names fit equally well, neither is taken."""
    files: dict[str, Guess] = {}
    doubtful = set()
    for guess in sorted(found, key=lambda guess: (guess.rank, names.preference(guess.file.name))):
        for picture in guess.pictures:
            rival = files.setdefault(picture, guess)
            if rival.rank == guess.rank:
                if guess.rank >= 1 and _words_of(rival) != _words_of(guess):
                    doubtful.add(picture)
                break
    return {picture: guess.file for picture, guess in files.items() if picture not in doubtful}


def _words_of(guess: Guess) -> list[str]:
    """These words tell a file from its copies in other sizes and formats."""
    words = _split(guess.file.base.rpartition(".")[0])
    return [word for word in words if _MEANING.get(word) not in ("", "tile")]


def closest(word: str, choices: Iterable[str], likeness: float = 0.75) -> str | None:
    return next(iter(difflib.get_close_matches(word.lower(), choices, 1, likeness)), None)


def picture_meant(file: str) -> str | None:
    """Return the file name under which this one would be used, if it looks misspelt."""
    name = file.rpartition("/")[2]
    if not (names.is_picture(name) or name.lower().endswith(_PICTURE_LIKE)):
        return closest(name, [names.MANIFEST]) if "toml" in name.lower() else None
    stem = re.sub(r"-*(copy|\(\d+\)|副本)$", "", names.stem_of(name))
    # In the names of digits and blocks, one letter is all that tells the pictures apart.
    choices = [p for p in names.PICTURES if len(p.split("-")[-1]) > 1 or p[-2:] == stem[-2:]]
    meant = closest(stem, choices, 0.82)
    suffix = name[name.rindex(".") :].lower() if names.is_picture(name) else ".png"
    return meant and meant + suffix
