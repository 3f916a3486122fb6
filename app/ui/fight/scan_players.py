"""A camera that stays on, and puts each character that it sees into a fight."""

from collections.abc import Sequence
from typing import Generic

from app.services import characters, scanned_characters, sync
from app.services.event.monsters import monster_cards
from app.services.payloads import CodeKind
from app.ui import destinations as to
from app.ui import kit
from app.ui.fight.adding import Adding, monster_of
from app.ui.fight.fighter_form import side_choice
from app.ui.fight.monsters import HowMany
from app.ui.screen import Controls, Running, Screen
from app.ui.shared.exchanges import ask_for_more
from app.ui.shared.scanner import Scanner
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.core.fight import S, T


class ScanPlayers(Screen, Generic[S, T]):
    awake = True

    def __init__(self, adding: Adding[S, T]) -> None:
        super().__init__(adding.session.app)
        self.adding, self.session = adding, adding.session
        self.scanner = Scanner(self, self.read)
        self.on_key = self.scanner.on_key
        self.rolled_back: dict[bytes, str] = {}  # their names
        self._last: tuple[int, bytes] | None = None
        self._joined = b""  # the character that it put in, if any

    def running(self) -> Sequence[Running]:
        return [self.scanner.camera]

    def title(self) -> str:
        return "Scan players"

    def subtitle(self) -> str:
        return self.session.fight.name

    def body(self) -> Controls:
        height = max(170, min(self.app.height - (290 if self.app.wide else 410), 480))
        return [kit.column(*self.scanner.viewfinder(height))]

    def side(self) -> Controls:
        controls = [side_choice(self.session, self.adding.side), self.scanner.other_inputs()]
        if self.app.wide and (fighters := self.session.fight.participants):
            rows = (kit.row(kit.grow(kit.strong(f.name)), kit.small(f.side)) for f in fighters)
            controls += [kit.section("In the fight"), kit.card(*rows)]
        return controls

    def footer(self) -> Controls:
        # Not notices, which the next frame that the camera reads would clear.
        if present := self.adding.present().values():
            monsters = sum(bool(monster_of(each)) for each in present)
            counts = {"player": len(present) - monsters, "monster": monsters}
            who = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
            said = f"{who} in: {', '.join(each.name for each in reversed(present))}"
            lines = [kit.strong(said, Tone.ACCENT, centred=True, lines=2)]
        else:
            lines = [kit.text("Each player taps Show code. Scan them in turn.", centred=True)]
        if self.rolled_back:
            whose = ", ".join(self.rolled_back.values())
            lines.append(
                kit.small(
                    f"History was rolled back: {whose}. See Flags.", Tone.DANGER, centred=True
                )
            )
        return [*lines, kit.primary("Done", self.close)]

    async def read(self, text: str) -> None:
        code = self.scanner.decode(text)
        undone = self._joined and self._joined.hex() not in self.adding.present()
        if code is None or (code == self._last and not undone):  # a code stays in view a while
            return
        if code[0] is CodeKind.MONSTER_CARD:
            card = monster_cards.read(self.repo, code[1])
            self.adding.check_game(card.monster.name, card.code.game)
            self.app.open(HowMany(self.adding, card.monster))
            self._last, self._joined = code, b""
            return
        try:
            visit = await scanned_characters.keep(self.repo, *code)
        except sync.BaseMissing as missing:
            self.app.open(ask_for_more(missing.request, back=True))
            return
        if visit is None:
            self.app.open(to.StreamsPreview(code[1], self.adding.add))
        else:
            id = visit.character_id
            if visit.rolled_back:
                self.rolled_back[id] = characters.get(self.repo, id).sheet.name
            await self.adding.add(id)
        self._last, self._joined = code, visit.character_id if visit else b""
        self.app.buzz()
