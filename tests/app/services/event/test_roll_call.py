import pytest

from app.services import corrections
from app.services.errors import Refusal
from app.services.event import crew, desk, erasure, roll_call
from app.services.event.safety_records import Capacity
from app.services.event.staff_records import Presence
from tests.app.services.event import world
from tests.app.services.event.safety import person
from tests.app.services.event.world import enrolled, organiser, synced
from tests.fakes import Clock

MINUTE = 60


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def staff(clock):
    """The organiser and a gate, with Zoë in play, a cook and a guest."""
    boss = await organiser(clock=clock)
    await world.check_in(boss, *await world.player(boss, 10, clock=clock))
    await crew.add(boss, "Bo Ek", Capacity.CREW)
    await crew.add(boss, "Ida Berg", Capacity.GUEST)
    return boss, await enrolled(boss, 2, "Gate", clock)


def newest(staff):
    return roll_call.calls(staff)[0]


def missing(staff, call=None):
    return sorted(each.name for each in roll_call.tally(staff, call or newest(staff)).missing)


async def begins(staff, *names):
    await roll_call.begin(staff)
    for name in names:
        await roll_call.tick(staff, newest(staff), person(staff, name).id)


async def signs(staff, name, here):
    return await crew.sign(staff, person(staff, name), Capacity.CREW, here)


async def test_crew_sign_in_and_out_from_the_roster_or_not(staff):
    boss, _ = staff
    await signs(boss, "Vex", True)
    action = await signs(boss, "Bo", False)
    assert (boss.records.counts[Presence.IN], boss.records.counts[Presence.OUT]) == (3, 1)
    await corrections.undo(boss.repo, boss.records_id, action)
    assert (await world.reopened(boss)).records.counts[Presence.IN] == 4
    with pytest.raises(Refusal, match="in play as Grim"):
        await signs(boss, "Zoë", False)
    await erasure.erase(boss, [person(boss, "Ida").id])
    assert b"Ida" not in await world.stored_bodies(boss)


async def test_someone_who_left_by_one_gate_and_came_back_by_another_is_on_site(staff, clock):
    boss, gate = staff
    for here in (False, True, False):
        await signs(boss, "Bo", here)
    clock.now += 60 * MINUTE
    await signs(gate, "Bo", True)
    await synced(boss, gate)
    assert person(boss, "Bo").presence is person(gate, "Bo").presence is Presence.IN
    clock.now -= 600 * MINUTE
    await signs(boss, "Bo", False)
    assert person(boss, "Bo").presence is Presence.OUT


async def test_roll_calls_begun_apart_are_one(staff, clock):
    boss, gate = staff
    await begins(boss, "Zoë")
    clock.now += 5 * MINUTE
    await begins(gate, "Zoë", "Bo")
    await synced(boss, gate)
    assert missing(boss) == missing(gate) == ["Ida Berg"]
    assert roll_call.tally(boss, newest(boss)).accounted == 2


async def test_the_ticks_of_a_drill_do_not_count_in_the_alarm_that_follows(staff, clock):
    boss, gate = staff
    await begins(boss, "Zoë", "Bo", "Ida")
    clock.now += 9 * MINUTE
    await begins(gate, "Bo")
    await begins(boss)
    await synced(boss, gate)
    (alarm,) = roll_call.under_way(gate)
    assert missing(gate, alarm) == ["Ida Berg", "Zoë Müller"]
    clock.now += 11 * MINUTE
    assert roll_call.under_way(gate) == []


async def test_those_begun_far_apart_stay_apart_until_staff_join_them(staff, clock):
    boss, gate = staff
    await begins(boss, "Zoë")
    clock.now += 60 * MINUTE
    await begins(gate, "Bo")
    await synced(boss, gate)
    one, other = roll_call.calls(boss)
    assert roll_call.may_join(boss, one, other)
    await roll_call.join(boss, one, other)
    assert missing(boss) == ["Ida Berg"]


async def test_ending_ones_own_part_does_not_end_the_others(staff, clock):
    boss, gate = staff
    await begins(boss)
    await begins(gate)
    await roll_call.end(gate, newest(gate))
    await synced(boss, gate)
    assert not newest(boss).ended
    await roll_call.end(boss, newest(boss))
    clock.now += MINUTE
    await signs(boss, "Vex", True)
    assert (bool(newest(boss).ended), len(missing(boss))) == (True, 3)


async def test_a_character_that_another_desk_let_in_is_its_player_after_a_sync(staff):
    boss, gate = staff
    repo, id = await world.player(boss, 11, "Vex")
    await world.check_in(boss, repo, id)
    await begins(gate)
    await roll_call.tick(gate, newest(gate), id, "Vex")
    assert roll_call.tally(gate, newest(gate)).names == {id: "Vex"}
    await synced(boss, gate)
    assert [each.name for each in roll_call.tally(gate, newest(gate)).present] == ["Sam Lee"]
    assert roll_call.ticks_of(gate, newest(gate), person(gate, "Vex").id)


async def test_a_tick_taken_back_on_one_device_stands_if_another_saw_them(staff):
    boss, gate = staff
    await begins(boss, "Bo", "Ida")
    await begins(gate, "Bo")
    for ticks in roll_call.tally(boss, newest(boss)).present.values():
        await roll_call.untick(boss, ticks)
    await synced(boss, gate)
    assert missing(boss) == ["Ida Berg", "Zoë Müller"]


async def test_last_seen_is_the_last_that_staff_had_to_do_with_them(staff, clock):
    boss, gate = staff

    def seen(name):
        sighting = roll_call.last_seen(boss, person(boss, name))
        return sighting.what, sighting.action.role.name

    repo, id = await world.player(boss, 11, "Vex", clock)
    await world.check_in(boss, repo, id)
    assert (seen("Vex"), seen("Bo")) == (("Checked in", "Organiser"), ("Signed in", "Organiser"))
    clock.now += MINUTE
    await world.award(gate, repo, id, 1)
    await begins(gate, "Bo")
    await synced(boss, gate)
    assert (seen("Vex"), seen("Bo")) == (("Ruling", "Gate"), ("Roll call", "Gate"))
    await desk.check_out(boss, id, 0, "")
    assert "Sam Lee" not in missing(boss)
