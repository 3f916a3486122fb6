"""One-picture codes, and what devices store of them. Never regenerate these files."""

from pathlib import Path
from random import Random

import msgspec
import pytest

from app.codes.errors import CodeError
from app.codes.receiver import Receiver
from app.services import backup, characters, confirmed, glances, payloads, sync
from app.services.bapa import duels
from app.services.errors import Refusal
from app.services.event import answers, cards, grants
from rules.bapa.sheet import Attribute, CharacterClass, Fatigue, Sheet, Trait, Weapon
from rules.core.possessions import amount_of
from rules.core.things import currency
from tests.app.services.event.world import sheet
from tests.app.services.test_backup import mutated
from tests.fakes import MemoryDisk, new_repo

SAMPLES = Path(__file__).parent / "v2/glance"


def body(name):
    return payloads.opened(Receiver().feed((SAMPLES / f"{name}.txt").read_text()))[1]


@pytest.fixture
def phone():
    """Its character has 247 CP, of which it gave itself the last 4 after checking in."""
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / "phone").iterdir()}
    repo = new_repo(9, disk)
    return repo, characters.listed(repo)[0].id


def test_a_usual_glance_has_the_whole_sheet():
    traits = Trait("1", "Light-footed", True), Trait("2", "Herb lore")
    build = CharacterClass.ROGUE, (1, 2, 1, 1), traits, (Weapon("Knife", 1),), 1
    assert glances.read(new_repo(1), body("usual-glance")).sheet == Sheet(
        "Wren of the Hollow", *build, points=5
    )


@pytest.mark.parametrize(
    ("name", "read", "conditions"),
    [
        ("glance-with-things", glances.read, ["Poisoned −1", "Blessed +2"]),
        ("card-with-things", cards.read, ["Blessed +2"]),
        ("duellist-with-things", lambda _, code: duels.read(code), ["Poisoned −1", "Blessed +2"]),
    ],
)
def test_gear_and_conditions_travel_with_the_sheet(name, read, conditions):
    shown = read(new_repo(1), body(name)).sheet
    assert (shown.arms, shown.protection) == ((Weapon("Barrow sword", 4),), 2)
    assert str(shown.test_value(Attribute.WILLPOWER)).split(" = ")[0].split(", ")[1:] == conditions
    assert amount_of(shown, currency("Gold")) == (0 if "duellist" in name else 120)


async def test_a_full_one_has_every_number_and_its_history_bears_it_out(phone):
    repo, id = phone
    shown = glances.read(repo, body("glance"))
    assert (shown.character_id, shown.glance.abridged, shown.glance.unverified) == (id, True, 4)
    assert (shown.sheet.points, shown.sheet.hit_points) == (247, 16)
    assert shown.sheet.fatigue == Fatigue(1, (Attribute.WILLPOWER,))
    assert shown.sheet.sacrificed == sheet(repo, id).sacrificed
    assert shown.sheet.weapons[1].accuracy == 1
    stranger = new_repo(1)
    async with stranger.transaction() as transaction:
        glances.keep(transaction, shown)
        transaction.merge(repo.stream(id))
    character = characters.get(stranger, id)
    assert ([kept.met for kept in character.history.glances], character.flags) == ([True], [])


async def test_a_ruling_and_an_award_to_several_reach_the_phone(phone):
    repo, id = phone
    await answers.accept(repo, ruling := answers.read(repo, body("ruling")))
    await grants.take(repo, grants.read_squeezed(repo, body("party")), [(id, 0)])
    assert ruling.is_ruling
    lines = characters.get(repo, id).ledger[-2:]
    assert [(line.balance, line.role.name) for line in lines] == [
        (249, "Referee 1"),
        (250, "Referee 1"),
    ]


async def test_a_desks_answer_confirms_more_and_approves_only_what_it_had_held(phone):
    repo, id = phone
    before = confirmed.heads(repo, characters.get(repo, id))
    assert sum(head.length for head in before) == len(repo.stream(id).entries) - 1
    await answers.accept(repo, answers.read(repo, body("desk-answer")))
    character = characters.get(repo, id)
    assert confirmed.heads(repo, character) == character.history.stream.heads
    assert character.sheet.points == 250
    assert [line.points.amount for line in character.ledger if line.unverified] == [4]


async def test_a_referees_copy_shows_the_glance_with_what_was_ruled(phone):
    await backup.restore(repo := new_repo(1), backup.read(repo, body("staff-copy")))
    character = characters.get(repo, phone[1])
    assert (character.sheet.points, character.recorded.points) == (250, 246)


@pytest.mark.parametrize(
    ("name", "read"),
    [("glance", glances.read), ("ruling", answers.read), ("party", grants.read_squeezed)],
)
def test_a_fuzzed_code_is_read_or_cleanly_refused(phone, name, read):
    whole, random, refused = body(name), Random(3), 0
    for _ in range(100):
        at = random.randrange(len(whole))
        flipped = whole[:at] + random.randbytes(1) + whole[at + 1 :]
        reshaped = msgspec.msgpack.encode(mutated(msgspec.msgpack.decode(whole), random))
        for fuzzed in (flipped, whole[:at], reshaped):
            try:
                read(phone[0], fuzzed)
            except (CodeError, Refusal, sync.BaseMissing):
                refused += 1
    assert refused > 200
