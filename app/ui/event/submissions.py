"""Before the day: the characters that players have sent."""

from functools import partial

import flet as ft

from app.paperwork.words import folded
from app.services.event import submissions
from app.services.event.staff import Staff
from app.services.event.submissions import Line, Status
from app.ui import kit, theme
from app.ui.app import App
from app.ui.event.intake import Intake
from app.ui.event.printing import print_cards
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.submission_review import ReviewScreen
from app.ui.screen import Controls
from app.ui.shared.panels import Menu
from app.ui.shared.people_list import FEW, PeopleList
from app.ui.shared.sending import Sending
from app.ui.shared.words import counted
from app.ui.theme import Tone

TITLE = "Before the day"
_TONES = {Status.WAITING: Tone.PLAIN, Status.RETURNED: Tone.GOLD, Status.APPROVED: Tone.GOOD}
_NOBODY = {
    Status.WAITING: "No character is waiting.",
    Status.RETURNED: "No character has been sent back for changes.",
    Status.APPROVED: "No approved character is still to arrive.",
}
_HOW_TO_SEND = (
    "Please send your character before {event}. In Tabard, tap Scan and Paste text, and paste "
    "this whole message. Then open your character's menu and tap Send to the organiser."
)


def submissions_item(app: App, staff: Staff) -> ft.Control:
    """It counts from the records alone, so that it opens no character."""
    records = staff.records
    due = [each for id, each in records.submissions.items() if id not in records.players]
    detail = "Approve characters that players send"
    if due:
        detail = f"{len(due):,} sent, {sum(not each.answered for each in due):,} to review"
    return kit.item(TITLE, lambda: app.open(Submissions(app, staff)), ft.Icons.INBOX, detail)


class Submissions(StaffScreen):
    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.status = Status.WAITING
        self.list = PeopleList("Character or player")
        self.intake = Intake(self, partial(self.show, Status.WAITING))

    def title(self) -> str:
        return TITLE

    def actions(self) -> Controls:
        return [kit.icon_button("Ask players to send", ft.Icons.IOS_SHARE, self.ask_players)]

    def show(self, status: Status) -> None:
        self.status = status
        self.list.clear()
        self.rewind()

    def body(self) -> Controls:
        lines = submissions.lines(self.staff)
        report = [] if self.app.wide else self.intake.view()
        if not lines:
            return [*report, *self._introduction()]
        tiles = kit.evenly(*(self._tile(lines, each) for each in Status), spacing=6)
        if self.list.query:
            shown = lines
        else:
            shown = [line for line in lines if line.status is self.status]
            shown.sort(key=lambda line: line.status is Status.WAITING and line.clean)
        search = [self.list.box()] if len(lines) > FEW or self.list.query else []
        if shown:
            page = self.list.page(self.list.matching(shown, _words), self._line)
        else:
            page = kit.text(_NOBODY[self.status], centred=True)
        return [*report, tiles, *search, page]

    def side(self) -> Controls:
        if not self.app.wide:
            return []
        hint = "Paste a whole chat, or pick many files and pictures at once."
        return [
            kit.section("Take characters in"),
            self.intake.buttons(),
            *(self.intake.view() or [kit.small(hint)]),
        ]

    def _introduction(self) -> Controls:
        steps = (
            "Players send their characters to you as text, a picture or a file.",
            "Paste a whole chat here, or pick many files and pictures at once.",
            "Approve them or ask for changes, and print cards. Nobody is marked as arrived.",
        )
        rows = (
            kit.row(kit.figure(number, Tone.ACCENT), kit.grow(kit.text(step)), spacing=14)
            for number, step in enumerate(steps, 1)
        )
        ask = kit.button("Write to the players", self.ask_players, ft.Icons.IOS_SHARE)
        return [kit.card(*rows, spacing=12), ask]

    def _tile(self, lines: list[Line], status: Status) -> ft.Control:
        count = sum(line.status is status for line in lines)
        chosen = status is self.status and not self.list.query
        face = kit.column(
            kit.figure(f"{count:,}", _TONES[status]),
            kit.small(status.value, centred=True, lines=1),
            spacing=0,
        )
        return kit.tappable(
            face,
            partial(self.show, status),
            name=f"{status.value} {count}",
            fill=Tone.ACCENT.soft if chosen else theme.CARD,
            edge=Tone.ACCENT.strong if chosen else theme.LINE,
            padding=ft.Padding(2, 6, 2, 8),
            selected=chosen,
        )

    def _line(self, line: Line) -> ft.Control:
        if line.status is not Status.WAITING:
            badge = kit.badge(line.status.value, _TONES[line.status])
        elif line.clean:
            badge = kit.badge("Clean", Tone.GOOD, ft.Icons.CHECK)
        elif line.legal:
            badge = kit.badge("Check", Tone.GOLD, ft.Icons.INFO)
        else:
            badge = kit.badge("Faults", Tone.DANGER, ft.Icons.WARNING_ROUNDED)
        unknown = "Player unknown" if self.staff.records.people else ""
        detail = " · ".join(
            filter(None, (line.player.name if line.player else unknown, line.about))
        )
        review = partial(self._review, line.id)
        return kit.item(line.name, review, None, "\n".join([detail, *line.doubts]), trailing=badge)

    def _review(self, character_id: bytes) -> None:
        self.app.open(ReviewScreen(self.app, self.staff, character_id))

    def footer(self) -> Controls:
        lines = [line for line in submissions.lines(self.staff) if line.status is self.status]
        clean = [line.id for line in lines if line.clean]
        main: Controls = []
        if self.status is Status.WAITING and clean:
            label = (
                f"Approve the {len(clean):,} clean ones" if clean[1:] else "Approve the clean one"
            )
            main = [kit.primary(label, partial(self.approve, clean))]
        elif self.status is Status.APPROVED and lines:
            lines.sort(key=lambda line: folded(line.player.name if line.player else line.name))
            cards = partial(print_cards, self.app, self.staff, [line.id for line in lines])
            main = [kit.primary(f"Print {counted(len(lines), 'card')}", cards, ft.Icons.PRINT)]
        return main if self.app.wide else [self.intake.buttons(), *main]

    async def approve(self, character_ids: list[bytes]) -> None:
        action = await submissions.approve(self.staff, character_ids)
        done = f"Approved {counted(len(character_ids), 'character')}"
        self.app.did(done, self.staff.records_id, action)

    def ask_players(self) -> None:
        invitation = self.staff.event.invitation
        name = invitation.plan.name
        words = _HOW_TO_SEND.format(event=name)
        sending = Sending(self.app, invitation.payload(), name, words, "Send it to your players.")
        self.app.open(Menu(self.app, "The event code, with how to send", sending.options()[:2]))


def _words(line: Line) -> str:
    return f"{line.name} {line.player.name if line.player else ''}"
