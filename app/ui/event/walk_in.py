"""Building a character at the desk, for someone who brought none."""

from app.services.event import desk
from app.services.event.staff import Staff
from app.services.event.staff_records import Details, Person
from app.ui.app import App
from app.ui.character.create import Draft, NewCharacter
from app.ui.shared.panels import AskText
from rules.bapa.sheet import CharacterClass


class WalkIn:
    def __init__(self, app: App, staff: Staff, person: Person | None) -> None:
        self.app, self.staff, self.person = app, staff, person
        self.details = person.details if person else Details()
        self.below = app.top

    def begin(self) -> None:
        self.below = self.app.top
        if self.person:
            self.build(self.details.player)
        else:
            self.app.open(AskText(self.app, "Player's name", "", self.build))

    def build(self, player: str) -> None:
        if not self.person:
            self.details = Details(player)
        classes = {each.label: each for each in CharacterClass}
        chosen = classes.get(self.details.character_class, CharacterClass.WARRIOR)
        self.app.open(NewCharacter(self.app, Draft(self.details.character, chosen), self.create))

    async def create(self, draft: Draft) -> None:
        from app.ui.event.person import PersonScreen

        app, staff = self.app, self.staff
        creation = draft.creation(staff.event.plan.players_house)
        desk_action = await desk.walk_in(staff, creation, self.person or self.details)
        app.close(app.stack[app.stack.index(self.below) + 1])
        if not isinstance(self.below, PersonScreen):
            app.open(PersonScreen(app, staff, staff.records.players[desk_action.character_id].id))
        app.say("Checked in. Print their card, or put the character on their phone.")
