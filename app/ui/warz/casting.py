"""Choosing a technique and its casting, to attack with or to meet an attack."""

from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Panel, Screen
from app.ui.shared.people_list import person_choice
from app.ui.shared.tabs import switcher
from app.ui.theme import Tone
from app.ui.warz.board import board
from app.ui.warz.body import diagram
from app.ui.warz.forms import offer, technique_summary
from app.ui.warz.turn_host import MOST_GENKI, MOST_STAT, TurnHost, add_step
from rules.core.errors import RuleError
from rules.warz.answers import Answer, answer, price_answer, ways_to_meet
from rules.warz.arena import Square, reaches
from rules.warz.casting import damage_of
from rules.warz.exchanges import Exchange, Reply
from rules.warz.state import Attack, Fight, Strike, Walk, is_up, positions, speed_left
from rules.warz.stats import Stats, force
from rules.warz.techniques import Booster, Technique, tables
from rules.warz.turn import AIM_SPEED, approach, check, plan


class CastingForm:
    """The technique, its casting and any typed damage, for an attack or an answer."""

    def __init__(self, techniques: list[Technique], casting: int) -> None:
        if not techniques:
            raise Refusal("This fighter has no technique for that. Edit them to add one.")
        self.techniques, self.technique = techniques, techniques[0]
        self.casting = Field(casting)
        self.typed = Field[int | None](None)

    def pick(self, name: str, typed: int | None) -> None:
        self.technique = next(each for each in self.techniques if each.name == name)
        self.typed.set(typed)

    def picker(self) -> Controls:
        chosen = switcher(self.technique.name, self.typed.value, lambda _: None, self.pick)
        chips = (
            kit.chip(each.name, chosen.to(each.name), each == self.technique, padding=12)
            for each in self.techniques
        )
        return [kit.wrap(*chips), kit.small(technique_summary(self.technique))]

    def numbers(self, stats: Stats, casting_hint: str, *more: ft.Control) -> ft.Control:
        damage = force(stats, self.technique, self.typed.value)
        label = "Damage stopped" if self.technique.defensive else "Damage"
        source = str(damage) if self.typed.value is None else "As typed"
        return kit.card(
            kit.stepper("Casting", self.casting, 1, MOST_STAT, hint=casting_hint),
            *more,
            kit.stepper(label, Field(damage.value, self.typed.set), 0, MOST_GENKI, hint=source),
            spacing=4,
        )


class AttackScreen(Screen):
    game, topic = "warz", "turn"

    def __init__(self, host: TurnHost, target: str = "") -> None:
        super().__init__(host.app)
        self.host, fight = host, check(host.fight).after
        self.me = fight.fighters[fight.turn or ""]
        self.form = CastingForm([t for t in self.me.stats.techniques if not t.defensive], 1)
        others = [f for f in fight.participants if f.id != self.me.id and not f.gone]
        if not others:
            raise Refusal("There is nobody left to attack.")
        others.sort(key=lambda other: (not is_up(other), other.team == self.me.team))
        self.targets = {other.id: other.name for other in others}
        self.target = Field(target or others[0].id)
        self.limb = Field("")

    @property
    def after(self) -> Fight:
        return check(self.host.fight).after

    @property
    def attack(self) -> Attack:
        return Attack(
            self.target.value,
            self.form.technique,
            self.form.casting.value,
            self.limb.value,
            self.form.typed.value,
        )

    def title(self) -> str:
        return f"Attack {self.targets[self.target.value]}"

    def body(self) -> Controls:
        after = self.after
        controls = self.form.picker()
        if len(self.targets) > 1:
            controls.insert(0, person_choice("", self.targets, self.target))
        most = max(0, speed_left(after, self.me.id) - AIM_SPEED * bool(self.limb.value))
        aim = (
            f"At the {tables().limbs[self.limb.value].name.lower()}"
            if self.limb.value
            else "Aim at a limb"
        )
        hint = f"{AIM_SPEED} more speed. Genki is not harmed"
        everything = self.form.casting.to(most) if 0 < most != self.form.casting.value else None
        target = after.fighters[self.target.value]
        choose_limb = partial(self.app.open, _Aim(self.app, target.stats, self.limb))
        return [
            *controls,
            self.form.numbers(
                after.fighters[self.me.id].stats,
                "Faster is harder to answer",
                kit.link(f"Cast with all {most} speed", everything),
            ),
            kit.item(aim, choose_limb, ft.Icons.GPS_FIXED, hint),
        ]

    def side(self) -> Controls:
        after = self.after
        source = positions(after)[self.me.id]
        lit = {s for s in after.table.arena.squares() if reaches(self.form.technique, source, s)}
        shown = board(self.app, after, lit=lit, active=self.me.id)
        return [kit.section(f"What {self.form.technique.name} reaches"), shown]

    def footer(self) -> Controls:
        after = self.after
        closer = approach(after, self.form.technique, self.target.value)
        try:
            plan(self.host.fight, self.attack)
        except RuleError as refusal:
            problem = kit.small(str(refusal), Tone.DANGER)
            if closer and 0 < closer[1] < speed_left(after, self.me.id):
                label = f"Move to {closer[0]} first ({closer[1]} speed)"
                walk = partial(self.walk, closer[0])
                return [problem, kit.button(label, walk, ft.Icons.DIRECTIONS_RUN)]
            return [problem, kit.primary("Add to the turn", None, ft.Icons.ADD)]
        damage = damage_of(after.fighters[self.me.id].stats, self.attack).value
        where = f" to the {tables().limbs[self.limb.value].name.lower()}" if self.limb.value else ""
        return [
            kit.small(f"In range. {damage} damage{where}, left out of the post."),
            kit.primary("Add to the turn", self.add, ft.Icons.ADD),
        ]

    async def walk(self, square: Square) -> None:
        await add_step(self.host, Walk(square))

    async def add(self) -> None:
        await add_step(self.host, self.attack, self.close)


class _Aim(Panel):
    game, topic = "warz", "limbs"

    def __init__(self, app: App, target: Stats, limb: Field[str]) -> None:
        super().__init__(app)
        self.target, self.limb = target, limb

    def title(self) -> str:
        return "Aim at a limb"

    def body(self) -> Controls:
        return [diagram(self.target, self.pick, self.limb.value)]

    def footer(self) -> Controls:
        return [kit.button("No aim: hit genki", partial(self.pick, ""))]

    def pick(self, limb: str) -> None:
        self.limb.set(limb)
        self.close()


class AnswerScreen(Screen):
    """A block or a counter. The technique decides if that is a defence or a struggle instead."""

    game, topic = "warz", "answers"

    def __init__(self, host: TurnHost, strike: Strike, kinds: tuple[Reply, ...]) -> None:
        super().__init__(host.app)
        self.host, self.strike, self.kinds = host, strike, set(kinds)
        self.stats = host.fight.fighters[strike.target].stats
        able = [t for t in self.stats.techniques if self.kinds & {*ways_to_meet(strike, t)}]
        if Reply.STRUGGLE in kinds:
            able.sort(key=lambda each: Reply.STRUGGLE not in ways_to_meet(strike, each))
        self.form = CastingForm(able, strike.casting)
        self.boosters: tuple[str, ...] = ()

    @property
    def choice(self) -> Answer:
        (reply,) = self.kinds & {*ways_to_meet(self.strike, self.form.technique)}
        boosters = self.boosters if reply is Reply.STRUGGLE else ()
        return Answer(
            reply, self.form.technique, self.form.casting.value, self.form.typed.value, boosters
        )

    @property
    def _boosting(self) -> list[Booster]:
        return [booster for booster in self.stats.boosters if booster.name in self.choice.boosters]

    def title(self) -> str:
        return self.choice.reply.title()

    def subtitle(self) -> str:
        return f"Against {self.strike.technique.name}, casting {self.strike.casting}"

    def body(self) -> Controls:
        controls, stats = self.form.picker(), self.stats
        if self.choice.reply is Reply.STRUGGLE:
            ready = [b for b in stats.boosters if stats.uses_left(b) and b not in stats.active]
            controls += [
                kit.switch(
                    b.name, Field(b in self._boosting, partial(self.use, b.name)), hint=offer(b)
                )
                for b in ready
            ]
            # Focus is part of Power Level, so what a booster costs comes off the attack.
            stats = stats.boosted(*self.boosters).add_wear(
                focus=sum(b.focus for b in self._boosting)
            )
        least = "Any" if self.form.technique.defensive else f"At least {self.strike.casting}"
        return [*controls, self.form.numbers(stats, least)]

    def footer(self) -> Controls:
        label = f"Commit to the {self.choice.reply}".replace("defend", "defence")
        try:
            priced = price_answer(self.host.fight, self.strike, self.choice)
        except RuleError as refusal:
            return [kit.small(str(refusal), Tone.DANGER), kit.primary(label, None)]
        paid: list[Exchange | Booster] = [priced.result, *self._boosting]
        cost = Exchange(
            sum(p.speed for p in paid), sum(p.stamina for p in paid), sum(p.focus for p in paid)
        )
        notes = [kit.small(f"{priced.own.damage if priced.own else 0} damage, for {cost.price}.")]
        if cost.focus and not priced.in_range:
            notes.append(kit.small("Out of range: winning will not hurt them.", Tone.DANGER))
        return [*notes, kit.primary(label, self.commit, ft.Icons.CHECK)]

    def use(self, name: str, used: bool) -> None:
        others = tuple(other for other in self.boosters if other != name)
        self.boosters = (*others, name) if used else others
        self.form.typed.set(None)

    async def commit(self) -> None:
        choice = self.choice
        await self.host.play(lambda fight, dice: answer(fight, choice, dice), self.close)
