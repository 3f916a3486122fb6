"""Choosing what staff give, and to whom."""

from collections.abc import Iterable, Sequence
from functools import partial

import flet as ft

from app.release import FIRST_EDITION
from app.services import characters
from app.services.event import catalogue, giving
from app.services.event.gift import Gift
from app.services.event.staff import Staff
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.app import App
from app.ui.event.awarding import show_grant
from app.ui.event.catalogue.picking import PickLots
from app.ui.event.party import PartyScreen
from app.ui.event.ruling_code import RulingCode
from app.ui.handlers import Handler, done
from app.ui.screen import Controls
from app.ui.shared.panels import Confirm, Menu, Option
from rules.core.possessions import listing
from rules.core.things import Lot


def has_things(staff: Staff) -> bool:
    return not staff.locked and bool(catalogue.listed(staff, *catalogue.HELD))


async def _unless_doubted(app: App, doubts: Iterable[str], give: Handler) -> None:
    if warning := " ".join(doubts):
        app.open(Confirm(app, "Give it anyway?", warning, "Give it", give))
    else:
        await done(give())


def give_at_visit(app: App, staff: Staff, visit: Visit, on_done: Handler) -> None:
    """Goes straight on to the ruling's code, whose Done is `on_done`."""
    id = visit.character_id
    name = characters.get(app.repo, id).sheet.name

    async def give(lots: Sequence[Lot]) -> None:
        action = await giving.to_one(staff, id, lots)
        if visit.printed:
            app.did(f"{name} got {listing(lots)}", id, action)
        else:
            app.open(RulingCode(app, staff, visit, on_done, action))
        app.buzz()

    async def chosen(lots: Sequence[Lot]) -> None:
        doubts = giving.already_given(staff, lots)
        if visit.edition == FIRST_EDITION:
            doubts.append("Their Tabard is too old to show things. It shows once they update.")
        await _unless_doubted(app, doubts, partial(give, lots))

    label = "Give" if visit.printed else "Give and show"
    app.open(PickLots(app, staff, f"Give to {name}", label, chosen))


async def _give_to_party(party: PartyScreen, gift: Gift) -> None:
    async def give() -> None:
        party.show(await giving.to_party(party.staff, list(party.members), gift))

    if len(party.members) > 1:
        giving.check_shared(gift)
    await _unless_doubted(party.app, giving.already_given(party.staff, gift.lots), give)


def party_button(party: PartyScreen) -> Controls:
    app, staff = party.app, party.staff

    async def chosen(lots: Sequence[Lot]) -> None:
        await _give_to_party(party, giving.gift_of(staff, lots))

    def choose() -> None:
        app.open(PickLots(app, staff, "Give to each of them", "Give and show", chosen))

    return [kit.button("Things or coin", choose, ft.Icons.REDEEM)] if has_things(staff) else []


async def _broadcast(app: App, staff: Staff, gift: Gift) -> None:
    show_grant(app, await giving.to_crowd(staff, gift))


def broadcast_item(app: App, staff: Staff) -> Controls:
    async def chosen(lots: Sequence[Lot]) -> None:
        await _broadcast(app, staff, giving.gift_of(staff, lots))

    def choose() -> None:
        app.open(PickLots(app, staff, "Things for all", "Show code", chosen))

    item = kit.item("Things for all", choose, ft.Icons.REDEEM, "Each character takes them once")
    return [item] if has_things(staff) else []


def choose_takers(app: App, staff: Staff, gift: Gift) -> None:
    """For a gift that is already chosen."""

    def buttons(party: PartyScreen) -> Controls:
        return [kit.primary("Give and show", partial(_give_to_party, party, gift))]

    def named() -> None:
        app.open(PartyScreen(app, staff, f"Give {gift.describe()}", buttons))

    if any(lot.thing.unique for lot in gift.lots):
        named()
        return
    crowd = partial(_broadcast, app, staff, gift)
    options = [
        Option("Some players", named, ft.Icons.PERSON, "Scan each, or tap their name"),
        Option("A crowd", crowd, ft.Icons.CAMPAIGN, "Each character who scans it takes it once"),
    ]
    app.open(Menu(app, f"Give {gift.describe()} to", options))
