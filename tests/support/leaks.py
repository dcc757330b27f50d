"""Game after game, and a count of what the window holds on to."""

import gc

from support.window import click, key, pump, win
from sweeper import Minesweeper


def holdings(app):
    key(app.root, "F2")
    # The counters make each of their few pictures when it is first shown.
    counters = app.screen.panel.counters
    counters.redraw()
    pump(app, lambda: not (app.services.saver._timer.pending or app.services.saver.writer.pending))
    pump(app)
    gc.collect()
    call, split = app.root.tk.call, app.root.tk.splitlist
    return {
        "games": sum(isinstance(thing, Minesweeper) for thing in gc.get_objects()),
        "Tk images": len(app.root.image_names()),
        "Tcl commands": len(split(call("info", "commands"))),
        "timers": len(split(call("after", "info"))),
    }


def play(app, games):
    for number in range(games):
        key(app.root, "F2")
        click(app.screen.panel.board, (4, 4))
        if number % 2:
            win(app)
        else:
            click(app.screen.panel.board, app.screen.game.board.layout.mine_cells()[0])
            pump(app)
