"""A game that the app has never heard of, played through the real screens."""

import re

import pytest

from app.codes.text import to_text
from app.services import characters, new_characters
from app.services.event import cards, exports
from app.services.event.staff import staff_roles
from app.ui import theme
from tests.app.services.event import field
from tests.ui.event.steps import creates, own, scans, shows
from tests.ui.event.test_before_the_day import UNCHANGED, message, pastes, reads_reply

pytestmark = pytest.mark.usefixtures("conkers")


async def picks(phone, name, *choices):
    phone.fill("Name", name)
    await phone.tap(*choices, "Pick it")


@pytest.fixture
async def ann(hand):
    ann = hand()
    await ann.tap("New character", "Conkers")
    await picks(ann, "Bruiser", "Baked")
    return ann


@pytest.fixture
async def boss(hand):
    boss = hand(tablet=True)
    await boss.tap("Run an event", "Create an event", "Conkers")
    boss.fill("Event name", "Playtime")
    await boss.tap(*["More Starting points"] * 3)
    boss.not_see("Weapons and armour")
    await creates(boss)
    await boss.pick("Import the roster", "kids.csv", b"Player,Character,Class\nAnn,Bruiser,baked\n")
    await boss.tap("Import")
    return boss


def staff_of(boss):
    (staff,) = staff_roles(boss.repo)
    return staff


async def test_it_is_made_and_listed_beside_another_games_characters(ann):
    ann.see("Bruiser", "Baked", "Hardness 4 of 4")
    assert theme.palettes(ann.app.preferences, ann.app.game)[0].accent[0] == "#6B3410"
    await ann.tap("Soak")
    ann.see("That costs 2 sweets, and Bruiser has 0. Earn more first.")
    await ann.tap("Character menu", "Rules", "Swinging")
    ann.see("Roll a d6. On a 4 or more, the other conker cracks.")
    ann.restart()
    await ann.tap("Try a sample character", "Back")
    ann.see("Bruiser", "Baked · 0 sweets", "4/4 HP", "Wren of the Hollow")


async def test_its_house_rules_are_in_the_settings(hand):
    ann = hand()
    await ann.tap("Settings", "House rules", "Conkers", "More Starting points")
    await ann.tap("Less Price of a soaking", "Back", "Back", "New character", "Conkers")
    await picks(ann, "Sixer")
    await ann.tap("Soak")
    ann.see("Soaked in vinegar", "0 sweets")
    await ann.tap("Undo")
    ann.see("1 sweets")


async def test_it_is_shared_backed_up_and_deleted(ann, hand):
    await ann.tap("Show code")
    await scans(bob := hand(), ann)
    bob.see("A new character", "Hardness 4 of 4", "Picked Bruiser")
    await bob.tap("Accept")
    bob.see("Baked · someone else's")
    await bob.tap("Character menu", "Delete from this device")
    assert characters.listed(bob.repo) == []

    await ann.tap("Done", "Back", "Settings", "Back up to a file")
    await (new := hand()).tap("Settings")
    await new.pick("Restore a backup", *ann.files.saved.popitem())
    new.see("1 character and 0 fights")
    await new.tap("Accept")
    assert [(c.summary.name, c.owned) for c in characters.listed(new.repo)] == [("Bruiser", True)]


async def test_it_brings_a_code_of_its_own_and_the_way_back_to_it(ann, hand):
    await ann.tap("Dare")
    ann.restart()
    await ann.tap("The dare of Bruiser")
    await scans(bob := hand(), ann)
    bob.see("Bruiser dares you to a bout.", "New fight")


async def test_it_is_checked_in_awarded_blasted_and_exported(ann, boss):
    await boss.tap("Event code")
    await scans(ann, boss)
    ann.see("Conkers", "3 starting sweets, from the desk, for a new character")
    await ann.tap("Accept")
    await boss.tap("Done", "Desk")
    await shows(ann, boss)
    boss.see("Ann", "Legal build")
    await boss.tap("Approve, +3 sweets")
    await scans(ann, boss, "Accept")
    ann.see("Baked · at Playtime", "3 sweets")

    await boss.tap("Back", "Referee")
    await shows(ann, boss)
    await boss.tap("Award", "2 sweets", "Quest done", "Stamp", "Show result")
    await scans(ann, boss)
    assert boss.frames.still
    ann.see(re.compile(r"^\+2 sweets: Quest done"), "5 sweets")
    await boss.tap("Done", "Back", "Broadcast", "A blast", "Less Damage", "Show code")
    await scans(ann, boss, "Accept")
    ann.see("Hardness 1 of 4", "5 sweets")

    ledger = characters.get(ann.repo, own(ann)).ledger
    assert [(line.balance, line.role.name) for line in ledger] == [
        (3, "Organiser"),
        (5, "Organiser"),
    ]
    assert b"Ann,Bruiser,,Baked,In play,,3 of 4,5" in exports.roster(staff_of(boss))


async def test_its_event_keeps_a_catalogue_and_gives_from_it(ann, boss):
    await boss.tap("Things and lore", "Catalogue", "Spreadsheet")
    await boss.pick("Import", "bag.csv", b"Name,Heals,Modifiers\nVinegar,1,\nSoggy,,-1")
    await boss.tap("Import", "Back", "Back", "Desk")
    await shows(ann, boss)
    await boss.tap(re.compile("^Approve"))
    await scans(ann, boss, "Accept")
    await boss.tap("Back", "Referee")
    await shows(ann, boss)
    await boss.tap("Give", "Vinegar", "Give and show")
    await scans(ann, boss)
    (held,) = characters.get(ann.repo, own(ann)).sheet.possessions.values()
    assert (held.thing.name, held.thing.heals) == ("Vinegar", 1)


async def test_a_veteran_is_one_picture_that_a_stranger_can_rule_on(ann, boss):
    await boss.tap("Event code")
    await scans(ann, boss, "Accept")
    await field.lengthen(ann.repo, own(ann))
    await ann.tap("Show code")
    assert ann.frames.still
    await boss.tap("Done", "Referee")
    await boss.film(ann)
    boss.see("Bruiser", "Hardness 4 of 4", "The sheet as their phone has it")
    await boss.tap("Stamp", "Award 2 sweets", "Quest done")
    assert boss.frames.still
    await ann.tap("Scan theirs")
    await ann.film(boss)
    await boss.tap("Done", "Back", "Desk")
    await shows(ann, boss)
    ours, theirs = (characters.get(each.repo, own(ann)) for each in (ann, boss))
    assert (theirs.sheet, theirs.glance, theirs.flags) == (ours.sheet, None, [])
    assert (ours.sheet.points, ours.sheet.cracks) == (2, 1)


async def test_the_desk_asks_the_game_what_is_legal(boss, hand):
    from rules.conkers.sheet import Picked, Sweets

    cheat = hand()
    await new_characters.create(
        cheat.repo, "conkers", [Picked("Rock", "Fresh", 9), Sweets(7, "Me")]
    )
    await cheat.tap("Rock")
    await boss.tap("Desk")
    await shows(cheat, boss)
    boss.see("No Fresh conker has a hardness of 9.", "7 sweets unverified")


async def test_a_walk_in_gets_a_card_that_another_device_reads(boss, hand):
    await boss.tap("Desk", "Walk-in")
    boss.fill("Player's name", "Cal")
    await boss.tap("Save")
    await picks(boss, "Cheeser")
    await boss.tap("Print card")
    _, page = boss.files.saved.popitem()
    assert b"<dt>Sweets</dt><dd>3</dd>" in page
    assert b"Trait" not in page
    card = cards.code_for(staff_of(boss), characters.get(boss.repo, own(boss)))
    await (dee := hand()).tap("Scan")
    await dee.sight(to_text(card))
    dee.see("A printed card", "Cheeser", "Hardness 3 of 3", "3 sweets")


async def test_an_event_takes_only_characters_of_its_own_game(boss, hand):
    await (wren := hand()).tap("Try a sample character")
    await boss.tap("Desk")
    await shows(wren, boss)
    boss.see("Wren of the Hollow is a character of BAPA, and Playtime plays Conkers.")
    assert characters.listed(boss.repo) == []
    await boss.tap("Back", "Event code")
    await scans(wren, boss, "Accept")
    wren.see("Pick a conker")
    await wren.tap("Back", "New character", "BAPA")
    wren.fill("Character's name", "Grim")
    await wren.tap("Next", "Next", "Create character")
    wren.see("Novice Warrior")
    assert [each.summary.events for each in characters.listed(wren.repo)] == [(), ()]


async def test_it_fights_and_the_cracks_go_on_its_sheet(ann):
    await ann.tap(
        "Back", "Try a sample character", "Back", "Resolve a fight", "Swing and crack", "New fight"
    )
    await ann.tap("Add fighter", "New fighter")
    ann.fill("Fighter's name", "Twoer")
    await ann.tap("Add", "Add fighter")
    ann.not_see("Wren of the Hollow")
    await ann.tap("Bruiser", "Done", "Begin")
    ann.will_roll(5, 3, 4)
    await ann.tap("Swing at Bruiser", "Swing at Twoer", "Swing at Bruiser")
    ann.see("Twoer swings a 4", "Cracks 2", "Cracks 0")
    await ann.tap("Undo")
    ann.restart()
    await ann.tap("Bruiser")
    ann.see("Hardness 3 of 4")


async def test_another_games_fight_refuses_it(ann, hand):
    await (ref := hand()).tap(
        "Resolve a fight", "Rock-paper-scissors tests", "New fight", "Add fighter"
    )
    await ref.tap("Scan players")
    await shows(ann, ref)
    ref.see("Bruiser is a character of Conkers.")


async def test_it_is_sent_before_the_day_answered_printed_and_let_in(ann, boss, hand):
    await (bob := hand()).tap("Try a sample character")
    await boss.tap("Before the day")
    await pastes(boss, await message(ann), await message(bob))
    boss.see(
        "Read: 1 new", "Wren of the Hollow is a character of BAPA, and Playtime plays Conkers."
    )
    await boss.tap("Bruiser", "Approve", "Send the reply", "Copy as text", "More", "Print its card")
    assert "+3 sweets at check-in" in boss.files.saved["Bruiser-card.html"].decode()
    await reads_reply(ann, boss.files.clipboard)
    await ann.tap("Accept")
    ann.see("Approved for Playtime.")
    await boss.tap("Done", "Back", "Desk")
    await shows(ann, boss)
    boss.see("Ann", UNCHANGED, "Approve, +3 sweets")
