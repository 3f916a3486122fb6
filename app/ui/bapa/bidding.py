"""Bidding and the Battle of Traits, with what each spend would buy."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.shared.help import open_help
from app.ui.shared.panels import Menu, Option
from app.ui.theme import Tone
from rules.bapa import steps, words
from rules.bapa.lineup import is_unnamed
from rules.bapa.opposed import MAX_SPEND, Bid, Spoken, Step, Test
from rules.bapa.sheet import Trait
from rules.bapa.throws import Seat
from rules.core.odds import percent

_TRAIT_CHIPS = 3


class BiddingPanel(Panel):
    game, topic = "bapa", "bidding"

    def __init__(
        self,
        app: App,
        read: Callable[[], Test],
        take: Callable[[Step], Awaitable[None]],
        change: Callable[[Callable[[Test], Test]], Awaitable[None]],
    ) -> None:
        super().__init__(app)
        self.read, self.take, self.change = read, take, change

    def title(self) -> str:
        return f"Difficulty {self.read().difficulty.value}"

    def subtitle(self) -> str:
        test = self.read()
        return f"Challenged: {words.needs(test, test.challenged)}"

    def body(self) -> Controls:
        test = self.read()
        return [self._side(test, seat) for seat in (test.challenged, test.challenger)]

    def footer(self) -> Controls:
        back = partial(self.change, steps.take_back) if self.read().steps else None
        undo = kit.button("Take back", back, ft.Icons.UNDO)
        return [kit.evenly(undo, kit.primary("Both pass", self.close))]

    def _side(self, test: Test, seat: Seat) -> ft.Control:
        """Every line and chip keeps its place, so that a second tap lands where the first did."""
        side, advice = test.sides[seat], steps.advice(test, seat)
        points = [Bid(seat)] if side.points else []
        bids = [*points, *(Bid(seat, trait) for trait in _traits(test, seat))]
        spoken = [Spoken(seat, trait) for trait in _traits(test, seat)]
        odds, note = percent(advice.before), kit.badge("Nothing to bid", Tone.PLAIN, ft.Icons.BLOCK)
        offers: list[Step] = [*bids, *spoken]
        if any(not steps.refusal(test, step) for step in offers):
            odds += f" → {percent(advice.after)}"
            note = kit.badge("A bid betters the odds", Tone.GOOD, ft.Icons.TRENDING_UP)
            if advice.warning:
                note = kit.badge(advice.warning, Tone.GOLD, ft.Icons.WARNING_AMBER)
        name = kit.grow(kit.strong(side.name, lines=1))
        lines = [kit.row(name, kit.strong(odds, Tone.ACCENT)), note]
        if bids:
            spent = (
                f"{test.points_spent(seat)} of {MAX_SPEND} CP, "
                f"{len(test.sacrificed(seat))} of {MAX_SPEND} Traits"
            )
            held = f" · {test.points_left(seat)} CP in hand" if side.who else " bid"
            lines += [self._chips(test, bids), kit.small(spent + held)]
        if spoken and test.house.battle_of_traits:
            rule = partial(open_help, self.app, self.game, "battle")
            title = kit.grow(kit.section("Battle of Traits: say how one helps"))
            help_ = kit.icon_button("Rules of the Battle of Traits", ft.Icons.MENU_BOOK, rule)
            lines += [kit.row(title, help_), self._chips(test, spoken)]
        return kit.card(*lines, spacing=6)

    def _chips(self, test: Test, offers: Sequence[Bid | Spoken]) -> ft.Control:
        """Many Traits go behind one chip, so that both sides stay in view."""
        side = test.sides[offers[0].seat]

        def chip(label: str, on_tap: Handler | None) -> ft.Control:
            return kit.chip(label, on_tap, name=f"{side.name}: {label}", padding=10)

        def taking(step: Bid | Spoken) -> Handler | None:
            return None if steps.refusal(test, step) else partial(self.take, step)

        traits = [step for step in offers if step.trait]
        if len(traits) <= _TRAIT_CHIPS:
            return kit.wrap(*(chip(_label(step), taking(step)) for step in offers))
        options = [Option(_label(step), take) for step in traits if (take := taking(step))]
        choose = partial(self.app.open, Menu(self.app, side.name, options)) if options else None
        points = (chip(_label(step), taking(step)) for step in offers if not step.trait)
        return kit.wrap(*points, chip(f"{_verb(traits[0])} a Trait", choose))


def _verb(step: Bid | Spoken) -> str:
    return "Sacrifice" if isinstance(step, Bid) else "Use"


def _label(step: Bid | Spoken) -> str:
    return f"{_verb(step)} {step.trait.name}" if step.trait else "Spend 1 CP"


def _traits(test: Test, seat: Seat) -> Sequence[Trait]:
    """Unnamed ones are all alike, so one chip stands for them."""
    traits = test.sides[seat].traits
    if traits and is_unnamed(traits[0]):
        return test.traits_left(seat)[:1] or traits[:1]
    return traits
