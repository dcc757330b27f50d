import gc

from support.monkey import Monkey
from support.window import click, key, pump
from sweeper import Minesweeper


def test_random_actions_raise_nothing_and_keep_the_picture_true(app, tmp_path):
    (tmp_path / "files").mkdir()
    monkey = Monkey(app, 1, tmp_path / "files")
    monkey.run(700)
    assert monkey.checks > 10


def test_games_leave_nothing_behind(app):
    def after_games(count):
        for _game in range(count):
            click(app.screen.table.board, (4, 4))
            click(app.screen.table.board, app.screen.game.board.layout.mine_cells()[0])
            pump(app)
            key(app.root, "F2")
        pump(app)
        gc.collect()
        games = sum(isinstance(thing, Minesweeper) for thing in gc.get_objects())
        return games, len(app.root.image_names()), len(app.root.tk.call("info", "commands"))

    before = after_games(12)
    # Each digit that the counters show for the first time is a picture, with its command.
    assert all(now <= then + 4 for now, then in zip(after_games(20), before, strict=True))
