"""Using a thing or an ability on another player: the user's code, and the target's preview."""

from typing import Any

from app.services import characters
from app.services.errors import NotOurs, Refusal
from app.services.thing_facts.use_records import MINUTES, Use
from app.services.things import using as uses
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.action_words import describe
from app.ui.character.session import CharacterScreen
from app.ui.character.view import view_of
from app.ui.character.whose import character_choice, own_characters
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Confirm
from app.ui.shared.things import thing_card
from rules.core import using
from rules.core.errors import RuleError
from rules.core.fact import Fact
from rules.core.sheet import AnySheet, SheetFact, after
from rules.core.things import Thing


async def use_on_another(panel: CharacterScreen[AnySheet, Any], thing: Thing) -> None:
    app, session = panel.app, panel.session

    async def spend() -> None:
        use = await uses.on_another(app.repo, session.id, thing)
        panel.close()
        show_use(app, use)

    if not session.character.event_id:
        await spend()
        return
    using.spend(session.sheet, thing)  # so that a refusal comes before the question
    warning = "It is spent as soon as its code shows, and only staff can undo that."
    app.open(Confirm(app, f"Use {thing.name} on another?", warning, "Show its code", spend))


def show_use(app: App, use: Use) -> None:
    caption = f"On their phone, tap Scan. It works for one character, within {MINUTES} minutes."
    app.open(to.Code(uses.code(app.repo, use), use.thing.name, caption))


class UsePreview(Screen):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.code = uses.read(app.repo, body)
        use = self.code.use
        self.own = [id for id in own_characters(app) if id != use.user]
        if not self.own and use.user in own_characters(app):
            raise Refusal(f"That is {use.name}'s own code. The other player scans it.")
        if not self.own:
            raise NotOurs(f"That code is for a character to take {use.thing.name}. You have none.")
        self.target = Field(self.own[0])

    def title(self) -> str:
        return f"From {self.code.use.name}"

    def _outcome(self) -> list[Fact] | str:
        """Or why there is none."""
        try:
            return uses.outcome(self.repo, self.code, characters.get(self.repo, self.target.value))
        except (Refusal, RuleError) as refusal:
            return str(refusal)

    def body(self) -> Controls:
        outcome, target = self._outcome(), characters.get(self.repo, self.target.value)
        controls = character_choice(self.app, "For", self.own, self.target)
        controls.append(thing_card(self.code.use.thing))
        if isinstance(outcome, str):
            return [*controls, kit.banner(outcome)]
        sheet = target.sheet
        lines = view_of(target.game).changes(sheet, after(sheet, outcome)) or [
            kit.text(fact.describe_result()) for fact in outcome if isinstance(fact, SheetFact)
        ]
        return [*controls, kit.card(kit.strong(sheet.name), *lines, spacing=4)]

    def footer(self) -> Controls:
        if isinstance(self._outcome(), str):
            return [kit.primary("Done", self.close)]
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def accept(self) -> None:
        id = self.target.value
        action_id = await uses.take(self.repo, self.code, id)
        history = characters.get(self.repo, id).history
        action = history.by_id[action_id]
        self.close()
        self.app.open(to.Sheet(id))
        words = ". ".join(describe(history, action))
        if action.needs_staff:
            self.app.say(words)
        else:
            self.app.did(words, id, action_id)
