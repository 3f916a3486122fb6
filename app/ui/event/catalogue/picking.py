"""Finding entries of the catalogue, and choosing one, or several with amounts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.services.event.library_records import CatalogueEntry
from app.services.event.staff import Staff
from app.services.event.things import catalogue
from app.services.thing_facts.deals import MAX_LOTS
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.keypad import Keypad
from app.ui.shared.panels import Confirm, Menu, Option
from app.ui.shared.people_list import FEW, PeopleList
from app.ui.shared.things import picture, thing_item
from app.ui.theme import Tone
from rules.core.possessions import listing
from rules.core.things import MAX_AMOUNT, Kind, Lot, Thing

_GROUPS = {
    Kind.COIN: "Coin",
    Kind.PLAIN: "Things",
    Kind.WEAPON: "Weapons",
    Kind.ARMOUR: "Armour",
    Kind.CONSUMABLE: "Consumables",
    Kind.ABILITY: "Abilities",
    Kind.CONDITION: "Conditions",
}


class CatalogueList:
    """A search box, a choice of kind, and pages of what they find."""

    def __init__(self, app: App) -> None:
        self._app, self._list = app, PeopleList(nobody="Nothing")
        self._kind = Field[Kind | None](None)

    def draw(
        self, entries: Sequence[CatalogueEntry], line: Callable[[CatalogueEntry], ft.Control]
    ) -> Controls:
        kinds = Counter(entry.thing.kind for entry in entries)
        chosen = self._kind.value if self._kind.value in kinds else None
        found = self._list.matching(entries, lambda entry: entry.thing.name)
        shown = [entry for entry in found if chosen in (None, entry.thing.kind)]
        controls = self._list.box_among(len(entries))
        if controls and len(kinds) > 1:
            choose = partial(self._choose_kind, kinds)
            button = kit.icon_button("Show one kind", ft.Icons.FILTER_LIST, choose, outlined=True)
            controls = [kit.row(kit.grow(controls[0]), button)]
        if chosen is not None:
            label, clear = _GROUPS[chosen], self._kind.to(None)
            chip = kit.chip(label, clear, True, ft.Icons.CLOSE, name=f"Show more than {label}")
            controls.append(kit.wrap(chip))
        return [*controls, self._list.page(shown, line)]

    def _choose_kind(self, kinds: Counter[Kind]) -> None:
        options = [
            Option(f"{name} ({kinds[kind]:,})", self._kind.to(kind), picture(Thing("", "", kind)))
            for kind, name in _GROUPS.items()
            if kind in kinds
        ]
        self._app.open(Menu(self._app, "Show only", options))


class PickEntry(StaffScreen):
    """Closes, then hands over the one that was tapped. If they are many, it fills the screen."""

    def __init__(
        self,
        app: App,
        staff: Staff,
        title: str,
        kinds: Iterable[Kind],
        on_pick: Callable[[CatalogueEntry], object],
    ) -> None:
        super().__init__(app, staff)
        self._title, self.on_pick = title, on_pick
        self.entries, self.list = _entries(staff, kinds), CatalogueList(app)
        self.panel = len(self.entries) <= FEW

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return self.list.draw(self.entries, lambda e: thing_item(e.thing, partial(self.pick, e)))

    def pick(self, entry: CatalogueEntry) -> object:
        self.close()
        return self.on_pick(entry)


def _entries(staff: Staff, kinds: Iterable[Kind]) -> list[CatalogueEntry]:
    if entries := catalogue.listed(staff, *kinds):
        return entries
    raise Refusal("The catalogue has none yet. The organiser adds them under Things and lore.")


class PickLots(StaffScreen):
    """Several things, each with an amount. A refusal by `on_done` leaves the choice as it is.

    `chosen` is what to begin with. With it, even if it is empty, choosing nothing is allowed.
    `doubts` gives the reasons, if any, to ask before giving them. It `stays` open if
    `on_done` only leads to a next step, so that Back from there keeps the choice.
    """

    def __init__(
        self,
        app: App,
        staff: Staff,
        title: str,
        label: str,
        on_done: Callable[[tuple[Lot, ...]], object],
        kinds: Iterable[Kind] = catalogue.HELD,
        chosen: Iterable[Lot] | None = None,
        doubts: Callable[[Sequence[Lot]], Sequence[str]] = lambda _: (),
        stays: bool = False,
    ) -> None:
        super().__init__(app, staff)
        self._title, self.label, self.on_done = title, label, on_done
        self.optional, self.doubts, self.stays = chosen is not None, doubts, stays
        self.chosen = {lot.thing.id: lot for lot in chosen or ()}
        gone = [lot.thing for id, lot in self.chosen.items() if not catalogue.find(staff, id)]
        listed = catalogue.listed(staff, *kinds) if gone else _entries(staff, kinds)
        self.entries = [*(CatalogueEntry(thing.id, thing) for thing in gone), *listed]
        self.entries.sort(key=lambda entry: entry.id not in self.chosen)
        self.list = CatalogueList(app)

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        return self.list.draw(self.entries, lambda entry: self._line(entry.thing))

    def _line(self, thing: Thing) -> ft.Control:
        """A chosen line keeps its place, so that the next tap lands where it is aimed."""
        set_amount = partial(self.set_amount, thing)
        if lot := self.chosen.get(thing.id):
            most = 1 if thing.unique or thing.kind is Kind.ABILITY else MAX_AMOUNT
            amount = kit.stepper(thing.name, Field(lot.amount, set_amount), 0, most)
            return kit.card(amount, tone=Tone.ACCENT)
        if thing.kind is Kind.COIN:
            keypad = Keypad(self.app, thing.name, 1, MAX_AMOUNT, set_amount)
            return thing_item(thing, partial(self.app.open, keypad))
        return thing_item(thing, partial(set_amount, 1))

    def set_amount(self, thing: Thing, amount: int) -> None:
        if not amount:
            del self.chosen[thing.id]
        elif thing.id in self.chosen or len(self.chosen) < MAX_LOTS:
            self.chosen[thing.id] = Lot(thing, amount)
        else:
            raise Refusal(f"Choose at most {MAX_LOTS} different things at once.")

    def footer(self) -> Controls:
        lots = tuple(self.chosen.values())
        if not (lots or self.optional):
            return [kit.text("Tap what you want.", centred=True)]
        go = kit.primary(self.label, partial(self.go, lots))
        return [kit.small(listing(lots) or "Nothing", lines=2), go]

    def go(self, lots: tuple[Lot, ...]) -> object:
        on_done = partial(self.on_done, lots)
        hand_over = on_done if self.stays else partial(self.finish, on_done)
        return unless_doubted(self.app, self.doubts(lots), hand_over)


def unless_doubted(app: App, doubts: Sequence[str], give: Handler) -> object:
    if not doubts:
        return give()
    app.open(Confirm(app, "Give it anyway?", " ".join(doubts), "Give it", give))
    return None
