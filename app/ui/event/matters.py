"""What is wrong between characters' things, in words, with the taps that settle it."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.journal.action import Action
from app.services import characters
from app.services.character import Character
from app.services.event.audit import accounts, matters, settling
from app.services.event.audit.books import books_of
from app.services.event.audit.matters import Matter, Share, Trouble
from app.services.event.staff import Staff
from app.services.event.things import tags
from app.services.thing_facts.deals import Deal
from app.services.thing_facts.use_records import Use
from app.ui import kit
from app.ui.app import App
from app.ui.event.catalogue.whereabouts import Whereabouts
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared import undoing
from app.ui.shared.deal_words import deal_words
from app.ui.shared.people_list import PeopleList
from app.ui.shared.words import ago
from app.ui.theme import Tone
from rules.core.possessions import Gained, amount_of, listing
from rules.core.things import quantity

_MOST_SHARES = 6  # of a tag that a whole crowd took
TITLES = {
    Trouble.UNIQUE: "A unique thing is held twice",
    Trouble.TAG: "A single tag was taken twice",
    Trouble.OFFER: "One offer was accepted twice",
    Trouble.SERVED: "One use served two",
    Trouble.UNPAID: "Never paid for",
    Trouble.FORGED: "Signed in another's name",
    Trouble.STRANGER: "From someone who never checked in",
    Trouble.LOOT: "Loot that the monster never had",
}


def names_in(staff: Staff, matter: Matter) -> str:
    """Of its characters and their players, for a search. It opens none of them."""
    holders = filter(None, map(books_of(staff).holder, matter.characters))
    players = filter(None, map(staff.records.players.get, matter.characters))
    return " ".join((*(each.name for each in holders), *(each.details.player for each in players)))


class _Telling:
    def __init__(self, staff: Staff, matter: Matter) -> None:
        self.staff, self.matter = staff, matter

    def character(self, id: bytes) -> Character:
        return characters.get(self.staff.repo, id)

    def name(self, id: bytes) -> str:
        return self.character(id).sheet.name

    def action(self, share: Share) -> Action:
        return self.character(share.character).history.by_id[share.action]

    def deal(self, share: Share) -> Deal | None:
        return accounts.deal_in(self.character(share.character).history, self.action(share))

    def use(self, share: Share) -> Use | None:
        used = accounts.use_in(self.character(share.character).history, self.action(share))
        return used[1] if used else None

    @property
    def source(self) -> str:
        """As it signed, since this device may not have it."""
        share = self.matter.shares[0]
        if self.matter.trouble is Trouble.OFFER and (deal := self.deal(share)):
            return deal.offerer.name
        if deal := self.deal(share):
            return next(side.name for side in deal.sides if side.character != share.character)
        use = self.use(share)
        return use.name if use else ""

    def taker(self, share: Share) -> str:
        deal = self.deal(share) if self.matter.trouble is Trouble.OFFER else None
        return deal.acceptor.name if deal else self.name(share.character)

    def got(self, share: Share) -> str:
        name = self.name(share.character)
        if not share.action:
            thing = settling.unique_held(self.staff, self.matter, share)
            held = amount_of(self.character(share.character).recorded, thing)
            return f"{name} holds {quantity(thing, max(held, 1))}"
        if self.matter.trouble is Trouble.TAG:
            gained = (f for f in self.action(share).vouched if isinstance(f, Gained))
            return f"{name} took {listing(lot for fact in gained for lot in fact.lots)}"
        if use := self.use(share):
            return f"{use.name} used {use.thing.name} on {name}"
        deal = self.deal(share)
        return deal_words(deal) if deal else name

    def time(self, share: Share) -> int:
        if not share.action:
            return accounts.heard_of(self.character(share.character))
        deal = self.deal(share)
        return deal.offer.terms.time if deal else self.action(share).entry.record.time

    def about(self, share: Share) -> str:
        player = self.staff.records.players.get(share.character)
        when = ago(self.time(share), self.staff.repo.now())
        whose = player.details.player if player and share.character != self.matter.source else ""
        return " · ".join(filter(None, (whose, when if share.action else f"last seen {when}")))

    def title(self) -> str:
        return (
            f"Waiting for {self._awaited()}" if self.matter.waiting else TITLES[self.matter.trouble]
        )

    def _awaited(self) -> str:
        loot = self.matter.trouble is Trouble.LOOT
        return f"word of how {self.source} got this" if loot else f"{self.source}'s history"

    def explanation(self) -> str:
        matter = self.matter
        if matter.trouble is Trouble.UNIQUE:
            return "There should be only one, and it was given out more than once."
        if matter.trouble is Trouble.TAG:
            number = tags.number(matter.shares[0].action)
            return f"Whoever takes tag {number} keeps the paper, so ask who has it."
        source = self.source
        if matter.waiting:
            return _WAITING[matter.trouble].format(source)
        if matter.trouble is Trouble.OFFER and matter.blamed:
            others = " and ".join(map(self.name, matter.blamed))
            return f"{source}'s phone completed it with someone else. {others} got a copy."
        if matter.trouble is Trouble.UNPAID and not matter.blamed:
            return f"{source} signed for this, and it is not on their sheet yet."
        return _FOUND[matter.trouble].format(source)


_WAITING = {
    Trouble.UNPAID: "This device has yet to see that {0} had it. Scan their history, or sync.",
    Trouble.FORGED: "It was signed by a phone that this device does not know as {0}'s.",
    Trouble.STRANGER: "This device does not know that {0} checked in. Sync, or find them.",
    Trouble.LOOT: "That is more than its card gives. A player may have lost the rest to it.",
}
_FOUND = {
    Trouble.OFFER: "{0} offered it once. Ask them who it was for.",
    Trouble.SERVED: "{0} showed one code, which is for one character. Ask them who it was for.",
    Trouble.UNPAID: "{0} has left, and their history hides this use. An old backup does that, "
    "and so does a check-out without their phone.",
    Trouble.FORGED: "No phone of {0}'s signed this. Ask who showed the code.",
    Trouble.STRANGER: "No desk that this device has heard from has seen {0}, who may be made up.",
    Trouble.LOOT: "{0} gave more than its card does, and more than players lost to it.",
}


def summary(staff: Staff, matter: Matter) -> str:
    """In one line."""
    telling = _Telling(staff, matter)
    if matter.waiting:
        return telling.got(matter.shares[0])
    names = dict.fromkeys(map(telling.taker, matter.shares[:_MOST_SHARES]))
    return f"{TITLES[matter.trouble]}: {', '.join(names)}"


def matter_card(app: App, staff: Staff, matter: Matter) -> ft.Control:
    telling = _Telling(staff, matter)

    async def take_back(share: Share) -> None:
        told = f"Taken back from {telling.taker(share)}"
        if share.action:
            await undoing.undo(app, share.character, share.action, told, undoable=True)
        else:
            app.did(told, share.character, await settling.take_unique(staff, matter, share))

    async def charge(share: Share) -> None:
        await settling.charge(staff, matter, share)
        app.say(f"{telling.source} has paid for it")

    async def let_stand() -> None:
        app.did("Settled", matter.shares[0].character, await settling.let_stand(staff, matter))

    def line(share: Share) -> ft.Control:
        words = kit.strong(telling.got(share)), kit.small(telling.about(share))
        name = f"Take back from {telling.taker(share)}"
        take = kit.button("Take back", partial(take_back, share), name=name)
        return kit.row(kit.grow(kit.column(*words, spacing=0)), take)

    def show_trail() -> None:
        app.open(Whereabouts(app, staff, settling.unique_held(staff, matter, matter.shares[0])))

    tone = Tone.GOLD if matter.waiting else Tone.DANGER
    unpaid = matter.chargeable[:1]
    pay = (kit.button(f"Charge {telling.source}", partial(charge, share)) for share in unpaid)
    more = len(matter.shares) - _MOST_SHARES
    return kit.banner(
        telling.explanation(),
        *map(line, sorted(matter.shares[:_MOST_SHARES], key=telling.time)),
        *([kit.small(f"And {more:,} more.")] if more > 0 else []),
        *([kit.link("How it got there", show_trail)] if matter.trouble is Trouble.UNIQUE else []),
        kit.evenly(*pay, kit.button("Let it stand", let_stand, tone=tone)),
        title=telling.title(),
        tone=tone,
        icon=ft.Icons.HOURGLASS_TOP if matter.waiting else ft.Icons.FLAG,
    )


class MatterList(StaffScreen):
    def __init__(self, app: App, staff: Staff, title: str, found: Callable[[], list[Matter]]):
        super().__init__(app, staff)
        self._title, self._found, self.list = title, found, PeopleList("Player or character")

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        if not (found := self._found()):
            return [kit.banner("Nothing is left here.", tone=Tone.GOOD, icon=ft.Icons.CHECK_CIRCLE)]
        card = partial(matter_card, self.app, self.staff)
        return self.list.draw(found, partial(names_in, self.staff), card)


def open_matters(app: App, staff: Staff, character_id: bytes) -> None:
    def found() -> list[Matter]:
        return sorted(matters.about(staff, character_id), key=lambda matter: matter.waiting)

    app.open(MatterList(app, staff, "Things and coin", found))


def open_waiting(app: App, staff: Staff) -> None:
    def found() -> list[Matter]:
        return [matter for matter in matters.everything(staff) if matter.waiting]

    app.open(MatterList(app, staff, "Waiting for histories", found))
