"""A BAPA fight on the shared tracker."""

from functools import partial

import flet as ft

from app.services.bapa import drafts, fight_results, fight_sync, sheet_updates, sheets
from app.ui import destinations as to
from app.ui import kit
from app.ui.bapa import fight_actions, fight_conditions, opening, settling, widgets
from app.ui.bapa.character import parts
from app.ui.bapa.character.health import HealthPanel, HitPanel
from app.ui.bapa.fight_actions import Session
from app.ui.bapa.group import open_group
from app.ui.bapa.npc import NEW_NPC, npc_form
from app.ui.fight.fighter_form import SIDES
from app.ui.fight.log import last_result, open_log
from app.ui.fight.view import FighterView, FightView, StoredFighters
from app.ui.form import Field, replace
from app.ui.screen import Controls
from app.ui.shared import conditions
from app.ui.shared.panels import Option, explained
from app.ui.shared.people_list import PickPerson
from app.ui.theme import Tone
from rules.bapa.combat import foes, pass_turn
from rules.bapa.mirror import gear_of, with_gear
from rules.bapa.sheet import Attribute, Fatigue
from rules.bapa.state import Fighter, Stats, Table, guest_of, locked, sheet_of

_TARGETS = 6


def _stats_form(session: Session, stats: Field[Stats]) -> Controls:
    if stats.value.character:
        return [kit.banner("This character has a sheet. Change their numbers there.")]
    if stats.value.guest:
        return [kit.banner("These numbers are from their phone. For new ones, scan it again.")]
    return npc_form(session.app, sheets.weapons(session.app.repo), stats.part(lambda s: s.sheet))


def _fresh(stats: Stats) -> Stats:
    points = max(0, stats.sheet.points)
    sheet = with_gear(replace(stats.sheet, effects=()), gear_of(stats.sheet))
    return Stats(replace(sheet, damage=0, fatigue=Fatigue(), sacrificed=(), points=points))


def _news(session: Session) -> Controls:
    """A phone leaves out the working: it was on screen a moment ago, and is in the log."""
    last = session.now.last_move
    if session.app.wide or last is None or not (lines := session.now.words(last)):
        return last_result(session)
    shown = kit.strong(lines[0], lines=3)
    return [
        kit.tappable(shown, partial(open_log, session), fill=Tone.GOLD.soft, edge=Tone.GOLD.strong)
    ]


def _status(session: Session, fighter: Fighter) -> Controls:
    fight = session.fight
    sheet = sheet_of(fight, fighter)
    said = "".join(f" · {weapon.name}" for weapon in sheet.arms[:2])
    target = fight.fighters.get(fight.table.targets.get(fighter.id, ""))
    if target and not (fight.result or sheet.incapacitated or target.gone or guest_of(fight)):
        said += "" if session.tracker.is_out(fight, target) else f" · fighting {target.name}"
    lines = [widgets.health(sheet, len(fight.fighters)), kit.small(widgets.state(sheet) + said)]
    lines += conditions.badges(sheet)
    if fight_sync.is_outdated(session.app.repo, fight, fighter):
        lines.append(kit.small("Their sheet on this device is out of date", Tone.GOLD))
    return lines + settling.standing(session) if fighter.stats.guest else lines


def _details(session: Session, fighter: Fighter) -> Controls:
    fight = session.fight
    sheet, resting = sheet_of(fight, fighter), locked(fight, fighter)
    values = (explained(session.app, parts.short(a), sheet.test_value(a)) for a in Attribute)
    badges = [kit.badge(f"{w.name}: {parts.weapon_numbers(w)}", Tone.PLAIN) for w in sheet.arms]
    badges += [
        kit.badge(f"{trait.name} (locked)", Tone.PLAIN, ft.Icons.LOCK)
        if trait.id in resting
        else kit.badge(trait.name)
        for trait in sheet.usable_traits
    ]
    patient = fight_actions.FighterPatient(session, fighter.id)
    hit = partial(session.app.open, HitPanel(patient, named=True))
    mend = partial(session.app.open, HealthPanel(patient, patient.refuse_mid_test, named=True))
    buttons = kit.evenly(
        kit.button("Take a hit", hit, ft.Icons.BOLT, Tone.DANGER),
        kit.button("Revive" if sheet.incapacitated else "Heal", mend, ft.Icons.FAVORITE),
    )
    return [*_status(session, fighter), kit.evenly(*values, spacing=6), kit.wrap(*badges), buttons]


def _options(session: Session) -> list[Option]:
    if session.fight.result:
        return []
    guest = guest_of(session.fight)
    settle = guest and partial(settling.settle_up, session, guest)
    return [
        *([Option("Settle up", settle, ft.Icons.QR_CODE_2)] if settle else []),
        Option("Group test", partial(open_group, session), ft.Icons.GROUPS),
        Option(
            "Another test", partial(_test, session), ft.Icons.FRONT_HAND, "Between any two fighters"
        ),
    ]


def _setup(session: Session) -> Controls:
    if len({fighter.team for fighter in session.fight.participants}) < 2:
        return []
    initiative = partial(session.app.open, opening.OpeningPanel(session))
    buttons = kit.evenly(
        kit.button("Initiative", initiative, ft.Icons.BOLT),
        kit.button("Group test", partial(open_group, session), ft.Icons.GROUPS),
    )
    return [*_unfinished(session), buttons, *opening.summary(session.fight)]


def _unfinished(session: Session) -> Controls:
    resume = []
    if drafts.find_in_fight(session.app.repo, session.fight_id):
        resume.append(kit.item("A test is under way", partial(_test, session), ft.Icons.PLAY_ARROW))
    if drafts.find_group(session.app.repo, session.fight_id):
        resume.append(
            kit.item("A group test is under way", partial(open_group, session), ft.Icons.GROUPS)
        )
    return resume


def _stage(session: Session) -> Controls:
    fight = session.fight
    if fight.current is None or session.tracker.verdict(fight):
        return _unfinished(session)
    targets = foes(fight, fight.current)
    chips = [
        kit.chip(foe.name, partial(_attack, session, foe.id), name=f"Attack {foe.name}", padding=12)
        for foe in targets[1:_TARGETS]
    ]
    turn = [kit.heading(f"{fight.current.name}'s turn", Tone.ACCENT)]
    if following := _following(session):
        turn.append(kit.small(f"Then {following}"))
    if targets[_TARGETS:]:
        chips.append(
            kit.chip("More", partial(_choose_target, session, targets), name="More targets")
        )
    if chips:
        turn += [kit.section("Another target"), kit.wrap(*chips)]
    return [*_unfinished(session), kit.card(*turn, tone=Tone.ACCENT, spacing=4)]


def _choose_target(session: Session, targets: list[Fighter]) -> None:
    def option(foe: Fighter) -> Option:
        state = widgets.state(sheet_of(session.fight, foe))
        return Option(foe.name, partial(_attack, session, foe.id), ft.Icons.SPORTS_MMA, state)

    session.app.open(PickPerson(session.app, "Attack whom?", [*map(option, targets)]))


def _following(session: Session) -> str:
    fight = session.fight
    passed = session.tracker.next_turn(fight, session.app.dice).fight
    if passed.current is None:
        return ""
    name = passed.current.name
    return f"{name}, in round {passed.round}" if passed.round > fight.round else name


def _moves(session: Session) -> Controls:
    fight = session.fight
    if guest := guest_of(fight):
        first = settling.settle_button(session, guest)
    else:
        first = kit.button("Group test", partial(open_group, session), ft.Icons.GROUPS)
    next_turn = kit.button("Next turn", partial(session.play, pass_turn), ft.Icons.SKIP_NEXT)
    keys = [kit.evenly(first, next_turn)]
    if fight.current and (targets := foes(fight, fight.current)):
        attack = partial(_attack, session, targets[0].id)
        keys.append(kit.primary(f"Attack {targets[0].name}", attack, ft.Icons.SPORTS_MMA))
    return keys


def _urgent(session: Session) -> Controls:
    """Once a duel is decided, settling up also ends it."""
    guest = guest_of(session.fight)
    if guest and session.tracker.verdict(session.fight):
        return [settling.settle_button(session, guest, main=True)]
    return []


def _aftermath(session: Session) -> Controls:
    if guest := guest_of(session.fight):
        return [settling.settle_button(session, guest, main=True)]
    if not any(fighter.stats.character for fighter in session.fight.fighters.values()):
        return []
    detail = "Each player scans one code, and takes only their own"
    return [kit.item("Show result", partial(_show_result, session), ft.Icons.QR_CODE_2, detail)]


async def _show_result(session: Session) -> None:
    caption = "Every player scans this. Scanning it twice changes nothing."
    code = await fight_results.code(session.app.repo, session.fight_id)
    session.app.open(to.Code(code, session.fight.name, caption))


def _attack(session: Session, target: str) -> None:
    session.app.open(fight_actions.attack(session, session.fight.turn or "", target))


def _test(session: Session) -> None:
    session.app.open(fight_actions.between_any(session))


FIGHT = FightView[Stats, Table](
    FighterView(
        form=_stats_form,
        fresh=_fresh,
        status=_status,
        details=_details,
        out_as=lambda session, f: "Dead" if sheet_of(session.fight, f).dead else "Incapacitated",
        sheet_conditions=fight_conditions.chips,
        new_condition=fight_conditions.chooser,
        new_stats=lambda _: Stats(NEW_NPC),
        new_side=lambda session: SIDES[bool(session.fight.participants)],
        stored=StoredFighters(
            stats=lambda session, character: fight_sync.stats_for(character, session.now),
            character=lambda stats: stats.character or stats.guest,
            monster=Stats,
        ),
    ),
    moves=_moves,
    setup=_setup,
    stage=_stage,
    aftermath=_aftermath,
    urgent=_urgent,
    news=_news,
    options=_options,
    begin=opening.begin,
    around_move=sheet_updates.on_sheets,
    topic="initiative",
)
