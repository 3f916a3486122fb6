"""Building a character at the desk, for someone who brought none."""

from collections.abc import Callable, Sequence
from functools import partial

from app.services.event import desk
from app.services.event.staff_records import Details, Person
from app.ui.character.view import Brief, view_of
from app.ui.event.staff_screen import StaffScreen
from app.ui.shared.panels import AskText
from rules.core.fact import Fact


def begin_walk_in(
    below: StaffScreen, person: Person | None, then: Callable[[bytes], None] = lambda _: None
) -> None:
    """It ends back on `below`, and `then` is given the person's id."""
    app, staff = below.app, below.staff

    def build(details: Details) -> None:
        plan = staff.event.plan
        done = partial(create, details)
        brief = Brief(
            plan.players_house, done, details.character, details.character_class, plan.limits
        )
        app.open(view_of(plan.game).create(app, brief))

    async def create(details: Details, creation: Sequence[Fact]) -> None:
        desk_action = await desk.walk_in(staff, creation, person or details)
        app.close(app.stack[app.stack.index(below) + 1])
        then(staff.records.players[desk_action.character_id].id)
        app.say("Checked in. Print their card, or put the character on their phone.")

    if person:
        build(person.details)
    else:
        app.open(AskText(app, "Player's name", "", lambda player: build(Details(player))))
