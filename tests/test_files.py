import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from sweeper import files
from sweeper.errors import FileError, FormatError
from sweeper.files import decode, read_bytes, write_atomically
from sweeper.platforms.hosts import Windows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_text_reads_the_same_in_utf_8_and_utf_16(encoding):
    assert decode("player: 张三".encode(encoding)) == "player: 张三"


def test_another_encoding_is_not_guessed_and_spoils_only_its_own_letters():
    assert decode('author = "Müller"\n'.encode("cp1252")) == 'author = "M\ufffdller"\n'


def test_a_file_past_the_limit_a_folder_and_a_missing_file_are_refused(tmp_path):
    path = tmp_path / "big"
    path.write_bytes(bytes(2049))
    assert len(read_bytes(path, 2049)) == 2049
    with pytest.raises(FormatError, match="big: the file is larger than the limit of 2 KB"):
        read_bytes(path, 2048)
    with pytest.raises(FileError, match="a folder"):
        read_bytes(tmp_path, 1)
    with pytest.raises(FileError, match="no such file"):
        read_bytes(tmp_path / "gone", 1)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "game.sweep"
    write_atomically(path, b"old")

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="the disk is full"):
        write_atomically(path, b"new")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("game.sweep", b"old")]


def test_an_interrupted_write_leaves_no_litter(tmp_path, monkeypatch):
    def interrupt(_descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(tmp_path / "game.sweep", b"new")
    assert list(tmp_path.iterdir()) == []


def held_by_a_scanner(monkeypatch, method, times, code):
    """Make a method of Path fail at first, as it does on Windows. Returns the pauses taken."""
    real, pauses = getattr(Path, method), []

    def held(*arguments, **options):
        if len(pauses) < times:
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = code
            raise error
        return real(*arguments, **options)

    monkeypatch.setattr(files, "host", Windows())
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=pauses.append))
    monkeypatch.setattr(Path, method, held)
    return pauses


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_a_scanner_holds_is_written_when_it_lets_go(tmp_path, monkeypatch, code):
    pauses = held_by_a_scanner(monkeypatch, "replace", 3, code)
    write_atomically(tmp_path / "game", b"new")
    assert ((tmp_path / "game").read_bytes(), len(pauses)) == (b"new", 3)


def test_a_file_that_a_scanner_holds_is_removed_when_it_lets_go(tmp_path, monkeypatch):
    (tmp_path / "game").touch()
    held_by_a_scanner(monkeypatch, "unlink", 2, 32)
    files.remove(tmp_path / "game")
    assert not (tmp_path / "game").exists()


def test_a_file_that_stays_in_use_is_not_called_read_only(tmp_path, monkeypatch):
    (tmp_path / "game").write_bytes(b"old")
    pauses = held_by_a_scanner(monkeypatch, "replace", 100, 32)
    with pytest.raises(FileError, match="another program is using it"):
        write_atomically(tmp_path / "game", b"new")
    assert (tmp_path / "game").read_bytes() == b"old"
    assert sum(pauses) < 2
