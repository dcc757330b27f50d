from datetime import date

from support.histories import store
from sweeper.mines import Minesweeper
from sweeper.mines.challenge import daily_challenge
from sweeper.storage.history import History
from sweeper.storage.history.challenges import daily_results, run_of_days
from sweeper.storage.players import FIRST


def lost(day, ended, time_ms=1000):
    challenge = daily_challenge(f"2027-01-{day:02}", "beginner")
    game = Minesweeper.from_record(challenge.record())
    game.open(challenge.start, 0)
    game.open(challenge.mine_cells[0], time_ms)
    game.record.header["date"] = f"2027-01-{ended}+09:00"
    return game.record


def test_the_first_go_counts_and_a_day_played_late_does_not_mend_the_run(home):
    store(
        home,
        lost(1, "01T12:00:00"),
        lost(2, "03T12:00:00"),
        lost(3, "03T23:00:00"),
        lost(3, "03T23:30:00", 7000),
        lost(4, "05T00:00:01", 5000),
    )
    with History(home) as history:
        results = daily_results(history)
        (first_go,) = daily_results(history, "2027-01-03").values()
    assert (len(results), first_go.summary.time_ms) == (4, 1000)
    runs = [run_of_days(results, FIRST, date(2027, 1, day)) for day in range(1, 7)]
    assert runs == [1, 1, 1, 2, 2, 0]
