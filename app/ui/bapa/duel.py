"""Starting a duel: one player shows their character, and the other's phone will run it."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.release import EDITION
from app.services import characters, glances, sync
from app.services.bapa import BapaCode, duels, sheets
from app.services.character import character_of
from app.services.errors import NotOurs
from app.services.payloads import CodeKind
from app.services.stream_kinds import is_character
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.bapa.character import parts
from app.ui.character.whose import character_choice, own_characters
from app.ui.destinations import Place
from app.ui.form import Field
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.code_view import CodeView
from app.ui.shared.exchanges import ask_for_more
from app.ui.theme import Tone
from rules.bapa.duel import Duellist
from rules.bapa.sheet import Sheet


def start(app: App, who: str) -> Screen:
    """With someone else's character, it is a duel against them."""
    character = characters.get(app.repo, bytes.fromhex(who))
    if not characters.owns(app.repo, character):
        return DuelPreview(app, Duellist.of(character.id, character.sheet_as(Sheet)))
    return ShowDuellist(app, character.id, duels.code(character))


def read_duellist(app: App, body: bytes) -> Screen:
    return DuelPreview(app, duels.read(body))


class ShowDuellist(Screen):
    game, topic = "bapa", "duel"
    awake = public = True

    def __init__(self, app: App, character_id: bytes, payload: bytes) -> None:
        super().__init__(app)
        self.character_id, self.code = character_id, CodeView(app, payload, "Duel")

    def running(self) -> Sequence[Running]:
        return [self.code]

    def title(self) -> str:
        return "Duel"

    def actions(self) -> Controls:
        return [self.code.send_button()]

    def body(self) -> Controls:
        said = "They scan this, and you fight on their phone. Then they tap Settle up."
        return self.code.captioned(said)

    def footer(self) -> Controls:
        def scan(prompt: str) -> None:
            self.app.replace(self, to.Scan(prompt, self.read))

        here = partial(scan, "Scan their duel code, or their character's.")
        result = partial(scan, "On their phone, tap Settle up. Scan that code.")
        return [kit.evenly(kit.button("Run it here", here), kit.primary("Scan the result", result))]

    def read(self, kind: int, body: bytes) -> Place | None:
        """A character's own code will do, and nothing of it is kept but what the duel needs."""
        app, mine = self.app, self.character_id
        if kind == BapaCode.DUELLIST:
            return DuelPreview(app, duels.read(body), mine)
        if kind is CodeKind.GLANCE:
            shown = glances.read(app.repo, body)
            if not isinstance(shown.sheet, Sheet):
                return None
            duellist = Duellist.of(shown.character_id, shown.sheet)
            return DuelPreview(app, duellist, mine, shown.edition)
        if kind is not CodeKind.STREAMS:
            return None
        try:
            arrival, *others = sync.read(app.repo, body)
        except sync.BaseMissing as missing:
            return ask_for_more(missing.request)
        if others or not is_character(arrival.stream.kind):
            return None
        sheet = character_of(arrival.after).sheet_as(Sheet)
        return DuelPreview(app, Duellist.of(arrival.stream.id, sheet), mine, arrival.edition)


class DuelPreview(Screen):
    game, topic = "bapa", "duel"

    def __init__(
        self, app: App, guest: Duellist, runner: bytes = b"", edition: int = EDITION
    ) -> None:
        super().__init__(app)
        self.guest, self.edition = guest, edition
        own = (runner,) if runner else own_characters(app, "bapa")
        self.own = [id for id in own if id != guest.id]
        if not self.own:
            raise NotOurs(f"To duel {guest.sheet.name}, you need another character of your own.")
        self.runner = Field(self.own[0])
        self.earlier = duels.unfinished(app.repo, guest.id)

    def title(self) -> str:
        return f"Duel with {self.guest.sheet.name}"

    @property
    def obstacle(self) -> str:
        if self.earlier and duels.is_unsettled(self.repo, self.earlier):
            return f"{self.guest.sheet.name} has not been shown all of your last duel. Settle up."
        return duels.unfit(sheets.get(self.repo, self.runner.value), self.guest.sheet)

    def body(self) -> Controls:
        theirs, mine = self.guest.sheet, sheets.get(self.repo, self.runner.value)
        controls = [kit.banner(self.obstacle, tone=Tone.DANGER)] if self.obstacle else []
        if self.earlier and not controls:
            said = "You are duelling already. If their sheet has changed since, begin again."
            controls.append(kit.banner(said))
        if self.edition < EDITION:
            said = (
                "If you undo a blow after settling up, it stays on their sheet until they update."
            )
            controls.append(kit.banner(said, title="Their phone has an older Tabard"))
        return [
            *controls,
            parts.summary_card(theirs),
            *(
                character_choice(self.app, "Against", self.own, self.runner)
                or [kit.section("Against")]
            ),
            parts.summary_card(mine),
        ]

    def footer(self) -> Controls:
        begin = None if self.obstacle else self.begin
        if self.earlier:
            back = kit.primary("Back to the duel", partial(self.enter, self.earlier))
            return [kit.evenly(kit.button("Begin again", begin), back)]
        go = kit.primary("Begin", begin, ft.Icons.PLAY_ARROW)
        return [kit.evenly(kit.button("Cancel", self.close), go)]

    async def begin(self) -> None:
        self.enter(await duels.begin(self.repo, self.runner.value, self.guest))

    def enter(self, fight_id: bytes) -> None:
        self.app.replace(self, to.Fight(fight_id))
