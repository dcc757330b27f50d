import os
import shutil
from pathlib import Path

import pytest

from support.histories import blocks_game, played_game, small, small_game
from support.saves import SLOT, leave_file, snapshot
from sweeper.errors import FileError
from sweeper.record import Move, Record
from sweeper.storage.players import FIRST, Player, new_key, sign
from sweeper.storage.saves import SaveFile, SaveFolder, Slot, waiting_games

RELEASED = Path(__file__).parents[1] / "fixtures" / "v1"


@pytest.fixture
def folder(home):
    folder = SaveFolder(home)
    yield folder
    folder.close()


def only_file(home):
    (path,) = home.rglob("*.sweep")
    return path


def saved(home):
    return Record.parse(only_file(home).read_text(encoding="utf-8"))


def found(home, slot=SLOT, report=pytest.fail):
    """The moves of each game that another launch finds, without the closing pause."""
    folder = SaveFolder(home)
    records = [file.game.record for file in folder.take(slot, report)]
    folder.close()
    return [[move for move in record.moves if move.kind != "pause"] for record in records]


def test_nothing_is_created_before_the_first_save(home, folder):
    SaveFile(folder, small_game("playing")).delete()
    assert found(home) == []
    assert not home.exists()


def test_after_each_save_the_file_is_the_game_so_far_paused(home, folder):
    game = played_game("beginner", 1, player="扫雷")
    record, file = game.record, SaveFile(folder, game)
    for count in range(0, len(record.moves), 7):
        now = record.moves[count].time
        file.save(snapshot(record, count, now))
        pause = Move(now, "pause")
        assert saved(home) == Record("mines", record.header, [*record.moves[:count], pause])
    file.save(snapshot(record))
    assert saved(home) == record


def test_new_moves_are_appended_and_a_new_header_replaces_the_file(home, folder):
    game = small_game("playing")
    file = SaveFile(folder, game)
    file.save(snapshot(game.record, now=123_456_789))
    first = only_file(home).stat()
    game.mark((0, 2), 50)
    file.save(snapshot(game.record))
    assert saved(home) == game.record
    assert os.path.samestat(first, only_file(home).stat())
    game.record.header["date"] = "2026-03-01"
    file.save(snapshot(game.record))
    assert not os.path.samestat(first, only_file(home).stat())
    assert saved(home) == game.record


def test_a_late_save_does_not_bring_back_a_deleted_file(home, folder):
    file = SaveFile(folder, small_game())
    file.save(snapshot(file.game.record))
    file.delete()
    file.save(snapshot(file.game.record))
    assert list(home.rglob("*.sweep")) == []


def test_an_open_windows_game_is_not_taken(home, folder):
    game = small_game("playing")
    SaveFile(folder, game).save(snapshot(game.record))
    assert found(home) == []
    folder.close()
    assert len(list(folder.take(SLOT, pytest.fail))) == 1
    assert found(home) == []


def test_the_newest_comes_first_and_other_slots_stay_free(home, folder):
    for age, result in enumerate(("won", "lost", "playing")):
        os.utime(leave_file(home, small(result)), (0, 2_000_000 - 100 * age))
    bob = Player("Bob", new_key())
    leave_file(home, small("playing"), bob)
    leave_file(home, blocks_game("sprint", pieces=0).record)
    states = [file.game.state for file in folder.take(SLOT, pytest.fail)]
    assert states == ["won", "lost", "playing"]
    assert found(home, Slot(bob.key, "mines")) == [small("playing").moves]
    assert len(found(home, Slot(FIRST.key, "blocks"))) == 1


def test_the_files_of_earlier_versions_are_converted(home):
    bob, top = Player("Bob", new_key()), home / "unfinished"
    (top / bob.key).mkdir(parents=True)
    shutil.copy(RELEASED / "mines-save.sweep", top / "mines-0a.sweep")
    shutil.copy(RELEASED / "blocks-save.sweep", top / "blocks-0b.sweep")
    for name, record in (("mines-1a", small("playing")), ("mines-1b", small())):
        sign(record, bob)
        (top / bob.key / f"{name}.sweep").write_text(record.text())
    for path in list(top.rglob("*.sweep")):
        path.with_suffix(".lock").touch()
    assert [game.state for game in waiting_games(home)] == ["won"]
    for name in ("mines", "blocks"):
        before = Record.parse((RELEASED / f"{name}-save.sweep").read_text(encoding="utf-8"))
        moves = [move for move in before.moves if move.kind != "pause"]
        assert found(home, Slot(FIRST.key, name)) == [moves]
    assert len(found(home, Slot(bob.key, "mines"))) == 2
    assert not (top / bob.key).exists()
    assert list(top.rglob("*.lock")) == []


def test_a_torn_file_gives_the_moves_before_the_tear(home):
    record = small(flag=True, time_ms=123456)
    whole = leave_file(home, record).read_bytes()
    moves_at = whole.index(b"moves\n") + 6
    for size in range(whole.index(b"0 open"), len(whole)):
        only_file(home).write_bytes(whole[:size])
        assert found(home) == [record.moves[: whole[moves_at:size].count(b"\n")]]


@pytest.mark.parametrize("content", [b"", bytes(300), b"sweep 2\n", b"sweep 1\ngame: mi"])
def test_an_unreadable_file_is_set_aside_and_reported_once(home, content):
    leave_file(home, small("playing"))
    leave_file(home, small("lost")).write_bytes(content)
    heard = []
    for _launch in range(2):
        assert found(home, report=heard.append) == [small("playing").moves]
    (aside,) = home.glob("unfinished/*.damaged")
    assert ([error.file for error in heard], aside.read_bytes()) == ([str(aside)], content)


@pytest.mark.skipif(os.name == "nt", reason="Windows removes no open file")
def test_a_folder_emptied_during_play_is_written_and_locked_again(home, folder):
    file = SaveFile(folder, small_game())
    file.save(snapshot(file.game.record, 2))
    shutil.rmtree(home)
    file.save(snapshot(file.game.record))
    assert saved(home) == file.game.record
    assert found(home) == []


def test_a_full_disk_keeps_what_was_saved_and_the_next_save_mends_the_file(home, folder, tmp_path):
    resource = pytest.importorskip("resource")
    file = SaveFile(folder, played_game("beginner", 1))
    record = file.game.record
    file.save(snapshot(record, 20))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (only_file(home).stat().st_size + 30, limits[1]))
    try:
        for _try in range(2):
            with pytest.raises(FileError, match="the disk is full"):
                file.save(snapshot(record))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    (left,) = found(shutil.copytree(home, tmp_path / "copy", ignore=shutil.ignore_patterns("lock")))
    assert left[:20] == record.moves[:20]
    file.save(snapshot(record))
    assert saved(home) == record
