"""Driving the windows that show the history."""

from support.window import pump, texts, widget_with
from sweeper.storage.history import History
from sweeper.ui.kit import Message


def settle(window):
    app = window.services.navigator
    workers = (window.reader, app.services.disk, app.services.solver, app.services.saver.writer)
    pump(app, lambda: not any(worker.pending for worker in workers))
    return window


def press(window, text):
    widget_with(window, text).invoke()
    return settle(window)


def pick(window, box, text):
    box.current(list(box["values"]).index(text))
    box.event_generate("<<ComboboxSelected>>")
    settle(window)


def column(table, name):
    return [str(table.set(row, name)).strip() for row in table.get_children()]


def question(window):
    return next(child for child in window.winfo_children() if isinstance(child, Message))


def stored_count(home):
    with History(home) as history:
        return history.count()


def after(window, name):
    shown = texts(window)
    return shown[shown.index(name) + 1]


def offered(actions):
    """The items of the More menu that can be chosen, by their labels."""
    return {item.label: item for item in actions.items() if item and item.enabled}


def act(window, actions, label):
    offered(actions)[label].action()
    return settle(window)
