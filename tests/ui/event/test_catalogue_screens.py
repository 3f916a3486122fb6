"""Keeping the catalogue, and giving from it."""

import re

import pytest

from app.services.event import pin
from app.services.event.staff import staff_roles
from app.services.event.things import catalogue
from rules.core.things import Condition, Kind, Lasts
from tests.app.services.event.world import PIN
from tests.ui.event.steps import checks_in, scans, shows, syncs
from tests.ui.hand import counting
from tests.ui.monkey import HOME, play_together, seeds
from tests.ui.test_monkey import FAVOUR

SECRET = "It opens the crypt."
THINGS = f"""Name,Kind,Secret,Unique,Damage,Heals,Uses
Gold,Currency
Iron key,Thing,{SECRET},yes
Axe,Weapon,,,3
Draught,Potion,,,,2
Mend,Ability,,,,1,2
""".encode()


def things(boss):
    return {e.thing.name: e.thing for e in catalogue.listed(staff_roles(boss.repo)[0])}


@pytest.fixture
async def stocked(boss):
    await boss.tap("Things and lore", "Catalogue", "Spreadsheet")
    await boss.pick("Import", "things.csv", THINGS)
    boss.see("5 new")
    await boss.tap("Import", "Back", "Back")
    return boss


async def glances(phone, referee):
    await referee.tap("Referee")
    await shows(phone, referee)


async def test_the_organiser_writes_a_condition_and_a_thing_that_gives_it(boss):
    await boss.tap("Things and lore", "Catalogue", "Add", "Save")
    boss.see("Give the thing a name.")
    boss.fill("Name", "Poisoned")
    await boss.tap("Condition", "Minutes", "Less Strength", "Save", "Add", "Weapon", "Consumable")
    boss.fill("Name", "Nightshade")
    boss.fill("Holder's text", "Three drops will do.")
    await boss.tap("Picture", "Herb", "More Damage", "Gives a condition", "Poisoned")
    await boss.double_tap("Save")
    poisoned = Condition("Poisoned", (("Strength", -1),), Lasts.MINUTES, 10)
    thing = things(boss)["Nightshade"]
    assert (thing.kind, thing.icon, thing.damage) == (Kind.CONSUMABLE, "herb", 1)
    assert (thing.condition, thing.has_secret, len(things(boss))) == (poisoned, True, 2)
    await boss.tap("Nightshade")
    boss.see("Three drops will do.")


async def test_a_thing_is_copied_changed_and_removed_and_each_is_undone(stocked):
    await stocked.tap("Things and lore", "Catalogue", "Axe", "Copy", "More Base damage", "Save")
    assert [things(stocked)[name].damage for name in ("Axe", "Axe 2")] == [3, 4]
    await stocked.tap("Axe 2", "Edit")
    stocked.fill("Name", " axe")
    await stocked.tap("Save")
    stocked.see("The catalogue already has Axe. Choose another name.")
    stocked.fill("Name", "Great axe")
    await stocked.tap("Save", "Undo")
    stocked.see("Axe 2")
    await stocked.tap("Remove")
    assert "Axe 2" not in things(stocked)
    await stocked.tap("Undo")
    stocked.see("Axe 2")
    stocked.not_see("Not saved yet")


async def test_half_done_work_outlasts_back_and_a_restart_and_is_not_stored_in_the_clear(boss):
    await boss.tap("Things and lore", "Catalogue", "Add", "Armour")
    boss.fill("Name", "Mail")
    boss.fill("Holder's text", SECRET)
    await boss.back()
    boss.see("Mail", "Not saved yet. Tap to go on")
    store = boss.repo.store
    assert all(SECRET not in repr(store.database(name).all()) for name in store.names(""))
    boss.restart()
    await boss.tap("Thornwood", *PIN, "Things and lore", "Catalogue", "Mail", "Discard")
    boss.not_see("Mail")
    await boss.tap("Undo", "Mail", "Save")
    assert things(boss)["Mail"].armour == 1
    boss.not_see("Not saved yet")


async def test_currencies_are_named_and_removed(boss):
    await boss.tap("Things and lore", "Currencies")
    for name in ("Gold", "gold"):
        await boss.tap("Add a currency")
        await boss.submit("Currency", name)
    boss.see("The event already has Gold.")
    await boss.tap("Close", "Remove Gold")
    assert things(boss) == {}
    await boss.tap("Undo")
    assert list(things(boss)) == ["Gold"]


async def test_an_import_shows_what_it_would_change_and_is_undone_in_one_tap(stocked):
    before = things(stocked)
    await stocked.tap("Things and lore", "Catalogue", "Spreadsheet")
    await stocked.pick("Import", "more.csv", b"Item;Damage;Price\nAxe;4;9\nBow;1d6;2\nClub;1;1")
    stocked.see("1 new · 1 changed · 1 left out", "Not read: Price", re.compile("^Row 3: Damage"))
    await stocked.tap("Changed")
    stocked.see("Damage: 3 → 4")
    assert things(stocked) == before
    await stocked.tap("Back", "Import")
    assert things(stocked)["Axe"].damage == 4
    await stocked.tap("Undo", "Spreadsheet", "Export", "CSV")
    assert things(stocked) == before
    await stocked.tap("Spreadsheet")
    await stocked.pick("Import", *stocked.files.saved.popitem())
    stocked.see("5 already here")
    assert "Import" not in dict(stocked.enabled())


async def test_the_template_is_there_however_much_is_written(stocked):
    await stocked.tap("Things and lore", "Catalogue", "Spreadsheet", "Get a template", "CSV")
    name, content = stocked.files.saved.popitem()
    assert "template" in name
    assert b"Hunting bow" in content
    assert b"Axe" not in content


async def test_other_staff_read_the_catalogue_and_cannot_change_it(stocked, referee):
    await syncs(stocked, referee)
    await referee.tap("Things and lore", "Catalogue")
    assert "Add" not in referee.buttons()
    await referee.tap("Iron key")
    referee.see(SECRET)
    assert {"Edit", "Remove", "Copy"}.isdisjoint(referee.buttons())


async def test_an_event_with_no_catalogue_has_no_buttons_for_giving(boss, player):
    await glances(await player("Grim"), boss)
    assert "Give" not in boss.buttons()
    boss.not_see("Things and coin")


async def test_a_referee_gives_a_thing_in_three_taps_and_is_asked_about_a_second(stocked, player):
    grim, vex = await player("Grim"), await player("Vex")
    await glances(grim, stocked)
    with counting(stocked) as effort:
        await stocked.tap("Give", "Iron key")
        await stocked.double_tap("Give and show")
    assert (effort.taps, stocked.frames.needed) == (3 + 1, 1)
    await scans(grim, stocked)
    grim.see(re.compile("Got Iron key"))
    await stocked.tap("Done")
    await shows(vex, stocked)
    await stocked.tap("Give", "Iron key", "Give and show")
    stocked.see("Iron key is unique, and already went to Grim.")
    await stocked.tap("Cancel", "Give and show", "Give it")
    stocked.see("Got Iron key")


async def test_staff_take_coin_away_at_a_glance_and_say_what_they_cannot_see(stocked, player):
    grim = await player("Grim")
    await checks_in(grim, stocked)
    await glances(grim, stocked)
    await stocked.tap("Give", "Gold", "1", "2", "Done", "Give and show")
    await scans(grim, stocked)
    await stocked.tap("Done")
    await grim.tap("Take a hit", "Apply hit")
    await shows(grim, stocked)
    await stocked.tap("12 Gold · Get their history to see things")
    assert "Get the history" in stocked.buttons()
    await stocked.tap("12 Gold", "More How many", "Take away", "Show result")
    await scans(grim, stocked)
    grim.see(re.compile("Handed 2 Gold to staff"))
    await stocked.tap("Back", "Give", "Axe", "Give and show")
    await scans(grim, stocked)
    await stocked.tap("Back", "Get the history")
    await scans(grim, stocked)
    await stocked.tap("Scan theirs")
    await stocked.film(grim)
    await stocked.tap("10 Gold · 1 thing")
    stocked.see("Axe")


async def test_a_long_catalogue_is_searched_and_narrowed_to_a_kind(stocked):
    await stocked.tap("Things and lore", "Catalogue", "Spreadsheet")
    await stocked.pick(
        "Import", "a.csv", b"Name\n" + b"".join(b"Axe head %d\n" % n for n in range(40))
    )
    await stocked.tap("Import")
    stocked.see("Imported 40 new", "Show more (30)")
    stocked.fill("Search by name", "drauht")
    stocked.see("Draught")
    stocked.fill("Search by name", "axe")
    await stocked.tap("Show one kind", "Weapons (1)")
    stocked.not_see("Axe head")
    await stocked.tap("Show more than Weapons")
    stocked.see("Axe", "Axe head 0")


async def test_a_crowd_takes_a_gift_once_and_never_a_unique_thing(stocked, player):
    grim = await player("Grim")
    await stocked.tap("Broadcast", "Things for all", "Iron key", "Draught", "Show code")
    stocked.see("Iron key is unique, so it goes to just one character.")
    await stocked.tap("Less Iron key", "More Draught", "Show code")
    await scans(grim, stocked)
    grim.see("Draught ×2", "Heals 2 HP")
    await grim.tap("Accept")
    await scans(grim, stocked)
    grim.see("Grim already has this.")


async def test_several_players_get_things_by_one_code(stocked, player):
    party = [await player(name) for name in ("Grim", "Vex")]
    for phone in party:
        await checks_in(phone, stocked)
    await stocked.tap("Referee", "Award several", "Grim", "Vex", "Things or coin", "Mend")
    await stocked.tap("Iron key", "Give and show")
    stocked.see("Iron key is unique, so it goes to just one character.")
    await stocked.tap("Less Iron key", "Give and show")
    for phone in party:
        await scans(phone, stocked)
        phone.see("Got Mend")
    await stocked.tap("Done", "Back", "Things and lore", "Catalogue", "Axe", "Give", "Some players")
    await stocked.tap("Vex", "Give and show")
    await scans(party[0], stocked)
    party[0].see("This is for a character that is not yours.")
    await scans(party[1], stocked)
    party[1].see(re.compile("Axe"))


async def test_the_next_event_is_made_with_the_catalogue_even_after_a_lock(stocked):
    before = things(stocked)
    await stocked.tap("More", "Create the next event")
    stocked.fill("Event name", "Sequel")
    await stocked.tap("Create the event", *PIN, *PIN[:-1])
    pin.lock(stocked.repo)
    await stocked.tap(PIN[-1], *PIN, *PIN, *PIN)
    by_name = {each.event.plan.name: each for each in staff_roles(stocked.repo)}
    assert [each.thing for each in catalogue.listed(by_name["Sequel"])] == list(before.values())


@pytest.mark.parametrize("seed", seeds(1))
async def test_a_monkey_keeps_the_catalogue_and_gives_from_it(stocked, player, seed):
    grim = await player("Grim")
    await checks_in(grim, stocked)

    def job(*taps, taken=()):
        return lambda boss, phone: [(boss, HOME, "Thornwood\n", *taps), (phone, *taken)]

    listing, visit = ("Things and lore", "Catalogue"), ("Referee", "Grim")
    jobs = (
        job(*listing, "Add", "Condition", "Rounds", "Picture", "Moon"),
        job(*listing, "Mend", "Edit", "More Heals", "Save"),
        job(*listing, "Draught", "Copy", "Save"),
        job(*listing, "Axe", "Give", "Some players", "Grim", "Give and show", taken=[stocked]),
        job("Things and lore", "Currencies", "Add a currency"),
        job("Broadcast", "Things for all", "Draught", "Show code", taken=[stocked, "Accept"]),
        job(*visit, "Give", "Iron key", "Give and show", taken=[stocked]),
        job(*visit, "Things and coin", "Axe", "Take away", "Show result", taken=[stocked]),
    )
    avoid = ("Erase", "Remove from", "Revoke", "Delete")
    done = await play_together([(stocked,), (grim,)], seed, jobs, 20, FAVOUR, avoid)
    assert done["Added"] and done["Took"]


async def test_a_unique_thing_is_marked_where_staff_choose_it(stocked):
    await stocked.tap("Things and lore", "Tags")
    stocked.see("Iron key\nUnique", "Axe\nWeapon, base damage 3")


async def test_going_back_from_a_gifts_code_does_not_give_it_twice(stocked, player):
    grim, vex = await player("Grim"), await player("Vex")
    for phone in (grim, vex):
        await checks_in(phone, stocked)
    await stocked.tap("Things and lore", "Catalogue", "Axe", "Give", "Some players")
    await stocked.tap("Grim", "Give and show", "Back", "Vex")
    stocked.see("This went to Grim. To choose again, tap Undo under its code.")
    assert "Give and show" not in stocked.buttons()
    await stocked.tap("Show the code again", "Undo", "Give and show", "Done")
    stocked.see("2 issued · 2 held · 0 used")


async def test_staff_count_a_players_things_as_their_sheet_does(stocked, player):
    await checks_in(grim := await player("Grim"), stocked)
    await glances(grim, stocked)
    await stocked.tap("Give", "Draught", "More Draught", "More Draught", "Mend", "Give and show")
    await scans(grim, stocked)
    grim.see("Things: 3 things")
    await stocked.tap("Back")
    stocked.see("Things and coin\n3 things · 1 ability")


async def test_a_condition_that_a_thing_gives_cannot_become_another_kind(boss):
    await boss.tap("Things and lore", "Catalogue", "Spreadsheet")
    await boss.pick("Import", "a.csv", b"Name,Kind,Gives\nSick,Condition\nSlime,Potion,Sick")
    await boss.tap("Import", "Lasts until cured", "Edit", "Thing", "Save")
    boss.see("Slime gives or cures Sick. Change or remove that first.")
    assert things(boss)["Sick"].kind is Kind.CONDITION
