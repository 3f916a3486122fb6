"""Writing a turn: walk by tapping the map, add steps, and watch speed and stamina go."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls, Panel
from app.ui.shared.panels import Menu, Option, Working
from app.ui.shared.people_list import PickPerson
from app.ui.theme import Tone
from app.ui.warz.board import board, occupants
from app.ui.warz.casting import AttackScreen
from app.ui.warz.forms import offer
from app.ui.warz.turn_host import MOST_STAT, TurnHost, add_step
from rules.core.fact import MAX_NOTE
from rules.core.total import Total
from rules.warz.arena import Square
from rules.warz.state import (
    Boost,
    Fight,
    OtherAction,
    Walk,
    closes_round,
    is_brawl,
    ledger_of,
    positions,
    speed_left,
)
from rules.warz.struggle import struggle_of
from rules.warz.techniques import Stat
from rules.warz.turn import check, unplan


def turn_map(host: TurnHost) -> ft.Control:
    after = check(host.fight).after
    id = after.turn or ""
    left = 0 if struggle_of(after, id) else speed_left(after, id)
    walks = after.table.arena.walks(positions(after)[id])
    lit = {square for square, cost in walks.items() if cost <= left}
    return board(host.app, after, partial(_tapped, host), lit, id)


async def _tapped(host: TurnHost, square: Square) -> None:
    after = check(host.fight).after
    walk = partial(add_step, host, Walk(square))
    others = [f for f in occupants(after).get(square, ()) if f.id != after.turn]
    if not others:
        await walk()
        return
    options = [
        Option(f"Attack {f.name}", partial(open_attack, host, f.id), ft.Icons.SPORTS_MMA)
        for f in others
    ]
    options.append(Option("Move onto this square", walk, ft.Icons.DIRECTIONS_RUN))
    host.app.open(PickPerson(host.app, f"Square {square}", options))


def open_attack(host: TurnHost, target: str = "") -> None:
    host.app.open(AttackScreen(host, target))


def steps(host: TurnHost) -> Controls:
    """The turn so far, each step with its own way out."""
    fight = host.fight
    checked = check(fight)

    def line(position: int) -> ft.Control:
        legal = position < len(checked.steps)
        said = checked.steps[position] if legal else "A later step"
        if position == len(checked.steps):
            said = checked.error
        remove = partial(host.play, lambda now, _: unplan(now, position))
        return kit.row(
            kit.figure(position + 1, Tone.ACCENT),
            kit.grow(kit.text(said, Tone.PLAIN if legal else Tone.DANGER)),
            kit.icon_button(f"Remove step {position + 1}", ft.Icons.CLOSE, remove),
        )

    if not fight.table.plan:
        if struggle_of(fight, fight.turn or ""):
            return []
        return [kit.small("Tap a lit square to walk there, or a rival to attack.", centred=True)]
    return [kit.card(*map(line, range(len(fight.table.plan))), spacing=0)]


def budget(host: TurnHost, fight: Fight, id: str) -> ft.Control:
    stats = fight.fighters[id].stats
    speed, stamina = stats.level(Stat.SPEED), stats.level(Stat.STAMINA)
    full_speed, capacity = speed.value, stamina.value
    for part in ledger_of(fight, id).speed:
        speed = speed.plus(part.label, -part.amount)
    stamina = stamina.plus("Spent this round", -stats.spent_in(fight.round))

    def meter(label: str, left: Total, whole: int) -> ft.Control:
        over = left.value < 0
        said = f"{label} {-left.value} over" if over else f"{label} {left.value}/{whole}"
        tone = Tone.DANGER if over else Tone.ACCENT
        face = kit.column(
            kit.strong(said, tone, lines=1), kit.bar(left.value, whole, tone), spacing=4
        )
        explain = partial(host.app.open, Working(host.app, f"{label} left", left))
        return kit.tappable(face, explain, fill=None, edge=None, padding=ft.Padding(2, 6, 2, 8))

    return kit.evenly(
        meter("Speed", speed.at_least(0), full_speed), meter("Stamina", stamina, capacity)
    )


def turn_footer(host: TurnHost, on_check: Handler, extra: Sequence[Option] = ()) -> Controls:
    after = check(host.fight).after
    id, app = after.turn or "", host.app
    stats = after.fighters[id].stats
    boosters = [
        Option(
            booster.name,
            partial(add_step, host, Boost(booster.name)),
            ft.Icons.BOLT,
            offer(booster),
        )
        for booster in stats.boosters
        if stats.uses_left(booster) and booster not in stats.active
    ]
    other = Option(
        "Another action",
        lambda: app.open(OtherActionPanel(host)),
        ft.Icons.SELF_IMPROVEMENT,
        "A stance, a racial or a gesture, with its cost",
    )
    more = partial(app.open, Menu(app, "Add to the turn", [*boosters, other, *extra]))
    if struggle_of(after, id):
        buttons = [kit.button("Boost", more, ft.Icons.BOLT)]
    else:
        buttons = [kit.button("Attack", partial(open_attack, host)), kit.button("More", more)]
    actions = kit.evenly(*buttons, kit.primary("Check", on_check, ft.Icons.RULE), spacing=6)
    note = [kit.small(said, Tone.GOLD, centred=True)] if (said := _round_note(after)) else []
    return [kit.column(*note, budget(host, after, id), actions, spacing=0)]


def _round_note(fight: Fight) -> str:
    """The turns on either side of a round's end play differently."""
    if closes_round(fight):
        return "Last turn of the round" + (
            "" if is_brawl(fight) else ": attack stamina carries over"
        )
    if fight.round > 1 and not fight.acted and not is_brawl(fight) and fight.current:
        return f"New round: {fight.current.name} controls the offence"
    return ""


class OtherActionPanel(Panel):
    def __init__(self, host: TurnHost) -> None:
        super().__init__(host.app)
        self.host = host
        self.text, self.speed, self.stamina = Field(""), Field(0), Field(0)

    def title(self) -> str:
        return "Another action"

    def body(self) -> Controls:
        hint = "Takes a low stance"
        return [
            kit.field("What they do", self.text, hint=hint, limit=MAX_NOTE),
            kit.stepper("Speed cost", self.speed, 0, MOST_STAT),
            kit.stepper("Stamina cost", self.stamina, 0, MOST_STAT),
        ]

    def footer(self) -> Controls:
        return [kit.primary("Add to the turn", self.add, ft.Icons.ADD)]

    async def add(self) -> None:
        await add_step(
            self.host,
            OtherAction(self.text.value, self.speed.value, self.stamina.value),
            self.close,
        )
