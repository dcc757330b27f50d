from support.kills import audit, kill_repeatedly, start


def test_kills_at_random_moments_lose_no_finished_game(home):
    finished = kill_repeatedly(home, 8)
    stored, integrity = audit(home)
    assert finished
    assert set(finished) <= set(stored)
    assert len(stored) == len(set(stored))
    assert integrity == "ok"
    assert not list(home.glob("unfinished/*.damaged"))


def test_four_processes_that_create_and_write_one_history_lose_nothing(home):
    for process in [start(home, name, 8) for name in "abcd"]:
        process.communicate()
        assert process.returncode == 0
    stored, integrity = audit(home)
    assert sorted(stored) == sorted(f"{name}-{n}" for name in "abcd" for n in range(8))
    assert integrity == "ok"
