"""Everything that differs between Windows, macOS and Linux.

`host` answers for the system that this runs on. Every module can be imported, and so tested, on
any system.
"""

import sys

from sweeper.platforms.hosts import Host, Linux, MacOS, Windows

_HOSTS: dict[str, type[Host]] = {"win32": Windows, "darwin": MacOS}

host = _HOSTS.get(sys.platform, Linux)()
