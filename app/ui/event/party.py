"""One award for several players: a scan or a tap for each, and then one code for them all."""

from collections.abc import Callable, Sequence
from functools import partial

from app.services import characters, corrections
from app.services.event import grants
from app.services.event.staff import Staff
from app.services.event.visits import Visit
from app.ui import kit
from app.ui.app import App
from app.ui.event.awarding import PointsPanel, grant_code, quick_awards
from app.ui.event.staff_scanner import StaffScanner
from app.ui.event.staff_screen import StaffScreen, effect_words
from app.ui.handlers import Handler, done
from app.ui.screen import Controls, Running
from app.ui.shared.words import counted
from app.ui.theme import Tone

_LATELY = 12


class PartyScreen(StaffScreen):
    """`buttons` say what to give, once someone is chosen, and end in a call of `show`.

    With `just_one`, each choice takes the place of the last.
    """

    awake = True

    def __init__(
        self,
        app: App,
        staff: Staff,
        title: str,
        buttons: Callable[["PartyScreen"], Controls],
        just_one: bool = False,
    ) -> None:
        super().__init__(app, staff)
        self._title, self.buttons, self.just_one = title, buttons, just_one
        self.members: dict[bytes, str] = {}  # their names
        self._given: tuple[str, Handler] | None = None  # its words and its undo
        here = [each for each in staff.characters() if each.summary.event == staff.event_id]
        self.lately = {each.id: each.summary.name for each in here[:_LATELY]}
        self._newest = b""  # the last to be scanned or found
        self.scanner = StaffScanner(
            self, self.visited, serving=lambda: self._newest in self.members
        )
        self.on_key = self.scanner.on_key

    def running(self) -> Sequence[Running]:
        return [self.scanner.inputs.camera]

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        camera = self.scanner.inputs.viewfinder(300 if self.app.wide else 170)
        return [self.scanner.search(unlisted=True), kit.column(*camera)]

    def side(self) -> Controls:
        # Whoever is tapped stays in place, so that the next tap lands where it was aimed.
        chips = [
            kit.chip(name, partial(self.toggle, id, name), id in self.members, padding=12)
            for id, name in self.lately.items()
        ]
        return [*([kit.wrap(*chips)] if chips else []), self.scanner.inputs.other_inputs()]

    def footer(self) -> Controls:
        if not self.members:
            whom = "the player" if self.just_one else "each player"
            return [*self._stands(), kit.text(f"Scan {whom}, or tap their name.", centred=True)]
        names = f"{counted(len(self.members), 'player')}: {', '.join(self.members.values())}"
        return [*self._stands(), kit.small(names, lines=2), *self.buttons(self)]

    def _stands(self) -> Controls:
        """Back from the code leads here, and must not look as if nothing was given."""
        if self._given is None:
            return []
        words, undo = self._given
        return [kit.row(kit.grow(kit.strong(words, Tone.GOLD, lines=2)), kit.link("Undo", undo))]

    def toggle(self, character_id: bytes, name: str) -> None:
        if self.members.pop(character_id, None) is None:
            self._add(character_id, name)

    def _add(self, character_id: bytes, name: str) -> None:
        if self.just_one:
            self.members.clear()
        self.members[character_id] = self.lately[character_id] = name

    def visited(self, visit: Visit) -> None:
        id = self._newest = visit.character_id
        self._add(id, name := characters.get(self.repo, id).sheet.name)
        if visit.rolled_back:
            self.app.say(f"{name} is added, but their history was rolled back. See Flags.")

    def show(self, offer: grants.Offer, on_undo: Handler = lambda: None) -> None:
        app, staff = self.app, self.staff

        async def undo() -> None:
            await corrections.undo(self.repo, staff.records_id, offer.grant.id)
            self._given = None
            app.close(code)
            await done(on_undo())
            app.say("Undone. A phone that scanned it hears of that at its next staff scan.")

        code = app.screen_at(grant_code(self.repo, offer, on_done=self.close))
        app.open(code)
        app.say(words := effect_words(offer.effect), undo)
        self._given = f"Given already: {words}", undo


def point_buttons(party: PartyScreen) -> Controls:
    app, staff, points = party.app, party.staff, party.staff.event.plan.rules.points

    async def give(amount: int, reason: str) -> None:
        party.show(await grants.award_party(staff, points(amount, reason), list(party.members)))

    def ask_why(amount: int) -> None:
        title = f"Award {counted(len(party.members), 'player')}"
        app.open(PointsPanel(app, title, points, 1, give, amount))

    other = kit.button("More", partial(ask_why, 4), name="Award more")
    return [kit.evenly(*quick_awards(points, ask_why), other, spacing=6)]
