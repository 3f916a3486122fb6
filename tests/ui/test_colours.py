"""Colour never contradicts a number, and is never the only signal."""

from itertools import combinations
from math import dist

import pytest

from app.ui import kit, theme
from app.ui.fight.sides import side_looks
from app.ui.theme import Tone
from rules.bapa.combat import GAME
from rules.core.fight import REMOVED
from tests.rules.bapa.scenes import fight_of, fighter, person


def test_health_is_green_only_above_two_thirds():
    red, gold, green = Tone.DANGER, Tone.GOLD, Tone.GOOD
    assert [kit.health_tone(left, 5) for left in range(6)] == [red, red, gold, gold, green, green]
    assert [kit.health_tone(left, 6) for left in (-1, 2, 3, 4, 5)] == [red, red, gold, gold, green]


def test_sides_differ_in_shape_and_keep_their_look_when_one_is_removed():
    fighters = [fighter(person(f"Thug {n}"), f"Gang {n}") for n in range(7)]
    fight = fight_of(*fighters, fighter(person("Loner")))
    looks = side_looks(fight)
    assert len({look.emblem for look in looks.values()}) == len(looks) == 7
    first, second, *_ = looks.values()
    assert first.filled != second.filled and first.color != second.color
    assert side_looks(GAME.leave(fight, "Thug 0", REMOVED).fight) == looks


@pytest.mark.parametrize("palette", [theme.DAY, theme.DARK])
def test_no_side_has_the_colour_of_another_or_of_a_state_of_health(palette):
    colours = (*palette.sides, palette.good[0], palette.gold[0], palette.danger[0])
    for pair in combinations(colours, 2):
        one, other = (bytes.fromhex(colour[1:]) for colour in pair)
        assert dist(one, other) > 40, pair
