"""What SBURBVIVOR's fight and its quick resolvers both show."""

from collections.abc import Callable
from fractions import Fraction

import flet as ft

from app.services import preferences
from app.ui import kit
from app.ui.app import App
from app.ui.fight.session import FightSession
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.tabs import switcher
from app.ui.theme import Tone
from rules.core.odds import percent
from rules.core.total import signed
from rules.sburb import GAME, House, Mode, castes
from rules.sburb.game import Stats, Table
from rules.sburb.health import MAX_MODIFIER, MIN_MODIFIER

Session = FightSession[Stats, Table]
OTHER_SPECIES = "Other species"


def house_rules(app: App) -> House:
    return preferences.house_rules(app.repo, GAME.id, House)


def mode_choice(mode: Field[Mode]) -> ft.Control:
    return kit.choice("", {each: each.value for each in Mode}, mode, 2)


def caste_form(caste: str, modifier: int, on_change: Callable[[str, int], object]) -> Controls:
    """The castes in the order of their bonus, and a stepper for a species that is not listed."""
    names = {name: f"{name.removesuffix('blood')} {signed(n)}" for name, n in castes().items()}
    chips = kit.choice(
        "Caste or species, and its Hit Point bonus",
        {**names, OTHER_SPECIES: "Other"},
        switcher(caste, modifier, lambda name: castes().get(name, modifier), on_change),
        3,
    )
    if caste in castes():
        return [chips]
    bonus = kit.stepper(
        "Hit Point bonus",
        Field(modifier, lambda n: on_change(caste, n)),
        MIN_MODIFIER,
        MAX_MODIFIER,
    )
    return [chips, bonus]


def tug_of_war(left: str, right: str, odds: Fraction) -> ft.Control:
    """Two duellists' chances of winning, from the left one's."""

    def end(name: str, chance: Fraction) -> ft.Control:
        figure = kit.figure(percent(chance), Tone.ACCENT if 2 * chance >= 1 else Tone.PLAIN)
        return kit.column(figure, kit.small(f"{name} wins", centred=True, lines=1), spacing=0)

    return kit.column(
        kit.evenly(end(left, odds), end(right, 1 - odds)), kit.bar(float(odds), 1), spacing=4
    )


def six_places(odds: Fraction) -> str:
    return f"{float(odds):.6f}"


def die(face: int | None, tone: Tone, size: int) -> ft.Control:
    shape = kit.icon(ft.Icons.HEXAGON, Tone.ACCENT if tone is Tone.PLAIN else tone, size)
    number = kit.reversed_out(str(face or "?"), big=True)
    return ft.Stack([shape, number], alignment=ft.Alignment.CENTER)


def rolled(face: int | None, headline: str, *details: str, tone: Tone = Tone.PLAIN) -> ft.Control:
    """A die, and what came of it."""
    words = kit.column(kit.heading(headline, tone), *map(kit.text, details), spacing=2)
    return kit.card(kit.row(die(face, tone, 84), kit.grow(words), spacing=10), tone=tone)
