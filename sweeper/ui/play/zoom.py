"""The sizes that a cell can have. The command line reads them too, so this needs no Tk."""

from typing import Protocol

SMALLEST_CELL = 8
LARGEST_CELL = 192
_STEPS = (8, 10, 12, 14, 16, 20, 24, 28, 32, 36, 40, 48, 56, 64, 80, 96, 128, 160, 192)


def zoomed(cell: int, steps: int) -> int:
    """Return the size that lies some steps up, or down if they are negative."""
    for _step in range(abs(steps)):
        if steps > 0:
            cell = next((size for size in _STEPS if size > cell), LARGEST_CELL)
        else:
            cell = next((size for size in reversed(_STEPS) if size < cell), SMALLEST_CELL)
    return cell


class Zoomable(Protocol):
    def zoom(self, steps: int) -> None: ...

    def reset_zoom(self) -> None: ...


def zoom_by_key(view: Zoomable, shortcut: str) -> bool:
    """Zoom in a window that has no menus. Returns whether the key is one that zooms."""
    if steps := {"Mod+plus": 1, "Mod+minus": -1}.get(shortcut):
        view.zoom(steps)
    elif shortcut == "Mod+0":
        view.reset_zoom()
    else:
        return False
    return True
