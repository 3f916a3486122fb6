"""What the game's front page offers."""

from functools import partial

import flet as ft

from app.ui.bakuhatsu.care import QuickHealing, Waking
from app.ui.bakuhatsu.checks import Hiding, OpposedTest, PlainTest
from app.ui.bakuhatsu.crowds import Sizes
from app.ui.bakuhatsu.debate import DebateScreen, begin_debate
from app.ui.bakuhatsu.fight import FIGHT
from app.ui.bakuhatsu.persuasion import Argument, Assassination, FanDirection
from app.ui.bakuhatsu.quick_attack import QuickAttack, QuickDamage
from app.ui.fight.hub import GameScreens, Resolver
from rules.bakuhatsu.tricks import Trick

SCREENS = GameScreens(
    FIGHT,
    [
        Resolver("Test", "A Grade against a difficulty", ft.Icons.SCHOOL, PlainTest),
        Resolver("Opposed Test", "Most Marks wins", ft.Icons.COMPARE_ARROWS, OpposedTest),
        Resolver("Attack", "Any weapon, Power or mob", ft.Icons.SPORTS_MARTIAL_ARTS, QuickAttack),
        Resolver(
            "Tricky Move",
            "Grab, shove or snatch",
            ft.Icons.SPORTS_KABADDI,
            partial(QuickAttack, trick=Trick.GRAB),
        ),
        Resolver("Debate", "Win a crowd, and fans", ft.Icons.CAMPAIGN, DebateScreen),
        Resolver("Argument", "Persuade one person", ft.Icons.FORUM, Argument),
        Resolver(
            "Assassination",
            "Talk a Fanbase down",
            ft.Icons.HEART_BROKEN,
            partial(Assassination, begin_debate=begin_debate),
        ),
        Resolver("Fan direction", "Fanbase against Fanbase", ft.Icons.DIVERSITY_3, FanDirection),
        Resolver("Hide and spot", "Seen or not", ft.Icons.VISIBILITY, Hiding),
        Resolver("Damage", "Types, Resistances, materials", ft.Icons.BOLT, QuickDamage),
        Resolver("Healing", "Rest, First Aid, surgery", ft.Icons.HEALING, QuickHealing),
        Resolver("Knocked out", "How long until they wake", ft.Icons.BEDTIME, Waking),
        Resolver("Groups and sizes", "From a headcount or a height", ft.Icons.GROUPS, Sizes),
    ],
)
