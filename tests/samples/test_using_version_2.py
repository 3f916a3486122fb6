"""Tags, a use on another player, and a character stored in two parts. Never regenerate."""

from pathlib import Path

import msgspec

from app.codes.text import read
from app.journal.documents import verified
from app.services import characters, payloads
from app.services.event.library_records import PrintedTags
from app.services.event.things import tags
from app.services.event.things.tags import Taking
from app.services.thing_facts.gift import SingleTag
from app.services.thing_facts.use_records import Targeted, Use, use_paid_in
from app.services.things import using
from tests.fakes import CRYPTO, MemoryDisk, new_repo, take

SAMPLES = Path(__file__).parent / "v2/using"


def payload(name):
    return read((SAMPLES / f"{name}.txt").read_text())[1]


def tag(name):
    return tags.read(new_repo(1), *payloads.opened(payload(name)))


async def character(name):
    (arrival,) = await take(repo := new_repo(1), payload(name))
    return characters.get(repo, arrival.stream.id)


def test_each_kind_of_tag_opens():
    found = [tag(name) for name in ("single-tag", "tag-for-everyone", "look-only-tag")]
    assert [
        (each.taking, each.gift.describe(), [*each.gift.secrets.values()]) for each in found
    ] == [
        (Taking.SINGLE, "Hollow Crown", ["It whispers the Duke's true name."]),
        (Taking.EVERYONE, "Healing potion", []),
        (Taking.LOOK_ONLY, "Hollow Crown", []),
    ]
    raw = bytes.fromhex((SAMPLES / "printed-tags.hex").read_text())
    printed, grant = msgspec.msgpack.decode(raw, type=PrintedTags), found[1].offer.code.grant
    assert (printed.key, printed.marks) == (grant.key, (grant.mark,))


async def test_both_histories_hold_the_use_and_one_the_single_tag():
    use = using.read(new_repo(1), payloads.opened(payload("use"))[1]).use
    user, target = await character("user"), await character("target")
    assert (use.user, use.name, use.thing.heals) == (user.id, "Wren", 2)
    assert use_paid_in(user.history.by_id[use.id]) == use
    targeted = target.history.by_id[use.id].facts[0]
    assert type(targeted) is Targeted and verified(targeted.signed, Use, CRYPTO) == use
    assert SingleTag() in user.history.by_id[tag("single-tag").offer.grant.id].vouched
    assert [each.thing.name for each in user.sheet.possessions.values()] == ["Hollow Crown"]
    assert target.sheet.hit_points == 4


def test_a_character_in_two_parts_opens_whole():
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / "disk").iterdir()}
    (listed,) = characters.listed(repo := new_repo(1, disk))
    sheet = characters.get(repo, listed.id).sheet
    assert (len(sheet.possessions), sheet.hit_points) == (64, 4)
