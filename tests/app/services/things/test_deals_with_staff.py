"""A deal whose last scan was missed, and what staff devices make of it."""

from random import Random

import pytest
from msgspec.structs import replace

from app.journal.action import Concern
from app.journal.documents import sign
from app.services import backup, characters, corrections
from app.services.event import joining, visits
from app.services.event.things import deal_completion
from app.services.payloads import CodeKind
from app.services.sealed_texts import Sealed
from app.services.thing_facts import deals
from app.services.thing_facts.deals import Want
from app.services.things import deal_codes, dealing
from rules.core.possessions import Lost
from rules.core.things import Lot
from tests.app.services.audit import tricks
from tests.app.services.event import field, world
from tests.app.services.event.world import concerns, synced
from tests.app.services.things.market import Trader, deal_in, show_staff, trader
from tests.app.services.things.props import CROWN, GOLD, POTION, SECRET, SWORD, gains, stock
from tests.fakes import new_repo


@pytest.fixture
async def boss():
    staff = await world.organiser(roster=None)
    await stock(staff)
    return staff


@pytest.fixture
async def referee(boss):
    """Enrolled before anyone checks in, if a test names it first."""
    return await world.enrolled(boss, 2, "Referee 1")


@pytest.fixture
async def ann(boss):
    return await trader(boss, 10, "Ann", SWORD)


@pytest.fixture
async def bob(boss):
    return await trader(boss, 11, "Bob", Lot(GOLD, 25), CROWN)


@pytest.fixture
async def missed(ann, bob):
    return await bob.accepts(await ann.offers(SWORD, wants=[Want("Gold", 10)]), Lot(GOLD, 10))


def is_whole(ann, bob):
    clean = not (ann.character.flags or bob.character.flags)
    return clean and (ann.has(SWORD, GOLD), bob.has(SWORD, GOLD)) == ([0, 10], [1, 15])


def is_not_at_all(ann, bob):
    clean = not (ann.character.flags or bob.character.flags)
    return clean and (ann.has(SWORD, GOLD), bob.has(SWORD, GOLD)) == ([1, 0], [0, 25])


@pytest.mark.usefixtures("missed")
@pytest.mark.parametrize("withdrawn", [False, True])
async def test_a_desk_completes_it_from_the_acceptors_history(boss, ann, bob, withdrawn):
    if withdrawn:
        await dealing.withdraw(ann.repo, *ann.pending)
    await bob.visits(boss)
    assert bob.pending == []
    assert is_whole(ann.at(boss), bob.at(boss))
    assert not (await ann.visits(boss)).rolled_back
    assert is_whole(ann, bob) and is_whole(ann.at(boss), bob.at(boss))
    assert ann.pending == []


async def test_a_referee_who_never_saw_either_completes_it(referee, ann, bob, missed):
    await show_staff(referee, missed)
    assert referee.characters() == []
    await field.rule(referee, *ann)
    assert is_whole(ann, bob) and ann.pending == []


async def test_it_reaches_the_phone_through_another_referee(referee, boss, ann, bob, missed):
    await show_staff(referee, missed)
    await synced(referee, boss)
    third = await world.enrolled(boss, 3, "Referee 2")
    visit = await field.glance(third, *ann)
    assert not visit.rolled_back
    assert (await field.rule(third, *ann)).left == 0
    assert is_whole(ann, bob)
    assert field.still((await field.rule(third, *ann)).payload)


async def test_a_ruling_by_name_carries_it_too(boss, ann, bob, missed):
    await show_staff(boss, missed)
    visit = visits.Visit(ann.id)
    await visits.prepare(boss, visit)
    await world.take_code(ann.repo, visits.ruling_code(boss, visit).payload)
    assert is_whole(ann, bob)


async def test_the_staffs_code_serves_both_phones(referee, ann, bob):
    await bob.hides(CROWN, SECRET)
    missed = await bob.accepts(await ann.offers(SWORD, wants=[Want(CROWN.name)]), CROWN)
    code = deal_codes.for_deal(CodeKind.COMPLETED_DEAL, await show_staff(referee, missed))
    for who in (ann, bob):
        await who.completes(code)
    assert (ann.has(SWORD, CROWN), ann.pending, bob.pending) == ([0, 1], [], [])
    assert ann.reads(CROWN) == SECRET


@pytest.mark.parametrize("text", [SECRET, None])
@pytest.mark.parametrize("by_code", [False, True])
async def test_staff_carry_only_the_text_that_the_giver_had(referee, boss, ann, bob, by_code, text):
    if text:
        await bob.hides(CROWN, text)
    missed = await bob.accepts(await ann.offers(wants=[Want(CROWN.name)]), CROWN)
    await (show_staff(referee, missed) if by_code else bob.visits(boss))
    await synced(referee, boss)
    await ann.visits(boss)
    assert (ann.has(CROWN), ann.reads(CROWN)) == ([1], text)


async def test_it_counts_once_whoever_writes_it(boss, ann, bob, referee, missed):
    await ann.completes(missed)
    for staff in (boss, referee):
        await show_staff(staff, missed)
    await synced(boss, referee)
    for who in (ann, bob):
        assert not (await who.visits(boss)).rolled_back
    assert is_whole(ann, bob) and is_whole(ann.at(boss), bob.at(boss))


async def test_a_finished_trade_leaves_rulings_one_picture(boss, ann, bob, missed):
    await ann.completes(missed)
    await bob.visits(boss)
    assert field.still((await field.rule(boss, *ann)).payload)
    assert ann.at(boss).has(GOLD) == [10]


async def test_two_desks_that_each_know_one_player(boss, referee):
    ann = await trader(boss, 10, "Ann", SWORD)
    bob = await trader(referee, 11, "Bob", Lot(GOLD, 25))
    await bob.accepts(await ann.offers(SWORD, wants=[Want("Gold", 10)]), Lot(GOLD, 10))
    await bob.visits(referee)
    await synced(boss, referee)
    assert is_whole(ann.at(boss), bob.at(boss))
    assert is_whole(ann.at(referee), bob.at(referee))


async def test_staff_who_lack_how_it_was_got_accuse_nobody(boss, ann, bob):
    await gains(*ann, POTION)
    await bob.accepts(await ann.offers(POTION))
    await bob.visits(boss)
    assert (ann.at(boss).has(POTION), concerns(*ann.at(boss))) == ([-1], [])
    await ann.visits(boss)
    assert (ann.at(boss).has(POTION), concerns(*ann.at(boss))) == ([0], [])


async def test_giving_again_from_a_backup_ends_below_zero(boss, ann, bob):
    cy, saved = await trader(boss, 12, "Cy"), backup.make(ann.repo)
    await ann.completes(await bob.accepts(await ann.offers(SWORD)))
    again = await ann.restored(saved, 20)
    await again.completes(await cy.accepts(await again.offers(SWORD)))
    for who in (bob, cy):
        await who.visits(boss)
    assert (ann.at(boss).has(SWORD), concerns(*ann.at(boss))) == ([-1], [Concern.SPENT_TWICE])
    assert (await again.visits(boss)).rolled_back
    assert again.has(SWORD) == [-1]


async def test_a_backup_does_not_get_the_price_back(boss, ann, bob):
    saved = backup.make(bob.repo)
    offer = await ann.offers(SWORD, wants=[Want("Gold", 10)])
    await ann.completes(await bob.accepts(offer, Lot(GOLD, 10)))
    again = await bob.restored(saved, 20)
    await ann.visits(boss)
    assert (await again.visits(boss)).rolled_back
    assert is_whole(ann, again)


@pytest.mark.usefixtures("missed")
async def test_withdrawing_and_using_it_is_flagged(boss, ann, bob):
    await dealing.withdraw(ann.repo, *ann.pending)
    await characters.act(*ann, lambda _: Lost((Lot(SWORD),), "Dropped"))
    await bob.visits(boss)
    await ann.visits(boss)
    assert (ann.has(SWORD), concerns(*ann)) == ([-1], [Concern.SPENT_TWICE])


async def test_leaving_the_event_is_no_way_to_undo_a_half(boss, ann, missed):
    await joining.leave(ann.repo, [ann.id])
    await ann.completes(missed)
    await corrections.undo(*ann, deal_in(boss, missed).id)
    await world.scan(boss, *ann)
    assert ann.at(boss).has(SWORD, GOLD) == [0, 10]


async def test_something_else_under_the_deals_id_is_not_its_half(boss, ann, bob, missed):
    async with ann.repo.transaction() as transaction:
        transaction.write(ann.id, [], action=deal_in(boss, missed).id)
    await dealing.withdraw(ann.repo, *ann.pending)
    await ann.visits(boss)
    await bob.visits(boss)
    assert (ann.at(boss).has(SWORD), concerns(*ann.at(boss))) == ([0], [Concern.TWO_RESULTS])


async def test_an_offer_signed_in_anothers_name_takes_nothing(boss, ann, bob):
    await ann.offers(SWORD)
    (real,), seed = ann.pending, bytes(32)
    party = replace(real.terms.by, founder=real.signed.key)
    terms = replace(real.terms, by=party)
    forged = deals.Offer(sign(terms, seed, bob.repo.crypto), terms)
    deal = await show_staff(boss, await bob.accepts(deal_codes.for_offer(forged, {})))
    assert ann.at(boss).has(SWORD) == [1]
    assert deal_completion.waits_for(boss, deal) == [deal.offerer]
    assert dealing.own_sides(ann.repo, deal) == []


async def test_a_replacement_phones_deal_waits_for_staff_who_know_it(referee, boss, ann, bob):
    await world.restore(boss, ann.id, spare := new_repo(20))
    ann = Trader(spare, ann.id)
    missed = await bob.accepts(await ann.offers(SWORD, wants=[Want("Gold", 10)]), Lot(GOLD, 10))
    await show_staff(referee, missed)
    await synced(referee, boss)
    assert not (await ann.visits(boss)).rolled_back
    assert is_whole(ann, bob)


async def test_staff_undo_both_halves_and_redo_them(boss, ann, bob, missed):
    await ann.completes(missed)
    await bob.visits(boss)
    undo = await corrections.undo(boss.repo, bob.id, deal_in(boss, missed).id)
    for who in (ann, bob):
        await who.visits(boss)
    assert is_not_at_all(ann, bob) and ann.pending == bob.pending == []
    await corrections.undo(boss.repo, ann.id, undo)
    for who in (ann, bob):
        await who.visits(boss)
    assert is_whole(ann, bob)


async def test_an_undo_by_staff_who_hold_neither_half_reaches_both(referee, boss, ann, bob, missed):
    deal = await show_staff(referee, missed)
    await corrections.undo(referee.repo, referee.records_id, deal.id)
    await synced(referee, boss)
    for who in (ann, bob):
        await who.visits(boss)
    assert is_not_at_all(ann, bob) and ann.pending == bob.pending == []


async def test_an_undo_on_a_device_that_holds_one_half_reaches_the_other(
    referee, boss, ann, bob, missed
):
    await ann.completes(missed)
    await ann.visits(boss)
    await bob.visits(referee)
    await corrections.undo(referee.repo, bob.id, deal_in(boss, missed).id)
    await synced(referee, boss)
    assert is_not_at_all(ann.at(boss), bob.at(boss))
    assert is_not_at_all(ann.at(referee), bob.at(referee))


async def test_a_bystander_who_accepts_too_costs_the_giver_nothing(boss, bob):
    ann, cy = await trader(boss, 10, "Ann"), await trader(boss, 12, "Cy")
    offer = await bob.offers(Lot(GOLD, 10))
    await bob.completes(await ann.accepts(offer))
    second = deal_in(boss, await cy.accepts(offer))
    for who in (bob, cy, bob):
        await who.visits(boss)
    assert bob.has(GOLD) == [15]
    assert deal_completion.kept(boss) == [second]
    assert deal_completion.gone_to(boss, second).acceptor.name == "Ann"
    await corrections.undo(boss.repo, boss.records_id, second.id)
    await cy.visits(boss)
    assert cy.has(GOLD) == [0]


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_scans_are_lost_no_coin_is_made_or_lost(boss, referee, seed):
    random, staff = Random(seed), (boss, referee)
    players = [await trader(boss, 10 + n, f"P{n}", Lot(GOLD, 100)) for n in range(3)]
    for _ in range(8):
        giver, taker = random.sample(players, 2)
        gives, wants = Lot(GOLD, random.randint(1, 5)), Lot(GOLD, random.randint(1, 5))
        offer = await giver.offers(gives, wants=[Want("Gold", wants.amount)])
        if random.random() < 0.8:
            acceptance = await taker.accepts(offer, wants)
            if random.random() < 0.4:
                await giver.completes(acceptance)
            if random.random() < 0.4:
                await show_staff(random.choice(staff), acceptance)
        for each in giver.pending:
            if isinstance(each, deals.Offer):
                await dealing.withdraw(giver.repo, each)
        if random.random() < 0.5:
            await field.rule(random.choice(staff), *random.choice(players))
        if random.random() < 0.3:
            await synced(*staff)
    await synced(*staff)
    for who in (*players, *players):
        assert not (await who.visits(boss)).rolled_back
    assert sum(who.has(GOLD)[0] for who in players) == 300
    assert [(who.character.flags, who.pending) for who in players] == [([], [])] * 3


async def read_on_a_new_phone(staff, who):
    await who.visits(staff)
    await world.restore(staff, who.id, new := new_repo(30))
    return Trader(new, who.id).reads(CROWN)


async def test_a_replacement_phone_gets_the_text_of_a_thing_that_changed_hands(boss, ann, bob):
    await bob.hides(CROWN, SECRET)
    await bob.completes(await ann.accepts(await bob.offers(CROWN)))
    assert await read_on_a_new_phone(boss, ann) == SECRET


@pytest.mark.parametrize("trick", ["gain", "stranger", "monster", "name", "offer"])
async def test_a_forged_gain_draws_no_text_out_of_the_catalogue(boss, ann, bob, trick):
    crown = Lot(CROWN)
    match trick:
        case "gain":
            await tricks.writes_a_gain(ann, crown)
        case "stranger":
            await tricks.invents_a_giver(ann, crown)
        case "monster":
            await tricks.loots_too_much(ann, crown)
        case "name":
            await tricks.signs_as(ann, bob, crown)
        case "offer":
            await tricks.accepts_anothers_offer(ann, bob, await trader(boss, 12, "Cy"), crown)
            await bob.visits(boss)
    await characters.act(*ann, lambda _: Sealed(CROWN.mark, ()))
    assert ann.has(CROWN) == [1] and await read_on_a_new_phone(boss, ann) is None
