"""Characters that are sent, reviewed and printed before anyone arrives."""

import re

import pytest
from msgspec.structs import replace

from app.codes.text import to_text
from app.device.ports import PickedFile
from app.services import characters, glances, sync
from app.services.event import cards, erasure, organising, replies, submissions
from rules.bapa.facts import ArmourSet, Points
from rules.bapa.gear import GearLimits
from tests.app.services.event import world
from tests.app.services.event.test_limits_at_events import CAPPED, NINE
from tests.ui.event.steps import own, scans, shows
from tests.ui.hand import Effort, counting

UNCHANGED = "Approved before the day, and unchanged"
AGAIN = "Ask them to join the event, and tap Send to the organiser in their sheet's menu."


def staff_of(device):
    return device.app.top.staff


@pytest.fixture
async def boss(hand):
    """On the list of what was sent."""
    boss = hand((await world.organiser(plan=CAPPED)).repo, tablet=True)
    await boss.tap("Thornwood", "Before the day")
    return boss


@pytest.fixture
def player(boss, hand):
    seeds = iter(range(50, 99))

    async def make(name, *facts, joined=True):
        repo, id = await world.player(staff_of(boss) if joined else None, next(seeds), name)
        for fact in facts:
            await characters.act(repo, id, lambda _, fact=fact: fact)
        phone = hand(repo)
        await phone.tap(name)
        return phone

    return make


async def message(phone):
    at_event = characters.get(phone.repo, own(phone)).event_id
    way = (
        ("Character menu", "Send to the organiser")
        if at_event
        else ("Show code", "Other ways to send")
    )
    await phone.tap(*way, "Copy as text", "Done")
    return phone.files.clipboard


async def pastes(boss, *messages):
    await boss.tap("Paste text")
    boss.fill("Messages with codes", "\n".join(messages))
    await boss.tap("Read")


async def reads_reply(phone, text):
    await phone.tap("Scan", "Paste text")
    phone.fill("Code", text)
    await phone.tap("Read")


async def approved(boss, phone):
    await pastes(boss, await message(phone))
    await boss.tap("Approve the clean one")


async def second_desk(boss, hand):
    desk = hand((await world.enrolled(staff_of(boss), 2, "Desk 2")).repo, tablet=True)
    await desk.tap("Thornwood")
    return desk


async def test_a_chat_is_taken_in_and_its_bad_codes_are_named(boss, player):
    grim, vex = await player("Grim"), await player("Vex", ArmourSet(9))
    moth = await player("Moth", joined=False)
    await boss.tap("Write to the players", "Copy as text")
    cut = (await message(await player("Pip")))[:-40]
    chat = [boss.files.clipboard, "Ann: " + await message(grim), "Bob: is it fancy dress?"]
    await pastes(boss, *chat, "Cat: " + cut, await message(vex), await message(moth), chat[1])
    boss.see("Read: 3 new", "1 could not be used", "Line 7, after “Cat: Pip, for Thornwood”")
    boss.see(re.compile("^This code is cut short"), "The roster says Rogue, not Warrior\nFaults")
    await boss.tap("Approve the 2 clean ones")
    boss.see("Waiting 1", "Approved 2")
    await boss.tap("Undo")
    boss.see("Waiting 3")
    await boss.tap("Approve the 2 clean ones", "Approved 2", "Print 2 cards")
    page = boss.files.saved["Thornwood-cards.html"].decode()
    assert all(words in page for words in ("Zoë Müller", "+5 CP at check-in", "+3 CP at check-in"))
    await boss.tap("Back")
    boss.see("Expected 3", "In play 0", "3 sent, 1 to review", "Nothing to settle")
    assert boss.repo.stream(own(grim)).heads == grim.repo.stream(own(grim)).heads


async def test_files_and_pictures_are_taken_in_one_pick(boss, player):
    grim, vex = await player("Grim"), await player("Vex")
    await grim.tap("Character menu", "Send to the organiser", "Save as a file")
    await vex.tap("Character menu", "Send to the organiser", "Save as a picture")
    await vex.tap("Done", "Back", "Settings", "Back up to a file")
    boss.camera.in_picture = ["https://larp.example", to_text(sync.code_for(vex.repo, [own(vex)]))]
    files = {"empty.txt": b"", "notes.pdf": b"%PDF", **grim.files.saved, **vex.files.saved}
    files["utf-16.txt"] = files["Grim-for-Thornwood.txt"].decode().encode("utf-16")
    files["still.txt"] = to_text(
        glances.code_for(grim.repo, characters.get(grim.repo, own(grim)))
    ).encode()
    boss.files.several = [PickedFile(*each) for each in files.items()]
    await boss.tap("Pick files")
    boss.see("Read: 2 new", "4 could not be used", "notes.pdf\nThere is no Tabard code in it.")
    boss.see(re.compile("^empty.txt is empty"), re.compile("^This is a backup"))
    boss.see(f"still.txt\nThis lacks the character's history. {AGAIN}")


@pytest.mark.parametrize("history", [0, 120], ids=["short", "long"])
@pytest.mark.parametrize("joined", [True, False])
async def test_the_gate_is_one_scan_and_one_tap_at_another_desk(
    boss, player, hand, history, joined
):
    ann = await player("Grim", *(ArmourSet(n % 2) for n in range(history)), joined=joined)
    await approved(boss, ann)
    desk = await second_desk(boss, hand)
    await desk.tap("Desk")
    await ann.tap("Show code")
    with counting(desk, ann) as effort:
        await desk.film(ann)
        desk.see("Zoë Müller", UNCHANGED, "Legal build")
        await desk.tap("Approve, +5 CP")
    assert effort == Effort(taps=1, scans=1)
    desk.see("Checked in, with +5 CP", "In play 1")
    await world.synced(staff_of(desk), staff_of(boss))
    assert submissions.lines(staff_of(boss)) == []


async def test_a_changed_one_shows_what_changed_at_every_scan(boss, player):
    await approved(boss, ann := await player("Grim"))
    await ann.tap("Gear", "More Armour", "Knife", "Back")
    await boss.tap("Back", "Desk")
    for _ in range(2):
        await shows(ann, boss)
        boss.see("Changed since it was approved", "Armour\n0 → 1", "Weapon: Knife, base damage 1")
        boss.not_see(UNCHANGED)
        await boss.tap("Skip")
    await boss.tap("Back", "Before the day")
    boss.see("Waiting 1")


async def test_changes_are_asked_for_read_made_and_approved(boss, player):
    ann = await player("Grim", ArmourSet(9), joined=False)
    await pastes(boss, first := await message(ann))
    await boss.tap("Grim", "Ask for changes", "Save and send", "Copy as text")
    request = boss.files.clipboard
    assert request.startswith(f"Please change Grim for Thornwood:\n{NINE}")
    await boss.tap("Done")
    await pastes(boss, first)
    boss.see("Read: 1 already here", "Sent back 1")

    await reads_reply(ann, request)
    ann.see("From Organiser", "Please change Grim", NINE, "Join Thornwood")
    await ann.tap("Accept")
    ann.restart()
    await ann.tap("Grim", "Gear", "Armour: 9", "3", "Done", "Back", "Thornwood asks for changes")
    ann.see(NINE)
    await ann.tap("Copy as text", "Done")
    ann.not_see("asks for changes")

    await pastes(boss, ann.files.clipboard, first)  # the older one last
    boss.see("Read: 1 changed")
    await boss.tap("Grim")
    boss.see("Was asked to change", "Changed since", "Armour\n9 → 3", "Legal build")
    await boss.tap("Approve", "Send the reply", "Copy as text")
    await reads_reply(ann, boss.files.clipboard)
    await ann.tap("Accept")
    ann.see("Approved for Thornwood.")
    await reads_reply(ann, request)
    ann.see("This is an old reply. Your phone has a later one.")
    await ann.tap("Done", "Gear", "Knife", "Back")
    ann.see("Changed since Thornwood approved it.")

    await boss.tap("Done", "Back", "Desk")
    await shows(ann, boss)
    await boss.tap("Approve, +5 CP")
    await scans(ann, boss, "Accept")
    ann.not_see("approved it")


async def test_faults_that_were_allowed_stay_allowed_and_new_ones_do_not(boss, player):
    ann = await player("Grim", ArmourSet(9), Points(4, "Backstory"))
    await pastes(boss, await message(ann))
    await boss.tap("Grim", "Approve anyway", "Send the reply", "Copy as text", "Done", "Back")
    await reads_reply(ann, boss.files.clipboard)
    await ann.tap("Accept")
    ann.not_see(NINE)
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see(UNCHANGED, "Staff allowed its faults", "Approve, +5 CP")
    assert not staff_of(boss).records.doubts
    await characters.act(ann.repo, own(ann), lambda _: Points(4, "Backstory"))
    await shows(ann, boss)
    boss.see("4 CP unverified", "Approve anyway, +5 CP")
    boss.not_see("legal build")


async def test_a_lower_cap_puts_an_approved_one_back_in_the_queue(boss, player):
    await approved(boss, await player("Grim", ArmourSet(3)))
    await organising.revise(staff_of(boss), replace(CAPPED, own_limits=GearLimits(2)))
    boss.see("Waiting 1", "Approved 0", "Faults")


async def test_the_player_is_settled_beforehand(boss, player):
    ann, twin = await player("Ash"), await player("Ash")
    await pastes(boss, await message(ann), await message(twin))
    boss.see("2 characters of this name were sent")
    boss.not_see("Approve the")
    first = submissions.lines(staff_of(boss))[0].id
    await boss.tap("Ash", nth=int(first == own(ann)))
    await boss.tap("More", "Take off the list", "Ash", "Choose the player", "Zoë Müller", "Approve")
    await boss.tap("Done", "Back", "Desk")
    await shows(ann, boss)
    boss.see("Zoë Müller", UNCHANGED, "Approve, +5 CP")


async def test_an_early_card_checks_in_at_a_desk_that_has_not_synced(boss, player, hand):
    desk = await second_desk(boss, hand)
    await approved(boss, ann := await player("Grim"))
    card = cards.code_for(staff_of(boss), characters.get(boss.repo, own(ann)))
    await desk.tap("Desk")
    await desk.sight(to_text(card))
    desk.see("Approved before the day")
    await desk.tap("Approve, +5 CP")
    await world.check_in(staff_of(boss), ann.repo, own(ann))
    await world.synced(staff_of(desk), staff_of(boss))
    assert [world.sheet(each.repo, own(ann)).points for each in (boss, desk)] == [5, 5]


async def test_erasing_a_player_erases_what_they_were_asked(boss, player):
    ann = await player("Grim")
    await pastes(boss, await message(ann))
    staff = staff_of(boss)
    await submissions.ask_for_changes(staff, own(ann), "Zoë, mind your knee")
    await erasure.erase(staff, [submissions.lines(staff)[0].player.id])
    assert b"knee" not in await world.stored_bodies(staff)


async def test_removing_the_event_takes_characters_that_never_joined(boss, player):
    await pastes(boss, await message(await player("Grim", joined=False)))
    await organising.remove(staff_of(boss))
    assert characters.listed(boss.repo) == []


async def test_a_reply_for_someone_else_changes_nothing(boss, player, hand):
    await approved(boss, await player("Grim"))
    await boss.tap("Approved 1", "Grim", "Send the reply", "Copy as text")
    await reads_reply(bob := hand(), boss.files.clipboard)
    bob.see("Grim is not a character of yours. Read this on the phone that sent it.")
    assert "Accept" not in bob.buttons()


async def test_the_share_button_sends_a_long_history_whole(boss, player):
    ann = await player("Grim", *(ArmourSet(n % 2) for n in range(120)))
    await ann.tap("Show code", "Other ways to send", "Copy as text")
    await pastes(boss, ann.files.clipboard)
    boss.see("Read: 1 new")


async def test_a_flag_must_be_settled_before_approval(boss, player):
    await pastes(boss, await message(await player("Grim", Points(-2, "Spent twice"))))
    boss.not_see("Approve the")
    await boss.tap("Grim", "Approve anyway")
    boss.see("Grim has a flag. Settle it before approving.")


async def test_a_reply_that_another_event_signed_is_refused(boss, player):
    await approved(boss, ann := await player("Grim"))
    staff, stranger = staff_of(boss), await world.organiser(seed=7)
    review, invitation = submissions.review_of(staff, own(ann)), staff.event.invitation
    forged = replies.code_for(review, "Grim", invitation, stranger.signing_key(), ann.repo.crypto)
    await reads_reply(ann, to_text(forged))
    ann.see(re.compile("^This code has been tampered with"))
