"""One thing that a character holds, and what its player can do with it."""

from functools import partial
from typing import Any

import flet as ft

from app.services import characters
from app.services.character import Character
from app.services.characters import SheetRule
from app.services.things import using as uses
from app.ui import destinations as to
from app.ui import kit
from app.ui.character.possessions_row import uses_left
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.screen import Controls
from app.ui.shared.things import thing_card
from app.ui.theme import Tone
from app.ui.things.offering import DealForm
from app.ui.things.using import use_on_another
from rules.core import using
from rules.core.holdings import holdings
from rules.core.possessions import ready
from rules.core.sheet import AnySheet, SheetFact
from rules.core.things import MAX_AMOUNT, Held, Kind, Lot, Thing
from rules.core.total import grouped

_TITLES = {
    Kind.WEAPON: "Weapon",
    Kind.ARMOUR: "Armour",
    Kind.ABILITY: "Ability",
    Kind.COIN: "Coin",
}
_NO_KEY = (
    "It has a text for its holder, which this device has no key for. Read it on the phone that "
    "got the thing, or ask staff."
)
_OWED = (
    "More was used, given or dropped than was held. That can happen on two phones at once, or "
    "after a backup is restored. Look in the history, or show staff."
)


def armour_that_counts(character: Character) -> Thing | None:
    """The best among its things, unless the game's own sheet has better."""
    best = holdings(character.sheet.possessions).armour
    return best if best and best.armour >= character.rules.own_armour(character.sheet) else None


class ThingPanel(CharacterScreen[AnySheet, Any]):
    panel = True

    def __init__(self, session: CharacterSession[AnySheet, Any], thing: Thing) -> None:
        super().__init__(session)
        self.thing = thing

    @property
    def held(self) -> Held:
        return self.sheet.possessions.get(self.thing.mark) or Held(self.thing, 0)

    @property
    def at_hand(self) -> bool:
        """Whether this device's own character has it."""
        return self.held.amount > 0 and characters.owns(self.repo, self.session.character)

    def title(self) -> str:
        return _TITLES.get(self.thing.kind, "Thing")

    def subtitle(self) -> str:
        if self.thing.kind is Kind.ABILITY:
            return self.sheet.name
        return f"{self.sheet.name} has {grouped(self.held.amount)}"

    def body(self) -> Controls:
        thing, character = self.thing, self.session.character
        # A monster only carries the text for whoever loots it.
        carried = character.monster and thing.kind is not Kind.ABILITY
        if not (thing.has_secret and self.at_hand) or carried:
            return [thing_card(thing), *self._state()]
        secret = uses.holders_text(self.repo, character, thing)
        no_key = [kit.banner(_NO_KEY, icon=ft.Icons.KEY)] if secret is None else []
        return [thing_card(thing, secret or ""), *no_key, *self._state()]

    def _state(self) -> Controls:
        held, thing = self.held, self.thing
        if held.amount < 0:
            return [kit.banner(_OWED, title=f"{-held.amount:,} owed", tone=Tone.DANGER)]
        if thing.uses:
            left = f"{uses_left(held)}. Uses come back with the next session."
            return [kit.pips(held.uses_left, thing.uses), kit.small(left)]
        if thing.kind is Kind.WEAPON:
            return [kit.small("In hand." if held.ready else "Put away, so no fight offers it.")]
        if thing.kind is Kind.ARMOUR:
            worn = armour_that_counts(self.session.character) == thing
            state = "Worn" if worn else "Not worn"
            return [kit.small(f"{state}. Armour does not add up: only the best counts.")]
        return []

    def footer(self) -> Controls:
        if not self.at_hand:
            return []
        parting = [] if self.thing.kind is Kind.ABILITY else [kit.button("Drop", self.drop)]
        if parting and self.session.character.event_id:
            parting.append(kit.button("Give or trade", self.deal))
        return [kit.evenly(*row) for row in (parting, self._main_buttons()) if row]

    def _main_buttons(self) -> Controls:
        thing = self.thing
        if thing.kind is Kind.WEAPON:
            wanted = not self.held.ready
            change = partial(self.act, lambda sheet: ready(sheet, thing, wanted))
            return [kit.primary("Take up" if wanted else "Put away", change)]
        if using.acts_on_someone(thing):
            another = "Use on another", partial(use_on_another, self, thing)
            myself = "Use on myself", self.use
            rare, usual = (myself, another) if using.is_harmful(thing) else (another, myself)
            return [kit.button(*rare), kit.primary(*usual)]
        return [kit.primary("Use", self.use)] if using.is_usable(thing) else []

    async def act(self, rule: SheetRule[AnySheet]) -> None:
        await self.session.act(rule, self.close)

    async def use(self) -> None:
        facts = uses.on_oneself(self.repo, self.session.character, self.thing)
        did = ". ".join(fact.describe_result() for fact in facts[1:] if isinstance(fact, SheetFact))
        # What it did shows on the sheet.
        then = partial(self.app.open, to.Sheet(self.session.id)) if did else self.close
        await self.session.act(lambda _: facts, then, did)

    def deal(self) -> None:
        self.app.replace(self, DealForm(self.session, self.thing))

    async def drop(self) -> None:
        if (most := min(self.held.amount, MAX_AMOUNT)) == 1:
            await self._drop(1)
        else:
            self.app.open(to.Keypad("How many to drop", 1, most, self._drop))

    async def _drop(self, amount: int) -> None:
        await self.act(lambda sheet: using.drop(sheet, Lot(self.thing, amount)))
