"""Staff giving things, coin and conditions."""

import pytest
from msgspec.structs import replace

from app.codes.frames import fits
from app.journal.parcel import pack
from app.services import characters, corrections, sealed_texts
from app.services.errors import Refusal
from app.services.event import desk, grants, organising, visits
from app.services.event.library_records import CatalogueEntry
from app.services.event.things import catalogue, giving, tags
from app.services.thing_facts.gift import Gift
from rules.bapa.gear import GearLimits
from rules.core.errors import RuleError
from rules.core.things import Condition, Kind, Lasts, Lot, Thing, currency
from tests.app.services.event.world import (
    PIN,
    PLAN,
    body,
    check_in,
    enrolled,
    judged,
    organiser,
    player,
    read_poster,
    scan,
    sheet,
    synced,
    take_code,
)

GOLD = currency("Gold")
SECRET = "It opens the crypt under the chapel."
KEY = Thing("k1", "Iron key", text="Cold, and very old.", has_secret=True)
CROWN = Thing("c1", "Crown", unique=True)
POISONED = Condition("Poisoned", (("All tests", -1),), Lasts.MINUTES, 10)


async def takes(repo, offer):
    read = grants.read_squeezed(repo, body(offer.payload()))
    await grants.take(repo, read, [(each.id, 0) for each in grants.candidates(repo, read)])
    return read


def held(repo, id):
    return {each.thing.name: each.amount for each in sheet(repo, id).possessions.values()}


def secret(repo, id, thing=KEY):
    return sealed_texts.opened(characters.get(repo, id).history, repo.keys, thing.mark)


async def test_a_crowd_takes_a_gift_once_and_its_secret_stays_out_of_their_histories():
    boss = await organiser(roster=None)
    await catalogue.save(boss, CatalogueEntry(KEY.id, KEY, SECRET))
    referee = await enrolled(boss, 2, "Referee 1")
    repo, id = await player(boss, 3)
    lots = (Lot(GOLD, 5), Lot(KEY))
    await grants.announce(referee, Gift(lots, secrets=catalogue.secrets(referee, lots)))
    ((_, offer),) = grants.announced(referee)
    for _ in range(2):
        await takes(repo, offer)
    assert held(repo, id) == {"Gold": 5, "Iron key": 1}
    assert secret(repo, id) == SECRET
    assert SECRET not in repr(pack(repo.stream(id))) and fits(offer.payload())


async def test_a_party_gift_shows_its_secret_to_nobody_else():
    boss = await organiser(roster=None)
    (repo, id), (bystander, _) = await player(boss, 3), await player(boss, 4, "Vex")
    await check_in(boss, repo, id)
    offer = await grants.award_party(boss, Gift((Lot(KEY),), secrets={KEY.mark: SECRET}), [id])
    assert SECRET not in repr(await takes(bystander, offer))
    await takes(repo, offer)
    assert (held(repo, id), secret(repo, id)) == ({"Iron key": 1}, SECRET)


async def test_a_condition_in_a_gift_is_timed_from_its_taking():
    boss = await organiser(roster=None)
    repo, id = await player(boss, 3)
    offer = await grants.announce(boss, Gift(conditions=(POISONED,)))
    repo.now.now += 3600
    await takes(repo, offer)
    (effect,) = sheet(repo, id).effects
    assert effect.expiry.at == int(repo.now()) + 600
    await takes(repo, await grants.announce(boss, Gift(cures=("Poisoned",))))
    assert sheet(repo, id).effects == ()


async def gives(staff, repo, id, *lots):
    visit = await scan(staff, repo, id)
    action = await giving.to_one(staff, id, lots)
    code = visits.ruling_code(staff, visit).payload
    await take_code(repo, code)
    return action, code


async def test_a_referees_ruling_carries_a_thing_in_one_picture_and_seals_its_secret():
    boss = await organiser(roster=None)
    await catalogue.save(boss, CatalogueEntry(KEY.id, KEY, SECRET))
    referee = await enrolled(boss, 2, "Referee 1")
    repo, id = await player(boss, 3)
    await check_in(boss, repo, id)
    potion = Thing("a1b2c3d4e5", "Healing draught", Kind.CONSUMABLE, "potion", "Tastes of moss.")
    for lots in ([Lot(potion), Lot(GOLD, 5)], [Lot(KEY)]):
        _, code = await gives(referee, repo, id, *lots)
        assert fits(code)
    assert held(repo, id) == {"Healing draught": 1, "Gold": 5, "Iron key": 1}
    assert secret(repo, id) == SECRET
    assert SECRET not in repr(pack(repo.stream(id))) and judged(referee, id).clean


async def test_a_referees_first_gift_is_one_picture_with_a_short_text_for_its_holder():
    boss, key = await organiser(roster=None), replace(KEY, id="a1b2c3d4e5")
    await catalogue.save(boss, CatalogueEntry(key.id, key, "It opens the crypt."))
    referee = await enrolled(boss, 2, "Referee 2")
    repo, id = await player(boss, 3)
    await check_in(boss, repo, id)
    _, code = await gives(referee, repo, id, Lot(key))
    assert fits(code) and secret(repo, id, key) == "It opens the crypt."


async def test_a_unique_thing_is_known_to_be_out_until_it_is_undone_or_taken_back():
    boss = await organiser(roster=None)
    referee = await enrolled(boss, 2, "Referee 1")
    (repo, id), lots = await player(boss, 3), [Lot(CROWN)]
    action, _ = await gives(referee, repo, id, *lots)
    await synced(referee, boss)
    assert giving.already_given(boss, lots) == ["Crown is unique, and already went to Grim."]
    await corrections.undo(boss.repo, id, action)
    assert giving.already_given(boss, lots) == []
    await giving.to_party(boss, [id], Gift(tuple(lots)))
    assert giving.already_given(boss, lots)
    await giving.take(boss, id, *lots)
    assert giving.already_given(boss, lots) == []
    await tags.make(boss, lots, tags.Taking.SINGLE, 1)
    assert giving.already_given(boss, lots) == ["Crown is unique, and already went to a tag."]


async def test_what_cannot_be_given_or_taken_is_refused():
    boss = await organiser(plan=replace(PLAN, own_limits=GearLimits(1)), roster=None)
    repo, id = await player(boss, 3)
    await gives(
        boss, repo, id, Lot(GOLD, 2), *(Lot(Thing(str(n), f"Bead {n}")) for n in range(200))
    )
    with pytest.raises(RuleError, match="Grim has only 2 Gold"):
        await giving.take(boss, id, Lot(GOLD, 3))
    with pytest.raises(RuleError, match="at most 200 different things"):
        await takes(repo, await giving.to_crowd(boss, Gift((Lot(KEY),))))
    with pytest.raises(Refusal, match="above the event's cap of 1"):
        await giving.to_one(boss, id, [Lot(Thing("p", "Plate", Kind.ARMOUR, armour=2))])
    with pytest.raises(Refusal, match="Crown is unique"):
        await giving.to_crowd(boss, Gift((Lot(CROWN),)))


async def test_the_next_event_has_the_catalogue_and_possessions_are_good_there():
    boss = await organiser(roster=None)
    await catalogue.save(boss, *(CatalogueEntry(t.id, t, SECRET) for t in (KEY, GOLD, CROWN)))
    key, crown = (catalogue.find(boss, thing.id).thing for thing in (KEY, CROWN))
    repo, id = await player(boss, 3)
    await check_in(boss, repo, id)
    await gives(boss, repo, id, Lot(key), Lot(crown))
    await takes(repo, await giving.to_crowd(boss, Gift((Lot(GOLD, 5),))))
    visit = await scan(boss, repo, id)
    await desk.check_out(boss, id, 0, "")
    await take_code(repo, visits.return_code(boss, visit))
    sequel = await organising.create(boss.repo, replace(PLAN, name="Sequel"), PIN, boss.event)
    referee = await enrolled(sequel, 4, "Referee 1")
    assert catalogue.listed(referee) == catalogue.listed(boss)
    await read_poster(repo, sequel, [id])
    await scan(referee, repo, id)
    assert judged(referee, id).clean and giving.already_given(referee, [Lot(crown)])
    await gives(referee, repo, id, Lot(GOLD, 2), Lot(catalogue.find(referee, KEY.id).thing))
    assert held(repo, id) == {"Iron key": 2, "Crown": 1, "Gold": 7}
    assert secret(repo, id) == SECRET
