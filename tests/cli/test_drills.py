import json

import pytest

from sweeper.cli.main import main
from sweeper.mines.coach import Shape
from sweeper.mines.solver import Position, solve


@pytest.fixture
def drills(capsys):
    def run(options):
        assert main(["drills", "--json", *options.split()]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_a_mix_prints_each_position_with_its_shape_and_safe_cells(drills, home):
    found = drills("--count 11 --seed 1")
    assert {drill["shape"] for drill in found} == set(Shape)
    for drill in found:
        assert list(drill) == ["position", "shape", "safe"]
        assert list(map(tuple, drill["safe"])) == solve(Position.parse(drill["position"])).safe
    assert not home.exists()


def test_a_seed_repeats_a_run_and_no_seed_does_not(drills):
    first = drills("--shape reduced --seed 5")
    assert [drill["shape"] for drill in first] == ["reduced"] * 10
    assert drills("--shape reduced --seed 5 --count 2") == first[:2]
    assert drills("--shape reduced --seed -5") != first
    assert drills("--shape reduced") != drills("--shape reduced")


def test_the_plain_form_starts_with_a_position_that_solve_reads(drills, capsys):
    (drill,) = drills("--shape 1-1 --seed 1 --count 1")
    main(["drills", "--shape", "1-1", "--seed", "1", "--count", "1"])
    assert capsys.readouterr().out.startswith(f"{drill['position']}Shape: 1-1\nSafe: [")


@pytest.mark.parametrize(("options", "cause"), [("--shape 1-3", "1-2-2-1"), ("--count 0", "1 up")])
def test_wrong_usage_says_what_is_allowed(capsys, options, cause):
    with pytest.raises(SystemExit, match="2"):
        main(["drills", *options.split()])
    assert cause in capsys.readouterr().err
