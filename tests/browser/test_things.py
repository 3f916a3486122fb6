"""A printed tag is read from its page by one phone, whose potion then heals another's character."""

import asyncio
import io
import re

import pytest
from PIL import Image

from app.codes.text import to_text
from app.services import backup, characters
from app.services.event.things import tags
from tests.app.services.event import world
from tests.app.services.play import hit
from tests.app.services.things.props import CROWN, POTION, SECRET, stock, tag_of


async def _prepare():
    boss = await world.organiser(roster=None)
    await stock(boss)
    wren, grim = await world.player(boss, 10, "Wren"), await world.player(boss, 11)
    await characters.act(*grim, hit(3))
    page = tags.page(boss, [await tag_of(boss, CROWN, POTION)], named=False)
    return page, [to_text(backup.make(repo)).encode() for repo, _ in (wren, grim)]


@pytest.fixture(scope="module")
def prepared():
    """Before any phone starts, since Playwright runs an event loop of its own."""
    return asyncio.run(_prepare())


@pytest.mark.journey
def test_a_tag_is_taken_and_its_potion_used_on_another(prepared, phone):
    page, backups = prepared
    wren, grim = phone(), phone()
    for each, saved, name in zip((wren, grim), backups, ("Wren", "Grim"), strict=True):
        each.tap("Settings")
        each.pick("Restore a backup", "backup.txt", saved)
        each.tap("Accept", name)
        each.see("Character Points")

    paper = wren.page.context.new_page()
    paper.set_viewport_size({"width": 800, "height": 1100})
    paper.set_content(page + "<style>body { zoom: 2 }</style>")
    cut_out = Image.open(io.BytesIO(paper.locator(".tag").screenshot()))
    paper.close()
    wren.tap("Scan")
    wren.point_at(cut_out)
    wren.tap("Take it")
    wren.look_away()

    wren.tap(re.compile("^Things: 2 things"), "Hollow Crown")
    wren.see(SECRET)
    wren.tap("Close", "Healing potion", "Use on another", "Show its code")
    wren.see("within 10 minutes")
    grim.tap("Scan")
    grim.film(wren, until="Accept")
    grim.tap("Accept")
    grim.see("Hit Points 4 of 5")
