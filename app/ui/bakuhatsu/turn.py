"""Everything that a fighter can do with a turn."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.bakuhatsu.actor import Actor
from app.ui.bakuhatsu.attack_form import FOCUS_LABELS
from app.ui.bakuhatsu.care import FirstAid
from app.ui.bakuhatsu.checks import difficulty_choice
from app.ui.bakuhatsu.editors import columns
from app.ui.bakuhatsu.fight_attack import FightAttack
from app.ui.bakuhatsu.marks import confused_odds, odds_line
from app.ui.bakuhatsu.weapons import weapon_options
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.shared.panels import Option
from app.ui.shared.people_list import PeopleList
from rules.bakuhatsu import actions, turns
from rules.bakuhatsu.checks import pass_chance, win_chance
from rules.bakuhatsu.pools import MAX_DICE
from rules.bakuhatsu.state import Fight, Fighter, Move, holder, is_up, stance
from rules.bakuhatsu.terms import Affliction, Difficulty, Focus, Kind, Subject
from rules.bakuhatsu.tricks import Trick
from rules.core.dice import Dice

_SUBJECTS = {subject: subject.split()[0] for subject in Subject}
_BENEFITS = {
    Focus.RANGE: "Cancels up to 3 dice lost to range",
    Focus.DEFENDED: "Needed to attack someone Defended",
    Focus.DEFENDING: "Attackers lose 3 dice to your Defend",
    Focus.FEAR: "Needed to attack or approach while Afraid",
    Focus.DISTRACTION: "No Full Grade Penalty for being Distracted",
    Focus.CONFUSION: "The Test for being Confused is Basic",
    Focus.BLOCK: "Two dice to stop being Blocked",
    Focus.POWER: "Anything else that asks for a Focus",
}


class Actions(Panel):
    topic = "actions"

    def __init__(self, actor: Actor) -> None:
        super().__init__(actor.app)
        self.actor = actor

    def title(self) -> str:
        return "Actions" if self.actor.id == self.actor.fight.turn else "The Guard's spare action"

    def subtitle(self) -> str:
        return self.actor.fighter.name

    def body(self) -> Controls:
        table = self.actor.fight.table
        if self.actor.id != self.actor.fight.turn:
            return [_buttons({k: v for k, v in self.majors().items() if k != "Guard"}, "Major")]
        controls: Controls = []
        for size, spent, offer in (
            ("Major", table.majors, self.majors),
            ("Minor", table.minors, self.minors),
        ):
            if self.actor.id in spent:
                controls.append(kit.section(f"{size} Action used: {spent[self.actor.id]}"))
            elif offers := offer():
                controls += [kit.section(f"{size} Action"), _buttons(offers, size)]
        return [*controls, kit.section("Free"), _buttons(self.free(), "Free")]

    @property
    def others(self) -> list[Fighter]:
        return [f for f in self.actor.fight.participants if f.id != self.actor.id and not f.gone]

    def pick(self, title: str, rule: Callable[[Fight, str, str, Dice], Move]) -> Handler:
        options = (
            Option(f.name, self.actor.rolling(rule, f.id))
            for f in turns.bystanders(self.actor.fight, self.actor.id)
        )
        return self.actor.whom(title, options)

    def majors(self) -> dict[str, Handler]:
        if Affliction.IMMOBILE in self.actor.fighter.conditions:
            return {"Escape bonds": self.actor.rolling(actions.escape_bonds)}
        guards = [Option(f.name, self.actor.doing(actions.guard, f.name)) for f in self.others]
        guards.append(
            Option("An area or exit", self.actor.asking("What is guarded", actions.guard))
        )
        patients = (
            Option(f.name, self.actor.opening(FirstAid, f))
            for f in (self.actor.fighter, *self.others)
            if f.stats.kind is Kind.CHARACTER
        )
        return {
            "Attack": self.actor.opening(FightAttack),
            "Tricky Move": self.actor.opening(FightAttack, Trick.GRAB),
            "Move": self.actor.opening(Moving, True),
            "Guard": self.actor.whom("Guard", guards),
            "Defend": self.actor.opening(Defending),
            "Assist": self.pick("Assist", actions.assist),
            "First Aid": self.actor.whom("First Aid", patients),
            "Other": self.actor.asking("Major Action", actions.other_action, True),
        }

    def minors(self) -> dict[str, Handler]:
        if Affliction.IMMOBILE in self.actor.fighter.conditions:
            return {}
        benefits = (
            Option(FOCUS_LABELS[each], self.actor.doing(turns.focus, each), detail=effect)
            for each, effect in _BENEFITS.items()
        )
        items = weapon_options(
            self.actor.fighter.stats.arsenal,
            lambda w: self.actor.doing(actions.take_in_hand, w.name)(),
        )
        items.append(Option("Something else", self.actor.asking("Item", actions.take_in_hand)))
        prone = Affliction.PRONE in self.actor.fighter.conditions
        return {
            **({"Stand up": self.actor.doing(actions.stand_up)} if prone else {}),
            "Move": self.actor.opening(Moving, False),
            "Focus": self.actor.menu("Focus on one thing", benefits),
            "Shadow": self.pick("Shadow", actions.shadow),
            "Take item": self.actor.menu("Take in hand", items),
            "Other": self.actor.asking("Minor Action", actions.other_action, False),
        }

    def free(self) -> dict[str, Handler]:
        free = {
            "Test": self.actor.opening(Testing),
            "Say or do": self.actor.asking("What", actions.free_action),
        }
        if Affliction.PRONE not in self.actor.fighter.conditions:
            free["Drop prone"] = self.actor.doing(actions.drop_prone)
        if any(holder(self.actor.fight, other.id) == self.actor.id for other in self.others):
            free["Let go"] = self.actor.doing(actions.let_go)
        return free


def _buttons(offers: dict[str, Handler], size: str) -> ft.Control:
    buttons = [kit.chip(k, tap, name=f"{size}: {k}", padding=2) for k, tap in offers.items()]
    return kit.grid(buttons, 3, 6)


class Moving(Panel):
    def __init__(self, actor: Actor, major: bool) -> None:
        super().__init__(actor.app)
        self.actor = actor
        self.major = major
        self.limit = stance(actor.fight, actor.id).move_limit(major)
        self.metres, self.closer = Field(self.limit), Field(False)

    def title(self) -> str:
        return "Move"

    def subtitle(self) -> str:
        return self.actor.fighter.name

    def body(self) -> Controls:
        hint = f"Up to {self.limit}"
        controls = [kit.stepper("Metres", self.metres, 0, self.limit, hint=hint, step=5)]
        if Affliction.AFRAID in self.actor.fighter.conditions:
            label, hint = "Towards what they fear", "Needs a Focus on Fear first"
            controls.append(kit.switch(label, self.closer, hint=hint))
        return controls

    def footer(self) -> Controls:
        fight, chances = self.actor.fight, {}
        if holder(fight, self.actor.id):
            pools = actions.struggle(
                turns.as_if_confusion_passed(fight, self.actor.id), self.actor.id
            )
            chances["Breaks free"] = win_chance(*pools, fight.table.house)
        chances = confused_odds(fight, self.actor.id, chances)
        move = kit.primary(f"Move {self.metres.value} m", self.actor.playing(self.rule))
        return [odds_line(chances), move] if chances else [move]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        return actions.move(
            fight, self.actor.id, self.major, self.metres.value, dice, self.closer.value
        )


class Defending(Panel):
    def __init__(self, actor: Actor) -> None:
        super().__init__(actor.app)
        self.actor = actor
        self.blocking, self.focused = Field(False), Field(False)
        self.list = PeopleList()

    def title(self) -> str:
        return "Defend"

    def subtitle(self) -> str:
        return self.actor.fighter.name

    def body(self) -> Controls:
        fight, ways = self.actor.fight, {False: "Protect", True: "Block a foe"}
        controls = [kit.choice("", ways, self.blocking, 2)]
        if self.actor.id == fight.turn and self.actor.id not in fight.table.minors:
            hint = "Minor Action: attackers lose 3 dice"
            controls.append(kit.switch("Focus", self.focused, hint=hint))
        protected = [
            self.actor.fighter,
            *(f for f in fight.participants if f.id != self.actor.id and is_up(fight, f)),
        ]
        subjects = turns.bystanders(fight, self.actor.id) if self.blocking.value else protected
        items = self.list.draw(
            subjects, lambda f: f.name, lambda f: kit.item(f.name, self.defending(f.id))
        )
        return [*controls, kit.section("Who, within reach"), *items]

    def defending(self, subject: str) -> Handler:
        def rule(fight: Fight, dice: Dice) -> Move:
            act = partial(
                actions.defend,
                id=self.actor.id,
                subject=subject,
                dice=dice,
                blocking=self.blocking.value,
            )
            return turns.focusing(
                fight, self.actor.id, Focus.DEFENDING if self.focused.value else None, act
            )

        return self.actor.playing(rule)


class Testing(Panel):
    """Any Test, with the fighter's Afflictions applied."""

    def __init__(self, actor: Actor) -> None:
        super().__init__(actor.app)
        self.actor = actor
        self.subject, self.difficulty = Subject.GYM, Field(Difficulty.BASIC)
        self.typed = Field[int | None](None)

    def title(self) -> str:
        return "Test"

    def subtitle(self) -> str:
        return self.actor.fighter.name

    def body(self) -> Controls:
        house = self.actor.fight.table.house
        size = actions.own_pool(
            self.actor.fight, self.actor.id, self.subject, self.typed.value
        ).size(house)
        return [
            kit.choice("", _SUBJECTS, Field(self.subject, self.choose), columns(3)),
            difficulty_choice(self.difficulty, house),
            kit.stepper(
                "Dice in the pool", Field(size.parts[0].amount, self.typed.set), 0, MAX_DICE
            ),
            kit.small(f"Dice: {size}"),
        ]

    def choose(self, subject: Subject) -> None:
        self.subject = subject
        self.typed.set(None)

    def footer(self) -> Controls:
        pool = actions.own_pool(self.actor.fight, self.actor.id, self.subject, self.typed.value)
        chance = pass_chance(pool, self.difficulty.value, self.actor.fight.table.house)
        roll = kit.primary("Roll", self.actor.playing(self.rule), ft.Icons.CASINO)
        return [odds_line({"Passes": chance}), roll]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        return actions.take_test(
            fight, self.actor.id, self.subject, self.difficulty.value, dice, self.typed.value
        )
