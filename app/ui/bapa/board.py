"""A test in play, as every screen that runs one shows it."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

import flet as ft

from app.ui import kit, theme
from app.ui.app import App
from app.ui.bapa import widgets
from app.ui.bapa.bidding import BiddingPanel
from app.ui.kit.layout import UNCLIPPED, outline
from app.ui.kit.typography import Style
from app.ui.kit.typography import words as text
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Working
from app.ui.theme import Tone
from rules.bapa import steps, words
from rules.bapa.opposed import Bought, Declined, Phase, Step, Test
from rules.bapa.throws import THROWS, Grade, Seat, Throw, other
from rules.core.odds import percent
from rules.core.total import number

_TOPICS = {Phase.CRITICAL: "criticals", Phase.DAMAGE_TEST: "damage-test", Phase.BUYING: "bidding"}
_STEPS = {Phase.CRITICAL: "Throw on for Effect", Phase.DAMAGE_TEST: "Damage Test"}
_NAME_SLACK = 4  # letters, so that a short name keeps some of its line beside a long one
_SHORT_NAME = 10
_UNKNOWN = "?"
_BIG_HEADLINE = 28  # letters that fit one line of a phone


class Board:
    """`read` gives the test as it stands, and `save` makes a changed one durable.

    `unknown` has the seats whose Test Value nobody has given yet.
    """

    def __init__(
        self,
        app: App,
        me: Seat,
        read: Callable[[], Test],
        save: Callable[[Test], Awaitable[None]],
        unknown: Collection[Seat] = (),
    ) -> None:
        self.app, self.me, self.read, self.save, self.unknown = app, me, read, save, unknown
        self.test = read()

    async def change(self, rule: Callable[[Test], Test]) -> None:
        await self.save(test := rule(self.read()))
        if test.phase is not Phase.THROWS and test.taken(Throw):
            self.app.buzz()

    async def take(self, step: Step) -> None:
        await self.change(lambda test: steps.take(test, step))

    @property
    def topic(self) -> str:
        """The rule that this step turns on."""
        test = self.test
        if len(test.winners) >= THROWS and test.grade is Grade.MINIMAL:
            return "minimal"
        if test.phase is Phase.DONE and test.is_attack and test.steps:
            return "damage"
        if test.phase in _TOPICS:
            return _TOPICS[test.phase]
        if test.taken(Throw):
            return "criticals" if test.critical else "throws"
        return "attacks" if test.is_attack else "tests"

    def take_back_button(self) -> ft.Control:
        back = partial(self.change, steps.take_back) if steps.can_take_back(self.test) else None
        return kit.icon_button("Take back", ft.Icons.UNDO, back)

    def versus(self, on_side: Callable[[Seat], Screen] | None = None) -> ft.Control:
        """Both Test Values, the Difficulty between them, and the odds."""
        test, me = self.test, self.me
        difficulty = test.difficulty
        note = f"{test.sides[test.challenged].name} is the challenged player." if test.gap else ""
        shown = _UNKNOWN if self.unknown else number(difficulty.value)
        explain = partial(self.app.open, Working(self.app, "Difficulty", difficulty, note))
        middle = kit.tappable(
            kit.column(
                kit.small("Difficulty", centred=True),
                kit.figure(shown, Tone.GOLD, big=True),
                spacing=0,
            ),
            None if self.unknown else explain,
            name="Difficulty not known yet" if self.unknown else f"Difficulty {shown}",
            fill=Tone.GOLD.soft,
            edge=Tone.GOLD.strong,
            padding=ft.Padding(0, 2, 0, 0),
        )
        seats = (me, other(me))
        names = (
            kit.grow(kit.strong(name, lines=1, end=bool(at)), len(name) + _NAME_SLACK)
            for at, name in enumerate(test.sides[seat].name for seat in seats)
        )
        left, right = (kit.grow(self._side(seat, on_side), 4) for seat in seats)
        parts = [
            _inset(kit.row(*names)),
            kit.row(left, kit.grow(middle, 3), right, spacing=2),
            _no_prospects() if self.unknown else self._prospects(),
        ]
        return ft.Container(
            kit.column(*parts, spacing=2),
            key="versus",  # it changes place at the first throw, and would be built again
            padding=ft.Padding(4, 6, 4, 6),
            bgcolor=theme.CARD,
            border=outline(theme.LINE),
            border_radius=kit.RADIUS,
            clip_behavior=UNCLIPPED,
        )

    def _side(self, seat: Seat, on_side: Callable[[Seat], Screen] | None) -> ft.Control:
        test = self.test
        side, needs = test.sides[seat], words.needs(test, seat)
        value = _UNKNOWN if seat in self.unknown else number(side.value.value)

        def show() -> None:
            working = Working(self.app, side.name, side.value, words.role(test, seat))
            self.app.open(on_side(seat) if on_side else working)

        mine = seat == self.me
        face = ft.Column(
            [kit.small("Test Value"), kit.figure(value, big=True)],
            spacing=0,
            tight=True,
            horizontal_alignment=ft.CrossAxisAlignment.START if mine else ft.CrossAxisAlignment.END,
        )
        name = f"{side.name}: Test Value " + ("not given yet" if seat in self.unknown else value)
        name += "" if self.unknown else f", {needs}"
        return kit.tappable(
            face, show, name=name, fill=None, edge=None, padding=ft.Padding(6, 1, 6, 1)
        )

    def _prospects(self) -> ft.Control:
        """Each side's role and what it needs, and until the throws are in, its chance."""
        test, me = self.test, self.me

        def standing(seat: Seat) -> ft.Control:
            role = "" if self.app.preferences.large_text else words.role_name(test, seat)
            said = ", ".join(filter(None, (role, words.needs(test, seat))))
            style, end = Style.BODY_SMALL, seat != me
            return kit.grow(
                text(said[0].upper() + said[1:], style, theme.MUTED, end=end), len(said)
            )

        lines = [kit.row(standing(me), standing(other(me)), spacing=4)]
        said = words.role_name(test, me) or "An even test"
        if test.phase is Phase.THROWS or not test.taken(Throw):
            mine = test.chance(me)
            left, right = (kit.small(f"{percent(c)} to win", Tone.PLAIN) for c in (mine, 1 - mine))
            bar = kit.grow(kit.bar(float(mine), 1, Tone.PLAIN, height=8))
            lines.append(kit.row(left, bar, right, spacing=6))
            said += f". Chance for {test.sides[me].name}: {percent(mine)}"
        shown = _inset(kit.column(*lines, spacing=0))
        return ft.Semantics(content=shown, label=said, container=True, exclude_semantics=True)

    def progress(self) -> Controls:
        """The throws so far, and what they have come to."""
        test = self.test
        due = THROWS - len(test.winners) if test.phase is Phase.THROWS else 0
        to_come = due or int(test.phase in steps.THROWING)
        controls = [widgets.throws(test, self.me, to_come)] if test.taken(Throw) or to_come else []
        if test.phase is not Phase.THROWS:
            controls.append(verdict(test, self.me))
        if stake := words.stake(test):
            controls.append(kit.small(stake, centred=True))
        return controls

    def workings(self) -> Controls:
        """Where there is room: beside the test on a tablet, and under the throws on a phone."""
        test, seats = self.test, (self.me, other(self.me))
        if self.unknown:
            return []
        if self.app.wide:
            totals = [(test.sides[seat].name, test.sides[seat].value) for seat in seats]
            totals.append(("Difficulty", test.difficulty))
            return [kit.card(kit.working(total, name)) for name, total in totals]
        if test.phase is not Phase.THROWS or not test.steps:
            return []

        def told(seat: Seat) -> ft.Control:
            side = test.sides[seat]
            bids = (kit.small(bid, Tone.GOLD) for bid in words.bids(test, seat))
            name = kit.small(side.name, Tone.PLAIN, lines=1)
            return kit.card(name, kit.small(str(side.value)), *bids, spacing=2)

        return [kit.evenly(*map(told, seats), spacing=6)]

    def keys(self, finish: ft.Control, blocked: bool = False) -> Controls:
        """The footer. `finish` is what is left to press when the test is over."""
        test = self.test
        if test.phase is Phase.BUYING:
            return self._buying()
        extras = []
        if not blocked and (steps.bidding_open(test) or steps.battle_open(test, test.challenged)):
            bid = partial(self.app.open, BiddingPanel(self.app, self.read, self.take, self.change))
            extras.append(kit.button("Bid", bid, ft.Icons.TOLL, Tone.GOLD))
        if test.phase is Phase.DONE and extras:
            loses = f"{test.sides[test.challenged].name} loses unless it is bid down to {THROWS}."
            return [widgets.prompt(loses), kit.evenly(*extras, finish)]
        if test.phase is Phase.DONE:
            return [finish]
        if test.phase is Phase.CRITICAL:
            extras.append(kit.button("Stop here", partial(self.take, Declined(Phase.CRITICAL))))
        by_app = partial(self.change, lambda now: steps.throw_until_choice(now, self.app.dice))
        return [
            widgets.prompt(self._prompt(), *(ft.Container(each, width=120) for each in extras)),
            widgets.throw_pad(self.me, None if blocked else self.take, by_app),
        ]

    def _prompt(self) -> str:
        test = self.test
        step = _STEPS.get(test.phase, f"Throw {len(test.winners) + 1} of {THROWS}")
        name = test.sides[self.me].name
        brief = self.app.preferences.large_text and len(name) > _SHORT_NAME
        return f"{step}: {name}" if brief else f"{step}: how did {name} do?"

    def _buying(self) -> Controls:
        test = self.test
        name = test.sides[other(test.winner)].name
        aim = "counter" if test.taken(Bought) else "win"
        pay = f"Pay {test.price_of_winning} CP to {aim}"
        minimal = test.grade is Grade.MINIMAL
        settle = f"Take the {words.minimal_name(test)}" if minimal else "Let it stand"
        ruled = test.is_attack or test.for_group or not minimal
        leave = "" if ruled else ", if the referee allows"
        return [
            kit.small(f"{name} chooses{leave}", Tone.PLAIN, centred=True),
            kit.primary(pay, partial(self.change, steps.buy_the_win), ft.Icons.TOLL, Tone.GOLD),
            kit.button(settle, partial(self.take, Declined(Phase.BUYING))),
        ]


def _no_prospects() -> ft.Control:
    """As tall as they will be, so that the chips below stay under the finger."""
    lines = ("The Difficulty and the odds", "come with both Test Values.")
    return kit.column(*(kit.small(line, centred=True) for line in lines), spacing=0)


def _inset(line: ft.Control) -> ft.Control:
    return ft.Container(line, padding=ft.Padding.symmetric(horizontal=6))


def verdict(test: Test, me: Seat) -> ft.Control:
    tone = Tone.GOOD if test.winner == me else Tone.DANGER
    tone = Tone.GOLD if test.grade is Grade.MINIMAL else tone
    headline, score, bonus = words.headline(test), words.score(test), words.bonus(test)
    title = kit.strong if bonus or len(headline) > _BIG_HEADLINE else kit.heading
    lines = [
        title(headline, tone, centred=True),
        kit.text(score[0].upper() + score[1:], centred=True),
    ]
    if bonus:
        star = kit.icon(ft.Icons.AUTO_AWESOME, tone)
        lines.insert(0, kit.wrap(star, kit.figure(bonus, tone), centred=True))
    if meaning := words.meaning(test):
        lines.append(kit.small(meaning, centred=True))
    return ft.Semantics(content=kit.card(*lines, tone=tone, spacing=2), live_region=True)
