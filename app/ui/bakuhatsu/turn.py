"""Everything that a fighter can do with a turn."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from app.ui import kit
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
from app.ui.shared.panels import AskText, Menu, Option
from rules.bakuhatsu import actions, turns
from rules.bakuhatsu.checks import pass_chance, win_chance
from rules.bakuhatsu.pools import MAX_DICE
from rules.bakuhatsu.state import Fight, Fighter, Move, holder, is_up, stance
from rules.bakuhatsu.terms import Affliction, Difficulty, Focus, Kind, Subject
from rules.bakuhatsu.tricks import Trick
from rules.core.dice import Dice
from rules.core.errors import RuleError

if TYPE_CHECKING:
    from app.ui.bakuhatsu.fight import BakuhatsuFight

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


class ActorPanel(Panel):
    """About one fighter of a running fight."""

    def __init__(self, screen: "BakuhatsuFight", id: str) -> None:
        super().__init__(screen.app)
        self.screen, self.id = screen, id

    @property
    def fight(self) -> Fight:
        return self.screen.fight

    @property
    def actor(self) -> Fighter:
        return self.fight.fighters[self.id]

    def subtitle(self) -> str:
        return self.actor.name

    def doing(self, rule: Callable[..., Move], *terms: object, rolls: bool = False) -> Handler:
        """Play `rule(fight, id, *terms)`, with dice after those if it `rolls`."""
        return partial(
            self.screen.act, lambda fight, dice: rule(fight, self.id, *terms, *[dice] * rolls)
        )

    def opening(self, panel: Callable[..., Panel | FightAttack], *terms: object) -> Handler:
        return lambda: self.app.open(panel(self.screen, self.id, *terms))

    def ask(self, label: str, rule: Callable[..., Move], *terms: object) -> Handler:
        """Play `rule` with a line of text as its first term."""

        def answered(text: str) -> object:
            if not text:
                raise RuleError("Type a few words for the log.")
            return self.doing(rule, text, *terms)()

        return partial(self.app.open, AskText(self.app, label, "", answered))

    def menu(self, title: str, options: Iterable[Option]) -> Handler:
        return partial(self.app.open, Menu(self.app, title, list(options)))


class Actions(ActorPanel):
    topic = "actions"

    def title(self) -> str:
        return "Actions" if self.id == self.fight.turn else "The Guard's spare action"

    def body(self) -> Controls:
        table = self.fight.table
        if self.id != self.fight.turn:
            return [_buttons({k: v for k, v in self.majors().items() if k != "Guard"}, "Major")]
        controls: Controls = []
        for size, spent, offer in (
            ("Major", table.majors, self.majors),
            ("Minor", table.minors, self.minors),
        ):
            if self.id in spent:
                controls.append(kit.section(f"{size} Action used: {spent[self.id]}"))
            elif offers := offer():
                controls += [kit.section(f"{size} Action"), _buttons(offers, size)]
        return [*controls, kit.section("Free"), _buttons(self.free(), "Free")]

    @property
    def others(self) -> list[Fighter]:
        return [f for f in self.fight.roster if f.id != self.id and not f.gone]

    def pick(self, title: str, rule: Callable[..., Move]) -> Handler:
        options = (
            Option(f.name, self.doing(rule, f.id, rolls=True))
            for f in turns.bystanders(self.fight, self.id)
        )
        return self.menu(title, options)

    def majors(self) -> dict[str, Handler]:
        if Affliction.IMMOBILE in self.actor.conditions:
            return {"Escape bonds": self.doing(actions.escape_bonds, rolls=True)}
        guards = [Option(f.name, self.doing(actions.guard, f.name)) for f in self.others]
        guards.append(Option("An area or exit", self.ask("What is guarded", actions.guard)))
        patients = (
            Option(f.name, self.opening(FirstAid, f.id))
            for f in (self.actor, *self.others)
            if f.stats.kind is Kind.CHARACTER
        )
        return {
            "Attack": self.opening(FightAttack),
            "Tricky Move": self.opening(FightAttack, Trick.GRAB),
            "Move": self.opening(Moving, True),
            "Guard": self.menu("Guard", guards),
            "Defend": self.opening(Defending),
            "Assist": self.pick("Assist", actions.assist),
            "First Aid": self.menu("First Aid", patients),
            "Other": self.ask("Major Action", actions.other_action, True),
        }

    def minors(self) -> dict[str, Handler]:
        if Affliction.IMMOBILE in self.actor.conditions:
            return {}
        benefits = (
            Option(FOCUS_LABELS[each], self.doing(turns.focus, each), detail=effect)
            for each, effect in _BENEFITS.items()
        )
        items = weapon_options(
            self.actor.stats.arsenal, lambda w: self.doing(actions.take_in_hand, w.name)()
        )
        items.append(Option("Something else", self.ask("Item", actions.take_in_hand)))
        prone = Affliction.PRONE in self.actor.conditions
        return {
            **({"Stand up": self.doing(actions.stand_up)} if prone else {}),
            "Move": self.opening(Moving, False),
            "Focus": self.menu("Focus on one thing", benefits),
            "Shadow": self.pick("Shadow", actions.shadow),
            "Take item": self.menu("Take in hand", items),
            "Other": self.ask("Minor Action", actions.other_action, False),
        }

    def free(self) -> dict[str, Handler]:
        free = {"Test": self.opening(Testing), "Say or do": self.ask("What", actions.free_action)}
        if Affliction.PRONE not in self.actor.conditions:
            free["Drop prone"] = self.doing(actions.drop_prone)
        if any(holder(self.fight, other.id) == self.id for other in self.others):
            free["Let go"] = self.doing(actions.let_go)
        return free


def _buttons(offers: dict[str, Handler], size: str) -> ft.Control:
    buttons = [kit.chip(k, tap, name=f"{size}: {k}", padding=2) for k, tap in offers.items()]
    return kit.grid(buttons, 3, 6)


class Moving(ActorPanel):
    def __init__(self, screen: "BakuhatsuFight", id: str, major: bool) -> None:
        super().__init__(screen, id)
        self.major = major
        self.metres = self.limit = stance(self.fight, id).move_limit(major)
        self.closer = False

    def title(self) -> str:
        return "Move"

    def body(self) -> Controls:
        hint, on_change = f"Up to {self.limit}", self.setter("metres")
        controls = [
            kit.stepper("Metres", Field(self.metres, on_change), 0, self.limit, hint=hint, step=5)
        ]
        if Affliction.AFRAID in self.actor.conditions:
            label, hint = "Towards what they fear", "Needs a Focus on Fear first"
            controls.append(kit.switch(label, Field(self.closer, self.setter("closer")), hint=hint))
        return controls

    def footer(self) -> Controls:
        fight, chances = self.fight, {}
        if holder(fight, self.id):
            pools = actions.struggle(turns.as_if_confusion_passed(fight, self.id), self.id)
            chances["Breaks free"] = win_chance(*pools, fight.table.house)
        chances = confused_odds(fight, self.id, chances)
        move = kit.primary(f"Move {self.metres} m", partial(self.screen.act, self.rule))
        return [odds_line(chances), move] if chances else [move]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        return actions.move(fight, self.id, self.major, self.metres, dice, self.closer)


class Defending(ActorPanel):
    blocking = False
    focused = False

    def title(self) -> str:
        return "Defend"

    def body(self) -> Controls:
        fight, ways = self.fight, {False: "Protect", True: "Block a foe"}
        controls = [kit.choice("", ways, Field(self.blocking, self.setter("blocking")), 2)]
        if self.id == fight.turn and self.id not in fight.table.minors:
            hint = "Minor Action: attackers lose 3 dice"
            controls.append(
                kit.switch("Focus", Field(self.focused, self.setter("focused")), hint=hint)
            )
        protected = [self.actor, *(f for f in fight.roster if f.id != self.id and is_up(fight, f))]
        subjects = turns.bystanders(fight, self.id) if self.blocking else protected
        items = (kit.item(f.name, partial(self.defend, f.id)) for f in subjects)
        return [*controls, kit.section("Who, within reach"), *items]

    async def defend(self, subject: str) -> None:
        def rule(fight: Fight, dice: Dice) -> Move:
            act = partial(
                actions.defend, id=self.id, subject=subject, dice=dice, blocking=self.blocking
            )
            return turns.focusing(fight, self.id, Focus.DEFENDING if self.focused else None, act)

        await self.screen.act(rule)


class Testing(ActorPanel):
    """Any Test, with the fighter's Afflictions applied."""

    subject = Subject.GYM
    difficulty = Difficulty.BASIC
    typed: int | None = None

    def title(self) -> str:
        return "Test"

    def body(self) -> Controls:
        house = self.fight.table.house
        size = actions.own_pool(self.fight, self.id, self.subject, self.typed).size(house)
        return [
            kit.choice("", _SUBJECTS, Field(self.subject, self.choose), columns(3)),
            difficulty_choice(self.difficulty, self.setter("difficulty"), house),
            kit.stepper(
                "Dice in the pool", Field(size.parts[0].amount, self.setter("typed")), 0, MAX_DICE
            ),
            kit.small(f"Dice: {size}"),
        ]

    def choose(self, subject: Subject) -> None:
        self.subject, self.typed = subject, None

    def footer(self) -> Controls:
        pool = actions.own_pool(self.fight, self.id, self.subject, self.typed)
        chance = pass_chance(pool, self.difficulty, self.fight.table.house)
        roll = kit.primary("Roll", partial(self.screen.act, self.rule), ft.Icons.CASINO)
        return [odds_line({"Passes": chance}), roll]

    def rule(self, fight: Fight, dice: Dice) -> Move:
        return actions.take_test(fight, self.id, self.subject, self.difficulty, dice, self.typed)
