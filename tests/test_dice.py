import random
from fractions import Fraction
from itertools import product

import icepool
import pytest

from technoir_tui.dice import (
    Pool,
    Roll,
    chance_of_any_above,
    chance_to_reach,
    format_faces,
    odds,
    parse_faces,
    percent,
)
from technoir_tui.errors import MalformedError


@pytest.mark.parametrize(
    ("faces", "result", "spendable"),
    [
        ("23/3", 3.1, 1),
        ("23//3", 2, 0),
        ("521/64", 6, 2),
        ("444/4", 4.1, 1),
        ("66/6/6", 0, 0),
        ("655/61/6", 5.1, 1),
        ("622", 6, 0),
        ("3/22/55", 3, 2),
        ("/", 0, 0),
    ],
)
def test_result(faces, result, spendable):
    roll = Roll.of(parse_faces(faces))
    assert (roll.result, roll.spendable) == (result, spendable)


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("521/64/3", [(5, 2, 1), (6, 4), (3,)]),
        ("5,2,1/6,4/3", [(5, 2, 1), (6, 4), (3,)]),
        ("52//3", [(5, 2), (), (3,)]),
        ("52", [(5, 2)]),
    ],
)
def test_faces_are_read_and_written(text, groups):
    assert parse_faces(text) == groups
    assert format_faces(groups) == text.replace(",", "")


@pytest.mark.parametrize("text", ["7", "10", "5x", "-1", "1/1/1/1", "1" * 31])
def test_bad_faces(text):
    with pytest.raises(MalformedError):
        Roll.of(parse_faces(text))


@pytest.mark.parametrize("counts", [(31, 0, 0), (1, 31, 0), (1, 0, 31), (-1, 0, 0)])
def test_a_pool_holds_thirty_of_a_colour(counts):
    with pytest.raises(MalformedError, match="30"):
        Pool(*counts)


def test_a_pool_rolls_its_own_size():
    assert Pool(30, 2, 1).roll(random.Random(1)).pool == Pool(30, 2, 1)


@pytest.mark.parametrize(
    ("pool", "rating", "chance"),
    [
        (Pool(4), 4, Fraction(41, 48)),
        (Pool(1), 4, Fraction(1, 3)),
        (Pool(2), 6, Fraction(1, 36)),
        (Pool(5), 7, 0),
        (Pool(1, 0, 1), 1, Fraction(25, 36)),
        (Pool(0), 1, 0),
    ],
)
def test_known_odds(pool, rating, chance):
    assert odds(pool, rating).success == chance


class Tally(icepool.MultisetEvaluator):
    """Tenths of the result, push dice left (two at most), and the highest hurt die."""

    def initial_state(self, order, *_):
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return 0, 0, 0

    def next_state(self, state, order, face, action, push, hurt):
        tenths, left, worst = state
        if hurt:
            return tenths, left, face
        if action + push:
            tenths = face * 10 + 1 if action + push > 1 else face * 10
        return tenths, min(left + push, 2), worst


@pytest.mark.parametrize("counts", [*product((1, 3, 5), (0, 1, 3), (0, 2)), (0, 2, 1), (2, 2, 7)])
def test_odds_agree_with_icepool(counts):
    pool = Pool(*counts)
    die = Tally().evaluate(*(icepool.d6.pool(count) for count in counts))
    ways = [(*outcome, weight) for outcome, weight in die.items()]

    def chance(tenths=0, left=0, worst=0):
        hits = sum(n for t, p, h, n in ways if t >= tenths and p >= left and h >= worst)
        return Fraction(hits, die.denominator())

    for number in range(1, 7):
        found = odds(pool, number)
        expected = [chance(number * 10 + 1, left) for left in range(3)]
        assert [found.success, found.sticky, found.locked] == expected
        assert chance_to_reach(pool, number) == chance(number * 10)
        assert chance_of_any_above(pool.hurt, number) == chance(worst=number + 1)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/1000", "1%"), ("41/48", "85%"), ("999/1000", "99%"), ("1", "100%")],
)
def test_percent_is_certain_only_when_the_chance_is(chance, shown):
    assert percent(Fraction(chance)) == shown
