"""Conkers on the first screen."""

from functools import partial

import flet as ft

from app.services import conkers
from app.ui import destinations as to
from app.ui import kit
from app.ui.games import Look


def _under_way(app):
    if (name := conkers.open_dare(app.repo)) is None:
        return []
    return [kit.item(f"The dare of {name}", partial(app.open, to.Code(conkers.code(name), "Dare")))]


LOOK = Look(ft.Icons.PARK, (("#6B3410", "#F0DCC8"), ("#E8B48A", "#40260F")), under_way=_under_way)
