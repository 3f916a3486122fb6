"""Looking up a Group Size or a size class."""

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu.editors import GAME
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.theme import Tone
from rules.bakuhatsu import groups
from rules.bakuhatsu.tables import size_class, tables

MAX_PEOPLE = 2_000_000_000


def mob_summary(people: int) -> str:
    return f"Group Size {groups.group_size(people)}. {_trampling(people)}"


def _trampling(people: int) -> str:
    damage = groups.trample(people).damage
    return f"Tramples with {groups.mob_dice(people)} dice, base damage {damage}"


def people_stepper(
    label: str,
    people: Field[int],
    fewest: int = groups.SMALLEST_GROUP,
    most: int = MAX_PEOPLE,
    hint: str = "",
) -> ft.Control:
    """Its steps grow with the crowd."""
    step = 10 ** max(0, len(str(people.value)) - 2) * (5 if people.value >= 10 else 1)
    return kit.stepper(label, people, fewest, most, hint=hint, step=step)


class Sizes(Screen):
    game, topic = GAME, "groups"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.people, self.centimetres = Field(30), Field(160)

    def title(self) -> str:
        return "Groups and sizes"

    def body(self) -> Controls:
        size = groups.group_size(self.people.value)
        fewest, most = groups.headcounts(size)
        facts = [f"{fewest:,} to {most:,} people"]
        if size:
            facts.append(
                f"An attack must catch {groups.fewest_to_hurt(self.people.value):,} to matter"
            )
            facts.append(_trampling(self.people.value))
        title = f"Group Size {size}" if size else "Individuals"
        return [
            people_stepper("People", self.people, 1),
            kit.card(kit.heading(title), *map(kit.text, facts), tone=Tone.ACCENT, spacing=2),
        ]

    def side(self) -> Controls:
        starts = (
            f"{size} from {cm // 100} m" if cm >= 100 else f"{size} from {cm} cm"
            for size, cm in tables().heights.items()
            if cm
        )
        return [
            kit.stepper("Height in cm", self.centimetres, 0, 1_000_000, step=5),
            kit.card(kit.heading(size_class(self.centimetres.value)), tone=Tone.ACCENT),
            kit.small(", ".join(starts)),
        ]
