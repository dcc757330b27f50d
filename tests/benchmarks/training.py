"""From a right answer to the next drill, drawn in the real window, and the making of a drill."""

import time
from random import Random

from support.figures import amount, milliseconds, percentile, report
from support.window import mouse, open_app, paint, pump, wait
from sweeper.mines.coach import Shape
from sweeper.mines.drills import ROUND, make_drill
from sweeper.storage.paths import data_dir
from sweeper.ui.main_window import MainWindow
from sweeper.ui.mines.training import Drills
from sweeper.ui.mines.training.quiz import SETTLE_MS

# The window takes no answer sooner, so no player leaves it less time to make the next drill.
THINKING_SECONDS = (SETTLE_MS + 10) / 1000


def until_next(app, window, act):
    before = window.asking and window.drill
    act()
    pump(app, lambda: window.asking and window.drill is not before)
    paint(app)


def answer(app, window):
    wait(app, THINKING_SECONDS)
    board, cell = window.panel.board, window.drill.safe[0]
    mouse(board, "ButtonPress", cell)
    paint(app)
    return milliseconds(until_next, app, window, lambda: mouse(board, "ButtonRelease", cell))


def in_the_window():
    app = open_app(data_dir(), MainWindow.show_mines)
    report("opening Drills", milliseconds(lambda: (app.show_drills(), pump(app), paint(app))), "ms")
    window = Drills.find(app.services.theme)
    firsts, nexts = [], []
    for shape in amount([*Shape, None], [None]):
        window.choose(shape)
        wait(app, amount(0.5, 0))
        firsts.append(milliseconds(until_next, app, window, window.accept))
        nexts += [answer(app, window) for _drill in range(amount(ROUND - 1, 1))]
        window.end_round()
    report(f"the next drill, median of {len(nexts)}", percentile(nexts, 0.5), "ms", at_most=100)
    report("  worst", max(nexts), "ms", at_most=100)
    report("the first drill of a round, median", percentile(firsts, 0.5), "ms")
    app.close()


def making():
    rng, times = Random(1), []
    for shape in list(Shape) * amount(30, 1):
        start = time.process_time()
        make_drill(shape, rng)
        times.append(1000 * (time.process_time() - start))
    report(f"making a drill, median of {len(times)}", percentile(times, 0.5), "ms")
    report("  worst", max(times), "ms")


if __name__ == "__main__":
    in_the_window()
    making()
