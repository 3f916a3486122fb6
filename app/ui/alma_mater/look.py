"""The icon and colour of Alma Mater."""

import flet as ft

from app.ui.games import Look

LOOK = Look(ft.Icons.SPORTS_MMA, (("#23488F", "#D9E2F4"), ("#A3C1FF", "#1E3052")))
