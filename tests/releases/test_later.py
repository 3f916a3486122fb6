"""This release beside a made-up later one: it reads what it can, and loses none of the rest."""

import re

import msgspec
import pytest

from app.codes import envelope
from app.codes.text import to_text
from app.journal.documents import Document, sign
from app.release import EDITION
from app.services import after_update, backup, characters, newer_data, payloads, preferences, sync
from app.services.bapa import BapaCode, sheets
from app.services.event import organising, staff_sync, synced_streams
from app.services.payloads import CodeKind
from rules.bapa.house import House
from rules.core.fact import Fact
from tests.app.services.event import world
from tests.app.services.play import create, earn
from tests.fakes import CRYPTO, new_repo
from tests.releases import later
from tests.ui.event.steps import scans

UPDATE = "Update this device"


class Opened(Fact, frozen=True, tag="fight"):
    game: str = "chess"
    name: str = "Final"
    table: dict = {}  # noqa: RUF012


class LongerPoints(Fact, frozen=True, tag="cp"):
    amount: int = 4
    reason: str = "Quest"
    weather: str = "rain"


def decoded(payload):
    return msgspec.msgpack.decode(payloads.opened(payload)[1])


def code(repo, stream_id):
    """With a later edition, and a field more in each parcel and segment."""
    shown = decoded(sync.code_for(repo, [stream_id]))
    for parcel in shown:
        parcel[5] = EDITION + 1
        parcel.append("more")
        for segment in parcel[2]:
            segment.append("more")
    return to_text(payloads.encode(CodeKind.STREAMS, shown))


async def sees(phone, text):
    await phone.tap("Scan")
    await phone.sight(text)


@pytest.fixture
def future():
    return new_repo(99)


async def test_trailing_fields_are_passed_over(hand, future):
    id = await create(future)
    await later.write(future, id, LongerPoints())
    await sees(ann := hand(), code(future, id))
    ann.see("This device has an older Tabard. Update it when there is signal.")
    ann.not_see(UPDATE)
    await ann.tap("Accept")
    ann.see("Character Points 4")


async def test_an_unknown_fact_is_kept_and_passed_on_and_the_rest_is_read(hand, future):
    id = await create(future)
    await later.write(future, id, later.Cursed())
    await characters.act(future, id, earn(2))
    await sees(ann := hand(), code(future, id))
    ann.see(UPDATE)
    await ann.tap("Accept")
    ann.see("Character Points 2")
    ann.see("Part of this character needs a newer Tabard. It is kept and passed on.")
    await ann.tap("Show code")
    await scans(bob := hand(), ann, "Accept")
    assert bob.repo.stream(id).heads == future.stream(id).heads


@pytest.mark.parametrize(
    ("kind", "fact", "name"),
    [("spellbook", later.Cursed(), "Something new"), ("fight", Opened(), "A fight")],
)
async def test_an_unknown_stream_or_game_is_listed_passed_on_and_backed_up(
    hand, future, kind, fact, name
):
    id = await later.found(future, kind, fact)
    await sees(ann := hand(), code(future, id))
    ann.see(UPDATE)
    await ann.tap("Accept")
    ann.restart()
    ann.not_see("Under way")
    await ann.tap("For a newer Tabard", name, "Show code")
    await scans(bob := hand(), ann, "Accept")
    await sees(cat := hand(), to_text(backup.make(bob.repo)))
    cat.see(UPDATE)
    await cat.tap("Accept")
    assert cat.repo.stream(id).heads == future.stream(id).heads
    await cat.tap("For a newer Tabard", name, "Delete from this device", "Back")
    cat.not_see("newer")


class OddPlan(Document, frozen=True, tag="plan"):
    name: str = "Thornwood"
    sessions: str = "any shape"


@pytest.mark.parametrize(
    "payload",
    [
        envelope.pack(99, b""),
        payloads.encode(BapaCode.FIGHT_RESULT, ["Ambush", {"00" * 16: {"00" * 8: [["curse"]]}}]),
        payloads.encode(CodeKind.INVITATION, sign(OddPlan(), bytes(32), CRYPTO)),
    ],
    ids=["kind", "charge", "plan"],
)
async def test_a_code_that_cannot_be_used_says_to_update_and_changes_nothing(hand, payload):
    await sees(ann := hand(), to_text(payload))
    ann.see(re.compile(rf"^This (code comes from a newer|version of Tabard cannot) .*\. {UPDATE}"))
    assert ann.repo.store._disk.files == {}


UNKNOWN_DATABASES = {
    "spells": {"Fireball": [3, "d6"]},
    "house": {"chess": {"clock": 5}, "sburb": "another shape"},
    "keys": {"00" * 32: bytes(32)},
}


async def later_backup(future):
    await create(future)
    await preferences.set_house_rules(future, "bapa", House(fatigue_cost=2))
    made = decoded(backup.make(future))
    for database, values in UNKNOWN_DATABASES.items():
        made[3][database] = made[3].get(database, {}) | values
    return to_text(payloads.encode(CodeKind.BACKUP, [*made, "more"]))


async def test_a_backups_unknown_databases_go_into_the_next_backup_and_nowhere_else(hand, future):
    await sees(ann := hand(), text := await later_backup(future))
    ann.see(UPDATE, "Brannoc")
    await ann.tap("Accept", "Resolve a fight", "SBURBVIVOR", "House rules")
    assert sheets.house(ann.repo).fatigue_cost == 2
    assert bytes(32) not in ann.repo.keys.seeds()
    databases = decoded(backup.make(ann.repo))[3]
    for database, values in UNKNOWN_DATABASES.items():
        assert values.items() <= databases[database].items()
    ann.restart()
    await sees(ann, text)
    ann.see("This device already has all of it.")


async def test_an_update_takes_up_the_databases_that_were_only_kept(hand, future, monkeypatch):
    await sees(ann := hand(), await later_backup(future))
    await ann.tap("Accept")
    shape = backup._shape
    monkeypatch.setattr(backup, "_shape", lambda s, n: list if s == "spells" else shape(s, n))
    await after_update.catch_up(ann.repo)
    assert ann.repo.get_all("spells", list) == UNKNOWN_DATABASES["spells"]
    assert set(ann.repo.get_all(newer_data.KEPT_VALUES, dict)) == {"house", "keys"}


async def test_a_staff_syncs_unknown_content_reaches_other_staff_and_nobody_else(hand, monkeypatch):
    boss = await world.organiser()
    desk, referee = await world.enrolled(boss, 2, "Desk"), await world.enrolled(boss, 3, "Referee")
    await world.synced(desk, referee)
    await later.write(boss.repo, boss.records_id, later.Cursed(), seed=boss.signing_key().seed)
    id = await later.found(boss.repo, "medical", later.Cursed())
    ids = synced_streams.ids
    monkeypatch.setattr(synced_streams, "ids", lambda s: ids(s) + [id] * (s.repo is boss.repo))
    tablet = hand(desk.repo)
    news = await world.answered(boss, await staff_sync.opening(desk))
    await sees(tablet, to_text(news.payload))
    tablet.see(UPDATE, "Up to date with Organiser")
    await tablet.tap("Done")
    tablet.not_see("For a newer Tabard")

    await world.synced(desk, referee)
    for each in (id, boss.records_id):
        assert referee.repo.stream(each).heads == boss.repo.stream(each).heads
    assert "medical" not in [parcel[0] for parcel in decoded(backup.make(desk.repo))[1]]
    await sees(tablet, to_text(payloads.encode(CodeKind.SYNC_REQUEST, [{id: []}])))
    tablet.see("This device has no copy of that. Show the code to one that has.")
    await organising.remove(desk)
    assert desk.repo.stream(id) is None
