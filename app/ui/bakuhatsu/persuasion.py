"""Quick resolvers for an argument, and for the two attacks on a Fanbase."""

from collections.abc import Awaitable, Callable, Mapping
from fractions import Fraction

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu.editors import GAME, house_of, pool_row
from app.ui.bakuhatsu.marks import odds_bars, roll_card, verdict
from app.ui.bakuhatsu.quick import Report, roll_footer
from app.ui.form import Field
from app.ui.kit.inputs import spoken
from app.ui.screen import Controls, Screen
from app.ui.shared.rolling import dice_toggle
from rules.bakuhatsu import debates, fanbases
from rules.bakuhatsu.debates import MAX_ABSURDITY, Arguer, Debate, Speaker
from rules.bakuhatsu.fanbases import Fanbase
from rules.bakuhatsu.pools import MAX_DICE, Pool
from rules.bakuhatsu.terms import Subject
from rules.core.dice import Dice
from rules.core.total import count

MAX_RATING = 30


class Argument(Screen):
    game, topic = GAME, "arguments"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.house = house_of(app)
        self.first, self.second = Field(Arguer("First")), Field(Arguer("Second"))
        self.settled = Field("")

    def title(self) -> str:
        return "Argument"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        return [self.arguer(self.first)]

    def side(self) -> Controls:
        return [self.arguer(self.second)]

    def arguer(self, form: Field[Arguer]) -> ft.Control:
        whose = form.value.name

        def stepper(label: str, number: Field[int], most: int, hint: str) -> ft.Control:
            return kit.stepper(label, number, 0, most, hint=hint, whose=whose)

        return kit.card(
            kit.strong(f"{whose} speaker"),
            pool_row("Language", form.part(lambda a: a.language), whose=whose),
            pool_row("Philosophy", form.part(lambda a: a.philosophy), whose=whose),
            stepper("Absurdity", form.part(lambda a: a.absurdity), MAX_ABSURDITY, "Dice lost"),
            stepper("Fanbase", form.part(lambda a: a.fanbase), MAX_RATING, "Dice gained"),
            stepper("Seniority", form.part(lambda a: a.seniority), 20, "Breaks a tie"),
            spacing=6,
        )

    def footer(self) -> Controls:
        return roll_footer(self.app, self.title(), self.chances, self.resolve, "Argue")

    def chances(self) -> Mapping[str, Fraction]:
        chances = debates.argument_odds(self.first.value, self.second.value, self.house).values()
        return dict(zip(("First", "Second", "Both", "Neither"), chances, strict=True))

    def resolve(self, dice: Dice) -> Report:
        cases = debates.argue(self.first.value, self.second.value, dice, self.house)
        self.settled.set("")
        rolls = [roll for case in cases for roll in (case.active, case.opposing)]
        won = [case.won for case in cases]
        return lambda: [*self.outcome(*won), *(roll_card(roll, self.house) for roll in rolls)]

    def outcome(self, first: bool, second: bool) -> Controls:
        if first != second:
            title = "First persuades Second" if first else "Second persuades First"
            return [verdict(title, True, "The argument is over.")]
        if not first:
            return [verdict("Neither is persuaded", None, "Try again.")]
        endings = {"They meet halfway.": "Compromise"}
        if senior := debates.senior(self.first.value, self.second.value):
            endings[f"{senior.name} wins on Seniority."] = "Seniority"
        endings["They walk off with each other's views."] = "Swap views"
        hint = "Compromise if you can. Otherwise Seniority decides, or else try again."
        return [
            verdict("Each persuades the other", None, self.settled.value or hint),
            kit.choice("", endings, self.settled, len(endings)),
        ]


def _left(whose: str, fanbase: Fanbase, lost: int) -> str:
    if lost == fanbase.rating:
        return f"{whose} is destroyed"
    return f"{whose} drops to Rating {fanbase.rating - lost}"


def _fanbase(label: str, form: Field[Fanbase], hint: str, whose: str = "") -> Controls:
    return [
        kit.strong(label),
        kit.stepper("Rating", form.part(lambda f: f.rating), 1, MAX_RATING, whose=whose),
        kit.stepper(
            "Relevant Traits", form.part(lambda f: f.traits), 0, 10, hint=hint, whose=whose
        ),
    ]


class Assassination(Screen):
    game, topic = GAME, "fanbases"

    def __init__(
        self,
        app: App,
        begin_debate: Callable[[App, Debate], Awaitable[Screen]],
        speech: Pool | None = None,
        rating: int = 2,
    ) -> None:
        super().__init__(app)
        self.house, self.begin_debate = house_of(app), begin_debate
        self.speech, self.fanbase = Field(speech or Pool(Subject.LANGUAGE)), Field(Fanbase(rating))

    def title(self) -> str:
        return "Assassination"

    def subtitle(self) -> str:
        return f"Needs {count(self.fanbase.value.defence, 'Mark')}"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        return [
            pool_row("Language Studies", self.speech),
            kit.card(*_fanbase("The Fanbase", self.fanbase, "A Mark more each")),
        ]

    def side(self) -> Controls:
        losses = fanbases.assassination_odds(self.speech.value, self.fanbase.value, self.house)
        bars = {f"Loses {n}" if n else "Unmoved": chance for n, chance in sorted(losses.items())}
        respond = "If their idol hears in time, they may turn this into one"
        return [
            odds_bars("Rating lost", bars),
            kit.item("Debate instead", self.debate, ft.Icons.CAMPAIGN, respond),
        ]

    async def debate(self) -> None:
        attacker = Speaker("Attacker", self.speech.value)
        idol = Speaker("Idol", fanbase=self.fanbase.value.rating)
        self.app.replace(self, await self.begin_debate(self.app, Debate((attacker, idol))))

    def footer(self) -> Controls:
        return roll_footer(self.app, self.title(), self.chances, self.resolve, "Speak")

    def chances(self) -> Mapping[str, Fraction]:
        losses = fanbases.assassination_odds(self.speech.value, self.fanbase.value, self.house)
        destroys = losses.get(self.fanbase.value.rating, Fraction(0))
        return {"Hurts it": 1 - losses[0], "Destroys it": destroys}

    def resolve(self, dice: Dice) -> Report:
        roll, lost = fanbases.assassinate(self.speech.value, self.fanbase.value, dice, self.house)
        title = _left("The Fanbase", self.fanbase.value, lost) if lost else "The fans are unmoved"
        angry = "" if lost else "In a debate against this speaker, they now vote every turn."
        needs = f"Needs {count(self.fanbase.value.defence, 'Mark')}"
        return lambda: [verdict(title, bool(lost), angry), roll_card(roll, self.house, needs)]


class FanDirection(Screen):
    game, topic = GAME, "fanbases"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.house = house_of(app)
        self.attacker, self.defender = Field(Fanbase(2)), Field(Fanbase(2))
        self.spare = Field(False)

    def title(self) -> str:
        return "Fan direction"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        return [self.fans("Attacking", self.attacker)]

    def side(self) -> Controls:
        return [self.fans("Defending", self.defender)]

    def fans(self, whose: str, form: Field[Fanbase]) -> ft.Control:
        fanbase, typed = form.value, form.part(lambda f: f.typed)
        size = fanbase.pool.size(self.house).value
        controls = _fanbase(f"{whose} Fanbase", form, "2 dice each", whose)
        hint = "From Rating and Traits" if fanbase.typed is None else "Typed"
        controls.append(
            kit.stepper("Dice", Field(size, typed.set), 0, MAX_DICE, hint=hint, whose=whose)
        )
        if fanbase.typed is not None:
            label = "Use Rating and Traits"
            controls.append(kit.link(label, typed.to(None), name=spoken(label, whose)))
        return kit.card(*controls, spacing=6)

    def footer(self) -> Controls:
        return roll_footer(self.app, self.title(), self.chances, self.resolve, "Clash")

    def chances(self) -> Mapping[str, Fraction]:
        losses = fanbases.direction_odds(self.attacker.value, self.defender.value, self.house)
        wins = sum((chance for (_, lost), chance in losses.items() if lost), Fraction(0))
        return {"Attackers": wins, "Tie": losses[0, 0], "Defenders": 1 - wins - losses[0, 0]}

    def resolve(self, dice: Dice) -> Report:
        clash, losses = fanbases.direct_fans(
            self.attacker.value, self.defender.value, dice, self.house
        )
        self.spare.set(False)
        rolls = (clash.active, clash.opposing)
        return lambda: [*self.outcome(*losses), *(roll_card(roll, self.house) for roll in rolls)]

    def outcome(self, attacker_loses: int, defender_loses: int) -> Controls:
        if defender_loses:
            return [
                verdict(_left("The defending Fanbase", self.defender.value, defender_loses), True)
            ]
        if not attacker_loses:
            return [verdict("A tie: neither loses Rating", None)]
        if self.spare.value:
            after = "The defenders are immune to them, and they do nothing more this Episode."
            told = verdict("The attackers are driven off, unharmed", False, after)
        else:
            told = verdict(
                _left("The attacking Fanbase", self.attacker.value, attacker_loses), False
            )
        return [told, kit.switch("Drive them off instead", self.spare)]
