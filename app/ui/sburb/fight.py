"""A SBURBVIVOR fight: declare a target, roll, and watch the odds move."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.fight.fighters import some_fighters
from app.ui.fight.log import entry_lines, in_words, last_result
from app.ui.fight.view import FighterView, FightView, whose_turn
from app.ui.form import Field, replace
from app.ui.sburb import opening
from app.ui.sburb.duel import live_odds
from app.ui.sburb.marks import mark_list
from app.ui.sburb.parts import Session, caste_form, die
from app.ui.screen import Controls
from app.ui.shared.panels import Option
from app.ui.shared.people_list import PickPerson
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


class _Targets(dict[str, str]):
    """Whom each attacker has declared, kept from round to round."""


def _lethal(session: Session) -> bool:
    return session.fight.table.mode is Mode.MURDER


def _subtitle(session: Session) -> str:
    fight = session.fight
    running = fight.round and not fight.result  # the footer then says whose turn it is
    return f"{fight.table.mode} · {f'Round {fight.round}' if running else whose_turn(session)}"


def _stats_form(session: Session, entered: Field[Stats]) -> Controls:
    stats = entered.value

    def change(caste: str, modifier: int) -> None:
        entered.set(replace(stats, caste=caste, modifier=modifier))

    full = hit_points(session.fight.table.mode, stats.caste, stats.modifier)
    return [*caste_form(stats.caste, stats.modifier, change), kit.small(f"Hit Points: {full}")]


def _status(session: Session, fighter: Fighter) -> Controls:
    fight, stats = session.fight, fighter.stats
    notes = [stats.caste]
    if stats.marks:
        notes.append(counted(len(stats.marks), "wound" if _lethal(session) else "mark"))
    if GAME.is_out(fight, fighter):
        notes.append("took a natural 20" if stats.took_critical else "0 HP")
        return [kit.small(" · ".join(notes))]
    if stats.bonus:
        notes.append("+1 in hand")
    left, full = hit_points_left(fight, fighter), full_hit_points(fight, fighter)
    summary = kit.row(kit.grow(kit.small(" · ".join(notes))), kit.text(f"{left} of {full} HP"))
    return [kit.bar(left, full, kit.health_tone(left, full)), summary]


def _details(session: Session, fighter: Fighter) -> Controls:
    stats = fighter.stats
    full = hit_points(session.fight.table.mode, stats.caste, stats.modifier)
    working = kit.working(full.plus("Damage", -stats.damage), "Hit Points")
    fallen = how_taken_out(session.fight, fighter)
    cause = "Felled by a natural 20, whatever their Hit Points." if stats.took_critical else ""
    state = [kit.banner(cause, title=fallen, tone=Tone.DANGER)] if fallen else []
    return [*state, kit.card(working), *mark_list(session, fighter)]


def _told(lines: Sequence[Line]) -> ft.Control:
    if (face := _face_rolled(lines)) is None:
        return in_words(lines)
    words = kit.column(*entry_lines(lines), spacing=0)
    return kit.row(die(face, Tone.GOLD, 60), kit.grow(words))


def _news(session: Session) -> Controls:
    """Before the order is rolled, only a roll is news."""
    shown = session.fight.round or _face_rolled(session.last_lines)
    return last_result(session, _told) if shown else []


def _stage(session: Session) -> Controls:
    return [] if at_mercy(session.fight) else live_odds(session.app, session.fight)


def _moves(session: Session) -> Controls:
    fight = session.fight
    if victims := at_mercy(fight):
        return _kill_or_spare(session, victims[0])
    if (attacker := fight.current) is None:
        return []
    target = _target(session, attacker)
    odds = [f"Escape {percent(escape_chance())}"]
    if target:
        left, house = hit_points_left(fight, target), fight.table.house
        finishing = percent(finishing_chance(left, attacker.stats.bonus, house))
        odds.append(f"Finishing blow {finishing}")
        label, act = f"Attack {target.name}", partial(_attack, session, target.id)
        attack = kit.primary(label, act, ft.Icons.CASINO)
    else:
        attack = kit.primary("Pick a target", partial(_pick_target, session, attacker))
    flee = kit.button("Flee", partial(session.play, moves.flee), ft.Icons.DIRECTIONS_RUN)
    bonus = ", with +1" if attacker.stats.bonus else ""
    turn = kit.column(
        kit.strong(f"{attacker.name}’s turn{bonus}", centred=True, lines=1),
        kit.small(" · ".join(odds), centred=True),
        spacing=0,
    )
    buttons = kit.evenly(flee, attack)
    kit.grow(attack, 2)
    return [turn, *_declaration(session, attacker, target), buttons]


def _declaration(session: Session, attacker: Fighter, target: Fighter | None) -> Controls:
    others = {fighter.id: fighter.name for fighter in _others(session, attacker)}
    if len(others) > _MOST_TARGET_CHIPS:
        change = partial(_pick_target, session, attacker)
        return [kit.button("Change target", change, ft.Icons.GPS_FIXED)] if target else []
    if len(others) > 1:
        declare = partial(_declare, session, attacker.id)
        return [kit.choice("", others, Field(target.id if target else "", declare), len(others))]
    return []


def _pick_target(session: Session, attacker: Fighter) -> None:
    def option(fighter: Fighter) -> Option:
        about = (f"{hit_points_left(session.fight, fighter)} HP", fighter.side)
        declare = partial(_declare, session, attacker.id, fighter.id)
        icon = ft.Icons.GROUP if fighter.team == attacker.team else ft.Icons.GPS_FIXED
        return Option(fighter.name, declare, icon, " · ".join(filter(None, about)))

    options = [option(fighter) for fighter in _others(session, attacker)]
    session.app.open(PickPerson(session.app, f"{attacker.name} targets", options))


def _declare(session: Session, attacker_id: str, target_id: str) -> None:
    session.memory(_Targets)[attacker_id] = target_id


def _others(session: Session, attacker: Fighter) -> list[Fighter]:
    """Opponents, then allies, on whom anyone may turn."""
    others = (f for f in GAME.standing(session.fight) if f.id != attacker.id)
    return sorted(others, key=lambda fighter: fighter.team == attacker.team)


def _kill_or_spare(session: Session, victim: Fighter) -> Controls:
    async def decide(kill: bool) -> None:
        await session.play(lambda fight, _: moves.decide_fate(fight, victim.id, kill=kill))

    victor = victim.stats.felled_by or "The attacker"
    return [
        kit.strong(f"{victor} decides {victim.name}’s fate", centred=True),
        kit.evenly(
            kit.primary("Kill", partial(decide, True), tone=Tone.DANGER),
            kit.primary("Spare", partial(decide, False), tone=Tone.GOOD),
        ),
    ]


def _target(session: Session, attacker: Fighter) -> Fighter | None:
    """The one declared, or else the only opponent."""
    standing = {fighter.id: fighter for fighter in GAME.standing(session.fight)}
    opponents = [fighter for fighter in standing.values() if fighter.team != attacker.team]
    only = opponents[0] if len(opponents) == 1 else None
    return standing.get(session.memory(_Targets).get(attacker.id, ""), only)


async def _attack(session: Session, target_id: str) -> None:
    await session.play(lambda fight, dice: moves.attack(fight, target_id, dice))


def _options(session: Session) -> list[Option]:
    if _lethal(session) or session.fight.result or GAME.verdict(session.fight):
        return []
    return [Option("Agree a result", partial(opening.pick_winner, session), ft.Icons.HANDSHAKE)]


def _aftermath(session: Session) -> Controls:
    def marks(fighter: Fighter) -> ft.Control:
        title = kit.section(f"What {fighter.name} is left with")
        return kit.column(title, *mark_list(session, fighter))

    marked = [fighter for fighter in session.fight.participants if fighter.stats.marks]
    return some_fighters(session, "Search the marked", marked, marks)


def _face_rolled(lines: Sequence[Line]) -> int | None:
    return next((line.face for line in lines if isinstance(line, Rolled)), None)


FIGHT = FightView[Stats, Table](
    FighterView(
        form=_stats_form,
        fresh=lambda stats: Stats(stats.caste, stats.modifier),
        status=_status,
        details=_details,
        out_as=lambda session, fighter: how_taken_out(session.fight, fighter),
        has_turn=lambda session, fighter: session.has_turn(fighter) and not at_mercy(session.fight),
    ),
    moves=_moves,
    setup=opening.choices,
    stage=_stage,
    aftermath=_aftermath,
    news=_news,
    options=_options,
    subtitle=_subtitle,
    follows_results=True,
)
