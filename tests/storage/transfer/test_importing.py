import os

import pytest

from support import replay_files as made
from support.histories import day, small, store
from sweeper import parallel
from sweeper.formats import parse_game
from sweeper.mines import LEVELS, Minesweeper, Rules
from sweeper.mines.coach import Shape
from sweeper.mines.drills import Try
from sweeper.storage.history import History, StorageError, training
from sweeper.storage.players import FIRST, Player, new_key
from sweeper.storage.transfer import Counts, Importer, export_all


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
    importer = Importer(refusals.append, lambda: carry_on(importer.counts), **options)
    with History(home) as history:
        importer.run(history, paths)
        assert history.count() >= importer.counts.added
    return importer.counts, [os.path.basename(error.file) for error in refusals]


def test_a_folder_as_it_comes(home, folder):
    counts, refused = run(home, [folder])
    players, skipped = {"Player One": 3, "Two": 1}, {".txt": 1, ".jpg": 1}
    levels = {Rules(LEVELS["beginner8"]): 4}
    assert counts == Counts(7, 7, 3, 1, 2, 1, False, players, levels, skipped)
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


def stored_games(home):
    with History(home) as history:
        return [(game.id, game.summary, game.source, game.owner) for game in history.games()]


def test_several_processes_give_what_one_does(tmp_path, folder, monkeypatch):
    games = {f"{n}.sweep": small(time_ms=n + 1).text().encode() for n in range(40)}
    replays = made.evfs({f"{n}.evf": made.evf() for n in range(40)})
    (folder / "more.zip").write_bytes(made.zipped(games | {"set.evfs": replays}))
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    alone = run(tmp_path / "alone", [folder])
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    monkeypatch.setattr(Minesweeper, "__init__", None)  # Only other processes can play a game now.
    assert run(tmp_path / "shared", [folder]) == alone
    assert (alone[0].added, alone[0].present) == (44, 40)
    assert stored_games(tmp_path / "shared") == stored_games(tmp_path / "alone")


@pytest.mark.parametrize(
    ("header", "as_stored", "no_guess", "practice"),
    [
        ({"Mode": "No Guess"}, {}, True, False),
        ({"Mode": "Cheat (hinted)"}, {}, False, True),
        ({"Player": "علی\u200cرضا"}, {"Player": "علی\ufffdرضا"}, False, False),
    ],
)
def test_a_replay_that_version_1_misread_is_not_added_again(
    home, tmp_path, header, as_stored, no_guess, practice
):
    misread = parse_game(made.rawvf(**as_stored), ".rawvf").record
    (added,) = store(home, misread)
    (tmp_path / "a.rawvf").write_bytes(made.rawvf(**header))
    (tmp_path / "old export.sweep").write_text(misread.text(), encoding="utf-8")
    counts, _refused = run(home, [tmp_path / "a.rawvf", tmp_path / "old export.sweep"])
    assert (counts.added, counts.present) == (0, 2)
    ((game_id, summary, _source, _owner),) = stored_games(home)
    assert (game_id, summary.category.difficulty.no_guess) == (added.id, no_guess)
    with History(home) as history:
        assert bool(summary.help) == ("help" in history.record(game_id).header) == practice
        assert "\ufffd" not in history.game(game_id).player


def test_whose_games_is_asked_once_and_only_about_new_nameless_ones(home, tmp_path):
    named = small(date=day(0), player="Bob")
    for number, record in enumerate([named, small(date=day(1)), small(date=day(2))]):
        (tmp_path / f"{number}.sweep").write_text(record.text())
    counts, _refused = run(home, [tmp_path], ask_whose=lambda: None)
    assert (counts.cancelled, counts.added) == (True, 1)
    answers = [Player("Friend", new_key())]
    assert run(home, [tmp_path], ask_whose=answers.pop)[0].added == 2
    assert run(home, [tmp_path], ask_whose=answers.pop)[0].present == 3
    assert [owner.name for *_game, owner in stored_games(home)] == ["Bob", "Friend", "Friend"]


def test_drill_results_go_through_export_and_import(home, tmp_path):
    with History(tmp_path / "other") as history:
        for player in (FIRST, history.add_player("Bob")):
            training.add_try(history, player, Try(next(iter(Shape)), 5, 900, True))
    assert export_all(tmp_path / "other", tmp_path / "out") == (0, 2, None)
    files = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    (tmp_path / "a.zip").write_bytes(made.zipped(files | {"cut.training": b"{"}))
    counts, refused = run(home, [tmp_path / "a.zip", tmp_path / "out"])
    assert (counts.training, counts.done, counts.total, refused) == (2, 5, 5, ["cut.training"])
    export_all(home, tmp_path / "again")
    assert {path.name: path.read_bytes() for path in (tmp_path / "again").iterdir()} == files


def moved(home, tmp_path, current):
    """Export, move the history away and import. Returns each player's number of games."""
    export_all(home, tmp_path / "out")
    (home / "history.db").unlink()
    with History(home) as history:
        Importer(pytest.fail, ask_whose=lambda: current).run(history, [tmp_path / "out"], current)
        return history.game_counts()


@pytest.mark.parametrize("name", ["", "Dad"])
@pytest.mark.parametrize("turn", [0, 1])
def test_two_players_come_back_from_an_export_as_they_were(home, tmp_path, name, turn):
    with History(home) as history:
        first = history.rename_player(FIRST, name) if name else FIRST
        ann = history.add_player("Ann")
        for number, player in enumerate([first, ann, first, ann, first]):
            history.add(small(date=day(number)), player=player)
    assert moved(home, tmp_path, [first, ann][turn]) == {first: 3, ann: 2}


def test_an_only_player_who_was_renamed_is_the_current_player_on_a_new_computer(home, tmp_path):
    with History(home) as history:
        history.add(small())
        dad = history.rename_player(FIRST, "Dad")
    assert moved(home, tmp_path, FIRST) == {dad: 1}


@pytest.mark.parametrize("given", [["games"], ["games/0.sweep", "games/1.sweep"], ["one.zip"]])
def test_a_friends_games_do_not_replace_an_unused_first_player(home, tmp_path, given):
    (tmp_path / "games").mkdir()
    for number in range(2):
        text = small(date=day(number), player="Bob", **{"player-id": "ab" * 8}).text()
        (tmp_path / "games" / f"{number}.sweep").write_text(text)
    (tmp_path / "one.zip").write_bytes(made.zipped({"a.sweep": text.encode()}))
    run(home, [tmp_path / name for name in given])
    with History(home) as history:
        assert history.players() == [FIRST, Player("Bob", "ab" * 8)]


def test_an_export_never_makes_a_folder_hold_less(home, tmp_path):
    for computer, tries in (("a", 100), ("b", 15)):
        with History(tmp_path / computer) as history, history.writing() as db:
            db.execute("UPDATE players SET export_key = '0123456789abcdef'")
            db.executemany("INSERT INTO drills VALUES (1, ?, '1-1', 9, 1)", zip(range(tries)))
        export_all(tmp_path / computer, tmp_path / "out")
    assert run(home, [tmp_path / "out"])[0].training == 100


def test_the_companions_that_macos_adds_are_not_counted_as_replays(home, tmp_path):
    (tmp_path / "a.zip").write_bytes(made.zipped({"a.avf": made.avf(), "__MACOSX/._a.avf": b"x"}))
    counts, _refused = run(home, [tmp_path / "a.zip"])
    assert (counts.added, counts.skipped) == (1, {"": 1})
