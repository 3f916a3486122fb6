"""The trail of a unique thing, and the export of possessions."""

from csv import reader

from msgspec.structs import replace

from app.services import characters
from app.services.event import desk, enrolment, exports, organising
from app.services.event.audit import trail
from app.services.event.things import giving
from rules.core.things import Lot
from rules.core.using import drop
from tests.app.services.audit import tricks
from tests.app.services.audit.tricks import given, hands
from tests.app.services.event import world
from tests.app.services.things.props import CROWN, GOLD, SWORD, tag_of


def told(staff):
    """Each thread as its gap and its steps, with a list for each branch of a fork."""

    def steps(step):
        later = [steps(each) for each in step.next]
        return [step.words, *(later[0] if len(later) == 1 else sorted(later))]

    return sorted((first.gap, steps(first)) for first in trail.trail(staff, CROWN.id))


async def test_from_its_issue_to_its_end_and_back_in(boss, ann, bob):
    await given(boss, ann, CROWN)
    for giver, taker in ((ann, bob), (bob, ann), (ann, bob)):
        await hands(giver, taker, CROWN)
    await characters.act(*bob, lambda sheet: drop(sheet, Lot(CROWN)))
    number = (await tricks.takes(ann, await tag_of(boss, CROWN)))[:3].hex().upper()
    for who in (bob, ann):
        await who.visits(boss)
    await giving.take(boss, ann.id, Lot(CROWN))
    there_and_back = ["Ann gave it to Bob", "Bob gave it to Ann", "Ann gave it to Bob"]
    assert told(boss) == [
        ("", [f"Ann took it from tag {number}, made by Organiser", "Organiser took it from Ann"]),
        ("", ["Organiser gave it to Ann", *there_and_back, "Bob dropped it"]),
    ]


async def test_a_gap_closes_when_the_history_arrives(boss, ann, bob, cy):
    await given(boss, ann, CROWN)
    await hands(ann, cy, CROWN)
    await hands(cy, bob, CROWN)
    await bob.visits(boss)
    assert told(boss) == [
        ("", ["Organiser gave it to Ann"]),
        ("No history here shows how Cy got it", ["Cy gave it to Bob"]),
    ]
    await cy.visits(boss)
    assert told(boss) == [
        ("", ["Organiser gave it to Ann", "Ann gave it to Cy", "Cy gave it to Bob"])
    ]


async def test_a_fork_and_an_earlier_events_staff(boss, ann, bob, cy):
    await given(boss, ann, CROWN)
    await tricks.gives_again_from_a_backup(ann, bob, cy, Lot(CROWN))
    for who in (bob, cy):
        await who.visits(boss)
    fork = [["Ann gave it to Bob"], ["Ann gave it to Cy"]]
    assert told(boss) == [("", ["Organiser gave it to Ann", *fork])]
    sequel = await organising.create(boss.repo, world.PLAN, world.PIN, boss.event)
    for who in (ann, bob, cy):
        await world.check_in(sequel, *who)
    assert told(sequel) == [("", ["Organiser of Thornwood gave it to Ann", *fork])]


async def test_the_export_keeps_text_as_text_and_stops_at_check_out(boss, ann, bob):
    await given(boss, bob, replace(CROWN, name="=1+1"))
    await tricks.writes_a_gain(ann, Lot(GOLD, 5))
    await ann.offers(SWORD)
    await world.scan(boss, *ann)
    await desk.check_out(boss, bob.id, 0, "")
    await bob.visits(boss)
    await tricks.writes_a_gain(bob, Lot(GOLD, 9))
    await world.scan(await organising.create(boss.repo, world.PLAN, world.PIN, boss.event), *bob)
    assert list(reader(exports.possessions(boss).decode("utf-8-sig").splitlines())) == [
        ["Character", "Player", "Ticket", "Thing", "Kind", "Amount", "Unique", "Unverified"],
        ["Ann", "", "", "Gold", "Currency", "15", "", "5"],
        ["Ann", "", "", "Healing potion", "Consumable", "1", "", ""],
        ["Ann", "", "", "Sword", "Weapon", "1", "", ""],
        ["Bob", "", "", "'=1+1", "Thing", "1", "yes", ""],
    ]


async def test_what_a_revoked_device_gave_is_not_blamed_on_the_players_phone(boss, ann, bob):
    lost = await world.enrolled(boss, 2, "Desk 1")
    await enrolment.revoke(boss, lost.key)
    await given(lost, ann, CROWN)
    await giving.take(lost, ann.id, Lot(CROWN))
    await ann.visits(lost)
    await tricks.takes(bob, await tag_of(lost, CROWN))
    for who in (ann, bob):
        await who.visits(boss)
        (gain,) = world.judged(boss, who.id).gains
        assert gain.why == "signed by Desk 1, which is revoked"
    signer = "Desk 1, which is revoked,"
    assert told(boss) == [
        ("", [f"{signer} gave it to Ann", f"{signer} took it from Ann"]),
        ("", [f"{signer} gave it to Bob"]),
    ]
