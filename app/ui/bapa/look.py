"""BAPA on the first screen."""

import flet as ft

from app.services.bapa import any_test_under_way
from app.ui.app import App
from app.ui.bapa.character.class_icons import CLASS_ICONS
from app.ui.bapa.newest_challenge import newest_challenge
from app.ui.games import Look
from app.ui.screen import Controls


def _under_way(app: App) -> Controls:
    if not any_test_under_way(app.repo):
        return newest_challenge(app)
    from app.ui.bapa.screens import unfinished_tests

    return unfinished_tests(app) + newest_challenge(app)


LOOK = Look(ft.Icons.FRONT_HAND, class_icons=CLASS_ICONS, under_way=_under_way)
