"""Giving, trading and looting through the real screens, from each player's sheet."""

import re

import pytest

from app.services import monsters, new_characters
from app.services.errors import Refusal
from app.services.event.monsters import monster_cards
from app.services.event.monsters.bestiary import Profile
from app.services.event.plan import Plan
from app.services.things import dealing
from rules.bapa.house import House
from rules.bapa.monsters import Monster
from rules.core.things import Kind, Lot, Thing
from tests.app.services.event import world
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
    has,
    lots,
    stock,
)
from tests.ui.event.steps import own, reads, scans
from tests.ui.hand import counting
from tests.ui.monkey import HOME, play_together, seeds
from tests.ui.test_monkey import FAVOUR

DEAL = "Give, trade or loot"
THINGS, PENDING = re.compile("^Things:"), re.compile("^Pending: ")
TRADED = "Ann traded Sword to Bob for 10 Gold"


@pytest.fixture
async def boss():
    staff = await world.organiser(roster=None)
    await stock(staff)
    return staff


@pytest.fixture
async def referee(boss, hand):
    """Enrolled before anyone checks in, if a test names it first."""
    phone = hand((await world.enrolled(boss, 2, "Referee 1")).repo)
    await phone.tap(re.compile("^Thornwood"), "Referee")
    return phone


@pytest.fixture
def player(boss, hand):
    async def make(seed, name, *things):
        phone = hand((await trader(boss, seed, name, *things)).repo)
        await phone.tap(name)
        return phone

    return make


@pytest.fixture
async def ann(player):
    return await player(10, "Ann", SWORD, Lot(POTION, 3), Lot(GOLD, 2), BLESS)


@pytest.fixture
async def bob(player):
    return await player(11, "Bob", Lot(GOLD, 25), TORCH)


def holds(phone, *things):
    return [has(phone.repo, own(phone), thing) for thing in things]


async def offers_the_sword(ann):
    await ann.tap(DEAL, "Give Sword", "Ask 10 more Gold", "Trade")


async def misses_the_last_scan(ann, bob):
    await offers_the_sword(ann)
    await scans(bob, ann, "Accept", "Not yet")
    await ann.back()


async def test_a_gift_takes_two_scans_and_six_taps_until_nothing_is_pending(ann, bob):
    with counting(ann, bob) as effort:
        await ann.tap(DEAL, "Give Healing potion", "Give")
        assert ann.frames.still
        await scans(bob, ann)
        bob.see("From Ann", "Healing potion", "It smells of moss.")
        await bob.tap("Accept")
        assert bob.frames.still
        await ann.film(bob)
        await bob.tap("They scanned it")
    assert (effort.scans, effort.taps) == (2, 6)
    assert (holds(ann, POTION), holds(bob, POTION)) == ([2], [1])
    ann.see("Ann gave Healing potion to Bob", "Show code")
    for phone in (ann, bob):
        phone.not_see("Pending")


async def test_a_trade_takes_two_scans_and_six_taps_until_both_sheets_have_it(ann, bob):
    with counting(ann, bob) as effort:
        await offers_the_sword(ann)
        await scans(bob, ann)
        bob.see("Trade with Ann", "You give\n10 Gold", "You get\nSword")
        await bob.tap("Accept")
        await ann.film(bob)
    assert (effort.scans, effort.taps) == (2, 6)
    assert (holds(ann, SWORD, GOLD), holds(bob, SWORD, GOLD)) == ([0, 12], [1, 15])
    await ann.tap("History")
    ann.see("Traded Sword to Bob\nGot 10 Gold from Bob")
    ann.not_see("Offered")
    await ann.tap("Undo: Traded Sword to Bob")
    ann.see("Staff or another player took part in that. Ask staff to undo it.")


async def test_the_desk_lists_a_finished_trade_and_not_its_offer(boss, ann, bob, hand):
    await offers_the_sword(ann)
    await scans(bob, ann, "Accept")
    await ann.film(bob)
    desk = hand(boss.repo)
    await desk.tap(re.compile("^Thornwood"), "Desk")
    await ann.tap("Show code", "Everything")
    await desk.film(ann)
    desk.see(re.compile("^Traded Sword to Bob"))
    desk.not_see("Offered")


async def test_too_much_coin_is_taken_back_without_the_keyboard(ann, bob):
    await bob.tap(DEAL, "Give 10 more Gold", "Give no Gold", "Give 5 more Gold", "Give")
    bob.see(re.compile("held back"))
    assert holds(bob, GOLD) == [20]
    await ann.tap(DEAL, "Loot")
    ann.not_see("held back")


async def test_buying_what_one_has_never_seen_takes_no_more(ann, bob):
    with counting(ann, bob) as effort:
        await bob.tap(DEAL)
        bob.fill("Gold (of 25)", "17")
        bob.fill("Type what you ask for", "2 potions")
        await bob.tap("Trade")
        await scans(ann, bob, "Accept")
        await bob.film(ann)
        await ann.tap("They scanned it")
    assert (effort.scans, effort.taps) == (2, 5)
    assert (holds(ann, POTION, GOLD), holds(bob, POTION, GOLD)) == ([1, 19], [2, 8])


async def test_a_looter_with_nothing_takes_two_scans_and_six_taps(ann, player):
    cy = await player(12, "Cy")
    cy.not_see(DEAL)
    await falls(ann.repo, own(ann))
    with counting(ann, cy) as effort:
        await cy.tap("Character menu", DEAL, "Loot")
        await scans(ann, cy)
        ann.not_see("Bless")
        await ann.tap("Hand over")
        await cy.film(ann)
        await ann.tap("They scanned it")
    assert (effort.scans, effort.taps) == (2, 6)
    cy.see("Cy looted 2 Gold, Healing potion ×3, Sword from Ann")
    assert holds(ann, SWORD, POTION, GOLD, BLESS) == [0, 0, 0, 1]


@pytest.mark.parametrize("dies", [False, True])
async def test_someone_is_looted_from_the_count_and_may_die_before_the_last_scan(hand, dies):
    boss = await world.organiser(plan=Plan("Thornwood", house=House(bleed_minutes=5)), roster=None)
    ann, bob = [
        hand((await trader(boss, seed, name, Lot(GOLD, 2))).repo)
        for seed, name in ((10, "Ann"), (11, "Bob"))
    ]
    await ann.tap("Ann", "Take a hit", "Damage 9", "Apply hit")
    ann.see("BLEEDING OUT")
    await bob.tap("Bob", DEAL, "Loot")
    await scans(ann, bob, "Hand over")
    ann.see(re.compile("Now let Bob scan this"))
    if dies:
        ann.repo.now.now += 300
        ann.app.redraw()
        await ann.settle()
        ann.see("DEAD")
        await ann.tap(PENDING)
    await bob.film(ann)
    await ann.tap("They scanned it")
    ann.see("DEAD" if dies else "BLEEDING OUT")
    ann.not_see("Pending")
    assert (holds(ann, GOLD), holds(bob, GOLD)) == ([0], [4])


async def test_the_one_who_is_down_says_what_is_found(ann, bob):
    await bob.tap(DEAL, "Loot")
    await scans(ann, bob)
    ann.see("Ann is not down, so Bob cannot loot them.")
    await ann.tap("Done")
    await falls(ann.repo, own(ann))
    await scans(ann, bob, "Choose nothing", "Hand over")
    ann.see(re.compile("^Choose what they find"))
    await ann.tap("Hand over Sword", "Hand over")
    await bob.film(ann)
    assert holds(bob, SWORD, POTION, GOLD) == [1, 0, 25]


async def test_a_monster_is_looted_and_staff_need_none_of_its_history(referee, boss, ann, hand):
    crew, ghoul = hand(), Monster("g", "Ghoul", lots(Lot(GOLD, 3), CROWN, BLESS))
    code = monster_cards.code_for(boss, Profile(ghoul))
    id = await monster_cards.play(crew.repo, monster_cards.read(crew.repo, world.body(code)))
    await falls(crew.repo, id)
    await ann.tap(DEAL, "Loot")
    await scans(crew, ann, "Hand over", "Not yet", PENDING)
    await referee.film(crew)
    referee.see("Completed", "Ann looted 3 Gold, Hollow Crown from Ghoul")
    party = referee.app.top.deal.acceptor.party
    assert (party.monster, party.life) == ("g", 1)
    await reads(ann, referee, THINGS, re.compile("^Hollow Crown"))
    ann.see(SECRET)


async def test_nobody_loots_a_monster_that_their_own_phone_plays(boss, ann):
    card = monster_cards.code_for(boss, Profile(Monster("g", "Ghoul", lots(Lot(GOLD, 3)))))
    ann_id = own(ann)
    id = await monster_cards.play(ann.repo, monster_cards.read(ann.repo, world.body(card)))
    await falls(ann.repo, id)
    await ann.tap(DEAL, "Loot")
    ann.not_see("Accept on this device")
    looting = ann.app.top.offer
    gift = await dealing.offer(ann.repo, ann_id, lots(GOLD))
    for offer, gives in ((looting, lots(Lot(GOLD, 3))), (gift, ())):
        with pytest.raises(Refusal, match="This phone plays both Ghoul and Ann"):
            await dealing.accept(ann.repo, id, offer, gives)
    await monsters.respawn(ann.repo, id)
    with pytest.raises(Refusal, match="This phone plays both Ann and Ghoul"):
        await dealing.accept(ann.repo, ann_id, await dealing.offer(ann.repo, id, lots(GOLD)))


async def test_each_phone_says_what_is_pending_and_they_finish_later(ann, bob):
    await misses_the_last_scan(ann, bob)
    for phone, name in ((ann, "Ann"), (bob, "Bob")):
        phone.restart()
        await phone.tap(name)
    ann.see("Pending: trading Sword for 10 Gold")
    bob.see("Pending: a scan by Ann")
    await ann.tap(THINGS)
    ann.see("Scan their answer, show this to staff, or withdraw it")
    await bob.tap(THINGS)
    bob.see(f"{TRADED}. Show your code to them, or to any staff")
    for phone in (ann, bob):
        await phone.tap(PENDING)
    await ann.film(bob)
    ann.see(TRADED)
    ann.not_see("Pending")
    await scans(ann, bob)
    ann.see(f"Already done: {TRADED}")
    assert holds(ann, SWORD, GOLD) == [0, 12]


async def test_it_completes_through_a_referee_who_never_saw_either(referee, ann, bob):
    await misses_the_last_scan(ann, bob)
    await ann.tap(PENDING)
    await referee.film(ann)
    referee.see(re.compile("^This device knows of nobody who accepted Ann's offer"))
    referee.see(re.compile("Whoever did taps Pending"))
    await bob.tap(PENDING)
    await referee.film(bob)
    referee.see("Completed", TRADED)
    await bob.back()
    await scans(bob, referee)
    bob.see(f"Staff have it: {TRADED}")
    bob.not_see("Pending")

    await referee.tap("Done")
    await ann.back()
    await ann.tap("Show code")
    await reads(referee, ann)
    referee.not_see("olled back")
    await referee.tap("Show result")
    await ann.tap("Scan theirs")
    await ann.film(referee)
    ann.see("Traded Sword to Bob")
    ann.not_see("Pending")
    assert holds(ann, SWORD, GOLD) == [0, 12]


async def test_the_offerer_shows_the_desk_what_is_pending(boss, ann, bob, hand):
    await misses_the_last_scan(ann, bob)
    await world.scan(boss, bob.repo, own(bob))
    desk = hand(boss.repo, tablet=True)
    await desk.tap(re.compile("^Thornwood"), "Desk")
    await ann.tap(PENDING)
    await desk.film(ann)
    await ann.film(desk)
    ann.see(TRADED)
    await desk.tap("Undo")
    desk.see("Undone")
    assert [has(boss.repo, own(phone), SWORD) for phone in (ann, bob)] == [1, 0]
    await desk.tap("Redo")
    desk.see("Completed")
    assert [has(boss.repo, own(phone), SWORD) for phone in (ann, bob)] == [0, 1]


async def test_a_short_acceptance_tells_staff_how_to_get_the_whole(referee, ann, bob):
    story = "A map of the marsh, in brown ink, with a cross where the Drowned Queen was last seen."
    story += " Its margin gives the hours of low water, and somebody has crossed out two of them."
    await gains(ann.repo, own(ann), Thing("m", "Map", text=story))
    await ann.tap(DEAL, "Give Map", "Ask 1 more Gold", "Trade")
    await scans(bob, ann, "Accept")
    await referee.film(bob)
    referee.see(re.compile("For staff, they tap Not yet, and then Pending"))
    await bob.tap("They scanned it", DEAL, "Earlier deals", re.compile("Show your code again"))
    await referee.film(bob)
    referee.see("Completed")


async def test_a_bystander_accepts_too(boss, ann, bob, player, hand):
    cy, desk = await player(12, "Cy"), hand(boss.repo)
    await ann.tap(DEAL, "Give Healing potion", "Give")
    for phone in (bob, cy):
        await scans(phone, ann, "Accept")
    await ann.film(bob)
    await scans(ann, cy)
    ann.see("Accepted twice", "Ann gave Healing potion to Bob")
    await ann.tap("Cancel")
    await world.scan(boss, ann.repo, own(ann))
    await scans(desk, cy)
    desk.see("Accepted twice", re.compile("Cy accepted the same offer"))
    assert has(boss.repo, own(ann), POTION) == 2
    await desk.tap("Complete it too")
    desk.see("Completed")
    await scans(ann, desk, "Deal again")
    assert holds(ann, POTION) == [1]


@pytest.mark.parametrize("known_from", ["the bystander's code", "the offerer's history"])
async def test_a_bystander_reaches_staff_first(boss, ann, bob, player, hand, known_from):
    cy, desk = await player(12, "Cy"), hand(boss.repo)
    await ann.tap(DEAL, "Give Healing potion", "Give")
    for phone in (bob, cy):
        await scans(phone, ann, "Accept")
    if known_from == "the bystander's code":
        await scans(desk, cy, "Done")
    else:
        await ann.film(cy)
        await world.scan(boss, ann.repo, own(ann))
    await scans(desk, bob, "It was only for Bob")
    desk.see("Completed", "Undone: Ann gave Healing potion to Cy")
    for phone in (ann, bob, cy):
        await Trader(phone.repo, own(phone)).visits(boss)
    assert [holds(phone, POTION) for phone in (ann, bob, cy)] == [[2], [1], [0]]


async def test_a_looting_says_why_not_everything_is_chosen(ann, bob):
    await gains(bob.repo, own(bob), *(Thing(str(n), f"Gem {n}") for n in range(20)))
    await falls(bob.repo, own(bob))
    await ann.tap(DEAL, "Loot")
    await scans(bob, ann)
    bob.see(re.compile("^Ann can take only 19 of these at once"))


async def test_a_full_disk_loses_nothing_of_the_last_scan(ann, bob):
    await offers_the_sword(ann)
    await scans(bob, ann, "Accept")
    ann.repo.store._disk.full = True
    await ann.film(bob)
    assert holds(ann, GOLD) == [2]
    ann.repo.store._disk.full = False
    await ann.tap("Complete")
    ann.see(TRADED)


async def test_wrong_and_double_taps(ann, bob):
    await ann.tap(DEAL, "Give")
    ann.see("Choose something to give, or to ask for.")
    ann.not_see("Bless")
    for typed, said in (("3", "Ann has only 2 Gold."), ("1.5", re.compile("is a whole number"))):
        ann.fill("Gold (of 2)", typed)
        await ann.tap("Give")
        ann.see(said)
    ann.fill("Gold (of 2)", "")
    await ann.tap("Give 5 more Gold")
    await ann.double_tap("Give", lands_on="Withdraw")
    offer = ann.frames.text(0)
    await ann.sight(offer)
    ann.see("That is Ann's own offer. The other player scans it.")
    await scans(bob, ann)
    await bob.double_tap("Accept", lands_on="They scanned it")
    await bob.tap("Not yet", "Scan")
    await bob.sight(offer)
    bob.see("Bob has accepted this already. Each offer works once.")
    await bob.tap("Show my code")
    await ann.film(bob)
    assert (holds(ann, GOLD), holds(bob, GOLD)) == ([0], [27])


async def test_a_price_that_cannot_be_paid_and_a_withdrawal(ann, bob):
    await ann.tap(THINGS, re.compile("^Sword"), "Give or trade")
    ann.fill("Gold", "30")
    await ann.tap("Trade")
    await scans(bob, ann)
    bob.see("Bob does not have 30 Gold.")
    assert "Accept" not in bob.buttons()
    await ann.tap("Withdraw")
    ann.not_see("Pending")
    assert holds(ann, SWORD) == [1]


async def test_the_payer_chooses_among_things_that_fit_a_typed_name(ann, bob):
    murky = Thing("q", "Murky potion", Kind.CONSUMABLE, damage=1)
    await gains(ann.repo, own(ann), murky)
    await bob.tap(DEAL, "Give Torch")
    bob.fill("Type what you ask for", "a potion")
    await bob.tap("Trade")
    await scans(ann, bob, "Healing potion", "Accept")
    await bob.film(ann)
    assert holds(bob, POTION, murky) == [1, 0]


async def test_one_of_two_hundred_things_is_found_by_typing(ann, bob):
    await gains(bob.repo, own(bob), *(Thing(str(n), f"Pebble {n}") for n in range(199)))
    await bob.tap(DEAL)
    assert len(bob.buttons()) < 30
    bob.fill("Search your things", "torhc")
    await bob.tap("Give Torch", "Give")
    await scans(ann, bob, "Accept")
    assert holds(ann, TORCH) == [1]


async def test_two_characters_on_a_staff_device_trade_without_a_scan(boss, hand):
    await world.read_poster(boss.repo, boss)
    ids = [
        await new_characters.create(boss.repo, "bapa", world.creation(n)) for n in ("Ann", "Bob")
    ]
    for id in ids:
        await gains(boss.repo, id, SWORD, Lot(GOLD, 10))
    phone = hand(boss.repo)
    await phone.tap("Ann")
    await offers_the_sword(phone)
    await phone.tap("Accept on this device", "Accept")
    phone.see(TRADED)
    phone.not_see("Pending")
    assert [[has(boss.repo, id, t) for t in (SWORD, GOLD)] for id in ids] == [[0, 20], [2, 0]]


async def test_other_devices_are_told_whose_code_it_is(ann, bob, hand):
    await offers_the_sword(ann)
    await scans(stranger := hand(), ann)
    stranger.see("That is an offer from Ann, and you have no character at the same event.")
    await scans(bob, ann, "Accept")
    await stranger.film(bob)
    stranger.see(re.compile("^That (deal is between Ann and Bob|accepts an offer which)"))
    elsewhere = hand((await world.organiser(5, roster=None)).repo)
    await elsewhere.tap(re.compile("^Thornwood"), "Desk")
    await elsewhere.film(ann)
    elsewhere.see("That offer was not made at Thornwood.")


async def test_a_locked_staff_device_asks_for_its_pin_first(referee, ann, bob):
    await misses_the_last_scan(ann, bob)
    await bob.tap(PENDING)
    referee.restart()
    await scans(referee, bob, *world.PIN)
    referee.see("Completed")


async def test_a_casual_player_sees_none_of_it(hand):
    ann = hand()
    await ann.tap("Try a sample character")
    await gains(ann.repo, own(ann), SWORD)
    await ann.tap("Character menu")
    ann.not_see(DEAL)


@pytest.mark.parametrize("seed", seeds(1))
async def test_monkeys_deal(referee, player, seed):
    phones = [await player(10 + n, "Player", Lot(GOLD, 500), Lot(POTION, 99)) for n in range(2)]

    def offering(*terms):
        return (HOME, "Player", DEAL, "Give Healing potion", *terms)

    def give(one, other, _):
        accepting = (other, HOME, "Player", "Scan", one, "Accept")
        return [(one, *offering("Give")), accepting, (one, other), (other, "They scanned it")]

    def through_staff(one, other, staff):
        return [
            (one, *offering("Ask 5 more Gold", "Trade")),
            (other, HOME, "Player", "Scan", one, "Accept", "Not yet", "Pending"),
            (staff, HOME, "Scan", other),
            (one, staff),
        ]

    def withdraw(one, *_):
        return [(one, *offering("Give", "Withdraw", DEAL, "Loot", "Withdraw"))]

    jobs = (give, through_staff, withdraw)
    done = await play_together([phones, [referee]], seed, jobs, 14, FAVOUR, ("Delete", "Revoke"))
    assert done["Player"] and done["Withdrawn"]
