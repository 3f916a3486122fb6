"""Quick resolvers for plain and opposed Tests, and for hiding."""

from collections.abc import Mapping
from fractions import Fraction

import flet as ft
from msgspec.structs import replace

from app.ui import kit
from app.ui.bakuhatsu.editors import HOUSE_NOTE, Fields, adjustments, columns, ladder, pool_row
from app.ui.bakuhatsu.marks import roll_card, verdict
from app.ui.bakuhatsu.quick import Quick, Report
from app.ui.form import Field, OnChange
from app.ui.screen import Controls
from rules.bakuhatsu import checks
from rules.bakuhatsu.checks import Check
from rules.bakuhatsu.house import House
from rules.bakuhatsu.pools import Pool, odds
from rules.bakuhatsu.terms import Difficulty, Subject
from rules.core.dice import Dice
from rules.core.total import count


def difficulty_choice(now: Difficulty, on_change: OnChange[Difficulty], house: House) -> ft.Control:
    options = {each: f"{each} {house.marks_for(each)}" for each in Difficulty}
    return kit.choice(
        "Difficulty, and the Marks it needs", options, Field(now, on_change), columns(3)
    )


def check_card(check: Check, house: House) -> ft.Control:
    return roll_card(check.roll, house, f"{check.difficulty} needs {count(check.needed, 'Mark')}")


class PlainTest(Quick):
    topic = "tests"
    pool = Pool("Grade")
    difficulty = Difficulty.BASIC

    def title(self) -> str:
        return "Test"

    def body(self) -> Controls:
        return [
            *ladder(self.pool, self.setter("pool")),
            difficulty_choice(self.difficulty, self.setter("difficulty"), self.house),
            *adjustments(self.pool, self.setter("pool")),
            kit.small(HOUSE_NOTE),
        ]

    def subtitle(self) -> str:
        return count(self.pool.size(self.house).value, "die", "dice")

    def chances(self) -> Mapping[str, Fraction]:
        return {"Passes": checks.pass_chance(self.pool, self.difficulty, self.house)}

    def resolve(self, dice: Dice) -> Report:
        pool = self.pool if self.pool.typed is None else replace(self.pool, subject="Typed pool")
        check = checks.plain_test(pool, self.difficulty, dice, self.house)
        spare = f"{count(check.extra, 'Mark')} to spare" if check.extra else ""
        title = "Passed" if check.passed else "Failed"
        return lambda: [verdict(title, check.passed, spare), check_card(check, self.house)]


class OpposedTest(Quick):
    topic = "tests"
    active = Pool("Challenger")
    opposing = Pool("Defender")

    def title(self) -> str:
        return "Opposed Test"

    def body(self) -> Controls:
        return [self.contestant(self.active, self.setter("active"))]

    def side(self) -> Controls:
        return [self.contestant(self.opposing, self.setter("opposing"))]

    def contestant(self, pool: Pool, on_change: OnChange[Pool]) -> ft.Control:
        who = pool.subject
        return kit.card(pool_row(who, pool, on_change), *adjustments(pool, on_change, who))

    @staticmethod
    def winner(active: int, opposing: int) -> str:
        if active == opposing:
            return "Tie"
        return "Challenger" if checks.beats(active, opposing) else "Defender"

    def chances(self) -> Mapping[str, Fraction]:
        found = odds(self.winner, self.house, self.active, self.opposing)
        return {side: found.get(side, Fraction(0)) for side in ("Challenger", "Tie", "Defender")}

    def resolve(self, dice: Dice) -> Report:
        contest = checks.opposed_test(self.active, self.opposing, dice, self.house)
        rolls = (contest.active, contest.opposing)
        title = f"{self.winner(*(r.marks for r in rolls))} wins by {abs(contest.margin)}"
        return lambda: [
            verdict(title, contest.won)
            if contest.margin
            else verdict("A tie: nothing changes", None),
            *(roll_card(roll, self.house) for roll in rolls),
        ]


class Hiding(Quick):
    topic = "hiding"
    verb = "Look"
    hiding = True
    animal = False
    spotter = Pool(Subject.ART)
    hider = Pool("")

    def title(self) -> str:
        return "Hide and spot"

    @property
    def pools(self) -> tuple[Pool, Pool]:
        subject = checks.hiding_subject(self.animal)
        return checks.searching(self.spotter), replace(self.hider, subject=subject)

    def body(self) -> Controls:
        kinds = {True: "Hiding", False: "Hard to see"}
        spotter = Fields(self.spotter, self.setter("spotter"))
        controls = [
            kit.choice("", kinds, Field(self.hiding, self.setter("hiding")), 2),
            spotter.choice("The spotter uses", "subject", checks.SPOTTING, 2),
            pool_row("Spotter", self.spotter, self.setter("spotter")),
        ]
        if not self.hiding:
            difficulty = checks.notice_difficulty(self.spotter.subject)
            return [*controls, kit.small(f"With {self.spotter.subject}, the Test is {difficulty}.")]
        searching, hiding = self.pools
        return [
            *controls,
            *([kit.small(f"Dice: {searching.size(self.house)}")] * (searching != self.spotter)),
            kit.section(f"The hider uses {hiding.subject}"),
            pool_row("Hider", hiding, self.setter("hider")),
            kit.switch("The hider is an animal", Field(self.animal, self.setter("animal"))),
        ]

    def chances(self) -> Mapping[str, Fraction]:
        if self.hiding:
            return {"Spotted": checks.win_chance(*self.pools, self.house)}
        difficulty = checks.notice_difficulty(self.spotter.subject)
        return {"Spotted": checks.pass_chance(self.spotter, difficulty, self.house)}

    def resolve(self, dice: Dice) -> Report:
        house = self.house
        if not self.hiding:
            difficulty = checks.notice_difficulty(self.spotter.subject)
            check = checks.plain_test(self.spotter, difficulty, dice, house)
            title = "Spotted" if check.passed else "Not noticed"
            return lambda: [verdict(title, check.passed), check_card(check, house)]
        contest = checks.opposed_test(*self.pools, dice, house, ("Spotter", "Hider"))
        once = "This stands until the situation changes."
        return lambda: [
            verdict("Spotted" if contest.won else "Still hidden", contest.won, once),
            *(roll_card(roll, house) for roll in (contest.active, contest.opposing)),
        ]
