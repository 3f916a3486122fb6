"""By name, so that the first screen needs no rules to list characters."""

import flet as ft

CLASS_ICONS = {
    "Warrior": ft.Icons.SHIELD,
    "Rogue": ft.Icons.VPN_KEY,
    "Acolyte": ft.Icons.LOCAL_FIRE_DEPARTMENT,
    "Scholar": ft.Icons.AUTO_STORIES,
}
