"""What a referee does about one character's conditions, and about its death."""

from functools import partial
from typing import Any

import flet as ft

from app.release import FIRST_EDITION
from app.services import deaths
from app.services.event.staff import Staff
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.character.conditions import condition_row
from app.ui.character.session import CharacterSession
from app.ui.event.conditions import give_a_condition
from app.ui.screen import Controls
from app.ui.shared.panels import Option
from app.ui.theme import Tone
from rules.core.conditions import afflict
from rules.core.sheet import AnySheet
from rules.core.things import Condition

_TOO_OLD = "Their Tabard is too old to show this, so tell them."


class VisitConditions:
    def __init__(
        self, session: CharacterSession[AnySheet, Any], staff: Staff, visit: Visit
    ) -> None:
        self._session, self._staff = session, staff
        self._act = partial(session.act, also=_TOO_OLD if visit.edition == FIRST_EDITION else "")

    def row(self) -> Controls:
        return condition_row(self._session, self._choose)

    def overrule_button(self) -> ft.Control:
        overrule = partial(self._act, partial(deaths.overrule, self._session.character))
        return kit.button("Overrule", overrule, tone=Tone.GOOD, name="Overrule the death")

    def options(self) -> list[Option]:
        character = self._session.character
        options = [Option("Give a condition", self._choose, ft.Icons.CORONAVIRUS)]
        if not (character.sheet.dead or character.monster):
            kill = partial(self._act, partial(deaths.declare_dead, character, self._session.house))
            options.append(Option("Declare dead", kill, ft.Icons.HEART_BROKEN, tone=Tone.DANGER))
        return options

    def _choose(self) -> None:
        app, title = self._session.app, f"A condition for {self._session.sheet.name}"
        app.open(give_a_condition(app, self._staff, title, "Give it", self._give))

    async def _give(self, condition: Condition) -> None:
        now = int(self._staff.repo.now())
        await self._act(lambda sheet: afflict(sheet, condition, now))
