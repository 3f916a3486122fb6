"""A game that knows nothing of conditions or of dying gets both."""

import pytest

from app.services import characters
from tests.app.services.event.test_timekeeping import POISON
from tests.sixth_game.test_sixth_game import picks
from tests.ui.event.steps import own
from tests.ui.event.test_conditions import gets, pocketed

pytestmark = pytest.mark.usefixtures("conkers")


async def test_a_conker_is_poisoned_bleeds_is_soaked_and_dies(hand):
    ann = hand()
    await ann.tap("Settings", "House rules", "Conkers", "More Minutes to bleed out")
    await ann.tap(*["Less Price of a soaking"] * 2, "Back", "Back", "New character", "Conkers")
    await picks(ann, "Sixer")
    await gets(ann, POISON)
    ann.see("Conditions: Poisoned 10 min")
    rules = characters.get(ann.repo, own(ann)).rules

    async def shatters():
        await characters.act(ann.repo, own(ann), lambda s: rules.harmed(s, 3, "A boot", None))
        await pocketed(ann, 0)
        ann.see("1:00 left")

    await shatters()
    await ann.tap("Soak")
    await pocketed(ann, 600)
    ann.see("Hardness 3 of 3")
    ann.not_see("Poisoned")
    await shatters()
    await pocketed(ann, 60)
    await ann.tap("Overrule the death")
    ann.see("Hardness 1 of 3")
