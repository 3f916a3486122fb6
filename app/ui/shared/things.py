"""A thing as every screen draws it: its picture, its line in a list and its card."""

import flet as ft

from app.ui import kit
from app.ui.handlers import Handler
from app.ui.theme import Tone
from rules.core.things import Kind, Thing, quantity

# The names are stored in things, so none is ever changed or taken out.
PICTURES = {
    "blade": ft.Icons.COLORIZE,
    "hammer": ft.Icons.GAVEL,
    "arrow": ft.Icons.NORTH_EAST,
    "target": ft.Icons.GPS_FIXED,
    "wand": ft.Icons.AUTO_FIX_HIGH,
    "tool": ft.Icons.BUILD,
    "shield": ft.Icons.SHIELD,
    "helmet": ft.Icons.SPORTS_MOTORSPORTS,
    "clothes": ft.Icons.CHECKROOM,
    "mask": ft.Icons.THEATER_COMEDY,
    "ring": ft.Icons.TRIP_ORIGIN,
    "medal": ft.Icons.MILITARY_TECH,
    "potion": ft.Icons.SCIENCE,
    "herb": ft.Icons.ECO,
    "drink": ft.Icons.WINE_BAR,
    "food": ft.Icons.BAKERY_DINING,
    "bandage": ft.Icons.HEALING,
    "syringe": ft.Icons.VACCINES,
    "bag": ft.Icons.SHOPPING_BAG,
    "chest": ft.Icons.INVENTORY_2,
    "coin": ft.Icons.PAID,
    "gem": ft.Icons.DIAMOND,
    "key": ft.Icons.KEY,
    "compass": ft.Icons.EXPLORE,
    "scroll": ft.Icons.HISTORY_EDU,
    "book": ft.Icons.MENU_BOOK,
    "letter": ft.Icons.MAIL,
    "map": ft.Icons.MAP,
    "pass": ft.Icons.BADGE,
    "torch": ft.Icons.FLASHLIGHT_ON,
    "chip": ft.Icons.MEMORY,
    "battery": ft.Icons.BATTERY_CHARGING_FULL,
    "radio": ft.Icons.RADIO,
    "robot": ft.Icons.SMART_TOY,
    "beast": ft.Icons.PETS,
    "chain": ft.Icons.LINK,
    "spark": ft.Icons.AUTO_AWESOME,
    "fire": ft.Icons.LOCAL_FIRE_DEPARTMENT,
    "frost": ft.Icons.AC_UNIT,
    "lightning": ft.Icons.BOLT,
    "drop": ft.Icons.WATER_DROP,
    "moon": ft.Icons.NIGHTLIGHT,
    "sickness": ft.Icons.CORONAVIRUS,
    "heart": ft.Icons.FAVORITE,
    "eye": ft.Icons.VISIBILITY,
    "mind": ft.Icons.PSYCHOLOGY,
    "music": ft.Icons.MUSIC_NOTE,
    "hourglass": ft.Icons.HOURGLASS_BOTTOM,
}
_USUAL = {
    Kind.PLAIN: "bag",
    Kind.WEAPON: "blade",
    Kind.ARMOUR: "shield",
    Kind.CONSUMABLE: "potion",
    Kind.ABILITY: "spark",
    Kind.COIN: "coin",
    Kind.CONDITION: "sickness",
}


def picture(thing: Thing) -> ft.IconData:
    shoots = thing.kind is Kind.WEAPON and thing.ranged
    return PICTURES.get(thing.icon) or PICTURES["arrow" if shoots else _USUAL[thing.kind]]


def thing_item(thing: Thing, on_tap: Handler, amount: int | None = None) -> ft.Control:
    title = thing.name if amount is None else quantity(thing, amount)
    about = ["Unique"] * thing.unique + thing.does()
    return kit.item(title, on_tap, picture(thing), " · ".join(about))


def thing_card(thing: Thing, secret: str = "", amount: int | None = None) -> ft.Control:
    name = kit.heading(thing.name if amount is None else quantity(thing, amount))
    lines = [kit.row(kit.icon(picture(thing), Tone.ACCENT, 32), kit.grow(name))]
    if thing.unique:
        lines.append(kit.wrap(kit.badge("Unique", Tone.GOLD)))
    lines += [*map(kit.strong, thing.does()), *map(kit.text, filter(None, [thing.text]))]
    if secret:
        lines += [kit.section("For its holder only"), kit.text(secret)]
    return kit.card(*lines)
