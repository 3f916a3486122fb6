"""Staff reading and settling what the audit of things finds."""

import re

import pytest

from app.services import backup, characters
from app.services.event import desk
from app.services.thing_facts.deals import Want
from rules.bapa.facts import Hit
from rules.core.things import Lot
from tests.app.services.audit import tricks
from tests.app.services.audit.tricks import given, takes
from tests.app.services.audit.weekend import Weekend
from tests.app.services.event import world
from tests.app.services.things.market import show_staff, trader
from tests.app.services.things.props import CROWN, GOLD, POTION, SWORD, stock, tag_of
from tests.ui.event.steps import shows
from tests.ui.monkey import HOME, play_together, seeds
from tests.ui.test_monkey import FAVOUR


class Table:
    """A desk and three players."""

    async def lay(self):
        self.staff = staff = await world.organiser()
        await stock(staff)
        self.grim = await trader(staff, 10, "Grim", SWORD, POTION, Lot(GOLD, 10))
        self.vex, self.moth = await trader(staff, 11, "Vex"), await trader(staff, 12, "Moth")
        return self

    def __iter__(self):
        return iter((self.staff, self.grim, self.vex, self.moth))

    async def flags(self, hand, *visitors):
        for who in visitors:
            await who.visits(self.staff)
        boss = hand(repo=self.staff.repo)
        await boss.tap("Thornwood", "Flags")
        return boss


@pytest.fixture
async def table():
    return await Table().lay()


async def test_a_tag_taken_twice_is_found_by_player_and_taken_back(table, hand):
    staff, grim, vex, _ = table
    tag = await tag_of(staff, CROWN)
    for who in (grim, vex):
        await takes(who, tag)
    boss = await table.flags(hand, grim, vex)
    boss.see("A single tag was taken twice", "Grim took Hollow Crown\nZoë Müller · just now")
    await boss.tap("Let it stand")
    boss.see("Nothing to settle.")
    await boss.tap("Undo")
    await boss.double_tap("Take back from Vex")
    boss.see("Nothing to settle.")
    assert [who.at(staff).has(CROWN) for who in (grim, vex)] == [[1], [0]]
    await boss.tap("Undo")
    boss.see("A single tag was taken twice")
    assert vex.at(staff).has(CROWN) == [1]


async def test_coin_spent_twice_says_who_got_it(table, hand):
    _, grim, vex, moth = table
    await tricks.gives_again_from_a_backup(grim, vex, moth, Lot(GOLD, 10))
    boss = await table.flags(hand, vex, moth)
    boss.see("Spent twice, or never held", re.compile("Grim was short of 10 Gold"))
    boss.see("Gave 10 Gold to Vex", "Gave 10 Gold to Moth")
    await boss.tap("Let it stay owed", "Back", "Things and lore", "Who holds what")
    boss.see("10 issued · 20 held · 0 used", "10 over")
    await boss.tap("Gold")
    boss.see("Owes 10", re.compile("^That is 10 more than was issued"))


async def test_a_history_that_has_yet_to_arrive_shows_no_debt(table, hand):
    staff, grim, vex, moth = table
    await tricks.hands(grim, vex, Lot(GOLD, 10))
    await show_staff(staff, await moth.accepts(await vex.offers(Lot(GOLD, 10))))
    boss = hand(repo=staff.repo)
    await boss.tap("Thornwood", "Things and lore", "Who holds what", "Gold")
    boss.see("History to come")
    boss.not_see("Owes")
    await boss.tap("Vex", "−10 Gold")
    boss.see(re.compile("^This device has yet to see how they got it"))


async def test_a_trade_that_waits_for_both_histories_is_listed_once(table, hand):
    staff, grim, vex, moth = table
    await tricks.hands(grim, vex, SWORD)
    await tricks.hands(grim, moth, Lot(GOLD, 10))
    offer = await vex.offers(SWORD, wants=[Want("Gold", 10)])
    await show_staff(staff, await moth.accepts(offer, Lot(GOLD, 10)))
    boss = hand(repo=staff.repo)
    await boss.tap("Thornwood", "Referee", "Moth")
    boss.see("Waiting for another's history")
    assert boss.text().count("Vex traded Sword to Moth for 10 Gold") == 1


async def test_a_copy_that_hides_an_offer_is_told_what_it_lacks(table, hand):
    staff, grim, vex, _ = table
    saved = backup.make(grim.repo)
    await grim.completes(await vex.accepts(await grim.offers(Lot(GOLD, 10))))
    await grim.visits(staff)
    boss, phone = hand(repo=staff.repo), hand(repo=(await grim.restored(saved, 20)).repo)
    await characters.act(phone.repo, grim.id, lambda _: Hit(1, 1))
    await boss.tap("Thornwood", "Desk")
    await phone.tap("Grim")
    await shows(phone, boss)
    boss.see("Rolled back, or not the owner's phone. It lacks", "Offered 10 Gold")
    await boss.tap("Back", "Flags")
    boss.see("History was rolled back", "Offered 10 Gold")


async def test_a_bystander_is_named_and_the_giver_can_be_charged(table, hand):
    staff, grim, vex, moth = table
    await tricks.accepts_anothers_offer(moth, grim, vex, Lot(GOLD, 3))
    boss = await table.flags(hand, grim, vex, moth)
    boss.see("Grim's phone completed it with someone else. Moth got a copy.")
    await boss.tap("Charge Grim")
    boss.see("Nothing to settle.")
    assert grim.at(staff).has(GOLD) == [4]


async def test_what_waits_is_no_flag_until_they_leave(table, hand):
    staff, grim, vex, _ = table
    await tricks.hides_a_use(grim, vex, POTION)
    boss = await table.flags(hand, vex)
    boss.see("Nothing to settle.")
    await boss.tap("Waiting for histories")
    boss.see("Waiting for Grim's history", "Grim used Healing potion on Vex")
    await desk.check_out(staff, grim.id, 0, "")
    await boss.tap("Back")
    boss.see("Never paid for")


async def test_the_desks_verdict(table, hand):
    staff, grim, vex, _ = table
    for who in (grim, vex):
        await given(staff, who, CROWN)
    await tricks.writes_a_gain(vex, Lot(GOLD, 100))
    await tricks.invents_a_giver(vex, Lot(SWORD))
    boss, phone = hand(repo=staff.repo), hand(repo=vex.repo)
    await boss.tap("Thornwood", "Desk")
    await phone.tap("Vex")
    await shows(phone, boss)
    boss.see("“Got 100 Gold from Referee 1”: their own phone wrote it", "Approve anyway")
    boss.see("Waiting for another's history\nNobody gave Sword to Vex")
    await boss.tap("Take back", "Sort out", "Take back from Vex", "Take back from Vex", nth=0)
    boss.see("Nothing is left here.")
    await boss.tap("Back")
    boss.see("Legal build")
    assert vex.at(staff).character.sheet.possessions == {}


async def test_a_unique_things_flag_counts_them_and_leads_to_its_trail(table, hand):
    staff, grim, *_ = table
    for _ in range(2):
        await given(staff, grim, CROWN)
    boss = await table.flags(hand)
    boss.see("A unique thing is held twice", "Grim holds Hollow Crown ×2")
    await boss.tap("How it got there")
    boss.see("Another one entered the game\nOrganiser gave it to Grim")


async def test_who_holds_a_unique_thing_and_how(table, hand):
    staff, grim, vex, moth = table
    await given(staff, grim, CROWN)
    await tricks.gives_again_from_a_backup(grim, vex, moth, Lot(CROWN))
    boss = await table.flags(hand, vex, moth)
    await boss.tap("Back", "Things and lore", "Catalogue", "Hollow Crown", "Who holds it")
    boss.see("Vex\nSam Lee · last seen just now", "Grim gave it to Vex", "Grim gave it to Moth")
    boss.see("A fork: this also follows “Organiser gave it to Grim”")
    await boss.tap("Moth", "Hollow Crown", "Take away", "Back")
    boss.see("Organiser took it from Moth")


async def test_the_export_is_offered_once_there_are_things(boss, table, hand):
    await boss.tap("More")
    boss.not_see("possessions")
    other = await table.flags(hand)
    await other.tap("Back", "More", "Export the possessions", "CSV")
    assert "Grim,Zoë Müller,T-001,Gold" in other.files.saved.popitem()[1].decode()


@pytest.mark.parametrize("seed", seeds(1))
async def test_a_monkey_settles_a_weekend_of_cheats(hand, seed):
    weekend = Weekend(seed, cheats=3)
    await weekend.open()
    await weekend.play(5)
    await weekend.close()
    boss = hand(repo=weekend.desk.repo)
    await boss.tap("Thornwood", "Flags")
    boss.fill("Player or character", weekend.cheats[0].character.sheet.name)
    boss.see(re.compile("^Let it sta"))
    boss.fill("Player or character", "")

    def flags(staff):
        return [(staff, HOME, "Thornwood", "Flags")]

    def holders(staff):
        return [(staff, HOME, "Thornwood", "Things and lore", "Who holds what", "Ring")]

    favour = (*FAVOUR, "Take back", "Let it sta", "Charge")
    await play_together([[boss]], seed, (flags, holders), 16, favour, ("Delete", "Re", "Erase"))
