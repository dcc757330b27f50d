import contextlib
import os
import sys
import time

import pytest

from sweeper import parallel
from sweeper.parallel import map_in_order


@pytest.fixture(autouse=True)
def no_worker_is_left(monkeypatch):
    started, start = [], parallel._start_workers
    monkeypatch.setattr(parallel, "_start_workers", lambda n: started.extend(start(n)) or started)
    yield
    assert None not in [worker.returncode for worker in started]


def shared(work, count):
    return map_in_order(work, range(count), count, processes=2)


def in_worker():
    return "sweeper.parallel.serve()" in sys.orig_argv[-1]


def with_place(job):
    return job, in_worker()


class EndsTheWorkerWhenSent:
    def __reduce__(self):
        sys.stdout.flush()
        os._exit(1)


def die_halfway_through_the_answer(job):
    if in_worker() and job == 20:
        return bytes(1 << 20), EndsTheWorkerWhenSent()
    return with_place(job)


class KillsAnyWorkerThatLoadsIt:
    def __reduce__(self):
        return os._exit, (1,)

    def __call__(self, job):
        return with_place(job)


def refuse_seven(job):
    if job == 7:
        raise KeyError(job)
    return job


def never_end_after_the_first(job):
    time.sleep(600 * job)


def test_workers_do_the_jobs_and_the_order_is_kept():
    assert list(shared(with_place, 200)) == [(job, True) for job in range(200)]


def test_a_worker_that_dies_while_it_hands_over_its_results_costs_nothing():
    jobs, by_worker = zip(*shared(die_halfway_through_the_answer, 200), strict=True)
    assert jobs == tuple(range(200))
    assert (by_worker[0], by_worker[20]) == (True, False)


def test_workers_that_die_as_they_start_cost_nothing():
    assert list(shared(KillsAnyWorkerThatLoadsIt(), 50)) == [(job, False) for job in range(50)]


def test_the_error_of_a_job_reaches_the_caller_once(capfd):
    with pytest.raises(KeyError, match="7"):
        list(shared(refuse_seven, 50))
    assert capfd.readouterr().err == ""


def test_closing_ends_workers_in_the_middle_of_a_job():
    with contextlib.closing(shared(never_end_after_the_first, 4)) as results:
        next(results)


def test_the_work_is_done_here_where_no_process_starts(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert list(shared(with_place, 50)) == [(job, False) for job in range(50)]


def test_few_large_jobs_are_in_memory_at_a_time():
    taken = []
    jobs = (taken.append(number) or bytes(1 << 20) for number in range(200))
    with contextlib.closing(map_in_order(len, jobs, 200, processes=2)) as results:
        assert next(results) == 1 << 20
    assert len(taken) < 10
