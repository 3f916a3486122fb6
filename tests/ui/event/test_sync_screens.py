"""Enrolling and syncing by code, with the taps and scans of both devices added."""

import re

import pytest

from app.codes.text import to_text
from app.services.event import enrolment, staff_sync
from app.services.event.staff import staff_roles
from tests.app.services.event.world import PIN
from tests.ui.event.steps import TO_APPLY, checks_in, enrols, reads, scans, syncs
from tests.ui.hand import Effort, counting


async def opens_sync(*phones):
    for phone in phones:
        await phone.tap("Sync with staff")


async def test_enrolling_a_referee_takes_six_taps_and_three_scans(boss, hand, player):
    await checks_in(await player("Grim"), boss)
    referee = hand()
    with counting(boss, referee) as effort:
        await referee.tap(*TO_APPLY)
        await boss.tap("Staff", "Enrol a device")
        await boss.film(referee)
        await boss.tap("Enrol as Referee 1")
        await referee.film(boss)
        referee.see("This device will be Referee 1.")
        await referee.tap(*PIN, *PIN)
        effort.taps -= 2 * len(PIN)  # its digits are typing
        await boss.tap("Next: send the event")
        await referee.film(boss)
    referee.see("Up to date with Organiser", "1 new character")
    assert effort == Effort(taps=6, scans=3)


async def test_a_role_can_have_any_name_and_the_two_sync_whichever_scans_next(boss, hand):
    medic = hand()
    await medic.tap(*TO_APPLY)
    await boss.tap("Staff", "Enrol a device")
    await boss.film(medic)
    await boss.tap("Another role")
    await boss.submit("Role", "Medic")
    await medic.film(boss)
    await medic.tap(*PIN, *PIN)
    await boss.tap("Next: send the event")
    await boss.film(medic)
    await medic.film(boss)
    await medic.tap("Done")
    medic.see("Medic", "Expected 3")


async def test_a_referee_who_missed_the_answer_can_be_scanned_again(boss, hand):
    referee = hand()
    await referee.tap(*TO_APPLY)
    await boss.tap("Staff", "Enrol a device")
    await boss.film(referee)
    await boss.tap("Enrol as Referee 1", "Next: send the event")
    await referee.film(boss)
    referee.see(re.compile("not the organiser's answer"))
    await boss.film(referee)
    await boss.tap("Show its code again")
    await referee.film(boss)
    referee.see("This device will be Referee 1.")


async def test_with_news_on_both_a_sync_takes_two_taps_and_three_scans(boss, referee, player):
    await checks_in(await player("Grim"), boss)
    await checks_in(await player("Vex"), referee)
    with counting(boss, referee) as effort:
        await opens_sync(boss, referee)
        await referee.film(boss)
        referee.see("Let Organiser scan this")
        await boss.film(referee)
        boss.see("1 new character", "Vex", "Let Referee 1 scan this")
        await referee.film(boss)
    referee.see("Up to date with Organiser", "Grim")
    assert effort == Effort(taps=2, scans=3)


async def test_with_news_on_one_it_is_told_to_scan_first_and_two_scans_do(boss, referee, player):
    await checks_in(await player("Vex"), referee)
    with counting(boss, referee) as effort:
        await opens_sync(boss, referee)
        boss.see("Let them scan this")
        referee.see("Scan their code")
        await referee.film(boss)
        await boss.film(referee)
    assert effort == Effort(taps=2, scans=2)
    boss.see("Up to date with Referee 1")
    await boss.tap("Done")
    boss.see("In play 1", "Synced just now")


async def test_with_nothing_new_it_is_one_still_code_each_way_and_no_accept(boss, referee, hand):
    desk = await enrols(boss, hand(), "Desk 1")
    await syncs(boss, referee)
    desk.restart()
    await desk.tap("Thornwood", *PIN)
    assert await syncs(desk, referee, each_way=True) == [1, 1]


async def test_the_same_code_seen_again_leaves_the_answer_as_it_is(boss, referee, player):
    await checks_in(await player("Grim"), boss)
    await checks_in(await player("Vex"), referee)
    await opens_sync(boss, referee)
    await referee.film(boss)
    await boss.film(referee)
    answer, screen = boss.frames.text(0), boss.text()
    await boss.sight(referee.frames.text(1))
    assert boss.text() == screen
    await boss.film(referee)
    assert boss.frames.text(0) == answer


async def test_the_first_screens_scanner_starts_a_sync_too(boss, referee, player):
    await checks_in(await player("Vex"), referee)
    await boss.tap("Sync with staff")
    await referee.tap("Back")
    await scans(referee, boss)
    await boss.film(referee)
    boss.see("Up to date with Referee 1")


async def test_a_player_is_told_that_a_sync_code_is_for_staff(boss, hand):
    await boss.tap("Sync with staff")
    await scans(ann := hand(), boss)
    ann.see(re.compile("for the staff of an event"))


@pytest.mark.parametrize("from_the_first_screen", [False, True])
async def test_a_revoked_device_gets_nothing_but_can_hand_in_its_work(
    boss, referee, player, from_the_first_screen
):
    await checks_in(await player("Vex"), referee)
    await enrolment.revoke(*staff_roles(boss.repo), staff_roles(referee.repo)[0].key)
    await referee.tap("Sync with staff")
    await boss.tap(*(["Back", "Scan"] if from_the_first_screen else ["Sync with staff"]))
    await boss.film(referee)
    boss.see(re.compile("Referee 1 is revoked, and gets nothing"))
    await referee.film(boss)
    await boss.film(referee)
    boss.see(re.compile("What it signed since will be flagged"))
    await boss.tap("Accept")
    boss.see("Took in what Referee 1 held.", "Vex")


async def test_a_full_device_says_so_and_still_saves_the_file(boss, referee, player):
    await checks_in(await player("Vex"), referee)
    referee.repo.store._disk.full = True
    await referee.tap("Sync with staff")
    referee.see(re.compile("storage is full"))
    referee.not_see("Getting ready")
    await referee.tap("Save the whole event as a file")
    await boss.tap("Sync with staff")
    await boss.pick("Picture or file", *referee.files.saved.popitem())
    await boss.tap("Accept")
    boss.see("Up to date with Referee 1.", "In play 1")


async def test_a_file_with_nothing_new_asks_nothing(boss, referee):
    await referee.tap("Sync with staff", "Save the whole event as a file")
    await boss.tap("Sync with staff")
    await boss.pick("Picture or file", *referee.files.saved.popitem())
    boss.see("Up to date with Referee 1.")


async def test_with_no_camera_pasted_text_does(boss, referee):
    boss.camera.refusal = "The camera is blocked."
    await boss.tap("Sync with staff", "Paste text")
    boss.fill("Code", to_text((await staff_sync.opening(*staff_roles(referee.repo))).payload))
    await boss.tap("Read")
    boss.see("Up to date with Referee 1")


async def test_a_new_device_waits_while_its_enrolment_is_still_in_view(boss, hand):
    await (phone := hand()).tap(*TO_APPLY)
    await boss.tap("Staff", "Enrol a device")
    await reads(boss, phone, "Enrol as Referee 1")
    await reads(phone, boss, *PIN, *PIN)
    waiting = phone.text()
    phone.see("Scan the organiser's next code")
    for frame in range(boss.frames.needed):
        await phone.sight(boss.frames.text(frame))
        assert phone.text() == waiting


async def test_the_refusal_of_a_moving_code_stays_while_it_is_in_view(boss, hand):
    await (phone := hand()).tap(*TO_APPLY)
    await boss.tap("Staff", "Enrol a device")
    await reads(boss, phone, "Enrol as Referee 1")
    await scans(stranger := hand(), boss)
    await stranger.sight(boss.frames.text(0))
    stranger.see(re.compile("^That code enrols another device"))
    stranger.not_see("keep it in view")
    stranger.repo.now.now += 3
    await stranger.sight(boss.frames.text(0))
    stranger.see(re.compile("keep it in view"))
