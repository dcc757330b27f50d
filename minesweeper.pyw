#!/usr/bin/python3
"""Start Sweeper from a clone, after setting up whatever it lacks.

Python 2.7 must be able to read this file, to say that it is too old: hence no f-strings,
annotations or other than ASCII. What only the first launch needs is imported where it is used.

The first line has no `env`. With it, a double click on Windows would search the PATH, and find
either a Python that opens a console or the stub that opens the Microsoft Store.
"""

import os
import sys

OLDEST_PYTHON = (3, 11)
OLDEST_PILLOW = (10, 1)
REQUIREMENTS = ["pillow>=10.1", "platformdirs>=4"]

# These tables say how to get what is missing. An old Python cannot import sweeper.platforms, so
# the launcher has its own. {0}.{1} is the version of Python.
NEWER_PYTHON = {
    "win32": "from python.org or the Microsoft Store",
    "darwin": "from python.org (the one that comes with macOS is not updated)",
    "debian": "(sudo apt install python{0}.{1}, if your release has it, or else with uv)",
    "fedora": "(sudo dnf install python{0}.{1})",
    "suse": "(sudo zypper install python{0}{1})",
    "other": "with your system's package manager, or with uv",
}
INSTALL = {
    "win32": ("Run Python's installer again, choose Modify, and tick: ", "tcl/tk", "pip"),
    "darwin": ("Use Python from python.org, or run: brew install ", "python-tk@{0}.{1}", "python"),
    "debian": ("Run: sudo apt install ", "python{0}.{1}-tk", "python{0}.{1}-venv"),
    "fedora": ("Run: sudo dnf install ", "python{0}.{1}-tkinter", "python{0}.{1}-libs"),
    "suse": ("Run: sudo zypper install ", "python{0}{1}-tk", "python{0}{1}-base"),
    "arch": ("Run: sudo pacman -S ", "tk", "python"),
    "other": ("Install your system's packages for: ", "tkinter", "venv"),
}

# These show the text that is added as their last argument, and need no tkinter.
MESSAGE_PROGRAMS = [
    ["zenity", "--error", "--no-markup", "--title=Sweeper", "--text"],
    ["kdialog", "--title=Sweeper", "--error"],
    ["osascript", "-e", 'on run a\ndisplay alert "Sweeper" message item 1 of a\nend run'],
    ["notify-send", "Sweeper"],
    ["xmessage", "-center"],
]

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
        if needs_message_box():
            show_message_box(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    import sweeper.cli.main

    return sweeper.cli.main.main()


def check_python():
    if sys.version_info < OLDEST_PYTHON:
        source = for_this_system(NEWER_PYTHON).format(*OLDEST_PYTHON)
        raise SetupError(
            "Python {}.{} is too old. Install Python {}.{} or newer {}, and start Sweeper with "
            "that.".format(*(sys.version_info[:2] + OLDEST_PYTHON + (source,)))
        )


def for_this_system(table):
    names = [sys.platform] + linux_family()
    return next((table[name] for name in names if name in table), table["other"])


def linux_family():
    """The distribution and those that it is built on, such as ubuntu and debian."""
    if not os.access("/etc/os-release", os.R_OK):
        return []
    with open("/etc/os-release", "rb") as file:
        lines = [line.partition("=") for line in file.read().decode("latin-1").splitlines()]
    values = [value.strip("\"'") for key, _, value in lines if key in ("ID", "ID_LIKE")]
    return " ".join(values).split()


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
    check_python_parts()
    notice = "This Python is missing {}. Installing into a private environment, once only."
    notice = notice.format(listed(missing_packages()))
    say("{} Its folder is {}".format(notice, environment))
    window = show_notice(notice) if needs_message_box() else None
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


def check_python_parts():
    """Name all that is missing before any download, if pip cannot supply some of it."""
    advice, tk_package, venv_package = for_this_system(INSTALL)
    parts, packages = [], []
    if opens_window(sys.argv[1:]) and not can_import("tkinter"):
        parts.append("tkinter")
        packages.append(tk_package)
    if not (can_import("venv") and can_import("ensurepip")):
        parts.append("venv")
        packages.append(venv_package)
    if parts:
        raise SetupError(
            "This Python is missing {}. Sweeper can install {} by itself, but needs {} first. "
            "{}".format(
                listed(parts + missing_packages()),
                listed(missing_packages()),
                listed(parts),
                (advice + " ".join(packages)).format(*sys.version_info),
            )
        )


def opens_window(arguments):
    """Commands such as 'best' work without tkinter. A file or an option alone means 'play'."""
    if set(arguments) & {"-h", "--help", "--version"}:
        return False
    return not arguments or arguments[0] in ("play", "blocks") or not arguments[0].isalpha()


def can_import(name):
    try:
        __import__(name)
    except ImportError:
        return False
    return True


def listed(names):
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def data_folder():
    """The usual data folder, worked out while platformdirs is still missing."""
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
    if sys.platform == "darwin":
        # Only there does the suffix leave out the processor.
        kind += "-" + os.uname().machine
    return os.path.join(data_folder(), "environments", kind)


def activate(environment):
    """Put an environment's packages first on the path, and say whether all is now there.

    That is quicker than starting its Python, and sweeper.parallel hands its workers the path.
    """
    from importlib import invalidate_caches

    environment = os.path.realpath(environment)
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
    from pathlib import Path

    from sweeper.files import move

    parent = os.path.dirname(environment)
    os.makedirs(parent, exist_ok=True)
    remove_abandoned_drafts(parent)
    # Windows redirects the files of the Store's Python, but starts a program only by its real path.
    drafts = os.path.realpath(tempfile.mkdtemp(prefix="draft-", dir=parent))
    target = Path(drafts).with_name(os.path.basename(environment))
    try:
        draft = os.path.join(drafts, "new")
        install(draft)
        if not activate(environment):
            if target.exists():
                move(target, Path(drafts, "damaged"))
            # A virus scanner takes a while over so many new files.
            move(Path(draft), target, wait_seconds=15)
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
    if has_stderr():
        sys.stderr.write("sweeper: " + text + "\n")
        sys.stderr.flush()


def has_stderr():
    # The pythonw of Python 2 has a stderr, but one that leads nowhere.
    is_old_pythonw = sys.version_info[0] < 3 and sys.executable.lower().endswith("w.exe")
    return sys.stderr is not None and not is_old_pythonw


def needs_message_box():
    """A desktop sends stderr to a log or nowhere. A terminal or a script's pipe is being read."""
    import stat

    is_read = has_stderr() and (
        sys.platform == "win32" or os.isatty(2) or stat.S_ISFIFO(os.fstat(2).st_mode)
    )
    return opens_window(sys.argv[1:]) and not is_read


def start(command):
    import subprocess

    with open(os.devnull, "r+b") as nowhere:
        return subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def show_notice(text):
    """Show a window during the install. It has its own process, so the game gets an unused Tk."""
    return start([sys.executable, "-c", NOTICE_WINDOW, text])


def show_message_box(text):
    if sys.platform == "win32":
        import ctypes

        user32 = ctypes.windll.user32
        show = user32.MessageBoxA if isinstance(text, bytes) else user32.MessageBoxW
        error_icon = 0x10
        show(None, text, "Sweeper", error_icon)
        return
    for program in MESSAGE_PROGRAMS:
        try:
            start(program + [text])
            return
        except OSError:
            continue
    show_notice(text)


if __name__ == "__main__":
    sys.exit(main())
