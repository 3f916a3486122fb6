"""The icon and colour of SBURBVIVOR."""

import flet as ft

from app.ui.games import Look

LOOK = Look(ft.Icons.CASINO, (("#62349A", "#E8DDF3"), ("#CDAFFF", "#37265A")))
