"""The icon and colour of Bakuhatsu Gakuen."""

import flet as ft

from app.ui.games import Look

LOOK = Look(ft.Icons.SCHOOL, (("#A01F5B", "#F8DAE4"), ("#FF9EC4", "#4A1C30")))
