"""A monster as every screen draws it: its line in a list, its briefing and its loot."""

import flet as ft

from app.ui import kit
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.character_list import MONSTER_ICON
from rules.core.monsters import Monster
from rules.core.sheet import level_and_class


def about(monster: Monster) -> str:
    sheet = monster.unladen()
    return " · ".join(filter(None, (level_and_class(sheet), f"{sheet.max_hit_points} HP")))


def monster_item(monster: Monster, on_tap: Handler) -> ft.Control:
    return kit.item(monster.name, on_tap, MONSTER_ICON, about(monster))


def briefing_card(briefing: str | None) -> Controls:
    """None is one that its card's code had no room for."""
    if briefing is None:
        return [kit.banner("Read the briefing on the printed card, or scan a staff screen.")]
    return [kit.titled_card("Briefing", kit.text(briefing))] if briefing else []


def carried(monster: Monster) -> Controls:
    parts = monster.carried().items()
    return [kit.titled_card(title, kit.text("\n".join(lines))) for title, lines in parts]
