"""What Alma Mater's front page offers."""

import flet as ft

from app.ui.alma_mater.fight import FIGHT
from app.ui.alma_mater.quick import AttackRoller, CourageContest, DefenceRoller
from app.ui.alma_mater.wounds import Recovery, WoundRoller
from app.ui.fight.hub import GameScreens, Resolver

SCREENS = GameScreens(
    FIGHT,
    [
        Resolver("Attack", "To hit, location and damage", ft.Icons.SPORTS_MMA, AttackRoller),
        Resolver("Defence", "Block, Dodge, Grab, Retreat, Advance", ft.Icons.SHIELD, DefenceRoller),
        Resolver("Stun and fall", "What one hit does", ft.Icons.CYCLONE, WoundRoller),
        Resolver("First strike", "Compare Courage", ft.Icons.BOLT, CourageContest),
        Resolver("Recovery", "Bleeding, First Aid and rest", ft.Icons.HEALING, Recovery),
    ],
)
