"""A trade between two phones, with real pictures through their cameras."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.codes.text import to_text
from app.services import backup
from rules.core.things import Lot
from tests.app.services.event import world
from tests.app.services.things.market import trader
from tests.app.services.things.props import GOLD, SWORD


async def backups():
    boss = await world.organiser(roster=None)
    ann = await trader(boss, 10, "Ann", SWORD, GOLD)
    bob = await trader(boss, 11, "Bob", Lot(GOLD, 25))
    return [to_text(backup.make(who.repo)).encode() for who in (ann, bob)]


@pytest.mark.journey
def test_a_trade_is_pending_after_a_kill_and_is_then_completed(phone):
    with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop
        saved = thread.submit(asyncio.run, backups()).result()
    ann, bob = phone(), phone()
    for each, name, content in zip((ann, bob), ("Ann", "Bob"), saved, strict=True):
        each.tap("Scan")
        each.pick("Picture or file", "backup.txt", content)
        each.tap("Accept", name)

    ann.tap("Give, trade or loot", "Give Sword", "Ask 10 more Gold", "Ask 1 more Gold", "Trade")
    bob.tap("Scan")
    bob.film(ann, until="Trade with Ann")
    bob.tap("Accept")
    bob.see("Now let Ann scan this.")

    ann.kill()
    ann.start()
    ann.tap("Ann", "Pending: trading Sword for 11 Gold")
    ann.film(bob, until="Ann traded Sword to Bob for 11 Gold")
    ann.see("Things: 12 Gold")
    bob.tap("They scanned it")
    bob.see("Things: 14 Gold, 1 thing")
