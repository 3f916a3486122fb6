"""Quick resolvers. All but the draw are plain arithmetic, so they answer as the numbers change."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Working
from app.ui.shared.rolling import Roller, dice_toggle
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


class AnswerResolver(Screen):
    game, topic = "warz", "answers"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.casting, self.theirs, self.mine, self.speed = map(Field[int], (5, 12, 10, 10))
        self.in_range, self.has_focus = Field(True), Field(True)

    def title(self) -> str:
        return "Answer an attack"

    def body(self) -> Controls:
        exchanges = Reply.DODGE, Reply.BLOCK, Reply.COUNTER, Reply.TAKE
        return [kit.grid([self.outcome(reply) for reply in exchanges], 2, 6)]

    def side(self) -> Controls:
        return [
            kit.card(
                kit.stepper("Their casting", self.casting, 1, MOST_STAT),
                kit.stepper("Their damage", self.theirs, 0, MOST_GENKI),
                kit.stepper("Your damage", self.mine, 0, MOST_GENKI),
                kit.stepper("Your speed left", self.speed, 0, MOST_STAT),
                spacing=4,
            ),
            kit.switch("They are in your range", self.in_range),
            kit.switch("You have Focus left", self.has_focus),
        ]

    def outcome(self, reply: Reply) -> ft.Control:
        name = "Take the hit" if reply is Reply.TAKE else reply.title()
        theirs, mine = (Blow(self.casting.value, each.value) for each in (self.theirs, self.mine))
        result = exchange(theirs, reply, mine, self.in_range.value)
        try:
            afford("It", result.speed, self.speed.value, result.focus, int(self.has_focus.value))
        except RuleError as refusal:
            return kit.card(kit.strong(name), kit.small(str(refusal), Tone.DANGER), spacing=2)
        wins = reply is Reply.COUNTER and self.mine.value > self.theirs.value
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


class StruggleResolver(Screen):
    game, topic = "warz", "struggle"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.mine, self.my_boost, self.theirs, self.their_boost = map(Field[int], (50, 0, 50, 0))
        self.in_range = Field(True)

    def title(self) -> str:
        return "Struggle"

    def body(self) -> Controls:
        mine = self.mine.value + self.my_boost.value
        theirs = self.theirs.value + self.their_boost.value
        margin = overpower(max(mine, theirs), min(mine, theirs), self.in_range.value)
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
                kit.stepper("Your attack", self.mine, 0, MOST_GENKI),
                kit.stepper("Your boosters", self.my_boost, 0, MOST_GENKI),
                kit.stepper("Their attack", self.theirs, 0, MOST_GENKI),
                kit.stepper("Their boosters", self.their_boost, 0, MOST_GENKI),
                spacing=4,
            ),
            kit.switch("The stronger attack reaches", self.in_range),
        ]


class LimbResolver(Screen):
    game, topic = "warz", "limbs"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.limb, self.strength = Field("left_arm"), Field(10)
        self.damage = {self.limb.value: 20}

    def title(self) -> str:
        return "Limb damage"

    def body(self) -> Controls:
        limb = tables().limbs[self.limb.value]
        stats = Stats(strength=self.strength.value).add_wear(limbs=self.damage)
        damage = self.damage.get(self.limb.value, 0)
        lost = ", ".join(changes(dict.fromkeys(limb.lowers, stats.limb_loss(self.limb.value)), -1))
        if stats.is_broken(self.limb.value):
            result = kit.banner(
                limb.break_costs,
                title=f"{limb.when_broken}: {lost or 'no stat lost'}",
                tone=Tone.DANGER,
            )
        else:
            left = f"{stats.durability - damage} more damage breaks it."
            result = kit.banner(left, title=f"{limb.name}: {lost or 'no stat lost'}")
        set_damage = partial(self.damage.__setitem__, self.limb.value)
        hint = f"A limb breaks at {stats.durability}"
        return [
            diagram(stats, self.limb.set, self.limb.value),
            result,
            kit.stepper(
                "Damage", Field(damage, set_damage), 0, MOST_GENKI, hint="To this limb, in all"
            ),
            kit.stepper("Their Strength", self.strength, 1, MOST_STAT, hint=hint),
        ]


class TollResolver(Screen):
    game, topic = "warz", "rounds"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.capacity, self.spent, self.carried = Field(20), Field(25), Field(0)

    def title(self) -> str:
        return "End of a round"

    def body(self) -> Controls:
        capacity, spent, carried = self.capacity.value, self.spent.value, self.carried.value
        stats = Stats(stamina=capacity).add_wear(stamina={"1": spent - carried})
        working = Total.of("Stamina spent", spent).plus("Carried over", -carried)
        working = working.plus("Capacity", -capacity).at_least(0)
        after = stats.add_wear(tolls=1).level(Stat.STAMINA).value
        said = f"The round's toll takes Stamina to {after}."
        if over := stats.overspent_in(1):
            loss = house_toll(over, house_of(self.app))
            said += f" The GM sets the fatigue toll; the house formula gives −{loss} to each stat."
        if carried:
            said += f" The next round starts with {carried} spent."
        title = f"Overspent by {over}" if over else "No fatigue"
        return [
            kit.banner(said, title=title, tone=Tone.DANGER if over else Tone.GOOD),
            kit.card(
                kit.stepper("Stamina", self.capacity, 0, MOST_STAT),
                kit.stepper("Spent", self.spent, carried, MOST_GENKI, hint="In the whole round"),
                kit.stepper("Carried over", self.carried, 0, spent, hint="On attacks in turn 10"),
                spacing=4,
            ),
            kit.card(kit.working(working, "Overspent")),
        ]


class DrawResolver(Screen):
    game, topic = "warz", "brawl"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.roller = Roller[int](app)
        self.count = self.roller.input(2)

    @property
    def names(self) -> list[str]:
        return [f"Fighter {n}" for n in range(1, self.count.value + 1)]

    def title(self) -> str:
        return "Who goes?"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        odds = outcomes(partial(draw, self.names))[0]
        controls = [
            kit.stepper("Fighters", self.count, 2, MAX_FIGHTERS),
            kit.small(f"Number them from 1. Each has a chance of {odds} ({percent(odds)})."),
        ]
        if drawn := self.roller.result:
            said = kit.heading(f"Fighter {drawn} goes")
            face = kit.dice([drawn], lambda _: True)
            controls.append(kit.card(face, said, tone=Tone.ACCENT))
        return controls

    def footer(self) -> Controls:
        return [self.roller.button("Draw", self.resolve)]

    def resolve(self, dice: Dice) -> int:
        return draw(self.names, dice) + 1
