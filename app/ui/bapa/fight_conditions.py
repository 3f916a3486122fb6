"""The conditions on a fighter's sheet, which change their Test Values."""

from functools import partial

import flet as ft

from app.services.event.things import catalogue
from app.ui import destinations as to
from app.ui import kit
from app.ui.bapa.fight_actions import FighterPatient, Session
from app.ui.screen import Controls
from app.ui.shared.conditions import label
from app.ui.shared.staff_at_hand import staff_at_hand
from rules.bapa.state import Fighter
from rules.core.conditions import afflict, conditions_of, cure
from rules.core.effects import Effect
from rules.core.sheet import ELLIPSIS
from rules.core.things import Condition


def chips(session: Session, fighter: Fighter) -> Controls:
    """A tap cures one, unless a glance cut its name, or it is on a duellist's own phone."""
    patient = FighterPatient(session, fighter.id)

    async def end(name: str) -> None:
        await patient.act(lambda sheet: cure(sheet, name))

    def chip(effect: Effect) -> ft.Control:
        fixed = ELLIPSIS in effect.name or fighter.stats.guest
        return kit.chip(label(effect), None if fixed else partial(end, effect.name), True)

    return list(map(chip, conditions_of(patient.sheet)))


def chooser(session: Session, fighter: Fighter) -> to.ChooseCondition | None:
    """For staff whose event has conditions in its catalogue."""
    staff = staff_at_hand(session.app, session.tracker.id)
    if staff is None or staff.locked or not catalogue.conditions(staff):
        return None

    async def give(condition: Condition) -> None:
        now = int(session.app.repo.now())
        await FighterPatient(session, fighter.id).act(lambda sheet: afflict(sheet, condition, now))

    return to.ChooseCondition(staff, fighter.name, give)
