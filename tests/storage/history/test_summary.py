import pytest

from support.histories import (
    SMALL,
    SMALL_CATEGORY,
    blocks_game,
    played_game,
    small,
    small_game,
)
from sweeper.errors import FormatError, RuleError
from sweeper.mines import Minesweeper
from sweeper.record import Record
from sweeper.storage.history import prepare, summarize_game


@pytest.mark.parametrize("result", ["won", "lost", "abandoned"])
def test_a_live_game_and_its_replay_agree(result):
    game = small_game(result, 1234)
    summary = prepare(game.record).summary
    assert summary == summarize_game(game)
    assert summary[:4] == (SMALL_CATEGORY, result, 1234, ())
    assert summary.sort_key == (1234 if result == "won" else None)


def test_a_result_in_the_header_is_not_believed():
    summary = prepare(small("lost", 900, result="won", time="1")).summary
    assert (summary.result, summary.time_ms) == ("lost", 900)


def test_an_unfinished_save_is_abandoned_practice_and_stays_as_it_is():
    game = small_game("playing")
    game.pause(700)
    before = game.record.text()
    assert prepare(game.record).summary[1:4] == ("abandoned", 700, ("loaded",))
    assert game.record.text() == before


def test_an_unfinished_foreign_replay_counts_but_a_bare_board_does_not():
    assert prepare(small("playing", origin="imported")).summary[1:4] == ("abandoned", 0, ())
    board = Minesweeper(SMALL)
    board.lay([(0, 2), (1, 2)])
    board.record.header["origin"] = "imported"
    assert prepare(board.record).summary[1:4] == ("abandoned", 0, ("loaded",))


def test_each_mode_of_blocks_has_its_own_merit():
    marathon = blocks_game("marathon", pieces=20)
    assert marathon.state == "lost"
    assert prepare(marathon.record).summary.sort_key == -marathon.score < 0
    classic = blocks_game("classic", pieces=25)
    assert prepare(classic.record).summary.sort_key == -classic.rows < 0
    assert prepare(blocks_game("sprint", pieces=5).record).summary.sort_key is None
    sprint = blocks_game("sprint")
    assert sprint.state == "won"
    assert prepare(sprint.record).summary.sort_key == sprint.time_ms


@pytest.mark.parametrize("date", ["yesterday", "2026-13-01", "01/02/2026", "2026-01-01T25:00"])
def test_a_bad_date_is_refused_with_its_line(date):
    with pytest.raises(FormatError, match=f"line 6: '{date}' is not a date"):
        prepare(Record.parse(small(date=date).text()))


def test_an_illegal_move_is_refused_with_its_line():
    with pytest.raises(RuleError, match=r"line 9: the cell .* is off the board"):
        prepare(Record.parse(small().text().replace("open 0 4", "open 0 5")))


def test_identity_ignores_the_pointer_and_the_spelling_of_the_date():
    record = played_game("beginner", 1, date="2026-03-01T12:00:00Z").record
    bare = Record("mines", record.header, [m for m in record.moves if m.kind != "point"])
    bare.header["date"] = "2026-03-01T20:00:00.000+08:00"
    assert len(bare.moves) < len(record.moves)
    assert prepare(bare).digest == prepare(record).digest


def test_a_game_is_known_by_its_date_and_moves_and_not_by_its_player():
    records = [small(), small(time_ms=1001), small(date="2026-03-01")]
    assert len({prepare(record).digest for record in records}) == 3
    assert prepare(small(player="A", help="undo")).digest == prepare(small()).digest


def test_an_expert_game_packs_to_under_20_kb():
    game = played_game("expert", 1, pace=450)
    assert game.state == "won"
    assert game.time_ms > 90_000
    assert len(prepare(game.record).packed) < 20_000
