"""How the app shows BAPA's characters, to their players and to staff."""

from collections.abc import Sequence
from functools import partial

from app.ui import kit
from app.ui.app import App
from app.ui.bapa import sheet
from app.ui.bapa.character import create, menu, parts
from app.ui.bapa.character.event_gear import EventGear
from app.ui.bapa.character.health import HitPanel, open_health, revive
from app.ui.bapa.character.session import Session
from app.ui.character.view import Hints, SheetView
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.panels import Menu, Option
from app.ui.theme import Tone
from rules.bapa.facts import Restored
from rules.bapa.monsters import Monster
from rules.bapa.sheet import Trait, Weapon


def _staff_buttons(session: Session) -> Controls:
    if session.sheet.incapacitated:
        mend = kit.button("Revive", partial(revive, session))
    else:
        mend = kit.button("Heal", partial(open_health, session))
    restore = partial(_restore_a_trait, session) if session.sheet.sacrificed else None
    return [
        kit.button("Wound", lambda: session.app.open(HitPanel(session)), tone=Tone.DANGER),
        mend,
        kit.button("Trait", restore, name="Restore a Trait"),
    ]


def _restore_a_trait(session: Session) -> None:
    async def restore(trait: Trait) -> None:
        await session.act(lambda _: Restored(trait))

    gone = (trait for trait in session.sheet.traits if trait.id in session.sheet.sacrificed)
    options = [Option(trait.name, partial(restore, trait)) for trait in gone]
    session.app.open(Menu(session.app, "Restore a Trait", options))


def _monster_form(app: App, weapons: Sequence[Weapon], form: Field[Monster]) -> Controls:
    from app.ui.bapa.npc import monster_form  # a player's sheet starts quicker without it

    return monster_form(app, weapons, form)


VIEW = SheetView(
    create=create.first_step,
    sections=sheet.sections,
    buttons=sheet.buttons,
    likely=sheet.likely,
    summary=parts.summary_card,
    values=parts.values,
    monster_form=_monster_form,
    menu=menu.options,
    staff_buttons=_staff_buttons,
    event_gear=EventGear,
    hints=Hints(
        sheet="Tests, raises and gear",
        session=menu.SESSION_HINT,
        blast="Armour and points still count",
        damage="Before armour",
    ),
)
