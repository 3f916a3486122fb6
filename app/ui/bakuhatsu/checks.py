"""Quick resolvers for plain and opposed Tests, and for hiding."""

from collections.abc import Mapping
from fractions import Fraction

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu.editors import (
    GAME,
    HOUSE_NOTE,
    adjustments,
    columns,
    house_of,
    ladder,
    pool_row,
)
from app.ui.bakuhatsu.marks import roll_card, verdict
from app.ui.bakuhatsu.quick import Report, roll_footer
from app.ui.form import Field, replace
from app.ui.screen import Controls, Screen
from app.ui.shared.rolling import dice_toggle
from rules.bakuhatsu import checks
from rules.bakuhatsu.checks import Check
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import Pool, odds
from rules.bakuhatsu.terms import Difficulty, Subject
from rules.core.dice import Dice
from rules.core.total import count


def difficulty_choice(chosen: Field[Difficulty], house: House) -> ft.Control:
    options = {each: f"{each} {house.marks_for(each)}" for each in Difficulty}
    return kit.choice("Difficulty, and the Marks it needs", options, chosen, columns(3))


def check_card(check: Check, house: House) -> ft.Control:
    return roll_card(check.roll, house, f"{check.difficulty} needs {count(check.needed, 'Mark')}")


class PlainTest(Screen):
    game, topic = GAME, "tests"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.house = house_of(app)
        self.pool, self.difficulty = Field(Pool("Grade")), Field(Difficulty.BASIC)

    def title(self) -> str:
        return "Test"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        return [
            *ladder(self.pool),
            difficulty_choice(self.difficulty, self.house),
            *adjustments(self.pool),
            kit.small(HOUSE_NOTE),
        ]

    def subtitle(self) -> str:
        return count(self.pool.value.size(self.house).value, "die", "dice")

    def footer(self) -> Controls:
        return roll_footer(self.app, self.title(), self.chances, self.resolve)

    def chances(self) -> Mapping[str, Fraction]:
        return {"Passes": checks.pass_chance(self.pool.value, self.difficulty.value, self.house)}

    def resolve(self, dice: Dice) -> Report:
        pool = self.pool.value
        if pool.typed is not None:
            pool = replace(pool, subject="Typed pool")
        check = checks.plain_test(pool, self.difficulty.value, dice, self.house)
        spare = f"{count(check.extra, 'Mark')} to spare" if check.extra else ""
        title = "Passed" if check.passed else "Failed"
        return lambda: [verdict(title, check.passed, spare), check_card(check, self.house)]


class OpposedTest(Screen):
    game, topic = GAME, "tests"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.house = house_of(app)
        self.active, self.opposing = Field(Pool("Challenger")), Field(Pool("Defender"))

    def title(self) -> str:
        return "Opposed Test"

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        return [self.contestant(self.active)]

    def side(self) -> Controls:
        return [self.contestant(self.opposing)]

    def contestant(self, pool: Field[Pool]) -> ft.Control:
        who = pool.value.subject
        return kit.card(pool_row(who, pool), *adjustments(pool, who))

    @staticmethod
    def winner(active: int, opposing: int) -> str:
        if active == opposing:
            return "Tie"
        return "Challenger" if checks.beats(active, opposing) else "Defender"

    def footer(self) -> Controls:
        return roll_footer(self.app, self.title(), self.chances, self.resolve)

    def chances(self) -> Mapping[str, Fraction]:
        found = odds(self.winner, self.house, self.active.value, self.opposing.value)
        return {side: found.get(side, Fraction(0)) for side in ("Challenger", "Tie", "Defender")}

    def resolve(self, dice: Dice) -> Report:
        contest = checks.opposed_test(self.active.value, self.opposing.value, dice, self.house)
        rolls = (contest.active, contest.opposing)
        title = f"{self.winner(*(r.marks for r in rolls))} wins by {abs(contest.margin)}"
        return lambda: [
            verdict(title, contest.won)
            if contest.margin
            else verdict("A tie: nothing changes", None),
            *(roll_card(roll, self.house) for roll in rolls),
        ]


class Hiding(Screen):
    game, topic = GAME, "hiding"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.house = house_of(app)
        self.hiding, self.animal = Field(True), Field(False)
        self.spotter, self.hider = Field(Pool(Subject.ART)), Field(Pool(""))

    def title(self) -> str:
        return "Hide and spot"

    @property
    def pools(self) -> tuple[Pool, Pool]:
        subject = checks.hiding_subject(self.animal.value)
        return checks.searching(self.spotter.value), replace(self.hider.value, subject=subject)

    def actions(self) -> Controls:
        return [dice_toggle(self.app)]

    def body(self) -> Controls:
        kinds = {True: "Hiding", False: "Hard to see"}
        subject = self.spotter.part(lambda p: p.subject)
        controls = [
            kit.choice("", kinds, self.hiding, 2),
            kit.choice("The spotter uses", {str(s): str(s) for s in checks.SPOTTING}, subject, 2),
            pool_row("Spotter", self.spotter),
        ]
        if not self.hiding.value:
            difficulty = checks.notice_difficulty(self.spotter.value.subject)
            return [*controls, kit.small(f"With {subject.value}, the Test is {difficulty}.")]
        searching, hiding = self.pools
        return [
            *controls,
            *(
                [kit.small(f"Dice: {searching.size(self.house)}")]
                * (searching != self.spotter.value)
            ),
            kit.section(f"The hider uses {hiding.subject}"),
            pool_row("Hider", Field(hiding, self.hider.set)),
            kit.switch("The hider is an animal", self.animal),
        ]

    def footer(self) -> Controls:
        return roll_footer(self.app, self.title(), self.chances, self.resolve, "Look")

    def chances(self) -> Mapping[str, Fraction]:
        if self.hiding.value:
            return {"Spotted": checks.win_chance(*self.pools, self.house)}
        difficulty = checks.notice_difficulty(self.spotter.value.subject)
        return {"Spotted": checks.pass_chance(self.spotter.value, difficulty, self.house)}

    def resolve(self, dice: Dice) -> Report:
        house = self.house
        if not self.hiding.value:
            difficulty = checks.notice_difficulty(self.spotter.value.subject)
            check = checks.plain_test(self.spotter.value, difficulty, dice, house)
            title = "Spotted" if check.passed else "Not noticed"
            return lambda: [verdict(title, check.passed), check_card(check, house)]
        contest = checks.opposed_test(*self.pools, dice, house, ("Spotter", "Hider"))
        once = "This stands until the situation changes."
        return lambda: [
            verdict("Spotted" if contest.won else "Still hidden", contest.won, once),
            *(roll_card(roll, house) for roll in (contest.active, contest.opposing)),
        ]
