"""A referee with one character: rule, and show the player the result."""

from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.services.event import desk, grants, people, refereeing, verdict, visits
from app.services.event.staff import Staff
from app.services.event.visits import Visit
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.character.view import sheet_card, view_of
from app.ui.event import verdict as views
from app.ui.event.awarding import PointsPanel, quick_awards, show_grant
from app.ui.event.catalogue.giving import give_at_visit, has_things
from app.ui.event.catalogue.holdings import holdings_item
from app.ui.event.medical_page import medical_action
from app.ui.event.pocket.handouts import new_handout
from app.ui.event.pocket.older_phones import cannot_be_told
from app.ui.event.ruling_code import RulingCode
from app.ui.event.staff_screen import effect_words
from app.ui.event.visit_conditions import VisitConditions
from app.ui.screen import Controls
from app.ui.shared.exchanges import ask_for_more
from app.ui.shared.other_releases import who_must_update
from app.ui.shared.panels import AskText, Menu, Option
from app.ui.shared.words import ago
from app.ui.theme import Tone
from rules.core.fact import MAX_NOTE
from rules.core.sheet import AnySheet, Points, SheetHouse

_BROADCASTS = 12


class VisitScreen(CharacterScreen[AnySheet, SheetHouse]):
    def __init__(self, app: App, staff: Staff, visit: Visit) -> None:
        id = visit.character_id
        super().__init__(CharacterSession(app, id, partial(refereeing.act, staff, id)))
        self.staff, self.visit = staff, visit
        self.conditions = VisitConditions(self.session, staff, visit)
        self._prepared = False

    async def shown(self) -> None:
        if not self._prepared:
            self._prepared = True
            await visits.prepare(self.staff, self.visit)

    def title(self) -> str:
        return self.sheet.name

    def subtitle(self) -> str:
        player = self.staff.records.players.get(self.session.id)
        if player is None:
            staff, character = self.staff, self.session.character
            if desk.is_in(staff, character) or desk.only_on_card(staff, character):
                return "In play"
            if character.glance:
                return "Seen at a glance"
            return "Checked out" if desk.approvals(staff, character) else "Not checked in"
        return " · ".join(filter(None, (player.details.player, player.presence.value)))

    def actions(self) -> Controls:
        history = partial(self.app.open, to.CharacterHistory(self.session.id))
        player = self.staff.records.players.get(self.session.id)
        return [
            *medical_action(self.app, self.staff, player, self.session.id),
            kit.icon_button("History", ft.Icons.HISTORY, history),
            kit.icon_button("More", ft.Icons.MORE_VERT, self.more),
        ]

    def body(self) -> Controls:
        app, staff, character = self.app, self.staff, self.session.character
        visit = self.visit
        judged = verdict.with_records(staff, character, visit.rolled_back)
        state = kit.card(
            *views.rollback(app, visit, judged),
            *([] if visit.rolled_back else views.freshness(app, visit)),
            *views.faults(app, staff, character.id, judged),
            spacing=8,
        )
        summary = sheet_card(self.game, character.sheet, self.conditions.row())
        doubtful = judged.glance and (judged.glance.unverified or judged.glance.flags)
        return [summary, state] if judged.clean and not doubtful else [state, summary]

    def side(self) -> Controls:
        player = self.staff.records.players.get(self.session.id)
        notes = views.remarks(
            self.app, self.staff, self.session.id, *([player.id] if player else [])
        )
        return [
            *notes,
            *holdings_item(self, self.staff, self.visit),
            *views.differences(self.app, self.visit),
            *who_must_update(self.visit.edition),
            *cannot_be_told(self.staff, self.visit),
        ]

    def footer(self) -> Controls:
        awards = quick_awards(self.session.character.rules.points, self.award_and_show)
        awards.append(kit.button("Award", partial(self.points, 1)))
        buttons = [
            kit.button("Dock", partial(self.points, -1)),
            kit.button("Note", self.note),
        ]
        if self.sheet.dead:
            buttons.append(self.conditions.overrule_button())
        else:
            buttons += view_of(self.game).staff_buttons(self.session)
        if has_things(self.staff):
            give = partial(give_at_visit, self.app, self.staff, self.visit, self.close)
            buttons.append(kit.button("Give", give, tone=Tone.ACCENT))
        if self.visit.printed:
            last = kit.primary("Done", self.close)
        else:
            last = kit.primary("Show result", self.show, ft.Icons.QR_CODE_2)
        rows = kit.evenly(*awards, spacing=6), kit.grid(buttons, 3, 6)
        return [kit.column(*rows, spacing=6), last]

    def award_and_show(self, amount: int) -> None:
        """For the usual meeting, where one award is all."""
        session, points = self.session, self.session.character.rules.points
        if self.visit.printed:
            self.points(1, amount)
            return

        async def give(amount: int, reason: str) -> None:
            rule = partial(points.award, amount=amount, reason=reason, house=session.house)
            self.show(await refereeing.act(self.staff, session.id, rule))
            self.app.buzz()

        self.app.open(PointsPanel(self.app, "Award and show", points, 1, give, amount))

    def points(self, sign: int, amount: int = 1) -> None:
        session, points = self.session, self.session.character.rules.points

        def dock(now: AnySheet, amount: int, reason: str) -> list[Points]:
            if amount > now.points:
                held = f"{now.name} has {now.points} {points.unit}"
                raise Refusal(f"{held}. You cannot dock more than that.")
            return points.spend(now, amount, reason)

        async def give(amount: int, reason: str) -> None:
            if amount < 0:
                await session.act(lambda now: dock(now, -amount, reason))
            else:
                await session.act(lambda now: points.award(now, amount, reason, session.house))

        title = "Award" if sign > 0 else "Dock"
        self.app.open(PointsPanel(self.app, title, points, sign, give, amount))

    def note(self) -> None:
        async def keep(text: str) -> None:
            action = await people.remark(self.staff, self.session.id, text)
            self.app.did("Noted, for staff only", self.staff.records_id, action)

        self.app.open(AskText(self.app, "Staff note", "", keep, MAX_NOTE))

    def more(self) -> None:
        app, id, character = self.app, self.session.id, self.session.character
        options = [
            Option(
                "Open the sheet",
                partial(app.open, to.Sheet(id)),
                ft.Icons.PERSON,
                view_of(self.game).hints.sheet,
            ),
            Option(
                "Award by code",
                self.award_by_code,
                ft.Icons.REDEEM,
                "A code that only this character can take",
            ),
        ]
        write = partial(new_handout, app, self.staff, id)
        options.append(Option("Write them a handout", write, ft.Icons.DESCRIPTION))
        options += self.conditions.options()
        if request := visits.history_wanted(self.staff, self.visit):
            ask = partial(app.replace, self, ask_for_more(request, back=True))
            options.append(Option("Get the history", ask, ft.Icons.HISTORY, "To check the sheet"))
        missed = [
            Option(
                effect_words(offer.effect),
                partial(self.catch_up, offer),
                ft.Icons.CAMPAIGN,
                self._whether_taken(time),
            )
            for time, offer in grants.announced(self.staff)
            if offer.is_for(character) and not offer.taken_by(character)
            if not (character.glance and character.glance.reach.lists(offer.grant.id))
        ]
        app.open(Menu(app, self.sheet.name, options + missed[:_BROADCASTS]))

    def _whether_taken(self, announced: int) -> str:
        """Only a phone can say that it lacks a broadcast, and only as of its scan."""
        when = f"Broadcast {ago(announced, self.repo.now())}"
        if self.session.character.history.stand_in:
            return f"{when}. Their card may include it already"
        if self.visit.theirs is None or self.session.character.glance:
            return f"{when}. They may have taken it. It counts once"
        return f"{when}. Not on their phone when scanned"

    def award_by_code(self) -> None:
        points = self.session.character.rules.points

        async def announce(amount: int, reason: str) -> None:
            offer = await grants.announce(self.staff, points(amount, reason), self.session.id)
            show_grant(self.app, offer)

        self.app.open(PointsPanel(self.app, f"Award to {self.sheet.name}", points, 1, announce))

    async def catch_up(self, offer: grants.Offer) -> None:
        await grants.take(self.repo, offer, [(self.session.id, 0)], self.staff)
        self.app.did(effect_words(offer.effect), self.session.id, offer.grant.id)

    def show(self, award: bytes = b"") -> None:
        self.app.open(RulingCode(self.app, self.staff, self.visit, self.close, award))
