"""BAPA's page in the app, and the way back into a test that was left half done."""

from functools import partial

import flet as ft

from app.services.bapa import drafts
from app.ui import kit
from app.ui.app import App
from app.ui.bapa import quick
from app.ui.bapa.fight import FIGHT
from app.ui.fight.hub import GameScreens, Resolver
from app.ui.screen import Controls
from rules.bapa.lineup import Kind

SCREENS = GameScreens(
    FIGHT,
    [
        Resolver("Test", "Two Test Values, three throws", ft.Icons.FRONT_HAND, quick.from_hub),
        Resolver(
            "Attack",
            "Melee or ranged, with its damage",
            ft.Icons.SPORTS_MMA,
            partial(quick.from_hub, kind=Kind.MELEE),
        ),
        Resolver(
            "Unopposed test",
            "A lock, a cliff, a riddle",
            ft.Icons.LOCK_OPEN,
            partial(quick.from_hub, unopposed=True),
        ),
    ],
)


def unfinished_tests(app: App) -> Controls:
    return [
        kit.item(
            " against ".join(side.name for side in draft.played.sides),
            partial(app.open, quick.QuickTest(app, draft)),
            ft.Icons.FRONT_HAND,
            "A test, half done",
        )
        for draft in drafts.under_way(app.repo)
        if draft.played
    ]
