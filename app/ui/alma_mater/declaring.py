"""One player's secret choice of a turn's two options, and the attack of the first strike."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services.errors import Refusal
from app.ui import kit, theme
from app.ui.alma_mater.forms import armed, arsenal, attack_form, defence_form, movement_form
from app.ui.alma_mater.parts import Session, needs
from app.ui.alma_mater.sheet import status
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Panel, Screen
from app.ui.shared.people_list import PeopleList
from app.ui.theme import Tone
from rules.alma_mater import Attack, Range, Weapon, moves, success_chance, to_hit
from rules.alma_mater.attacks import named_attack
from rules.alma_mater.defences import NEEDS_TARGET, UNROLLED, named_defence, to_defend
from rules.alma_mater.game import are_apart, holder, targets
from rules.alma_mater.options import DEFENCES, WAIT, Defence, Manoeuvre, Movement, Option
from rules.alma_mater.state import OPTIONS_A_TURN, Fight, Fighter, stunned_for
from rules.core.odds import percent
from rules.core.total import Total


class _Plans(dict[tuple[str, int], tuple[Option, ...]]):
    """What was declared, by fighter and turn."""


class Chooser:
    """A fighter who is choosing what to do, and the fight as they see it."""

    def __init__(self, fight: Fight, fighter: Fighter) -> None:
        self.fight, self.fighter = fight, fighter
        self.targets = {other.id: other.name for other in targets(fight, fighter)}
        self.likeliest = next(iter(self.targets), "")

    def needed(self, option: Option) -> Total | None:
        """What its roll needs, before any defence against it. None if it has no roll."""
        coordination = self.fighter.stats.coordination
        if isinstance(option, Attack):
            return to_hit(coordination, option)
        if isinstance(option, Movement) or option.kind in UNROLLED:
            return None
        return to_defend(coordination, option, self.fight.table.house)

    def describe(self, option: Option) -> str:
        if isinstance(option, Attack):
            return str(named_attack(self.fight, option))
        return str(option if isinstance(option, Movement) else named_defence(self.fight, option))


class FirstStrike(Screen):
    topic = "first-strike"

    def __init__(self, session: Session, fighter: Fighter) -> None:
        super().__init__(session.app)
        self.session, self.fighter, self.fight = session, fighter, session.fight
        self.chooser = Chooser(self.fight, fighter)
        self.attack = Field(Attack(target=self.chooser.likeliest))

    def title(self) -> str:
        return "First strike"

    def subtitle(self) -> str:
        return f"{self.fighter.name}: {named_attack(self.fight, self.attack.value)}"

    def body(self) -> Controls:
        attack, carried = self.attack, self.fighter.stats.weapons
        weapons = arsenal(
            self.app, carried, lambda w: attack.set(armed(attack.value, w)), attack.value.weapon
        )
        return [weapons, *attack_form(attack, self.chooser.targets)]

    def footer(self) -> Controls:
        needed = to_hit(self.fighter.stats.coordination, self.attack.value)
        return [needs(self.app, needed), kit.primary("Strike", self.strike, ft.Icons.CASINO)]

    async def strike(self) -> None:
        await self.session.play(
            lambda fight, dice: moves.first_strike(fight, self.attack.value, dice), self.close
        )


class Declaring(Screen):
    """Nothing of the choice is on any screen once this one closes."""

    topic = "turn"

    def __init__(self, session: Session, fighter: Fighter) -> None:
        super().__init__(session.app)
        self.session, self.fighter, self.fight = session, fighter, session.fight
        self.chooser = Chooser(self.fight, fighter)
        self.stunned = bool(stunned_for(self.fight, fighter))  # for the first option only
        self.slots: list[Option | None] = [WAIT if self.stunned else None, None]
        self.list = PeopleList()

    def title(self) -> str:
        return self.fighter.name

    def subtitle(self) -> str:
        return f"Turn {self.fight.round} · for your eyes only"

    def actions(self) -> Controls:
        again = self.session.memory(_Plans).get((self.fighter.id, self.fight.round - 1))
        if not again or self.stunned:
            return []

        def repeat() -> None:
            self.slots = list(again)

        return [kit.icon_button("Same as last turn", ft.Icons.REPLAY, repeat)]

    def body(self) -> Controls:
        def chip(kind: Manoeuvre) -> ft.Control:
            return kit.chip(kind.value, partial(self.defend, kind), padding=2)

        stats = self.fighter.stats
        others = [chip(Manoeuvre.STAND)] if stats.down else []
        if holder(self.fight, self.fighter):
            others.append(chip(Manoeuvre.BREAK_FREE))
        if not self.stunned:
            dodging = Movement(dodging=True, modifier=self.fight.table.house.run_and_dodge)
            for movement in (Movement(), dodging):
                others.append(kit.chip(movement.name, partial(self.move, movement), padding=2))
        other = partial(self.defend, Manoeuvre.OTHER)
        others.append(kit.chip("Other", other, name=Manoeuvre.OTHER.value, padding=2))
        return [
            arsenal(self.app, stats.weapons, self.attack),
            kit.column(
                kit.section("Defences and movement"),
                kit.grid([*map(chip, (*DEFENCES, Manoeuvre.WAIT)), *others], 3, 6),
                spacing=4,
            ),
        ]

    def side(self) -> Controls:
        """What everyone can see anyway, since it bears on the choice."""
        everyone = [self.fighter, *(self.fight.fighters[id] for id in self.chooser.targets)]
        cards = self.list.draw(everyone, lambda each: each.name, self._standing)
        return [kit.section("How things stand"), *cards]

    def _standing(self, fighter: Fighter) -> ft.Control:
        return kit.card(kit.strong(fighter.name), *status(self.session, fighter), spacing=4)

    def footer(self) -> Controls:
        slots = kit.evenly(*map(self._slot, range(len(self.slots))), spacing=6)
        return [slots, kit.primary("Lock in and hide", self.lock_in, ft.Icons.LOCK)]

    def _slot(self, index: int) -> ft.Control:
        option = self.slots[index]
        label = "Whole turn" if isinstance(option, Movement) else f"Option {index + 1}"
        if option is None or (self.stunned and not index):
            state = kit.text("Stunned", Tone.DANGER) if option else kit.small("Not chosen")
            return kit.card(kit.small(label), state, spacing=0)
        if needed := self.chooser.needed(option):
            label += f" · {percent(success_chance(needed))}"
        head = kit.row(kit.grow(kit.small(label)), kit.icon(ft.Icons.TUNE, Tone.ACCENT, 18))
        return kit.tappable(
            kit.column(head, kit.text(self.chooser.describe(option)), spacing=0),
            partial(self.adjust, index),
            fill=Tone.ACCENT.soft,
            edge=theme.EDGE,
        )

    def attack(self, weapon: Weapon) -> None:
        self._add(armed(Attack(target=self.chooser.likeliest), weapon), aimed=True)

    def defend(self, kind: Manoeuvre) -> None:
        aimed = kind in NEEDS_TARGET
        self._add(Defence(kind, self.chooser.likeliest if aimed else ""), aimed)

    def move(self, movement: Movement) -> None:
        self.slots = [movement]
        self.adjust(0)

    def _add(self, option: Option, aimed: bool) -> None:
        if isinstance(self.slots[0], Movement):
            self.slots = [None] * OPTIONS_A_TURN
        if None not in self.slots:
            raise Refusal("Both options are chosen. Tap one to change or remove it.")
        index = self.slots.index(None)
        self.slots[index] = option
        if aimed and len(self.chooser.targets) > 1:
            self.adjust(index)

    def adjust(self, index: int) -> None:
        option = self.slots[index]
        assert option
        self.app.open(OptionPanel(self.app, self.chooser, option, partial(self._put, index)))

    def _put(self, index: int, option: Option | None) -> None:
        self.slots[index] = option
        if self.slots == [None]:  # a movement was taken out
            self.slots.append(None)

    async def lock_in(self) -> None:
        if None in self.slots:
            raise Refusal("Choose two options, or one movement. Wait does nothing for an option.")
        plan = tuple(filter(None, self.slots))
        await self.session.play(lambda f, _: moves.declare(f, self.fighter.id, plan), self.close)
        self.session.memory(_Plans)[self.fighter.id, self.fight.round] = plan


class OptionPanel(Panel):
    def __init__(
        self, app: App, chooser: Chooser, option: Option, on_change: Callable[[Option | None], None]
    ) -> None:
        super().__init__(app)
        self.chooser, self.option, self.on_change = (
            chooser,
            Field[Option](option, on_change),
            on_change,
        )
        self.topic = {Attack: "attacks", Defence: "defences", Movement: "movement"}[type(option)]

    def title(self) -> str:
        return self.chooser.describe(self.option.value)

    def body(self) -> Controls:
        option, chooser = self.option.value, self.chooser
        if isinstance(option, Movement):
            return movement_form(Field(option, self.option.set))
        if isinstance(option, Defence):
            return defence_form(Field(option, self.option.set), chooser.targets)
        controls = attack_form(Field(option, self.option.set), chooser.targets)
        if option.range is Range.CLOSE and are_apart(
            chooser.fight, chooser.fighter.id, option.target
        ):
            controls.insert(0, kit.banner("Out of reach: this is void until someone Advances."))
        return controls

    def footer(self) -> Controls:
        needed = self.chooser.needed(self.option.value)
        remove = partial(self.finish, partial(self.on_change, None))
        buttons = kit.evenly(kit.button("Remove", remove), kit.primary("Done", self.close))
        return [needs(self.app, needed), buttons] if needed else [buttons]
