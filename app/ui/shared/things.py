"""A thing as every screen draws it: its picture, its line in a list and its card."""

import flet as ft

from app.ui import kit
from app.ui.handlers import Handler
from app.ui.theme import Tone
from rules.core.things import Kind, Thing, quantity

# The names are stored in things, so none is ever changed or taken out.
PICTURES = {
    "bag": ft.Icons.SHOPPING_BAG,
    "blade": ft.Icons.COLORIZE,
    "shield": ft.Icons.SHIELD,
    "potion": ft.Icons.SCIENCE,
    "spark": ft.Icons.AUTO_AWESOME,
    "coin": ft.Icons.PAID,
    "sickness": ft.Icons.CORONAVIRUS,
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
    return PICTURES.get(thing.icon) or PICTURES[_USUAL[thing.kind]]


def thing_item(thing: Thing, on_tap: Handler, amount: int | None = None) -> ft.Control:
    title = thing.name if amount is None else quantity(thing, amount)
    return kit.item(title, on_tap, picture(thing), " · ".join(thing.does()))


def thing_card(thing: Thing, secret: str = "") -> ft.Control:
    lines = [kit.row(kit.icon(picture(thing), Tone.ACCENT, 32), kit.grow(kit.heading(thing.name)))]
    if thing.unique:
        lines.append(kit.wrap(kit.badge("Unique", Tone.GOLD)))
    lines += [*map(kit.strong, thing.does()), *map(kit.text, filter(None, [thing.text]))]
    if secret:
        lines += [kit.section("For its holder only"), kit.text(secret)]
    return kit.card(*lines)
