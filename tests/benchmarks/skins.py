"""A skin switch and a zoom step on expert, and what installed skins add to a launch."""

import shutil
import tempfile
import tkinter as tk
from pathlib import Path

from support.display import virtual_display
from support.figures import amount, clock_and_cpu, report_medians
from support.histories import played_game
from support.window import menu_item, wait
from sweeper.mines.replay import practise_from
from sweeper.skins.find import BUNDLED, bundled_path
from sweeper.skins.sprites import load_sprites, stamp
from sweeper.ui.main_window import MainWindow


def launch_load(skin, home):
    stamp(skin, home)
    for group in ("cells", "faces", "digits"):
        load_sprites(skin, home, group, 32)


def launches(home):
    installed = 0
    for count in amount((1, 50), (1,)):
        for number in range(installed, count):
            shutil.copytree(bundled_path("dark"), home / "skins" / f"own {number}")
        installed = count
        for skin, kind in (("light", "bundled"), ("own 0", "own")):
            times = [clock_and_cpu(launch_load, skin, home) for _ in range(amount(51, 1))]
            name = f"a launch's cached pictures, {kind} skin, {count} installed"
            report_medians(name, times)


def repaints(home):
    root = tk.Tk()
    app = MainWindow(root, home)
    # A game well under way, as the chunks of a fresh board share their pictures.
    record = played_game("expert", 1).record
    app.play_on(practise_from(record, len(record.moves) * 9 // 10).record)
    app.screen.game.resume()
    wait(app, amount(0.5, 0.05))

    def painted(action, *arguments):
        action(*arguments)
        root.update()
        root.winfo_pointerxy()  # A round trip, so that the X server has drawn it too.

    steps = {
        "skin switch": [(app.services.skin.choose, skin) for skin in reversed(BUNDLED)] * 4,
        "zoom step": [(menu_item(app, name).action,) for name in ("Zoom In", "Zoom Out")] * 8,
    }
    for name, actions in steps.items():
        for cached in (False, True):
            times = []
            for action in actions[: amount(None, 1)]:
                if not cached:
                    painted(
                        app.services.skin.choose, app.services.skin.name
                    )  # forgets the sizes that are in memory
                    shutil.rmtree(home / "cache")
                times.append(clock_and_cpu(painted, *action))
            state = "cached" if cached else "first time"
            report_medians(f"{name} on expert, {state}", times, at_most=100)
    app.close()


def main():
    with tempfile.TemporaryDirectory() as home, virtual_display():
        launches(Path(home))
        repaints(Path(home))


if __name__ == "__main__":
    main()
