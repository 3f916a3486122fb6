"""Creating an event, or changing its plan."""

from functools import partial
from operator import ne
from typing import Any

import flet as ft
from msgspec.structs import astuple

from app.services import characters
from app.services.errors import Refusal
from app.services.event import organising
from app.services.event.event import Event
from app.services.event.plan import MAX_SESSIONS, Plan
from app.services.event.staff import Staff
from app.services.games import FIRST_GAME, with_sheets
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import view_of
from app.ui.event.pin import ChoosePin
from app.ui.event.staff_screen import clear_above
from app.ui.form import Field, replace
from app.ui.screen import Controls, Screen
from app.ui.shared.event_list import open_event
from app.ui.shared.house import house_controls
from app.ui.shared.panels import AskText
from app.ui.shared.words import counted
from rules.core.fact import checked_name
from rules.core.limits import Limits


class PlanScreen(Screen):
    """With `staff` it changes that event. With `after` it begins from the last one's plan."""

    def __init__(self, app: App, staff: Staff | None = None, after: Event | None = None) -> None:
        super().__init__(app)
        self.staff, self.after = staff, after
        self.plan = Field(Plan("", house=characters.house(app.repo, FIRST_GAME)))
        if staff:
            self.plan.set(staff.event.plan)
        elif after:
            self.plan.set(replace(after.plan, name=""))
        self.game = self.plan.value.game

    def title(self) -> str:
        return "Change the event rules" if self.staff else "A new event"

    def subtitle(self) -> str:
        return f"After {self.after.plan.name}, whose points it trusts" if self.after else ""

    def body(self) -> Controls:
        plan = self.plan.value
        sessions = [
            kit.chip(name, partial(self.drop, name), icon=ft.Icons.CLOSE, name=f"Remove {name}")
            for name in plan.sessions
        ]
        ask = AskText(self.app, "Session", f"Session {len(sessions) + 1}", self.add_session)
        room = len(sessions) < MAX_SESSIONS
        add = kit.chip(
            "Add a session", partial(self.app.open, ask) if room else None, icon=ft.Icons.ADD
        )
        changed = sum(map(ne, astuple(plan.players_house), astuple(type(plan.house)())))
        house = self.plan.part(lambda p: p.house)
        rules = counted(changed, "change") if changed else "As in the rulebook"
        return [
            clear_above(kit.field("Event name", self.plan.part(lambda p: p.name))),
            *self._games(),
            kit.stepper(
                "Starting points",
                house.part(lambda h: h.starting_points),
                hint="Granted at the desk",
            ),
            *self._returning(),
            kit.section("Sessions of play"),
            kit.wrap(*sessions, add),
            kit.item(
                "House rules",
                partial(self.app.open, _Rules(self.app, self.plan)),
                ft.Icons.TUNE,
                rules,
            ),
            *self._gear(),
        ]

    def _games(self) -> Controls:
        """An event keeps its game, and so does one that follows it."""
        games = {id: game.title for id, game in with_sheets().items()}
        if self.staff or self.after or len(games) < 2:
            return []
        return [kit.choice("Game", games, Field(self.game, self.set_game), 2)]

    def set_game(self, game: str) -> None:
        if game != self.game:
            self.game, house = game, characters.house(self.repo, game)
            fresh = replace(self.plan.value, own_weapons=(), own_limits=None)
            self.plan.set(replace(fresh, game=game, house=house))

    def _gear(self) -> Controls:
        plan = self.plan.value
        if (editor := view_of(plan.game).event_gear) is None:
            return []
        weapons, limits = Field(plan.weapons, self.set_weapons), Field(plan.limits, self.set_limits)
        screen = editor(self.app, weapons, limits)
        lines = [", ".join(weapon.name for weapon in plan.weapons), *plan.limits.describe()]
        detail = "\n".join(filter(None, lines))
        return [kit.item(screen.title(), partial(self.app.open, screen), ft.Icons.SHIELD, detail)]

    def set_limits(self, limits: Limits) -> None:
        self.plan.part(lambda p: p.own_limits).set(None if limits == type(limits)() else limits)

    def set_weapons(self, weapons: tuple[Any, ...]) -> None:
        standard = weapons == self.plan.value.rules.standard_weapons()
        self.plan.part(lambda p: p.own_weapons).set(() if standard else weapons)

    def _returning(self) -> Controls:
        """Only an event with an earlier one behind it is likely to meet any."""
        if not (self.after or self.staff):
            return []
        too = self.plan.part(lambda p: p.points_for_returning)
        hint = "Otherwise only new characters get starting points"
        return [kit.switch("Returning characters too", too, hint=hint)]

    def footer(self) -> Controls:
        return [
            kit.primary("Save the event rules" if self.staff else "Create the event", self.save)
        ]

    def add_session(self, name: str) -> None:
        sessions = self.plan.part(lambda p: p.sessions)
        if (name := checked_name(name, "session")) in sessions.value:
            raise Refusal(f"There is already a session called {name}.")
        sessions.set((*sessions.value, name))

    def drop(self, name: str) -> None:
        sessions = self.plan.part(lambda p: p.sessions)
        sessions.set(tuple(each for each in sessions.value if each != name))

    async def save(self) -> None:
        if self.staff:
            await organising.revise(self.staff, self.plan.value)
            self.close()
            self.app.say("Saved. Sync with your staff, and let players scan the event code again.")
        else:
            organising.check(self.repo, self.plan.value)
            self.app.open(ChoosePin(self.app, self.plan.value.name, self.create))

    async def create(self, pin: str) -> None:
        open_event(self.app, await organising.create(self.repo, self.plan.value, pin, self.after))


class _Rules(Screen):
    def __init__(self, app: App, plan: Field[Plan]) -> None:
        super().__init__(app)
        self.plan = plan

    def title(self) -> str:
        return "House rules"

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    def body(self) -> Controls:
        return house_controls(self.plan.part(lambda p: p.house))
