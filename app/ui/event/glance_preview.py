"""A glance read by the ordinary Scan button, on any device."""

from collections.abc import Callable
from functools import partial

from app.services import glances, sync
from app.services.event import visits
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import sheet_card
from app.ui.destinations import Place
from app.ui.event.visit import VisitScreen
from app.ui.handlers import done
from app.ui.screen import Controls, Screen
from app.ui.shared.exchanges import ask_for_more
from app.ui.shared.other_releases import who_must_update

_Then = Callable[[bytes], object]


def read_glance(app: App, body: bytes, then: _Then | None = None) -> Place:
    shown = glances.read(app.repo, body)
    try:
        glances.check_usable(app.repo, shown)
    except sync.BaseMissing as missing:
        return ask_for_more(missing.request)
    return GlancePreview(app, body, shown, then)


class GlancePreview(Screen):
    """`then` is given the character's id once it is accepted, instead of opening it."""

    def __init__(self, app: App, body: bytes, shown: glances.Shown, then: _Then | None) -> None:
        super().__init__(app)
        self.code, self.seen, self.then, self.game = body, shown, then, shown.game

    def title(self) -> str:
        return "A sheet at a glance"

    def body(self) -> Controls:
        request = ask_for_more(sync.request_for(self.repo, self.seen.character_id))
        return [
            *who_must_update(self.seen.edition),
            sheet_card(self.game, self.seen.sheet),
            kit.small("This is the sheet as their phone has it, without its history."),
            kit.button("Get the history", partial(self.app.replace, self, request)),
        ]

    def footer(self) -> Controls:
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def accept(self) -> None:
        app, id = self.app, self.seen.character_id
        if self.then is None and (staff := visits.staff_for(self.repo, self.seen)):
            visit = await visits.scanned(staff, CodeKind.GLANCE, self.code)
            app.replace(self, VisitScreen(app, staff, visit))
            return
        await visits.keep_glance(self.repo, self.code)
        self.close()
        if self.then:
            await done(self.then(id))
        else:
            app.open(to.Sheet(id))
