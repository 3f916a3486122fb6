"""Choosing an amount of points and a reason, and showing a grant."""

from collections.abc import Awaitable, Callable
from functools import partial

from app.journal.documents import PARTY_MARK
from app.services import characters
from app.services.errors import Refusal
from app.services.event import desk, grants, refereeing
from app.services.repository import Repository
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.event.staff_screen import effect_words
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.shared.keypad import Keypad
from app.ui.shared.panels import AskText
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.core.fact import MAX_NAME
from rules.core.sheet import Points

_ON_CHIPS = 4
_SHORT_UNIT = 3  # letters: a longer one does not fit a quarter of a phone


class PointsPanel(Panel):
    """Tapping a reason does it. `sign` is 1 for an award and -1 to dock."""

    def __init__(
        self,
        app: App,
        title: str,
        points: type[Points],
        sign: int,
        give: Callable[[int, str], Awaitable[object]],
        amount: int = 1,
    ) -> None:
        super().__init__(app)
        self._title, self.points, self.sign, self.give = title, points, sign, give
        self.amount = Field(amount)

    def title(self) -> str:
        return self._title

    def body(self) -> Controls:
        chips = [
            kit.chip(
                str(n), self.amount.to(n), n == self.amount.value, name=f"{n} {self.points.unit}"
            )
            for n in range(1, _ON_CHIPS + 1)
        ]
        large = self.amount.value > _ON_CHIPS
        keypad = partial(self.app.open, Keypad(self.app, "Points", 1, 999, self.amount.set))
        label = str(self.amount.value) if large else f"{_ON_CHIPS + 1}+"
        chips.append(kit.chip(label, keypad, large, name="More points", padding=2))
        heading = f"{self.points.noun}s".title()
        presets = refereeing.reasons().award if self.sign > 0 else refereeing.reasons().dock
        reasons = [kit.button(reason, partial(self.choose, reason)) for reason in presets]
        other = partial(self.app.open, AskText(self.app, "Reason", "", self.choose, MAX_NAME))
        return [
            kit.column(kit.section(heading), kit.grid(chips, 5, 6), spacing=4),
            kit.column(kit.section("For"), kit.grid(reasons, 2, 6), spacing=4),
            kit.link("Another reason", other),
        ]

    async def choose(self, reason: str) -> None:
        if not reason:
            raise Refusal("Give a reason. The player sees it in their ledger.")
        await self.finish(partial(self.give, self.sign * self.amount.value, reason))


def quick_awards(points: type[Points], on_tap: Callable[[int], object]) -> Controls:
    unit = points.unit if len(points.unit) <= _SHORT_UNIT else ""
    return [
        kit.button(
            f"+{n} {unit}".strip(),
            partial(on_tap, n),
            tone=Tone.ACCENT,
            name=f"Award {n} {points.unit}",
        )
        for n in (1, 2, 3)
    ]


class ClosingAward:
    """What check-out gives. The amount is remembered, since it is the same for most."""

    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self.points = desk.closing_award(repo)
        self.reason = Field(refereeing.reasons().closing[0])

    def controls(self) -> Controls:
        stepper = kit.stepper("Closing award", Field(self.points, self.set_points))
        reasons = {reason: reason for reason in refereeing.reasons().closing}
        chips = kit.choice("", reasons, self.reason, len(reasons))
        return [stepper, chips] if self.points else [stepper]

    async def set_points(self, points: int) -> None:
        await desk.set_closing_award(self.repo, points)
        self.points = points


def audience(repo: Repository, offer: grants.Offer) -> str:
    if offer.grant.party:
        return counted(len(offer.grant.party) // PARTY_MARK, "player")
    if not offer.grant.audience:
        return "all"
    character = characters.find(repo, offer.grant.audience)
    return character.sheet.name if character else "one character"


def grant_code(repo: Repository, offer: grants.Offer, on_done: Handler | None = None) -> to.Code:
    if len(offer.grant.party) > PARTY_MARK:
        caption = f"For {audience(repo, offer)}. Each of them scans it."
    elif offer.grant.party:
        caption = "They tap Scan. It works once, and for nobody else."
    elif offer.grant.audience:
        caption = f"It works once, and only for {audience(repo, offer)}."
    else:
        caption = "Everyone taps Scan. It applies once to each character, however often they scan."
    return to.Code(offer.payload(), effect_words(offer.effect), caption, on_done)


def show_grant(app: App, offer: grants.Offer) -> None:
    app.open(grant_code(app.repo, offer))
