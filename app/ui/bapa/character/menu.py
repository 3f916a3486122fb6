"""The menu of a BAPA character."""

from functools import partial

import flet as ft

from app.services import characters, new_characters
from app.services.errors import Refusal
from app.ui import destinations as to
from app.ui.bapa.character.class_icons import CLASS_ICONS
from app.ui.bapa.character.health import open_health
from app.ui.bapa.character.session import Session
from app.ui.character.view import UsualOptions
from app.ui.shared.panels import AskText, Menu, Option
from rules.bapa import facts
from rules.bapa.building import cloned
from rules.bapa.sheet import CharacterClass
from rules.core.fact import checked_name

SESSION_HINT = "Sacrificed Traits return"


def options(session: Session, usual: UsualOptions) -> list[Option]:
    app, sheet = session.app, session.sheet
    rename = AskText(app, "Character's name", sheet.name, partial(_rename, session))
    begin = partial(session.act, lambda _: facts.SessionBegan())
    heal, own = partial(open_health, session), characters.owns(app.repo, session.character)
    retire = partial(session.act, lambda _: facts.Retired(not sheet.retired))
    return [
        Option("New session of play", begin, ft.Icons.WB_TWILIGHT, SESSION_HINT),
        *([Option("Heal another player", heal, ft.Icons.FAVORITE)] if own else []),
        Option("Rename", partial(app.open, rename), ft.Icons.EDIT),
        Option("Change class", partial(_change_class, session), ft.Icons.SWAP_HORIZ),
        usual.other_device,
        Option(
            "Clone", partial(_clone, session), ft.Icons.COPY_ALL, "The same build, as someone new"
        ),
        usual.rules,
        Option("Bring out of retirement" if sheet.retired else "Retire", retire, ft.Icons.BEDTIME),
        usual.delete,
    ]


async def _rename(session: Session, name: str) -> None:
    await session.act(lambda _: facts.Renamed(checked_name(name, "character")))


def _change_class(session: Session) -> None:
    app, character = session.app, session.character
    if (event := character.history.event) and not characters.is_staff(app.repo, character):
        raise Refusal(f"At {event.name}, only staff change a class. Ask at the desk.")

    async def become(chosen: CharacterClass) -> None:
        await session.act(lambda _: facts.ClassChanged(chosen))

    classes = [
        Option(
            each.label,
            partial(become, each),
            CLASS_ICONS[each.label],
            f"+1 on {each.attribute.label} tests. No points are refunded.",
        )
        for each in CharacterClass
        if each is not session.sheet.character_class
    ]
    app.open(Menu(app, "Change class", classes))


async def _clone(session: Session) -> None:

    app, original = session.app, session.app.top
    clone = await new_characters.create(app.repo, session.game, [cloned(session.sheet)])
    app.replace(original, to.Sheet(clone))
    app.say("Cloned. This is the copy.")
