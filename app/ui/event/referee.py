"""A referee's one screen: scan, search, fight, test, award and broadcast."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.services import fights, streams
from app.services.event import pin
from app.services.event.staff import Staff, player_names
from app.services.event.staff_records import Person
from app.services.event.visits import Visit
from app.services.repository import Listed
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.broadcast import Broadcasts
from app.ui.event.catalogue.giving import party_button
from app.ui.event.party import PartyScreen, point_buttons
from app.ui.event.person import PersonScreen
from app.ui.event.staff_scanner import StaffScanner
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.visit import VisitScreen
from app.ui.screen import Controls, Running
from app.ui.shared.character_list import character_item
from app.ui.shared.fight_list import fight_item
from app.ui.shared.panels import Option
from app.ui.shared.people_list import PickPerson
from rules.core.sheet import level_and_class

_FIGHTS = 2
_SEEN = 4


class RefereeScreen(StaffScreen):
    awake = True

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.scanner = StaffScanner(self, self.visited, self.found, plays=True)
        self.on_key = self.scanner.on_key

    def running(self) -> Sequence[Running]:
        return [self.scanner.inputs.camera]

    def title(self) -> str:
        return "Referee"

    def subtitle(self) -> str:
        return f"{self.staff.member.name} · {self.staff.event.plan.name}"

    def actions(self) -> Controls:
        return [kit.icon_button("Lock", ft.Icons.LOCK, partial(pin.lock, self.repo))]

    def body(self) -> Controls:
        height = max(180, min(self.app.height - (340 if self.app.wide else 410), 440))
        prompt = kit.small("Scan a player's phone or card.", centred=True)
        camera = kit.column(*self.scanner.inputs.viewfinder(height), prompt, spacing=4)
        return [self.scanner.search(unlisted=True), camera]

    def side(self) -> Controls:
        inputs, lists = self.scanner.inputs, [*self._fights(), *self._seen()]
        other = inputs.other_inputs()
        return [other, *lists] if inputs.camera.problem else [*lists, other]

    def _listed(self) -> list[Listed[fights.FightSummary]]:
        return [each for each in fights.listed(self.repo) if each.summary.game == self.game]

    def _fights(self) -> Controls:
        listed = self._listed()
        begun = [each for each in listed if each.summary.fighters and not each.summary.result]
        items = [fight_item(self.app, each, name_game=False) for each in begun[:_FIGHTS]]
        if sum(bool(each.summary.fighters) for each in listed) > len(items):
            items.append(kit.button("All fights", partial(self.app.open, to.Game(self.game))))
        return [kit.column(*items, spacing=6)] if items else []

    def _seen(self) -> Controls:
        held = self.staff.characters()
        items = [
            character_item(c.summary, partial(self.visited, Visit(c.id))) for c in held[:_SEEN]
        ]
        if len(held) > _SEEN:
            items.append(kit.button(f"All characters ({len(held):,})", self.everyone))
        return [kit.column(kit.section("Latest characters"), *items, spacing=6)] if items else []

    def footer(self) -> Controls:
        app, staff = self.app, self.staff
        jobs = [
            kit.button("New fight", self.new_fight, ft.Icons.SPORTS_KABADDI),
            kit.button("Test", partial(app.open, to.QuickTest(self.game)), ft.Icons.CASINO),
            kit.button("Award several", self.award_several, ft.Icons.TOLL),
            kit.button("Broadcast", lambda: app.open(Broadcasts(app, staff)), ft.Icons.CAMPAIGN),
        ]
        return [kit.grid(jobs, 2, 6)]

    def award_several(self) -> None:
        def buttons(party: PartyScreen) -> Controls:
            return [*party_button(party), *point_buttons(party)]

        self.app.open(PartyScreen(self.app, self.staff, "Award several", buttons))

    async def new_fight(self) -> None:
        # One that nobody joined will do, so that a stray tap leaves no litter.
        empty = [c.id for c in self._listed() if not (c.summary.fighters or c.summary.result)]
        fight_id = empty[0] if empty else await fights.new(self.repo, self.game)
        self.app.open(to.ScanIntoFight(fight_id))

    def everyone(self) -> None:
        """With those who are not on this device's roster, such as one only seen at a glance."""
        players = player_names(self.repo)
        people = [
            Option(
                c.summary.name,
                partial(self.visited, Visit(c.id)),
                detail=level_and_class(c.summary),
                keywords=players.get(c.id, ""),
            )
            for c in self.staff.characters()
        ]
        self.app.open(PickPerson(self.app, "Characters", people))

    def found(self, person: Person) -> None:
        """Crew have no character, and may still need first aid."""
        if held := [id for id in person.characters if streams.is_held(self.repo, id)]:
            self.visited(Visit(held[-1]))
        else:
            self.app.open(PersonScreen(self.app, self.staff, person.id))
            self.app.say(f"This device has no character of {person.name}. Scan it, or sync.")

    def visited(self, visit: Visit) -> None:
        self.app.open(VisitScreen(self.app, self.staff, visit))
