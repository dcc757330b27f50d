"""Each benchmark still runs. Nothing is timed here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
@pytest.mark.parametrize("script", sorted(TESTS.glob("benchmarks/*.py")), ids=lambda p: p.stem)
def test_a_benchmark_runs_to_its_end_at_a_tiny_size(script, display):
    path = os.pathsep.join(map(str, (TESTS.parent, TESTS)))
    variables = os.environ | {"PYTHONPATH": path, "SWEEPER_TINY_BENCHMARKS": "1"}
    command = [sys.executable, "-P", script]
    run = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)
    assert (run.returncode, bool(run.stdout), "Traceback" in run.stderr) == (0, True, False), (
        run.stderr
    )
