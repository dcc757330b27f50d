"""Tk on Windows."""

# On other systems, mypy knows nothing of the parts of ctypes that only Windows has.
# mypy: disable-error-code="attr-defined"

import ctypes
import string
from ctypes import byref, c_int, c_long, c_void_p, sizeof
from ctypes.wintypes import POINT

from sweeper.platforms.windowing import Area, System

_IACE_DEFAULT = 0x10
_MONITOR_DEFAULTTONEAREST = 2
_DWMWA_USE_IMMERSIVE_DARK_MODE = 20
_WM_NCACTIVATE = 0x86
_MAPVK_VSC_TO_VK = 1
_KEYS = {ord(sign): sign.lower() for sign in string.digits + string.ascii_uppercase}
_SCAN_CODES = {"z": 0x2C, "x": 0x2D, "c": 0x2E}


class Win32(System):
    american_keys = _KEYS
    alt_mask = 0x20000  # Mod1 is Num Lock here.

    def _sign_in_place_of(self, letter: str) -> str:
        keycode = ctypes.windll.user32.MapVirtualKeyW(_SCAN_CODES[letter], _MAPVK_VSC_TO_VK)
        return _KEYS.get(keycode, "")

    def allow_input_method(self, window: str, allowed: bool) -> None:
        """An input method turns every letter into key 229, and opens its box of candidates.

        Windows gives the focus to a window as a whole, never to one of Tk's text fields.
        """
        for handle in (self._call("winfo", "id", window), self._call("wm", "frame", window)):
            flags = _IACE_DEFAULT if allowed else 0
            ctypes.windll.imm32.ImmAssociateContextEx(c_void_p(int(str(handle), 0)), None, flags)

    def scale(self, pixels_per_inch: float, digit_width: float) -> float:
        return max(round(4 * pixels_per_inch / 96) / 4, 1.0)

    def work_area(self, x: int, y: int, task_bar: int) -> Area:
        user32 = ctypes.WinDLL("user32")
        user32.MonitorFromPoint.restype = c_void_p
        monitor = c_void_p(user32.MonitorFromPoint(POINT(x, y), _MONITOR_DEFAULTTONEAREST))
        # A MONITORINFO holds its own size, the monitor's edges, the work area's edges, and flags.
        info = (c_long * 10)()
        info[0] = sizeof(info)
        if not user32.GetMonitorInfoW(monitor, info):
            return super().work_area(x, y, task_bar)
        left, top, right, bottom = info[5:9]
        return Area(left, top, right - left, bottom - top)

    def colour_title_bar(self, window: str, dark: bool) -> None:
        """Versions of Windows before 2020 refuse the request, and keep the bar light."""
        handle, value = int(str(self._call("wm", "frame", window)), 0), c_int(dark)
        frame = c_void_p(handle)
        ctypes.windll.dwmapi.DwmSetWindowAttribute(
            frame, _DWMWA_USE_IMMERSIVE_DARK_MODE, byref(value), sizeof(value)
        )
        # Windows 10 paints the bar again only when it turns active or inactive.
        active = ctypes.windll.user32.GetActiveWindow() == handle
        for state in (not active, active):
            ctypes.windll.user32.DefWindowProcW(frame, _WM_NCACTIVATE, c_void_p(state), None)
