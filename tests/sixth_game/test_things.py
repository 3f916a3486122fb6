"""A game that the app has never heard of gets things and abilities."""

import re

import pytest

from app.services import characters
from rules.core.things import Lot
from tests.app.services.things.props import BLESS, POTION, VENOM, gains
from tests.ui.event.steps import own, scans

pytestmark = pytest.mark.usefixtures("conkers")


async def test_one_conker_poisons_another_which_drinks_a_potion(hand):
    ann, bob = hand(), hand()
    for phone, name in ((ann, "Bruiser"), (bob, "Shiny")):
        await phone.tap("New character", "Conkers")
        phone.fill("Name", name)
        await phone.tap("Pick it")
        await gains(phone.repo, own(phone), VENOM, Lot(POTION, 2), BLESS)
    await ann.tap("Things: 3 things", "Venom", "Use on another")
    await scans(bob, ann, "Accept")
    bob.see("Hardness 2 of 3", "Bless, 2 of 2 uses left")
    for _ in range(2):
        await bob.tap(re.compile("^Things:"), re.compile("^Healing potion"), "Use on myself")
    bob.see("Healing potion would do nothing: Shiny is not hurt.")
    sheet = characters.get(bob.repo, own(bob)).sheet
    assert (sheet.hit_points, [each.name for each in sheet.effects]) == (3, ["Poisoned"])
