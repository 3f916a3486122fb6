"""A trade whose last scan was missed, on both phones and with staff. Never regenerate these."""

from pathlib import Path

import pytest

from app.codes.receiver import Receiver
from app.services import characters, sealed_texts
from app.services.event import pin
from app.services.event.staff import staff_roles
from app.services.event.things import deal_completion
from app.services.things import deal_codes
from tests.app.services.event import world
from tests.app.services.things.market import Trader
from tests.fakes import MemoryDisk, new_repo

SAMPLES = Path(__file__).parent / "v2/deals"
AFTERWARDS = {"Gold": 10, "Hollow Crown": 1}


def code(name):
    return Receiver().feed((SAMPLES / f"{name}.txt").read_text())


def device(name):
    disk = MemoryDisk()
    disk.files = {file.name: file.read_bytes() for file in (SAMPLES / name).iterdir()}
    return new_repo(9, disk)


def phone(name):
    repo = device(name)
    return Trader(repo, characters.listed(repo)[0].id)


def held(who):
    return {each.thing.name: each.amount for each in who.character.sheet.possessions.values()}


def test_both_phones_have_it_pending():
    ann, bob = phone("offerer"), phone("acceptor")
    offer, _ = deal_codes.read_offer(bob.repo, world.body(code("offer")))
    assert list(map(str, offer.terms.wants)) == ["10 Gold", "crowns"]
    assert ann.pending == [offer] == [deal.offer for deal in bob.pending]
    assert (held(ann), held(bob)) == ({}, {"Gold": 15, "Sword": 1})


@pytest.mark.parametrize("sample", ["acceptance", "short-acceptance", "completed"])
async def test_each_code_completes_it_as_staff_did(sample):
    ann = phone("offerer")
    await ann.completes(code(sample))
    crown = list(ann.character.sheet.possessions)[-1]
    assert sealed_texts.opened(ann.character.history, ann.repo.keys, crown).startswith("It whisp")
    await world.take_code(ann.repo, code("staff-copy"))
    assert (held(ann), ann.pending, ann.character.flags) == (AFTERWARDS, [], [])


async def test_staff_have_kept_it_and_written_both_halves():
    (staff,) = staff_roles(device("staff"))
    await pin.unlock(staff, world.PIN)
    (deal,) = deal_completion.kept(staff)
    assert deal_completion.waits_for(staff, deal) == []
    assert held(Trader(staff.repo, deal.offerer.character)) == AFTERWARDS
