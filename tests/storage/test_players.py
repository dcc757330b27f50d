import json
import random

import pytest

from support.histories import SMALL_CATEGORY, day, small
from sweeper.errors import SweeperError
from sweeper.game import branch
from sweeper.record import Record
from sweeper.storage.history import EVERYONE, Holdings, Scope, rows
from sweeper.storage.history.rankings import best_games, standing
from sweeper.storage.history.statistics import progress
from sweeper.storage.players import FIRST, Player, current_player, sign
from sweeper.storage.settings import Settings
from sweeper.storage.transfer.exports import exported_text


def play(history, player, time_ms, ending="won"):
    record = small(ending, time_ms, date=day(time_ms))
    sign(record, player)
    return history.add(record, player=player)


def times(history, who):
    return [game.summary.time_ms for game in best_games(history, Scope(SMALL_CATEGORY, who))]


def export(history):
    return [exported_text(history, game) for game in history.games()]


def take(history, texts, nameless=FIRST):
    return sum(history.add_all((rows.prepare(Record.parse(text)) for text in texts), nameless))


def test_each_player_has_a_top_ten_and_everyone_has_one_together(history):
    ann = history.add_player("Ann")
    for game in ((FIRST, 20), (ann, 30), (ann, 10)):
        assert standing(history, play(history, *game)).place == 1
    history.add(small(time_ms=15, origin="imported", player="Ann"))
    found = [times(history, who) for who in (FIRST, ann, "Ann", EVERYONE)]
    assert found == [[20], [10, 30], [15], [10, 15, 20, 30]]


def test_games_come_back_from_an_export_under_their_players(history, other):
    ann = history.add_player("Ann")
    play(history, FIRST, 1)
    play(history, ann, 2)
    history.add(small(time_ms=3, origin="imported", player="ann99"))
    history.count_as_own("ann99", ann)
    assert take(other, export(history)) == 3
    assert other.players() == [FIRST, ann]
    assert (times(other, FIRST), times(other, ann)) == ([1], [2, 3])
    assert export(other) == export(history)


@pytest.mark.parametrize("who", ["unnamed first", "named first", "added"])
def test_a_rename_makes_no_duplicates(history, other, who):
    player = history.add_player("Ann") if who == "added" else FIRST
    if who == "named first":
        player = history.rename_player(FIRST, "Ann")
    first = play(history, player, 1)
    play(history, player, 2)
    before = export(history)
    player = history.rename_player(player, "安娜")
    after = export(history)
    assert all("\nplayer: 安娜\n" in text for text in after)
    assert history.record(first.id).header["player"] == "安娜"
    players = history.players()
    assert take(history, before + after) == 0
    history.delete(first.id)
    assert take(history, before) == 1
    assert (history.players(), times(history, player)) == (players, [1, 2])
    assert take(other, after + before) == 2
    assert times(other, other.player_named("安娜")) == [1, 2]


def test_a_friends_game_is_theirs_and_a_nameless_one_goes_to_whom_it_is_given(history, other):
    play(other, other.rename_player(FIRST, "Bob"), 5)
    ann, nameless = history.add_player("Ann"), small(time_ms=7).text()
    assert take(history, [*export(other), nameless], ann) == 2
    bob = history.player_named("bob")
    assert [times(history, who) for who in (FIRST, ann, bob)] == [[], [7], [5]]
    assert take(history, [nameless]) == 0


def test_a_game_can_be_given_to_another_player(history, other):
    ann = history.add_player("Ann")
    game, before = play(history, ann, 1), export(history)
    history.give(game.id, FIRST)
    assert (times(history, FIRST), times(history, ann)) == ([1], [])
    assert (history.game(game.id).player, take(history, before)) == ("", 0)
    take(other, export(history))
    assert (other.players(), times(other, FIRST)) == ([FIRST], [1])
    imported = history.add(small(origin="imported", player="Ben"))
    with pytest.raises(SweeperError, match="another program's game"):
        history.give(imported.id, ann)


def test_the_first_players_of_two_computers_stay_apart_through_a_rename(history, other):
    dad, mum = history.rename_player(FIRST, "Dad"), other.rename_player(FIRST, "Mum")
    play(history, dad, 1)
    play(other, mum, 2)
    take(other, export(history))
    play(history, history.rename_player(dad, "Papa"), 3)
    take(other, export(history))
    found = {each.name: times(other, each) for each in other.players()}
    assert found == {
        "Mum": [2],
        "Dad": [1, 3],
    }


def test_a_player_is_not_removed_with_more_than_was_agreed(history):
    ann = history.add_player("Ann")
    agreed = history.holdings(ann)
    play(history, ann, 1)
    assert not history.remove_player(ann, agreed)
    assert times(history, ann) == [1]


def test_removing_a_player_takes_only_what_is_theirs(history):
    ann = history.add_player("Ann")
    play(history, FIRST, 1)
    gone = play(history, ann, 2)
    history.count_as_own("ann99", ann)
    history.add(small(time_ms=3, origin="imported", player="ann99"))
    with history.writing() as db:
        db.execute("INSERT INTO drills VALUES (2, 0, '1-1', 5, 1), (1, 0, '1-1', 5, 1)")
    history.remove_player(ann, Holdings(games=1, results=1))
    assert (history.players(), times(history, EVERYONE)) == ([FIRST], [1, 3])
    assert (history.text(gone.id), history.imported_players()) == (None, [("ann99", 1, None)])
    assert history.count(history.add_player("Bob")) == 0
    with history.reading() as db:
        assert db.execute("SELECT player FROM drills").fetchall() == [(1,)]


def test_the_first_player_can_be_removed_but_not_the_only_one(history):
    ann = history.add_player("Ann")
    history.remove_player(FIRST, Holdings())
    assert history.players() == [ann]
    with pytest.raises(SweeperError, match="the only player"):
        history.remove_player(ann, Holdings())
    # A game that another window finishes afterwards is not lost.
    play(history, FIRST, 1)
    assert (history.players(), times(history, FIRST)) == ([FIRST, ann], [1])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" \t", "empty"),
        ("x" * 41, "up to 40"),
        ("a\x1b[2J", "control"),
        ("a\udcff", "control"),
        (" ＺＯË ", "already"),
        ("zoe\u0308", "already"),
        ("player 1", "already"),
    ],
)
def test_a_name_that_will_not_do_is_refused(history, name, cause):
    history.add_player("Zoë")
    ann = history.add_player("Ann")
    for change in (history.add_player, lambda name: history.rename_player(ann, name)):
        with pytest.raises(SweeperError, match=cause):
            change(name)
    assert history.rename_player(ann, " ANN ") == ann._replace(name="ANN")


@pytest.mark.parametrize(
    ("stored", "player"),
    [
        ({"name": "Ann", "key": "0123456789abcdef"}, Player("Ann", "0123456789abcdef")),
        ({"name": "Ann", "key": "../elsewhere"}, Player("Ann", FIRST.key)),
        ({"name": 5}, FIRST),
        ("Ann", FIRST),
    ],
)
def test_the_current_player_is_read_from_the_settings(home, stored, player):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"player": stored}))
    assert current_player(Settings(home)) == player


def test_a_game_that_branches_off_names_nobody(history):
    added = play(history, history.rename_player(history.add_player("Ann"), "Anna"), 1)
    history.rename_player(history.player_named("Anna"), "Annie")
    header = branch(history.record(added.id), 1, "retry").header
    assert not [key for key in header if key.startswith("play")]


@pytest.mark.parametrize("header", [{}, {"date": "2026-03-01"}])
def test_streaks_survive_an_export_when_dates_do_not_order_the_games(history, other, header):
    letters = "wwlwwwwlwllww"
    for number, letter in enumerate(letters, 1):
        history.add(small("won" if letter == "w" else "lost", number, **header))
    other.add(small(origin="imported", **header))
    texts = export(history)
    random.Random(1).shuffle(texts)
    take(other, texts)
    other.add(small("lost", 99, **header))
    assert progress(history, Scope(SMALL_CATEGORY)).results.letters == letters
    assert progress(other, Scope(SMALL_CATEGORY)).results.letters == letters + "l"
