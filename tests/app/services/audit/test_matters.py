"""What shows only when several histories meet, and settling it."""

from hashlib import blake2b
from itertools import permutations

import pytest
from msgspec.structs import replace

from app.journal.documents import sign
from app.journal.vocabulary import Settled
from app.services import backup, characters, corrections, second_device, sync
from app.services import monsters as playing
from app.services.character import Character
from app.services.errors import Refusal
from app.services.event import desk, inbox, organising, verdict
from app.services.event.audit import settling
from app.services.event.audit.matters import Share, Trouble, totals
from app.services.event.library_records import CatalogueEntry
from app.services.event.monsters import bestiary
from app.services.event.staff import Staff
from app.services.event.things import catalogue, tags
from app.services.thing_facts.use_records import Use
from app.services.things import using
from rules.core.things import Kind, Lot
from tests.app.services.audit import tricks
from tests.app.services.audit.tricks import given, hands, takes
from tests.app.services.event import field, monsters, world
from tests.app.services.things.market import Trader, falls, trader
from tests.app.services.things.props import BLESS, CROWN, GOLD, POTION, SWORD, tag_of
from tests.fakes import new_repo, take


def the_matter(staff, trouble):
    found = inbox.inbox(staff)
    assert ([each.trouble for each in found.matters], found.count) == ([trouble], 1)
    return found.matters[0]


def waiting(staff):
    found = inbox.inbox(staff)
    assert found.count == 0
    return [each.trouble for each in found.waiting]


def named(*parts):
    """As the format page gives it, since settlements are stored under it."""
    return blake2b(b"".join(sorted(parts)), digest_size=16, person=b"tabard.matter").digest()[:8]


async def seen(staff, *players):
    for who in players:
        await who.visits(staff)


async def leave(staff, *players):
    for who in players:
        await world.scan(staff, *who)
        await desk.check_out(staff, who.id, 0, "")


@pytest.fixture
async def tag_twice(boss, ann, bob):
    tag = await tag_of(boss, CROWN)
    for who in (ann, bob):
        await takes(who, tag)
    await seen(boss, ann, bob)
    return tag


async def test_a_single_tag_is_one_matter_and_a_third_taker_reopens_it(
    boss, ann, bob, cy, tag_twice
):
    matter, id = the_matter(boss, Trouble.TAG), tag_twice.offer.grant.id
    assert (matter.id, matter.blamed) == (named(ann.id + id, bob.id + id), ())
    assert verdict.with_records(boss, bob.at(boss).character).matters == [matter]
    await world.check_in(boss, *bob)
    await settling.let_stand(boss, the_matter(boss, Trouble.TAG))
    assert waiting(boss) == []
    with pytest.raises(Refusal, match="settled already"):
        await settling.let_stand(boss, matter)
    await takes(cy, tag_twice)
    await cy.visits(boss)
    assert len(the_matter(boss, Trouble.TAG).shares) == 3


@pytest.mark.usefixtures("tag_twice")
async def test_only_staff_let_it_stand_and_one_undo_reopens_it(boss, ann):
    matter = the_matter(boss, Trouble.TAG)
    await characters.act(*ann, lambda _: Settled(matter.id))
    await ann.visits(boss)
    action = await settling.let_stand(boss, the_matter(boss, Trouble.TAG))
    await corrections.undo(boss.repo, ann.id, action)
    assert the_matter(boss, Trouble.TAG) == matter


@pytest.mark.usefixtures("tag_twice")
async def test_counting_opens_no_character(boss, monkeypatch):
    again = await world.reopened(boss)
    monkeypatch.setattr(Character, "__init__", None)
    assert inbox.inbox(again).count == 1


@pytest.mark.usefixtures("tag_twice")
async def test_histories_that_came_before_the_event_did_are_audited(boss, ann, bob):
    phone = new_repo(30)
    await take(phone, sync.code_for(boss.repo, [ann.id, bob.id]))
    assert [each.summary.account for each in characters.listed(phone)] == [b"", b""]
    async with phone.transaction() as transaction:
        transaction.merge(boss.repo.stream(boss.event_id))
    assert totals(Staff(phone, boss.event_id), CROWN.id).held == 2


@pytest.mark.usefixtures("bob")
async def test_a_character_with_no_things_adds_nothing_to_the_index(boss):
    (listed,) = boss.characters()
    assert (listed.summary.account, listed.summary.unaudited) == (b"", ())


async def test_two_desks_take_back_a_unique_thing_once(boss, ann, bob):
    other = await world.enrolled(boss, 2, "Desk 2")
    await given(boss, ann, CROWN)
    await given(other, bob, CROWN)
    await world.synced(boss, other)
    for staff in (boss, other):
        matter = the_matter(staff, Trouble.UNIQUE)
        await settling.take_unique(staff, matter, Share(bob.id))
    assert matter.id == named(CROWN.id.encode(), ann.id + b"1", bob.id + b"1")
    await world.synced(boss, other)
    assert (bob.at(boss).has(CROWN), waiting(boss), waiting(other)) == ([0], [], [])


async def test_two_that_were_let_stand_are_not_raised_at_the_next_event(boss, ann, bob):
    for who in (ann, bob):
        await given(boss, who, CROWN)
    action = await settling.let_stand(boss, the_matter(boss, Trouble.UNIQUE))
    sequel = await organising.create(boss.repo, world.PLAN, world.PIN, boss.event)
    for who in (ann, bob):
        await world.check_in(sequel, *who)
    assert (totals(sequel, CROWN.id), waiting(sequel)) == ((2, 2, 0), [])
    await corrections.undo(boss.repo, ann.id, action)
    the_matter(sequel, Trouble.UNIQUE)


async def test_a_unique_thing_on_its_way_is_not_held_twice(boss, ann, bob, cy):
    await given(boss, ann, CROWN)
    await hands(ann, cy, CROWN)
    await hands(cy, bob, CROWN)
    await bob.visits(boss)
    assert (totals(boss, CROWN.id).held, waiting(boss)) == (2, [Trouble.UNPAID])
    await cy.visits(boss)
    assert (totals(boss, CROWN.id).held, waiting(boss)) == (1, [])


@pytest.mark.parametrize("order", list(permutations(range(3))))
async def test_a_bystander_is_named_whoever_reaches_staff_first(boss, ann, bob, cy, order):
    (second,) = await tricks.accepts_anothers_offer(cy, ann, bob, Lot(SWORD))
    await seen(boss, *((ann, bob, cy)[each] for each in order))
    matter = the_matter(boss, Trouble.OFFER)
    assert (matter.source, matter.blamed) == (ann.id, (cy.id,))
    assert matter.id == named(*(share.action for share in matter.shares))
    await corrections.undo(boss.repo, cy.id, second)
    await seen(boss, ann, bob, cy)
    assert ([who.has(SWORD) for who in (ann, bob, cy)], waiting(boss)) == ([[0], [1], [0]], [])


async def test_a_ruling_at_a_glance_does_not_make_the_giver_a_cheat(boss, ann, bob, cy):
    await tricks.accepts_anothers_offer(cy, ann, bob, Lot(SWORD))
    await field.glance(boss, *ann)
    await seen(boss, cy, ann, bob)
    assert the_matter(boss, Trouble.OFFER).blamed == (cy.id,)


async def test_a_giver_whose_phone_completes_both_raises_nothing(boss, ann, bob, cy):
    code = await ann.offers(Lot(GOLD, 4))
    await bob.accepts(code)
    await seen(boss, bob, ann)
    await ann.completes(await cy.accepts(code))
    await seen(boss, ann, cy)
    assert (ann.has(GOLD), waiting(boss)) == ([2], [])


async def test_staff_can_charge_the_giver_for_both(boss, ann, bob, cy):
    await tricks.accepts_anothers_offer(cy, ann, bob, Lot(GOLD, 4))
    await seen(boss, ann, bob, cy)
    matter = the_matter(boss, Trouble.OFFER)
    await settling.charge(boss, matter, *matter.chargeable)
    assert (ann.at(boss).has(GOLD), waiting(boss)) == ([2], [])


async def test_one_potion_for_two(boss, ann, bob, cy):
    await tricks.shares_a_use(cy, ann, bob, POTION)
    await seen(boss, bob, cy)
    matter = the_matter(boss, Trouble.SERVED)
    assert (matter.source, matter.blamed) == (ann.id, ())
    await corrections.undo(boss.repo, cy.id, matter.shares[0].action)
    assert (cy.at(boss).character.sheet.damage, waiting(boss)) == (1, [Trouble.UNPAID])
    await ann.visits(boss)
    assert waiting(boss) == []


async def test_a_hidden_use_is_charged_once_even_if_its_history_turns_up(boss, ann, bob):
    old_phone = Trader(ann.repo, ann.id)
    await tricks.hides_a_use(ann, bob, POTION)
    await seen(boss, bob, ann)
    assert waiting(boss) == [Trouble.UNPAID]
    await leave(boss, ann)
    matter = the_matter(boss, Trouble.UNPAID)
    assert (matter.blamed, matter.id) == ((ann.id,), named(bob.id, matter.shares[0].action))
    await settling.charge(boss, matter, *matter.chargeable)
    await world.scan(boss, *old_phone)
    assert (ann.at(boss).has(POTION), waiting(boss)) == ([0], [])


async def test_paying_with_something_else_is_not_paying(boss, ann, bob):
    use = await using.on_another(*ann, POTION)
    await tricks.is_served(bob, using.code(ann.repo, replace(use, thing=replace(POTION, heals=9))))
    await leave(boss, bob, ann)
    matter = the_matter(boss, Trouble.UNPAID)
    with pytest.raises(Refusal, match="Ann has no Healing potion"):
        await settling.charge(boss, matter, *matter.chargeable)


async def test_a_use_that_staff_gave_back_is_not_hidden(boss, ann, bob):
    action = await tricks.is_served(bob, await tricks.shows_use(ann, POTION))
    await ann.visits(boss)
    await corrections.undo(boss.repo, ann.id, action)
    await leave(boss, ann, bob)
    assert waiting(boss) == []


async def test_a_stranger_waits_and_only_a_flag_is_covered_by_an_approval(boss, bob):
    await tricks.invents_a_giver(bob, Lot(GOLD, 40))
    await world.check_in(boss, *bob)
    assert waiting(boss) == [Trouble.STRANGER]
    await leave(boss, bob)
    the_matter(boss, Trouble.STRANGER)
    approval = await desk.check_in(boss, bob.id, None)
    assert waiting(boss) == []
    await desk.undo(boss, approval)
    the_matter(boss, Trouble.STRANGER)


async def test_a_giver_from_another_desk_stops_being_a_stranger(boss, bob):
    other = await world.enrolled(boss, 2, "Desk 2")
    await hands(await trader(other, 13, "Dee", SWORD), bob, SWORD)
    await bob.visits(boss)
    assert waiting(boss) == [Trouble.STRANGER]
    await world.synced(boss, other)
    assert waiting(boss) == waiting(other) == []


async def test_a_puppet_that_staff_scanned_once_is_still_a_stranger(boss, bob):
    puppet = Trader(*await world.player(boss, 13, "Puppet"))
    await world.scan(boss, *puppet)
    await tricks.writes_a_gain(puppet, Lot(GOLD, 500))
    await hands(puppet, bob, Lot(GOLD, 500))
    await leave(boss, bob)
    assert the_matter(boss, Trouble.STRANGER).source == puppet.id


async def test_a_forgery_blames_no_victim_and_a_new_phone_is_no_forgery(boss, ann, bob, cy):
    await tricks.signs_as(bob, ann, Lot(SWORD))
    spare = Trader(new_repo(20), ann.id)
    await second_device.add_owner(
        ann.repo, [ann.id], (await second_device.device_code(spare.repo)).key
    )
    await take(spare.repo, sync.code_for(ann.repo, [ann.id]))
    await hands(spare, cy, POTION)
    await seen(boss, bob, cy)
    assert waiting(boss) == [Trouble.FORGED] * 2
    await leave(boss, spare)
    matter = the_matter(boss, Trouble.FORGED)
    assert (matter.characters, matter.blamed) == ([bob.id, ann.id], ())


@pytest.fixture
async def ghoul(boss):
    await bestiary.save(boss, monsters.variant(loot=(Lot(GOLD, 3), Lot(CROWN))))
    repo = new_repo(5)
    return Trader(repo, (await monsters.plays(repo, boss)).id)


async def loots(looter, body, *things):
    if body.character.sheet.hit_points:
        await falls(*body)
    await looter.completes(await body.accepts(await looter.offers(loot=True), *things))


async def test_each_life_gives_the_cards_loot_and_no_more(boss, ann, bob, ghoul):
    await loots(ann, ghoul, Lot(GOLD, 3), CROWN)
    await playing.respawn(*ghoul)
    await bestiary.save(boss, monsters.variant(loot=()))  # its old card still works
    saved = backup.make(ghoul.repo)
    await loots(bob, ghoul, Lot(GOLD, 3))
    await seen(boss, ann, bob)
    assert waiting(boss) == []
    await tricks.goes_back(ghoul, saved)
    await loots(ann, ghoul, Lot(GOLD, 2))
    await leave(boss, ann, bob)
    matter = the_matter(boss, Trouble.LOOT)
    assert (matter.extra, len(matter.shares)) == ({GOLD.id: 2}, 2)


async def test_what_a_monster_looted_waits_for_its_victim(boss, ann, bob, ghoul):
    await loots(ghoul, ann, SWORD)
    await loots(bob, ghoul, SWORD)
    await leave(boss, bob)
    assert waiting(boss) == [Trouble.LOOT]
    await ann.visits(boss)
    assert waiting(boss) == []


@pytest.mark.usefixtures("ghoul")
async def test_a_made_up_use_cannot_pass_for_a_monsters(boss, bob):
    thing = replace(GOLD, kind=Kind.ABILITY, uses=1, condition=tricks.INVISIBLE)
    use = Use(bytes(8), bytes(16), "Ghoul", boss.event_id[:4], int(bob.repo.now()), thing)
    await using.take(bob.repo, using.Shown(sign(use, bytes(32), bob.repo.crypto), use), bob.id)
    await leave(boss, bob)
    the_matter(boss, Trouble.STRANGER)


async def test_a_monsters_own_ability_needs_no_history(boss, bob):
    await catalogue.save(boss, CatalogueEntry(BLESS.id, BLESS))
    await bestiary.save(boss, monsters.variant(loot=(Lot(BLESS),)))
    priest = Trader(repo := new_repo(5), (await monsters.plays(repo, boss)).id)
    await tricks.is_served(bob, await tricks.shows_use(priest, BLESS))
    await leave(boss, bob)
    assert waiting(boss) == []


@pytest.mark.usefixtures("ghoul")
async def test_an_altered_thing_is_not_the_monsters(boss, bob):
    await tricks.loots_too_much(bob, Lot(replace(CROWN, text="It grants wishes.")))
    await leave(boss, bob)
    the_matter(boss, Trouble.LOOT)


async def test_two_crew_with_one_card_give_its_unique_thing_twice(boss, ann, bob, ghoul):
    repo = new_repo(6)
    await loots(ann, ghoul, CROWN)
    await loots(bob, Trader(repo, (await monsters.plays(repo, boss)).id), CROWN)
    await seen(boss, ann, bob)
    the_matter(boss, Trouble.UNIQUE)


async def test_a_monster_leaves_tags_alone(boss, ghoul):
    with pytest.raises(Refusal, match="tags are for players"):
        await tags.take(ghoul.repo, await tag_of(boss, SWORD), ghoul.id)
