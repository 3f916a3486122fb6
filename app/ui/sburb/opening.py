"""Before the order is rolled: the mode, an unwilling target, or a result agreed with no dice."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.form import Field
from app.ui.sburb.duel import live_odds
from app.ui.sburb.parts import Session, mode_choice
from app.ui.screen import Controls
from app.ui.shared.panels import Option
from app.ui.shared.people_list import PickPerson
from app.ui.theme import Tone
from rules.core.odds import percent
from rules.sburb import GAME, Mode, moves
from rules.sburb.game import Fighter, cornered
from rules.sburb.health import BASE_HIT_POINTS
from rules.sburb.rolls import escape_chance

_STAKES = {Mode.NON_LETHAL: "knocked out", Mode.MURDER: "killed or spared"}


def choices(session: Session) -> Controls:
    fight, mode = session.fight, session.fight.table.mode

    async def choose(chosen: Mode) -> None:
        if chosen is not mode:
            await session.play(lambda now, _: moves.choose_mode(now, chosen))

    stakes = f"{BASE_HIT_POINTS[mode]} Hit Points plus caste. The loser is {_STAKES[mode]}."
    controls = [mode_choice(Field(mode, choose)), kit.small(stakes, centred=True)]
    if trapped := cornered(fight):
        return [*controls, *(_last_stand(session, fighter) for fighter in trapped)]
    if not moves.opposed(fight):
        return controls
    if mode is Mode.MURDER:
        label, pick, icon = "A target is unwilling", _pick_unwilling, ft.Icons.PAN_TOOL
    else:
        label, pick, icon = "Agree a result", pick_winner, ft.Icons.HANDSHAKE
    other_way = kit.button(label, partial(pick, session), icon)
    return [*controls, *live_odds(session.app, fight), other_way]


def _last_stand(session: Session, fighter: Fighter) -> ft.Control:
    fight_on = partial(session.play, lambda fight, _: moves.stand_and_fight(fight, fighter.id))
    give_up = partial(session.play, lambda fight, _: moves.accept_death(fight, fighter.id))
    buttons = kit.evenly(
        kit.button("Accept death", give_up, tone=Tone.DANGER), kit.button("Fight", fight_on)
    )
    return kit.banner("", buttons, title=f"{fighter.name} is cornered")


def _pick_unwilling(session: Session) -> None:
    async def refuse(fighter: Fighter) -> None:
        await session.play(lambda fight, dice: moves.refuse_fight(fight, fighter.id, dice))

    detail = f"Rolls a d3, and gets away {percent(escape_chance())} of the time"
    options = [
        Option(fighter.name, partial(refuse, fighter), ft.Icons.DIRECTIONS_RUN, detail)
        for fighter in GAME.standing(session.fight)
    ]
    session.app.open(PickPerson(session.app, "Who wants no fight?", options))


def pick_winner(session: Session) -> None:
    async def agree(fighter: Fighter) -> None:
        await session.play(lambda fight, _: moves.agree(fight, fighter.id))

    teams = {fighter.team: fighter for fighter in GAME.standing(session.fight)}.values()
    options = [Option(f.side or f.name, partial(agree, f), ft.Icons.EMOJI_EVENTS) for f in teams]
    session.app.open(PickPerson(session.app, "Who wins?", options))
