import json
from datetime import datetime, timedelta

import pytest

from support.positions import position
from sweeper.errors import SweeperError
from sweeper.mines.coach import Shape
from sweeper.mines.drills import Mistake, Try
from sweeper.storage.history import training
from sweeper.storage.players import FIRST, Player
from sweeper.storage.transfer.exports import export_progress

MEI = Player("梅 {0}", "0123456789abcdef")
MISTAKE = Mistake(position(2, "1F1HHH"), (0, 4))
EVENING = datetime(2025, 3, 1, 23, 50)
TOMORROW = EVENING + timedelta(minutes=20)
HEAD = '{"sweeper-training": 1, "player": "", "player-id": ""}'
TRY = '{"shape": "1-1", "at": 5, "time_ms": 900, "solved": true}'


def tries(history, player):
    return [one for some in training.course_of(history, player).tries.values() for one in some]


def take(history, data, nameless=FIRST):
    return training.add_all(history, training.parse(data), nameless)


def miss(**changes):
    row = {"position": MISTAKE.position.text(), "row": 0, "col": 4, "missed_at": 9, "solved_at": 0}
    return json.dumps(row | changes)


def test_each_player_has_their_own_results_and_none_is_a_game(history, home):
    assert tries(history, FIRST) == training.due_mistakes(history, FIRST, EVENING) == []
    assert not home.exists()
    first, later = Try(Shape.HOLE, 10, 3000, True), Try(Shape.HOLE, 20, 4000, False)
    training.add_try(history, MEI, later)
    training.add_try(history, MEI, first)
    training.note_retry(history, MEI, MISTAKE, EVENING, solved=False)
    assert tries(history, MEI) == [first, later]
    assert tries(history, FIRST) == training.due_mistakes(history, FIRST, TOMORROW) == []
    assert history.count() == 0


def test_a_missed_mistake_returns_on_later_days_until_it_is_solved_on_one(history):
    def due(now):
        return training.due_mistakes(history, FIRST, now)

    training.note_retry(history, FIRST, MISTAKE, EVENING, solved=False)
    training.note_retry(history, FIRST, MISTAKE, EVENING + timedelta(minutes=1), solved=True)
    assert due(EVENING + timedelta(minutes=2)) == []
    assert due(TOMORROW) == [MISTAKE]
    training.note_retry(history, FIRST, MISTAKE, TOMORROW, solved=False)
    assert due(TOMORROW + timedelta(hours=20)) == []
    next_week = TOMORROW + timedelta(days=7)
    assert due(next_week) == [MISTAKE]
    training.note_retry(history, FIRST, MISTAKE, next_week, solved=True)
    assert due(next_week + timedelta(days=7)) == []


def test_a_mistake_that_is_solved_at_once_never_returns(history):
    training.note_retry(history, FIRST, MISTAKE, EVENING, solved=True)
    assert training.due_mistakes(history, FIRST, TOMORROW) == []


def test_progress_reaches_another_history_once_and_with_its_players(history, other, tmp_path):
    assert export_progress(history, tmp_path) == 0
    training.add_try(history, FIRST, Try(Shape.SINGLE, 1, 2000, True))
    training.add_try(history, MEI, Try(Shape.CHAIN, 1, 9000, False))
    training.note_retry(history, MEI, MISTAKE, EVENING, solved=False)
    assert export_progress(history, tmp_path, MEI) == 1
    assert export_progress(history, tmp_path) == 2
    files = [path.read_bytes() for path in tmp_path.glob("*.training")]
    assert sorted(take(other, data) for data in files) == [1, 2]
    assert [take(other, data) for data in files] == [0, 0]
    assert other.players() == [FIRST, MEI]
    for player in (FIRST, MEI):
        assert tries(other, player) == tries(history, player)
    assert training.due_mistakes(other, MEI, TOMORROW) == [MISTAKE]


def test_an_old_export_does_not_bring_back_a_solved_mistake(history, tmp_path):
    training.note_retry(history, FIRST, MISTAKE, EVENING, solved=False)
    export_progress(history, tmp_path)
    training.note_retry(history, FIRST, MISTAKE, TOMORROW, solved=True)
    assert take(history, next(tmp_path.glob("*.training")).read_bytes()) == 0
    assert training.due_mistakes(history, FIRST, TOMORROW + timedelta(days=1)) == []


def test_much_progress_is_cut_into_files_within_the_limit(history, other, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MAX_BYTES", 400)
    for at in range(20):
        training.add_try(history, FIRST, Try(Shape.SINGLE, at, 2000, True))
    assert export_progress(history, tmp_path) > 1
    for path in tmp_path.glob("*.training"):
        assert path.stat().st_size <= 400
        take(other, path.read_bytes())
    assert tries(other, FIRST) == tries(history, FIRST)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_reads_the_same(history, encoding):
    take(history, f"\r\n{HEAD} \r\n\r\n{TRY}".encode(encoding), MEI)
    assert tries(history, MEI) == [Try(Shape.ONE_ONE, 5, 900, True)]


def test_a_shape_of_a_later_version_is_kept_for_the_next_export(history, tmp_path):
    line = TRY.replace("1-1", "spiral")
    assert take(history, f"{HEAD}\n{line}".encode()) == 1
    assert tries(history, FIRST) == []
    export_progress(history, tmp_path)
    assert next(tmp_path.glob("*.training")).read_text().splitlines()[1:] == [line]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "the file is empty"),
        ([TRY], "line 1: this is not a file of training progress"),
        ([HEAD.replace("1", "2")], "line 1: a newer Sweeper wrote this file, in format 2"),
        ([HEAD, TRY, TRY[:-9]], "line 3: .* is not a line of training progress"),
        ([HEAD, TRY, "[" * 100_000], "line 3: .* is not a line"),
        ([HEAD, TRY, TRY.replace("900", "-1")], "line 3: .* is not a line"),
        ([HEAD, TRY, TRY.replace("5", "9" * 30)], "line 3: .* is not a line"),
        ([HEAD, TRY, miss(col=6)], "line 3: .* is not a line"),
        ([HEAD, TRY, miss(position="6x1x2\n1F1")], "line 3: the row's length is 3"),
        ([HEAD, TRY, miss(position="6x1x2\nH1HHHH")], "line 3: .* no safe"),
        ([HEAD, TRY, miss(position="6x1x1\n8HHHHH")], "line 3: "),
    ],
)
def test_a_bad_file_is_refused_whole_with_its_line(history, lines, message):
    with pytest.raises(SweeperError, match=message):
        take(history, "\n".join(lines).encode())
    assert tries(history, FIRST) == []
