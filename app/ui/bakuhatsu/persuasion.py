"""Quick resolvers for an argument, and for the two attacks on a Fanbase."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu.editors import Fields, pool_row
from app.ui.bakuhatsu.marks import odds_bars, roll_card, verdict
from app.ui.bakuhatsu.quick import Quick, Report
from app.ui.form import Field, OnChange
from app.ui.kit.inputs import spoken
from app.ui.screen import Controls
from rules.bakuhatsu import debates, fanbases
from rules.bakuhatsu.debates import Arguer, Debate, Speaker
from rules.bakuhatsu.fanbases import Fanbase
from rules.bakuhatsu.pools import MAX_DICE, Pool
from rules.bakuhatsu.terms import Subject
from rules.core.dice import Dice
from rules.core.total import count

MAX_RATING = 30


class Argument(Quick):
    topic = "arguments"
    verb = "Argue"
    first = Arguer("First")
    second = Arguer("Second")
    settled = ""

    def title(self) -> str:
        return "Argument"

    def body(self) -> Controls:
        return [self.arguer(self.first, self.setter("first"))]

    def side(self) -> Controls:
        return [self.arguer(self.second, self.setter("second"))]

    def arguer(self, arguer: Arguer, on_change: OnChange[Arguer]) -> ft.Control:
        fields = Fields(arguer, on_change, arguer.name)
        return kit.card(
            kit.strong(f"{arguer.name} speaker"),
            fields.pool("Language", "language"),
            fields.pool("Philosophy", "philosophy"),
            fields.stepper("Absurdity", "absurdity", 0, debates.MAX_ABSURDITY, "Dice lost"),
            fields.stepper("Fanbase", "fanbase", 0, MAX_RATING, "Dice gained"),
            fields.stepper("Seniority", "seniority", 0, 20, "Breaks a tie"),
            spacing=6,
        )

    def chances(self) -> Mapping[str, Fraction]:
        chances = debates.argument_odds(self.first, self.second, self.house).values()
        return dict(zip(("First", "Second", "Both", "Neither"), chances, strict=True))

    def resolve(self, dice: Dice) -> Report:
        cases = debates.argue(self.first, self.second, dice, self.house)
        self.settled = ""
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
        if senior := debates.senior(self.first, self.second):
            endings[f"{senior.name} wins on Seniority."] = "Seniority"
        endings["They walk off with each other's views."] = "Swap views"
        hint = "Compromise if you can. Otherwise Seniority decides, or else try again."
        return [
            verdict("Each persuades the other", None, self.settled or hint),
            kit.choice("", endings, Field(self.settled, self.setter("settled")), len(endings)),
        ]


def _left(whose: str, fanbase: Fanbase, lost: int) -> str:
    if lost == fanbase.rating:
        return f"{whose} is destroyed"
    return f"{whose} drops to Rating {fanbase.rating - lost}"


def _fanbase(label: str, fields: Fields[Fanbase], hint: str) -> Controls:
    return [
        kit.strong(label),
        fields.stepper("Rating", "rating", 1, MAX_RATING),
        fields.stepper("Relevant Traits", "traits", 0, 10, hint),
    ]


class Assassination(Quick):
    topic = "fanbases"
    verb = "Speak"
    speech = Pool(Subject.LANGUAGE)
    fanbase = Fanbase(2)

    def __init__(self, app: App, speech: Pool = speech, fanbase: Fanbase = fanbase) -> None:
        super().__init__(app)
        self.speech, self.fanbase = speech, fanbase

    def title(self) -> str:
        return "Assassination"

    def subtitle(self) -> str:
        return f"Needs {count(self.fanbase.defence, 'Mark')}"

    def body(self) -> Controls:
        fields = Fields(self.fanbase, self.setter("fanbase"))
        return [
            pool_row("Language Studies", self.speech, self.setter("speech")),
            kit.card(*_fanbase("The Fanbase", fields, "A Mark more each")),
        ]

    def side(self) -> Controls:
        losses = fanbases.assassination_odds(self.speech, self.fanbase, self.house)
        bars = {f"Loses {n}" if n else "Unmoved": chance for n, chance in sorted(losses.items())}
        respond = "If their idol hears in time, they may turn this into one"
        return [
            odds_bars("Rating lost", bars),
            kit.item("Debate instead", self.debate, ft.Icons.CAMPAIGN, respond),
        ]

    async def debate(self) -> None:
        from app.ui.bakuhatsu.debate import DebateScreen  # which imports this module

        screen = DebateScreen(self.app)
        speakers = Speaker("Attacker", self.speech), Speaker("Idol", fanbase=self.fanbase.rating)
        await screen.change(Debate(speakers), "A new debate, before the fans")
        self.app.replace(self, screen)

    def chances(self) -> Mapping[str, Fraction]:
        losses = fanbases.assassination_odds(self.speech, self.fanbase, self.house)
        destroys = losses.get(self.fanbase.rating, Fraction(0))
        return {"Hurts it": 1 - losses[0], "Destroys it": destroys}

    def resolve(self, dice: Dice) -> Report:
        roll, lost = fanbases.assassinate(self.speech, self.fanbase, dice, self.house)
        title = _left("The Fanbase", self.fanbase, lost) if lost else "The fans are unmoved"
        angry = "" if lost else "In a debate against this speaker, they now vote every turn."
        needs = f"Needs {count(self.fanbase.defence, 'Mark')}"
        return lambda: [verdict(title, bool(lost), angry), roll_card(roll, self.house, needs)]


class FanDirection(Quick):
    topic = "fanbases"
    verb = "Clash"
    attacker = Fanbase(2)
    defender = Fanbase(2)
    spare = False

    def title(self) -> str:
        return "Fan direction"

    def body(self) -> Controls:
        return [self.fans("Attacking", self.attacker, self.setter("attacker"))]

    def side(self) -> Controls:
        return [self.fans("Defending", self.defender, self.setter("defender"))]

    def fans(self, whose: str, fanbase: Fanbase, on_change: OnChange[Fanbase]) -> ft.Control:
        fields = Fields(fanbase, on_change, whose)
        typed = fields.set("typed")
        size = fanbase.pool.size(self.house).value
        controls = _fanbase(f"{whose} Fanbase", fields, "2 dice each")
        hint = "From Rating and Traits" if fanbase.typed is None else "Typed"
        controls.append(
            kit.stepper("Dice", Field(size, typed), 0, MAX_DICE, hint=hint, whose=whose)
        )
        if fanbase.typed is not None:
            label = "Use Rating and Traits"
            controls.append(kit.link(label, partial(typed, None), name=spoken(label, whose)))
        return kit.card(*controls, spacing=6)

    def chances(self) -> Mapping[str, Fraction]:
        losses = fanbases.direction_odds(self.attacker, self.defender, self.house)
        wins = sum((chance for (_, lost), chance in losses.items() if lost), Fraction(0))
        return {"Attackers": wins, "Tie": losses[0, 0], "Defenders": 1 - wins - losses[0, 0]}

    def resolve(self, dice: Dice) -> Report:
        clash, losses = fanbases.direct_fans(self.attacker, self.defender, dice, self.house)
        self.spare = False
        rolls = (clash.active, clash.opposing)
        return lambda: [*self.outcome(*losses), *(roll_card(roll, self.house) for roll in rolls)]

    def outcome(self, attacker_loses: int, defender_loses: int) -> Controls:
        if defender_loses:
            return [verdict(_left("The defending Fanbase", self.defender, defender_loses), True)]
        if not attacker_loses:
            return [verdict("A tie: neither loses Rating", None)]
        if self.spare:
            after = "The defenders are immune to them, and they do nothing more this Episode."
            told = verdict("The attackers are driven off, unharmed", False, after)
        else:
            told = verdict(_left("The attacking Fanbase", self.attacker, attacker_loses), False)
        return [told, kit.switch("Drive them off instead", Field(self.spare, self.setter("spare")))]
