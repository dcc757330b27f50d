"""Everything that differs between Windows, macOS and Linux, in one module for each.

`base` lists the differences, and `host` answers for the system that this runs on. Every module
can be imported, and so tested, on any system. They import anything costly only when it is used.
"""

import sys

from sweeper.platforms.base import Host
from sweeper.platforms.linux import Linux
from sweeper.platforms.macos import MacOS
from sweeper.platforms.windows import Windows

_HOSTS: dict[str, type[Host]] = {"win32": Windows, "darwin": MacOS}

host = _HOSTS.get(sys.platform, Linux)()
