"""What a character holds, as far as a staff device knows, and taking it away."""

from functools import partial

import flet as ft

from app.services import characters, streams
from app.services.character import Character
from app.services.event import visits
from app.services.event.staff import Staff
from app.services.event.things import catalogue, giving
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.app import App
from app.ui.event.catalogue.giving import give_at_visit, has_things
from app.ui.event.ruling_code import RulingCode
from app.ui.event.staff_screen import StaffScreen
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.exchanges import ask_for_more
from app.ui.shared.people_list import PeopleList
from app.ui.shared.things import thing_card, thing_item
from app.ui.shared.words import ago, counted
from app.ui.theme import Tone
from rules.core.holdings import holdings
from rules.core.things import MAX_AMOUNT, Held, Kind, Lot, quantity


def _held(character: Character) -> list[Held]:
    def order(held: Held) -> tuple[bool, str]:
        return held.thing.kind is not Kind.COIN, held.thing.name.casefold()

    return sorted(character.sheet.possessions.values(), key=order)


def holdings_item(screen: Screen, staff: Staff, visit: Visit) -> Controls:
    app = screen.app
    character = characters.get(app.repo, visit.character_id)
    held = holdings(character.sheet.possessions)
    if not (held.of or has_things(staff)):
        return []
    parts = [quantity(each.thing, each.amount) for each in held.coin]
    if character.glance:
        parts.append("Get their history to see things")
    else:
        abilities = len(held.abilities)
        parts += [counted(held.things, "thing")] * bool(held.things)
        parts += [f"{abilities} {'ability' if abilities == 1 else 'abilities'}"] * bool(abilities)
        parts += ["history to come" if character.waiting else "some owed"] * held.short
    return [
        kit.item(
            "Things and coin",
            lambda: app.open(Holdings(screen, staff, visit)),
            ft.Icons.BACKPACK,
            " · ".join(parts) or "Nothing",
        )
    ]


class Holdings(StaffScreen):
    """If their phone was scanned, the camera that did it lies under the screen `below`."""

    def __init__(self, below: Screen, staff: Staff, visit: Visit) -> None:
        super().__init__(below.app, staff)
        self.below, self.visit, self.list = below, visit, PeopleList(nobody="Nothing")

    @property
    def character(self) -> Character:
        return characters.get(self.repo, self.visit.character_id)

    async def shown(self) -> None:
        await visits.prepare(self.staff, self.visit)

    def title(self) -> str:
        return "Things and coin"

    def subtitle(self) -> str:
        return self.character.sheet.name

    def body(self) -> Controls:
        held = _held(self.character)
        lines = self.list.draw(held, lambda each: each.thing.name, self._line)
        return [*self._how_known(), *(lines if held or not self.character.glance else [])]

    def _line(self, held: Held) -> ft.Control:
        show = partial(self.app.open, _TakeAway(self.app, self.staff, self.character.id, held))
        return thing_item(held.thing, show, held.amount)

    def _how_known(self) -> Controls:
        character, visit = self.character, self.visit
        if character.glance:
            told = (
                "Their code told only their coin and what they fight with. To see or take away "
                "other things, get their history."
            )
            if request := visits.history_wanted(self.staff, visit):
                ask = partial(self.app.replace, self.below, ask_for_more(request, back=True))
                return [kit.banner(told, kit.button("Get the history", ask, ft.Icons.HISTORY))]
            return [kit.banner(f"{told} Scan their phone first.")]
        if visit.printed or character.history.stand_in:
            return [kit.banner("This is from a printed card. Their phone may know more.")]
        if visit.theirs is None:
            when = ago(streams.last_changed(self.repo, character.id), self.repo.now())
            return [kit.small(f"This copy last changed {when}. Scan their phone to be sure.")]
        return []

    def footer(self) -> Controls:
        app, staff, visit = self.app, self.staff, self.visit
        give = partial(give_at_visit, app, staff, visit, self.close)
        buttons = [kit.button("Give", give, ft.Icons.REDEEM)] if has_things(staff) else []
        if visit.printed:
            return [kit.evenly(*buttons, kit.primary("Done", self.close))]
        return [kit.evenly(*buttons, kit.primary("Show result", self.show, ft.Icons.QR_CODE_2))]

    def show(self) -> None:
        self.app.open(RulingCode(self.app, self.staff, self.visit, self.close))


class _TakeAway(StaffScreen):
    panel = True

    def __init__(self, app: App, staff: Staff, character_id: bytes, held: Held) -> None:
        super().__init__(app, staff)
        self.character_id, self.held, self.amount = character_id, held, Field(1)

    def title(self) -> str:
        return f"{characters.get(self.repo, self.character_id).sheet.name} has"

    def body(self) -> Controls:
        thing, most = self.held.thing, min(self.held.amount, MAX_AMOUNT)
        secret = catalogue.secrets(self.staff, [Lot(thing)]).get(thing.mark, "")
        controls = [thing_card(thing, secret, self.held.amount)]
        if most > 1:
            controls.append(kit.stepper("How many", self.amount, 1, most))
            controls.append(kit.link(f"All {most:,}", self.amount.to(most)))
        elif most < 0 and characters.get(self.repo, self.character_id).waiting:
            controls.append(
                kit.text("This device has yet to see how they got it. Scan their phone.")
            )
        elif most < 0:
            controls.append(kit.text("It was parted with more often than it was held. See Flags."))
        return controls

    def footer(self) -> Controls:
        if self.held.amount < 1:
            return []
        return [kit.primary("Take away", partial(self.finish, self.take), tone=Tone.DANGER)]

    async def take(self) -> None:
        lot = Lot(self.held.thing, self.amount.value)
        action = await giving.take(self.staff, self.character_id, lot)
        self.app.did(f"Took away {lot}", self.character_id, action)
