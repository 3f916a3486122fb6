"""A SBURBVIVOR fight: declare a target, roll, and watch the odds move."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft
from msgspec.structs import replace

from app.ui import kit
from app.ui.app import App
from app.ui.fight.log import entry_lines
from app.ui.fight.screen import FightScreen
from app.ui.form import Field
from app.ui.sburb import opening
from app.ui.sburb.duel import live_odds
from app.ui.sburb.marks import mark_list
from app.ui.sburb.parts import caste_form, die
from app.ui.screen import Controls
from app.ui.shared.panels import Menu, Option
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.core.log import Line
from rules.core.odds import percent
from rules.sburb import GAME, Mode, hit_points, moves
from rules.sburb.game import (
    Fighter,
    Stats,
    Table,
    at_mercy,
    full_hit_points,
    hit_points_left,
    how_taken_out,
)
from rules.sburb.log import Rolled
from rules.sburb.rolls import escape_chance, finishing_chance

_MOST_TARGET_CHIPS = 3


class SburbFight(FightScreen[Stats, Table]):
    game = GAME.id
    follows_results = True

    def __init__(self, app: App, fight_id: bytes) -> None:
        super().__init__(app, fight_id)
        self.declared: dict[str, str] = {}  # each attacker's target, kept from round to round

    @classmethod
    def new_table(cls, app: App) -> Table:
        return Table()

    def subtitle(self) -> str:
        fight = self.fight
        running = fight.round and not fight.result  # the footer then says whose turn it is
        return f"{fight.table.mode} · {f'Round {fight.round}' if running else super().subtitle()}"

    # Fighters

    def new_stats(self) -> Stats:
        return Stats()

    def fresh(self, stats: Stats) -> Stats:
        return Stats(stats.caste, stats.modifier)

    def stats_form(self, stats: Stats, on_change: Callable[[Stats], None]) -> Controls:
        def change(caste: str, modifier: int) -> None:
            on_change(replace(stats, caste=caste, modifier=modifier))

        full = hit_points(self.fight.table.mode, stats.caste, stats.modifier)
        return [*caste_form(stats.caste, stats.modifier, change), kit.small(f"Hit Points: {full}")]

    def out_as(self, fighter: Fighter) -> str:
        return how_taken_out(self.fight, fighter)

    def has_turn(self, fighter: Fighter) -> bool:
        return super().has_turn(fighter) and not at_mercy(self.fight)

    def status(self, fighter: Fighter) -> Controls:
        fight, stats = self.fight, fighter.stats
        notes = [stats.caste]
        if stats.marks:
            notes.append(counted(len(stats.marks), "wound" if self.lethal else "mark"))
        if GAME.is_out(fight, fighter):
            notes.append("took a natural 20" if stats.took_critical else "0 HP")
            return [kit.small(" · ".join(notes))]
        if stats.bonus:
            notes.append("+1 in hand")
        left, full = hit_points_left(fight, fighter), full_hit_points(fight, fighter)
        summary = kit.row(kit.grow(kit.small(" · ".join(notes))), kit.text(f"{left} of {full} HP"))
        return [kit.bar(left, full, Tone.DANGER if 3 * left <= full else Tone.ACCENT), summary]

    def fighter_view(self, fighter: Fighter) -> Controls:
        stats = fighter.stats
        full = hit_points(self.fight.table.mode, stats.caste, stats.modifier)
        working = kit.working(full.plus("Damage", -stats.damage), "Hit Points")
        fallen = how_taken_out(self.fight, fighter)
        cause = "Felled by a natural 20, whatever their Hit Points." if stats.took_critical else ""
        state = [kit.banner(cause, title=fallen, tone=Tone.DANGER)] if fallen else []
        return [*state, kit.card(working), *mark_list(self, fighter)]

    # The fight

    def setup(self) -> Controls:
        return opening.choices(self)

    def told(self, lines: Sequence[Line]) -> ft.Control:
        if (face := _face_rolled(lines)) is None:
            return super().told(lines)
        words = kit.column(*entry_lines(lines), spacing=0)
        return kit.row(die(face, Tone.GOLD, 60), kit.grow(words))

    def last_result(self) -> Controls:
        """Before the order is rolled, only a roll is news."""
        shown = self.fight.round or _face_rolled(self.last_lines)
        return super().last_result() if shown else []

    def stage(self) -> Controls:
        return [] if at_mercy(self.fight) else live_odds(self.app, self.fight)

    def moves(self) -> Controls:
        fight = self.fight
        if victims := at_mercy(fight):
            return self._kill_or_spare(victims[0])
        if (attacker := fight.current) is None:
            return []
        target = self._target(attacker)
        odds = [f"Escape {percent(escape_chance())}"]
        if target:
            left, house = hit_points_left(fight, target), fight.table.house
            finishing = percent(finishing_chance(left, attacker.stats.bonus, house))
            odds.append(f"Finishing blow {finishing}")
            label, act = f"Attack {target.name}", partial(self.attack, target.id)
            attack = kit.primary(label, act, ft.Icons.CASINO)
        else:
            attack = kit.primary("Pick a target", partial(self.pick_target, attacker))
        flee = kit.button("Flee", partial(self.play, moves.flee), ft.Icons.DIRECTIONS_RUN)
        bonus = ", with +1" if attacker.stats.bonus else ""
        turn = kit.column(
            kit.strong(f"{attacker.name}’s turn{bonus}", centred=True, lines=1),
            kit.small(" · ".join(odds), centred=True),
            spacing=0,
        )
        buttons = kit.evenly(flee, attack)
        kit.grow(attack, 2)
        return [turn, *self._declaration(attacker, target), buttons]

    def _declaration(self, attacker: Fighter, target: Fighter | None) -> Controls:
        others = {fighter.id: fighter.name for fighter in self._others(attacker)}
        if len(others) > _MOST_TARGET_CHIPS:
            change = partial(self.pick_target, attacker)
            return [kit.button("Change target", change, ft.Icons.GPS_FIXED)] if target else []
        if len(others) > 1:
            declare = partial(self.declare, attacker.id)
            return [
                kit.choice("", others, Field(target.id if target else "", declare), len(others))
            ]
        return []

    def pick_target(self, attacker: Fighter) -> None:
        def option(fighter: Fighter) -> Option:
            about = (f"{hit_points_left(self.fight, fighter)} HP", fighter.side)
            declare = partial(self.declare, attacker.id, fighter.id)
            icon = ft.Icons.GROUP if fighter.team == attacker.team else ft.Icons.GPS_FIXED
            return Option(fighter.name, declare, icon, " · ".join(filter(None, about)))

        options = [option(fighter) for fighter in self._others(attacker)]
        self.app.open(Menu(self.app, f"{attacker.name} targets", options))

    def declare(self, attacker_id: str, target_id: str) -> None:
        self.declared[attacker_id] = target_id

    def _others(self, attacker: Fighter) -> list[Fighter]:
        """Opponents, then allies, on whom anyone may turn."""
        others = (f for f in GAME.standing(self.fight) if f.id != attacker.id)
        return sorted(others, key=lambda fighter: fighter.team == attacker.team)

    def _kill_or_spare(self, victim: Fighter) -> Controls:
        async def decide(kill: bool) -> None:
            await self.play(lambda fight, _: moves.decide_fate(fight, victim.id, kill=kill))

        victor = victim.stats.felled_by or "The attacker"
        return [
            kit.strong(f"{victor} decides {victim.name}’s fate", centred=True),
            kit.evenly(
                kit.primary("Kill", partial(decide, True), tone=Tone.DANGER),
                kit.primary("Spare", partial(decide, False), tone=Tone.GOOD),
            ),
        ]

    def _target(self, attacker: Fighter) -> Fighter | None:
        """The one declared, or else the only opponent."""
        standing = {fighter.id: fighter for fighter in GAME.standing(self.fight)}
        opponents = [fighter for fighter in standing.values() if fighter.team != attacker.team]
        only = opponents[0] if len(opponents) == 1 else None
        return standing.get(self.declared.get(attacker.id, ""), only)

    async def attack(self, target_id: str) -> None:
        await self.play(lambda fight, dice: moves.attack(fight, target_id, dice))

    def options(self) -> list[Option]:
        if self.lethal or self.fight.result or GAME.verdict(self.fight):
            return []
        return [Option("Agree a result", partial(opening.pick_winner, self), ft.Icons.HANDSHAKE)]

    def aftermath(self) -> Controls:
        controls = []
        for fighter in self.fight.roster:
            if marks := mark_list(self, fighter):
                controls += [kit.section(f"What {fighter.name} is left with"), *marks]
        return controls

    @property
    def lethal(self) -> bool:
        return self.fight.table.mode is Mode.MURDER


def _face_rolled(lines: Sequence[Line]) -> int | None:
    return next((line.face for line in lines if isinstance(line, Rolled)), None)
