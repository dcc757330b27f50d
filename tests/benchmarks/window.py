"""Clicks, scrolling, resume and seeking in the real window, each up to its finished paint."""

import statistics
from random import Random
from unittest import mock

from support.boards import safe_cells
from support.figures import amount, milliseconds, percentile, report
from support.histories import played_game
from support.launching import GAME, launch, megabytes
from support.window import dialogs, idle_share, mouse, open_app, paint, pump, wait
from sweeper.mines import LEVELS, OPENABLE, Difficulty
from sweeper.platforms import host
from sweeper.storage.paths import data_dir
from sweeper.ui.main_window import MainWindow

DENSITIES = amount((0.001, 2, 5, 7, 9, 12, 20, 50, 90), (20,))
SIDE = amount(1000, 30)
CELLS = SIDE * SIDE


def timed_click(app, cell):
    board = app.screen.panel.board
    mouse(board, "Motion", cell)
    mouse(board, "ButtonPress", cell)
    app.root.update()
    paint(app)
    return milliseconds(lambda: (mouse(board, "ButtonRelease", cell), paint(app)))


def new_game(app, difficulty):
    app.screen.session.new_game(difficulty)
    pump(app)


def clear_view(app, luck):
    """The time of each click on the safe cells in view, in any order."""
    game, (rows, cols) = app.screen.game, app.screen.panel.board.in_view()
    cells = [(row, col) for row in rows[:-1] or rows for col in cols[:-1]]
    if len(rows) == game.difficulty.rows:
        cells = [(row, col) for row in rows for col in cols]
    luck.shuffle(cells)
    cells = cells[: amount(None, 20)]
    safe = (cell for cell in cells if not game.board.layout.has_mine(cell))
    return [timed_click(app, cell) for cell in safe if game.tile(cell) in OPENABLE]


def expert(app, luck):
    times, lasts, stored = [], [], []
    for _game in range(amount(20, 1)):
        new_game(app, LEVELS["expert"])
        times += [timed_click(app, (8, 15)), *clear_view(app, luck)]
        lasts.append(times[-1])
        stored.append(times[-1] + milliseconds(pump, app))
    median = statistics.median(times)
    report(f"a click on expert, median of {len(times)}", median, "ms", at_most=2)
    report("  p99", percentile(times, 0.99), "ms", at_most=16)
    report("  the winning click, median of 20", statistics.median(lasts), "ms", at_most=16)
    report("  the winning click, worst", max(lasts), "ms")
    report("  from there until it is stored and ranked, median", statistics.median(stored), "ms")
    return median


def with_live_figures(app, luck):
    app.services.settings.live_line = True
    new_game(app, LEVELS["expert"])
    times = [timed_click(app, (8, 15)), *clear_view(app, luck)]
    report("  a click with the live figures on, median", statistics.median(times), "ms", at_most=2)
    app.services.settings.live_line = False


def with_sound(app, luck):
    """A silent process stands in for the player, and the clicks come at a fast player's pace."""
    app.services.settings.sound = True
    new_game(app, LEVELS["expert"])
    game, times = app.screen.game, []
    with mock.patch.object(host, "sound_players", [["sh", "-c", "sleep 0.1"]]):
        timed_click(app, (8, 15))
        for cell in luck.sample(list(safe_cells(game)), amount(150, 3)):
            if game.tile(cell) in OPENABLE:
                wait(app, 0.08)
                times.append(timed_click(app, cell))
        app.services.sound.toggle()
        pump(app, lambda: not app.services.sound.worker.pending)
    report("  a click with the sound on, median", statistics.median(times), "ms", at_most=2)


def huge(app, luck, expert_click):
    shown, saved = {}, {}
    for percent in DENSITIES:
        new_game(app, Difficulty(SIDE, SIDE, int(CELLS * percent / 100)))
        shown[percent] = timed_click(app, (20, 20))
        # The game before goes into the history only after the files are written.
        saver = app.services.saver
        saver._start_round(saver._changed(), [])
        saved[percent] = shown[percent] + milliseconds(saver.writer.wait, 10)
        if not app.screen.game.over:
            saves = (data_dir() / "unfinished").rglob("*.sweep")
            assert any("open 20 20" in save.read_text() for save in saves)
    worst = max(saved, key=saved.get)
    report("1000×1000: the worst first click, shown", max(shown.values()), "ms", at_most=500)
    report(f"  shown and saved ({worst}% mines)", saved[worst], "ms", at_most=500)
    new_game(app, Difficulty(SIDE, SIDE, CELLS * 99 // 480))
    timed_click(app, (20, 20))
    later = statistics.median(clear_view(app, luck))
    report("  a later click, against one on expert", later / expert_click, "×", at_most=2)
    # Flooded, so that no two parts of it look alike.
    while app.screen.game.board.opened < CELLS // 2:
        new_game(app, Difficulty(SIDE, SIDE, CELLS * 7 // 100))
        timed_click(app, (20, 20))
    board = app.screen.panel.board
    frames = [
        milliseconds(lambda: (board.event_generate("<MouseWheel>", delta=-120), paint(app)))
        for _notch in range(amount(300, 2))
    ]
    view = f"{board.winfo_width()}×{board.winfo_height()}"
    report(
        f"  scrolling it, flooded, a notch a frame, {view}",
        1000 * len(frames) / sum(frames),
        "fps",
        at_least=60,
    )
    report("  the p99 of those frames", percentile(frames, 0.99), "ms")
    report("  the most memory so far", megabytes("VmHWM"), "MB", at_most=150)


def seeks(app, luck):
    game = played_game("expert", 1, pace=450)
    app.watch_replay(game.record)
    pump(app, lambda: dialogs(app))
    (window,) = dialogs(app)
    window.pause()
    pump(app)
    times = [
        milliseconds(lambda: (window.seek(luck.random() * game.now), paint(app)))
        for _seek in range(amount(200, 2))
    ]
    name = f"a seek in an expert replay of {len(game.record.moves)} moves, median"
    report(name, statistics.median(times), "ms", at_most=50)
    report("  p99", percentile(times, 0.99), "ms", at_most=50)
    window.close()


def main():
    app, luck = open_app(data_dir(), MainWindow.show_mines), Random(1)
    expert_click = expert(app, luck)
    with_live_figures(app, luck)
    with_sound(app, luck)
    seeks(app, luck)
    new_game(app, LEVELS["expert"])
    report("an idle window", idle_share(app), "%", at_most=1)
    timed_click(app, (8, 15))
    report("  with its clock running", idle_share(app), "%", at_most=1)
    huge(app, luck, expert_click)
    wait(app, 0.5)
    app.close()
    resume = statistics.median(launch(GAME)[0] for _run in range(amount(3, 1)))
    report("  a launch that resumes it, flooded", resume, "ms", at_most=1000)


if __name__ == "__main__":
    main()
