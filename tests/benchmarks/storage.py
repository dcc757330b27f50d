"""The history at full size, and under kills."""

import gc
import statistics
import tempfile
import tkinter as tk
from functools import partial
from pathlib import Path

from support.display import virtual_display
from support.figures import amount, clock_and_cpu, report, report_medians
from support.histories import EXPERT, invent, played_game
from support.kills import audit, kill_repeatedly, start
from support.saves import snapshot
from support.window import pump, widget_with
from sweeper.storage.history import EVERYONE, History, Scope, prepare
from sweeper.storage.history.rankings import standing, to_beat
from sweeper.storage.history.statistics import ordered_ids
from sweeper.storage.players import FIRST
from sweeper.storage.saves import SaveFile, SaveFolder
from sweeper.ui.main_window import MainWindow

GAMES = amount(100_000, 50)


def report_median(name, jobs, **target):
    report_medians(name, map(clock_and_cpu, jobs), **target)


def windows(home):
    """The first opening of each window, imports included, up to its painted figures."""
    root = tk.Tk()
    app = MainWindow(root, home)
    app.show_mines()
    pump(app)
    opened = []

    def shown(window):
        while window.reader.pending:
            root.tk.dooneevent()
        root.update()
        opened.append(window)

    def closed_between(job, times):
        for _time in range(amount(times, 1)):
            yield job
            opened.pop().close()
            pump(app)

    def best_times(who=None):
        from sweeper.ui.stats.best_times import BestTimes

        shown(BestTimes.open(app.services, EXPERT, who))

    def charts(who=None):
        from sweeper.ui.stats.statistics import Statistics

        shown(Statistics.open(app.services, EXPERT, who))

    def turning_to(page):
        for _time in range(amount(3, 1)):
            charts()
            window = opened.pop()
            chip = widget_with(window, page)
            yield lambda chip=chip, window=window: (chip.invoke(), shown(window))
            opened.pop().close()
            pump(app)

    for name, job in (("Best Times", best_times), ("Statistics", charts)):
        first = f"{name} opens, first time, {GAMES:,} expert games"
        report_median(first, closed_between(job, 1), at_most=300)
        report_median(f"{name} opens again", closed_between(job, 5), at_most=300)
        everyone = closed_between(partial(job, EVERYONE), 3)
        report_median(f"{name} opens for Everyone", everyone, at_most=300)
    for page in ("Rival", "History"):
        report_median(f"Statistics turns to {page}", turning_to(page), at_most=300)
    app.close()


def storing(home):
    games = [played_game("expert", seed, pace=450) for seed in range(1, amount(6, 2))]
    seconds = statistics.mean(game.time_ms for game in games) / 1000
    largest = max(len(prepare(game.record).packed) for game in games)
    report(f"an expert win of {seconds:.0f} s, stored", largest / 1000, "KB", at_most=20)

    def store(game):
        with History(home) as history:
            standing(history, history.add(game.record))

    report_median("replay, store and rank it", [lambda g=game: store(g) for game in games])
    with History(home) as history:
        report_median("read the time to beat", [partial(to_beat, history, EXPERT, FIRST)] * 3)
        sort = [lambda: ordered_ids(history, Scope(EXPERT), "efficiency", True)]
        report_median("sort all games by efficiency", sort * 3)
    folder, record = SaveFolder(home), games[0].record
    file = SaveFile(folder, games[0])
    counts = range(0, len(record.moves), amount(25, 2500))
    report_median("one autosave", [lambda n=n: file.save(snapshot(record, n, 0)) for n in counts])
    folder.close()


def crashes(folder):
    finished = kill_repeatedly(folder / "killed", amount(200, 2))
    stored, integrity = audit(folder / "killed")
    lost = len(set(finished) - set(stored))
    report(f"games lost of {len(finished)} finished, in 200 kills", lost, at_most=0)
    report("games stored twice", len(stored) - len(set(stored)), at_most=0)
    report("damaged databases", integrity != "ok", at_most=0)
    each = amount(250, 1)
    for process in [start(folder / "shared", name, each) for name in "abcd"]:
        process.communicate()
    stored, _integrity = audit(folder / "shared")
    report("games lost of 1,000 from four writers", 4 * each - len(set(stored)), at_most=0)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch) / "home"
        invent(home, GAMES)
        invent(home, 100, player="A guest")
        gc.collect()
        with virtual_display():
            windows(home)
        gc.collect()
        storing(home)
        crashes(Path(scratch))


if __name__ == "__main__":
    main()
