"""Conditions, bleeding out and death, through the screens."""

import asyncio
import re
from functools import partial

import pytest

from app.services import characters, new_characters, preferences
from app.services.event import joining
from app.services.event.library_records import CatalogueEntry
from app.services.event.pocket import event_page
from app.services.event.things import catalogue
from app.ui import destinations as to
from rules.bapa.facts import Hit
from rules.bapa.house import House
from rules.core.conditions import Afflicted
from rules.core.things import Condition, Kind, Lasts, Thing
from tests.app.services.event import world
from tests.app.services.event.test_timekeeping import PLAN, POISON, YEAR
from tests.app.services.pocket import lore
from tests.rules.bapa.scenes import PISTOL
from tests.ui.bapa.table import character
from tests.ui.bapa.test_duels import ADA_HITS, begins
from tests.ui.event.steps import own, scans, shows
from tests.ui.hand import counting
from tests.ui.monkey import HOME, play_together, seeds
from tests.ui.test_monkey import FAVOUR

FALLS = ("Take a hit", "Damage 9", "Apply hit")
AID = "First aid: pause the count"


@pytest.fixture
async def staff():
    return await world.organiser(plan=PLAN, roster=None)


@pytest.fixture
async def ref(staff, hand):
    ref = hand(staff.repo)
    await ref.tap("Thornwood", "Referee")
    return ref


@pytest.fixture
async def grim(staff, hand):
    repo, id = await world.player(staff, 20)
    await world.check_in(staff, repo, id)
    grim = hand(repo)
    await grim.tap("Grim")
    return grim


async def pocketed(phone, seconds):
    phone.shell.on_visible(False)
    await phone.settle()
    phone.repo.now.now += seconds
    phone.shell.on_visible(True)
    await phone.settle()


async def gets(phone, *conditions):
    doses = [Afflicted(each, phone.repo.now()) for each in conditions]
    await characters.act(phone.repo, own(phone), lambda _: doses)
    await pocketed(phone, 0)


async def answers(ref, phone):
    await ref.tap("Show result")
    await scans(phone, ref)
    await ref.tap("Done")


async def test_a_referee_with_a_wrong_clock_makes_one_up_and_it_runs_its_time(ref, grim):
    ref.repo.now.now -= 200
    grim.not_see("Conditions")
    await shows(grim, ref)
    await ref.tap("More", "Give a condition", "Give it")
    ref.see("Give the condition a name.")
    ref.fill("Name, such as Poisoned", " Poisoned ")
    ref.fill("What the player is told", "Cough a lot.")
    await ref.tap("Less All tests")
    await ref.double_tap("Give it")
    await answers(ref, grim)
    grim.see("Poisoned (All tests −1) for 10 minutes", "Strength 2, Test Value 2")
    await grim.tap("Conditions: Poisoned 10 min")
    grim.see("All tests −1", "Cough a lot.", "Ends in 10 min", "From Organiser")
    await grim.tap("Close")
    await pocketed(grim, 570)
    grim.see("Conditions: Poisoned 30 s")
    await grim.tap("History")
    await pocketed(grim, 30)
    grim.see("Poisoned wore off")
    assert "Undo: Poisoned wore off" not in grim.buttons()
    await grim.tap("Back")
    grim.see("Strength 2, Test Value 3")


async def test_one_from_the_catalogue_is_given_and_cured(staff, ref, grim):
    thing = Thing("p", "Poisoned", Kind.CONDITION, condition=POISON)
    await catalogue.save(staff, CatalogueEntry("p", thing))
    await shows(grim, ref)
    with counting(ref, grim) as effort:
        await ref.tap("More", "Give a condition", "Poisoned")
        await answers(ref, grim)
    assert (effort.taps, effort.scans) == (6, 1)
    await shows(grim, ref)
    await ref.tap("Conditions: Poisoned 10 min", "Cure Poisoned")
    await answers(ref, grim)
    grim.see("No longer Poisoned")
    grim.not_see("Conditions")


async def test_a_crowd_is_given_one_and_cured(ref, grim):
    await ref.tap("Broadcast")
    ref.not_see("A cure for all")
    await ref.tap("A condition for all", "Until cured")
    ref.fill("Name, such as Poisoned", "Cursed")
    await ref.tap("Show code")
    await scans(grim, ref, "Accept")
    grim.see("Conditions: Cursed")
    await ref.tap("Done", "A cure for all", "Cursed")
    await scans(grim, ref, "Accept")
    grim.not_see("Conditions")


async def test_a_player_counts_rounds_and_staff_see_what_they_ended(staff, grim, hand):
    await gets(grim, Condition("Dazed", (), Lasts.ROUNDS, 2), Condition("Cursed"))
    await grim.double_tap("A round passed")
    await grim.tap("Conditions: Dazed 1 round, Cursed")
    grim.see("Staff will see it if you end one yourself.")
    await grim.tap("End Cursed", "A round passed", "Close")
    grim.not_see("Conditions")
    await world.scan(staff, grim.repo, own(grim))
    (desk := hand(staff.repo)).app.open(to.CharacterHistory(own(grim)))
    desk.see("The player ended Cursed")


async def test_an_ending_leaves_the_undo_of_the_action_before(grim):
    await gets(grim, POISON)
    await grim.tap("Take a hit", "Apply hit")
    await pocketed(grim, 600)
    grim.not_see("Poisoned")
    await grim.tap("Undo")
    grim.see("Hit Points 5 of 5")


async def test_another_device_shows_an_overdue_condition_as_over_and_writes_nothing(grim, hand):
    await gets(grim, POISON)
    await grim.tap("Show code")
    await scans(friend := hand(), grim, "Accept")
    friend.see("Conditions: Poisoned 10 min")
    saves = friend.repo.saves
    await pocketed(friend, -YEAR)
    friend.see("Conditions: Poisoned 10 min")
    await pocketed(friend, YEAR + 600)
    friend.see("Strength 2, Test Value 3")
    assert friend.repo.saves == saves


async def test_the_count_is_right_after_first_aid_a_lock_and_a_restart(grim):
    await grim.tap(*FALLS)
    grim.see("BLEEDING OUT", "5:00 left", re.compile("A locked phone cannot sound an alarm"))
    assert {"Scan", "Show code", "Undo", "Revive"} <= set(grim.buttons())
    assert (grim.shell.awake, grim.shell.alarms, len(grim.app.stack)) == (True, 1, 2)
    await pocketed(grim, 29)
    await pocketed(grim, 2)
    assert grim.shell.alarms == 2
    await grim.double_tap(AID)
    await pocketed(grim, 3600)
    grim.see("PAUSED BY FIRST AID", "4:28 left")
    await grim.tap("Stop first aid")
    grim.repo.now.now += 200
    grim.restart()
    await grim.settle()
    grim.see("BLEEDING OUT", "1:08 left")
    await grim.tap("Revive")
    await pocketed(grim, 3600)
    grim.see("Hit Points 1 of 5")
    assert not grim.shell.awake


async def test_undoing_the_hit_ends_the_count(grim):
    await grim.tap(*FALLS, "Undo")
    await pocketed(grim, 3600)
    grim.see("Hit Points 5 of 5")
    assert not grim.shell.awake


async def test_the_count_rises_over_any_screen_and_back_returns_to_it(grim):
    await grim.tap("Back", "Settings")
    await characters.act(grim.repo, own(grim), lambda _: Hit(9, 9))
    await pocketed(grim, 0)
    await grim.tap("Scan")
    await pocketed(grim, 10)
    grim.not_see("BLEEDING OUT")
    await grim.tap("Back", "Back")
    grim.see("Settings")
    assert grim.shell.awake


async def test_the_loser_of_a_duel_bleeds_out_and_can_still_show_its_result(hand):
    ann, bob = hand(), hand()
    for phone in (ann, bob):
        await preferences.set_house_rules(phone.repo, "bapa", House(bleed_minutes=2))
    await character(ann, "Ada", weapons=(PISTOL,))
    await character(bob, "Bram", (1, 1, 2, 1))
    await begins(ann, bob)
    await bob.tap(*ADA_HITS)
    bob.see("2:00 left")
    await bob.tap("Back", "Settle up")
    assert bob.frames


async def test_real_help_is_one_tap_from_the_count(staff, grim):
    await event_page.save(staff, lore.PAGE)
    await lore.at_the_desk(staff, grim.repo, own(grim))
    await grim.tap(*FALLS, "Really hurt? Get help")
    grim.see("In an emergency")


async def test_the_keys_come_straight_under_the_count_and_death_has_one_placard(staff, grim):
    await event_page.save(staff, lore.PAGE)
    await lore.at_the_desk(staff, grim.repo, own(grim))
    await grim.tap(*FALLS)
    grim.see(f"5:00 left\n{AID}\nReally hurt? Get help")
    await pocketed(grim, 300)
    grim.see("DEAD")
    grim.not_see("INCAPACITATED")


async def test_one_device_can_be_both_the_referee_and_the_player(staff, ref):
    id = await new_characters.create(staff.repo, "bapa", world.creation("Moth"))
    await joining.join(staff.repo, staff.event.invitation, [id])
    await ref.tap("Moth", "Wound", "Damage 9", "Apply hit")
    ref.see("5:00 left")
    await ref.tap("Back", "Revive")
    await pocketed(ref, 20)
    ref.see("1/5 HP")


async def test_a_countdown_is_redrawn_as_its_second_turns_and_only_while_shown(grim):
    await grim.tap(*FALLS)
    grim.repo.now.now += 0.99
    redraws = []
    for visible in (False, True):
        grim.shell.on_visible(visible)
        await grim.settle()
        grim.repo.now.now += 1
        grim.see("BLEEDING OUT")
        grim.app.on_redraw = partial(redraws.append, visible)
        await asyncio.sleep(0.06)
        grim.app.on_redraw = lambda: None
    assert redraws == [True]


async def test_with_no_tap_it_ends_on_time(grim):
    await grim.tap(*FALLS)
    await pocketed(grim, 299.95)
    grim.see("0:01 left")
    grim.repo.now.now += 0.05
    alarms = grim.shell.alarms
    await asyncio.sleep(0.15)
    await grim.settle()
    grim.see("DEAD")
    assert (grim.shell.alarms, grim.shell.awake) == (alarms + 1, False)


async def test_a_death_while_the_app_was_closed_is_for_staff_to_overrule(ref, grim):
    await grim.tap(*FALLS)
    grim.repo.now.now += 300
    grim.restart()
    await grim.settle()
    grim.see("DEAD", "Only staff can overrule a death. Show them your code.")
    assert "Revive" not in grim.buttons()
    await grim.tap("History", "Undo: Bled out and died")
    grim.see("Only staff can overrule a death. Show them your code.")
    await grim.tap("Back", "Back")
    grim.see("Dead")
    await grim.tap("Grim")
    await shows(grim, ref)
    ref.see("Dead")
    await ref.tap("Overrule the death")
    await answers(ref, grim)
    grim.see("Hit Points 1 of 5")


async def test_a_referee_wounds_and_then_declares_a_death(ref, grim):
    await shows(grim, ref)
    await ref.tap("Wound", "Damage 9", "Apply hit")
    await answers(ref, grim)
    grim.see("5:00 left")
    await shows(grim, ref)
    ref.see("Bleeding out", "5:00 left")
    await ref.tap("More", "Declare dead")
    await answers(ref, grim)
    grim.see("DEAD", "Declared dead")


async def test_a_full_disk_is_said_and_the_death_is_recorded_later(grim):
    await grim.tap(*FALLS)
    grim.repo.store._disk.full = True
    await pocketed(grim, 300)
    grim.see("0:00 left", "This device's storage is full.")
    await grim.tap(AID)
    grim.see(re.compile("too late for first aid"))
    grim.repo.store._disk.full = False
    grim.restart()
    await grim.settle()
    grim.see("DEAD")


async def test_away_from_events_it_is_a_house_rule_and_the_player_has_the_last_word(hand):
    await (ann := hand()).tap("Try a sample character", *FALLS)
    ann.see("INCAPACITATED")
    await ann.tap("Revive", "Back", "Settings", "House rules", "BAPA", "More Minutes to bleed out")
    ann.app.go_home()
    await ann.tap("Wren of the Hollow", *FALLS)
    await pocketed(ann, 60)
    await ann.tap("Overrule the death")
    ann.see("Hit Points 1 of 5")


@pytest.mark.parametrize("seed", seeds(1))
async def test_the_monkey(staff, grim, hand, seed):
    await gets(grim, POISON, Condition("Dazed", (), Lasts.ROUNDS, 9))
    ref = hand(staff.repo)
    visit = (HOME, "Thornwood\n", "Referee", "Grim")
    jobs = (
        lambda *_: [(grim, HOME, "Grim", *FALLS, AID, "Stop first aid", "Revive")],
        lambda *_: [(grim, HOME, "Grim", "Conditions", "A round passed", "End")],
        lambda *_: [(ref, *visit, "More", "Declare dead", "Overrule")],
        lambda *_: [(ref, *visit, "More", "Give a condition", "Rounds", "Give it")],
    )
    done = await play_together([(ref, grim)], seed, jobs, 20, FAVOUR, ("Erase", "Delete"))
    assert done["double taps"]
