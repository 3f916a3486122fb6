from rules.bakuhatsu import GAME, harm
from rules.bakuhatsu.state import Fighter, Table, turns_left
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.terms import Affliction
from rules.core.record import opening, record, replay

AFRAID = Affliction.AFRAID


def test_a_timer_left_by_an_undo_does_not_time_the_next_affliction():
    opened, actions = opening(GAME, "Test", Table()), []

    def fight():
        return replay(GAME, opened, actions)[0]

    def do(move):
        actions.append((record(GAME, fight(), move), True))
        assert fight() == move.fight

    do(GAME.join(fight(), [Fighter("a", "A", Stats())], None))
    do(harm.afflict(fight(), "a", AFRAID, None, turns=3))
    do(harm.tick(fight(), "a", None))
    assert turns_left(fight(), fight().fighters["a"], AFRAID) == 2
    actions[1] = (actions[1][0], False)
    assert not fight().fighters["a"].conditions
    actions.append((record(GAME, fight(), harm.afflict(fight(), "a", AFRAID, None)), True))
    assert AFRAID in fight().fighters["a"].conditions
    assert turns_left(fight(), fight().fighters["a"], AFRAID) is None
