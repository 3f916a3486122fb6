"""Quick resolvers. All but the draw are plain arithmetic, so they answer as the numbers change."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Working
from app.ui.shared.rolling import Roller
from app.ui.theme import Tone
from app.ui.warz.answering import tug
from app.ui.warz.body import diagram
from app.ui.warz.turn_host import MOST_GENKI, MOST_STAT, house_of
from rules.core.dice import Dice
from rules.core.errors import RuleError
from rules.core.fight import MAX_FIGHTERS
from rules.core.odds import outcomes, percent
from rules.core.total import Total
from rules.warz.exchanges import Blow, Reply, afford, exchange, overpower
from rules.warz.game import draw
from rules.warz.referee import house_toll
from rules.warz.stats import Stats
from rules.warz.techniques import Stat, changes, tables


class _Quick(Screen):
    game = "warz"

    def number(self, label: str, name: str, high: int, low: int = 0, hint: str = "") -> ft.Control:
        return kit.stepper(
            label, Field(getattr(self, name), self.setter(name)), low, high, hint=hint
        )


class AnswerResolver(_Quick):
    topic = "answers"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.casting, self.theirs, self.mine, self.speed = 5, 12, 10, 10
        self.in_range = self.has_focus = True

    def title(self) -> str:
        return "Answer an attack"

    def body(self) -> Controls:
        exchanges = Reply.DODGE, Reply.BLOCK, Reply.COUNTER, Reply.TAKE
        return [kit.grid([self.outcome(reply) for reply in exchanges], 2, 6)]

    def side(self) -> Controls:
        return [
            kit.card(
                self.number("Their casting", "casting", MOST_STAT, 1),
                self.number("Their damage", "theirs", MOST_GENKI),
                self.number("Your damage", "mine", MOST_GENKI),
                self.number("Your speed left", "speed", MOST_STAT),
                spacing=4,
            ),
            kit.switch("They are in your range", Field(self.in_range, self.setter("in_range"))),
            kit.switch("You have Focus left", Field(self.has_focus, self.setter("has_focus"))),
        ]

    def outcome(self, reply: Reply) -> ft.Control:
        name = "Take the hit" if reply is Reply.TAKE else reply.title()
        theirs, mine = Blow(self.casting, self.theirs), Blow(self.casting, self.mine)
        result = exchange(theirs, reply, mine, self.in_range)
        try:
            afford("It", result.speed, self.speed, result.focus, int(self.has_focus))
        except RuleError as refusal:
            return kit.card(kit.strong(name), kit.small(str(refusal), Tone.DANGER), spacing=2)
        wins = reply is Reply.COUNTER and self.mine > self.theirs
        total = result.dealt if wins else result.taken
        said = f"{'Deal' if wins else 'Take'} {total.value}"
        tone = Tone.DANGER if result.taken.value else Tone.GOOD
        lines = (
            kit.strong(name, centred=True),
            kit.figure(said, tone),
            kit.small(result.price, centred=True),
        )
        explain = partial(self.app.open, Working(self.app, name, total))
        face = kit.column(*lines, spacing=0)
        return kit.tappable(face, explain, fill=tone.soft, edge=tone.strong, padding=8)


class StruggleResolver(_Quick):
    topic = "struggle"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.mine, self.my_boost, self.theirs, self.their_boost = 50, 0, 50, 0
        self.in_range = True

    def title(self) -> str:
        return "Struggle"

    def body(self) -> Controls:
        mine, theirs = self.mine + self.my_boost, self.theirs + self.their_boost
        margin = overpower(max(mine, theirs), min(mine, theirs), self.in_range)
        if mine == theirs:
            title, said = "Deadlock", "It detonates when the round ends, unless someone boosts."
        else:
            title = f"{'They' if mine > theirs else 'You'} take {margin.value}"
            said = f"{margin}. That stands unless the side behind boosts."
        tone = Tone.GOOD if mine > theirs else Tone.DANGER if mine < theirs else Tone.GOLD
        return [
            kit.row(kit.figure(mine), kit.grow(tug(mine, theirs)), kit.figure(theirs)),
            kit.banner(said, title=title, tone=tone, icon=ft.Icons.FLARE),
        ]

    def side(self) -> Controls:
        return [
            kit.card(
                self.number("Your attack", "mine", MOST_GENKI),
                self.number("Your boosters", "my_boost", MOST_GENKI),
                self.number("Their attack", "theirs", MOST_GENKI),
                self.number("Their boosters", "their_boost", MOST_GENKI),
                spacing=4,
            ),
            kit.switch(
                "The stronger attack reaches", Field(self.in_range, self.setter("in_range"))
            ),
        ]


class LimbResolver(_Quick):
    topic = "limbs"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.limb, self.strength = "left_arm", 10
        self.damage = {self.limb: 20}

    def title(self) -> str:
        return "Limb damage"

    def body(self) -> Controls:
        limb, stats = (
            tables().limbs[self.limb],
            Stats(strength=self.strength).add_wear(limbs=self.damage),
        )
        damage = self.damage.get(self.limb, 0)
        lost = ", ".join(changes(dict.fromkeys(limb.lowers, stats.limb_loss(self.limb)), -1))
        if stats.is_broken(self.limb):
            result = kit.banner(
                limb.break_costs,
                title=f"{limb.when_broken}: {lost or 'no stat lost'}",
                tone=Tone.DANGER,
            )
        else:
            left = f"{stats.durability - damage} more damage breaks it."
            result = kit.banner(left, title=f"{limb.name}: {lost or 'no stat lost'}")
        set_damage = partial(self.damage.__setitem__, self.limb)
        hint = f"A limb breaks at {stats.durability}"
        return [
            diagram(stats, self.setter("limb"), self.limb),
            result,
            kit.stepper(
                "Damage", Field(damage, set_damage), 0, MOST_GENKI, hint="To this limb, in all"
            ),
            self.number("Their Strength", "strength", MOST_STAT, 1, hint),
        ]


class TollResolver(_Quick):
    topic = "rounds"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.capacity, self.spent, self.carried = 20, 25, 0

    def title(self) -> str:
        return "End of a round"

    def body(self) -> Controls:
        stats = Stats(stamina=self.capacity).add_wear(stamina={"1": self.spent - self.carried})
        working = Total.of("Stamina spent", self.spent).plus("Carried over", -self.carried)
        working = working.plus("Capacity", -self.capacity).at_least(0)
        after = stats.add_wear(tolls=1).level(Stat.STAMINA).value
        said = f"The round's toll takes Stamina to {after}."
        if over := stats.overspent_in(1):
            loss = house_toll(over, house_of(self.app))
            said += f" The GM sets the fatigue toll; the house formula gives −{loss} to each stat."
        if self.carried:
            said += f" The next round starts with {self.carried} spent."
        title = f"Overspent by {over}" if over else "No fatigue"
        return [
            kit.banner(said, title=title, tone=Tone.DANGER if over else Tone.GOOD),
            kit.card(
                self.number("Stamina", "capacity", MOST_STAT),
                self.number("Spent", "spent", MOST_GENKI, self.carried, hint="In the whole round"),
                self.number("Carried over", "carried", self.spent, hint="On attacks in turn 10"),
                spacing=4,
            ),
            kit.card(kit.working(working, "Overspent")),
        ]


class DrawResolver(Roller):
    game, topic = "warz", "brawl"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.count, self.drawn = 2, 0

    @property
    def names(self) -> list[str]:
        return [f"Fighter {n}" for n in range(1, self.count + 1)]

    def title(self) -> str:
        return "Who goes?"

    def body(self) -> Controls:
        odds = outcomes(partial(draw, self.names))[0]
        controls = [
            kit.stepper("Fighters", Field(self.count, self.changer("count")), 2, MAX_FIGHTERS),
            kit.small(f"Number them from 1. Each has a chance of {odds} ({percent(odds)})."),
        ]
        if self.drawn:
            said = kit.heading(f"Fighter {self.drawn} goes")
            face = kit.dice([self.drawn], lambda _: True)
            controls.append(kit.card(face, said, tone=Tone.ACCENT))
        return controls

    def footer(self) -> Controls:
        return [self.roll_button("Draw", self.resolve)]

    def forget(self) -> None:
        self.drawn = 0

    def resolve(self, dice: Dice) -> None:
        self.drawn = draw(self.names, dice) + 1
