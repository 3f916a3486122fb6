"""A sheet's conditions: their one row, and the panel that explains and ends them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft

from app.services import characters, timekeeping
from app.ui import kit
from app.ui.character.session import CharacterScreen, CharacterSession
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.conditions import OVER, label, time_left, tone_of
from app.ui.shared.history import author
from app.ui.theme import Tone
from rules.core.conditions import RoundPassed, conditions_of, cure
from rules.core.effects import Clock, Effect, Expiry
from rules.core.sheet import AnySheet, shortened
from rules.core.total import signed

_Session = CharacterSession[AnySheet, Any]
_LETTERS = 14  # of a name in the row
_LETTER, _LARGE_LETTER = 7.7, 9.5  # logical pixels
_EDGES, _MORE, _ROUND_KEY = 3, 5, 10  # in letters: a badge's, the last badge, and the button


def _in_rounds(conditions: Sequence[Effect]) -> bool:
    return any(each.expiry and each.expiry.clock is Clock.ROUNDS for each in conditions)


def condition_row(session: _Session, give: Handler | None = None) -> Controls:
    """A referee's can `give` another. It keeps those that are over by their clock alone."""
    if not (conditions := conditions_of(session.character.sheet if give else session.sheet)):
        return []
    rounds, app = _in_rounds(conditions) and not give, session.app
    letter = _LARGE_LETTER if app.preferences.large_text else _LETTER
    badges = _badges(conditions, int((min(app.width, 500) - 36) / letter) - _ROUND_KEY * rounds)
    row = kit.tappable(
        kit.wrap(*badges, spacing=4),
        lambda: app.open(ConditionsPanel(session, give)),
        name=f"Conditions: {', '.join(map(label, conditions))}",
        padding=ft.Padding(6, 11, 4, 11),
    )
    if not rounds:
        return [row]
    passed = partial(session.act, lambda _: RoundPassed())
    key = kit.chip("Round", passed, name="A round passed", padding=12)
    return [kit.row(kit.grow(row), key, spacing=6)]


def _badges(conditions: Sequence[Effect], room: int) -> Controls:
    """As many as fit on one line, those that count down first, and the number of the rest."""
    badges: Controls = []
    for effect in sorted(conditions, key=lambda each: not time_left(each)):
        words = label(effect, shortened([effect.name], _LETTERS)[0])
        rest = len(conditions) - len(badges)
        room -= len(words) + _EDGES
        if badges and room < (_MORE if rest > 1 else 0):
            return [*badges, kit.badge(f"+{rest}", Tone.PLAIN)]
        badges.append(kit.badge(words, tone_of(effect)))
    return badges


class ConditionsPanel(CharacterScreen[AnySheet, Any]):
    panel = True

    def __init__(self, session: _Session, give: Handler | None) -> None:
        super().__init__(session)
        self.give = give

    @property
    def conditions(self) -> list[Effect]:
        """With any that are over by this device's clock alone, which may be wrong."""
        return conditions_of(self.session.character.sheet)[::-1]

    @property
    def by_player(self) -> bool:
        character = self.session.character
        at_event = character.history.event is not None
        return at_event and not self.give and characters.owns(self.repo, character)

    def title(self) -> str:
        return "Conditions"

    def subtitle(self) -> str:
        return self.sheet.name

    def body(self) -> Controls:
        if not self.conditions:
            return [kit.text("None at present.", centred=True)]
        seen = [kit.small("Staff will see it if you end one yourself.", Tone.GOLD, centred=True)]
        return [kit.column(*map(self._card, self.conditions), *seen * self.by_player, spacing=6)]

    def footer(self) -> Controls:
        passed = partial(self.session.act, lambda _: RoundPassed())
        rounds = [kit.button("A round passed", passed)] if _in_rounds(self.conditions) else []
        if self.give is None:
            return rounds
        return [*rounds, kit.primary("Give a condition", partial(self.finish, self.give))]

    def _card(self, effect: Effect) -> ft.Control:
        changes = ", ".join(f"{name} {signed(by)}" for name, by in effect.modifiers.items() if by)
        action, fact = timekeeping.origin(self.session.character, effect) or (None, None)
        source = (fact.source or author(action)) if action and fact else ""
        lines = [
            kit.strong(effect.name, tone_of(effect)),
            *map(kit.text, filter(None, (changes, effect.note, _ending(effect)))),
            *([kit.small(f"From {source}")] if source else []),
        ]
        verb = "Cure" if self.give else "End"
        end = kit.button(verb, partial(self.end, effect.name), name=f"{verb} {effect.name}")
        return kit.card(kit.row(kit.grow(kit.column(*lines, spacing=2)), end))

    async def end(self, name: str) -> None:
        last = len(self.conditions) == 1
        rule = partial(cure, name=name, by_player=self.by_player)
        await self.session.act(rule, self.close if last else None)


def _ending(effect: Effect) -> str:
    match effect.expiry:
        case None:
            return "Lasts until it is cured"
        case Expiry(Clock.SESSIONS):
            return "Ends with this session"
    left = time_left(effect)
    return "Over, by this device's clock" if left == OVER else f"Ends in {left}"
