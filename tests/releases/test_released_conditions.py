"""The last release, at an event with conditions and a count from bleeding out to dead."""

import re

from app.codes.text import to_text
from app.services import characters
from tests.app.services.event import world
from tests.app.services.event.test_timekeeping import PLAN, POISON
from tests.releases.test_released import sends
from tests.ui.event.test_conditions import FALLS, gets, pocketed


async def test_it_joins_such_an_event_and_goes_down_with_no_count(old):
    staff = await world.organiser(plan=PLAN, roster=None)
    await (ann := old()).tap("Try a sample character", "Scan")
    await ann.sight(to_text(staff.event.invitation.payload()))
    await ann.tap("Accept", *FALLS)
    ann.see("INCAPACITATED", re.compile("at Thornwood"))


async def test_it_keeps_a_condition_and_a_death_and_passes_them_on(old, hand):
    staff = await world.organiser(plan=PLAN, roster=None)
    repo, id = await world.player(staff, 20)
    await (grim := hand(repo)).tap("Grim")
    await gets(grim, POISON)
    await grim.tap(*FALLS)
    await pocketed(grim, 300)
    await sends(grim, ann := old())
    await ann.tap("Accept")
    ann.see("INCAPACITATED", re.compile("needs a newer Tabard"))
    await sends(ann, bob := hand())
    await bob.tap("Accept")
    assert characters.get(bob.repo, id).sheet == characters.get(repo, id).sheet
    bob.see("Dead")
