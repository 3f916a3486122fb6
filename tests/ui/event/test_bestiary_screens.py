import re

import pytest
from msgspec.structs import replace

from app.codes.text import to_text
from app.services import characters, fights
from app.services.character import Blast
from app.services.event import grants, key_backup, organising, pin
from app.services.event.library_records import CatalogueEntry
from app.services.event.monsters import bestiary, monster_cards
from app.services.event.plan import Plan
from app.services.event.things import catalogue
from rules.bapa.house import House
from rules.core.possessions import amount_of
from rules.core.things import Lot
from tests.app.services.event import world
from tests.app.services.event.monsters import (
    BITE,
    BRIEFING,
    GHOUL,
    GOLD,
    KEY,
    SECRET,
    horde,
    stocked,
    variant,
)
from tests.ui.event.steps import scans
from tests.ui.hand import counting
from tests.ui.monkey import HOME, play_together, seeds

TO_BESTIARY = ("Thornwood", "Things and lore", "Bestiary")
TO_A_FIGHT = ("Thornwood", "Referee", "New fight")
FELLED = ("Take a hit", "Damage 9", "Apply hit")


@pytest.fixture
async def staff():
    return await stocked(GHOUL)


def card_of(staff, id="ghoul"):
    return to_text(monster_cards.code_for(staff, bestiary.get(staff, id)))


async def starts_playing(phone, staff):
    await phone.tap("Scan")
    await phone.sight(card_of(staff))
    await phone.tap("Play it")
    return phone


def fighters(phone):
    fight = fights.get(phone.repo, fights.listed(phone.repo)[0].id).fight
    return [(each.name, each.side) for each in fight.participants]


async def test_the_organiser_writes_copies_and_removes_one(hand):
    staff = await stocked()
    await (boss := hand(staff.repo)).tap(*TO_BESTIARY, "New monster", "Save")
    boss.see("Give the monster a name.")
    boss.fill("Monster's name", "Ogre")
    boss.fill("Briefing", "Slow, and hungry.")
    await boss.tap("Epic", "More Strength", "Knife", "Loot and abilities", "Healing draught")
    await boss.tap("Done", "Back")
    boss.see("Ogre", "Not saved yet. Tap to go on")
    boss.restart()
    await boss.tap("Thornwood", *world.PIN, *TO_BESTIARY[1:], "Ogre")
    await boss.double_tap("Save")
    boss.not_see("Not saved")
    await boss.tap("Epic Warrior · 21 HP")
    boss.see("Slow, and hungry.", "Loot\nHealing draught: Heals 3 HP")
    await boss.tap("More", "Copy", "Save")
    boss.see("Ogre", "Ogre (copy)", "2 monsters")
    await boss.tap("Ogre", "More", "Remove")
    boss.see("1 monster")
    await boss.tap("Undo")
    boss.see("2 monsters")


async def test_an_import_is_previewed_and_cards_print(hand):
    await (boss := hand((await stocked()).repo)).tap(*TO_BESTIARY)
    for summary in ("2 new · 1 left out", "2 already here · 1 left out"):
        await boss.tap("Spreadsheet")
        await boss.pick("Import", "m.csv", b"Name,HP,Loot\nRat,4,\nImp,6,2 Gold\nBat,4,Silver\n")
        boss.see(summary, re.compile("^Row 4: Loot names “Silver”"))
        await boss.tap("Import" if "new" in summary else "Cancel")
    await boss.tap("Print 2 cards")
    assert boss.files.saved["Thornwood-monsters.html"].count(b"<svg") == 2


async def test_six_ghouls_join_in_four_taps_before_and_during_a_fight(hand):
    staff = await world.enrolled(await stocked(GHOUL, *horde(199)), 2, "Referee")
    await (referee := hand(staff.repo)).tap(*TO_A_FIGHT, "Done")
    for way_in in ("Add fighter", "Fight menu"):
        with counting(referee) as effort:
            await referee.tap(way_in, "Bestiary")
            referee.fill("Search by name", "gho")
            await referee.tap("Ghoul", "Add 6")
        assert effort.taps == 4
        referee.see("Ghoul ×6 join Monsters", "Fight 1")
        if way_in == "Add fighter":
            await referee.tap("Add fighter", "New fighter", "Add", "Begin")
            referee.see(re.compile("^Round 1"))
    ghouls = {(f"Ghoul {number}", "Monsters") for number in range(1, 13)}
    assert set(fighters(referee)) == ghouls | {("Fighter", "Side B")}
    await referee.tap("Undo", nth=-1)
    assert len(fighters(referee)) == 7


async def test_only_staff_with_monsters_are_offered_them_and_a_locked_device_asks(hand, staff):
    for phone in (hand(), hand((await stocked()).repo), boss := hand(staff.repo)):
        pin.lock(phone.repo)
        await phone.tap("Resolve a fight", "BAPA", "New fight", "Add fighter")
        assert ("Bestiary" in phone.text()) == (phone is boss)
    await boss.tap("Bestiary")
    boss.not_see("Ghoul")
    await boss.tap(*world.PIN, "Ghoul")
    await boss.double_tap("Add 1")
    assert fighters(boss) == [("Ghoul", "Monsters")]


async def test_staff_of_two_events_get_the_bestiary_of_the_one_that_they_opened(hand, staff):
    staff.repo.now.now += 60
    await key_backup.key_was_saved(await organising.create(staff.repo, Plan("Fen"), world.PIN))
    boss = hand(staff.repo)
    for event in ("Fen", "Thornwood"):
        boss.app.go_home()
        await boss.tap(event, "Referee", "New fight", "Done", "Add fighter")
        assert ("Bestiary" in boss.text()) == (event == "Thornwood")


async def test_a_referee_reads_the_briefing_and_hands_out_the_loot_once(hand, staff):
    repo, id = await world.player(staff, 3)
    await world.check_in(staff, repo, id)
    ann, referee = hand(repo), hand(staff.repo)
    await referee.tap(*TO_A_FIGHT)
    await referee.sight(card_of(staff))
    await referee.tap("Add 1", "Ghoul", "One more", "Ghoul 2")
    referee.not_see("Give loot")
    await referee.tap("Briefing")
    referee.see(BRIEFING)
    await world.check_in(staff, *await world.player(staff, 4, "Vex"))
    await referee.tap("Back", *FELLED, "Give loot", "Vex", "Grim")
    referee.see("1 player: Grim")
    await referee.tap("Give and show")
    referee.see("They tap Scan. It works once, and for nobody else.")
    await scans(ann, referee)
    ann.see("Got 3 Gold, Healing draught ×2")
    held = world.sheet(repo, id).possessions.values()
    assert [(each.thing.name, each.amount) for each in held] == [
        ("Gold", 3),
        ("Healing draught", 2),
    ]
    await referee.tap("Done")
    referee.not_see("Give loot")
    assert amount_of(world.sheet(staff.repo, id), GOLD) == 3


async def test_loot_is_given_once_and_undoing_it_takes_the_mark_off(hand, staff):
    repo, id = await world.player(staff, 3)
    await world.check_in(staff, repo, id)
    referee = hand(staff.repo)
    await referee.tap(*TO_A_FIGHT)
    await referee.sight(card_of(staff))
    await referee.tap("Add 1", "Ghoul", *FELLED, "Give loot", "Grim", "Give and show", "Undo")
    await referee.tap("Back")
    referee.not_see("Looted")
    await referee.tap("Give loot", "Grim", "Give and show", "Back")
    referee.see("This went to Grim. To choose again, tap Undo under its code.")
    await referee.tap("Show the code again", "Done")
    referee.see("Looted")
    assert amount_of(world.sheet(staff.repo, id), GOLD) == 3


async def test_crew_play_it_respawn_in_one_tap_and_put_it_away(hand, staff):
    await (crew := hand()).tap("Try a sample character", "Scan")
    await crew.sight(card_of(staff))
    crew.see(BRIEFING, "Loot\n3 Gold\nHealing draught ×2: Heals 3 HP")
    await crew.double_tap("Play it")
    crew.see("Monster · life 1 · Thornwood", "Hit Points 7 of 7")
    await crew.tap("Strength 3, Test Value 4")
    crew.not_see("Raise")
    await crew.tap("Close", *FELLED)
    await crew.double_tap("Respawn")
    crew.see("Monster · life 2 · Thornwood", "Hit Points 7 of 7")
    crew.not_see("Fatigue")
    await crew.tap("Undo")
    crew.see("INCAPACITATED")
    crew.restart()
    crew.see("Your character\nWren of the Hollow", "Monsters that you play\nGhoul")
    await crew.tap("Scan")
    await crew.sight(card_of(staff))
    crew.see("INCAPACITATED")
    await crew.tap("Briefing")
    crew.see(BRIEFING)
    await crew.tap("Done", "Character menu", "Put away")
    crew.not_see("Monsters that you play")
    await starts_playing(crew, staff)
    crew.see("INCAPACITATED")
    assert len(characters.monsters(crew.repo)) == 1


async def test_a_blast_hits_the_monster_only_from_its_sheet_and_an_award_never(hand, staff):
    repo, id = await world.player(staff, 3)
    crew = await starts_playing(hand(repo), staff)
    ghoul, points = characters.monsters(repo)[0].id, staff.event.plan.rules.points
    for effect in (Blast(3, "Fire"), points(1, "Thanks"), Blast(1, "Hail")):
        await crew.tap("Scan")
        await crew.sight(to_text((await grants.announce(staff, effect)).payload()))
        await crew.tap("Accept")
    own, monster = world.sheet(repo, id), world.sheet(repo, ghoul)
    assert (own.damage, own.points, monster.damage, monster.points) == (1, 1, 2, 2)


async def test_a_referee_fights_one_that_crew_play_and_a_desk_turns_it_away(hand, staff):
    crew, boss = await starts_playing(hand(), staff), hand(staff.repo)
    await crew.tap("Show code")
    assert crew.frames.needed == 1
    await boss.tap("Thornwood", "Desk")
    await boss.film(crew)
    boss.see("Ghoul is a monster, and not a player's character.")
    await boss.tap("Back", "Referee")
    await boss.film(crew)
    boss.see("Monster · played by crew")
    await boss.tap("Add to a fight", "New fight", "Add fighter", "New fighter", "Add", "Begin")
    assert ("Ghoul", "Monsters") in fighters(boss)
    await boss.tap(re.compile("^Ghoul$"), *FELLED)
    boss.see("Briefing")
    boss.not_see("Give loot")
    await boss.tap("Close", "End the fight", "Show result")
    await crew.tap("Done")
    await scans(crew, boss, "Accept")
    crew.see("INCAPACITATED")
    assert (staff.characters(), staff.records.players) == ([], {})


async def test_a_duel_on_a_phone_that_never_joined_has_the_events_rules(hand, staff):
    crew, ann = await starts_playing(hand(), staff), hand((await world.player(staff, 3))[0])
    await ann.tap("Grim", "Test", "Start a duel")
    await scans(crew, ann, "Begin")
    crew.not_see("Use this device's")
    assert fights.get(crew.repo, fights.listed(crew.repo)[0].id).fight.table.house.fatigue_stacks


async def test_crew_read_an_abilitys_secret_but_not_the_loots_and_never_bleed_out(hand):
    staff = await stocked(variant(loot=(Lot(BITE), Lot(KEY))))
    await catalogue.save(staff, CatalogueEntry(BITE.id, BITE, "Aim for the arm."))
    await organising.revise(staff, replace(staff.event.plan, house=House(bleed_minutes=2)))
    crew = await starts_playing(hand(), staff)
    await crew.tap(re.compile("^Things"), "Iron key")
    crew.not_see(SECRET)
    await crew.back()
    await crew.tap("Venom bite")
    crew.see("Aim for the arm.")
    await crew.back()
    await crew.tap("Back", *FELLED)
    crew.see("INCAPACITATED")
    crew.not_see("Bleeding")


@pytest.mark.parametrize("seed", seeds(1))
async def test_a_monkey_writes_fights_and_plays_monsters(hand, staff, seed):
    boss, crew = hand(staff.repo, tablet=True), await starts_playing(hand(), staff)
    opens = (boss, HOME, "Thornwood\n", *TO_BESTIARY[1:])
    jobs = (
        lambda *_: [(*opens, "New monster", "Epic", "Discard")],
        lambda *_: [(*opens, "Ghoul", "Add to a", "New", "Add 2")],
        lambda *_: [(*opens, "Ghoul", "Show card"), (crew, HOME, "Scan", boss)],
        lambda *_: [(crew, HOME, "Ghoul", "Respawn", *FELLED, "Briefing")],
    )
    done = await play_together([(boss,), (crew,)], seed, jobs, 12, (), ("Erase", "Revoke"))
    assert done["double taps"]
