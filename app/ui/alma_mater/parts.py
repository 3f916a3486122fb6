"""What Alma Mater's fight and its quick resolvers both show."""

from collections.abc import Iterable, Sequence
from functools import partial

import flet as ft

from app.services import preferences
from app.ui import kit
from app.ui.app import App
from app.ui.fight.session import FightSession
from app.ui.form import Field, OnChange
from app.ui.screen import Controls
from app.ui.shared.keypad import Keypad
from app.ui.shared.panels import Working
from app.ui.theme import Tone
from rules.alma_mater import GAME, House, locations, success_chance
from rules.alma_mater.rolls import Opening
from rules.alma_mater.state import Stats, Table
from rules.alma_mater.tables import MAX_MODIFIER, DamageType, Location, tables
from rules.core.log import DiceLine, Line
from rules.core.odds import percent
from rules.core.total import Total, number, signed

Session = FightSession[Stats, Table]
DAMAGE_TYPES: dict[DamageType, str] = {"A": "Type A: hours", "B": "Type B: days"}


def house_rules(app: App) -> House:
    return preferences.house_rules(app.repo, GAME.id, House)


def modifier(label: str, amount: Field[int], hint: str = "") -> ft.Control:
    return kit.stepper(label, amount, -MAX_MODIFIER, MAX_MODIFIER, hint=hint)


def needs(app: App, needed: Total) -> ft.Control:
    """What a Coordination roll needs and its chance. Tapping it shows the working."""
    words = kit.grow(kit.text(f"Needs {number(needed.value)} or less on a d10"))
    odds = kit.figure(percent(success_chance(needed)), Tone.ACCENT)
    working = Working(app, "Coordination roll", needed)
    return kit.tappable(kit.row(words, odds), partial(app.open, working))


def die_row(faces: Iterable[int], result: str, working: object) -> ft.Control:
    words = kit.column(kit.text(result), kit.small(str(working)), spacing=0)
    return kit.row(kit.dice(faces), kit.grow(words))


def with_dice(lines: Sequence[Line]) -> Controls:
    """Lines of the log. One that records a roll gets its die, with the working beneath."""
    return [
        die_row(line.dice, line.outcome, line.working)
        if isinstance(line, DiceLine)
        else kit.text(str(line))
        for line in lines
    ]


def outcome(rows: Controls, tone: Tone) -> ft.Control:
    return kit.card(*rows, tone=tone, spacing=6)


def location_picker(app: App, house: House, on_pick: OnChange[Location]) -> ft.Control:
    """Each location with what it adds to damage, and a way to type a modifier instead."""

    def spot(location: Location) -> ft.Control:
        damage = kit.small(signed(location.damage), centred=True)
        face = kit.column(kit.strong(location.name, centred=True, lines=1), damage, spacing=0)
        return kit.tappable(face, partial(on_pick, location), padding=ft.Padding(0, 6, 0, 6))

    def typed(damage: int) -> object:
        return on_pick(Location("Elsewhere", damage))

    keypad = Keypad(app, "Damage modifier", -MAX_MODIFIER, MAX_MODIFIER, typed)
    other = kit.chip("Other", partial(app.open, keypad), name="Other location", padding=0)
    columns = 3 if app.preferences.large_text else 4
    return kit.grid([*map(spot, locations(house).values()), other], columns, 6)


def opening_form(name: str, opening: Field[Opening]) -> Controls:
    """What modifies one fighter's Courage for the first strike."""
    chosen = opening.part(lambda o: o.circumstances)
    chips = (
        kit.chip(
            f"{each} {signed(amount)}",
            chosen.to(tuple(sorted({*chosen.value} ^ {each}))),
            each in chosen.value,
            name=f"{name}: {each} {signed(amount)}",
            padding=6,
        )
        for each, amount in tables().first_strike.items()
    )
    other = modifier(f"{name}’s other modifiers", opening.part(lambda o: o.modifier))
    return [kit.evenly(*chips, spacing=6), other]
