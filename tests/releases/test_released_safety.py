"""Medical details, crew and roll calls, where a staff device still has the last release."""

from app.paperwork.roster.column_uses import Use
from app.services.event import crew, erasure, medical, roll_call
from app.services.event.safety_records import Capacity
from app.services.event.staff import staff_roles
from tests.app.services.event import safety
from tests.releases.test_released_staff import file_sync


def stored(phone):
    return b"".join(phone.disk().values())


async def pass_on(giver, taker):
    await file_sync(giver, taker)
    await taker.tap("Accept")
    while "Thornwood\n" not in taker.text() or "\nFlags\n" not in taker.text():
        await taker.tap("Done" if "\nDone" in taker.text() else "Back")


async def test_it_passes_them_on_unread_and_erases_them(staff, updated):
    boss, aid, desk = await updated(staff[0], 1), await updated(staff[1], 2), staff[2]
    ours, theirs = (staff_roles(phone.repo)[0] for phone in (boss, aid))
    await safety.imports(ours, choices={"Camp": Use.DETAIL})
    await medical.permit(ours, theirs.key, True)
    await crew.add(ours, "Bo Ek", Capacity.CREW)
    await roll_call.begin(ours)
    await pass_on(boss, desk)
    desk.see("Nothing to settle")
    assert (b"South" in stored(desk), b"07700" in stored(desk)) == (True, False)
    await pass_on(desk, aid)
    assert "Kim 07700 900456" in safety.notes(theirs, "Vex")
    (call,) = roll_call.calls(theirs)
    assert [each.name for each in roll_call.tally(theirs, call).missing] == ["Bo Ek"]
    await erasure.erase_everyone(ours)
    await pass_on(boss, desk)
    assert (b"South" in stored(desk), b"Bo Ek" in stored(desk)) == (False, False)


async def test_an_organiser_who_has_not_updated_erases_what_a_newer_desk_kept(staff, updated):
    boss, desk = staff[0], await updated(staff[2], 2)
    await safety.imports(staff_roles(desk.repo)[0], choices={"Camp": Use.DETAIL})
    await pass_on(desk, boss)
    await boss.tap("More", "Erase everyone's details", "Erase for good", "Back")
    assert b"South" in stored(boss)
    await pass_on(boss, desk)
    await pass_on(desk, boss)
    assert b"South" not in stored(boss)
