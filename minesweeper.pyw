#!/usr/bin/env python3
"""Start Sweeper from a clone, after setting up whatever it lacks.

Python 2.7 must be able to read this file, to say that it is too old: hence no f-strings,
annotations or other than ASCII. What only the first launch needs is imported where it is used.
"""

import os
import sys

OLDEST_PYTHON = (3, 11)
OLDEST_PILLOW = (10, 1)
REQUIREMENTS = ["pillow>=10.1", "platformdirs>=4"]

NOTICE_WINDOW = """
import sys, tkinter
window = tkinter.Tk()
window.title("Sweeper")
tkinter.Label(window, text=sys.argv[1], wraplength="4i", padx=24, pady=24).pack()
window.eval("tk::PlaceWindow . center")
window.mainloop()
"""


class SetupError(Exception):
    """Sweeper cannot start. The message says what to do about it."""


def main():
    try:
        check_python()
        find_sweeper()
        if missing_packages():
            use_private_environment()
    except SetupError as error:
        say(str(error))
        if not has_console():
            show_message_box(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    import sweeper.cli.main

    return sweeper.cli.main.main()


def check_python():
    if sys.version_info < OLDEST_PYTHON:
        raise SetupError(
            "Python {}.{} is too old. Install Python {}.{} or newer from python.org, "
            "and start Sweeper with that.".format(*(sys.version_info[:2] + OLDEST_PYTHON))
        )


def find_sweeper():
    here = os.path.dirname(os.path.realpath(__file__))
    if not os.path.isdir(os.path.join(here, "sweeper")):
        raise SetupError(
            "The folder 'sweeper' is not beside this file. Unpack the whole download, and leave "
            "minesweeper.pyw in it: a shortcut or a link to it can go anywhere."
        )
    if here not in sys.path:
        sys.path.insert(0, here)


def missing_packages():
    """What is absent or too old. Nothing is imported to find out: Pillow is slow to load."""
    missing = []
    pillow = find_package("PIL")
    if not pillow or pillow_version(pillow) < OLDEST_PILLOW:
        missing.append("pillow {}.{} or newer".format(*OLDEST_PILLOW) if pillow else "pillow")
    if not find_package("platformdirs"):
        missing.append("platformdirs")
    return missing


def find_package(name):
    from importlib.util import find_spec

    spec = find_spec(name)
    # The empty folder that an uninstall can leave behind is found too, but has no origin.
    return os.path.dirname(spec.origin) if spec and spec.origin else None


def pillow_version(folder):
    try:
        with open(os.path.join(folder, "_version.py"), encoding="utf-8") as file:
            version = file.read().partition("__version__")[2].split('"')[1]
        return tuple(int(part) for part in version.split(".")[:2])
    except (OSError, LookupError, ValueError):
        # A Pillow that keeps its version elsewhere must be newer than this launcher.
        return OLDEST_PILLOW


def use_private_environment():
    environment = environment_folder()
    if activate(environment):
        return
    notice = "This Python is missing {}. Installing into a private environment, once only."
    notice = notice.format(" and ".join(missing_packages()))
    say("{} Its folder is {}".format(notice, environment))
    window = None if has_console() else show_notice(notice)
    try:
        create(environment)
    except OSError as error:
        raise SetupError(
            "Could not set up {} ({}). Set SWEEPER_HOME to a folder that you can write to, "
            "on a disk with room.".format(environment, error.strerror or error)
        )
    finally:
        if window:
            window.terminate()
            window.wait()
    if not activate(environment):
        raise SetupError(
            "The packages did not arrive in {}. See that pip's configuration sets no "
            "'target' or 'prefix', and start Sweeper again.".format(environment)
        )


def data_folder():
    """The folder of sweeper.storage.paths, worked out while platformdirs is still missing."""
    if os.environ.get("SWEEPER_HOME"):
        return os.path.abspath(os.path.expanduser(os.environ["SWEEPER_HOME"]))
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    else:
        base = os.environ.get("XDG_DATA_HOME", "")
        if not os.path.isabs(base):
            base = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"
    return os.path.join(os.path.expanduser(base), "sweeper")


def environment_folder():
    """Compiled packages fit one kind of Python only, so each kind has its own environment."""
    from importlib.machinery import EXTENSION_SUFFIXES

    kind = max(EXTENSION_SUFFIXES, key=len).split(".")[-2] or sys.implementation.cache_tag
    return os.path.join(data_folder(), "environments", kind)


def activate(environment):
    """Put an environment's packages first on the path, and say whether all is now there.

    That is quicker than starting its Python, and worker processes inherit the path.
    """
    from importlib import invalidate_caches

    if sys.platform == "win32":
        libraries = [os.path.join(environment, "Lib")]
    else:
        lib = os.path.join(environment, "lib")
        names = os.listdir(lib) if os.access(lib, os.R_OK) else []
        libraries = [os.path.join(lib, name) for name in names]
    before = sys.path[:]
    sys.path[:0] = [os.path.join(library, "site-packages") for library in libraries]
    invalidate_caches()
    if missing_packages():
        sys.path[:] = before
        return False
    return True


def create(environment):
    """Build it under another name and then rename it, so that no launch finds it half made."""
    import shutil
    import tempfile

    parent = os.path.dirname(environment)
    os.makedirs(parent, exist_ok=True)
    remove_abandoned_drafts(parent)
    drafts = tempfile.mkdtemp(prefix="draft-", dir=parent)
    try:
        draft = os.path.join(drafts, "new")
        install(draft)
        if os.path.exists(environment) and not activate(environment):
            os.rename(environment, os.path.join(drafts, "damaged"))
        os.rename(draft, environment)
    except OSError:
        # A second launch may have got there first.
        if not activate(environment):
            raise
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def remove_abandoned_drafts(parent):
    """A launch that was killed leaves its draft. A recent one may still be in use, and stays."""
    import contextlib
    import shutil
    import time

    for name in os.listdir(parent):
        path = os.path.join(parent, name)
        with contextlib.suppress(OSError):
            if name.startswith("draft-") and time.time() - os.path.getmtime(path) > 24 * 3600:
                shutil.rmtree(path)


def install(environment):
    from importlib.util import find_spec

    if not (find_spec("venv") and find_spec("ensurepip")):
        raise SetupError(
            "This Python has no venv module, or none with pip. Install it (on Debian and Ubuntu: "
            "sudo apt install python{}.{}-venv), and start Sweeper again.".format(*sys.version_info)
        )
    problem = run_module(sys.executable, ["venv", environment])
    if problem:
        raise SetupError(
            "Could not create a private environment. See that the disk has room and that Python's "
            "venv module works, and start Sweeper again. Python said: " + problem
        )
    python = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
    options = ["--no-user", "--no-input", "--no-cache-dir", "--disable-pip-version-check"]
    options += ["--prefer-binary", "--retries", "2"]
    arguments = ["pip", "install"] + options + REQUIREMENTS
    problem = run_module(os.path.join(environment, python), arguments)
    if problem:
        raise SetupError(
            "Could not install pillow and platformdirs. The first launch needs the network: check "
            "the connection or the proxy, and start Sweeper again. pip said: " + problem
        )


def run_module(python, arguments):
    """Run `python -m` with no window or output. If it fails, return its last error message."""
    import subprocess

    elsewhere = ("PIP_TARGET", "PIP_PREFIX", "PIP_ROOT", "PIP_PYTHON", "PYTHONPATH")
    result = subprocess.run(
        [python, "-I", "-m"] + arguments,
        env={name: value for name, value in os.environ.items() if name not in elsewhere},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if result.returncode == 0:
        return None
    lines = result.stdout.strip().splitlines() or ["exit status {}".format(result.returncode)]
    return ([line for line in lines if line.lower().startswith("error")] or lines)[-1]


def say(text):
    if has_console():
        sys.stderr.write("sweeper: " + text + "\n")
        sys.stderr.flush()


def has_console():
    """Whether anyone reads stderr. A script must never be left waiting on a message box."""
    if sys.stderr is None:
        return False
    if sys.platform == "win32":
        # The pythonw of Python 2 has a stderr, but one that leads nowhere.
        return sys.version_info[0] > 2 or not sys.executable.lower().endswith("w.exe")
    # A file manager or a desktop menu passes no arguments, and throws the output away.
    return len(sys.argv) > 1 or not os.path.samestat(os.fstat(2), os.stat(os.devnull))


def show_notice(text):
    """Show a window during the install. It has its own process, so the game gets an unused Tk."""
    import subprocess

    command = [sys.executable, "-c", NOTICE_WINDOW, text]
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def show_message_box(text):
    if sys.platform == "win32":
        import ctypes

        user32 = ctypes.windll.user32
        show = user32.MessageBoxA if isinstance(text, bytes) else user32.MessageBoxW
        error_icon = 0x10
        show(None, text, "Sweeper", error_icon)
        return
    try:
        import tkinter
        from tkinter import messagebox

        tkinter.Tk().withdraw()
        messagebox.showerror("Sweeper", text)
    except Exception:
        # Without Tk or a display, there is no way to show the message.
        return


if __name__ == "__main__":
    sys.exit(main())
