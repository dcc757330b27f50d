import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.histories import SMALL, day, small, store
from support.stats_windows import after, column, pick, press, settle
from support.window import dialogs, pump, texts
from sweeper.mines import Rules
from sweeper.mines.coach import Activity, Cause
from sweeper.storage.history.statistics import Means
from sweeper.ui.stats.overview import where_time_went, why_lost
from sweeper.ui.stats.rival import gap_parts
from sweeper.ui.stats.statistics import Statistics


def win(**ms):
    return {activity: ms.get(activity.name.lower(), 0) for activity in Activity}


def greatest_gain(wins):
    return where_time_went([(split, 100) for split in wins]).sentence


def test_slips_and_opening_guesses_stand_apart_and_an_uncounted_guess_only_if_there_is_one():
    causes = [Cause.SLIP, Cause.SLIP, Cause.OPENING_GUESS, Cause.KNOWN_MINE]
    counts = {part.name: part.value for part in why_lost(causes).parts}
    assert [counts[name] for name in ("Slip", "Opening guess", "Known mine")] == ["2", "1", "1"]
    assert len(why_lost([Cause.UNCOUNTED_GUESS]).parts) == len(counts) + 1


def test_the_gain_lies_in_what_the_faster_wins_save_and_not_in_the_largest_part():
    wins = [win(moving=30_000, wasted=ms) for ms in (1000, 5000) * 5]
    assert greatest_gain(wins) == "Most to gain: Wasted clicks. The faster wins save 4.0 s there."
    assert greatest_gain(wins[1:]) == "It takes 10 wins to say what would gain most."


def test_two_parts_that_gain_alike_are_both_named():
    wins = [win(looking=ms, wasted=ms) for ms in (1000, 5000) * 5]
    assert greatest_gain(wins).startswith("Most to gain: Looking and Wasted clicks.")


def test_an_easier_board_is_not_taken_for_better_play():
    wins = [(win(moving=200 * bbbv, looking=50 * bbbv), bbbv) for bbbv in (100, 200) * 5]
    assert where_time_went(wins).sentence.startswith("No one part")


@pytest.mark.parametrize("count", [10, 30])
def test_chance_alone_seldom_names_a_part(count):
    luck = random.Random(count)

    def career():
        return [{each: luck.gauss(20_000, 3000) for each in Activity} for _game in range(count)]

    assert sum(greatest_gain(career()).startswith("Most") for _trial in range(100)) <= 12


def test_streaks_and_what_would_gain_most_are_told_of_one_player_only(app, home):
    store(home, *(small(date=day(n)) for n in range(1, 11)), small(player="Ann", date=day(11)))
    window = settle(Statistics.open(app.services, Rules(SMALL)))
    for who, told in (("Player 1", True), ("Everyone", False)):
        pick(window, window.player_box, who)
        wins = f"The last {10 if told else 11} wins"
        pump(app, lambda wins=wins: wins in texts(window))
        shown = " ".join(texts(window))
        assert ("Longest streak" in shown, "faster wins" in shown) == (told, told)


def test_a_win_rate_says_so_if_it_leaves_imported_games_out(app, home):
    store(home, small("lost"), small(origin="imported", player="Kim"))
    window = settle(Statistics.open(app.services, Rules(SMALL)))
    assert after(window, "Win rate") == "0.0%"
    pick(window, window.player_box, "Everyone")
    assert (after(window, "Won"), after(window, "Win rate in Sweeper")) == ("1", "0.0%")


def test_the_fastest_rival_comes_first(app, home):
    store(home, small(), small(time_ms=900, player="Ann"), small(time_ms=800, player="Bob"))
    window = press(settle(Statistics.open(app.services, Rules(SMALL))), "Rival")
    assert column(window.rival.table, "player") == ["Player 1", "Bob", "Ann"]
    assert after(window, "Faster clicks") == "Bob by 0.20 s"
    window.rival.table.activate()
    pump(app, lambda: len(dialogs(app)) == 2)
    assert dialogs(app)[-1].replay.record.header["player"] == "Bob"


def means(time_ms, bbbv, clicks):
    return Means("Ann", 50, time_ms, bbbv, clicks)


MEANS = st.builds(means, *[st.integers(1, 10**6).map(lambda n: n / 7)] * 3)


@given(MEANS, MEANS)
def test_the_parts_of_a_gap_add_up_and_are_the_same_from_either_side(mine, theirs):
    parts = gap_parts(mine, theirs)
    assert sum(parts) == pytest.approx(mine.time_ms - theirs.time_ms, abs=1e-3)
    assert gap_parts(theirs, mine) == pytest.approx([-part for part in parts], abs=1e-3)


@pytest.mark.parametrize(
    ("mine", "parts"),
    [
        (means(60_000, 150, 225), [20_000, 0, 0]),
        (means(60_000, 100, 225), [0, 20_000, 0]),
        (means(60_000, 100, 150), [0, 0, 20_000]),
    ],
)
def test_a_gap_with_one_cause_goes_to_that_cause(mine, parts):
    assert gap_parts(mine, means(40_000, 100, 150)) == pytest.approx(parts, abs=1e-6)
