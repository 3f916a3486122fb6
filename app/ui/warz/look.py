"""The icon and colour of Anime WarZ."""

import flet as ft

from app.ui.games import Look

LOOK = Look(ft.Icons.GRID_ON, (("#963F00", "#FADFC4"), ("#FFB070", "#48290F")))
