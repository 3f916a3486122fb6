"""The damage of a finished attack, with the victim's choices."""

from functools import partial

from app.ui import kit
from app.ui.bapa.board import Board
from app.ui.bapa.widgets import SHORT_NAMES
from app.ui.form import Field, replace
from app.ui.screen import Controls
from app.ui.shared.panels import Working
from app.ui.theme import Tone
from rules.bapa import outcome
from rules.bapa.sheet import Attribute, Fatigue


def reduction(most: int, spent: Field[int], who: str) -> Controls:
    options = {n: f"{n} CP" if n else "None" for n in range(most + 1)}
    label = f"{who} reduces it by"
    return [kit.choice(label, options, spent, 4)] if most else []


def harm_controls(board: Board, left_with: Fatigue | None) -> Controls:
    """`left_with` is the victim's fatigue afterwards, if their sheet is on this device."""
    test = board.test
    harm = outcome.harm(test)
    if harm is None:
        return []

    async def reduce(points: int) -> None:
        await board.save(replace(board.read(), reduced=points))

    async def tire(attribute: Attribute) -> None:
        await board.save(replace(board.read(), tired=attribute))

    victim, lost, controls = test.sides[harm.seat], outcome.hit_points_lost(test), []
    if lost:
        # The armour of someone on paper is not known here.
        title = f"Damage to {victim.name}" + ("" if victim.who else ", before armour")
        face = kit.row(
            kit.figure(lost.value, Tone.DANGER if lost.value else Tone.GOOD, big=True),
            kit.grow(kit.column(kit.strong(title), kit.small(str(lost)), spacing=0)),
            spacing=14,
        )
        show = partial(board.app.open, Working(board.app, title, lost))
        controls.append(kit.tappable(face, show, name=f"{title}: {lost.value}", padding=10))
    if not victim.who:
        return controls
    most = outcome.most_reduced(test)
    controls += reduction(most, Field(test.reduced, reduce), victim.name)
    stopped = not lost or not lost.value
    if stopped and (harm.minimal or not test.reduced) and (left_with is None or left_with.minor):
        tired = outcome.tired_attribute(test, harm.seat)
        controls.append(kit.choice("The Minor Fatigue is on", SHORT_NAMES, Field(tired, tire), 4))
    return controls
