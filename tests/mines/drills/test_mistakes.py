import pytest

from support.teach import about_to_lose, laid, lost, played
from sweeper.mines.coach import position_of
from sweeper.mines.drills import Mistake, drill_of, missed_shape, mistakes_in
from sweeper.mines.solver import solve


def found(game):
    return list(filter(None, mistakes_in(game.record)))


@pytest.mark.parametrize("kind", ["known-mine", "needless-guess"])
def test_a_mistake_is_the_position_just_before_the_move(kind):
    before, cell = about_to_lose(kind)
    assert found(lost(kind)) == [drill_of(Mistake(position_of(before), cell))]


def test_a_wrong_flag_and_the_chord_on_it_are_one_mistake():
    assert len(found(lost("wrong-flag"))) == 1


def test_a_loss_is_not_tried_again_if_no_cell_was_safe():
    assert found(lost("forced-guess")) == []
    game = laid(".*..*.")
    game.open((0, 0), 0)
    game.open((0, 1), 100)
    assert found(game) == []


def test_lucky_guesses_come_before_the_fatal_one_and_each_has_an_answer():
    games = [played("beginner", seed, slips=0.3) for seed in range(1, 20)]
    assert max(len(found(game)) for game in games) > 1
    for game in games:
        positions = [mistake.position for mistake in found(game)]
        assert all(solve(position).safe for position in positions)
        covered = [position.tiles.count(9) for position in positions]
        assert covered == sorted(set(covered), reverse=True)


def test_guesses_in_a_row_with_the_same_answer_are_asked_once():
    game = laid(".*..*.*.*.*.")
    for col in (0, 2, 7, 9, 10):
        game.open((0, col), game.now + 1000)
    assert [drill.mistake for drill in found(game)] == [(0, 7)]


@pytest.mark.parametrize(
    ("kind", "shape"), [("known-mine", "single"), ("wrong-flag", "single"), ("forced-guess", None)]
)
def test_the_shape_that_would_have_saved_a_game(kind, shape):
    assert missed_shape(lost(kind).record) == shape
