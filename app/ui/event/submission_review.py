"""One character that was sent before the day: approve it, or say what to change."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from app.services import characters
from app.services.character import Character
from app.services.errors import Refusal
from app.services.event import people, submissions, verdict
from app.services.event.staff import Staff
from app.services.event.staff_records import Person
from app.services.event.submissions import Line, Status
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import summary_card
from app.ui.event import verdict as views
from app.ui.event.early_review import early_review
from app.ui.event.printing import print_cards
from app.ui.event.staff_screen import StaffScreen, about, clear_above
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared.panels import Menu, Option
from app.ui.shared.people_list import PickPerson
from app.ui.shared.sending import Sending
from app.ui.theme import Tone
from rules.core.fact import MAX_NOTE

_HOW_TO_READ = "In Tabard, tap Scan and Paste text, and paste this whole message."


class ReviewScreen(StaffScreen):
    def __init__(self, app: App, staff: Staff, character_id: bytes) -> None:
        super().__init__(app, staff)
        self.id = character_id

    @property
    def character(self) -> Character:
        return characters.get(self.repo, self.id)

    @property
    def line(self) -> Line | None:
        """None once it has arrived, or been taken off the list."""
        return next((line for line in submissions.lines(self.staff) if line.id == self.id), None)

    def title(self) -> str:
        return self.character.sheet.name

    def actions(self) -> Controls:
        history = partial(self.app.open, to.CharacterHistory(self.id))
        return [
            kit.icon_button("History", ft.Icons.HISTORY, history),
            kit.icon_button("More", ft.Icons.MORE_VERT, self.more),
        ]

    def body(self) -> Controls:
        app, staff, character, line = self.app, self.staff, self.character, self.line
        if line is None:
            return [kit.banner("This character has checked in, or is off the list.")]
        judged = verdict.with_records(staff, character)
        rows = [
            *self._player(line.player),
            *(views.finding(Tone.GOLD, doubt) for doubt in line.doubts),
            *(
                [views.finding(Tone.DANGER, "History was rolled back", "See Flags")]
                * judged.rolled_back
            ),
            *views.faults(app, staff, self.id, judged),
            *early_review(staff, character, judged.clean),
            *views.passes(judged),
        ]
        return [kit.card(*rows, spacing=8)]

    def side(self) -> Controls:
        return [summary_card(self.character), *views.remarks(self.app, self.staff, self.id)]

    def _player(self, person: Person | None) -> Controls:
        if not self.staff.records.people:
            return []
        name, detail = (person.name, about(person)) if person else ("Player unknown", "")
        words = kit.column(kit.heading(name), *([kit.small(detail)] if detail else []), spacing=0)
        choose = kit.link("Change" if person else "Choose", self.choose, name="Choose the player")
        return [kit.row(kit.grow(words), choose)]

    def choose(self) -> None:
        records = self.staff.records
        likely = people.cast_as(records, self.character.sheet.name)
        everyone = sorted(records.people.values(), key=lambda p: (p not in likely, p.name))
        options = [Option(p.name, partial(self.cast, p), detail=about(p)) for p in everyone]
        self.app.open(PickPerson(self.app, f"Who plays {self.title()}?", options))

    async def cast(self, person: Person) -> None:
        action = await submissions.cast(self.staff, self.id, person)
        self.app.did(f"{person.name} plays {self.title()}", self.staff.records_id, action)

    def footer(self) -> Controls:
        line = self.line
        if line is None:
            return [kit.primary("Done", self.close)]
        if line.status is Status.WAITING:
            ask = kit.button("Ask for changes", self.ask)
            label, tone = (
                ("Approve", Tone.ACCENT) if line.legal else ("Approve anyway", Tone.DANGER)
            )
            return [kit.evenly(ask, kit.primary(label, self.approve, tone=tone))]
        waiting = [each for each in submissions.lines(self.staff) if each.status is Status.WAITING]
        go_on = ("Next", partial(self.turn_to, waiting[0].id)) if waiting else ("Done", self.close)
        return [kit.evenly(kit.button("Send the reply", self.send), kit.primary(*go_on))]

    def turn_to(self, character_id: bytes) -> None:
        self.app.replace(self, ReviewScreen(self.app, self.staff, character_id))

    async def approve(self) -> None:
        action = await submissions.approve(self.staff, [self.id])
        self.app.did(f"Approved {self.title()}", self.staff.records_id, action)

    def ask(self) -> None:
        line, review = self.line, submissions.review_of(self.staff, self.id)
        judged = verdict.judge(self.character, self.staff.event)
        awards = (f"We cannot verify “{each.points.describe()}”." for each in judged.unverified)
        faults = [*judged.build, *judged.sums, *awards]
        again = review.changes if review and line and line.status is Status.RETURNED else ""
        words = again or "\n".join(faults)[:MAX_NOTE]
        self.app.open(_AskForChanges(self.app, self.staff, words, self.asked))

    async def asked(self, text: str) -> None:
        await submissions.ask_for_changes(self.staff, self.id, text)
        self.send()

    def send(self) -> None:
        staff, name, review = self.staff, self.title(), submissions.review_of(self.staff, self.id)
        if review is None or not (review.fact.approved or review.changes):
            raise Refusal("That reply was erased, so there is nothing to send.")
        code, event = submissions.reply_code(staff, review), staff.event.plan.name
        if review.fact.approved:
            words = f"{name} is approved for {event}."
        else:
            words = f"Please change {name} for {event}:\n{review.changes}"
        advice = "Paste it into a message to the player."
        sending = Sending(self.app, code, f"Reply for {name}", f"{words}\n\n{_HOW_TO_READ}", advice)
        self.app.open(Menu(self.app, "Send the reply", sending.options()))

    def more(self) -> None:
        line, options = self.line, []
        if line and line.status is Status.APPROVED:
            card = partial(print_cards, self.app, self.staff, [self.id])
            options.append(Option("Print its card", card, ft.Icons.PRINT))
        if line and line.status is Status.RETURNED:
            options.append(Option("Approve as it is", self.approve, ft.Icons.CHECK))
        if line and line.status is not Status.WAITING:
            options.append(Option("Ask for changes", self.ask, ft.Icons.EDIT))
        options.append(
            Option("Open the sheet", partial(self.app.open, to.Sheet(self.id)), ft.Icons.PERSON)
        )
        if line:
            detail = "For one that was sent by mistake, or replaced"
            options.append(
                Option("Take off the list", self.drop, ft.Icons.CLOSE, detail, Tone.DANGER)
            )
        self.app.open(Menu(self.app, self.title(), options))

    async def drop(self) -> None:
        action = await submissions.drop(self.staff, self.id)
        self.close()
        self.app.did(f"{self.title()} is off the list", self.staff.records_id, action)


class _AskForChanges(StaffScreen):
    panel = True

    def __init__(
        self, app: App, staff: Staff, words: str, on_done: Callable[[str], Awaitable[None]]
    ) -> None:
        super().__init__(app, staff)
        self.words, self.on_done = Field(words), on_done

    def title(self) -> str:
        return "Ask for changes"

    def body(self) -> Controls:
        field = kit.field("What to change", self.words, limit=MAX_NOTE, lines=5, focus=True)
        return [clear_above(field), kit.small("The player reads this, and so does the desk.")]

    def footer(self) -> Controls:
        return [kit.primary("Save and send", self.done)]

    async def done(self) -> None:
        await self.finish(partial(self.on_done, self.words.value))
