"""One player heals another, and what staff are shown of players healing themselves."""

import re

import pytest

from app.services import characters
from app.ui.character.action_words import describe
from tests.app.services.event import world
from tests.ui.bapa.table import at_thornwood, character, scan, sheet
from tests.ui.hand import Effort, counting

UNHURT = "Hit Points 5 of 5"


async def hurt(phone, damage):
    await phone.tap("Take a hit", f"Damage {damage}", "Apply hit")


async def healer_and_patient(hand, damage):
    ann, meg = hand(), hand()
    ada = await character(ann, "Ada", points=2)
    mira = await character(meg, "Mira", points=2)
    await hurt(ann, damage)
    return ann, meg, ada, mira


@pytest.mark.parametrize(
    ("damage", "key", "left", "said"),
    [
        (4, "Heal another player by 2", 3, "Healed 2 HP by Mira"),
        (1, "Heal another player by 3", 5, "Healed 1 HP by Mira"),
        (4, "Heal another player fully", 5, "Healed 4 HP by Mira"),
        (5, "Revive another player", 1, "Revived to 1 HP by Mira"),
    ],
)
async def test_it_takes_four_taps_and_one_scan_and_nobody_pays(hand, damage, key, left, said):
    ann, meg, ada, mira = await healer_and_patient(hand, damage)
    before = sheet(meg, mira)
    with counting(ann, meg) as effort:
        await meg.tap(UNHURT, key)
        await ann.tap("Scan")
        await ann.film(meg)
        await ann.tap("Accept")
    assert effort == Effort(taps=4, scans=1) and meg.frames.still
    ann.see(said, f"Hit Points {left} of 5", "Major Fatigue", "Character Points 2")
    assert sheet(meg, mira) == before and characters.find(meg.repo, ada) is None


async def test_the_same_code_heals_once_across_a_restart_and_an_undo(hand):
    ann, meg, ada, _ = await healer_and_patient(hand, 4)
    await meg.tap(UNHURT, "Heal another player by 1")
    await scan(ann, meg)
    await ann.tap("Accept", "Undo")
    await scan(ann, meg)
    await ann.tap("Accept")
    ann.restart()
    await scan(ann, meg)
    ann.see("Ada has had this already. Each code works once.")
    assert sheet(ann, ada).hit_points == 2
    await meg.tap("Done", "Heal another player by more", "2", "Done")
    await scan(ann, meg)
    await ann.tap("Accept")
    assert sheet(ann, ada).hit_points == 4


@pytest.mark.parametrize(
    ("damage", "key", "said"),
    [
        (5, "Heal another player fully", "Ada is incapacitated, and must be revived first."),
        (2, "Revive another player", "Ada is not incapacitated. Heal them instead."),
    ],
)
async def test_the_wrong_kind_of_help_says_which_is_needed(hand, damage, key, said):
    ann, meg, _, _ = await healer_and_patient(hand, damage)
    await meg.tap(UNHURT, key)
    await scan(ann, meg)
    ann.see(said)
    ann.not_see("Accept")


async def test_a_healer_cannot_use_their_own_code_nor_heal_when_down(hand):
    ann, meg, _, _ = await healer_and_patient(hand, 5)
    await ann.tap("Hit Points 0 of 5")
    ann.not_see("another player")
    await hurt(meg, 2)
    await meg.tap("Hit Points 3 of 5", "Heal another player fully")
    photo = meg.frames.text(0)
    await meg.tap("Done", "Close", "Scan")
    await meg.sight(photo)
    meg.see("That is Mira's own code. The player who is hurt scans it.")


async def test_a_player_with_two_characters_chooses_and_one_with_none_is_told(hand):
    ann, meg, ada, _ = await healer_and_patient(hand, 2)
    await character(ann, "Bea")
    await meg.tap(UNHURT, "Heal another player fully")
    await ann.tap("Scan")
    await ann.film(meg)
    ann.see("Bea has no wounds to heal.")
    await ann.tap("Ada", "Accept")
    assert sheet(ann, ada).damage == 0
    await scan(nobody := hand(), meg)
    nobody.see("That is a healer's code, and you have no character on this device.")


async def test_at_an_event_staff_see_both_ends_and_a_photo_soon_stops_working(hand):
    boss, (ann, ada), (bob, _), (meg, mira) = await at_thornwood(hand, "Ada", "Bram", "Mira")
    for phone in (ann, bob):
        await hurt(phone, 3)
    await meg.tap(UNHURT, "Heal another player by 2")
    await scan(ann, meg)
    await ann.tap("Accept")
    bob.repo.now.now += 11 * 60
    await scan(bob, meg)
    bob.see(re.compile("^At an event, a healer's code lasts 10 minutes. Ask Mira for a new one."))
    bob.not_see("Accept")

    seen = {}
    for phone, id in ((ann, ada), (meg, mira)):
        await world.scan(boss, phone.repo, id)
        history = characters.get(boss.repo, id).history
        seen[describe(history, history.actions[-1])[0]] = history.actions[-1].id
        assert world.judged(boss, id).clean
    assert list(seen) == ["Healed 2 HP by Mira", "Showed a code to heal 2 HP"]
    assert len(set(seen.values())) == 1


async def test_only_at_an_event_do_helping_oneself_and_earning_say_that_staff_will_see(hand):
    _, (ann, _) = await at_thornwood(hand, "Ada")
    await character(casual := hand(), "Ada", points=3)
    steps = {
        "if you give yourself points": ("Character Points 3", "Earn"),
        "if you heal yourself": ("Close", "Back", "Take a hit", "Apply hit", "Hit Points 4 of 5"),
        "if you revive yourself": ("Close", "Take a hit", "Damage 9", "Apply hit"),
    }
    for when, taps in steps.items():
        for phone in (ann, casual):
            await phone.tap(*taps)
        ann.see(re.compile(f"^Staff will see it {when}"))
        casual.not_see("Staff")
