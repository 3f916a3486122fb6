"""Stored fights, half-done tests and codes that every later release must open.

Add samples to frozen.json; never change one.
"""

import json
from pathlib import Path

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.codes.receiver import Receiver
from app.codes.text import to_text
from app.services import characters, payloads
from app.services.bapa import drafts
from tests.ui.bapa.table import character

FROZEN = json.loads(Path(__file__).with_name("frozen.json").read_text())


@pytest.fixture(autouse=True)
def as_the_owner(monkeypatch):
    """The samples hold no key, and only an owner collects."""
    monkeypatch.setattr(characters, "owns", lambda repo, character: True)


async def read(device, text):
    device.app.go_home()
    await device.tap("Scan")
    await device.sight(text)


async def holding_ada(hand, sample="character"):
    device = hand()
    await read(device, FROZEN[sample])
    await device.tap("Accept")
    return device


async def test_a_stored_fight_opens_with_its_half_done_tests(hand):
    ref = hand()
    await read(ref, FROZEN["fight"])
    await ref.tap("Accept")
    ref.see("Round 1 · Thug", "Thug 2 hits Ada (3–0 at Difficulty 2, Critical)")
    ref.see("9 of 12 HP · 3 CP · Major Fatigue · Knife")
    for database, sample in ((drafts.GROUPS, "group"), (drafts.FIGHT_TESTS, "test")):
        stored = msgspec.Raw(bytes.fromhex(FROZEN[sample]))
        await ref.repo.put(database, ref.app.top.session.fight_id.hex(), stored)
    await ref.tap("A group test is under way")
    ref.see("Group Effect 1 for Side B")
    await ref.tap("Back", "Back", "A test is under way")
    ref.see("Throw 4. Won: scissors against paper")


async def test_a_challenge_and_its_result(hand):
    device = await holding_ada(hand)
    await read(device, FROZEN["challenge"])
    await device.tap("Player has 2")
    device.see("Ada's challenge", "Ada: Test Value 1, needs 2 of 3")
    await read(device, FROZEN["result"])
    await device.tap("Accept")
    device.see("Hit Points 8 of 12", "Character Points 1", "1 sacrificed")


async def test_the_result_of_a_fight(hand):
    device = await holding_ada(hand)
    await read(device, FROZEN["collect"])
    await device.tap("Accept")
    device.see("Hit Points 9 of 12")


async def test_a_fight_with_a_mirror_of_its_character(hand):
    """She came with 9 of 13, took 2, was healed for 1 on her sheet, and took 3 that was undone."""
    ref = hand()
    await read(ref, FROZEN["fight 2"])
    await ref.tap("Accept")
    ref.see("8 of 13 HP · Major Fatigue")
    await ref.tap("Fight menu", "Log", "Undo: Ada: Hit for 2: took 2 damage; Major Fatigue", "Back")
    ref.see("10 of 13 HP · Major Fatigue")


async def test_the_result_of_a_fight_with_an_undo(hand):
    device = hand()
    for sample, left in (("character 2", 9), ("collect 2, too soon", 4), ("collect 2", 7)):
        await read(device, FROZEN[sample])
        await device.tap("Accept")
        device.see(f"Hit Points {left} of 13")


async def test_a_duellist_is_fought_and_the_stored_duel_settles_up(hand):
    bob = hand()
    await character(bob, "Bram")
    await read(bob, FROZEN["duellist"])
    bob.see("Duel with Ada", "9/13 HP", "Major Fatigue", "2 CP", "Deft")
    await bob.tap("Begin")
    bob.see("9 of 13 HP · 2 CP · Major Fatigue · Knife")
    await read(bob, FROZEN["duel"])
    await bob.tap("Accept")
    bob.see("7 of 13 HP · 1 CP · Major Fatigue · Knife", "Settle up")


async def test_the_result_of_a_duel_with_an_undo(hand):
    """Bram hit her for 3, which was undone, and then for 3 less a point that she spent."""
    device = hand()
    for sample, left in (("character 3", 9), ("settle, too soon", 6), ("settle", 7)):
        await read(device, FROZEN[sample])
        await device.tap("Accept")
        device.see(f"Hit Points {left} of 13")
    device.see("Settled up with Bram", "Character Points 1")


async def test_a_healers_code_and_the_history_that_took_it(hand):
    device = hand()
    await character(device, "Ada", (2, 2, 4, 5))
    await device.tap("Take a hit", "Damage 4", "Apply hit")
    await read(device, FROZEN["healing"])
    await device.tap("Accept")
    device.see("Healed 2 HP by Mira", "Hit Points 11 of 13")
    device = await holding_ada(hand, "character 3, healed")
    await device.tap("History")
    device.see("Healed 2 HP by Mira", "Revived to 1 HP by Mira")


def leaves(value, path=()):
    yield path
    if isinstance(value, list | dict):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield from leaves(value[key], (*path, key))


ODD = st.sampled_from([None, -1, 0, 1, 2, 9999, 2**40, "", "zz", "0" * 16, "x" * 99, [], {}, True])


HOLDING = {"collect 2": "character 2", "settle": "character 3"}
SAMPLES = ["challenge", "result", "collect", "duellist", "healing", *HOLDING]


@pytest.mark.parametrize("sample", SAMPLES)
@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
async def test_a_code_with_one_odd_value_is_refused_or_shown_but_never_crashes(hand, sample, data):
    kind, body = payloads.opened(Receiver().feed(FROZEN[sample]))
    content = parent = msgspec.msgpack.decode(body)
    *steps, last = data.draw(st.sampled_from(list(leaves(content))[1:]))
    for step in steps:
        parent = parent[step]
    parent[last] = data.draw(ODD)
    device = await holding_ada(hand, HOLDING.get(sample, "character"))
    if sample in ("duellist", "healing"):
        await character(device, "Bram")
        await device.tap("Take a hit", "Apply hit")
    await read(device, to_text(payloads.encode(kind, content)))
    for button in {"Accept", "Begin"}.intersection(dict(device.enabled())):
        await device.tap(button)
    device.not_see("Something went wrong")
