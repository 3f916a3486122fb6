"""Scanning an event's page, its announcements or a handout."""

from app.services import characters
from app.services.errors import Refusal
from app.services.event import post
from app.services.event.pocket import post_codes
from app.services.event.post import Delivery
from app.services.payloads import CodeKind
from app.services.pocket.items import Handout, KeptPage, version
from app.services.pocket.notebook import Received
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.whose import open_sheets
from app.ui.pocket.notebook import HandoutScreen
from app.ui.screen import Controls, Screen
from app.ui.shared import event_page
from app.ui.shared.post_words import arrived


def read_post(app: App, kind: int, body: bytes) -> Screen:
    read = post_codes.read_page if kind is CodeKind.PAGE else post_codes.read
    return _Arriving(app, read(app.repo, body))


class _Arriving(Screen):
    """It is kept as soon as it shows, unless it is from an event that this device does not know."""

    def __init__(self, app: App, delivery: Delivery) -> None:
        super().__init__(app)
        self.delivery = delivery
        self.expected = post_codes.known_event(app.repo, delivery.event) is not None

    def title(self) -> str:
        return self.delivery.event_name

    def body(self) -> Controls:
        if self.expected:
            return []
        pages = [each.page for each in self.delivery.items if isinstance(each, KeptPage)]
        note = "This device has not joined that event. Accept puts its page on the first screen."
        parts = (event_page.emergency, event_page.calls)
        return [kit.text(note), *(it for page in pages for part in parts for it in part(page))]

    def footer(self) -> Controls:
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def shown(self) -> None:
        if self.expected:
            await self.app.handle(self, self.accept)

    async def accept(self) -> None:
        app, delivery = self.app, self.delivery
        news, first = delivery.news(self.repo), delivery.items[0]
        await post.accept(self.repo, delivery)
        self.close()
        if (held := delivery.held(self.repo).items.get(first.id)) is None:
            raise Refusal("Staff took that handout back.")
        if isinstance(held, Handout):
            app.open(HandoutScreen(app, Received(held, delivery.event_name, not delivery.public)))
            said = "Kept in your journal." if news else "Your journal has this already."
        else:
            tab = to.PocketTab.EVENT if isinstance(held, KeptPage) else to.PocketTab.NEWS
            app.open(to.Pocket(delivery.event, _open_sheet(app, delivery.event), tab))
            said = " · ".join(arrived(news, quoting=False)) or "Nothing new."
        outdated = not news and version(held) > version(first)
        app.say("That code is out of date. This device has a later one." if outdated else said)


def _open_sheet(app: App, event: bytes) -> bytes:
    """The character at that event whose sheet the scan began from, if any."""
    shown = filter(None, (characters.find(app.repo, id) for id in open_sheets(app)))
    own = (each for each in shown if characters.owns(app.repo, each))
    return next((each.id for each in own if each.event_id == event), b"")
