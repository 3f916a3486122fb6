"""Choosing amounts of coin and things, on the screen that they are for."""

from collections.abc import Iterable, Sequence
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.services.things.bargaining import typed_amount
from app.ui import kit
from app.ui.form import Field
from app.ui.screen import Controls, repeating
from app.ui.shared.people_list import FEW, PeopleList
from app.ui.shared.things import picture
from rules.core.things import MAX_AMOUNT, Kind, Lot, Thing

_DIGITS = 9
_STEPS = (1, 5, 10)  # of coin
_KEY = 48  # the width of each
_BESIDE = 14  # letters of a label that fit beside those


class LotPicker:
    """Each of `among` says the most that can be chosen. `verb` tells apart two on one screen."""

    def __init__(self, verb: str, among: Sequence[Lot], chosen: Iterable[Lot] = ()) -> None:
        self._verb = verb
        coin = (lot for lot in among if lot.thing.kind is Kind.COIN)
        self._coin = sorted(coin, key=lambda lot: lot.thing.name)
        self._things = [lot for lot in among if lot.thing.kind is not Kind.COIN]
        self.search = PeopleList("Search your things")
        self._once_chosen: set[Thing] = set()  # their chips stay, so that none moves under a finger
        self.choose(chosen)

    def choose(self, lots: Iterable[Lot]) -> None:
        self._amounts = {lot.thing: lot.amount for lot in lots}
        self._typed = {
            lot.thing: Field(str(self._amounts.pop(lot.thing, ""))) for lot in self._coin
        }

    @property
    def is_empty(self) -> bool:
        return not self._amounts and not any(f.value.strip(" 0") for f in self._typed.values())

    @property
    def lots(self) -> list[Lot]:
        coin = {thing: typed_amount(f.value, thing.name) for thing, f in self._typed.items()}
        return [Lot(thing, amount) for thing, amount in (coin | self._amounts).items() if amount]

    def coin_rows(self) -> Controls:
        # A filled field's label rises over its top edge.
        return [kit.column(*map(self._coin_row, self._coin), spacing=12)] if self._coin else []

    def _coin_row(self, most: Lot) -> ft.Control:
        name = most.thing.name
        label = name if most.amount == MAX_AMOUNT else f"{name} (of {most.amount:,})"
        typed = self._typed[most.thing]
        field = kit.field(label, typed, limit=_DIGITS, live=True)
        field.keyboard_type = ft.KeyboardType.NUMBER
        none = kit.icon_button(f"{self._verb} no {name}", ft.Icons.BACKSPACE_OUTLINED, typed.to(""))
        amount = kit.row(kit.grow(field), *([none] if typed.value else []), spacing=0)
        chips = []
        for step in _STEPS:
            spoken = f"{self._verb} {step} more {name}"
            add = repeating(spoken, partial(self._add, most, step))
            chips.append(kit.chip(f"+{step}", add, name=spoken, padding=0))
        if len(label) > _BESIDE:
            return kit.column(amount, kit.evenly(*chips, spacing=6), spacing=6)
        keys = (ft.Container(chip, width=_KEY) for chip in chips)
        return kit.row(kit.grow(amount), *keys, spacing=6)

    def _add(self, most: Lot, step: int) -> None:
        typed = self._typed[most.thing]
        amount = typed_amount(typed.value, most.thing.name)
        if amount >= most.amount:
            raise Refusal(f"There is only {most}.")
        typed.set(str(min(most.amount, amount + step)))

    def search_box(self) -> Controls:
        return self.search.box_among(len(self._things))

    def thing_rows(self) -> Controls:
        """Those chosen, and the first few others that fit the search."""
        found = self.search.matching(self._things, lambda lot: lot.thing.name)[:FEW]
        self._once_chosen.update(self._amounts)
        kept = [lot for lot in self._things if lot.thing in self._once_chosen]
        chips = [self._chip(lot.thing) for lot in dict.fromkeys((*found, *kept))]
        chosen = (lot for lot in kept if lot.thing in self._amounts)
        steppers = [self._stepper(lot) for lot in chosen if lot.amount > 1]
        return [kit.wrap(*chips), *steppers] if chips else []

    def _chip(self, thing: Thing) -> ft.Control:
        chosen, name = thing in self._amounts, f"{self._verb} {thing.name}"
        icon = ft.Icons.CHECK if chosen else picture(thing)
        return kit.chip(thing.name, partial(self._flip, thing), chosen, icon, name=name, padding=12)

    def _flip(self, thing: Thing) -> None:
        if not self._amounts.pop(thing, 0):
            self._amounts[thing] = 1
            self.search.clear()

    def _stepper(self, most: Lot) -> ft.Control:
        thing = most.thing
        amount = Field(self._amounts[thing], partial(self._amounts.__setitem__, thing))
        return kit.stepper(thing.name, amount, 1, most.amount, whose=self._verb.lower())
