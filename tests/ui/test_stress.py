from support.leaks import holdings, play
from support.monkey import Monkey


def test_random_actions_raise_nothing_and_keep_the_picture_true(app, tmp_path):
    (tmp_path / "files").mkdir()
    monkey = Monkey(app, 1, tmp_path / "files")
    monkey.run(700)
    assert monkey.checks > 10


def test_games_leave_nothing_behind(app):
    play(app, 4)
    before = holdings(app)
    play(app, 20)
    assert {name: n for name, n in holdings(app).items() if n > before[name]} == {}
