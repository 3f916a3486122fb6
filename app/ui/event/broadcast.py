"""One code for a crowd."""

from functools import partial

import flet as ft

from app.services.character import Blast
from app.services.event import grants
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import view_of
from app.ui.event import conditions
from app.ui.event.awarding import PointsPanel, audience, show_grant
from app.ui.event.catalogue.giving import broadcast_item
from app.ui.event.pocket.announcements import Announcements
from app.ui.event.staff_screen import StaffScreen, clear_above, effect_words
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.panels import Menu, Option
from app.ui.shared.words import ago
from app.ui.theme import Tone

_EARLIER = 12


class Broadcasts(StaffScreen):
    def title(self) -> str:
        return "Broadcast"

    def body(self) -> Controls:
        app, award = self.app, self.staff.event.plan.rules.points
        hints = view_of(self.game).hints
        points = PointsPanel(
            app, "Points for all", award, 1, lambda n, why: self.announce(award(n, why))
        )
        blast = partial(app.open, _BlastPanel(app, self.staff))
        items = [
            kit.item(
                "An announcement",
                lambda: app.open(Announcements(app, self.staff)),
                ft.Icons.CAMPAIGN,
                "A few words for everyone",
            ),
            kit.item("A new session", self.session, ft.Icons.WB_TWILIGHT, hints.session),
            kit.item(
                "Points for all",
                partial(app.open, points),
                ft.Icons.TOLL,
                "Signed, so they are verified",
            ),
            *broadcast_item(app, self.staff),
            *conditions.broadcast_items(app, self.staff),
            kit.item("A blast", blast, ft.Icons.BOLT, hints.blast, tone=Tone.DANGER),
        ]
        return [kit.column(*items, spacing=6)]

    def side(self) -> Controls:
        items = [
            kit.item(
                effect_words(offer.effect),
                partial(show_grant, self.app, offer),
                ft.Icons.REDEEM if offer.grant.audience else ft.Icons.QR_CODE_2,
                f"For {audience(self.repo, offer)} · {offer.role}, {ago(time, self.repo.now())}",
            )
            for time, offer in grants.announced(self.staff)[:_EARLIER]
        ]
        return [kit.section("Show again"), kit.column(*items, spacing=6)] if items else []

    async def session(self) -> None:
        plan = self.staff.event.plan
        names, began = plan.sessions, plan.rules.session
        if not names:
            await self.announce(began())
            return
        now = self.repo.now()
        begun = {o.effect: f"Began {ago(time, now)}" for time, o in grants.announced(self.staff)}
        options = [
            Option(each.name, partial(self.announce, each), None, begun.get(each, ""))
            for each in map(began, names)
        ]
        options.append(Option("An extra session", partial(self.announce, began()), ft.Icons.ADD))
        self.app.open(Menu(self.app, "Which session begins?", options))

    async def announce(self, effect: grants.Effect) -> None:
        show_grant(self.app, await grants.announce(self.staff, effect))


class _BlastPanel(StaffScreen):
    panel = True

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.damage, self.source = Field(3), Field("Blast")

    def title(self) -> str:
        return "A blast"

    def body(self) -> Controls:
        return [
            kit.stepper("Damage", self.damage, 1, hint=view_of(self.game).hints.damage),
            clear_above(kit.field("From", self.source)),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Show code", partial(self.finish, self.announce), tone=Tone.DANGER)]

    async def announce(self) -> None:
        blast = Blast(self.damage.value, self.source.value.strip() or "Blast")
        show_grant(self.app, await grants.announce(self.staff, blast))
