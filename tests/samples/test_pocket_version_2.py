"""An event's page, announcements, handouts and a journal. Never regenerate these files."""

from pathlib import Path
from random import Random

import msgspec
import pytest

from app.codes.errors import CodeError
from app.codes.receiver import Receiver
from app.services import backup, characters, glances, sync
from app.services.errors import Refusal
from app.services.event import answers, pin
from app.services.event.pocket import announcements, event_page, handouts, outbox, post_codes
from app.services.event.staff import staff_roles
from app.services.pocket import contents, notebook
from tests.app.services.event import world
from tests.app.services.pocket import lore
from tests.app.services.test_backup import mutated
from tests.fakes import MemoryDisk, new_repo

SAMPLES = Path(__file__).parent / "v2/pocket"
DINNER = "Dinner is moved to seven, in the great hall. Bring your own bowl."
LETTER = ("The Duke's letter", "You are my heir.\nTell nobody before the feast is over.")


def code(name):
    return Receiver().feed((SAMPLES / f"{name}.txt").read_text())


def device(name):
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / name).iterdir()}
    return new_repo(9, disk)


async def restored(name):
    await backup.restore(repo := new_repo(9), backup.read(repo, world.body(code(name))))
    return repo, characters.listed(repo)[0].id


async def test_each_code_opens():
    phone = await restored("before")
    for name in ("page", "announcement", "handout", "sealed"):
        await lore.takes(phone[0], code(name))
    page = lore.pocket(*phone).page
    assert (page.calls[0].word, page.rules[:10]) == ("Cut", "No running")
    assert page.emergency.startswith("First aid: the green tent")
    assert [slot.hours for slot in page.days[0].slots] == ["18:00", "19:00–21:00", "01:00"]
    assert page.days[1].title(with_year=True) == "Saturday 16 January 2027 · The siege"
    assert lore.news(*phone) == [DINNER]
    assert set(lore.letters(*phone)) == {LETTER, ("Proclamation", "The king is dead.")}


async def test_answers_bring_them():
    phone = await restored("before")
    await world.take_code(phone[0], code("ruling"))
    assert lore.news(*phone) == [DINNER]
    await world.take_code(phone[0], code("desk-answer"))
    assert (lore.news(*phone), lore.letters(*phone)) == (["Wolves at the ford."], [LETTER])
    assert lore.pocket(*phone).page


async def test_a_phone_and_its_backup_hold_the_journal():
    backed_up, id = await restored("backup")
    for repo in (backed_up, device("phone")):
        held = notebook.of(repo, b"", characters.get(repo, id))
        assert [each.text for each in held.entries] == ["\n".join(LETTER), "The ferryman lies"]
        pocket = lore.pocket(repo, id)
        assert contents.unread(repo, [*pocket.announcements, *pocket.handouts]) == pocket.private
        assert (pocket.name, lore.news(repo, id)) == ("Thornwood", ["Wolves at the ford."])


async def test_staff_hold_what_they_wrote_and_read_from_a_glance_that_it_all_arrived():
    (staff,) = staff_roles(device("referee"))
    await pin.unlock(staff, world.PIN)
    assert [it.text for it in announcements.listed(staff) if it.withdrawn] == [DINNER]
    assert [each.title for each in handouts.listed(staff)] == [LETTER[0], "Proclamation"]
    assert "19:00-21:00 Feast" in event_page.as_saved(staff).schedule
    shown = glances.read(staff.repo, world.body(code("glance")))
    lacking = [outbox.lacking(staff, shown.character_id, it) for it in (shown.glance.heard, b"")]
    assert [len(each.items) for each in lacking] == [0, 3]


@pytest.mark.parametrize(
    ("name", "read"),
    [("page", post_codes.read_page), ("sealed", post_codes.read), ("ruling", answers.read)],
)
async def test_a_damaged_code_is_read_or_cleanly_refused(name, read):
    (repo, _), whole, random, refused = (
        await restored("before"),
        world.body(code(name)),
        Random(3),
        0,
    )
    for _ in range(60):
        at = random.randrange(len(whole))
        flipped = whole[:at] + random.randbytes(1) + whole[at + 1 :]
        reshaped = msgspec.msgpack.encode(mutated(msgspec.msgpack.decode(whole), random))
        for fuzzed in (flipped, whole[:at], reshaped):
            try:
                read(repo, fuzzed)
            except (CodeError, Refusal, sync.BaseMissing):
                refused += 1
    assert refused > 120
