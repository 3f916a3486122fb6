"""What the game's hub offers."""

import flet as ft

from app.ui.fight.hub import GameScreens, Resolver
from app.ui.warz import quick
from app.ui.warz.fight import FIGHT
from app.ui.warz.healing import HealingScreen
from app.ui.warz.quick_turn import QuickTurn

SCREENS = GameScreens(
    FIGHT,
    [
        Resolver("Check a turn", "Moves, reach and costs, as a post", ft.Icons.RULE, QuickTurn),
        Resolver(
            "Answer an attack",
            "All four answers, side by side",
            ft.Icons.SHIELD,
            quick.AnswerResolver,
        ),
        Resolver(
            "Struggle", "Two full-powered attacks meet", ft.Icons.FLARE, quick.StruggleResolver
        ),
        Resolver(
            "Limb damage",
            "Stat loss, breaks and concussion",
            ft.Icons.ACCESSIBILITY_NEW,
            quick.LimbResolver,
        ),
        Resolver(
            "End of a round",
            "Carry-over and both tolls",
            ft.Icons.HOURGLASS_BOTTOM,
            quick.TollResolver,
        ),
        Resolver("Healing forecast", "Day by day, from any genki", ft.Icons.HEALING, HealingScreen),
        Resolver("Who goes?", "Draw the first or next turn", ft.Icons.CASINO, quick.DrawResolver),
    ],
)
