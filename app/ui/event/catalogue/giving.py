"""Choosing what staff give, and to whom."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.release import FIRST_EDITION
from app.services import characters
from app.services.event.grants import Offer
from app.services.event.staff import Staff
from app.services.event.things import catalogue, giving
from app.services.event.visits import Visit
from app.services.thing_facts.gift import Gift
from app.ui import kit
from app.ui.app import App
from app.ui.event.awarding import show_grant
from app.ui.event.catalogue.picking import PickLots, unless_doubted
from app.ui.event.party import PartyScreen
from app.ui.event.ruling_code import RulingCode
from app.ui.handlers import Handler, done
from app.ui.screen import Controls
from app.ui.shared.panels import Menu, Option
from app.ui.shared.words import counted, in_a_list
from rules.core.possessions import listing
from rules.core.things import Lot

_NAMED = 3
_TOO_OLD = "Their Tabard is too old to show things. This will show once they update."


def has_things(staff: Staff) -> bool:
    return not staff.locked and bool(catalogue.listed(staff, *catalogue.HELD))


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

    def doubts(lots: Sequence[Lot]) -> list[str]:
        outdated = [_TOO_OLD] if visit.edition == FIRST_EDITION else []
        return giving.already_given(staff, lots) + outdated

    label = "Give" if visit.printed else "Give and show"
    app.open(PickLots(app, staff, f"Give to {name}", label, give, doubts=doubts))


def _party_doubts(party: PartyScreen, lots: Sequence[Lot]) -> list[str]:
    """A unique thing for several is refused, so there is nothing to ask."""
    return giving.already_given(party.staff, lots) if len(party.members) == 1 else []


def party_button(party: PartyScreen) -> Controls:
    app, staff = party.app, party.staff

    async def give(lots: Sequence[Lot]) -> None:
        party.show(await giving.to_party(staff, list(party.members), giving.gift_of(staff, lots)))

    def choose() -> None:
        doubts = partial(_party_doubts, party)
        app.open(PickLots(app, staff, "Give to each of them", "Give and show", give, doubts=doubts))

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


def giving_once(
    app: App,
    staff: Staff,
    gift: Gift,
    just_one: bool,
    mark: Callable[[bool], object] = lambda _: None,
) -> PartyScreen:
    """Asks who gets it. `mark` is told when it is given, and if that is undone."""
    given: tuple[Offer, str] | None = None  # with the names of those who got it

    async def give() -> None:
        nonlocal given
        offer = await giving.to_party(staff, list(party.members), gift)
        names = list(party.members.values())
        given = offer, in_a_list(names) if len(names) <= _NAMED else counted(len(names), "player")
        await done(mark(True))
        party.show(offer, undone)

    async def undone() -> None:
        nonlocal given
        given = None
        await done(mark(False))

    def buttons(_: PartyScreen) -> Controls:
        if given is None:
            doubts = _party_doubts(party, gift.lots)
            return [kit.primary("Give and show", partial(unless_doubted, app, doubts, give))]
        offer, names = given  # Back from its code leads here
        told = f"This went to {names}. To choose again, tap Undo under its code."
        again = kit.primary("Show the code again", partial(party.show, offer, undone))
        return [kit.banner(told), again]

    party = PartyScreen(app, staff, f"Give {gift.describe()}", buttons, just_one)
    return party


def choose_takers(app: App, staff: Staff, gift: Gift) -> None:
    """For a gift that is already chosen."""
    unique = any(lot.thing.unique for lot in gift.lots)

    def named() -> None:
        app.open(giving_once(app, staff, gift, just_one=unique))

    if unique:
        named()
        return
    crowd = partial(_broadcast, app, staff, gift)
    options = [
        Option("Some players", named, ft.Icons.PERSON, "Scan each, or tap their name"),
        Option("A crowd", crowd, ft.Icons.CAMPAIGN, "Each character who scans it takes it once"),
    ]
    app.open(Menu(app, f"Give {gift.describe()} to", options))
