"""An event's cap on armour, at its desk and on its players' phones."""

import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.services import characters
from app.services.event import cards, limits, organising, refereeing, visits
from app.services.event.plan import Invitation, sign_plan
from app.services.payloads import opened
from rules.bapa.facts import ArmourSet
from rules.bapa.gear import GearLimits, ready_lists
from rules.bapa.sheet import standard_weapons
from tests.app.services.event import world
from tests.fakes import CRYPTO

CAPPED = replace(world.PLAN, own_limits=GearLimits(3))
NINE = "Armour 9 is above the event's cap of 3."


async def wearing(boss, armour, seed=10):
    repo, id = await world.player(boss, seed)
    await wears(repo, id, armour)
    return repo, id


async def wears(repo, id, armour):
    await characters.act(repo, id, lambda _: ArmourSet(armour))


def warned(repo, id):
    character = characters.get(repo, id)
    return limits.breaches(character, limits.invitation_for(repo, character))


@pytest.mark.parametrize(
    ("cap", "armour", "faults"),
    [
        (3, 9, [NINE]),
        (3, 3, []),
        (0, 1, ["Armour 1 is above the event's cap of 0."]),
        (None, 9, []),
    ],
)
async def test_the_phone_and_the_desk_agree(cap, armour, faults):
    boss = await world.organiser(plan=replace(world.PLAN, own_limits=GearLimits(cap)))
    repo, id = await wearing(boss, armour)
    await world.scan(boss, repo, id)
    assert (warned(repo, id), world.judged(boss, id).build) == (faults, faults)


async def test_staff_may_allow_it_until_it_changes():
    boss = await world.organiser(plan=CAPPED)
    repo, id = await wearing(boss, 9)
    await world.check_in(boss, repo, id)
    assert (warned(repo, id), world.judged(boss, id).build) == ([], [])
    await wears(repo, id, 8)
    await world.scan(boss, repo, id)
    assert warned(repo, id) == world.judged(boss, id).build == [NINE.replace("9", "8")]


async def test_armour_that_a_referee_gives_is_allowed():
    boss = await world.organiser(plan=CAPPED)
    repo, id = await wearing(boss, 1)
    await world.check_in(boss, repo, id)
    await refereeing.act(boss, id, lambda _: ArmourSet(9))
    assert world.judged(boss, id).clean


@pytest.mark.parametrize("by_card", [False, True])
async def test_what_a_trusted_event_allowed_is_judged_again(by_card):
    first = await world.organiser()
    repo, id = await wearing(first, 9)
    await world.check_in(first, repo, id)
    second = await organising.create(world.new_repo(2), CAPPED, world.PIN, first.event)
    if by_card:
        card = cards.code_for(first, characters.get(first.repo, id))
        await visits.scanned(second, *opened(card))
    else:
        await world.scan(second, repo, id)
    assert world.judged(second, id).build == [NINE]


def test_a_limit_of_a_later_release_is_refused():
    plan = replace(world.PLAN, own_limits=GearLimits(3))
    later = type("Later", (GearLimits,), {"__annotations__": {"shields": int}, "shields": 0})
    signed = sign_plan(replace(plan, own_limits=later(3, shields=1)), bytes(32), CRYPTO)
    with pytest.raises(CodeError) as refusal:
        Invitation.checked(signed, CRYPTO)
    assert refusal.value.problem is Problem.NEWER


@pytest.mark.parametrize("ready", ready_lists(), ids=lambda ready: ready.title)
def test_a_ready_list_fits_a_poster_and_agrees_with_the_rulebook(ready):
    plan = replace(world.PLAN, own_weapons=ready.weapons, own_limits=ready.limits)
    organising.check(world.new_repo(1), plan)
    listed = {weapon.name: weapon for weapon in ready.weapons}
    assert len(listed) == len(ready.weapons)
    assert all(listed.get(each.name, each) == each for each in standard_weapons())
    assert [each.value for each in ready.armour] == [1, 2, 3]
