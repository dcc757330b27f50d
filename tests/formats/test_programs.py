"""What is peculiar to each binary format."""

import pytest

from support import replay_files as made
from support.replay_files import EVENTS, GAME, OUTCOME, Script, at, click, outcome
from sweeper.errors import FormatError
from sweeper.formats import avf, evf, mbf, mvf, rmv
from sweeper.mines import tiles

TWICE_MARKED = GAME._replace(
    events=[
        *click(0, "l", 3, 1),
        *click(100, "r", 0, 1),
        *click(200, "r", 0, 1),
        *click(300, "l", 5, 5),
    ]
)


@pytest.mark.parametrize("marks", [True, False])
@pytest.mark.parametrize(
    ("module", "make"), [(avf, made.avf), (rmv, made.rmv), (mvf, made.mvf), (mvf, made.old_mvf)]
)
def test_question_marks_follow_the_file(module, make, marks):
    game = module.read(make(TWICE_MARKED, marks=marks))
    assert game.tile((0, 1)) == (tiles.QUESTION if marks else tiles.COVERED)
    assert game.state == "lost"


def test_evf_never_has_question_marks():
    assert evf.read(made.evf(TWICE_MARKED)).tile((0, 1)) == tiles.COVERED


@pytest.mark.parametrize("col", [0, 20, 40, 79])
def test_avf_finds_a_first_click_anywhere_on_a_wide_board(col):
    game = avf.read(made.avf(Script(3, 80, [(2, 2)], click(0, "l", 0, col)), check=b"\3\0\1\3\1\1"))
    assert game.difficulty[:3] == (3, 80, 1)
    assert [move.args for move in game.record.moves if move.kind == "open"] == [(0, col)]
    assert game.record.header["date"] == "2022-10-18T20:15:35"


def test_avf_shift_chords_middle_chords_and_long_games():
    start = [*click(0, "l", 3, 1), *click(500, "r", 0, 1), (600, "mv", -20, 300)]
    for chord in (click(900, "m", 1, 0), [(900, "sc", *at(1, 0)), (900, "lr", *at(1, 0))]):
        script = GAME._replace(events=[*start, *chord, *click(300_120, "l", 7, 7)])
        game = avf.read(made.avf(script, codes={"lr": 21, "mr": 193}))
        assert outcome(game) == ("won", 300_120, (2, 1, 1))


def test_avf_takes_arbiters_prompt_for_no_name():
    assert "player" not in avf.read(made.avf(name=b"Anonymous! Press F5 for Setup")).record.header


def test_an_unknown_event_is_refused():
    with pytest.raises(FormatError, match="unknown code 77"):
        avf.read(made.avf(codes={"rr": 77}))


@pytest.mark.parametrize(("version", "size"), [(1, 16), (2, 24)])
def test_rmv_early_flags_stand_and_count(version, size):
    game = rmv.read(made.rmv(version=version, size=size, flags=[(6, 5), (7, 4)]))
    assert outcome(game) == ("won", 2500, (2, 3, 1))
    assert game.tile((6, 5)) == game.tile((7, 4)) == tiles.FLAG


def test_rmv_short_steps_add_to_the_last_event():
    steps = [(0, "lc", 20, 50), (0, "lr", 20, 50), (100, "mv", 27, 42), (300, "mv", 19, 49)]
    data = made.rmv(GAME._replace(events=steps))
    assert b"\x1c\x64\x78\x1c\xc8\x87" in data
    game = rmv.read(data)
    assert (game.pointer, game.time_ms, game.state) == ((19, 49), 300, "playing")


def test_rmv_names():
    header = rmv.read(
        made.rmv(names=[b"", b"nick"], entries={b"clone_name": b"Mine"})
    ).record.header
    assert (header["player"], header["program"]) == ("nick", "Mine")
    assert "player" not in rmv.read(made.rmv(names=[])).record.header


def test_newer_versions_are_refused():
    with pytest.raises(FormatError, match="version 3"):
        rmv.read(b"*rmv\0\3" + made.rmv()[6:])
    with pytest.raises(FormatError, match="after 4"):
        evf.read(b"\5" + made.evf()[1:])
    with pytest.raises(FormatError, match="release of Minesweeper Clone"):
        mvf.read(made.mvf(year="9"))


@pytest.mark.parametrize(("module", "make"), [(rmv, made.rmv), (evf, made.evf)])
def test_modes(module, make):
    games = [module.read(make(mode=mode)) for mode in range(11)]
    assert [mode for mode, game in enumerate(games) if game.help == ["loaded"]] == [
        1,
        2,
        7,
        8,
        9,
        10,
    ]
    assert [mode for mode, game in enumerate(games) if game.difficulty.no_guess] == [5, 6]
    for mode in (11, 13, 16, 17):
        with pytest.raises(FormatError, match=f"mode {mode}"):
            module.read(make(mode=mode))


def test_an_evf_win_with_aids_is_practice():
    assert evf.read(made.evf(summary=0x80)).help == ["loaded"]


def test_the_result_in_a_header_is_not_believed():
    assert evf.read(made.evf(TWICE_MARKED, summary=0xE0)).state == "lost"


def test_mvf_modes_and_a_day_of_zero():
    assert [mvf.read(made.mvf(mode=mode)).help for mode in (2, 3, 4)] == [
        [],
        ["loaded"],
        ["loaded"],
    ]
    assert "date" not in mvf.read(made.mvf(year="7", day=0)).record.header


@pytest.mark.parametrize("year", "57")
@pytest.mark.parametrize("key", [0, 1, 999, 65535, *range(37712, 37730)])
def test_mvf_keys_among_them_those_that_round_up_to_nine_digits(key, year):
    assert outcome(mvf.read(made.mvf(key=key, year=year))) == OUTCOME


def test_mvf_time_counts_from_the_opening_release():
    late = [EVENTS[0], (10, *EVENTS[1][1:]), *EVENTS[2:]]
    assert mvf.read(made.mvf(GAME._replace(events=late))).time_ms == 2490


@pytest.mark.parametrize("version", [3, 4])
def test_evf_flips_and_second_buttons(version):
    flips = [(t, kind if kind == "mv" else kind[0], x, y) for t, kind, x, y in EVENTS]
    assert outcome(evf.read(made.evf(GAME._replace(events=flips), version=version))) == OUTCOME
    flips[6] = (950, "cc", *at(1, 0))
    assert outcome(evf.read(made.evf(GAME._replace(events=flips), version=version))) == OUTCOME


def test_evf_forgets_clicks_while_no_flag_stands():
    false_start = [*click(0, "r", 5, 5), *click(0, "l", 5, 5), *click(0, "r", 5, 5)]
    assert outcome(evf.read(made.evf(GAME._replace(events=false_start + EVENTS)))) == OUTCOME
    standing = [(0, "pf", *at(6, 6)), *false_start]
    game = evf.read(made.evf(GAME._replace(events=standing + EVENTS)))
    assert outcome(game) == ("won", 2500, (3, 4, 1))
    assert outcome(avf.read(made.avf(GAME._replace(events=false_start + EVENTS))))[2] == (3, 3, 1)


def test_a_converted_evf_keeps_the_date_of_its_source():
    game = evf.read(made.evf(version=3, start=b"18.10.2022.20:15:35:6606"))
    assert game.record.header["date"] == "2022-10-18T20:15:35"


def test_a_board_is_practice_with_only_its_mines():
    game = mbf.read(bytes.fromhex("03 02 0001 0200"))
    assert game.record.header == {"rows": "2", "cols": "3", "mines": "1", "help": "loaded"}
    assert [move.kind for move in game.record.moves] == ["lay"]
    assert game.board.layout.mine_cells() == [(0, 2)]
