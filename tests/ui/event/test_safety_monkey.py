import pytest

from tests.app.services.event import safety, world
from tests.ui.monkey import HOME, play_together, seeds
from tests.ui.test_monkey import FAVOUR


@pytest.mark.parametrize("seed", seeds(1))
async def test_staff_tick_note_sign_and_call_the_roll(hand, seed):
    boss = await world.organiser(roster=None)
    await safety.imports(boss)
    desk = await world.enrolled(boss, 12, "Desk")
    organiser = hand(boss.repo, tablet=True)

    def job(*taps):
        return lambda one, _: [(one, HOME, "Thornwood\n", *taps)]

    def by_the_organiser(*taps):
        return lambda *_: [(organiser, HOME, "Thornwood\n", *taps)]

    jobs = (
        job("People", "Sam Lee", "Paid: "),
        job("People", "Ida Berg", "Sign in as crew", "Guest"),
        job("Desk", "Crew and guests", "Sign out"),
        job("People", "Zoë Müller", "Sign in as crew", "Crew"),
        job("People", "Zoë Müller", "Medical and emergency", "Add a note", "Contact"),
        job("Roll call", "Begin a roll call", "Zoë Müller", "Print"),
        by_the_organiser("Who sees medical details", "Desk"),
        by_the_organiser("First aid", "Everyone with", "Zoë Müller"),
        by_the_organiser("More", "Details and ticks", "Under 18", "Who has it"),
    )
    avoid = ("Erase", "Remove", "Revoke")
    done = await play_together([(organiser, hand(desk.repo))], seed, jobs, 30, FAVOUR, avoid)
    assert done["Signed"] and done["double taps"]
