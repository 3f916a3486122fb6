"""SBURBVIVOR: Hit Points, the three rolls, and exact odds of a duel."""

from rules.sburb.duel import first_mover_wins
from rules.sburb.game import GAME
from rules.sburb.health import Mode, castes, hit_points
from rules.sburb.house import House
from rules.sburb.rolls import Attack, Escape, Pick, roll_attack, roll_escape, roll_order

__all__ = [
    "GAME",
    "Attack",
    "Escape",
    "House",
    "Mode",
    "Pick",
    "castes",
    "first_mover_wins",
    "hit_points",
    "roll_attack",
    "roll_escape",
    "roll_order",
]
