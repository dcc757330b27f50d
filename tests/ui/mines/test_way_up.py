from datetime import date, timedelta

import pytest

from support.histories import invent
from support.window import click, pump, push, texts, win
from sweeper.mines import LEVELS, Rules
from sweeper.mines.coach import Cause, Shape
from sweeper.ui.mines.way_up import Career, Loss, steps

BEGINNER, INTERMEDIATE, EXPERT = (Rules(LEVELS[n]) for n in ("beginner", "intermediate", "expert"))
NO_GUESS = Rules(LEVELS["beginner"]._replace(no_guess=True))
FORCED, SLIP = Loss(Cause.FORCED_GUESS, None), Loss(Cause.SLIP, None)
SINGLE, ONE_TWO = (Loss(Cause.KNOWN_MINE, shape) for shape in (Shape.SINGLE, Shape.ONE_TWO))
STEADY = "Steady wins. Try Intermediate ›"


@pytest.mark.parametrize(
    ("letters", "losses", "also", "expected"),
    [
        ("lwlwww", [], {}, [INTERMEDIATE]),
        ("wwww", [], {}, []),
        ("wlwaw", [], {}, []),
        ("wwwwl", [SLIP], {}, []),
        ("wwwww", [], {"played": [INTERMEDIATE]}, []),
        ("wwwww", [], {"played": [EXPERT]}, []),
        ("wwwww", [], {"rules": EXPERT}, []),
        ("lll", [FORCED] * 3, {}, [NO_GUESS]),
        ("llll", [FORCED, FORCED, SLIP, FORCED], {}, []),
        ("lll", [FORCED] * 3, {"played": [NO_GUESS]}, []),
        ("llll", [ONE_TWO, SLIP, ONE_TWO, ONE_TWO], {}, [Shape.ONE_TWO]),
        ("llll", [SLIP, ONE_TWO, ONE_TWO, ONE_TWO], {}, []),
        ("lll", [ONE_TWO, ONE_TWO, SINGLE], {}, []),
        ("lll", [ONE_TWO] * 3, {"known": {Shape.ONE_TWO}}, []),
        ("lll", [SINGLE] * 3, {}, [Shape.SINGLE]),
    ],
)
def test_a_step_is_offered_only_when_the_history_calls_for_it(letters, losses, also, expected):
    career = Career(BEGINNER, letters, [], set())._replace(**also)
    assert list(steps(career, losses)) == expected


def test_the_offer_lasts_until_the_next_click_and_returns_only_after_two_weeks(app, home):
    invent(home, 4, BEGINNER, win_rate=1)
    footer, settings = app.screen.panel.footer, app.services.settings

    def offered_after_a_win(days_later):
        settings.steps_offered = {
            player: {
                step: str(date.fromisoformat(day) - timedelta(days_later))
                for step, day in days.items()
            }
            for player, days in settings.steps_offered.items()
        }
        app.screen.session.new_game()
        win(app)
        pump(app)
        return STEADY in texts(app.root)

    assert offered_after_a_win(0)
    app.screen.session.new_game()
    pump(app)
    assert STEADY in texts(app.root)
    click(app.screen.panel.board, (4, 4))
    pump(app)
    assert STEADY not in texts(app.root)
    app.screen.game.abandon()
    invent(home, 5, BEGINNER, win_rate=1, days=0)
    assert [offered_after_a_win(days) for days in (0, 13, 1)] == [False, False, True]
    push(footer, STEADY)
    assert app.screen.game.rules == INTERMEDIATE
