"""Which of our pictures another program's file may be, going by the words in its name."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sweeper.skins import names

# Programs use these words for each meaning.
_WORDS = {
    "tile": "tile tiles cell cells ceil square squares block box field grid button btn case spot"
    " slot",
    "covered": "covered cover closed close hidden hide unopened unopen unrevealed unclicked"
    " unpressed unchecked undiscovered unexplored untouched unselected concealed raised up"
    " masked facingdown facedown unknowntile uncleared",
    "normal": "plain normal default base idle regular standard initial",
    "open": "open opened revealed reveal uncovered discovered cleared clear exposed explored"
    " visible shown flat safe",
    "checked": "checked",
    "empty": "empty",
    "blank": "blank",
    "pressed": "pressed press down held pushed depressed sunken",
    "clicked": "clicked click",
    "flag": "flag flags flagged flaged",
    "mark": "mark marked marker",
    "question": "question questioned questionmark qmark maybe unsure uncertain query doubt",
    "unknown": "unknown",
    "mine": "mine mines bomb bombs landmine",
    "exploded": "exploded explode explosion exploding boom bang blast blasted blown detonated"
    " detonate hit triggered tripped fatal bombed",
    "red": "red",
    "wrong": "wrong wrongly false bad incorrect misflag misflagged mis miss missed mistake error"
    " cross crossed x invalid fake",
    "no": "no not",
    "number": "number numbers num nums n type count adjacent neighbour neighbours neighbor"
    " neighbors near nr",
    "digit": "digit digits led lcd time timer counter clock score display segment seg digital",
    "minus": "minus dash negative neg hyphen",
    "face": "face faces smiley smileys smily smilie smilies emoji emoticon",
    "smile": "smile smiling ready alive neutral ok",
    "playing": "play playing ongoing",
    "happy": "happy",
    "won": "won win winner winning cool sunglasses sunglass glasses shades victory success",
    "lost": "lost lose loose loss loser dead death die died sad cry fail failed gameover defeat"
    " end",
    "worried": "o oh ooh ohh oo uhoh wow gasp surprise surprised scared worried shock shocked"
    " nervous",
    # These say nothing about a picture.
    "": "minesweeper sweeper icon ic sprite spr game px on at with",
    # These mark a picture that we have no use for, however the rest of its name reads.
    "other": "hover hovered highlight highlighted shadow disabled hint level menu cursor bg"
    " background",
}
_MEANING = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_MEANING |= {word: str(number) for number, word in enumerate(_NUMBER_WORDS)}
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

# The meanings in a name stand for these pictures. Of two pictures, the second is meant when the
# file cannot be the first. Where two files could be one picture, the earlier line wins.
_READINGS = {
    "covered": "covered",
    "covered empty": "covered",
    "blank covered": "covered",
    "covered normal": "covered",
    "normal": "covered",
    "open": "0",
    "empty open": "0",
    "blank open": "0",
    "clicked empty": "0",
    "blank clicked": "0",
    "pressed": "pressed",
    "covered pressed": "pressed",
    "blank pressed": "pressed",
    "empty pressed": "pressed",
    "clicked covered": "pressed",
    "flag": "flag",
    "covered flag": "flag",
    "flag mine": "flag",
    "flag red": "flag",
    "flag mark": "flag",
    "question": "question",
    "mark question": "question",
    "covered question": "question",
    "mine question": "question",
    "mine": "mine",
    "mine open": "mine",
    "mine normal": "mine",
    "covered mine": "mine",
    "exploded mine": "exploded",
    "exploded": "exploded",
    "mine red": "exploded",
    "lost mine": "exploded",
    "flag wrong": "wrong-flag",
    "flag mine wrong": "wrong-flag",
    "mine wrong": "wrong-flag",
    "flag lost": "wrong-flag",
    "mark wrong": "wrong-flag",
    "wrong": "wrong-flag",
    "digit minus": "digit-minus",
    "minus number": "digit-minus",
    "minus": "digit-minus",
    "face smile": "face-ready",
    "face normal": "face-ready",
    "face playing": "face-ready",
    "face": "face-ready",
    "covered face": "face-ready",
    "smile": "face-ready",
    "face worried": "face-press",
    "worried": "face-press",
    "clicked face": "face-press",
    "face pressed": "face-press",
    "face won": "face-won",
    "smile won": "face-won",
    "won": "face-won",
    "face lost": "face-lost",
    "face wrong": "face-lost",
    "lost smile": "face-lost",
    "lost": "face-lost",
    "face happy": "face-ready face-won",
    "happy": "face-ready face-won",
    "clicked mine": "mine exploded",
    "mine pressed": "mine exploded",
    "mark": "flag question",
    "empty": "0 covered",
    "clicked": "0 pressed",
    "blank": "0 covered",
    # This may also be the tick of a menu.
    "checked": "0",
    "unknown": "covered question",
    "tile": "covered",
    "mine no": "wrong-flag",
}
_RANKS = {meanings: rank for rank, meanings in enumerate(_READINGS, 10)}
# These words may go with the number in an open cell. The likeliest comes first.
_BESIDE_NUMBER = (
    *("open", "", "number", "clicked", "checked", "pressed", "empty"),
    *("mine", "mine number"),
)
_MOODS = {"smile", "happy", "won", "lost", "worried"}


class Guess(NamedTuple):
    """A file, and the pictures that it may be. A lower rank is a surer match, and 0 is exact.

    `family` holds the words of the name that mean nothing to us, such as a theme's name.
    """

    file: str
    pictures: tuple[str, ...]
    rank: float
    family: str = ""


class _Name(NamedTuple):
    meanings: frozenset[str]
    number: int | None
    family: str


def guesses_by_name(files: Iterable[str], folder: str = "") -> list[Guess]:
    """What the pictures of one folder may be. `folder` is its name, if others lie beside it."""
    kind = _parse(_split(folder)).meanings & {"face", "digit"}
    found, others = [], {}
    for file in files:
        name = file.rpartition("/")[2]
        stem = names.stem_of(name)
        if stem in names.PICTURES and not (kind and stem in names.CELLS):
            found.append(Guess(file, (stem,), 0))
        else:
            others[file] = _split(name.rpartition(".")[0])
    parsed = {file: _parse(words) for file, words in _without_prefix(others).items()}
    parsed = {file: name._replace(meanings=name.meanings | kind) for file, name in parsed.items()}
    series: dict[_Name, set[int]] = {}
    for read in parsed.values():
        if read.number is not None:
            series.setdefault(read._replace(number=None), set()).add(read.number)
    # Numbers that run up to 9 are the counter's, if others are there for the cells.
    has_cells = any(guess.pictures == ("1",) for guess in found) or any(
        9 not in numbers and len(numbers) > 5 for numbers in series.values()
    )
    for file, read in parsed.items():
        numbers = series.get(read._replace(number=None), set())
        if guess := _guess(file, read, numbers, has_cells):
            found.append(guess)
    moods = {guess.pictures for guess in found if guess.pictures[0] in names.FACES}
    # A lone "win" or "lost" is more often a banner than a face.
    return [
        guess
        for guess in found
        if len(moods) > 1 or not guess.rank or not _is_bare_mood(parsed[guess.file])
    ]


def _is_bare_mood(name: _Name) -> bool:
    return bool(name.meanings) and name.meanings <= _MOODS - {"smile"}


def _split(stem: str) -> list[str]:
    """The words of a name, without the sizes that it states."""
    for pattern, word in _PHRASES.items():
        stem = re.sub(pattern, word, stem, flags=re.IGNORECASE)
    stem = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", stem).lower()
    parts = re.findall(r"(?:^|(?<=[_ ]))-[0-9]+|[0-9]+|[^\W\d_]+", stem)
    return [word for part in parts for word in _unglued(part[:40])]


@lru_cache(maxsize=4096)
def _unglued(text: str) -> tuple[str, ...]:
    """Words that were written as one, as in "bombflagged". Only the first may be unknown."""
    if text in _MEANING:
        return (text,)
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


def _without_prefix(files: Mapping[str, list[str]]) -> Mapping[str, list[str]]:
    """Drop the first words that every name has, as in "win_1", "win_flag" and "win_mine"."""
    firsts = {words[0] if words else "" for words in files.values()}
    if len(files) < 5 or len(firsts) > 1 or _MEANING.get(min(firsts)) in ("face", "digit", "other"):
        return files
    if sum(not word.isdigit() for words in files.values() for word in words[1:2]) < 2:
        return files
    return _without_prefix({file: words[1:] or words for file, words in files.items()})


def _parse(words: Iterable[str]) -> _Name:
    meanings, numbers, unknown = set(), [], []
    for word in words:
        meaning = _MEANING.get(word, word if word.isascii() and word.isdigit() else None)
        if meaning is None:
            unknown.append(word)
        elif not meaning.isdigit():
            meanings.add(meaning)
        elif int(meaning) < 10:
            numbers.append(int(meaning))
        else:
            unknown.append(word)
    unknown += [str(number) for number in numbers if number != numbers[-1]]
    return _Name(frozenset(meanings - {""}), numbers[-1] if numbers else None, " ".join(unknown))


def _guess(file: str, name: _Name, series: set[int], has_cells: bool) -> Guess | None:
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
    if meanings not in _READINGS:
        return None
    rank = 2 * _RANKS[meanings] + (name.number is not None)
    return Guess(file, tuple(_READINGS[meanings].split()), rank, name.family)


def assign(found: Iterable[Guess]) -> dict[str, str]:
    """The file for each picture. Where two names fit equally well, neither is taken."""
    files: dict[str, Guess] = {}
    doubtful = set()
    for guess in sorted(found, key=lambda guess: (guess.rank, names.preference(guess.file))):
        for picture in guess.pictures:
            rival = files.setdefault(picture, guess)
            if rival.rank == guess.rank:
                if guess.rank >= 1 and _words_of(rival) != _words_of(guess):
                    doubtful.add(picture)
                break
    return {picture: guess.file for picture, guess in files.items() if picture not in doubtful}


def _words_of(guess: Guess) -> list[str]:
    """The words that tell a file from its copies in other sizes and formats."""
    words = _split(guess.file.rpartition("/")[2].rpartition(".")[0])
    return [word for word in words if _MEANING.get(word) not in ("", "tile")]
