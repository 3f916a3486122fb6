"""A scanned tag: what it is, taking it, and for staff its texts and its takers."""

import flet as ft

from app.journal.action import Action
from app.services import characters
from app.services.character import Character
from app.services.errors import Refusal
from app.services.event.staff import Staff, staff_roles
from app.services.event.things import tags
from app.services.event.things.tags import Taking
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.whose import character_choice, open_sheets, own_characters
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.people_list import PeopleList
from app.ui.shared.things import thing_card
from app.ui.shared.words import ago
from app.ui.theme import Tone
from rules.core.errors import RuleError
from rules.core.possessions import listing

_KINDS = {
    Taking.SINGLE: "For one taker",
    Taking.EVERYONE: "Everyone may take one",
    Taking.LOOK_ONLY: "Only to look at",
}
_NOT_HERE = "None of your characters is at this tag's event. Scan the event's code first."


class TagPreview(Screen):
    """Staff who scan it from their own character's sheet see what any player would."""

    def __init__(self, app: App, kind: int, body: bytes) -> None:
        super().__init__(app)
        repo = app.repo
        self.tag = tags.read(repo, kind, body)
        own = (characters.get(repo, id) for id in own_characters(app))
        self.own = [c.id for c in own if c.event_id == self.tag.event and not c.monster]
        self.taker = Field(self.own[0] if self.own else b"")
        roles = (each for each in staff_roles(repo) if each.event_id == self.tag.event)
        playing = any(id in self.own for id in open_sheets(app))
        self.staff = None if playing else next((s for s in roles if not s.member.revoked), None)
        self.takers = tags.takers(repo, self.tag) if self.staff else []
        self.list = PeopleList()
        self._obstacles = {b"": _NOT_HERE}  # kept, since a single tag's reads many histories

    def locked_event(self) -> bytes:
        return self.tag.event if self.staff and self.staff.locked else b""

    def title(self) -> str:
        return "Tag"

    def subtitle(self) -> str:
        """The number is here, since a title's typeface makes 1 look like I."""
        kind, offer = _KINDS[self.tag.taking], self.tag.offer
        if offer and self.tag.gift.single:
            return f"No. {tags.number(offer.grant.id)} · {kind}"
        return kind

    def _obstacle(self) -> str:
        """Why it cannot be taken, or nothing."""
        id = self.taker.value
        if id not in self._obstacles:
            try:
                tags.check_can_take(self.repo, self.tag, characters.get(self.repo, id))
                self._obstacles[id] = ""
            except (Refusal, RuleError) as refusal:
                self._obstacles[id] = str(refusal)
        return self._obstacles[id]

    def body(self) -> Controls:
        secrets = tags.secrets(self.staff, self.tag) if self.staff else {}
        cards = [
            thing_card(lot.thing, secrets.get(lot.thing.mark, ""), lot.amount)
            for lot in self.tag.gift.lots
        ]
        if self.tag.offer is None:
            return cards
        told = self._obstacle() if self.own or not self.staff else ""
        return [
            *([kit.banner(told)] if told else []),
            *cards,
            *character_choice(self.app, "For", self.own, self.taker),
            *(self._takers(self.staff) if self.staff else []),
        ]

    def _takers(self, staff: Staff) -> Controls:
        players = staff.records.players

        def name(pair: tuple[Character, Action]) -> str:
            character, player = pair[0], players.get(pair[0].id)
            return character.sheet.name + (f" · {player.name}" if player else "")

        def line(pair: tuple[Character, Action]) -> ft.Control:
            when = ago(pair[1].entry.record.time, self.repo.now())
            return kit.card(kit.strong(name(pair)), kit.small(when), spacing=0)

        twice = self.tag.gift.single and len(self.takers) > 1
        return [
            kit.section(f"Known to have taken it: {len(self.takers):,}"),
            *([kit.banner("This single tag was taken twice.", tone=Tone.DANGER)] if twice else []),
            *(self.list.draw(self.takers, name, line) if self.takers else []),
            kit.small("A taking shows here once that player's history has reached this device."),
        ]

    def footer(self) -> Controls:
        if self.tag.offer is None or self._obstacle():
            return [kit.primary("Done", self.close)]
        name = characters.get(self.repo, self.taker.value).sheet.name
        take = kit.primary(f"Take it for {name}" if self.staff else "Take it", self.take)
        return [kit.evenly(kit.button("Leave it", self.close), take)]

    async def take(self) -> None:
        id, gift = self.taker.value, self.tag.gift
        await tags.take(self.repo, self.tag, id)
        self.close()
        self.app.open(to.Sheet(id))
        notes = [f"Got {listing(gift.lots)}."]
        if gift.secrets:
            notes.append("There is more to read under Things.")
        if gift.single:
            notes.append("Keep the tag, so that nobody else finds it.")
        self.app.say(" ".join(notes))
