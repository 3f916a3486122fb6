"""All that a character holds: its purse, its abilities and its things."""

from functools import partial
from typing import Any

import flet as ft

from app.paperwork.words import folded
from app.services import characters
from app.services.thing_facts.use_records import open_uses
from app.services.things.pending_deals import can_deal
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.possessions_row import uses_left
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.screen import Controls, Screen
from app.ui.shared.people_list import PeopleList
from app.ui.shared.things import picture
from app.ui.theme import Tone
from app.ui.things.deal_list import pending_items
from app.ui.things.thing import ThingPanel, armour_that_counts
from app.ui.things.using import show_use
from rules.core.sheet import AnySheet
from rules.core.things import Held, Kind, Thing, quantity


def possessions_screen(app: App, character_id: bytes, mark: str) -> Screen:
    session: CharacterSession[AnySheet, Any] = CharacterSession(app, character_id)
    held = session.sheet.possessions.get(mark)
    return ThingPanel(session, held.thing) if held else Possessions(session)


def _heading(held: Held) -> str:
    return {Kind.CONSUMABLE: "To use", Kind.ABILITY: "Abilities"}.get(held.thing.kind, "Carried")


def _order(held: Held) -> tuple[bool, bool, bool, str]:
    """What is wanted in a hurry comes first."""
    kind, name = held.thing.kind, folded(held.thing.name)
    return kind is not Kind.CONSUMABLE, kind is not Kind.ABILITY, held.amount > 0, name


def _found_by(held: Held) -> str:
    return " ".join((held.thing.name, *held.thing.does()))


class Possessions(CharacterScreen[AnySheet, Any]):
    def __init__(self, session: CharacterSession[AnySheet, Any]) -> None:
        super().__init__(session)
        self.list = PeopleList("Search", nobody="Nothing")

    def title(self) -> str:
        return "Things"

    def subtitle(self) -> str:
        return self.sheet.name

    def body(self) -> Controls:
        return [*pending_items(self.session), *self._codes(), *self._held()]

    def _codes(self) -> Controls:
        character = self.session.character
        if not characters.owns(self.repo, character):
            return []
        return [
            kit.item(
                f"Show {use.thing.name} again",
                partial(show_use, self.app, use),
                ft.Icons.QR_CODE_2,
                "If the other player has not scanned it yet",
            )
            for use in open_uses(character.history, self.repo.now())
        ]

    def _held(self) -> Controls:
        character = self.session.character
        held = sorted(character.sheet.possessions.values(), key=_order)
        if character.glance:
            note = ["A glance shows only coin. The rest comes with their history."]
        else:
            note = [] if held else [f"{character.sheet.name} holds nothing."]
        purse = [self._coin(each) for each in held if each.thing.kind is Kind.COIN]
        held = [each for each in held if each.thing.kind is not Kind.COIN]
        # Each heading goes over the first of its kind, unless a search has mixed them.
        firsts = {} if self.list.query else {_heading(each): each for each in reversed(held)}
        worn = armour_that_counts(character)

        def line(each: Held) -> ft.Control:
            item, heading = self._line(each, worn), _heading(each)
            first = firsts.get(heading) is each
            return kit.column(kit.section(heading), item, spacing=4) if first else item

        lines = self.list.draw(held, _found_by, line) if held else []
        coin = [kit.wrap(*purse)] if purse else []
        return [*coin, *lines, *(kit.small(each, centred=True) for each in note)]

    def _show(self, thing: Thing) -> None:
        self.app.open(ThingPanel(self.session, thing))

    def _coin(self, held: Held) -> ft.Control:
        label = quantity(held.thing, held.amount) + ", owed" * (held.amount < 0)
        tone = Tone.DANGER if held.amount < 0 else Tone.GOLD
        return kit.button(label, partial(self._show, held.thing), picture(held.thing), tone)

    def _line(self, held: Held, worn: Thing | None) -> ft.Control:
        thing, does = held.thing, held.thing.does()
        state: ft.Control | None = None
        if held.amount < 0:
            does, state = (
                ["Parted with more often than it was held"],
                kit.badge("Owed", Tone.DANGER),
            )
        elif held.ready or thing is worn:
            state = kit.badge("In hand" if held.ready else "Worn", Tone.GOOD)
        elif thing.uses:
            does[0] = uses_left(held)
            pips = kit.pips(held.uses_left, thing.uses)
            state = ft.Container(pips, width=min(96, 20 * thing.uses))
        return kit.item(
            quantity(thing, held.amount),
            partial(self._show, thing),
            picture(thing),
            " · ".join(does),
            trailing=state,
        )

    def footer(self) -> Controls:
        if not can_deal(self.repo, self.session.character):
            return []
        deal = partial(self.app.open, to.Deal(self.session.id))
        return [kit.primary("Give, trade or loot", deal, ft.Icons.HANDSHAKE)]
