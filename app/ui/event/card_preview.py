"""A printed card, read by the ordinary Scan button."""

from functools import partial

from app.services.event import cards, visits
from app.services.event.staff import Staff, staff_roles
from app.services.payloads import CodeKind
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import view_of
from app.ui.event.visit import VisitScreen
from app.ui.screen import Controls, Screen


class CardPreview(Screen):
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
            why = "Only the event's staff can use a card. The desk can put it on your phone."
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
