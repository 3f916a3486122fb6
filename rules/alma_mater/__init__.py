"""Alma Mater: the rolls of an attack, what a hit does, and how it heals."""

from rules.alma_mater.game import GAME
from rules.alma_mater.health import Health
from rules.alma_mater.house import House
from rules.alma_mater.options import Attack
from rules.alma_mater.rolls import coordination_roll, roll_damage, success_chance, to_hit
from rules.alma_mater.tables import Range, Weapon, locations
from rules.alma_mater.wounds import roll_shock, wound_checks

__all__ = [
    "GAME",
    "Attack",
    "Health",
    "House",
    "Range",
    "Weapon",
    "coordination_roll",
    "locations",
    "roll_damage",
    "roll_shock",
    "success_chance",
    "to_hit",
    "wound_checks",
]
