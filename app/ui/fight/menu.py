"""What can be done to a fight as a whole."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services import fights, preferences
from app.services.errors import Refusal
from app.ui import destinations as to
from app.ui.fight.add_fighter import add_fighter
from app.ui.fight.log import open_log
from app.ui.fight.monsters import bestiary_option
from app.ui.fight.session import FightSession
from app.ui.fight.view import FightView
from app.ui.form import replace
from app.ui.shared.deleting import delete_option
from app.ui.shared.help import open_help
from app.ui.shared.house import HouseScreen
from app.ui.shared.panels import AskText, Menu, Option
from rules.core.fight import S, T


def fight_menu(
    session: FightSession[S, T], view: FightView[S, T], on_deleted: Callable[[], None]
) -> None:
    app, fight, game = session.app, session.fight, session.tracker.id
    real = app.preferences.real_dice

    async def rename(name: str) -> None:
        if not name:
            raise Refusal("Give the fight a name.")
        await session.play(lambda now, _: session.tracker.rename(now, name))

    async def show_code() -> None:
        await fights.bring_up_to_date(app.repo, session.fight_id)
        app.open(to.StreamsCode([session.fight_id], fight.name))

    ask_name = AskText(app, "Fight's name", fight.name, rename)
    running = [
        Option("Add fighter", partial(add_fighter, session, view.fighters), ft.Icons.PERSON_ADD),
        *bestiary_option(session, view.fighters),
        Option(
            "Let the app roll" if real else "Use real dice",
            partial(preferences.save, app.repo, replace(app.preferences, real_dice=not real)),
            ft.Icons.CASINO,
        ),
        Option("End the fight", session.end, ft.Icons.FLAG),
    ]
    options = [
        *view.options(session),
        Option("Log", partial(open_log, session), ft.Icons.RECEIPT_LONG),
        Option(
            "Show code",
            show_code,
            ft.Icons.QR_CODE_2,
            "Hand the fight to another device",
        ),
        *([] if fight.result else running),
        Option("Rules", partial(open_help, app, game), ft.Icons.MENU_BOOK),
        Option("House rules", lambda: app.open(HouseScreen(app, game)), ft.Icons.TUNE),
        Option("Rename", partial(app.open, ask_name), ft.Icons.EDIT),
        delete_option(app, session.fight_id, fight.name, on_deleted),
    ]
    app.open(Menu(app, fight.name, options))
