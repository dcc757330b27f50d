import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import sweeper
from sweeper.cli.main import main

BEGINNER = ["autoplay", "--level", "beginner"]


def report(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts.pop("ms_per_game") >= 0
    return facts


def test_the_result_does_not_depend_on_the_jobs(capsys):
    arguments = ["autoplay", "--size", "8x6", "--mines", "11", "--games", "50", "--seed", "5"]
    alone = report(capsys, *arguments, "--jobs", "1")
    assert alone == report(capsys, *arguments, "--jobs", "3")
    assert (alone["games"], alone["first"]) == (50, "safe")
    assert 0 < alone["interval"][0] < alone["won"] / 50 < alone["interval"][1] < 1


def test_a_run_without_a_seed_names_one_that_repeats_it(capsys):
    arguments = [*BEGINNER, "--games", "20", "--jobs", "1", "--first", "opening"]
    first = report(capsys, *arguments)
    assert first == report(capsys, *arguments, "--seed", str(first["seed"]))


def test_the_rate_comes_with_its_interval(capsys):
    assert main(["autoplay", "--size", "2x2", "--mines", "3", "--games", "10", "--jobs", "1"]) == 0
    assert "Won 10 of 10: 100.00% (95% interval 72.25% to 100.00%)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["autoplay", "--games", "5"], "name a board"),
        (BEGINNER, "--games"),
        ([*BEGINNER, "--games", "0"], "from 1 up, not '0'"),
        ([*BEGINNER, "--games", "5", "--jobs", "many"], "from 1 up, not 'many'"),
    ],
)
def test_wrong_usage_is_named(capsys, arguments, cause):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code == 2
    assert cause in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl+C to a process group")
def test_ctrl_c_ends_every_process_quietly():
    # The progress line shows that the workers are playing.
    program = (
        "import sys; from sweeper.cli.main import main;"
        "from sweeper.cli.output import ProgressLine;"
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "ProgressLine.show = lambda _, done, total: done == 5 and print('playing', flush=True);"
        "sys.exit(main())"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program, *BEGINNER, "--games", "20000", "--jobs", "2"],
        cwd=Path(sweeper.__file__).parents[1],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as command:
        assert command.stdout.readline() == "playing\n"
        os.killpg(command.pid, signal.SIGINT)
        # The workers share these pipes, so they close only when all have ended.
        assert command.communicate(timeout=30) == ("", "")
    assert command.returncode == 130
