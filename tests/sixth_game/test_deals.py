"""A game that the app has never heard of gets trades, and staff complete them."""

import pytest

from rules.core.things import Lot
from tests.app.services.things.props import GOLD, TORCH, gains, has
from tests.ui.event.steps import creates, own, scans

pytestmark = pytest.mark.usefixtures("conkers")


async def test_two_conkers_trade_through_staff(hand):
    boss = hand(tablet=True)
    await boss.tap("Run an event", "Create an event", "Conkers")
    boss.fill("Event name", "Playtime")
    await creates(boss)
    await boss.tap("Event code")
    ann, bob = hand(), hand()
    for phone, name in ((ann, "Bruiser"), (bob, "Shiny")):
        await scans(phone, boss, "Accept")
        phone.fill("Name", name)
        await phone.tap("Pick it")
        await gains(phone.repo, own(phone), TORCH, Lot(GOLD, 5))
    await ann.tap("Give, trade or loot", "Give Torch", "Ask 5 more Gold", "Trade")
    await scans(bob, ann, "Accept", "Not yet", "Pending: a scan by Bruiser")
    await boss.tap("Done", "Referee")
    await boss.film(bob)
    await ann.film(boss)
    ann.see("Bruiser traded Torch to Shiny for 5 Gold")
    held = [[has(each.repo, own(each), thing) for thing in (TORCH, GOLD)] for each in (ann, bob)]
    assert held == [[0, 10], [2, 0]]
