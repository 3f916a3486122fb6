"""What a player meets: the event's code, the desk's answer, and broadcasts."""

from functools import partial

import flet as ft

from app.services import characters, sync
from app.services.character import Blast, Character
from app.services.event import grants, joining, plan_words
from app.services.event.plan import Plan
from app.services.games import with_sheets
from app.services.thing_facts.gift import Gift
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import view_of
from app.ui.character.whose import own_characters
from app.ui.destinations import Place
from app.ui.event.staff_screen import effect_words, taken_words
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.exchanges import ask_for_more
from app.ui.shared.people_list import PeopleList
from app.ui.shared.post_words import with_it
from app.ui.shared.things import thing_card
from app.ui.theme import Tone
from rules.core.sheet import after


def plan_card(plan: Plan) -> ft.Control:
    lines = [kit.heading(plan.name)]
    if len(games := with_sheets()) > 1:
        lines.append(kit.strong(games[plan.game].title))
    if plan.sessions:
        lines.append(kit.wrap(*map(kit.badge, plan.sessions), spacing=4))
    lines += map(kit.text, plan_words.starting_points(plan))
    rules = "; ".join(each.says for each in plan_words.changed(plan.players_house)) or "none"
    lines.append(kit.small(f"House rules: {rules}"))
    if plan.weapons:
        lines.append(kit.small(f"Weapons: {', '.join(weapon.name for weapon in plan.weapons)}"))
    return kit.card(*lines, *map(kit.small, plan.limits.describe()), spacing=6)


class InvitationPreview(Screen):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        scanned = joining.read_invitation(app.repo, body)
        self.invitation = joining.newest(app.repo, scanned)
        listed = characters.listed(app.repo, self.invitation.plan.game)
        own = [c for c in listed if c.owned and not c.summary.retired]
        self.there = {c.id for c in own if c.summary.event == scanned.event}
        self.names = {c.id: c.summary.name for c in own if c.id not in self.there}
        self.chosen = set(self.names) if len(own) == 1 else set()
        self.list = PeopleList()

    def title(self) -> str:
        return "Join an event"

    def body(self) -> Controls:
        def switch(id: bytes) -> ft.Control:
            chosen = Field(id in self.chosen, partial(self.choose, id))
            return kit.switch(f"Bring {self.names[id]}", chosen)

        ids = list(self.names)
        switches = self.list.draw(ids, self.names.__getitem__, switch) if ids else []
        note = (
            "This device will play by its house rules. Its staff can change the characters that "
            "you bring, and any that you make while there."
        )
        return [plan_card(self.invitation.plan), *switches, kit.small(note)]

    def footer(self) -> Controls:
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    def choose(self, character_id: bytes, _: bool) -> None:
        self.chosen ^= {character_id}

    async def accept(self) -> None:
        app, name = self.app, self.invitation.plan.name
        await joining.join(self.repo, self.invitation, sorted(self.chosen))
        app.go_home()
        if self.chosen:
            app.open(to.Sheet(min(self.chosen)))
            app.say(f"Joined {name}. At the desk, tap Show code.")
        elif self.there:
            app.say(f"This device has the rules of {name}.")
        else:
            app.open(to.NewCharacter(self.invitation.plan.game))
            app.say(f"Joined {name}. Now make your character.")


def read_welcome(app: App, body: bytes) -> Place:
    try:
        invitation, arrivals, delivery = joining.read_welcome(app.repo, body)
    except sync.BaseMissing as missing:
        return ask_for_more(missing.request)
    news = delivery.news(app.repo)
    return to.ArrivalsPreview(
        arrivals,
        save=partial(joining.accept_welcome, app.repo, invitation, arrivals, delivery),
        footnote=lambda: [
            *with_it(news),
            kit.section("With the rules of"),
            plan_card(invitation.plan),
        ],
    )


def read_grant(app: App, body: bytes) -> Place:
    return GrantPreview(app, grants.read(app.repo, body))


def _monster_hit(app: App, offer: grants.Offer) -> list[Character]:
    """A blast that is scanned from a monster's sheet is for that monster."""
    at_hand = (characters.get(app.repo, id) for id in own_characters(app)[:1])
    return [c for c in at_hand if c.monster and isinstance(offer.effect, Blast) and offer.is_for(c)]


class GrantPreview(Screen):
    def __init__(self, app: App, offer: grants.Offer) -> None:
        super().__init__(app)
        self.offer = offer
        self.game = self.offer.code.game
        self.characters = _monster_hit(app, offer) or grants.candidates(app.repo, offer)
        self.waiting = [each.id for each in self.characters if not self.offer.taken_by(each)]
        self.spends = dict.fromkeys(self.waiting, 0)

    def title(self) -> str:
        return f"From {self.offer.role}"

    def body(self) -> Controls:
        effect = self.offer.effect
        tone = Tone.DANGER if isinstance(effect, Blast) else Tone.GOLD
        headline = kit.card(kit.heading(effect_words(effect), centred=True), tone=tone)
        if self.characters:
            return [headline, *map(self._outcome, self.characters), *self._things()]
        if self.offer.grant.addressed:
            return [headline, kit.banner("This is for a character that is not yours.")]
        why = "None of your characters is at this event. Scan the event's code first."
        return [headline, kit.banner(why)]

    def _things(self) -> Controls:
        lots = self.offer.effect.lots if isinstance(self.offer.effect, Gift) else ()
        return [thing_card(lot.thing) for lot in lots if lot.thing.text or lot.thing.does()]

    def _outcome(self, character: Character) -> ft.Control:
        id, sheet, effect = character.id, character.sheet, self.offer.effect
        if id not in self.waiting:
            return kit.banner(f"{sheet.name} already has this.", icon=ft.Icons.CHECK)
        several = len(self.waiting) > 1
        switch = kit.switch(sheet.name, Field(id in self.spends, partial(self.choose, id)))
        lines = [switch if several else kit.strong(sheet.name)]
        if id in self.spends:
            outcome = self.offer.outcome(self.repo, character, self.spends[id])
            changed = after(sheet, [*self.offer.facts, *outcome])
            unchanged = "Takes it" if isinstance(effect, Gift) else "No number changes"
            lines += view_of(self.game).changes(sheet, changed) or [kit.text(unchanged)]
            damage = effect.damage if isinstance(effect, Blast) else 0
            if most := character.rules.most_points_against(sheet, damage):
                unit = character.rules.points.unit
                options = {n: f"{n} {unit}" if n else "None" for n in range(most + 1)}
                spend = partial(self.spends.__setitem__, id)
                lines.append(
                    kit.choice(
                        "Spend points to reduce it", options, Field(self.spends[id], spend), 4
                    )
                )
        return kit.card(*lines, spacing=4)

    def footer(self) -> Controls:
        if not self.waiting:
            return [kit.primary("Done", self.close)]
        accept = kit.primary("Accept", self.accept if self.spends else None)
        return [kit.evenly(kit.button("Cancel", self.close), accept)]

    def choose(self, character_id: bytes, chosen: bool) -> None:
        if chosen:
            self.spends[character_id] = 0
        else:
            del self.spends[character_id]

    async def accept(self) -> None:
        await grants.take(self.repo, self.offer, self.spends.items())
        self.close()
        self.app.open(to.Sheet(next(iter(self.spends))))
        self.app.say(taken_words(self.offer.effect))
