"""Syncing by a file of the whole event, and by code with a device on the first release."""

from app.codes.text import to_text
from app.journal.documents import STAFF
from app.release import FIRST_EDITION
from app.services.event import sync_file
from app.services.event.event import Member
from app.services.event.staff import Staff
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.destinations import Place
from app.ui.event.erasing import erasure_news
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.sync_news import news_card, news_in
from app.ui.screen import Controls
from app.ui.shared.other_releases import who_must_update
from app.ui.shared.saving import save_file
from app.ui.theme import Tone


async def save_whole_event(app: App, staff: Staff) -> None:
    text = to_text(await sync_file.whole_event(staff))
    then = "On the other device, tap Sync with staff, then Picture or file."
    await save_file(app, f"{staff.event.plan.name} sync", "txt", text.encode(), then)


def code_for_older(staff: Staff, member: Member) -> Place:
    caption = (
        "That device has an older Tabard, so this takes longer. Let it scan this, then scan its "
        "answer, until one of you is told that the two agree."
    )
    return to.CodeThenScan(sync_file.code_for(staff, member.key), f"For {member.name}", caption)


def read_sync_file(app: App, body: bytes) -> Place:
    try:
        return _Preview(app, sync_file.read(app.repo, body))
    except sync_file.Unacquainted as stranger:
        caption = f"{stranger} Let it scan this, then scan its next sync code."
        introduction = sync_file.introduction(stranger.staff)
        return to.CodeThenScan(introduction, "Introduce the two", caption)


class _Preview(StaffScreen):
    def __init__(self, app: App, incoming: sync_file.Incoming) -> None:
        super().__init__(app, incoming.staff)
        self.incoming = incoming

    def title(self) -> str:
        return f"From {self.incoming.sender.name}"

    def body(self) -> Controls:
        incoming = self.incoming
        controls = who_must_update(incoming.edition, incoming.arrivals)
        if incoming.sender.revoked:
            warning = "That device is revoked. What it signed since will be flagged."
            controls.append(kit.banner(warning, tone=Tone.DANGER))
        for arrival in incoming.arrivals:
            if arrival.stream.kind == STAFF:
                controls += erasure_news(self.staff, arrival.after)
        return [*controls, *news_card(news_in(incoming.arrivals))]

    def footer(self) -> Controls:
        if not self.incoming.arrivals:
            return []
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def shown(self) -> None:
        if not self.incoming.arrivals:  # there is nothing to ask about
            await self.accept()

    async def accept(self) -> None:
        incoming, sender = self.incoming, self.incoming.sender
        await sync_file.accept(incoming)
        self.close()
        if sender.revoked:
            self.app.say(f"Took in what {sender.name} held.")
        elif sync_file.is_up_to_date(incoming):
            self.app.say(f"Up to date with {sender.name}.")
        elif incoming.edition == FIRST_EDITION:
            self.app.open(code_for_older(self.staff, sender))
        else:
            self.app.say(f"Took in what {sender.name} sent. The two still differ, so sync again.")
