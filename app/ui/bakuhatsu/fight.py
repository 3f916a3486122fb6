"""A Bakuhatsu Gakuen fight: whose turn it is, what they have left, and how everyone stands."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

import flet as ft
from msgspec.structs import replace

from app.services.fights import FightRule
from app.ui import kit
from app.ui.app import App
from app.ui.bakuhatsu import sheet
from app.ui.bakuhatsu.editors import GAME
from app.ui.bakuhatsu.fight_attack import FightAttack
from app.ui.bakuhatsu.fighter_actions import EFFECTS, Casualties, FighterActions
from app.ui.bakuhatsu.marks import MarksPad, logged_line
from app.ui.bakuhatsu.turn import Actions
from app.ui.fight.screen import FightScreen
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.theme import Tone
from rules.bakuhatsu import initiative
from rules.bakuhatsu.afflictions import afflictions_of
from rules.bakuhatsu.groups import group_size
from rules.bakuhatsu.log import Did, Verb
from rules.bakuhatsu.state import (
    TURNS_A_MINUTE,
    Fight,
    Fighter,
    Table,
    holder,
    is_able,
    is_up,
    rounds_to_wake,
    turns_left,
)
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.terms import Affliction, Kind, Size, Subject
from rules.core.log import Line, Tracked, TrackerVerb
from rules.core.total import count

_OUT = {Kind.CHARACTER: "Knocked out", Kind.MOB: "Scattered", Kind.OBJECT: "Destroyed"}


class BakuhatsuFight(FightScreen[Stats, Table]):
    game = GAME
    conditions = tuple(Affliction)
    follows_results = True
    pad = MarksPad

    @classmethod
    def new_table(cls, app: App) -> Table:
        return Table()

    def new_stats(self) -> Stats:
        return Stats(hit_points=self.fight.table.house.hit_points)

    def stats_form(self, stats: Stats, on_change: Callable[[Stats], None]) -> Controls:
        return sheet.stats_form(stats, on_change)

    def fresh(self, stats: Stats) -> Stats:
        return replace(stats, damage=0, casualties=0, turns=0)

    async def act(self, rule: FightRule[Stats, Table]) -> None:
        """Play a move, and come back to this screen to show its result."""

        def come_back() -> None:
            while self.app.top is not self:
                self.app.top.close()

        await self.play(rule, come_back)

    def condition_tap(self, fighter: Fighter, condition: str) -> Handler | None:
        if condition not in self.conditions:
            return None
        return FighterActions(self, fighter.id).toggle(Affliction(condition))

    def last_result(self) -> Controls:
        """Nothing for a turn that merely passed on, as the turn's own card says that."""
        return [] if all(map(_passes_turn, self.last_lines)) else super().last_result()

    def told(self, lines: Sequence[Line]) -> ft.Control:
        working = (logged_line(line, self.fight.table.house) for line in lines[1:])
        headline = logged_line(lines[0], self.fight.table.house, kit.strong)
        return kit.column(headline, *working, spacing=4)

    def status(self, fighter: Fighter) -> Controls:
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
        tone = Tone.DANGER if 3 * left <= most else Tone.GOOD
        return [
            kit.pips(left, most, tone, 10),
            kit.small(" · ".join(filter(None, (line, *traits)))),
            *([kit.small(notes, Tone.ACCENT)] if (notes := _notes(self.fight, fighter)) else []),
        ]

    def out_as(self, fighter: Fighter) -> str:
        return _OUT[fighter.stats.kind]

    def fighter_view(self, fighter: Fighter) -> Controls:
        return [*self.status(fighter), *FighterActions(self, fighter.id).body()]

    def setup(self) -> Controls:
        fight = self.fight
        teams = {f.team: f.side or f.name for f in fight.roster if f.stats.kind is not Kind.OBJECT}
        if len(teams) < 2:
            return []
        surprise = kit.choice(
            "Who takes the others by surprise",
            {"": "Nobody", **teams},
            Field(fight.table.surprise, self.surprise),
        )
        return [surprise]

    async def surprise(self, team: str) -> None:
        await self.play(lambda fight, _: initiative.set_surprise(fight, team))

    def stage(self) -> Controls:
        fight = self.fight
        controls = self.estimates()
        if self.tracker.verdict(fight):
            return controls
        if actor := fight.current:
            controls.append(self.turn_card(actor))
        controls += [
            kit.item(
                f"{fight.fighters[id].name} guards {what}",
                partial(self.app.open, Actions(self, id)),
                ft.Icons.SHIELD,
                "Use the spare Major Action",
            )
            for id, what in fight.table.guards.items()
            if id != fight.turn and is_able(fight, id)
        ]
        return controls

    def estimates(self) -> Controls:
        fighters = self.fight.fighters
        return [
            kit.item(
                f"Count the casualties of {fighters[id].name}",
                partial(self.app.open, Casualties(self, id)),
                ft.Icons.GROUPS,
                f"Perhaps {guess:,}. The GM decides",
                tone=Tone.DANGER,
            )
            for id, guess in self.fight.table.estimates.items()
            if id in fighters
        ]

    def turn_card(self, actor: Fighter) -> ft.Control:
        fight, table = self.fight, self.fight.table

        def slot(size: str, spent: str | None) -> ft.Control:
            if spent:
                return kit.badge(f"{size}: {spent}", Tone.PLAIN, ft.Icons.CHECK)
            return kit.badge(f"{size} ready", Tone.GOOD, ft.Icons.CIRCLE_OUTLINED)

        slots = slot("Major", table.majors.get(actor.id)), slot("Minor", table.minors.get(actor.id))
        tied = [fight.fighters[id].name for id in table.moment if id != actor.id]
        notes = [f"{each}: {EFFECTS[each]}" for each in afflictions_of(actor)]
        if tied:
            notes.append(
                f"At the same time as {', '.join(tied)}: nobody falls until they have acted."
            )
        head = kit.heading(f"{actor.name}'s turn", lines=2)
        return kit.card(head, kit.wrap(*slots), *map(kit.small, notes), tone=Tone.ACCENT, spacing=6)

    def aftermath(self) -> Controls:
        return [*self.estimates(), kit.small("Tap a fighter to wake, rest or treat them.")]

    def moves(self) -> Controls:
        fight = self.fight
        end_turn = partial(self.play, self.tracker.next_turn)
        if (id := fight.turn) is None:
            return [kit.primary("End turn", end_turn)]
        others = kit.button("Actions", partial(self.app.open, Actions(self, id)))
        if id in fight.table.majors or not is_able(fight, id):
            return [kit.evenly(others, kit.primary("End turn", end_turn, ft.Icons.SKIP_NEXT))]
        attack = kit.primary("Attack", lambda: self.app.open(FightAttack(self, id)))
        return [kit.evenly(others, attack, kit.button("End turn", end_turn), spacing=6)]


def _passes_turn(line: Line) -> bool:
    return isinstance(line, Did | Tracked) and line.verb in (Verb.TURN, TrackerVerb.ROUND)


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
