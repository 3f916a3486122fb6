"""Giving, trading and looting between two phones."""

import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.codes.frames import fits
from app.journal.documents import sign
from app.services import corrections, new_characters, sealed_texts
from app.services.errors import Refusal
from app.services.event import joining
from app.services.payloads import CodeKind
from app.services.thing_facts import deals
from app.services.thing_facts.deals import Acceptance, Deal, Dealt, Want
from app.services.things import bargaining, deal_codes, dealing
from rules.core.errors import RuleError
from rules.core.possessions import MAX_HELD
from rules.core.things import Lot, Thing
from tests.app.services.event import world
from tests.app.services.event.world import body
from tests.app.services.things.market import Trader, falls, trader
from tests.app.services.things.props import (
    BLESS,
    CROWN,
    GOLD,
    POTION,
    SECRET,
    SWORD,
    TORCH,
    gains,
)
from tests.fakes import restarted

TEN_GOLD = [Want("Gold", 10)]


@pytest.fixture
async def boss():
    return await world.organiser(roster=None)


@pytest.fixture
async def ann(boss):
    return await trader(boss, 10, "Ann", SWORD, Lot(POTION, 3), BLESS)


@pytest.fixture
async def bob(boss):
    return await trader(boss, 11, "Bob", Lot(GOLD, 25), TORCH)


def junk(count):
    return [Thing(str(n), f"Pebble {n}") for n in range(count)]


async def test_a_trade_with_a_restart_at_every_step(ann, bob):
    offer = await ann.offers(SWORD, wants=TEN_GOLD)
    ann.repo = restarted(ann.repo)
    assert ann.has(SWORD, GOLD) == [0, 0]
    assert dealing.offer_code(ann.repo, *ann.pending) == offer
    acceptance = await bob.accepts(offer, Lot(GOLD, 10))
    bob.repo = restarted(bob.repo)
    assert bob.has(SWORD, GOLD) == [1, 15]
    assert dealing.acceptance_code(*bob.pending, whole=True) == acceptance
    await ann.completes(acceptance)
    ann.repo = restarted(ann.repo)
    assert (ann.has(SWORD, GOLD), ann.pending, ann.character.flags) == ([0, 10], [], [])
    assert deals.deals_in(ann.character.history) == deals.deals_in(bob.character.history) != []


async def test_each_code_works_once(ann, bob):
    offer = await ann.offers(POTION)
    acceptance = await bob.accepts(offer)
    with pytest.raises(Refusal, match="Bob has accepted this already"):
        await bob.accepts(offer)
    await ann.completes(acceptance)
    await ann.completes(acceptance)
    assert (ann.has(POTION), bob.has(POTION)) == ([2], [1])


async def test_what_is_offered_cannot_be_offered_again_until_it_is_withdrawn(ann):
    await ann.offers(SWORD)
    with pytest.raises(RuleError, match="Ann has no Sword"):
        await ann.offers(SWORD)
    await dealing.withdraw(ann.repo, *ann.pending)
    assert ann.character.sheet.possessions[SWORD.mark].ready
    assert ann.pending == []


async def test_an_acceptance_wins_over_a_withdrawal(ann, bob):
    acceptance = await bob.accepts(await ann.offers(SWORD, wants=TEN_GOLD), Lot(GOLD, 10))
    await dealing.withdraw(ann.repo, *ann.pending)
    await ann.completes(acceptance)
    assert (ann.has(SWORD, GOLD), ann.character.flags) == ([0, 10], [])


async def test_neither_player_can_undo_their_half(ann, bob):
    await ann.completes(await bob.accepts(await ann.offers(SWORD)))
    (deal,) = bob.pending
    for who in (ann, bob):
        with pytest.raises(Refusal, match="Ask staff to undo it"):
            await corrections.undo(*who, deal.id)


async def test_offers_that_are_refused(boss, ann):
    with pytest.raises(Refusal, match="abilities never change hands"):
        await ann.offers(BLESS)
    with pytest.raises(Refusal, match="Choose something"):
        await ann.offers()
    with pytest.raises(Refusal, match="Only Ann's own phone"):
        await ann.at(boss).offers(SWORD)
    await gains(*ann, *junk(21))
    with pytest.raises(Refusal, match="At most 20 different things"):
        await ann.offers(*junk(21))
    await falls(*ann)
    with pytest.raises(RuleError, match="Ann is down, and cannot loot"):
        await ann.offers(loot=True)
    await joining.leave(ann.repo, [ann.id])
    with pytest.raises(Refusal, match="only at an event"):
        await ann.offers(SWORD)
    assert (ann.has(SWORD), ann.pending) == ([1], [])


async def test_acceptances_that_are_refused(ann, bob):
    offer = await ann.offers(SWORD, wants=[Want("Gold", 30)])
    stranger = await trader(await world.organiser(2, roster=None), 12, "Cy", Lot(GOLD, 99))
    with pytest.raises(Refusal, match="Ann's own offer"):
        await ann.accepts(offer)
    with pytest.raises(Refusal, match="Cy is not at the same event as Ann"):
        await stranger.accepts(offer, Lot(GOLD, 30))
    with pytest.raises(RuleError, match="Bob has only 25 Gold"):
        await bob.accepts(offer, Lot(GOLD, 30))
    with pytest.raises(Refusal, match="Ann asks for 30 Gold"):
        await bob.accepts(offer, Lot(GOLD, 25))
    await gains(*bob, Lot(GOLD, 5))
    bob.repo.now.now += 11 * 60
    with pytest.raises(Refusal, match="An offer lasts 10 minutes"):
        await bob.accepts(offer, Lot(GOLD, 30))
    assert bob.has(SWORD, GOLD) == [0, 30]


async def test_a_full_pack_takes_only_what_it_has_room_for(ann, bob):
    await gains(*bob, *junk(MAX_HELD - 1))
    with pytest.raises(RuleError, match="at most 200 different things"):
        await bob.accepts(await ann.offers(POTION))
    with pytest.raises(Refusal, match="Bob has no room"):
        await bob.offers(GOLD, wants=[Want("Sword")])
    await gains(*ann, GOLD)
    await bob.completes(await ann.accepts(await bob.offers(TORCH, wants=[Want("Sword")]), SWORD))
    await falls(*ann)
    looting = await bob.offers(loot=True)
    assert bargaining.to_be_found(ann.character.sheet, bob.pending[0].terms) == [Lot(GOLD)]
    with pytest.raises(Refusal, match="Bob can carry only 0 more"):
        await ann.accepts(looting, TORCH)


@pytest.mark.parametrize("paid", [(), (Lot(GOLD, 9),), (Lot(TORCH, 10),)])
async def test_an_acceptance_on_other_terms_binds_nobody(ann, bob, paid):
    await bob.accepts(await ann.offers(SWORD, wants=TEN_GOLD), Lot(GOLD, 10))
    (deal,), crypto = bob.pending, bob.repo.crypto
    seed = bob.repo.keys.seed_for([deal.acceptor.key])
    cheap = sign(Acceptance(deal.offer.mark, deal.acceptor.party, paid), seed, crypto)
    forged = Deal(Dealt(deal.offer.signed, cheap), deal.offer, deal.acceptor)
    with pytest.raises(CodeError) as refused:
        await ann.completes(deal_codes.for_deal(CodeKind.ACCEPTANCE, forged))
    assert refused.value.problem is Problem.TAMPERED


async def test_an_altered_offer_is_refused(ann, bob):
    await ann.offers(POTION)
    (offer,) = ann.pending
    altered = replace(offer.signed, document=offer.signed.document.replace(b"moss", b"gold"))
    with pytest.raises(CodeError, match="tampered"):
        await bob.accepts(deal_codes.for_offer(deals.Offer(altered, offer.terms), {}))


@pytest.mark.parametrize("changes", [{"room": 5}, {"gives": ()}])
async def test_an_offer_whose_terms_the_screen_would_not_show_is_refused(ann, bob, changes):
    await ann.offers(POTION)
    await falls(*bob)
    terms = replace(ann.pending[0].terms, **changes)
    seed = ann.repo.keys.seed_for(ann.character.history.trust.owners)
    code = deal_codes.for_offer(deals.Offer(sign(terms, seed, ann.repo.crypto), terms), {})
    with pytest.raises(CodeError):
        deal_codes.read_offer(bob.repo, body(code))


def test_a_price_is_typed_with_or_without_spaces_after_its_commas():
    wants = bargaining.typed_wants("1,000 gold,2 potions, a key")
    assert list(map(str, wants)) == ["1,000 gold", "2 potions", "key"]


async def test_the_code_for_staff_of_an_ordinary_trade_is_one_picture(boss):
    draught = replace(POTION, id="a1b2c3d4e5", icon="potion", text="It tastes of moss and iron.")
    wren = await trader(boss, 12, "Wren Ashdown", draught)
    grim = await trader(boss, 13, "Grim the Bold", Lot(GOLD, 25))
    assert fits(await grim.accepts(await wren.offers(draught, wants=TEN_GOLD), Lot(GOLD, 10)))


async def test_only_someone_who_is_down_is_looted_and_abilities_stay(ann, bob):
    looting = await bob.offers(loot=True)
    with pytest.raises(Refusal, match="Ann is not down"):
        await ann.accepts(looting, SWORD)
    await falls(*ann)
    found = bargaining.to_be_found(ann.character.sheet, bob.pending[0].terms)
    await bob.completes(await ann.accepts(looting, *found))
    assert (ann.has(SWORD, POTION, BLESS), bob.has(SWORD, POTION, BLESS)) == ([0, 0, 1], [1, 3, 0])


async def test_a_holders_text_goes_with_the_thing_and_is_in_no_history(ann, bob):
    await gains(*ann, CROWN)
    await ann.hides(CROWN, SECRET)
    await ann.completes(await bob.accepts(await ann.offers(CROWN)))
    assert bob.reads(CROWN) == SECRET
    await bob.hides(CROWN, "Changed")
    acceptance = await bob.accepts(await ann.offers(wants=[Want(CROWN.name)]), CROWN)
    scanned = deal_codes.read_deal(bob.repo, body(acceptance))
    (passed,) = scanned.passed.texts
    assert list(sealed_texts.read(bob.character.history, bob.repo.keys, [passed])) == []
    await ann.completes(acceptance)
    assert ann.reads(CROWN) == "Changed"
    raw = b"".join(entry.raw for who in (ann, bob) for entry in who.repo.stream(who.id).entries)
    assert SECRET.encode() not in raw and b"Changed" not in raw


async def test_two_characters_on_one_device_need_no_second_code(ann):
    other = Trader(ann.repo, await new_characters.create(ann.repo, "bapa", world.creation("Di")))
    await gains(*other, Lot(GOLD, 10))
    await other.accepts(await ann.offers(SWORD, wants=TEN_GOLD), Lot(GOLD, 10))
    assert (ann.has(SWORD, GOLD), other.has(SWORD, GOLD)) == ([0, 10], [1, 0])
    assert ann.pending == other.pending == []
    withdrawn = await ann.offers(POTION)
    await dealing.withdraw(ann.repo, *ann.pending)
    with pytest.raises(Refusal, match="Ann's offer is over"):
        await other.accepts(withdrawn)


async def test_a_second_taker_is_served_only_from_what_is_left(boss, ann, bob):
    cy, offer = await trader(boss, 12, "Cy"), await ann.offers(SWORD)
    first, second = await bob.accepts(offer), await cy.accepts(offer)
    await ann.completes(first)
    with pytest.raises(RuleError, match="Ann has no Sword"):
        await ann.completes(second)
    assert ann.has(SWORD) == [0]


async def test_ordinary_deals_are_one_picture_each_way(ann, bob):
    blade = replace(SWORD, name="Sword of the Drowned Queen", text="Pitted by salt. " * 2)
    words = "It was found at the bottom of the mill pond, wrapped in oilcloth, and it hums at dusk."
    await gains(*ann, told := replace(blade, text=words))
    offer = await ann.offers(told, POTION, wants=[*TEN_GOLD, Want("Torch")])
    assert fits(offer)
    acceptance = await bob.accepts(offer, Lot(GOLD, 10), TORCH, whole=False)
    assert fits(acceptance)
    await ann.completes(acceptance)
    assert ann.has(GOLD, TORCH) == [10, 1]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("10 gold, a potion", [("gold", 10), ("potion", 1)]),
        ("1,000 Gold", [("Gold", 1000)]),
        (" 2 x torches ", [("torches", 2)]),
        ("The anvil", [("anvil", 1)]),
        ("antidote", [("antidote", 1)]),
        ("", []),
    ],
)
def test_a_typed_price(typed, wanted):
    assert [(want.name, want.amount) for want in bargaining.typed_wants(typed)] == wanted


@pytest.mark.parametrize("typed", ["10", "0 gold", "1000000 gold"])
def test_a_typed_price_that_is_none(typed):
    with pytest.raises(Refusal, match="amount"):
        bargaining.typed_wants(typed)


@pytest.mark.parametrize(
    ("want", "name", "allowed"),
    [
        (Want("potions", loose=True), "Healing potion", True),
        (Want("torches", loose=True), "Torch", True),
        (Want("rubies", loose=True), "Ruby", True),
        (Want("axes", loose=True), "Axe", True),
        (Want("EPEE", loose=True), "Épée", True),
        (Want("ring", loose=True), "Herring", False),
        (Want("?", loose=True), "Herring", False),
        (Want("Gold"), "Gold ring", False),
    ],
)
def test_which_names_will_do(want, name, allowed):
    assert want.allows(Thing("x", name)) == allowed
