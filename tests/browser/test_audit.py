"""A desk in the built app finding that a tag was taken twice."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.codes.text import to_text
from app.device.sodium import Sodium
from app.services import sync
from tests.app.services.audit.tricks import takes
from tests.app.services.event import world
from tests.app.services.things.market import trader
from tests.app.services.things.props import CROWN, stock, tag_of
from tests.bench.crowd import install
from tests.browser.staff import opens


async def one_taker_seen():
    """The desk, and the code of the other taker."""
    staff = await world.organiser(crypto=Sodium())
    await stock(staff)
    grim, vex = await trader(staff, 10, "Grim"), await trader(staff, 11, "Vex")
    tag = await tag_of(staff, CROWN)
    for who in (grim, vex):
        await takes(who, tag)
    await grim.visits(staff)
    return staff, to_text(sync.code_for(vex.repo, [vex.id])).encode()


@pytest.mark.journey
def test_the_desk_takes_back_a_copy_and_the_trail_shows_one_holder(phone):
    with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop
        staff, code = thread.submit(asyncio.run, one_taker_seen()).result()
    desk = phone(tablet=True)
    install(desk, staff)
    desk.kill()
    desk.start()
    opens(desk, *world.PIN)
    desk.tap("Desk")
    desk.pick("Picture or file", "vex.txt", code)
    desk.see("A single tag was taken twice")
    desk.tap("Sort out", "Take back from Vex")
    desk.see("Nothing is left here.")
    desk.tap("Back", "Back", "Things and lore", "Who holds what")
    desk.see("1 issued · 1 held · 0 used")
    desk.tap("Hollow Crown")
    desk.see("Grim took it from tag")
