"""Anime WarZ's house rules."""

from typing import Annotated

from msgspec import Meta

from rules.core.house import HouseRules


class House(HouseRules, frozen=True):
    death_beyond: Annotated[
        bool,
        Meta(
            title="Death only past the line",
            description="A fighter survives at exactly minus half their genki.",
        ),
    ] = False
    fixed_fatigue: Annotated[
        bool,
        Meta(
            title="Fatigue toll by formula",
            description="Charge the toll below by itself, instead of asking the GM for it.",
        ),
    ] = False
    fatigue_step: Annotated[
        int,
        Meta(
            title="Stamina in a step of fatigue",
            description="Each step of overspent stamina counts as soon as it is started.",
            ge=1,
            le=99,
        ),
    ] = 5
    fatigue_loss: Annotated[
        int,
        Meta(
            title="Stat loss for a step of fatigue",
            description="Taken from each of the five stats.",
            ge=1,
            le=99,
        ),
    ] = 1


STANDARD = House()
