"""What SBURBVIVOR's front page offers."""

import flet as ft

from app.ui.fight.hub import GameScreens, Resolver
from app.ui.sburb.duel import DuelOdds
from app.ui.sburb.fight import FIGHT
from app.ui.sburb.quick import AttackRoller, EscapeRoller, OrderRoller

SCREENS = GameScreens(
    FIGHT,
    [
        Resolver("Attack", "A d20 for damage, marks and wounds", ft.Icons.BOLT, AttackRoller),
        Resolver("Escape", "Flee, or refuse a fight", ft.Icons.DIRECTIONS_RUN, EscapeRoller),
        Resolver("Roll order", "Who goes first", ft.Icons.FORMAT_LIST_NUMBERED, OrderRoller),
        Resolver("Duel odds", "Hit Points by caste, and who wins", ft.Icons.BALANCE, DuelOdds),
    ],
)
