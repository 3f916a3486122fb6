"""A glance carries conditions, gear and coin, and stays one picture whatever is held."""

from random import Random

import pytest
from msgspec.structs import replace

from app.journal.action import Concern
from app.services import characters, corrections, glance_sheets, new_characters
from app.services.errors import Refusal
from app.services.event import refereeing, visits
from app.services.payloads import CodeKind
from rules.bapa.facts import Hit, Noted
from rules.bapa.sheet import Attribute
from rules.core.bleeding import WentDown
from rules.core.conditions import Afflicted, Cured
from rules.core.effects import EVERY_TEST
from rules.core.possessions import Gained, amount_of
from rules.core.things import Condition, Kind, Lasts, Lot, Thing, currency
from tests.app.services.event import field, world
from tests.app.services.event.field import at_the_desk, glance, glance_of, still
from tests.app.services.event.test_glances import resigned
from tests.app.services.event.world import concerns, sheet
from tests.fakes import new_repo

GOLD = currency("Gold")
SWORD = Thing("s", "Barrow sword", Kind.WEAPON, text="Cold to the touch.", damage=4)
MAIL = Thing("m", "Elven mail", Kind.ARMOUR, armour=2)
POISON = Condition("Poisoned", ((EVERY_TEST, -1),), Lasts.MINUTES, 10, "Your lips go numb.")
BLESSING = Condition("Blessed", (("Willpower", 2),), Lasts.SESSION)
HOARD = [Lot(Thing(str(n), f"Curio of the {n}th barrow", text="Dusty. " * 60)) for n in range(196)]


@pytest.fixture
async def boss():
    return await world.organiser()


@pytest.fixture
async def referee(boss):
    return await world.enrolled(boss, 2, "Referee 1")


async def give(boss, phone, id, *facts):
    await field.rule(boss, phone, id, *facts)
    assert sheet(phone, id).in_play


@pytest.fixture
async def grim(boss):
    phone, id = await world.player(boss, 10)
    await world.check_in(boss, phone, id)
    lots = Gained((Lot(GOLD, 120), Lot(SWORD), Lot(MAIL), *HOARD))
    await give(boss, phone, id, lots, Afflicted(POISON, 1_800_000_000), Afflicted(BLESSING))
    return phone, id


def numbers(sheet):
    values = [sheet.test_value(attribute).value for attribute in Attribute]
    return values, [(weapon.damage, weapon.ranged) for weapon in sheet.arms], sheet.protection


async def test_a_referee_who_never_saw_them_gets_their_conditions_gear_and_coin(referee, grim):
    assert still(glance_of(*grim))
    await glance(referee, *grim)
    theirs, seen = sheet(*grim), sheet(referee.repo, grim[1])
    assert seen.in_play == tuple(
        replace(each, note="", modifiers={n: m for n, m in each.modifiers.items() if m})
        for each in theirs.in_play
    )
    assert seen.test_value(Attribute.WILLPOWER) == theirs.test_value(Attribute.WILLPOWER)
    assert [each.thing for each in seen.possessions.values()] == [GOLD]
    assert amount_of(seen, GOLD) == 120


async def test_a_cure_at_a_glance_reaches_the_phone_and_the_history_bears_it_out(referee, grim):
    await field.rule(referee, *grim, Cured("Poisoned"))
    await at_the_desk(referee, *grim)
    assert [effect.name for effect in sheet(*grim).effects] == ["Blessed"]
    assert (sheet(referee.repo, grim[1]), concerns(referee.repo, grim[1])) == (sheet(*grim), [])


async def test_undoing_a_gift_that_a_glance_includes_takes_it_off_the_sheet(boss, grim):
    phone, id = grim
    await glance(boss, phone, id)
    before = sheet(boss.repo, id)
    gift = Gained((Lot(GOLD, 5), Lot(replace(SWORD, name="Axe")))), Afflicted(Condition("Cursed"))
    action = await refereeing.act(boss, id, lambda _: gift)
    await field.rule(boss, phone, id)
    await characters.act(phone, id, lambda _: Noted("Unseen by staff"))
    await glance(boss, phone, id)
    assert amount_of(sheet(boss.repo, id), GOLD) == 125
    await corrections.undo(boss.repo, id, action)
    now = sheet(boss.repo, id)
    assert (amount_of(now, GOLD), now.arms, len(now.effects)) == (120, before.arms, 4)


@pytest.mark.parametrize(
    "lie",
    [
        lambda true: Cured("Poisoned").applied(true),
        lambda true: Gained((Lot(GOLD, 500),)).applied(true),
        lambda true: Gained((Lot(replace(MAIL, armour=5)),)).applied(true),
    ],
)
async def test_a_hidden_poison_false_coin_or_false_armour_is_flagged(referee, grim, lie):
    phone, id = grim
    false = glance_sheets.packed("bapa", glance_sheets.abridged("bapa", lie(sheet(*grim)), 60))
    await visits.scanned(referee, CodeKind.GLANCE, resigned(phone, id, sheet=false))
    await world.scan(referee, phone, id)
    assert concerns(referee.repo, id) == [Concern.MISREPORTED]


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_veteran_at_every_limit_is_one_picture_with_the_same_numbers(
    boss, referee, replaced
):
    await world.read_poster(phone := new_repo(11), boss)
    id = await new_characters.create(phone, "bapa", field.full_sheet(Random(1)))
    await world.check_in(boss, phone, id)
    weapons = (replace(SWORD, name=name, damage=n) for n, name in enumerate(field.TRAITS[:3], 3))
    coin = (Lot(currency(name), 999_999) for name in field.TRAITS[:8])
    numbered = ((EVERY_TEST, -1), *((each.label, 1) for each in Attribute))
    conditions = (
        Afflicted(replace(POISON, name=f"Curse of the {n}th king", modifiers=numbered[: n % 6]), 9)
        for n in range(20)
    )
    await give(boss, phone, id, Gained((*map(Lot, (*weapons, MAIL)), *coin, *HOARD)), *conditions)
    if replaced:
        await world.restore(boss, id, phone := new_repo(12))
    await field.lengthen(phone, id)
    await characters.act(phone, id, lambda _: [Hit(20, 20), WentDown(1_800_000_300, 300)])
    assert still(glance_of(phone, id))
    await glance(referee, phone, id)
    seen = sheet(referee.repo, id)
    assert numbers(seen) == numbers(sheet(phone, id))
    with pytest.raises(Refusal, match="Get their history first"):
        await refereeing.act(referee, id, lambda _: Cured(seen.effects[-1].name))
    await at_the_desk(referee, phone, id)
    assert Concern.MISREPORTED not in concerns(referee.repo, id)
    assert characters.get(referee.repo, id).sheet == sheet(phone, id)
