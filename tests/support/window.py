"""Driving a real window through real events."""

import io
import sys
import time
import tkinter as tk

from support.boards import safe_cells
from support.figures import amount
from sweeper.i18n import set_language
from sweeper.mines import OPENABLE
from sweeper.ui.kit import Dialog, descendants
from sweeper.ui.launch import SWITCH_SECONDS
from sweeper.ui.main_window import MainWindow


def pump(app, until=None, seconds=20):
    """Run the window until its workers are idle, or until a condition holds."""
    workers = (app.services.disk, app.services.solver, app.services.saver.writer)
    until = until or (lambda: not any(worker.pending for worker in workers))
    deadline = time.monotonic() + seconds
    app.root.update()
    while not until():
        assert time.monotonic() < deadline, "the window did not get there in time"
        app.root.after(3, app.root.quit)
        app.root.mainloop()
        app.root.update()


def wait(app, seconds):
    end = time.monotonic() + seconds
    pump(app, lambda: time.monotonic() >= end, seconds + 20)


def key(widget, name, state=0):
    """Press and release a key. `name` is a keysym, after `Mod+` if Ctrl or Cmd is held."""
    if name.startswith("Mod+"):
        name = name[4:]
        state |= 8 if widget.tk.call("tk", "windowingsystem") == "aqua" else 4
    window = widget.winfo_toplevel()
    target = None
    widget.update()  # On Windows a new window takes its first focus only as it appears.
    while target is None or not target.winfo_exists():  # It may be rebuilt meanwhile.
        if not window.winfo_exists():
            return
        target = window.focus_lastfor() if widget is window or target else widget
        target.focus_force()
        widget.update()
    for kind in ("KeyPress", "KeyRelease"):
        try:
            target.event_generate(f"<{kind}>", keysym=name, state=state)
        except tk.TclError:
            if kind == "KeyPress":  # The press may well have closed the window.
                raise


def mouse(board, kind, cell, button="left", state=0):
    """`kind` is ButtonPress, ButtonRelease or Motion."""
    x = cell[1] * board.cell + board.cell // 2 - int(board.canvasx(0))
    y = cell[0] * board.cell + board.cell // 2 - int(board.canvasy(0))
    number = next(n for n in (1, 2, 3) if board.theme.system.buttons[n] == button)
    sequence = "<Motion>" if kind == "Motion" else f"<{kind}-{number}>"
    board.event_generate(sequence, x=x, y=y, state=state)
    if board.theme.system.mouse_filter():
        board.update_idletasks()  # On macOS the board acts once a group of events is complete.


def click(board, cell, button="left", state=0):
    for kind in ("Motion", "ButtonPress", "ButtonRelease"):
        mouse(board, kind, cell, button, state)
    board.update_idletasks()


def change_language(app, language):
    """Change the language, as Preferences does."""
    set_language(language)
    app.services.theme.restyle()


def menu_item(app, label):
    items = (item for menu in app.menus for item in menu.items())
    return next(item for item in items if item and item.label == label)


def choose(app, label):
    """Invoke a menu item through Tk's own menu."""
    bar = app.menu_bar.widget
    for index in range(bar.index("end") + 1):
        dropdown = bar.nametowidget(bar.entrycget(index, "menu"))
        dropdown.tk.call(dropdown["postcommand"])
        for place in range(dropdown.index("end") + 1):
            if dropdown.type(place) != "separator" and dropdown.entrycget(place, "label") == label:
                dropdown.invoke(place)
                return
    raise LookupError(label)


def texts(window):
    """Every text that a window's widgets and canvases show."""
    found = []
    for widget in descendants(window):
        if isinstance(widget, tk.Canvas):
            items = [item for item in widget.find_all() if widget.type(item) == "text"]
            found += [widget.itemcget(item, "text") for item in items]
        elif not isinstance(widget, tk.Menu) and "text" in widget.keys():  # noqa: SIM118
            found.append(str(widget["text"]))
    return [text for text in found if text]


def written_on(board):
    """The signs and the odds that stand on a board's cells."""
    items = (
        (item, {*board.gettags(item)} - {"coach", "current"})
        for item in board.find_withtag("coach")
    )
    places = ((board.coords(item), tags.pop()) for item, tags in items if tags)
    return {(int(y // board.cell), int(x // board.cell)): text for (x, y), text in places}


def push(footer, label):
    """Click one of the buttons under a board."""
    footer.update()
    items = (item for item in footer.find_all() if footer.type(item) == "text")
    x, y = footer.coords(next(item for item in items if footer.itemcget(item, "text") == label))
    for sequence in ("<ButtonPress-1>", "<ButtonRelease-1>"):
        footer.event_generate(sequence, x=int(x), y=int(y))
    footer.update()


def widget_with(window, text):
    widgets = (w for w in descendants(window) if "text" in w.keys())  # noqa: SIM118
    return next(widget for widget in widgets if str(widget["text"]) == text)


def screenshot(canvas):
    """On macOS only the canvas's pictures: reading the screen needs a user's permission there."""
    from PIL import Image, ImageGrab

    canvas.update()
    width, height = canvas.winfo_width(), canvas.winfo_height()
    if sys.platform != "darwin":
        x, y = canvas.winfo_rootx(), canvas.winfo_rooty()
        return ImageGrab.grab((x, y, x + width, y + height)).convert("RGB")
    shot = Image.new("RGB", (width, height))
    for item in canvas.find_all():
        if canvas.type(item) == "image" and (box := canvas.bbox(item)):
            data = canvas.tk.call(canvas.itemcget(item, "image"), "data", "-format", "png")
            picture = Image.open(io.BytesIO(data)).convert("RGBA")
            corner = (box[0] - int(canvas.canvasx(0)), box[1] - int(canvas.canvasy(0)))
            shot.paste(picture, corner, picture)
    return shot


def dialogs(app):
    return [widget for widget in descendants(app.root) if isinstance(widget, Dialog)]


def win(app):
    """Click every safe cell of the game of Minesweeper on the screen."""
    board, game = app.screen.panel.board, app.screen.game
    if not game.board.layout:
        click(board, (0, 0))
    for cell in safe_cells(game):
        if game.tile(cell) in OPENABLE:
            click(board, cell)
    pump(app)


def count_in(app):
    """Get past the count-in of Blocks without waiting for it."""
    session = app.screen.session
    while session.count:
        session._beat.cancel()
        session._count_down()
    app.root.update()


def top_out(app):
    """Lose the game of Blocks on the screen."""
    game = app.screen.game
    for _press in range(1000):
        if game.paused:  # With no window manager, a dialog that closes takes the focus with it.
            app.screen.session.go_on()
        count_in(app)
        if not game.over:
            key(app.root, "space" if game.rules.modern else "Down")
    assert game.over
    pump(app)


def open_app(home, fill):
    """A main window as the launcher makes it, for scripts. Tests have the `launch` fixture."""
    sys.setswitchinterval(SWITCH_SECONDS)
    app = MainWindow(tk.Tk(), home)
    fill(app)
    app.root.update()
    app.root.focus_force()
    wait(app, amount(0.5, 0.05))
    return app


def paint(app):
    """Draw what is due, and make a round trip, so that the X server has drawn it too."""
    app.root.update_idletasks()
    app.root.winfo_pointerxy()


def idle_share(app):
    """The percent of a core that the window takes while nobody touches it."""
    seconds = amount(5, 0.05)
    wait(app, seconds / 5)
    before = time.process_time()
    app.root.after(round(1000 * seconds), app.root.quit)
    app.root.mainloop()
    return 100 * (time.process_time() - before) / seconds
