import time
import tkinter as tk

from support.window import pump, wait
from sweeper.ui.kit import Timer, survive_clock_changes


def test_a_timer_ends_with_its_widget(app):
    frame, fired = tk.Frame(app.root), []
    timer = Timer(frame, lambda: fired.append(1))
    timer.start(1)
    frame.destroy()
    timer.start(1)
    wait(app, 0.02)
    assert (fired, timer.pending) == ([], False)


def test_a_job_that_destroys_its_widget_keeps_its_name_to_its_end(app):
    """Or another job could be given that name, and be removed in its place."""
    frame, names = tk.Frame(app.root), []

    def close():
        names.append(app.root.tk.eval("lsort [info commands *_fire]"))
        frame.destroy()
        names.append(app.root.tk.eval("lsort [info commands *_fire]"))

    Timer(frame, close).start(1)
    pump(app, lambda: names)
    assert names[0] == names[1] != ""


def test_a_timer_that_a_clock_set_back_has_stalled_is_revived(app, monkeypatch):
    fired = []
    survive_clock_changes(app.root)
    timer = Timer(app.root, lambda: (fired.append(1), app.root.quit()))
    timer.start(3_600_000)
    timer.within(1)
    wait(app, 0.02)
    assert fired == []
    # The hour has passed, though not by the clock that Tk reads.
    real = time.perf_counter
    monkeypatch.setattr(time, "perf_counter", lambda: real() + 3601)
    late = app.root.after(10_000, app.root.quit)
    app.root.mainloop()
    app.root.after_cancel(late)
    assert fired == [1]
