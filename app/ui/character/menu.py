"""What can be done to a character as a whole."""

from functools import partial

import flet as ft

from app.services import characters, new_characters
from app.services.errors import Refusal
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui.character.character_screen import CharacterScreen
from app.ui.character.parts import CLASS_ICONS
from app.ui.destinations import Place
from app.ui.shared.deleting import delete_option
from app.ui.shared.exchanges import show_device_code
from app.ui.shared.help import open_help
from app.ui.shared.panels import AskText, Menu, Option
from rules.bapa import facts
from rules.bapa.building import cloned
from rules.bapa.sheet import CharacterClass
from rules.core.fact import checked_name


def character_menu(screen: CharacterScreen) -> None:
    app, sheet = screen.app, screen.sheet
    rename = AskText(app, "Name", sheet.name, partial(_rename, screen))
    if characters.owns(app.repo, screen.character):
        device = Option("Put on my other device", partial(_give, screen), ft.Icons.DEVICES)
    else:
        detail = "Ask its owner's device to make this one an owner too"
        claim = partial(show_device_code, app, screen.character_id)
        device = Option("This character is mine", claim, ft.Icons.KEY, detail)
    options = [
        Option(
            "New session of play",
            partial(screen.act, lambda _: facts.SessionBegan()),
            ft.Icons.WB_TWILIGHT,
            "Sacrificed Traits return",
        ),
        Option("Rename", partial(app.open, rename), ft.Icons.EDIT),
        Option("Change class", partial(_change_class, screen), ft.Icons.SWAP_HORIZ),
        device,
        Option(
            "Clone", partial(_clone, screen), ft.Icons.COPY_ALL, "The same build, as someone new"
        ),
        Option("Rules", partial(open_help, app, "bapa"), ft.Icons.MENU_BOOK),
        Option(
            "Bring out of retirement" if sheet.retired else "Retire",
            partial(screen.act, lambda _: facts.Retired(not sheet.retired)),
            ft.Icons.BEDTIME,
        ),
        delete_option(app, screen.character_id, sheet.name, app.go_home),
    ]
    app.open(Menu(app, sheet.name, options))


async def _rename(screen: CharacterScreen, name: str) -> None:
    await screen.act(lambda _: facts.Renamed(checked_name(name, "character")))


def _change_class(screen: CharacterScreen) -> None:
    character = screen.character
    if (event := character.history.event) and not characters.is_staff(screen.repo, character):
        raise Refusal(f"At {event.name}, only staff change a class. Ask at the desk.")
    options = [
        Option(
            each.label,
            partial(screen.act, partial(_class_changed, each)),
            CLASS_ICONS[each],
            f"+1 on {each.attribute.label} tests. No points are refunded.",
        )
        for each in CharacterClass
        if each is not screen.sheet.character_class
    ]
    screen.app.open(Menu(screen.app, "Change class", options))


def _class_changed(character_class: CharacterClass, _: object) -> facts.ClassChanged:
    return facts.ClassChanged(character_class)


async def _clone(screen: CharacterScreen) -> None:
    clone = await new_characters.create(screen.repo, "bapa", [cloned(screen.sheet)])
    screen.app.replace(screen, type(screen)(screen.app, clone))
    screen.app.say("Cloned. This is the copy.")


def _give(screen: CharacterScreen) -> None:
    def on_code(kind: int, body: bytes) -> Place | None:
        return to.GiveToDevice(body, screen.character_id) if kind is CodeKind.DEVICE else None

    prompt = "On your other device, open Settings and tap This device's code. Scan that."
    screen.app.open(to.Scan(prompt, on_code))
