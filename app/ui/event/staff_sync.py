"""Two staff devices bringing each other up to date: by codes, or by making a link."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from app.journal.documents import STAFF
from app.services import newer_data
from app.services.errors import Refusal
from app.services.event import link, staff_sync
from app.services.event.link import Link, LinkCode, LinkState
from app.services.event.staff import Staff
from app.services.event.staff_sync import Incoming, Outgoing
from app.services.payloads import CodeKind
from app.ui import kit
from app.ui.app import App
from app.ui.event.erasing import erased_by
from app.ui.event.staff_scanner import staff_preview
from app.ui.event.staff_screen import StaffScreen
from app.ui.event.sync_file import save_whole_event
from app.ui.event.sync_news import news_card, news_in
from app.ui.handlers import Handler, done
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.face_to_face import FaceToFace
from app.ui.shared.other_releases import who_must_update
from app.ui.shared.panels import Confirm
from app.ui.theme import Tone

_NO_LINKS = "Linking by Wi-Fi is not offered in this app, only in Tabard in a browser."


@dataclass(frozen=True)
class _Step:
    """What to do next."""

    headline: str
    detail: str
    tone: Tone = Tone.PLAIN


_EITHER = _Step("Let them scan this", "Or scan theirs, under Sync with staff.")
_HAS_NEWS = _Step("Scan their code", "This device has news. If theirs has too, either can start.")


def read_sync(app: App, kind: int, body: bytes) -> Screen:
    """For a code that another scanner has read."""
    if kind is CodeKind.LINK:
        staff, code = link.read_code(app.repo, body)
        screen = SyncScreen(app, staff)
        screen.first = partial(screen.link_by, code, (kind, body))
    else:
        incoming = staff_sync.read(app.repo, body)
        screen = SyncScreen(app, incoming.staff)
        screen.first = partial(screen.take, incoming, (kind, body))
    return screen


def send_the_event(app: App, staff: Staff, key: bytes) -> Screen:
    """To a device that has just been enrolled."""

    async def show() -> None:
        screen.show_answer(await staff_sync.first_sync(staff, key), staff.event.members[key].name)

    screen = SyncScreen(app, staff)
    screen.first = show
    return screen


def fetch_the_event(app: App, staff: Staff, enrolment: bytes) -> Screen:
    """The organiser may still be showing the `enrolment`."""

    async def wait() -> None:
        detail = "They tap Next. It brings the roster and the characters."
        await screen.start_over(_Step("Scan the organiser's next code", detail))
        screen.codes.pass_over((CodeKind.ENROLMENT, enrolment))

    screen = SyncScreen(app, staff)
    screen.first = wait
    return screen


class SyncScreen(StaffScreen):
    awake = True

    def __init__(self, app: App, staff: Staff) -> None:
        super().__init__(app, staff)
        self.first: Handler | None = None  # to do once it is in view, in place of opening a sync
        self.codes = FaceToFace(self, self.read)
        self.step: _Step | None = None
        self.link: Link | None = None  # until it opens
        self.received: list[tuple[str, str]] = []
        self.erased = ""
        self.other_release: tuple[int, bool] | None = None

    def title(self) -> str:
        return "Sync with staff"

    def running(self) -> Sequence[Running]:
        return self.codes.running()

    async def shown(self) -> None:
        if self.step is None:
            self.app.between_taps(self._begin)
        await super().shown()

    async def _begin(self) -> None:
        first, self.first = self.first, None
        try:
            if first:
                await done(first())
        finally:
            if self.step is None:
                await self.start_over()

    def close(self) -> None:
        self._drop_link()
        super().close()

    def actions(self) -> Controls:
        return self.codes.actions()

    def body(self) -> Controls:
        return self.codes.picture()

    def side(self) -> Controls:
        file = kit.item(
            "Save the whole event as a file",
            partial(save_whole_event, self.app, self.staff),
            ft.Icons.SAVE_ALT,
            "For any staff device. Nobody else can read it",
        )
        older = (
            "If the other device asks to be updated, it can still sync: have it pick "
            f"{self.staff.member.name} under Sync with staff, and scan its code."
        )
        return [
            *self.codes.camera(*self._what_to_do()),
            *self._what_arrived(),
            *map(self._unlink_button, self._links()),
            file,
            self.codes.other_inputs(),
            kit.small(older),
            *([] if self.app.device.network or self.app.pretend else [kit.small(_NO_LINKS)]),
        ]

    def _what_to_do(self) -> Controls:
        if (step := self.step) is None:
            return []
        words = kit.column(kit.strong(step.headline, step.tone), kit.small(step.detail), spacing=2)
        controls: Controls = [ft.Semantics(content=words, live_region=True, container=True)]
        if step.tone is Tone.GOOD:
            controls.append(kit.primary("Done", self.close, ft.Icons.CHECK))
        elif self.link:
            controls.append(kit.button("Use codes", self.start_over))
        elif self.app.device.network:
            controls.append(kit.button("Link by Wi-Fi", self.offer_link, ft.Icons.WIFI))
        return controls

    def _what_arrived(self) -> Controls:
        controls = []
        if self.other_release:
            edition, whole = self.other_release
            controls += who_must_update(edition, whole=whole)
        if self.erased:
            controls.append(kit.banner(self.erased, icon=ft.Icons.PERSON_OFF))
        if self.received:
            controls += [kit.section("Received"), *news_card(self.received)]
        return controls

    def _links(self) -> list[Link]:
        live = (each for each in self.app.links if each.state is not LinkState.ENDED)
        return [each for each in live if each.staff == self.staff]

    def _unlink_button(self, each: Link) -> ft.Control:
        return kit.button(f"Unlink {each.name}".strip(), each.close, ft.Icons.LINK_OFF)

    async def start_over(self, step: _Step | None = None) -> None:
        self._drop_link()
        opening = await staff_sync.opening(self.staff)
        self.codes.show(opening.payload)
        self.step = step or (_HAS_NEWS if opening.has_news else _EITHER)

    async def read(self, kind: int, body: bytes) -> None:
        code = (kind, body)
        if kind is CodeKind.STAFF_SYNC:
            if self.link and self.link.leads:
                raise Refusal("That is not their answer. Let them scan this, or tap Use codes.")
            incoming = staff_sync.read(self.repo, body)
            self._check_event(incoming.staff)
            await self.take(incoming, code)
        elif kind is CodeKind.LINK:
            staff, link_code = link.read_code(self.repo, body)
            self._check_event(staff)
            await self.link_by(link_code, code)
        else:
            self.app.replace(self, staff_preview(self.app, self.staff, *code))
            self._drop_link()

    def _check_event(self, staff: Staff) -> None:
        if staff != self.staff:
            raise Refusal(f"That code is for {staff.event.plan.name}. Sync from that event.")

    async def take(self, incoming: Incoming, code: tuple[int, bytes]) -> None:
        name = incoming.sender.name
        if incoming.sender.revoked and incoming.news:
            await self.start_over()
            self.app.open(self._confirm_revoked(incoming))
            return
        await self._accept(incoming)
        self.show_answer(await staff_sync.answer(incoming), name, code)

    async def _accept(self, incoming: Incoming) -> None:
        arrivals = incoming.arrivals
        records = (each.after for each in arrivals if each.stream.kind == STAFF)
        erased = "".join(erased_by(self.staff, each) for each in records)
        await staff_sync.accept(incoming)
        whole = all(newer_data.is_whole(each.after) for each in arrivals)
        self.received, self.erased = news_in(arrivals), erased
        self.other_release = (incoming.edition, whole)

    def _confirm_revoked(self, incoming: Incoming) -> Screen:
        async def accept() -> None:
            await self._accept(incoming)
            self.app.say(f"Took in what {incoming.sender.name} held.")

        warning = "That device is revoked. What it signed since will be flagged."
        return Confirm(self.app, f"From {incoming.sender.name}", warning, "Accept", accept)

    def show_answer(
        self, answer: Outgoing, name: str, answers: tuple[int, bytes] | None = None
    ) -> None:
        self._drop_link()
        self.codes.show(answer.payload, answers)
        headline = f"Let {name} scan this"
        if answer.up_to_date:
            self.step = _Step(f"Up to date with {name}", "You both hold the same.", Tone.GOOD)
        elif answer.complete:
            self.step = _Step(headline, "Then scan its answer, unless it says Up to date.")
        else:
            self.step = _Step(headline, "Then scan its answer. There is more to come.")

    def _new_link(self) -> Link:
        app = self.app
        if app.device.network is None:
            raise Refusal(f"{_NO_LINKS} On that device, tap Use codes.")
        self._drop_link()
        return Link(self.staff, app.device.network, app.links, app.between_taps, self._link_settled)

    def _drop_link(self) -> None:
        if self.link:
            self.link.close()
        self.link = None

    async def offer_link(self) -> None:
        new = self._new_link()
        self.codes.show(await new.offer())
        self.link = new
        self.step = _Step("To link, let them scan this", "Then scan their answer.")

    async def link_by(self, link_code: LinkCode, code: tuple[int, bytes]) -> None:
        if self.link and self.link.showed(link_code):
            raise Refusal(staff_sync.OWN_CODE)
        if not link_code.answers:
            new = self._new_link()
            self.codes.show(await new.answer(link_code), code)
            self.link = new
            self.step = _Step(
                "Now let them scan this", "If they cannot link, scan their next code."
            )
        elif self.link and self.link.is_answered_by(link_code):
            await self.link.connect(link_code)
            self.codes.pass_over(code)
            self.step = _Step("Linking…", "This takes a few seconds at most.")
        else:
            raise Refusal("That answers another link. Tap Link by Wi-Fi to start again.")

    async def _link_settled(self) -> None:
        settled, self.link = self.link, None
        if settled is None or self not in self.app.stack:
            return
        if settled.state is not LinkState.ENDED:
            self.app.dismiss(self)
            self.app.say("Linked. The two now keep each other up to date.")
        else:
            self.step = None  # if the device has locked, it starts over once it is in view again
            failed = _Step("No link. Let them scan this", settled.problem, Tone.DANGER)
            await self.start_over(failed)
