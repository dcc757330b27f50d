import random
import struct
import zipfile

import pytest

from support import replay_files as made
from sweeper.errors import SweeperError
from sweeper.formats import find_files, finding, read_game, reading


def found(path):
    """Each file by its path inside `path`: its contents, its refusal, or None if passed over."""
    results = {}
    for inner, read in find_files([path]):
        name = inner.relative_to(path).as_posix()
        try:
            results[name] = read and read()
        except SweeperError as error:
            results[name] = error.template.format(**error.values)
    return results


def found_in(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return found(tmp_path / name)


FILES = {
    "a.AVF": made.avf(),
    "a.mvr": b"x",
    "old/game.txt": made.rawvf(RawVF_Version=None).decode().encode("utf-16"),
    "notes.txt": b"Board:\nchair, treasurer\n",
    "__MACOSX/._a.avf": b"\0\5\26\7",
    "photo.jpg": b"",
    "more.rar": b"Rar!",
}
WANTED = {
    name: FILES[name] if name in ("a.AVF", "a.mvr", "old/game.txt") else None for name in FILES
}


def test_which_files_of_a_folder_are_read(tmp_path):
    for name, data in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    results = found(tmp_path)
    assert "encrypted" in results["a.mvr"]
    assert results | {"a.mvr": b"x"} == WANTED


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_zip_is_searched_as_a_folder_is_and_never_unpacked(tmp_path, method):
    assert found_in(tmp_path, "A.ZIP", made.zipped(FILES | {"empty/": b""}, method)) == WANTED
    assert [path.name for path in tmp_path.iterdir()] == ["A.ZIP"]


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        ("高级/王.avf".encode("gbk"), "高级/王.avf"),
        ("高级/王.avf".encode(), "高级/王.avf"),
        ("Müller\\best.avf".encode("latin-1"), "Müller/best.avf"),
        # The second byte of 誠 is a backslash. Alone, it is taken for Latin-1, but is still read.
        ("王誠.avf".encode("gbk"), "王誠.avf"),
        ("誠.avf".encode("gbk"), "Õ\ufffd.avf"),
        (b"/../up.avf", "../up.avf"),
    ],
)
def test_names_in_a_zip_are_in_any_encoding(tmp_path, raw, name):
    stand_in = "x" * len(raw)
    data = made.zipped({stand_in: b"game"}).replace(stand_in.encode(), raw)
    assert found_in(tmp_path, "a.zip", data) == {name: b"game"}


def test_archives_inside_archives_are_read_three_deep(tmp_path):
    data = made.zipped({"a.avf": b"three", "set.evfs": made.evfs({"b": b"four"})})
    data = made.zipped({"inner.zip": data, "set.evfs": made.evfs({"b": b"three"})})
    assert found_in(tmp_path, "a.zip", made.zipped({"middle.zip": data})) == {
        "middle.zip/inner.zip/a.avf": b"three",
        "middle.zip/inner.zip/set.evfs": "archives are read up to 3 deep",
        "middle.zip/set.evfs/b.evf": b"three",
    }


def test_a_bad_member_costs_no_other(tmp_path):
    members = dict.fromkeys(["flipped.avf", "locked.avf", "odd.avf", "good.avf"], b"contents")
    data = bytearray(made.zipped(members, zipfile.ZIP_STORED).replace(b"contents", b"c0ntents", 1))
    listed = {name: data.rindex(name.encode()) - 46 for name in members}
    data[listed["locked.avf"] + 8] = 1
    data[listed["odd.avf"] + 10] = 9  # Deflate64, which Windows uses for large files.
    flipped, locked, odd, good = found_in(tmp_path, "a.zip", data).values()
    assert flipped == "the archive is damaged or cut short"
    assert "password; unpack" in locked and "cannot read; unpack" in odd and good == b"contents"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", made.zipped(FILES)[:-30], "damaged or cut short"),
        ("a.zip", b"", "damaged or cut short"),
        ("a.zip", b"Rar!\x1a\7\0", "cannot unpack a .rar archive; unpack it"),
        ("a.evfs", made.zipped(FILES), "those of a .zip file"),
        ("a.evfs", made.evf(), "not a set of replays"),
        ("a.evfs", b"", "empty"),
        ("a.7z", b"7z", "cannot unpack a .7z archive; unpack it"),
    ],
    ids=range(7),
)
def test_an_archive_that_cannot_be_read_is_refused_with_its_cause(tmp_path, name, data, cause):
    assert cause in found_in(tmp_path, name, data)["."]


def test_the_limits_of_an_archive(tmp_path, monkeypatch):
    large = bytes((16 << 20) + 1)
    assert found_in(tmp_path, "a.zip", made.zipped({"a.avf": large, "a.mp4": large})) == {
        "a.avf": "the file is larger than the limit of 16 MB",
        "a.mp4": None,
    }
    monkeypatch.setattr(reading, "MAX_HELD_BYTES", 1 << 20)
    bomb = made.zipped({"first.avf": b"small", "a.avf": bytes(2 << 20)})
    (refusal,) = found_in(tmp_path, "a.zip", bomb).values()
    assert "over 100 times its size" in refusal
    monkeypatch.setattr(finding, "MAX_MEMBERS", 2)
    three = dict.fromkeys("abc", b"")
    for name, data in (("a.zip", made.zipped(three)), ("a.evfs", made.evfs(three))):
        (refusal,) = found_in(tmp_path, name, data).values()
        assert "limit of 2 files" in refusal


def test_a_huge_list_of_members_is_refused_unread(tmp_path):
    size = 17 << 20
    end = struct.pack("<4s4HIIH", b"PK\5\6", 0, 0, 1, 1, size, 0, 0)
    assert "list of files is over" in found_in(tmp_path, "a.zip", bytes(size) + end)["."]


def test_a_cut_set_keeps_its_whole_games(tmp_path):
    data = made.evfs({"第一.evf": made.evf(), "": b"second", "third": made.evf()}, checksum=b"sum")
    assert found_in(tmp_path, "a.evfs", data[:-20]) == {
        "第一.evf": made.evf(),
        "game.evf": b"second",
        ".": "the file is cut short",
    }


@pytest.mark.parametrize("name", ["a.zip", "a.evfs"])
def test_mutated_archives_give_files_or_refusals(tmp_path, name):
    luck = random.Random(name)
    whole = made.zipped(FILES) if name == "a.zip" else made.evfs(FILES)
    results = [found_in(tmp_path, name, made.mutate(whole, luck)) for _try in range(200)]
    assert {type(value) for result in results for value in result.values()} >= {bytes, str}


def test_an_archive_does_not_open_as_one_game(tmp_path):
    (tmp_path / "a.zip").write_bytes(made.zipped(FILES))
    with pytest.raises(SweeperError, match=r"a\.zip: this is an archive of games.*import it"):
        read_game(tmp_path / "a.zip")
