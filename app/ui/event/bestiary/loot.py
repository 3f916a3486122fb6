"""Handing a fallen monster's loot to a player."""

from dataclasses import replace
from functools import partial

from app.services.event.grants import Offer
from app.services.event.things import giving
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.party import PartyScreen
from app.ui.screen import Controls, Screen


def choose_looter(app: App, loot: to.Loot) -> Screen:
    gift = replace(giving.gift_of(loot.staff, loot.lots), how=f"from {loot.whose}")
    given: Offer | None = None

    async def give() -> None:
        nonlocal given
        given = await giving.to_party(loot.staff, list(party.members), gift)
        await loot.mark(True)
        party.show(given, undone)

    async def undone() -> None:
        nonlocal given
        given = None
        await loot.mark(False)

    def buttons(_: PartyScreen) -> Controls:
        if given:  # Back from its code leads here
            return [kit.primary("Show the code again", partial(party.show, given, undone))]
        doubts = giving.already_given(loot.staff, loot.lots)
        return [*map(kit.banner, doubts), kit.primary("Give and show", give)]

    party = PartyScreen(app, loot.staff, f"Give {gift.describe()}", buttons, just_one=True)
    return party
