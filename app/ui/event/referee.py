"""How a referee reaches a character: by a phone, a card or a name."""

from collections.abc import Sequence
from functools import partial

from app.services import streams
from app.services.errors import Refusal
from app.services.event import cards, visits
from app.services.event.staff import Staff, staff_roles
from app.services.event.staff_records import Person
from app.services.event.visits import Visit
from app.services.payloads import CodeKind
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import view_of
from app.ui.event.party import PartyAward
from app.ui.event.staff_scanner import StaffScanner
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.visit import VisitScreen
from app.ui.screen import Controls, Running, Screen


class RefereeScanner(StaffScreen):
    awake = True

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.scanner = StaffScanner(self, self.visited, self.found)
        self.on_key = self.scanner.on_key

    def running(self) -> Sequence[Running]:
        return [self.scanner.inputs.camera]

    def title(self) -> str:
        return "Referee"

    def subtitle(self) -> str:
        return f"{self.staff.member.name} · {self.staff.event.plan.name}"

    def body(self) -> Controls:
        height = max(180, min(self.app.width - 24, self.app.height - 320, 440))
        prompt = kit.text("Scan a player's phone or card.", centred=True)
        return [self.scanner.search(), kit.column(*self.scanner.inputs.viewfinder(height)), prompt]

    def footer(self) -> Controls:
        several = kit.button(
            "Award several", lambda: self.app.open(PartyAward(self.app, self.staff))
        )
        return [several, self.scanner.inputs.other_inputs()]

    def visited(self, visit: Visit) -> None:
        self.app.open(VisitScreen(self.app, self.staff, visit))

    def found(self, person: Person) -> None:
        held = [id for id in person.characters if streams.is_held(self.repo, id)]
        if not held:
            raise Refusal(f"This device has no character of {person.name}. Scan it, or sync.")
        self.visited(Visit(held[-1]))


class CardPreview(Screen):
    """A card read by the ordinary Scan button."""

    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.code, self.card = body, cards.read(app.repo, body)
        self.staff = next(
            (s for s in staff_roles(app.repo) if s.event.trusts(self.card.event)), None
        )

    def title(self) -> str:
        return "A printed card"

    def body(self) -> Controls:
        controls = [view_of(self.card.game).summary(self.card.sheet)]
        if self.staff is None:
            why = "Only the event's staff can run a card. The desk can put it on your phone."
            controls.append(kit.banner(why))
        return controls

    def footer(self) -> Controls:
        if self.staff is None:
            return [kit.primary("Done", self.close)]
        accept = kit.primary("Accept", partial(self.accept, self.staff))
        return [kit.evenly(kit.button("Cancel", self.close), accept)]

    async def accept(self, staff: Staff) -> None:
        visit = await visits.scanned(staff, CodeKind.CARD, self.code)
        self.app.replace(self, VisitScreen(self.app, staff, visit))
