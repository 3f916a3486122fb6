"""Handing a fallen monster's loot to a player."""

from dataclasses import replace

from app.services.errors import Refusal
from app.services.event import giving
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.party import PartyScreen
from app.ui.handlers import done
from app.ui.screen import Controls, Screen


def choose_looter(app: App, loot: to.Loot) -> Screen:
    gift = replace(giving.gift_of(loot.staff, loot.lots), how=f"from {loot.whose}")

    async def give() -> None:
        if len(party.members) > 1:
            raise Refusal("Loot goes to one player, who can share it out. Untick the others.")
        offer = await giving.to_party(loot.staff, list(party.members), gift)
        await done(loot.then())
        party.show(offer)

    def buttons(_: PartyScreen) -> Controls:
        doubts = giving.already_given(loot.staff, loot.lots)
        return [*map(kit.banner, doubts), kit.primary("Give and show", give)]

    party = PartyScreen(app, loot.staff, f"Give {gift.describe()}", buttons)
    return party
