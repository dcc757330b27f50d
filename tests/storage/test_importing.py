import os

import pytest

from support import replay_files as made
from support.histories import small
from sweeper.formats.finding import find_files
from sweeper.formats.reading import parse_game
from sweeper.mines.game import Minesweeper
from sweeper.storage.database import StorageError
from sweeper.storage.history import History
from sweeper.storage.importing import Counts, Importer, Reader


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "replays"
    (folder / "2021" / "王").mkdir(parents=True)
    contents = {
        "A.AVF": made.avf(),
        "copy.avf": made.avf(),
        "board.mbf": made.mbf(),
        "readme.txt": b"My replays",
        "photo.jpg": b"\xff\xd8",
        "2021/cut.rmv": made.rmv()[:150],
        "2021/empty.evf": b"",
        "2021/王/game.txt": made.rawvf(Player="Two"),
        "2021/王/stopped.rawvf": made.rawvf(made.GAME._replace(events=made.EVENTS[:5])),
    }
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return folder


def run(home, paths, carry_on=lambda counts: True, **options):
    refusals = []
    reader = Reader(find_files, parse_game)
    importer = Importer(reader, refusals.append, lambda: carry_on(importer.counts), **options)
    with History(home) as history:
        importer.run(history, paths)
        assert history.count() >= importer.counts.added
    return importer.counts, [os.path.basename(error.file) for error in refusals]


def test_a_folder_as_it_comes(home, folder):
    counts, refused = run(home, [folder])
    players, skipped = {"Player One": 3, "Two": 1}, {".txt": 1, ".jpg": 1}
    assert counts == Counts(7, 7, 3, 1, 2, 1, False, players, skipped)
    assert refused == ["cut.rmv", "empty.evf"]
    with History(home) as history:
        games = {(g.source.player, g.summary.result, g.ranked) for g in history.games()}
    assert games == {("Player One", "won", 0), ("Two", "won", 0), ("Player One", "abandoned", 0)}


def test_importing_twice_adds_nothing(home, folder):
    run(home, [folder])
    counts, _refused = run(home, [folder])
    assert (counts.added, counts.present) == (0, 4)


def test_a_named_file_is_never_passed_over(home, folder):
    paths = [folder / name for name in ("readme.txt", "photo.jpg", "gone", "A.AVF")]
    counts, refused = run(home, paths)
    assert (counts.added, refused) == (1, ["readme.txt", "photo.jpg", "gone"])


def test_cancelling_keeps_what_was_read(home, folder):
    counts, _refused = run(home, [folder], lambda counts: counts.done < 1)
    assert (counts.cancelled, counts.total, counts.done, counts.added) == (True, 7, 1, 1)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links and pipes")
def test_loops_pipes_and_broken_links(home, folder):
    (folder / "2021" / "loop").symlink_to(folder)
    (folder / "broken.avf").symlink_to(folder / "gone")
    os.mkfifo(folder / "pipe.txt")
    counts, refused = run(home, [folder])
    assert (counts.added, refused) == (3, ["broken.avf", "cut.rmv", "empty.evf"])


def test_a_damaged_history_stops_the_import(home, folder):
    home.mkdir()
    (home / "history.db").write_bytes(b"x" * 4096)
    with pytest.raises(StorageError):
        run(home, [folder])


def test_a_save_is_played_once_and_kept_as_abandoned_practice(home, tmp_path, monkeypatch):
    save = small("playing")
    (tmp_path / "save.sweep").write_text(save.text())
    kinds = []
    play = Minesweeper.play
    monkeypatch.setattr(Minesweeper, "play", lambda g, m: (kinds.append(m.kind), play(g, m)))
    run(home, [tmp_path / "save.sweep"])
    assert kinds == [*(move.kind for move in save.moves), "abandon"]
    with History(home) as history:
        (game,) = history.games()
        assert (game.summary.result, game.summary.help) == ("abandoned", ("loaded",))
        assert history.record(game.id).header["help"] == "loaded"
