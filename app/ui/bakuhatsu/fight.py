"""A Bakuhatsu Gakuen fight: whose turn it is, what they have left, and how everyone stands."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.bakuhatsu import sheet
from app.ui.bakuhatsu.actor import Actor, Session
from app.ui.bakuhatsu.fight_attack import FightAttack
from app.ui.bakuhatsu.fighter_actions import EFFECTS, Casualties, details, on_condition
from app.ui.bakuhatsu.marks import logged_line, marks_pad
from app.ui.bakuhatsu.status import status
from app.ui.bakuhatsu.turn import Actions
from app.ui.fight.log import last_result
from app.ui.fight.view import FighterView, FightView
from app.ui.form import Field, replace
from app.ui.screen import Controls
from app.ui.shared.people_list import person_choice
from app.ui.theme import Tone
from rules.bakuhatsu import initiative
from rules.bakuhatsu.afflictions import afflictions_of
from rules.bakuhatsu.log import Did, Verb
from rules.bakuhatsu.state import (
    Fighter,
    Table,
    is_able,
)
from rules.bakuhatsu.stats import Stats
from rules.bakuhatsu.terms import Affliction, Kind
from rules.core.log import Line, Tracked, TrackerVerb

_OUT = {Kind.CHARACTER: "Knocked out", Kind.MOB: "Scattered", Kind.OBJECT: "Destroyed"}


def _news(session: Session) -> Controls:
    """Nothing for a turn that merely passed on, as the turn's own card says that."""
    return (
        []
        if all(map(_passes_turn, session.last_lines))
        else last_result(session, partial(_told, session))
    )


def _told(session: Session, lines: Sequence[Line]) -> ft.Control:
    working = (logged_line(line, session.fight.table.house) for line in lines[1:])
    headline = logged_line(lines[0], session.fight.table.house, kit.strong)
    return kit.column(headline, *working, spacing=4)


def _setup(session: Session) -> Controls:
    fight = session.fight
    teams = {
        f.team: f.side or f.name for f in fight.participants if f.stats.kind is not Kind.OBJECT
    }
    if len(teams) < 2:
        return []
    surprise = person_choice(
        "Who takes the others by surprise",
        {"": "Nobody", **teams},
        Field(fight.table.surprise, partial(_surprise, session)),
    )
    return [surprise]


async def _surprise(session: Session, team: str) -> None:
    await session.play(lambda fight, _: initiative.set_surprise(fight, team))


def _stage(session: Session) -> Controls:
    fight = session.fight
    controls = _estimates(session)
    if session.tracker.verdict(fight):
        return controls
    if actor := fight.current:
        controls.append(_turn_card(session, actor))
    controls += [
        kit.item(
            f"{fight.fighters[id].name} guards {what}",
            Actor(session, id).opening(Actions),
            ft.Icons.SHIELD,
            "Use the spare Major Action",
        )
        for id, what in fight.table.guards.items()
        if id != fight.turn and is_able(fight, id)
    ]
    return controls


def _estimates(session: Session) -> Controls:
    fighters = session.fight.fighters
    return [
        kit.item(
            f"Count the casualties of {fighters[id].name}",
            Actor(session, id).opening(Casualties),
            ft.Icons.GROUPS,
            f"Perhaps {guess:,}. The GM decides",
            tone=Tone.DANGER,
        )
        for id, guess in session.fight.table.estimates.items()
        if id in fighters
    ]


def _turn_card(session: Session, actor: Fighter) -> ft.Control:
    fight, table = session.fight, session.fight.table

    def slot(size: str, spent: str | None) -> ft.Control:
        if spent:
            return kit.badge(f"{size}: {spent}", Tone.PLAIN, ft.Icons.CHECK)
        return kit.badge(f"{size} ready", Tone.GOOD, ft.Icons.CIRCLE_OUTLINED)

    slots = slot("Major", table.majors.get(actor.id)), slot("Minor", table.minors.get(actor.id))
    tied = [fight.fighters[id].name for id in table.moment if id != actor.id]
    notes = [f"{each}: {EFFECTS[each]}" for each in afflictions_of(actor)]
    if tied:
        notes.append(f"At the same time as {', '.join(tied)}: nobody falls until they have acted.")
    head = kit.heading(f"{actor.name}'s turn", lines=2)
    return kit.card(head, kit.wrap(*slots), *map(kit.small, notes), tone=Tone.ACCENT, spacing=6)


def _aftermath(session: Session) -> Controls:
    return [*_estimates(session), kit.small("Tap a fighter to wake, rest or treat them.")]


def _moves(session: Session) -> Controls:
    fight = session.fight
    end_turn = partial(session.play, session.tracker.next_turn)
    if (id := fight.turn) is None:
        return [kit.primary("End turn", end_turn)]
    others = kit.button("Actions", Actor(session, id).opening(Actions))
    if id in fight.table.majors or not is_able(fight, id):
        return [kit.evenly(others, kit.primary("End turn", end_turn, ft.Icons.SKIP_NEXT))]
    attack = kit.primary("Attack", Actor(session, id).opening(FightAttack))
    return [kit.evenly(others, attack, kit.button("End turn", end_turn), spacing=6)]


def _passes_turn(line: Line) -> bool:
    return isinstance(line, Did | Tracked) and line.verb in (Verb.TURN, TrackerVerb.ROUND)


FIGHT = FightView[Stats, Table](
    FighterView(
        form=lambda _, stats: sheet.stats_form(stats),
        fresh=lambda stats: replace(stats, damage=0, casualties=0, turns=0),
        status=status,
        details=details,
        out_as=lambda _, fighter: _OUT[fighter.stats.kind],
        new_stats=lambda session: Stats(hit_points=session.fight.table.house.hit_points),
        conditions=tuple(Affliction),
        on_condition=on_condition,
    ),
    moves=_moves,
    setup=_setup,
    stage=_stage,
    aftermath=_aftermath,
    news=_news,
    pad=marks_pad,
    follows_results=True,
)
