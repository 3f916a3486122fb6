"""What a monster's sheet has in place of a player's: its briefing, respawning and its menu."""

from functools import partial
from typing import Any

import flet as ft

from app.services import characters, monsters
from app.ui import destinations as to
from app.ui import kit
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.character.view import UsualOptions
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.monsters import briefing_card, carried
from app.ui.shared.panels import Option
from rules.core.monsters import Monster, PutAway
from rules.core.sheet import AnySheet

_Session = CharacterSession[AnySheet, Any]


def subtitle(session: _Session) -> str:
    character = session.character
    if not characters.owns(session.app.repo, character):
        return "Monster · played by crew"
    event = character.played_at.event if character.played_at else ""
    return " · ".join(filter(None, ("Monster", f"life {monsters.life(character)}", event)))


def keys(session: _Session) -> ft.Control:
    app, character = session.app, session.character
    if characters.owns(app.repo, character):
        read = kit.button("Briefing", lambda: app.open(_Briefing(session)), ft.Icons.ARTICLE)
        widget = kit.button if session.sheet.hit_points else kit.primary
        return kit.evenly(read, widget("Respawn", partial(_respawn, session), ft.Icons.REFRESH))
    from app.ui.shared.staff_at_hand import staff_with_monsters  # a player's sheet never loads it

    buttons = [kit.primary("Add to a fight", _to_a_fight(session))]
    if staff := staff_with_monsters(app, session.game):
        page = to.Monster(staff, character.monster)
        buttons.insert(0, kit.button("Briefing", partial(app.open, page), ft.Icons.ARTICLE))
    return kit.evenly(*buttons)


def options(session: _Session, usual: UsualOptions) -> list[Option]:
    app, character = session.app, session.character
    if not characters.owns(app.repo, character):
        return [usual.rules, usual.delete]
    put_away = partial(session.act, lambda _: PutAway(), app.go_home, "Its card brings it back.")
    return [
        Option("Put away", put_away, ft.Icons.INVENTORY_2, "Off the first screen"),
        Option("Add to a fight", _to_a_fight(session), ft.Icons.SPORTS_KABADDI, "On this device"),
        usual.rules,
        usual.delete,
    ]


def _to_a_fight(session: _Session) -> Handler:
    return partial(session.app.open, to.IntoFight(session.game, session.id))


async def _respawn(session: _Session) -> None:
    app = session.app
    action = await monsters.respawn(app.repo, session.id)
    app.did(f"Respawned for life {monsters.life(session.character)}", session.id, action)
    app.buzz()


class _Briefing(CharacterScreen[AnySheet, Any]):
    def title(self) -> str:
        return self.sheet.name

    def body(self) -> Controls:
        character = self.session.character
        text = briefing_card(monsters.briefing(self.repo, character))
        loot = carried(character.created) if isinstance(character.created, Monster) else []
        return [*(text or [kit.small("It has no briefing.", centred=True)]), *loot]

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]
