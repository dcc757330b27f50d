from itertools import islice, pairwise

import pytest

from support.blocks import dealt, put
from sweeper.blocks import KINDS, Piece
from sweeper.blocks.modes import row_time
from sweeper.blocks.pieces import bags, draws, kicks

# SRS in its other published form: an offset per state, and a kick is the difference of two.
OFFSETS = {
    "T": [
        [(0, 0)] * 5,
        [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        [(0, 0)] * 5,
        [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ],
    "I": [
        [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
        [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
        [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
        [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
    ],
}


@pytest.mark.parametrize("kind", "ITSZJL")
@pytest.mark.parametrize("way", [1, -1])
def test_kicks_agree_with_the_offset_form_of_srs(kind, way):
    table = OFFSETS.get(kind, OFFSETS["T"])
    for turns in range(4):
        pairs = zip(table[turns], table[(turns + way) % 4], strict=True)
        steps = [(a[0] - b[0], a[1] - b[1]) for a, b in pairs]
        expected = [(x - steps[0][0], y - steps[0][1], (turns + way) % 4) for x, y in steps]
        assert [place[1:] for place in kicks(Piece(kind, turns=turns), way)] == expected


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("I", [(3, 19), (4, 19), (5, 19), (6, 19)]),
        ("O", [(4, 19), (4, 20), (5, 19), (5, 20)]),
        ("T", [(3, 19), (4, 19), (4, 20), (5, 19)]),
        ("S", [(3, 19), (4, 19), (4, 20), (5, 20)]),
        ("Z", [(3, 20), (4, 19), (4, 20), (5, 19)]),
        ("J", [(3, 19), (3, 20), (4, 19), (5, 19)]),
        ("L", [(3, 19), (4, 19), (5, 19), (5, 20)]),
    ],
)
def test_a_piece_spawns_and_steps_into_view(kind, cells):
    assert dealt(kind).shape.cells == cells


def test_the_square_never_moves_as_it_turns():
    game = dealt("O")
    cells = game.shape.cells
    for _ in range(4):
        assert game.turn_right()
        assert game.shape.cells == cells


def test_a_turn_with_no_room_changes_nothing():
    game = dealt("I", ground=".######### " * 8)
    put(game, upright := Piece("I", -2, 0, 1))
    assert not game.turn_right()
    assert not game.turn_left()
    assert (game.shape, game.record.moves) == (upright, [])


def test_the_deals_of_stored_games_never_change():
    assert "".join(islice(bags(1), 21)) == "ILZTSOJJIOLSZTSJOLZIT"
    assert "".join(islice(bags(2**62 + 5), 14)) == "SOIJLTZTOLJIZS"
    assert "".join(islice(draws(1), 21)) == "IJJOSSZJIIJSJISJOLLII"


def test_every_bag_holds_all_seven():
    order = "".join(islice(bags(7), 7000))
    assert all(set(order[start : start + 7]) == set(KINDS) for start in range(0, 7000, 7))
    assert {order[start] for start in range(0, 7000, 7)} == set(KINDS)


def test_classic_draws_are_even_and_independent():
    order = "".join(islice(draws(7), 7000))
    assert all(900 < order.count(kind) < 1100 for kind in KINDS)
    assert 900 < sum(a == b for a, b in pairwise(order)) < 1100


def test_gravity():
    times = [round(row_time(level) / 1000) for level in range(1, 16)]
    assert times == [1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7]
