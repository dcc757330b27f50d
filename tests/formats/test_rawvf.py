import pytest

from support import replay_files as made
from support.replay_files import EVENTS, GAME, OUTCOME, at, click, outcome
from sweeper.errors import FormatError
from sweeper.formats import rawvf
from sweeper.mines import tiles

TEXT = made.rawvf(Player="王嘉宁").decode()


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("gbk", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n", " \t\n\n  ")),
        TEXT.replace("0.000 start", "0.000 mv 1 1").encode(),
        TEXT.upper().encode(),
        TEXT.rstrip().encode(),
        TEXT.replace("Events:\n", "").replace("Mines: 10\n", "").encode(),
        TEXT.replace(".", ",").encode(),
        TEXT.replace(")", ") (l r)").encode(),
        TEXT.replace(" ", "\t").encode(),
        TEXT.replace("Board:", "Skin: a: b\nno colon\nBoard:").encode(),
    ],
    ids=lambda _data: "",
)
def test_text_as_people_save_it(data):
    game = rawvf.read(data)
    assert outcome(game) == OUTCOME
    assert game.record.header["player"] == "王嘉宁"


def test_times_before_the_start_and_clocks_that_step_back():
    early = [(-376, "rc", *at(6, 6)), (-317, "rr", *at(6, 6))]
    events = [*early, *EVENTS[:-1], (2503, "mv", *at(7, 7)), (2501, "lr", *at(7, 7))]
    game = rawvf.read(made.rawvf(GAME._replace(events=events)))
    assert outcome(game) == ("won", 2503, (2, 2, 1))


def test_times_are_rounded():
    assert rawvf.read(TEXT.replace("2.500", "4.015").encode()).time_ms == 4015


def test_a_file_may_stop_anywhere_among_the_events():
    whole = made.rawvf()
    assert outcome(rawvf.read(whole[: whole.index(b"2.400") + 15])) == ("playing", 2000, (1, 1, 1))


def test_square_size():
    events = [(time, kind, 2 * x, 2 * y) for time, kind, x, y in EVENTS]
    assert outcome(rawvf.read(made.rawvf(GAME._replace(events=events), SquareSize=32))) == OUTCOME


@pytest.mark.parametrize(
    ("header", "switch", "tile"),
    [
        ({}, "", tiles.COVERED),
        ({"Marks": "ON"}, "", tiles.QUESTION),
        ({"QuestionMarks": "On"}, "", tiles.QUESTION),
        ({"Marks": "Off"}, "0.000 mt", tiles.QUESTION),
        ({"Marks": "On"}, "0.000 mt 9 9 (999 999)", tiles.COVERED),
    ],
)
def test_question_marks(header, switch, tile):
    data = made.rawvf(GAME._replace(events=click(0, "r", 0, 1) * 2), **header)
    assert rawvf.read(data.replace(b"0.000 start", switch.encode())).tile((0, 1)) == tile


def test_super_click():
    events = [event for event in EVENTS if event[0] not in (950, 1010)]
    assert outcome(rawvf.read(made.rawvf(GAME._replace(events=events), SuperClick="On"))) == OUTCOME
    assert rawvf.read(made.rawvf(GAME._replace(events=events))).state == "playing"


@pytest.mark.parametrize(
    "rule", ["Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag"]
)
def test_other_rules_are_refused_by_name(rule):
    assert outcome(rawvf.read(made.rawvf(**{rule: "Off"}))) == OUTCOME
    with pytest.raises(FormatError, match=rule):
        rawvf.read(made.rawvf(**{rule.lower(): "on"}))


def test_lives():
    assert outcome(rawvf.read(made.rawvf(Lives=1))) == OUTCOME
    with pytest.raises(FormatError, match="Lives"):
        rawvf.read(made.rawvf(Lives=3))


@pytest.mark.parametrize(
    ("modes", "practice", "no_guess"),
    [
        ("Classic|Density|Other|Long|Racing|Classic (no hints)|Unhinted|Non-NG", False, False),
        ("UPK|Lucky|cheat|Cheat (hinted)|Classic, hints|upk/density|Weak Guessable", True, False),
        ("No Guess|Classic NG|no-guess|NoGuess|NO_GUESSING|ClassicNG|StrongSolvable", False, True),
        ("No Guess (hinted)|NG UPK|Cheat+noguess", True, True),
    ],
)
def test_a_mode_is_read_by_its_words(modes, practice, no_guess):
    for mode in modes.split("|"):
        game = rawvf.read(made.rawvf(Mode=mode))
        assert (bool(game.help), game.difficulty.no_guess) == (practice, no_guess), mode


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Width: 8\n", "", "no 'Width'"),
        ("Width: 8", "Width: eight", "'eight', not a number"),
        ("Width: 8", "Width: 9", "line 8: .* does not fit"),
        ("Height: 8", "Height: 7", "line 15: .* does not fit"),
        ("Height: 8", "Height: 9", "line 16: 'Events:' does not fit"),
        ("0.500 rc 1 0 (21 9)", "0.500 rc 1 0", "line 24: .* not a mouse event"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(FormatError, match=message):
        rawvf.read(TEXT.replace(old, new).encode())
