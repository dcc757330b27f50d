"""Run every check and every test, in an environment that this script prepares.

python tests/run.py                          ruff, mypy, import-linter and pytest
python tests/run.py tests/mines -k chord     pytest alone, with these arguments
python tests/run.py --benchmarks [NAME...]   the scripts in tests/benchmarks, or the named ones
"""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

try:
    import tomllib
except ImportError:
    sys.exit("tests/run.py needs Python 3.11 or newer")

from support.display import NoDisplayError, needs_xvfb, virtual_display

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv-tests"
PROGRAMS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / "python"

CHECKS = {
    "ruff check": [PYTHON, "-m", "ruff", "check"],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
    "mypy": [PYTHON, "-m", "mypy"],
    "import-linter": [PROGRAMS / "lint-imports", "--no-logo"],
}


def main(arguments):
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] == ["--benchmarks"]:
        scripts = choose_benchmarks(arguments[1:])
        prepare_environment()
        provide_xvfb()
        failed = run_benchmarks(scripts)
    else:
        prepare_environment()
        provide_xvfb()
        failed = run_steps(steps_for(arguments))
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def say(text):
    print(text, flush=True)


def succeeds(command, **variables):
    """Run a command in the project's root. Its output is UTF-8, even into a pipe on Windows."""
    variables = {**os.environ, "PYTHONIOENCODING": "utf-8", **variables}
    return subprocess.run(command, cwd=ROOT, env=variables).returncode == 0


def prepare_environment():
    """Make the environment, unless the one there was made of the same things in the same place."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = project["dependency-groups"]
    needed = project["project"]["dependencies"] + groups["dev"]
    recipe = "\n".join([sys.version, sys.base_prefix, str(ENVIRONMENT), *needed, *groups["peer"]])
    stamp = ENVIRONMENT / "recipe.txt"
    if stamp.is_file() and stamp.read_text(encoding="utf-8") == recipe:
        return
    if Path(sys.prefix).resolve() == ENVIRONMENT:
        sys.exit(f"{ENVIRONMENT.name} is out of date: run this with a Python from outside it.")
    say(f"Preparing {ENVIRONMENT.name}")
    if not succeeds([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        sys.exit("Python's venv module failed. On Debian and Ubuntu, install python3-venv.")
    install = [PYTHON, "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(install + needed):
        sys.exit("pip could not install the tools. The first run needs the network.")
    if not succeeds([*install, "--only-binary", ":all:", *groups["peer"]]):
        say(f"Going on without {', '.join(groups['peer'])}: comparisons with it are skipped.")
    # Written last, so that an interrupted run starts over.
    stamp.write_text(recipe, encoding="utf-8")


def provide_xvfb():
    """Install it where that needs no password. Without it, window tests skip, or fail in CI."""
    if not needs_xvfb() or shutil.which("Xvfb"):
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        say("Installing xvfb")
        # One unreachable source fails the update, though the others may well have the package.
        succeeds(["apt-get", "update", "-qq"])
        install = ["apt-get", "install", "-qq", "--yes", "--no-install-recommends", "xvfb"]
        succeeds(install, DEBIAN_FRONTEND="noninteractive")
    if not shutil.which("Xvfb"):
        say("Xvfb is missing, so nothing that opens a window can run. Install the package xvfb.")


def steps_for(arguments):
    # Only Xvfb gives each worker a screen of its own. On one screen they would fight for the focus.
    workers = "2" if needs_xvfb() else "0"
    pytest = [PYTHON, "-m", "pytest", "-q", "-rfEs", "-n", workers, *arguments]
    return {"pytest": pytest} if arguments else {**CHECKS, "pytest": pytest}


def run_steps(steps, **variables):
    """Run them all, whatever fails, and return the names of those that did."""
    failed = []
    for name, command in steps.items():
        say(f"\n== {name}")
        if not succeeds(command, **variables):
            failed.append(name)
    return failed


def choose_benchmarks(names):
    scripts = {path.stem: path for path in sorted((ROOT / "tests" / "benchmarks").glob("*.py"))}
    for name in names:
        if name not in scripts:
            sys.exit(f"There is no benchmark '{name}'. Choose from: {', '.join(scripts)}")
    return [scripts[name] for name in names or scripts]


def run_benchmarks(scripts):
    """Each has a process and a data directory of its own, so that none warms up the next."""
    failed = []
    path = os.pathsep.join([str(ROOT), str(ROOT / "tests")])
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(virtual_display())
        except NoDisplayError as error:
            say(error)
        for script in scripts:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
                # -P: a benchmark's name must not hide a module of the same name.
                step = {script.stem: [PYTHON, "-P", script]}
                failed += run_steps(step, PYTHONPATH=path, SWEEPER_HOME=home)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
