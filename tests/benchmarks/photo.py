"""A 24-megapixel photograph over the board: adding it, clicks, zoom steps, launch and memory."""

import shutil
import statistics
import subprocess
import sys
from random import Random

from benchmarks.window import clear_view, new_game, timed_click
from PIL import Image

from support.figures import amount, clock_and_cpu, milliseconds, percentile, report, report_medians
from support.launching import EMPTY_WINDOW, GAME, launch, megabytes
from support.window import menu_item, open_app, paint, wait
from sweeper.mines import LEVELS, Difficulty
from sweeper.storage.paths import data_dir
from sweeper.storage.settings import Settings
from sweeper.ui.main_window import MainWindow


def add(home):
    """Other processes make and add the photograph, so that the window's memory is its own."""
    home.mkdir(parents=True, exist_ok=True)
    path = str(home / "photo.jpg")
    subprocess.run([sys.executable, __file__, path], check=True)
    command = [sys.executable, "-m", "sweeper", "skin", "add", path, "--as", "board"]
    taken = milliseconds(lambda: subprocess.run(command, check=True, capture_output=True))
    report("skin add --as board, as a process", taken, "ms")
    settings = Settings(home)
    settings.skin, settings.difficulty = "photo", LEVELS["expert"]


def draw_photograph(path):
    bands = [Image.effect_noise(amount((1500, 1000), (90, 60)), 70) for _band in "RGB"]
    Image.merge("RGB", bands).resize(amount((6000, 4000), (900, 600))).save(path, quality=92)


def launches():
    launch(GAME)
    runs = [(launch(EMPTY_WINDOW)[0], launch(GAME)[0]) for _round in range(amount(15, 1))]
    empty, game = map(statistics.median, zip(*runs, strict=True))
    report("a launch on expert", game, "ms")
    report("  against the empty window", game / empty, "×", at_most=3.5)


def clicks(app, name, difficulty, games):
    times = []
    for seed in range(games):
        new_game(app, difficulty)
        times += [timed_click(app, (8, 15)), *clear_view(app, Random(seed))]
    report(f"a click on {name}, median of {len(times)}", statistics.median(times), "ms", at_most=2)
    report("  p99", percentile(times, 0.99), "ms")


def zoom_steps(app, name):
    def step(label):
        menu_item(app, label).action()
        app.root.update()
        paint(app)

    times = []
    for label in amount(["Zoom Out"] * 3 + ["Zoom In"] * 6 + ["Zoom Out"] * 3, ["Zoom Out"]):
        shutil.rmtree(data_dir() / "cache", ignore_errors=True)
        times.append(clock_and_cpu(step, label))
    report_medians(f"a zoom step on {name}, with no disk cache", times, at_most=100)
    report("  the worst, in CPU", max(cpu for _clock, cpu in times), "ms")


def main():
    add(data_dir())
    launches()
    app = open_app(data_dir(), MainWindow.show_mines)
    wait(app, amount(1, 0))
    zoom_steps(app, "expert")
    clicks(app, "expert", LEVELS["expert"], amount(3, 1))
    clicks(app, "1000×1000", amount(Difficulty(1000, 1000, 206_250), Difficulty(20, 20, 80)), 1)
    zoom_steps(app, "1000×1000")
    for _step in range(amount(200, 1)):
        app.screen.panel.board.scroll_by(60, 60)
        paint(app)
    report("1000×1000: the most memory", megabytes("VmHWM"), "MB", at_most=150)
    app.close()


if __name__ == "__main__":
    draw_photograph(sys.argv[1]) if sys.argv[1:] else main()
