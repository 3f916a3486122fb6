"""Declaring an attack or a Tricky Move, in a fight or outside one."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu.crowds import people_stepper
from app.ui.bakuhatsu.editors import named, toggled
from app.ui.bakuhatsu.marks import odds_bars
from app.ui.bakuhatsu.weapons import weapon_item
from app.ui.form import Field, OnChange, replace
from app.ui.screen import Controls
from app.ui.shared.panels import explained
from app.ui.theme import Tone
from rules.bakuhatsu import attack_moves
from rules.bakuhatsu.attack_moves import Declaration
from rules.bakuhatsu.attacks import Attack, damage_odds, range_limit, range_penalty
from rules.bakuhatsu.groups import fewest_to_hurt
from rules.bakuhatsu.pools import MAX_DICE
from rules.bakuhatsu.state import Fight
from rules.bakuhatsu.tables import Weapon
from rules.bakuhatsu.terms import Affliction, Focus, Kind
from rules.bakuhatsu.tricks import Outcome, Trick, TrickyMove
from rules.core.errors import RuleError
from rules.core.total import Total

FOCUS_LABELS = {
    Focus.RANGE: "Range",
    Focus.DEFENDED: "Past a Defend",
    Focus.DEFENDING: "Defending",
    Focus.FEAR: "Fear",
    Focus.DISTRACTION: "Distraction",
    Focus.CONFUSION: "Confusion",
    Focus.BLOCK: "The block",
    Focus.POWER: "A Power or task",
}
_MASTERY = {Trick.SHOVE: "Full distance", Trick.SNATCH: "Any item"}
_FELLS = {Kind.CHARACTER: "Knocks out", Kind.MOB: "Fells them", Kind.OBJECT: "Destroys"}
_MOST_BARS = 8


class AttackForm:
    """`fight_with` gives the fight as it will be when the attack is made with a given Focus."""

    def __init__(
        self,
        app: App,
        declared: Declaration,
        trick: Trick | None,
        fight_with: Callable[[Focus | None], Fight],
    ) -> None:
        self.app, self.fight_with = app, fight_with
        self.declared, self.trick = Field(declared), trick
        self.focus = Field[Focus | None](None)

    @property
    def fight(self) -> Fight:
        return self.fight_with(self.focus.value)

    @property
    def attack(self) -> Attack:
        return attack_moves.plan(self.fight, self.declared.value)

    @property
    def title(self) -> str:
        return "Tricky Move" if self.trick else "Attack"

    def means(self, weapons: tuple[Weapon, ...], on_arm: OnChange[Weapon]) -> Controls:
        """The weapon with its range and type, or the kind of trick."""
        if self.trick:
            return [kit.choice("", named(Trick), Field(self.trick, self._set_trick), 4)]
        attack, weapon = self.attack, self.declared.value.weapon
        controls = [weapon_item(weapon, weapons, on_arm)]
        limit = range_limit(weapon, attack.attacker)
        if weapon.thrown or weapon.range or weapon.increment:
            hint = f"A die lost every {weapon.increment} m past {weapon.range}"
            hint = hint if limit is None else f"Reaches {limit} m"
            metres, step = self.declared.part(lambda d: d.distance), 1 if weapon.thrown else 5
            controls.append(kit.stepper("Metres away", metres, 0, 9999, hint=hint, step=step))
        if len(weapon.types) > 1 and not weapon.split:
            pick = self.declared.part(lambda d: d.damage_type).set
            controls.append(kit.choice("", named(weapon.types), Field(attack.types[0], pick), 2))
        return controls

    def _set_trick(self, trick: Trick) -> None:
        self.trick = trick

    def arm(self, weapon: Weapon) -> None:
        old = self.declared.value
        self.declared.set(replace(old, weapon=weapon, distance=0, targets=old.targets[:1]))

    def target_terms(self) -> Controls:
        controls: Controls = []
        for target in self.attack.targets:
            id, people = target.stance.fighter.id, target.stats.headcount
            if target.stats.kind is Kind.MOB:
                shares = {fewest_to_hurt(people): "A tenth", -(-people // 2): "Half", people: "All"}
                label = f"{target.name}: caught"
                caught = Field(target.caught, partial(self.catch, id))
                controls += [
                    people_stepper(label, caught, 1, people, f"Of {people:,}"),
                    kit.choice("", shares, caught, 3, whose=target.name),
                ]
            if target.stats.kind is not Kind.OBJECT:
                label, surprise = f"{target.name}: unaware", partial(self.surprise, id)
                controls.append(kit.switch(label, Field(target.unaware, surprise)))
        return controls

    def surprise(self, target: str, _: bool) -> None:
        unaware = self.declared.part(lambda d: d.unaware)
        unaware.set(toggled(unaware.value, target))

    def catch(self, mob: str, people: int) -> None:
        caught = self.declared.part(lambda d: d.caught)
        caught.set({**caught.value, mob: people})

    def focus_choice(self) -> Controls:
        """Only what a Focus would buy for this attack."""
        attack = self.attack
        attacker = attack.attacker
        useful = {
            Focus.DEFENDED: any(target.defended for target in attack.targets),
            Focus.FEAR: attacker.has(Affliction.AFRAID),
            Focus.CONFUSION: attacker.has(Affliction.CONFUSED),
            Focus.DISTRACTION: attacker.has(Affliction.DISTRACTED) or attacker.grabbed,
            Focus.RANGE: range_penalty(attack.weapon, attack.distance) > 0,
        }
        options: dict[Focus | None, str] = {
            each: FOCUS_LABELS[each] for each in useful if useful[each] or each is self.focus.value
        }
        if not options:
            return []
        title = "Focus on one thing, as the Minor Action"
        return [kit.choice(title, {None: "No Focus", **options}, self.focus)]

    def circumstances(self) -> Controls:
        declared, typed = self.declared, self.declared.part(lambda d: d.typed)
        size = self.attack.pool.size(self.fight.table.house).parts[0].amount
        typing = Field(typed.value is not None, lambda on: typed.set(size if on else None))
        damage = kit.stepper("Extra damage", declared.part(lambda d: d.extra_damage), -99, 99)
        controls = [
            kit.section("Circumstances"),
            kit.stepper("Extra dice", declared.part(lambda d: d.extra_dice), -20, 20),
            *([] if self.trick else [damage]),
            kit.switch("Type the pool", typing),
        ]
        if typed.value is not None:
            dice = Field(typed.value, typed.set)
            controls.append(kit.stepper("Dice in the pool", dice, 0, MAX_DICE))
        return controls

    def refused(self, check_first: Callable[[], object] = lambda: None) -> Controls:
        """The footer of an attack that cannot be made. Empty if it can."""
        try:
            check_first()
            (TrickyMove(self.trick, self.attack) if self.trick else self.attack).check()
        except RuleError as error:
            return [kit.text(str(error), Tone.DANGER, centred=True), kit.primary("Roll", None)]
        return []

    def forecast(self) -> Controls:
        attack, house = self.attack, self.fight.table.house
        target = attack.targets[0]
        tiles = [explained(self.app, "Dice", attack.pool.size(house), Tone.ACCENT)]
        if self.trick and (opposing := TrickyMove(self.trick, attack).pools[1:]):
            return [kit.evenly(*tiles, explained(self.app, "Opposing", opposing[0].size(house)))]
        difficulty = attack.difficulty(target)
        needed = house.marks_for(difficulty)
        tiles.append(explained(self.app, "Marks to hit", Total.of(difficulty, needed)))
        if self.trick:
            return [kit.evenly(*tiles)]
        least = attack.damage(target, needed, False, house)
        return [kit.evenly(*tiles, explained(self.app, "Least damage", least))]

    def damage_bars(self) -> Controls:
        if self.trick:
            return []
        odds = damage_odds(self.attack, self.fight.table.house)
        bars = {"Miss": odds.pop(None)} if None in odds else {}
        amounts = sorted(amount for amount in odds if amount is not None)
        bars |= {f"{amount} damage": odds[amount] for amount in amounts[:_MOST_BARS]}
        if rest := amounts[_MOST_BARS:]:
            bars[f"{rest[0]} or more"] = sum((odds[amount] for amount in rest), Fraction(0))
        return [odds_bars(f"Odds against {self.attack.targets[0].name}", bars)]

    def chances(self) -> dict[str, Fraction]:
        attack, house = self.attack, self.fight.table.house
        if self.trick:
            outcomes = TrickyMove(self.trick, attack).odds(house)
            chances = {"Works": 1 - outcomes.get(Outcome.FAILED, Fraction(0))}
            if self.trick in _MASTERY:
                chances[_MASTERY[self.trick]] = outcomes.get(Outcome.MASTERFUL, Fraction(0))
            return chances
        odds, stats = damage_odds(attack, house), attack.targets[0].stats
        fell = stats.damage_to_fell(house)
        fells = sum((odds[n] for n in odds if n is not None and n >= fell), Fraction(0))
        return {"Hits": 1 - odds.get(None, Fraction(0)), _FELLS[stats.kind]: fells}
