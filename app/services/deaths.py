"""The last word on a death: declaring one, and overruling one."""

from app.services.character import Character
from app.services.death_flags import deaths_in
from rules.core.bleeding import DeclaredDead, Spared
from rules.core.errors import RuleError
from rules.core.fact import Fact
from rules.core.sheet import AnySheet, SheetHouse


def declare_dead(character: Character, house: SheetHouse, sheet: AnySheet) -> list[Fact]:
    """With a wound that leaves no Hit Points, even if their phone knows of more."""
    if sheet.dead:
        raise RuleError(f"{sheet.name} is dead already.")
    return [DeclaredDead(), *character.rules.harmed(sheet, sheet.max_hit_points, "Death", house)]


def overrule(character: Character, sheet: AnySheet) -> list[Fact]:
    """They are up again, or a new count would begin at once."""
    if not sheet.dead:
        raise RuleError(f"{sheet.name} is not dead.")
    return [Spared(), *(() if sheet.hit_points else character.rules.healed(sheet, 1, ""))]


def is_for_staff(character: Character) -> bool:
    """Whether only they may overrule its death. Away from events, its player may."""
    deaths = deaths_in(character.history)
    return bool(character.history.event or not deaths or deaths[0].events)
