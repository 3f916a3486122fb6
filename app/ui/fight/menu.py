"""What can be done to a fight as a whole."""

from functools import partial
from typing import TYPE_CHECKING, Any

import flet as ft

from app.services import fights, preferences
from app.services.errors import Refusal
from app.ui import destinations as to
from app.ui.fight.fighters import add_fighter
from app.ui.form import replace
from app.ui.shared.deleting import delete_option
from app.ui.shared.help import open_help
from app.ui.shared.house import HouseScreen
from app.ui.shared.panels import AskText, Menu, Option

if TYPE_CHECKING:
    from app.ui.fight.screen import FightScreen


def fight_menu(screen: "FightScreen[Any, Any]") -> None:
    app, fight = screen.app, screen.fight
    real = app.preferences.real_dice

    async def rename(name: str) -> None:
        if not name:
            raise Refusal("Give the fight a name.")
        await screen.play(lambda now, _: screen.tracker.rename(now, name))

    async def show_code() -> None:
        await fights.bring_up_to_date(app.repo, screen.fight_id)
        app.open(to.StreamsCode([screen.fight_id], fight.name))

    running = [
        Option("Add fighter", partial(add_fighter, screen), ft.Icons.PERSON_ADD),
        Option(
            "Let the app roll" if real else "Use real dice",
            partial(preferences.save, app.repo, replace(app.preferences, real_dice=not real)),
            ft.Icons.CASINO,
        ),
        Option("End the fight", screen.end, ft.Icons.FLAG),
    ]
    options = [
        *screen.options(),
        Option("Log", screen.open_log, ft.Icons.RECEIPT_LONG),
        Option(
            "Show code",
            show_code,
            ft.Icons.QR_CODE_2,
            "Hand the fight to another device",
        ),
        *([] if fight.result else running),
        Option("Rules", partial(open_help, app, screen.game), ft.Icons.MENU_BOOK),
        Option("House rules", lambda: app.open(HouseScreen(app, screen.game)), ft.Icons.TUNE),
        Option("Rename", lambda: app.open(AskText(app, "Name", fight.name, rename)), ft.Icons.EDIT),
        delete_option(app, screen.fight_id, fight.name, screen.close),
    ]
    app.open(Menu(app, fight.name, options))
