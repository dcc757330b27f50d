import gc

from support.leaks import holdings, play
from support.monkey import Monkey
from support.window import dialogs, pump
from sweeper.ui.kit import Worker


def test_random_actions_raise_nothing_and_keep_the_picture_true(app, tmp_path):
    (tmp_path / "files").mkdir()
    monkey = Monkey(app, 1, tmp_path / "files")
    monkey.run(700)
    assert monkey.checks > 10


def test_a_worker_collects_what_closed_windows_left_while_the_tk_thread_waits_for_it(app):
    worker, order = Worker(app.root), []

    def wait_for_a_collection():
        worker.submit(lambda: order.append("collected" if gc.collect() else "no garbage"))
        worker.wait(10)
        order.append("waited")
        app.root.quit()

    # The garbage is kept until the worker collects it.
    gc.disable()
    try:
        for item in [item for menu in app.menus for item in menu.items() if item]:
            if item.label.rstrip("…") in ("Best Times", "Statistics", "Preferences", "Drills"):
                item.action()
        pump(app)
        opened = len(dialogs(app))
        while dialogs(app):
            dialogs(app)[0].close()
        app.root.after(0, wait_for_a_collection)
        app.root.mainloop()
    finally:
        gc.enable()
    assert (opened, order) == (4, ["collected", "waited"])


def test_games_leave_nothing_behind(app):
    play(app, 4)
    before = holdings(app)
    play(app, 20)
    assert {name: n for name, n in holdings(app).items() if n > before[name]} == {}
