"""Blocks in the real window: frames and keys at level 15, each up to its finished paint."""

import statistics

from support.blocks import plan, played
from support.figures import amount, milliseconds, percentile, report
from support.window import count_in, idle_share, open_app, paint, wait
from sweeper.game import branch
from sweeper.storage.paths import data_dir

KEYS = {"left": "Left", "right": "Right", "turn-right": "Up"}


def main():
    record = played("marathon", rows=140).record
    start = branch(record, len(record.moves), "replay")
    app = open_app(data_dir(), lambda app: app.show_blocks(record=start))
    report("a paused game", idle_share(app), "%", at_most=1)
    frames, keys = [], []

    def press(name):
        app.root.event_generate("<KeyPress>", keysym=name)
        paint(app)

    for _round in range(amount(12, 1)):
        app.show_blocks(record=start)
        app.root.update()
        session, game = app.screen.session, app.screen.game
        assert game.level == 15
        tick = session._tick
        session._frame._action = lambda tick=tick: frames.append(
            milliseconds(lambda: (tick(), paint(app)))
        )
        session.go_on()
        count_in(app)
        for _piece in range(amount(20, 1)):
            if game.over:
                break
            for name in [*(KEYS[step] for step in plan(game)), "", "space"]:
                if name:
                    keys.append(milliseconds(press, name))
                    app.root.event_generate("<KeyRelease>", keysym=name)
                wait(app, 0.005 if name else 0.15)
    report(f"a frame at level 15, median of {len(frames)}", statistics.median(frames), "ms")
    report("  p99", percentile(frames, 0.99), "ms", at_most=4)
    report(f"a key until it shows, median of {len(keys)}", statistics.median(keys), "ms")
    report("  p99", percentile(keys, 0.99), "ms", at_most=1000 / 60)
    app.close()


if __name__ == "__main__":
    main()
