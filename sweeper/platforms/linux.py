"""Linux and the other free systems."""

import os

from sweeper.platforms.base import Host


class Linux(Host):
    file_manager = "xdg-open"

    def prefers_dark(self) -> bool:
        if theme := os.environ.get("GTK_THEME"):
            return "dark" in theme.lower()
        if not os.environ.get("XDG_CURRENT_DESKTOP"):
            return False
        import subprocess

        # Other desktops copy their choice to GNOME's settings, for the sake of GTK programs.
        command = ["gsettings", "list-recursively", "org.gnome.desktop.interface"]
        try:
            result = subprocess.run(command, capture_output=True, timeout=1)
        except (OSError, subprocess.TimeoutExpired):
            return False
        lines = result.stdout.lower().splitlines()
        keys = (b" color-scheme ", b" gtk-theme ")
        return any(b"dark" in line for line in lines for key in keys if key in line)
