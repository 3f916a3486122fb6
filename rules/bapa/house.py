"""BAPA's house rules."""

from typing import Annotated

from msgspec import Meta

from rules.bapa.sheet import Attribute
from rules.core.sheet import SheetHouse


class House(SheetHouse, frozen=True):
    starting_points: Annotated[
        int,
        Meta(
            title="Starting Character Points",
            description="What a new character begins with.",
            ge=0,
            le=99,
        ),
    ] = 0
    points_cap: Annotated[
        int,
        Meta(
            title="Most Character Points held",
            description="An award stops at this balance. 0 is no cap.",
            ge=0,
            le=999,
        ),
    ] = 0
    fatigue_cost: Annotated[
        int,
        Meta(
            title="Price of a step of fatigue",
            description="Character Points to turn Major into Minor, or Minor into none.",
            ge=0,
            le=9,
        ),
    ] = 1
    revive_to: Annotated[
        int,
        Meta(
            title="Hit Points on revival",
            description="What an incapacitated character comes back with.",
            ge=1,
            le=20,
        ),
    ] = 1
    unarmed_damage: Annotated[
        int,
        Meta(
            title="Unarmed base damage",
            description="What bare hands add to Strength.",
            ge=0,
            le=9,
        ),
    ] = 0
    surprise_with: Annotated[
        Attribute,
        Meta(title="Surprise is sought with", description="What the side creeping up tests."),
    ] = Attribute.DEXTERITY
    surprise_against: Annotated[
        Attribute,
        Meta(title="Surprise is spotted with", description="What the other side tests."),
    ] = Attribute.INTELLIGENCE
    fatigue_stacks: Annotated[
        bool,
        Meta(
            title="Fatigue stacks",
            description="Each Minor and Major Fatigue is its own −1, instead of one track.",
        ),
    ] = False
    ties_to_challenger: Annotated[
        bool,
        Meta(
            title="Ties go to the challenger",
            description="A tied throw counts for the higher Test Value instead of being replayed.",
        ),
    ] = False
    bid_at_any_gap: Annotated[
        bool,
        Meta(
            title="Bid at any Difficulty",
            description="Points and Traits may be bid even when the Test Values are under 3 apart.",
        ),
    ] = False
    buy_successes: Annotated[
        bool,
        Meta(
            title="Buy successes after the throws",
            description="The loser may buy up to 3 successes at 1 CP each. Each can be countered.",
        ),
    ] = False
    critical_bonus: Annotated[
        bool,
        Meta(
            title="A Critical is worth +1",
            description="Three straight wins give 1 Effect before any further throw.",
        ),
    ] = False
    losers_add_half: Annotated[
        bool,
        Meta(
            title="Losers always add half the Group Effect",
            description="They add it to Group Damage even when the other side's helpers earned it.",
        ),
    ] = False
    battle_of_traits: Annotated[
        bool,
        Meta(
            title="Battle of Traits",
            description="Above Difficulty 3, each unused Trait talked into play moves it by 1.",
        ),
    ] = False
