"""The sample event: its whole tour on one device, and that it leaves real use alone."""

import re
from random import Random

import pytest

from app.services import characters, preferences
from app.services.event import joining
from app.services.event.staff import staff_roles
from app.services.sample_event import cast, storage
from app.services.sample_event.script import script
from app.ui.shared.things import PICTURES
from tests.app.services.event import world
from tests.app.services.play import hit

SAMPLE, TOUR = "Try a sample event", "Back to the tour"


def part(text):
    return re.compile(re.escape(text))


def real_files(phone):
    return {k: v for k, v in phone.app.device.disk.files.items() if not k.startswith("sample.")}


def pretend(phone, name):
    return storage.device(phone.repo, phone.app.device.disk, name)


def holdings(phone, name):
    repo = pretend(phone, name)
    sheet = characters.get(repo, cast.character_id(repo)).sheet
    return {held.thing.name: held.amount for held in sheet.possessions.values()}


async def becomes(phone, name):
    await phone.tap(part("Sample: you are"), name)


async def waits(phone, seconds):
    phone.repo.now.now += seconds
    phone.shell.on_visible(False)
    phone.shell.on_visible(True)
    await phone.settle()


@pytest.fixture
async def ann(hand):
    ann = hand()
    await ann.tap(SAMPLE)
    return ann


async def things_and_coin(ann):
    await ann.tap("Next: Browse the catalogue", "Eel King's ring")
    ann.see(part("Ghouls obey whoever wears it."))

    await ann.tap(TOUR, "Next: Give a player something")
    await ann.tap("Scan it as a referee")
    await ann.tap("Give", part("Antidote"), "Give and show", "Scan it as Nettle")
    assert holdings(ann, "Nettle")["Antidote"] == 1

    await ann.tap(TOUR, "Next: Trade", "Give Sling", "Ask 5 more Silver")
    await ann.tap("Trade")
    await ann.tap("Scan it as Bulrush", "Accept")
    await ann.tap("Scan it as Nettle")
    nettle, bulrush = holdings(ann, "Nettle"), holdings(ann, "Bulrush")
    assert (nettle["Silver"], "Sling" in nettle) == (12 + 5, False)
    assert (bulrush["Silver"], bulrush["Sling"]) == (8 - 5, 1)

    await ann.tap(TOUR, "Next: Take a tag", "Show one", "Scan it as Sorrel")
    await ann.tap("Take it", re.compile("^Things: "), "Sluice key")
    ann.see("It opens the gate behind the mill.")

    await ann.tap(TOUR, "Next: Drink a potion")
    await ann.tap("Use on myself")
    ann.see("Hit Points 5 of 5")
    assert holdings(ann, "Bulrush")["Healing draught"] == 1
    await ann.tap(TOUR)


async def conditions(ann):
    await ann.tap("Next: Be poisoned", "Scan it as a referee", "More", "Give a condition")
    await ann.tap("Poisoned", "Show result", "Scan it as Nettle")
    await ann.tap("Dexterity 2, Test Value 2")  # 1 more for her class, and 1 less for the poison
    ann.see(part("Poisoned"))

    await ann.tap(TOUR, "Next: Bleed out, and be saved", "Take a hit", "Damage 5", "Apply hit")
    ann.see("BLEEDING OUT", "1:00 left")
    await ann.tap("Show code", "Scan it as a referee")
    await ann.tap("Revive", "Show result", "Scan it as Sorrel")
    ann.see("Hit Points 1 of 5")
    await ann.tap(TOUR)


async def monsters(ann):
    await ann.tap("Next: Put six ghouls in a fight", "Add to a fight", "New fight", "Add 6")
    ann.see(part("Ghoul 1"), part("Ghoul 6"))

    await ann.tap(TOUR, "Next: Play a monster")
    ann.see("Foul bite: 3 uses each session · Gives Poisoned (All tests −1) for 10 minutes")
    await ann.tap("Show card", "Scan it as crew", "Play it")
    await ann.tap("Take a hit", "Damage 5", "Apply hit", "Respawn")
    ann.see("Ghoul", "Hit Points 5 of 5")

    await ann.tap(TOUR, "Next: Loot the fallen", "Loot", "Scan it as crew")
    await ann.tap("Hand over", "Scan it as Bulrush")
    bulrush = holdings(ann, "Bulrush")
    assert (bulrush["Silver"], bulrush["Antidote"]) == (8 - 5 + 7, 1)
    await ann.tap(TOUR)


async def pocket_and_audit(ann):
    await ann.tap("Next: Read the page and a handout")
    ann.see("In an emergency", "Safety calls")
    await ann.tap("News, 1 unread")
    ann.see(script().announcement)
    await ann.tap("Journal, 2 unread", "A note in your boot")
    ann.see(part("Come to the sluice at dusk"))
    await becomes(ann, "Sorrel")
    await ann.tap(part("Event page"), part("Journal"))
    ann.see("The tale of the Eel King")
    ann.not_see("A note in your boot")

    await ann.tap(TOUR, "Next: Catch a cheat")
    ann.see("Flags", "Magpie", "Gave 5 Amber to Nettle", "Gave 5 Amber to Bulrush")
    await ann.tap(TOUR, "Next: Follow a unique thing")
    ann.see("Organiser gave it to Magpie", "Magpie gave it to Nettle", "Nettle gave it to Sorrel")
    await ann.tap(TOUR)


async def test_the_whole_tour_with_a_restart_halfway(ann):
    ann.see("0 of 13 tried")
    await things_and_coin(ann)
    ann.restart()
    await ann.tap(SAMPLE)
    ann.see("5 of 13 tried", "Tried as Bulrush")
    await conditions(ann)
    await monsters(ann)
    await pocket_and_audit(ann)
    ann.see("13 of 13 tried")
    assert real_files(ann) == {}

    await ann.tap("Organiser", "Desk")
    for name in ("Nettle", "Bulrush", "Sorrel"):
        await ann.tap(TOUR, name, "Show code", "Everything", "Scan it as someone else", "Organiser")
        ann.see(name, "No unverified awards")
    await ann.tap("Back")
    ann.see("1 flag to settle")  # the cheat's, and none from the tour


async def test_a_count_runs_on_out_of_view_and_staff_overrule_the_death(ann):
    await ann.tap("Bleed out, and be saved", "Take a hit", "Damage 5", "Apply hit", TOUR)
    stored, alarms = ann.app.device.disk.files, ann.shell.alarms
    await waits(ann, 61)
    assert (ann.app.device.disk.files, ann.shell.alarms, ann.shell.awake) == (stored, alarms, False)
    await ann.tap("Bleed out, and be saved")
    ann.see("DEAD")
    await ann.tap("Show code", "Scan it as a referee", "Overrule the death")
    await ann.tap("Show result", "Scan it as Sorrel")
    ann.see("Hit Points 1 of 5")


async def test_any_code_reaches_any_device_and_its_answer_comes_back(ann):
    await ann.tap("Organiser", "Desk")
    ann.not_see("Scan it as")
    await becomes(ann, "Bulrush")
    await ann.tap("Show code", "Everything", "Scan it as the organiser")
    ann.see("Check-in", "Bulrush")  # the desk's camera, which was open

    await ann.tap("Back")
    await ann.tap("Sync with staff", "Scan it as someone else", "Referee")
    while "Done" not in ann.buttons():
        await ann.tap(re.compile("^Scan it as (a referee|the organiser)$"))
    ann.see(re.compile("[Uu]p to date"))


async def test_back_goes_back_on_the_pretend_device_and_then_to_the_tour(ann):
    await ann.tap("Drink a potion")
    for then in ("Hit Points 3 of 5", "Your character", "0 of 13 tried", "What are you here for?"):
        await ann.back()
        ann.see(then)


async def test_a_step_is_ticked_only_once_it_is_done(ann):
    await ann.tap("Take a tag", "Show one", "Scan it as Sorrel", "Leave it", TOUR)
    await ann.tap("Put six ghouls in a fight", "Add to a fight", TOUR)
    await ann.tap("Drink a potion", "Drop", "1", "Done", TOUR)
    ann.see("0 of 13 tried")
    await ann.tap("Drink a potion", "Use on myself")
    ann.restart()
    await ann.tap(SAMPLE)
    ann.see("1 of 13 tried", "Tried as Bulrush")


async def test_a_double_tap_on_scan_does_not_go_on_to_the_next_device(ann):
    await ann.tap("Give a player something")
    await ann.double_tap("Scan it as a referee", lands_on="Give")
    ann.see("Sample: you are a referee", "Show result")


async def test_it_starts_again_and_is_removed_whole(ann):
    first = cast.staff(pretend(ann, "Organiser")).event_id
    await ann.tap("Drink a potion", "Use on myself", TOUR, "Back", "Run an event", SAMPLE)
    assert cast.staff(pretend(ann, "Organiser")).event_id == first
    await ann.tap("More", "Start again")
    ann.see("0 of 13 tried")
    assert holdings(ann, "Bulrush")["Healing draught"] == 2
    assert len(staff_roles(pretend(ann, "Organiser"))) == 1

    await ann.tap("Bleed out, and be saved", "Take a hit", "Damage 5", "Apply hit", TOUR)
    await ann.tap("More", "Remove the sample")
    await waits(ann, 61)
    assert ann.app.device.disk.files == {}


async def test_a_full_device_is_told_and_left_with_no_half_of_a_sample(hand):
    ann = hand()
    ann.app.device.disk.full = True
    await ann.tap(SAMPLE)
    ann.see("This device's storage is full.")
    assert ann.app.device.disk.files == {}
    ann.app.device.disk.full = False
    await ann.tap("Try again")
    ann.see("0 of 13 tried")


async def test_a_step_says_when_what_it_needs_is_gone(ann):
    await ann.tap("Drink a potion", "Drop", "2", "Done", TOUR, "Drink a potion")
    ann.see(part("Bulrush has no Healing draught any more."))


async def test_it_changes_nothing_for_a_player_at_a_real_event(hand):
    boss = await world.organiser()
    grim = hand((await world.player(boss, 10))[0])
    before, first_screen = real_files(grim), grim.text()
    await grim.tap(SAMPLE)
    await things_and_coin(grim)
    await grim.tap("Back")
    grim.restart()
    assert (real_files(grim), grim.text()) == (before, first_screen)
    assert joining.attending(grim.repo).event == boss.event_id
    await grim.tap("Grim", "Show code")
    grim.not_see("Scan it as")


async def test_it_changes_nothing_for_the_staff_of_a_real_event(hand):
    boss = hand((await world.organiser()).repo)
    before = real_files(boss)
    await boss.tap("Run an event", SAMPLE, "Organiser", "Lock")
    boss.see("The sample has no PIN, so it does not lock.")
    await boss.tap("Import the roster")
    boss.see(part("The sample has no PIN to protect a roster."))
    await waits(boss, 3600)
    await boss.tap("People")
    boss.see(part("Nettle's player"))
    assert real_files(boss) == before
    assert [(s.event.plan.name, s.locked) for s in staff_roles(boss.repo)] == [("Thornwood", True)]


async def test_a_real_count_comes_over_the_sample(hand):
    boss = await world.organiser(plan=world.Plan("Thornwood", house=world.House(bleed_minutes=1)))
    repo, id = await world.player(boss, 10)
    grim = hand(repo)
    await grim.tap(SAMPLE, "Nettle")
    await characters.act(repo, id, hit(5))
    await waits(grim, 1)
    grim.see("Grim", "BLEEDING OUT")
    grim.not_see("Sample")


async def test_a_real_desk_does_not_take_its_word(ann):
    boss, sorrel = await world.organiser(seed=50), pretend(ann, "Sorrel")
    id = cast.character_id(sorrel)
    await world.scan(boss, sorrel, id)
    judged = world.judged(boss, id)
    assert judged.faulty and [line.points.amount for line in judged.unverified] == [3]
    assert len(judged.gains) == 2  # what its staff gave her, and the ring


async def test_large_text_follows_the_real_device(ann):
    await preferences.save(ann.repo, preferences.Preferences(large_text=True))
    await ann.tap("Nettle")
    assert preferences.current(pretend(ann, "Nettle")).large_text
    ann.see("Sample: Nettle")


def test_every_picture_is_one_of_the_set():
    assert {row["Picture"] for row in script().catalogue if "Picture" in row} <= PICTURES.keys()


async def test_a_monkey_breaks_nothing_and_never_reaches_real_data(ann):
    pick = Random(1)
    while len(ann.app.stack) > 1 and ann.effort.taps < 250:
        on_tour = len(ann.app.stack) == 2
        buttons = [b for b in ann.enabled() if not (on_tour and b[0] in ("Back", "More"))]
        weights = [6 if re.search("Scan it|Show", name) else 1 for name, _ in buttons]
        await ann.press(pick.choices(buttons, weights)[0][1])
        ann.not_see("Cannot show this")
    assert (ann.effort.taps, real_files(ann)) == (250, {})
