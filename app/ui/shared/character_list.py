"""A character, as a line in a list."""

import flet as ft

from app.services.character import CharacterSummary
from app.ui import kit
from app.ui.games import look_of
from app.ui.handlers import Handler
from app.ui.theme import Tone
from rules.core.sheet import level_and_class

MONSTER_ICON = ft.Icons.PEST_CONTROL


def character_item(summary: CharacterSummary, on_tap: Handler) -> ft.Control:
    look, left, most = look_of(summary.game), summary.hit_points, summary.max_hit_points
    about = [
        level_and_class(summary),
        f"{summary.points} {summary.unit}",
        "dead" if summary.dead and summary.flags else "",
        "retired" if summary.retired else "",
    ]
    icon = look.class_icons.get(summary.class_name, look.icon)
    if summary.monster:
        about, icon = ["Monster", level_and_class(summary)], MONSTER_ICON
    state = kit.badge(f"{left}/{most} HP" if left else "Down", kit.health_tone(left, most))
    if summary.dead or summary.count:
        state = kit.badge("Dead" if summary.dead else "Bleeding", Tone.DANGER)
    if summary.flags:
        state = kit.badge("Flag", Tone.DANGER, ft.Icons.FLAG)
    return kit.item(
        summary.name,
        on_tap,
        icon,
        " · ".join(filter(None, about)),
        trailing=state,
    )
