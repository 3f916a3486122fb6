"""A game that the app has never heard of gets its things audited."""

import pytest

from app.services.event.staff import staff_roles
from tests.app.services.audit.tricks import takes
from tests.app.services.things.market import Trader
from tests.app.services.things.props import TORCH, tag_of
from tests.ui.event.steps import creates, own, scans, shows

pytestmark = pytest.mark.usefixtures("conkers")


async def test_two_conkers_take_one_tag(hand):
    boss = hand(tablet=True)
    await boss.tap("Run an event", "Create an event", "Conkers")
    boss.fill("Event name", "Playtime")
    await creates(boss)
    tag = await tag_of(staff_roles(boss.repo)[0], TORCH)
    for phone, name in ((hand(), "Bruiser"), (hand(), "Shiny")):
        await boss.tap("Event code")
        await scans(phone, boss, "Accept")
        phone.fill("Name", name)
        await phone.tap("Pick it")
        await takes(Trader(phone.repo, own(phone)), tag)
        await boss.tap("Done", "Desk")
        await shows(phone, boss)
        await boss.tap("Back")
    await boss.tap("Flags")
    boss.see("A single tag was taken twice", "Bruiser took Torch", "Shiny took Torch")
