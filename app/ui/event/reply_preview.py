"""A player reading staff's reply to the character that they sent."""

import flet as ft

from app.services import characters
from app.services.event import joining, replies
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.player_previews import plan_card
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone


class ReplyPreview(Screen):
    def __init__(self, app: App, body: bytes) -> None:
        super().__init__(app)
        self.received = replies.read(app.repo, body)
        self.stored, self.reply = self.received.kept, self.received.kept.reply
        self.obstacle = self._obstacle()
        attending = joining.attending(app.repo)
        here = attending is not None and attending.event == self.stored.event
        # Joining would take the phone away from an event that it may be in the middle of.
        self.join = Field(here or attending is None)
        character = characters.find(app.repo, self.reply.character)
        at = character and character.history.event
        self.joined = here and at and at.organiser == self.received.invitation.organiser

    def _obstacle(self) -> str:
        name, character = self.reply.name, characters.find(self.repo, self.reply.character)
        if character is None or not characters.owns(self.repo, character):
            return f"{name} is not a character of yours. Read this on the phone that sent it."
        if replies.is_checked_in(character, self.stored.event):
            return f"{name} has checked in since this reply."
        if replies.is_superseded(self.repo, self.received):
            return "This is an old reply. Your phone has a later one."
        return ""

    def title(self) -> str:
        return f"From {self.stored.role}"

    def subtitle(self) -> str:
        return self.stored.event_name

    def body(self) -> Controls:
        if self.reply.approved:
            title, icon = f"{self.reply.name} is approved", ft.Icons.CHECK_CIRCLE
            advice = "At the gate, open your sheet and tap Show code."
            said = kit.banner(advice, title=title, tone=Tone.GOOD, icon=icon)
        else:
            title = f"Please change {self.reply.name}"
            said = kit.banner(self.reply.changes, title=title, icon=ft.Icons.MAIL)
        if self.obstacle:
            return [kit.banner(self.obstacle, tone=Tone.DANGER), said]
        plan = joining.newest(self.repo, self.received.invitation).plan
        hint = "This device will play by its rules, and its staff can change the character"
        switch = kit.switch(f"Join {plan.name}", self.join, hint=hint)
        asks = [] if self.joined else [switch]
        return [said, *asks, kit.section("The event's rules"), plan_card(plan)]

    def footer(self) -> Controls:
        if self.obstacle:
            return [kit.primary("Done", self.close)]
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def accept(self) -> None:
        await replies.keep(self.repo, self.received, self.join.value)
        self.app.go_home()
        self.app.open(to.Sheet(self.reply.character))
        if not self.reply.approved:
            self.app.say("Make the changes, then tap the note at the top to send it again.")
