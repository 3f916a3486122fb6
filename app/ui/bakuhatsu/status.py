"""How a fighter stands: their Hit Points, and what they are in the middle of."""

from math import ceil

from app.ui import kit
from app.ui.bakuhatsu.actor import Session
from app.ui.screen import Controls
from app.ui.theme import Tone
from rules.bakuhatsu.afflictions import afflictions_of
from rules.bakuhatsu.groups import group_size
from rules.bakuhatsu.state import (
    TURNS_A_MINUTE,
    Fight,
    Fighter,
    holder,
    is_up,
    rounds_to_wake,
    turns_left,
)
from rules.bakuhatsu.terms import Kind, Size, Subject
from rules.core.total import count


def status(session: Session, fighter: Fighter) -> Controls:
    stats = fighter.stats
    if stats.kind is Kind.MOB:
        left, most = stats.headcount, stats.people
        line = f"{left:,} of {most:,} people · Group Size {group_size(left)}"
    else:
        left, most = stats.hit_points_left, stats.max_hit_points
        line = f"Hit Points {left} of {most}".replace("-", "−")
    if stats.kind is Kind.CHARACTER:
        line += f" · Gym {stats.grade(Subject.GYM).label} · {stats.in_hand.name}"
    traits = (stats.material, stats.size if stats.size is not Size.NORMAL else "")
    if stats.speed:
        line += f" · Speed {stats.speed}"
    tone = kit.health_tone(left, most)
    return [
        kit.pips(left, most, tone, 10),
        kit.small(" · ".join(filter(None, (line, *traits)))),
        *([kit.small(notes, Tone.ACCENT)] if (notes := _notes(session.fight, fighter)) else []),
    ]


def _wait(turns: int, over: bool) -> str:
    """Once the fight is over, nobody counts turns."""
    if not over:
        return count(turns, "turn")
    minutes = ceil(turns / TURNS_A_MINUTE)
    return count(minutes, "minute") if minutes < 60 else count(ceil(minutes / 60), "hour")


def _notes(fight: Fight, fighter: Fighter) -> str:
    """What they are in the middle of."""
    table, id = fight.table, fighter.id

    def name(other: str) -> str:
        return "themselves" if other == id else fight.fighters[other].name

    notes = [f"Project: {fighter.stats.project}"] if fighter.stats.project else []
    if not is_up(fight, fighter):
        waits = rounds_to_wake(fight, fighter)
        return f"Wakes within {_wait(waits, bool(fight.result))}" if waits else ""
    if fight.result:
        return "".join(notes)
    if fighter.stats.is_down(table.house):
        notes.append("Falls after this turn")
    if id in table.focus:
        notes.append(f"Focused on {table.focus[id]}")
    if id in table.guards:
        notes.append(f"Guarding {table.guards[id]}")
    if defence := table.defences.get(id):
        notes.append(f"{'Blocking' if defence.blocking else 'Defending'} {name(defence.subject)}")
    if id in table.shadows:
        notes.append(f"Shadowing {name(table.shadows[id])}")
    if held_by := holder(fight, id):
        notes.append(f"Grabbed by {name(held_by)}")
    if table.assists.get(id):
        notes.append(f"Assisted: +{count(table.assists[id], 'die', 'dice')}")
    for affliction in afflictions_of(fighter):
        if turns := turns_left(fight, fighter, affliction):
            notes.append(f"{affliction} for {count(turns, 'more turn')}")
    return " · ".join(notes)
