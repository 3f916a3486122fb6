"""A player's things on the sheet, in their list, and in use."""

import re

import pytest
from msgspec.structs import replace

from app.codes.text import to_text
from app.services import characters, new_characters
from app.services.event.things import tags
from app.ui import destinations as to
from rules.bapa.facts import ArmourSet, SessionBegan
from rules.core.possessions import Lost
from rules.core.things import Lot, Thing
from tests.app.services.event import world
from tests.app.services.play import hit
from tests.app.services.things.props import (
    BLESS,
    CROWN,
    GOLD,
    MAIL,
    POTION,
    SECRET,
    SWORD,
    TORCH,
    gains,
    has,
    lots,
    stock,
    tag_of,
)
from tests.fakes import show
from tests.ui.event.steps import own, scans
from tests.ui.hand import counting
from tests.ui.monkey import HOME, play_together, seeds
from tests.ui.test_monkey import FAVOUR

THINGS = re.compile("^Things:")


@pytest.fixture
async def boss():
    return await world.organiser(roster=None)


@pytest.fixture
def holder(boss, hand):
    async def make(name, *things, damage=0):
        repo, id = await world.player(boss, sum(name.encode()), name)
        if things:
            await gains(repo, id, *things)
        if damage:
            await characters.act(repo, id, hit(damage))
        phone = hand(repo)
        await phone.tap(name)
        return phone

    return make


async def test_the_row_shows_only_while_something_is_held(holder):
    wren = await holder("Wren")
    wren.not_see("Things")
    await gains(wren.repo, own(wren), Lot(GOLD, 1200), Lot(TORCH, 2), SWORD)
    wren.see("Things: 1,200 Gold, 3 things")


async def test_an_ability_takes_two_taps_and_comes_back_with_the_session(holder):
    wren = await holder("Wren", BLESS)
    with counting(wren) as effort:
        await wren.tap("Bless, 2 of 2 uses left", "Use on myself")
    assert effort.taps == 2
    wren.see("Bless, 1 of 2 uses left", "Willpower 1, Test Value 2")
    await wren.tap("Undo")
    wren.see("Bless, 2 of 2 uses left", "Willpower 1, Test Value 1")
    for left in (2, 1):
        wren.repo.now.now += 5
        await wren.tap(f"Bless, {left} of 2 uses left")
        await wren.double_tap("Use on myself")
    await wren.tap("Bless, 0 of 2 uses left", "Use on another")
    wren.see("Bless is used up until the next session.")
    await wren.tap("Close")
    await characters.act(wren.repo, own(wren), lambda _: SessionBegan())
    wren.see("Bless, 2 of 2 uses left")


async def test_a_potion_is_first_in_the_list_and_leads_back_to_the_sheet(holder):
    wren = await holder("Wren", Lot(GOLD, 3), BLESS, replace(SWORD, name="Axe"), POTION, damage=3)
    await wren.tap(THINGS)
    wren.see("3 Gold\nTo use\nHealing potion")
    await wren.tap("Healing potion", "Use on myself")
    wren.see("Hit Points 4 of 5", "Used Healing potion. Healed 2 HP")
    await wren.tap("History")
    wren.see("Used Healing potion\nHealed 2 HP")


HARMED = "Took 1 damage. Major Fatigue"
CURSE = replace(BLESS.condition, name="Cursed", modifiers=(("Willpower", -1),))


@pytest.mark.parametrize(
    ("thing", "main", "notice"),
    [
        (BLESS, "Use on myself", "Blessed (Willpower +1) for 10 minutes"),
        (replace(BLESS, condition=CURSE), "Use on another", "Cursed (Willpower −1) for 10 minutes"),
        (
            replace(BLESS, condition=None, damage=1),
            "Use on another",
            HARMED,
        ),
    ],
)
async def test_what_harms_is_meant_for_another_and_is_named_once(holder, thing, main, notice):
    wren = await holder("Wren", thing)
    await wren.tap("Bless, 2 of 2 uses left")
    assert wren.buttons()[-1] == main
    await wren.tap("Use on myself")
    wren.see(f"Used Bless. {notice}")


async def test_with_things_a_condition_and_large_text_the_build_shares_one_row(holder):
    wren = await holder("Wren", BLESS)
    await wren.tap("Bless, 2 of 2 uses left", "Use on myself")
    wren.not_see("Traits\nNone")
    await wren.tap("Back", "Settings", "Large text", "Back", "Wren")
    wren.see(re.compile("^Character Points"), "Traits\nNone\nGear")
    for cell, title in (("Traits", "Traits"), ("Gear", "Weapons and armour")):
        await wren.tap(cell)
        assert wren.app.top.title() == title
        await wren.back()


async def test_an_ability_without_a_tile_takes_three_taps(holder):
    shout = replace(BLESS, name="Shout", condition=None)
    wren = await holder("Wren", BLESS, replace(BLESS, name="Ward"), shout)
    await wren.tap("Things: 1 more ability", "Shout", "Use")
    wren.see("Used Shout", "1 of 2 uses left")


async def test_weapons_armour_and_dropping(holder):
    blades = [replace(SWORD, name=name) for name in ("Axe", "Club", "Dirk", "Flail")]
    wren = await holder("Wren", *blades, MAIL, replace(MAIL, name="Hide", armour=1), Lot(GOLD, 30))
    await wren.tap(THINGS, "Flail", "Take up")
    wren.see("At most 3 weapons are in hand. Put one away: Axe, Club, Dirk.")
    await wren.tap("Close", "Axe", "Put away", "Flail", "Take up")
    wren.see("Flail\nWeapon, base damage 3\nIn hand", "Mail\nArmour 2\nWorn")
    await wren.tap("Mail", "Drop")
    wren.see("Dropped Mail", "Hide\nArmour 1\nWorn")
    await characters.act(wren.repo, own(wren), lambda _: ArmourSet(2))
    wren.not_see("Worn")
    await wren.tap("30 Gold", "Drop", "1", "2", "Done")
    wren.see("Dropped 12 Gold", "18 Gold")


async def test_someone_who_is_down_neither_drinks_nor_drops(holder):
    wren = await holder("Wren", POTION, damage=5)
    await wren.tap(THINGS, "Healing potion", "Use on myself")
    wren.see("Wren is down, and cannot use anything until healed.")
    await wren.tap("Drop")
    wren.see("Wren is down, and cannot drop anything until healed.")


async def test_two_hundred_things_are_paged_and_searched(holder):
    wren = await holder("Wren", *(Thing(str(n), f"Pebble {n}") for n in range(199)), POTION)
    await wren.tap("Things: 200 things", "Show more (185)")
    wren.fill("Search", "heals")
    wren.not_see("Pebble")
    wren.see("Healing potion")
    wren.fill("Search", "zzzz")
    wren.see("Nothing by that name.")


async def test_a_count_below_nought_is_shown_and_cannot_be_used(holder):
    wren = await holder("Wren", Lot(GOLD, 5))
    await characters.act(wren.repo, own(wren), lambda _: Lost(lots(Lot(GOLD, 8), POTION)))
    await wren.tap("Things: −3 Gold, some owed", "Healing potion ×−1")
    wren.see("1 owed")
    assert wren.buttons() == ["Close"]


async def test_only_an_owner_reads_a_holders_text_or_uses_a_thing(boss, holder, hand):
    await stock(boss)
    wren, friend = await holder("Wren", POTION), hand()
    await tags.take(wren.repo, await tag_of(boss, CROWN), own(wren))
    await wren.tap(THINGS, "Hollow Crown")
    wren.see("Cold to the touch.", SECRET)
    await show(wren.repo, friend.repo, own(wren))
    friend.app.open(to.Sheet(own(wren)))
    await friend.tap(THINGS)
    for name in ("Hollow Crown", "Healing potion"):
        await friend.tap(name)
        friend.not_see("holder")
        assert friend.buttons() == ["Close"]
        await friend.tap("Close")


async def test_a_text_that_this_device_cannot_open_says_what_to_do(holder):
    wren = await holder("Wren", CROWN)
    await wren.tap(THINGS, "Hollow Crown")
    wren.see(re.compile("this device has no key for"))


async def test_the_last_potion_goes_to_another_after_a_restart(holder):
    wren, grim = await holder("Wren", POTION), await holder("Grim", damage=5)
    await wren.tap(THINGS, "Healing potion", "Use on another", "Cancel", "Use on another")
    await wren.double_tap("Show its code")
    assert wren.frames.still
    wren.restart()
    await wren.tap("Wren", "Things: none", "Show Healing potion again")
    await scans(grim, wren, "Accept")
    grim.see("Hit Points 2 of 5", "Took Healing potion from Wren. Revived to 2 HP")
    grim.not_see("Undo")
    await scans(grim, wren)
    grim.see("Grim has had this already. Each code works once.")
    await wren.tap("Done", "Back")
    wren.repo.now.now += 601
    wren.not_see("Things")


async def test_a_use_code_at_other_cameras(boss, holder, hand):
    wren, stranger, desk = await holder("Wren", POTION), hand(), hand(boss.repo)
    await wren.tap(THINGS, "Healing potion", "Use on another", "Show its code")
    text = to_text(wren.app.top.code.payload)
    await scans(stranger, wren)
    stranger.see("That code is for a character to take Healing potion. You have none.")
    await desk.tap(re.compile("^Thornwood"), "Desk")
    await desk.sight(text)
    desk.see(re.compile("player"))
    desk.not_see("Accept")
    await wren.tap("Done", "Back", "Scan")
    await wren.sight(text)
    wren.see("That is Wren's own code. The other player scans it.")
    ash = await new_characters.create(wren.repo, "bapa", world.creation("Ash"))
    await characters.act(wren.repo, ash, hit(1))
    await wren.tap("Back", "Scan")
    await wren.sight(text)
    await wren.tap("Accept")
    wren.see("Ash", "Hit Points 5 of 5")
    assert has(wren.repo, ash, POTION) == 0


@pytest.mark.parametrize("seed", seeds(1))
async def test_a_monkey_uses_things(holder, seed):
    kit = Lot(POTION, 40), Lot(TORCH, 40), replace(BLESS, uses=12), SWORD, MAIL, Lot(GOLD, 50)
    players = await holder("Wren", *kit), await holder("Grim", *kit)

    def sheet(phone):
        return phone, HOME, "Wren" if phone is players[0] else "Grim"

    def blesses(one, other):
        return [
            (*sheet(one), "Bless,", "Use on another", "Show its code"),
            (*sheet(other), "Scan", one, "Accept"),
        ]

    def burns(one, _):
        return [(*sheet(one), "Things:", "Torch", "Use", "Sword", "Put away")]

    favour = (*FAVOUR, "Use", "Things:", "Drop")
    done = await play_together([players], seed, (blesses, burns), 25, favour, ("Delete",))
    assert done["Used"] and done["double taps"]
