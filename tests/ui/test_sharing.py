import asyncio
import re

import msgspec
import pytest

from app.codes import envelope
from app.codes.text import to_text
from app.device.ports import Status
from app.services import characters, sync
from app.services.characters import act
from app.ui.shared import scanner
from tests.app.services.play import earn


@pytest.fixture
async def ann(hand):
    phone = hand()
    await phone.tap("Try a sample character")
    return phone


def wren(phone):
    return characters.listed(phone.repo)[0].id


async def send(giver, taker):
    await giver.tap("Show code")
    await taker.tap("Scan")
    await taker.film(giver)
    await giver.back()


async def lengthen(phone, entries):
    for _ in range(entries):
        await act(phone.repo, wren(phone), earn(1, phone.repo.random.randbytes(30).hex()))


async def test_nothing_changes_until_accept_and_the_camera_is_released(ann, hand):
    bob = hand()
    await send(ann, bob)
    bob.see("A new character", "Wren of the Hollow")
    assert (characters.listed(bob.repo), bob.camera.on_text) == ([], None)
    await bob.tap("Accept", "Take a hit", "Damage 2", "Apply hit")
    bob.see("Hit Points 4 of 5", "1 change pending until the owner scans this.")
    await send(bob, ann)
    ann.see("5 → 4", "Hit for 2: took 1 damage · Major Fatigue")
    await ann.tap("Accept")
    await send(bob, ann)
    ann.see("Nothing new")
    ann.not_see("Accept")
    await ann.tap("Done", "Back")
    ann.see("New character", "4/5 HP")


async def test_points_spent_twice_are_settled_from_the_sheet(ann, hand):
    bob = hand()
    await send(ann, bob)
    await bob.tap("Accept")
    for phone in (ann, bob):
        await phone.tap("Character Points 5", "Spend", "More Points", "More Points", "Spend 3 CP")
        await phone.tap("Back")
    await send(bob, ann)
    ann.see("Points spent twice")
    await ann.tap("Accept", "1 flag to settle")
    await ann.tap("Undo this", "Back", nth=0)
    ann.see("Character Points 2")
    ann.not_see("flag")


async def test_looking_away_brings_the_prompt_back_and_loses_no_frame(ann, hand, monkeypatch):
    monkeypatch.setattr(scanner, "_LOOKED_AWAY", 0.2)
    await lengthen(ann, 120)
    await ann.tap("Show code")
    await (bob := hand()).tap("Scan")
    await bob.sight(ann.frames.text(0))
    await asyncio.sleep(0.3)
    await bob.settle()
    bob.see("Point the camera at any Tabard code.")
    await bob.sight(ann.frames.text(1))
    bob.see(f"2 of {ann.frames.needed} frames: keep it in view")


async def test_a_long_history_plays_as_frames_and_the_reply_is_one_still_code(ann, hand):
    bob, cat = hand(), hand()
    await lengthen(ann, 80)
    await ann.tap("Show code")
    ann.see(re.compile(r"^Moving code: hold it in view for \d seconds$"))
    await bob.tap("Scan")
    await bob.sight(ann.frames.text(3))
    bob.see(f"1 of {ann.frames.needed} frames: keep it in view")
    await bob.film(ann)
    await bob.tap("Accept", "Take a hit", "Damage 2", "Apply hit", "Show code")
    assert bob.frames.still
    await cat.tap("Scan")
    await cat.film(bob)
    cat.see("Ask for the rest")
    cat.see(
        "This device needs more of the history than that code held. "
        "Let them scan this, then scan their new code."
    )
    await bob.tap("Scan theirs")
    await bob.film(cat)
    await cat.tap("Scan theirs")
    await cat.film(bob)
    await cat.tap("Accept")
    cat.see("Hit Points 4 of 5", "Character Points 85")


async def test_a_refused_camera_offers_text_and_files(ann, hand):
    await ann.tap("Show code", "Other ways to send", "Copy as text")
    await ann.tap("Other ways to send", "Save as a file")
    bob, cat = hand(), hand()
    bob.camera.refusal = "Allow the camera in the site's settings."
    await bob.tap("Scan")
    bob.see("Allow the camera in the site's settings.")
    await bob.tap("Paste text")
    bob.fill("Code", f"here you go:\n{ann.files.clipboard.lower()}")
    await bob.tap("Read", "Accept")
    await cat.tap("Scan")
    await cat.pick("Picture or file", *ann.files.saved.popitem())
    await cat.tap("Accept")
    for phone in (bob, cat):
        phone.see("Hit Points 5 of 5")


def tampered(payload):
    kind, body = envelope.unpack(payload)
    return envelope.pack(kind, body.replace(b"Knife", b"Sword"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (
            lambda _: "https://example.org/menu",
            "This is not a Tabard code. Use a code that the app shows, prints or saves.",
        ),
        (
            lambda payload: to_text(payload)[:-40],
            "This code is cut short. Copy or send the whole of it again.",
        ),
        (
            lambda payload: to_text(payload[:-9] + b"!" + payload[-8:]),
            "This code is damaged. Ask for it again, or scan it from the other screen.",
        ),
        (
            lambda _: to_text(envelope.pack(1, msgspec.msgpack.encode("odd"))),
            "This version of Tabard cannot read this code. Update this device. "
            "If it is up to date, the code is damaged.",
        ),
        (
            lambda payload: to_text(tampered(payload)),
            "This code has been tampered with. Ask its owner for a fresh one.",
        ),
        (
            lambda _: to_text(envelope.pack(250, b"")),
            "This code comes from a newer version of Tabard. Update this device and try again.",
        ),
    ],
)
async def test_a_bad_code_says_what_is_wrong_and_changes_nothing(ann, hand, spoil, message):
    bob = hand()
    await bob.tap("Scan")
    await bob.sight(spoil(sync.code_for(ann.repo, [wren(ann)])))
    bob.see(message, "Paste text")
    assert bob.repo.store._disk.files == {}


async def test_a_character_moves_to_ones_second_device(ann, hand):
    tablet = hand(tablet=True)
    await tablet.tap("Settings", "This device's code")
    await ann.tap("Character menu", "Put on my other device")
    await ann.film(tablet)
    await ann.tap("Make it an owner")
    await tablet.tap("Scan theirs")
    await tablet.film(ann)
    await tablet.tap("Accept", "Take a hit", "Apply hit")
    tablet.not_see("pending")
    tablet.not_see("someone else's")


async def test_a_backup_is_saved_dated_and_restored(ann, hand):
    await ann.tap("Back", "Settings")
    ann.see("Last backup: never")
    await ann.tap("Back up to a file")
    ann.repo.now.now += 3 * 86400
    ann.see("Last backup: 3 days ago")
    ann.see("Saved tabard-backup-2027-01-15.txt. It holds your owner keys, so keep it to yourself.")
    bob = hand()
    await bob.tap("Settings")
    await bob.pick("Restore a backup", *ann.files.saved.popitem())
    bob.see("1 character and 0 fights")
    await bob.tap("Accept", "Wren of the Hollow")
    bob.not_see("someone else's")


async def test_the_first_screen_tells_of_installing_updates_and_overdue_backups(ann):
    await ann.tap("Back")
    await ann.tap("Last backup: never")
    ann.repo.now.now += 8 * 86400
    ann.not_see("Last backup")
    await lengthen(ann, 1)
    ann.shell.status = Status(install_first=True, update_ready=True)
    ann.see("Move to the app", "Saving itself for offline use…", "Last backup: 8 days ago")
    await ann.tap("Update now")
    assert ann.shell.updated
