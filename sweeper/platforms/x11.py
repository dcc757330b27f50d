"""Tk on X11, which also serves Wayland desktops."""

from sweeper.platforms.windowing import MOD1, Call, System

_KEYS = {
    **dict(enumerate("1234567890", 10)),
    **dict(enumerate("qwertyuiop", 24)),
    **dict(enumerate("asdfghjkl", 38)),
    **dict(enumerate("zxcvbnm", 52)),
}
_WHEEL_BUTTONS: dict[object, float] = {4: -1.0, 5: 1.0}


class X11(System):
    windowing = "x11"
    alt_mask = MOD1
    menu_bar_inside = True
    native_file_dialogs = False

    def wheel_events(self) -> tuple[str, ...]:
        return ("<MouseWheel>",) if self.is_tk_9 else ("<MouseWheel>", "<Button-4>", "<Button-5>")

    def _notches(self, number: object, delta: int) -> float:
        return _WHEEL_BUTTONS.get(number) or super()._notches(number, delta)

    def _key_at(self, keycode: int) -> str | None:
        return _KEYS.get(keycode)

    def accelerator(self, shortcut: str) -> str:
        # Tk leaves no margin at the right edge of a menu.
        return self.label(shortcut) + "  "

    def mend_text_keys(self, call: Call) -> None:
        # Tk follows Emacs, where Ctrl+A goes to the start of the line.
        call("event", "delete", "<<LineStart>>", "<Control-a>")
        call("event", "add", "<<SelectAll>>", "<Control-a>")

    def _exact_scale(self, pixels_per_inch: float, digit_width: float) -> float:
        # The desktop's setting reaches the fonts, but not the resolution that Tk 8.6 reports.
        return digit_width / 8.1

    def is_maximised(self, call: Call, window: str) -> bool:
        return bool(int(call("wm", "attributes", window, "-zoomed")))

    def maximise(self, call: Call, window: str) -> None:
        call("wm", "attributes", window, "-zoomed", True)
