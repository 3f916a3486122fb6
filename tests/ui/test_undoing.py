"""Undo and redo in a character's history, where later actions rest on earlier ones."""

import pytest

from app.services import characters
from rules.bapa.sheet import Attribute
from tests.app.services.play import buy, create, earn, hit
from tests.app.services.test_undo import ease
from tests.fakes import show


@pytest.fixture
async def ann(hand):
    """Strength is 4, and no points are left."""
    ann = hand()
    ann.id = await create(ann.repo)
    for rule in (earn(5), buy(Attribute.STRENGTH), buy(Attribute.STRENGTH)):
        await characters.act(ann.repo, ann.id, rule)
    return ann


def strength_and_points(phone):
    sheet = characters.get(phone.repo, phone.id).sheet
    return sheet.attributes[Attribute.STRENGTH], sheet.points


async def test_undoing_the_first_of_two_raises_asks_and_takes_both(ann):
    await ann.tap("Brannoc", "History", "Undo: Strength raised to 3")
    ann.see("Undo this too?", "Strength raised to 4", "It needs Strength 3 first.")
    await ann.tap("Cancel")
    assert strength_and_points(ann) == (4, 0)
    await ann.tap("Undo: Strength raised to 3", "Undo it too")
    ann.see("Undone: Strength raised to 3, and 1 later action undone")
    assert strength_and_points(ann) == (2, 5)

    await ann.tap("Redo: Strength raised to 4")
    ann.see("“Strength raised to 4” cannot come back. It needs Strength 3 first.")
    await ann.tap("Redo: Strength raised to 3", "Redo: Strength raised to 4")
    assert strength_and_points(ann) == (4, 0)


async def test_fatigue_bought_down_on_two_phones_is_flagged_and_refunded(ann, hand):
    bo = hand()
    for rule in (earn(2), hit(1)):
        await characters.act(ann.repo, ann.id, rule)
    await show(ann.repo, bo.repo, ann.id)
    for phone in (ann, bo):
        await characters.act(phone.repo, ann.id, ease)
    await show(bo.repo, ann.repo, ann.id)
    await ann.tap("Brannoc", "History")
    ann.see("Could not have happened")
    ann.see(
        "This could not have happened to the sheet as it then stood. That fatigue is not "
        "there to buy down."
    )
    await ann.tap("Undo this")
    ann.not_see("Could not have happened")
    assert strength_and_points(ann) == (4, 1)


async def test_a_hit_that_two_phones_undid_is_redone_with_one_tap(ann, hand):
    bo = hand()
    await characters.act(ann.repo, ann.id, hit(2))
    await show(ann.repo, bo.repo, ann.id)
    await bo.tap("Other people's characters")
    for phone in (ann, bo):
        await phone.tap("Brannoc", "History", "Undo: Hit for 2: took 2 damage")
    await show(bo.repo, ann.repo, ann.id)
    await ann.tap("Redo: Hit for 2: took 2 damage")
    ann.see("Redone: Hit for 2: took 2 damage")
    await ann.tap("Back")
    ann.see("Hit Points 5 of 7")


async def test_a_raise_at_no_hit_points_is_refused_with_the_reason(ann):
    for rule in (earn(4), hit(7)):
        await characters.act(ann.repo, ann.id, rule)
    await ann.tap("Brannoc", "Strength 4, Test Value 2", "Raise to 5 for 4 CP")
    ann.see("Brannoc is incapacitated, and must be revived first.")
    assert strength_and_points(ann) == (4, 4)
