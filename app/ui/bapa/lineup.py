"""The choices before a test: its kind, and each side's attribute, Trait, weapon and stance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import flet as ft

from app.services.errors import Refusal
from app.ui import kit, theme
from app.ui.app import App
from app.ui.bapa.weapons import pick_weapon
from app.ui.bapa.widgets import SHORT_NAMES
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.shared.keypad import Keypad
from app.ui.shared.panels import AskText
from app.ui.shared.people_list import name_chips
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.bapa import words
from rules.bapa.house import House
from rules.bapa.lineup import Entrant, Kind, Lineup, Range, base_damage, usable_weapons
from rules.bapa.opposed import MAX_SPEND, Side
from rules.bapa.sheet import Attribute, Sheet, Weapon
from rules.bapa.throws import Seat
from rules.core.fact import checked_name
from rules.core.total import number, signed

KINDS = {Kind.PLAIN: "Test", Kind.MELEE: "Melee", Kind.RANGED: "Ranged"}
_RANGES = {Range.SHORT: "Short +1", Range.MEDIUM: "Medium", Range.LONG: "Long −1"}
_STANCES = {False: "Dodges", True: "Fights back"}
_USUAL_VALUES = range(1, 6)
_MOST = 99
_P = TypeVar("_P")
_SWAP = "Swap weapon"
# Widths in letters: a phone's line beside the referee's chip, and what a chip adds to its name.
_LETTERS, _TRAIT_CHIP, _WEAPON_CHIP = 33, 6, 3


@dataclass(frozen=True)
class Candidate:
    """Someone who could take a side. A stored character's sheet is read only once chosen."""

    name: str
    entrant: Callable[[], Entrant]
    detail: str = ""
    player: str = ""  # known only to staff

    @classmethod
    def of(cls, entrant: Entrant, detail: str = "") -> "Candidate":
        return cls(entrant.name, lambda: entrant, detail)


class LineupEditor:
    def __init__(self, app: App, house: House, lineup: Field[Lineup]) -> None:
        self.app, self.house, self.lineup = app, house, lineup

    def entrant(self, seat: Seat) -> Entrant:
        return self.lineup.value.entrants[seat]

    def put(self, seat: Seat, entrant: Entrant) -> None:
        self.lineup.set(self.lineup.value.with_entrant(seat, entrant))

    def part(self, seat: Seat, pick: Callable[[Entrant], _P]) -> Field[_P]:
        """One of a side's choices. Setting it keeps their others as they are by then."""

        def change(value: _P) -> None:
            Field(self.entrant(seat), partial(self.put, seat)).part(pick).set(value)

        return Field(pick(self.entrant(seat)), change)

    def side(self, seat: Seat, weapon: bool = True) -> Controls:
        """What can be chosen for one side, under a line that says who they are."""
        lineup = self.lineup.value
        entrant = lineup.entrants[seat]
        if entrant.offered:
            offer = kit.card(kit.text(_offer(entrant.offered)))
            return [kit.column(kit.section(self._title(seat)), offer, spacing=6)]
        rows = self._sheet(seat, entrant.sheet, weapon) if entrant.sheet else self._bare(seat)
        if lineup.kind is Kind.RANGED and seat == 0:
            rows.append(kit.choice("", _RANGES, self.lineup.part(lambda x: x.range), 3))
        if lineup.kind is Kind.MELEE and seat == 1:
            stance = self.lineup.part(lambda x: x.aggressive)
            rows.insert(
                0 if entrant.sheet else 1,
                kit.choice("", _STANCES, stance, 2),
            )
        return [kit.column(kit.section(self._title(seat)), *rows, spacing=6)] if rows else []

    def _title(self, seat: Seat) -> str:
        lineup = self.lineup.value
        entrant = lineup.entrants[seat]
        parts = [entrant.name]
        if lineup.kind is not Kind.PLAIN:
            defender = "Aggressive Defender" if lineup.strikes(1) else "Defender"
            parts += [defender if seat else "Attacker", lineup.attribute(seat).label]
        elif entrant.offered:
            parts.append(entrant.offered.attribute.label)
        if not (entrant.sheet or entrant.offered):
            parts[1:] = parts[2:]  # their stance is on its own chips, and the line is short
            parts.append("Test Value")
        return " · ".join(parts)

    def _sheet(self, seat: Seat, sheet: Sheet, armed: bool) -> Controls:
        lineup = self.lineup.value
        entrant, rows, chips = lineup.entrants[seat], [], []
        room = (
            _LETTERS
            * (1.5 if self.app.wide else 1)
            * (0.8 if self.app.preferences.large_text else 1)
        )
        if lineup.kind is Kind.PLAIN:
            rows.append(kit.grid([self._attribute(seat, sheet, each) for each in Attribute], 4, 6))
        if armed and lineup.strikes(seat):
            weapon = lineup.weapon(seat, self.house)
            unit = "" if self.app.preferences.large_text else " damage"
            label = f"{weapon.name}: {base_damage(sheet, weapon).value}{unit}" if weapon else "None"
            carried = usable_weapons(sheet, lineup.kind, self.house)
            ranged, choose = lineup.kind is Kind.RANGED, partial(self._arm, seat)
            pick = partial(pick_weapon, self.app, carried, choose, ranged)
            name = f"{entrant.name}'s weapon: {label}"
            chips.append(_captioned(_SWAP, label, pick, name))
            room -= max(len(label), len(_SWAP)) + _WEAPON_CHIP
        # Traits that overflow the line go behind one chip, so that the other side stays in view.
        room -= sum(len(trait.name) + _TRAIT_CHIP for trait in entrant.traits)
        chips += self.trait_chips(seat) if room >= 0 or not entrant.traits else [self._traits(seat)]
        return [*rows, kit.wrap(*chips, self._referee(seat))]

    def _referee(self, seat: Seat) -> ft.Control:
        entrant = self.entrant(seat)
        amount = signed(entrant.modifier) if entrant.modifier else "±0"
        adjust = partial(self.app.open, SidePanel(self, seat, ()))
        name = f"Referee's modifier for {entrant.name}"
        return _captioned("Referee", amount, adjust, name, bool(entrant.modifier))

    def _traits(self, seat: Seat) -> ft.Control:
        entrant = self.entrant(seat)
        applied = next((trait.name for trait in entrant.traits if trait.id == entrant.trait), "")
        choose = partial(self.app.open, TraitPanel(self, seat))
        name = f"{entrant.name}'s Trait: {applied or 'none'}"
        return kit.chip("Trait +1", choose, bool(applied), name=name, padding=10)

    def trait_chips(self, seat: Seat, then: Callable[[], None] = lambda: None) -> Controls:
        entrant = self.entrant(seat)

        def toggle(trait_id: str) -> None:
            self.part(seat, lambda e: e.trait).set("" if trait_id == entrant.trait else trait_id)
            then()

        return [
            kit.chip(f"{t.name} +1", partial(toggle, t.id), t.id == entrant.trait, padding=10)
            for t in entrant.traits
        ]

    def _arm(self, seat: Seat, weapon: Weapon) -> None:
        if weapon.ranged != (self.lineup.value.kind is Kind.RANGED):
            wanted = "melee" if weapon.ranged else "ranged"
            raise Refusal(f"This blow needs a {wanted} weapon.")
        self.part(seat, lambda e: e.weapon).set(weapon)

    def _attribute(self, seat: Seat, sheet: Sheet, attribute: Attribute) -> ft.Control:
        value = number(sheet.test_value(attribute).value)
        return kit.chip(
            f"{SHORT_NAMES[attribute]} {value}",
            self.part(seat, lambda e: e.attribute).to(attribute),
            attribute is self.entrant(seat).attribute,
            name=f"{sheet.name}: {attribute.label} {value}",
            padding=2,
        )

    def _bare(self, seat: Seat) -> Controls:
        entrant = self.entrant(seat)
        choose = self.part(seat, lambda e: e.value).set

        def chip(value: int) -> ft.Control:
            name, chosen = f"{entrant.name} has {value}", value == entrant.value
            return kit.chip(str(value), partial(choose, value), chosen, name=name, padding=2)

        unusual = entrant.value not in (None, *_USUAL_VALUES)
        keypad = partial(self.app.open, Keypad(self.app, "Test Value", -_MOST, _MOST, choose))
        label = number(entrant.value or 0) if unusual else "…"
        name = f"Other value for {entrant.name}"
        chips = [*map(chip, _USUAL_VALUES), kit.chip(label, keypad, unusual, name=name, padding=2)]
        rows = [kit.grid(chips, len(chips), 6)]
        if self.lineup.value.strikes(seat):
            damage = self.part(seat, lambda e: e.damage)
            rows.append(kit.stepper("Base damage", damage, 0, _MOST))
        return rows


def _captioned(
    caption: str, value: str, on_tap: Handler, name: str, on: bool = False
) -> ft.Control:
    """A chip that says what it is for, over what is chosen."""
    tone = Tone.ACCENT if on else Tone.PLAIN
    return kit.tappable(
        kit.column(kit.small(caption), kit.strong(value, tone), spacing=0, centred=True),
        on_tap,
        name=name,
        fill=tone.soft,
        edge=tone.strong if on else theme.EDGE,
        padding=ft.Padding(9, 4, 9, 4),
    )


def _offer(side: Side) -> str:
    """What a scanned challenge tells of its side."""
    said = [f"Base damage {side.damage.value}"] if side.damage else []
    said += [f"Armour {side.armour}"] if side.armour else []
    points = min(side.points, MAX_SPEND)
    traits = counted(min(len(side.traits), MAX_SPEND), "Trait")
    return " · ".join([*said, f"Can bid {points} CP and {traits}"])


class TraitPanel(Panel):
    game, topic = "bapa", "traits"

    def __init__(self, editor: LineupEditor, seat: Seat) -> None:
        super().__init__(editor.app)
        self.editor, self.seat = editor, seat

    def title(self) -> str:
        return "Which Trait applies?"

    def subtitle(self) -> str:
        return self.editor.entrant(self.seat).name

    def body(self) -> Controls:
        return [kit.wrap(*self.editor.trait_chips(self.seat, self.close))]


class SidePanel(Panel):
    """One side's working, with the referee's modifier and who else could take their place."""

    game, topic = "bapa", "tests"

    def __init__(self, editor: LineupEditor, seat: Seat, others: Sequence[Candidate]) -> None:
        super().__init__(editor.app)
        self.editor, self.seat, self.others = editor, seat, others

    @property
    def entrant(self) -> Entrant:
        return self.editor.entrant(self.seat)

    def title(self) -> str:
        return self.entrant.name

    def body(self) -> Controls:
        editor, entrant = self.editor, self.entrant
        lineup = editor.lineup.value
        test = lineup.preview("", editor.house)
        working = kit.working(test.sides[self.seat].value, "Test Value")
        known = not any(each.lacks_value for each in lineup.entrants)
        role = [kit.small(words.role(test, self.seat))] if known else []
        controls = [] if entrant.lacks_value else [kit.card(working, *role)]
        if entrant.sheet:
            modifier = editor.part(self.seat, lambda e: e.modifier)
            controls.append(kit.stepper("Referee's modifier", modifier, -9, 9))
        elif not entrant.offered:
            ask = AskText(self.app, f"{entrant.name}'s name", "", self.rename)
            controls.append(kit.button("Name them", partial(self.app.open, ask), ft.Icons.EDIT))
        if self.others and not entrant.offered:
            chips = name_chips({each: each.name for each in self.others}, self.put_in)
            controls += [kit.section("Someone else instead"), kit.wrap(*chips)]
        return controls

    def footer(self) -> Controls:
        return [kit.primary("Done", self.close)]

    def rename(self, name: str) -> None:
        self.editor.part(self.seat, lambda e: e.name).set(checked_name(name, "side"))

    def put_in(self, candidate: Candidate) -> None:
        self.editor.put(self.seat, candidate.entrant())
        self.close()
