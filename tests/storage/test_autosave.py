import os
import shutil

import pytest

from support.histories import blocks_game, played_game, small, small_game
from sweeper.errors import FileError
from sweeper.mines.game import Minesweeper
from sweeper.record import Move, Record
from sweeper.storage.autosave import Autosave, claim


@pytest.fixture
def slot(home):
    slot = Autosave(home, "mines")
    yield slot
    slot.close()


def saved(slot):
    return Record.parse(slot.path.read_text(encoding="utf-8"))


def leave(home, record):
    slot = Autosave(home, record.game)
    slot.sync(record, None)
    path = slot.path
    slot.close()
    return path


def claimed(home, game="mines", **options):
    found = list(claim(home, game, **options))
    for slot, _record in found:
        slot.close()
    return [record for _slot, record in found]


def test_nothing_is_created_before_the_first_sync(home, slot):
    slot.discard()
    assert claimed(home) == []
    assert not home.exists()


def test_after_each_sync_the_file_is_the_game_so_far_paused(slot):
    record = played_game("beginner", 1, player="扫雷").record
    for count in range(0, len(record.moves), 7):
        now = record.moves[count].time
        slot.sync(record, now, count)
        assert saved(slot) == Record(
            "mines", record.header, [*record.moves[:count], Move(now, "pause")]
        )
    slot.sync(record, None)
    assert saved(slot) == record


def test_new_moves_are_appended_and_a_new_header_replaces_the_file(slot):
    game = small_game("playing")
    slot.sync(game.record, 123_456_789)
    first = slot.path.stat()
    slot.sync(game.record, None)
    assert saved(slot) == game.record
    game.mark((0, 2), 50)
    slot.sync(game.record, 60)
    assert os.path.samestat(first, slot.path.stat())
    game.record.header["date"] = "2026-03-01"
    slot.sync(game.record, None)
    assert not os.path.samestat(first, slot.path.stat())
    assert saved(slot) == game.record


def test_another_game_in_the_same_slot_replaces_the_first(slot):
    slot.sync(small("won"), None)
    slot.sync(small("lost"), None)
    assert saved(slot) == small("lost")


def test_the_pause_is_never_doubled_or_early(slot):
    game = small_game("playing")
    game.mark((0, 2), 500)
    slot.sync(game.record, 400)
    assert Minesweeper.from_record(saved(slot)).time_ms == 500
    game.pause(600)
    slot.sync(game.record, 700)
    assert saved(slot) == game.record


def test_a_living_windows_game_is_not_taken(home, slot):
    slot.sync(small("playing"), None)
    assert claimed(home) == []
    slot.close()
    ((second, record),) = claim(home, "mines")
    assert record == small("playing")
    assert claimed(home) == []
    second.sync(small("won"), None)
    assert saved(second) == small("won")
    second.discard()
    assert list((home / "unfinished").iterdir()) == []


def test_the_newest_comes_first_and_the_others_stay_free(home):
    for age, result in enumerate(("won", "lost", "playing")):
        os.utime(leave(home, small(result)), (0, 2_000_000 - 100 * age))
    blocks = blocks_game("sprint", pieces=0).record
    leave(home, blocks)
    slot, record = next(claim(home, "mines"))
    assert record == small("won")
    assert claimed(home) == [small("lost"), small("playing")]
    assert claimed(home, "blocks") == [blocks]
    slot.close()


def test_a_torn_file_gives_the_moves_before_the_tear(home):
    record = small(flag=True, time_ms=123456)
    path = leave(home, record)
    whole = path.read_bytes()
    for size in range(whole.index(b"0 open"), len(whole)):
        path.write_bytes(whole[:size])
        (found,) = claimed(home)
        assert found.moves == record.moves[: whole[:size].count(b"\n") - 6]


@pytest.mark.parametrize("content", [b"", bytes(300), b"sweep 2\n", b"sweep 1\ngame: mi"])
def test_an_unreadable_file_is_set_aside_and_reported_once(home, content):
    leave(home, small("playing"))
    path = leave(home, small("lost"))
    path.write_bytes(content)
    heard = []
    for _launch in range(2):
        assert claimed(home, report=heard.append) == [small("playing")]
    assert [error.file for error in heard] == [str(path.with_suffix(".damaged"))]
    assert path.with_suffix(".damaged").read_bytes() == content


def test_a_stray_lock_file_is_cleared_away(home):
    leave(home, small()).unlink()
    assert claimed(home) == []
    assert list((home / "unfinished").iterdir()) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows removes no open file")
def test_a_folder_emptied_during_play_is_written_and_locked_again(home, slot):
    slot.sync(small("playing"), None)
    shutil.rmtree(home)
    slot.sync(small("won"), None)
    assert saved(slot) == small("won")
    assert claimed(home) == []


def test_a_folder_that_cannot_be_made_is_a_refusal_until_it_can(home, slot):
    home.write_text("in the way")
    with pytest.raises(FileError):
        slot.sync(small("playing"), None)
    assert claimed(home) == []
    home.unlink()
    slot.sync(small("won"), None)
    assert saved(slot) == small("won")


def test_a_full_disk_keeps_what_was_saved_and_the_next_sync_mends_the_file(home, slot):
    resource = pytest.importorskip("resource")
    record = played_game("beginner", 1).record
    slot.sync(record, None, 20)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (slot.path.stat().st_size + 30, limits[1]))
    try:
        for _try in range(2):
            with pytest.raises(FileError, match="the disk is full"):
                slot.sync(record, None)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    shutil.copy(slot.path, slot.path.with_name("mines-copy.sweep"))
    (left,) = claimed(home)
    assert left.moves[:20] == record.moves[:20]
    slot.sync(record, None)
    assert saved(slot) == record
