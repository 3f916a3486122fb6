"""How much of each thing is in the game, who holds it, and how a unique one got there."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from app.services.event.audit import matters, trail
from app.services.event.audit.accounts import Line
from app.services.event.audit.books import Holder, books_of
from app.services.event.audit.trail import Step
from app.services.event.staff import Staff
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.app import App
from app.ui.event.catalogue.holdings import Holdings
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared.people_list import PeopleList
from app.ui.shared.things import picture
from app.ui.shared.words import ago
from app.ui.theme import Tone
from rules.core.things import Kind, Thing, quantity
from rules.core.total import grouped


def _totals(staff: Staff, thing: Thing) -> str:
    issued, held, used = matters.totals(staff, thing.id)
    return f"{issued:,} issued · {held:,} held · {used:,} used"


def whereabouts_item(app: App, staff: Staff, thing: Thing) -> Controls:
    """Nothing until someone has had one."""
    if not books_of(staff).lines(thing.id):
        return []
    show = partial(app.open, Whereabouts(app, staff, thing))
    return [kit.item("Who holds it", show, ft.Icons.PERSON_SEARCH, _totals(staff, thing))]


def in_the_game(staff: Staff) -> list[Thing]:
    """What the catalogue has or once had, of which someone has had any. Coin comes first."""
    books = books_of(staff)
    things = (thing for thing in books.cards.newest.values() if books.lines(thing.id))
    return sorted(things, key=lambda thing: (thing.kind is not Kind.COIN, thing.name.casefold()))


class Stock(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.list = PeopleList(nobody="Nothing")

    def title(self) -> str:
        return "Who holds what"

    def body(self) -> Controls:
        return self.list.draw(in_the_game(self.staff), lambda thing: thing.name, self._line)

    def _line(self, thing: Thing) -> ft.Control:
        show = partial(self.app.open, Whereabouts(self.app, self.staff, thing))
        surplus = matters.totals(self.staff, thing.id).surplus
        badge = kit.badge(f"{surplus:,} over", Tone.GOLD) if surplus > 0 else None
        return kit.item(
            thing.name, show, picture(thing), _totals(self.staff, thing), trailing=badge
        )


class Whereabouts(StaffScreen):
    def __init__(self, app: App, staff: Staff, thing: Thing) -> None:
        super().__init__(app, staff)
        self.thing, self.holders = thing, PeopleList("Player or character")
        self.steps = PeopleList("Search its trail")

    def title(self) -> str:
        return self.thing.name

    def body(self) -> Controls:
        books = books_of(self.staff)
        totals = matters.totals(self.staff, self.thing.id)
        tiles = map(_tile, ("Issued", "Held", "Used or lost"), totals)
        held = [pair for pair in books.lines(self.thing.id) if pair[1].held]
        held.sort(key=lambda pair: (-pair[1].held, pair[0].name.casefold(), pair[0].id))
        return [
            kit.evenly(*tiles, spacing=6),
            *([kit.small(_difference(totals.surplus))] if totals.surplus else []),
            kit.section("Who holds it, by the histories on this device"),
            *self.holders.draw(held, lambda pair: self._names(pair[0]), self._holder),
        ]

    def _player(self, holder: Holder) -> str:
        player = self.staff.records.players.get(holder.id)
        return player.details.player if player else ""

    def _names(self, holder: Holder) -> str:
        return f"{holder.name} {self._player(holder)}"

    def _holder(self, pair: tuple[Holder, Line]) -> ft.Control:
        holder, line = pair
        when = ago(holder.account.heard if holder.account else 0, self.repo.now())
        seen = "checked out" if holder.gone else f"last seen {when}"
        if line.held < 0 and line.behind:
            amount = kit.badge("History to come", Tone.GOLD)
        elif line.held < 0:
            amount = kit.badge(f"Owes {-line.held:,}", Tone.DANGER)
        else:
            amount = kit.strong(quantity(self.thing, line.held).removeprefix(self.thing.name))
        return kit.item(
            holder.name,
            lambda: self.app.open(Holdings(self, self.staff, Visit(holder.id))),
            detail=" · ".join(filter(None, (self._player(holder), seen))),
            trailing=None if line.held == 1 and self.thing.kind is not Kind.COIN else amount,
        )

    def side(self) -> Controls:
        if not self.thing.unique or not (threads := trail.trail(self.staff, self.thing.id)):
            return []
        told = [pair for n, first in enumerate(threads) for pair in _told(first, begins=n > 0)]
        return [
            kit.section("How it got there"),
            *self.steps.draw(told, lambda pair: pair[0].words, self._step),
        ]

    def _step(self, pair: tuple[Step, str]) -> ft.Control:
        step, note = pair
        lines = [
            kit.strong(step.words),
            *([kit.small(ago(step.time, self.repo.now()))] * bool(step.time)),
        ]
        if note:
            lines.insert(0, kit.small(note, Tone.GOLD))
        icon = ft.Icons.CALL_SPLIT if note else ft.Icons.SOUTH if step.taker else ft.Icons.BLOCK
        words = kit.grow(kit.column(*lines, spacing=0))
        return kit.card(
            kit.row(kit.icon(icon, Tone.GOLD if note else Tone.PLAIN), words, spacing=12)
        )


def _told(first: Step, begins: bool) -> Iterator[tuple[Step, str]]:
    """Each step, with a note wherever it does not simply follow from the one above."""
    notes = {first: first.gap or ("Another one entered the game" if begins else "")}
    for step in trail.walk(first):
        for fork in step.next[1:]:
            notes[fork] = f"A fork: this also follows “{step.words}”"
        yield step, notes.get(step, "")


def _tile(label: str, count: int) -> ft.Control:
    return kit.card(kit.figure(grouped(count)), kit.small(label, centred=True), spacing=0)


def _difference(surplus: int) -> str:
    if surplus < 0:
        return f"{-surplus:,} went to characters whose histories are not on this device."
    return (
        f"That is {surplus:,} more than was issued. Flags has the cause, unless it was let stand "
        "or a history has yet to arrive."
    )
