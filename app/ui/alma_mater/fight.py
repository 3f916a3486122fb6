"""An Alma Mater fight: the phone goes round for secret options, which are revealed together."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.alma_mater import care, sheet
from app.ui.alma_mater.declaring import Declaring, FirstStrike
from app.ui.alma_mater.parts import Session, location_picker, opening_form, with_dice
from app.ui.fight.fighters import some_fighters
from app.ui.fight.log import last_result
from app.ui.fight.view import FighterView, FightView, whose_turn
from app.ui.form import Field
from app.ui.screen import Controls
from app.ui.shared import panels
from app.ui.shared.people_list import PickPerson
from app.ui.theme import Tone
from rules.alma_mater import GAME, Health, moves
from rules.alma_mater.attacks import voided_by
from rules.alma_mater.game import Step, holder, step, undeclared
from rules.alma_mater.rolls import Opening, first_striker, modified_courage
from rules.alma_mater.state import Fighter, Stats, Table
from rules.alma_mater.tables import Location
from rules.core.log import Line
from rules.core.total import signed


class _Openings(dict[str, Opening]):
    """What modifies each fighter's Courage, until it is compared."""


def _subtitle(session: Session) -> str:
    fight = session.fight
    if step(fight) is Step.NOTHING:
        return whose_turn(session)
    if GAME.verdict(fight):
        return "Decided"
    if not fight.table.option:
        return "First strike"
    declaring = step(fight) is Step.DECLARATIONS
    return f"Turn {fight.round} · {'declaring' if declaring else f'option {fight.table.option}'}"


def _fresh(stats: Stats) -> Stats:
    health = Health(stats.health.constitution)
    return Stats(stats.courage, stats.coordination, stats.strength_modifier, stats.weapons, health)


def _details(session: Session, fighter: Fighter) -> Controls:
    stats = fighter.stats
    numbers = [f"Courage {stats.courage}", f"Coordination {stats.coordination}"]
    numbers += [f"Strength {signed(stats.strength_modifier)}", *(w.name for w in stats.weapons)]
    controls = [kit.small(" · ".join(numbers)), *sheet.status(session, fighter)]
    if treatment := care.treatment(session, fighter):
        controls.append(kit.card(kit.working(stats.health.working, "Left"), *treatment))
    if grabber := holder(session.fight, fighter):
        release = partial(session.play, lambda fight, _: moves.release(fight, fighter.id))
        controls.append(kit.button(f"{grabber.name} lets go", release, ft.Icons.BACK_HAND))
    return controls


def _told(lines: Sequence[Line]) -> ft.Control:
    return kit.column(kit.strong(str(lines[0])), *with_dice(lines[1:]), spacing=6)


def _stage(session: Session) -> Controls:
    fight = session.fight
    if GAME.verdict(fight):
        return _aftermath(session)
    if step(fight) is Step.COURAGE:
        card = partial(_opening, session)
        return some_fighters(session, "Whose Courage?", GAME.standing(fight), card)
    bleeding = [f for f in fight.participants if f.stats.health.bleeding]
    return some_fighters(session, "Search the bleeding", bleeding, partial(_patient, session))


def _opening(session: Session, fighter: Fighter) -> ft.Control:
    openings = session.memory(_Openings)
    opening = openings.get(fighter.id, Opening())
    courage = panels.explained(
        session.app, "Courage", modified_courage(fighter.stats.courage, opening), Tone.ACCENT
    )
    form = opening_form(fighter.name, Field(opening, partial(openings.__setitem__, fighter.id)))
    name = kit.heading(fighter.name, lines=1)
    return kit.card(kit.row(kit.grow(name, 2), kit.grow(courage)), *form)


def _patient(session: Session, fighter: Fighter) -> ft.Control:
    health = fighter.stats.health
    name = kit.text(f"{fighter.name} is {health.state.lower() or 'hurt'}")
    tone = Tone.DANGER if health.bleeding else Tone.PLAIN
    return kit.card(name, *care.treatment(session, fighter), tone=tone, spacing=6)


def _moves(session: Session) -> Controls:
    match step(session.fight):
        case Step.COURAGE:
            return _compare_courage(session)
        case Step.FIRST_STRIKE:
            return _first_strike(session)
        case Step.DECLARATIONS:
            return _pass_the_phone(session)
        case Step.LOCATION:
            return _locate(session)
    return _reveal(session)


def _compare_courage(session: Session) -> Controls:
    fight, openings = session.fight, session.memory(_Openings)
    courage = moves.courage_of(fight, openings)
    striker = first_striker({id: total.value for id, total in courage.items()})
    lead = f"{fight.fighters[striker].name} would strike first" if striker else "Courage is tied"
    compare = partial(session.play, lambda now, _: moves.compare_courage(now, openings))
    return [_prompt(lead), kit.primary("Compare Courage", compare, ft.Icons.BALANCE)]


def _first_strike(session: Session) -> Controls:
    striker = session.fight.fighters[session.fight.table.striker]
    forgo = partial(session.play, lambda fight, dice: moves.first_strike(fight, None, dice))
    attack = kit.primary(
        "Choose the attack", lambda: session.app.open(FirstStrike(session, striker)), ft.Icons.BOLT
    )
    buttons = kit.row(kit.grow(kit.button("Pass", forgo)), kit.grow(attack, 3))
    return [_prompt(f"{striker.name} has one free attack"), buttons]


def _pass_the_phone(session: Session) -> Controls:
    def declare(fighter: Fighter) -> None:
        session.app.open(Declaring(session, fighter))

    first, *rest = undeclared(session.fight)
    buttons = [
        kit.grow(kit.primary(f"I am {first.name}", partial(declare, first), ft.Icons.VISIBILITY))
    ]
    if rest:
        options = [panels.Option(f"I am {f.name}", partial(declare, f)) for f in rest]
        menu = partial(session.app.open, PickPerson(session.app, "Who declares next?", options))
        buttons.append(kit.icon_button("Someone else", ft.Icons.GROUPS, menu, outlined=True))
    return [_prompt(f"Pass the phone to {first.name}"), kit.row(*buttons)]


def _reveal(session: Session) -> Controls:
    option = session.fight.table.option

    async def hold_back(fighter_id: str) -> None:
        await session.play(lambda fight, _: moves.hold_back(fight, fighter_id))

    mercies = (
        kit.button(f"{f.name} holds back", partial(hold_back, f.id), ft.Icons.BACK_HAND)
        for f in moves.can_hold_back(session.fight)
    )
    reveal = partial(session.play, moves.resolve_option)
    prompt = [_prompt("All set. Let everyone see the phone")] if option == 1 else []
    return [*prompt, *mercies, kit.primary(f"Reveal option {option}", reveal, ft.Icons.CASINO)]


def _locate(session: Session) -> Controls:
    fight = session.fight
    hit = next(hit for hit in fight.table.hits if hit.location is None)
    attacker, target = fight.fighters[hit.attacker], fight.fighters[hit.attack.target]

    if absent := voided_by(fight, hit):
        on = partial(session.play, moves.pass_over_void_hits)
        return [
            _prompt(f"{absent.name} is out of the fight, so the hit is void"),
            kit.primary("Go on", on),
        ]

    async def locate(location: Location) -> None:
        await session.play(lambda now, dice: moves.locate(now, location, dice))

    question = f"Where does {attacker.name} hit {target.name}?"
    return [_prompt(question), location_picker(session.app, fight.table.house, locate)]


def _options(session: Session) -> list[panels.Option]:
    detail = "Bleeding and recovery"
    return [panels.Option("Let time pass", partial(_pass_time, session), ft.Icons.SCHEDULE, detail)]


def _aftermath(session: Session) -> Controls:
    fight = session.fight
    hurt = [f for f in fight.participants if f.stats.health.left < f.stats.health.constitution]
    hurt.sort(key=lambda fighter: not fighter.stats.health.bleeding)
    wait = kit.button("Let time pass", partial(_pass_time, session), ft.Icons.SCHEDULE)
    patients = some_fighters(session, "Search the hurt", hurt, partial(_patient, session))
    return [*patients, wait] if hurt else []


def _pass_time(session: Session) -> None:
    session.app.open(care.TimePasses(session))


def _prompt(words: str) -> ft.Control:
    return kit.strong(words, centred=True)


FIGHT = FightView[Stats, Table](
    FighterView(
        form=sheet.stats_form,
        fresh=_fresh,
        status=sheet.status,
        details=_details,
        out_as=lambda _, fighter: "Dead" if fighter.stats.health.dead else "Unconscious",
    ),
    moves=_moves,
    stage=_stage,
    aftermath=_aftermath,
    news=partial(last_result, told=_told),
    options=_options,
    subtitle=_subtitle,
    follows_results=True,
)
