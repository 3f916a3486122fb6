"""A BAPA sheet: all that matters in a scene, without scrolling."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.ui import kit, theme
from app.ui.bapa.character import parts
from app.ui.bapa.character.attributes import AttributePanel
from app.ui.bapa.character.gear import GearScreen
from app.ui.bapa.character.health import HitPanel, open_health, revive
from app.ui.bapa.character.points import PointsScreen
from app.ui.bapa.character.session import Session, staff_will_see
from app.ui.bapa.character.traits import TraitsScreen
from app.ui.bapa.newest_challenge import newest_challenge
from app.ui.handlers import Handler
from app.ui.screen import Controls, Screen
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.bapa.sheet import Attribute, Sheet
from rules.core.bleeding import count_of
from rules.core.conditions import conditions_of
from rules.core.total import number


def sections(screen: Screen, session: Session) -> Controls:
    sheet = session.sheet
    values = [sheet.test_value(attribute) for attribute in Attribute]
    health = (sheet.hit_points, sheet.max_hit_points, sheet.fatigue)
    traits = (sheet.traits, sheet.sacrificed, sheet.rank)
    in_play = [
        *newest_challenge(session.app, session.id),
        *([] if sheet.dead else [screen.kept("health", health, partial(_health, session))]),
        screen.kept("attributes", (values, sheet.character_class), partial(_tiles, session)),
    ]
    if session.character.monster:
        return [*in_play, _fixed_build(sheet)]
    gear = (sheet.arms, sheet.protection)
    # Things and conditions each take a row, which is won back by putting these side by side.
    if sheet.possessions and conditions_of(sheet) and session.app.preferences.large_text:
        build = (sheet.points, traits, gear)
        return [*in_play, screen.kept("all three", build, partial(_all_three, session))]
    traits_row = screen.kept("traits", traits, partial(_traits, session))
    if sheet.possessions:
        shared = screen.kept("both", (sheet.points, gear), partial(_points_and_gear, session))
        return [*in_play, traits_row, shared]
    return [
        *in_play,
        screen.kept("points", sheet.points, partial(_points, session)),
        traits_row,
        screen.kept("gear", gear, partial(_gear, session)),
    ]


def buttons(screen: Screen, session: Session) -> Controls:
    down = session.sheet.incapacitated
    warning = staff_will_see(session, "if you revive yourself") if down else []
    # A monster has Respawn, and someone who is bleeding out has First aid.
    usual = down and not (session.character.monster or count_of(session.sheet))
    return [*warning, screen.kept("buttons", (down, usual), partial(_buttons, session, usual))]


def likely(session: Session) -> list[Callable[[], Screen]]:
    hit = [] if session.sheet.incapacitated else [partial(HitPanel, session)]
    return [*hit, partial(_test, session)]


def _buttons(session: Session, revival_is_usual: bool) -> ft.Control:
    if session.sheet.incapacitated:
        widget = kit.primary if revival_is_usual else kit.button
        first = widget("Revive", partial(revive, session), ft.Icons.FAVORITE)
        return kit.evenly(first, kit.button("Test", _opens(session, _test), ft.Icons.FRONT_HAND))
    hit = kit.primary("Take a hit", _opens(session, HitPanel), ft.Icons.BOLT, Tone.DANGER)
    return kit.evenly(hit, kit.primary("Test", _opens(session, _test), ft.Icons.FRONT_HAND))


def _opens(session: Session, screen: Callable[[Session], Screen]) -> Handler:
    return lambda: session.app.open(screen(session))


def _test(session: Session) -> Screen:
    from app.ui.bapa.quick import for_character

    return for_character(session.app, session.id)


def _health(session: Session) -> ft.Control:
    sheet = session.sheet
    show = partial(open_health, session)
    if sheet.incapacitated:
        down = kit.column(
            kit.reversed_out("INCAPACITATED", big=True),
            kit.reversed_out(parts.hit_points(sheet)),
            spacing=0,
        )
        red = Tone.DANGER.strong
        return kit.tappable(down, show, fill=red, edge=red, padding=18)
    badges = parts.penalty_badges(sheet)
    tone = kit.health_tone(sheet.hit_points, sheet.max_hit_points)
    lines = [
        kit.row(kit.icon(ft.Icons.FAVORITE, tone), kit.figure(parts.hit_points(sheet))),
        parts.health_pips(sheet),
        *([kit.wrap(*badges, spacing=4)] if badges else []),
    ]
    return kit.tappable(kit.column(*lines, spacing=6), show, padding=ft.Padding(12, 8, 12, 10))


def _tiles(session: Session) -> ft.Control:
    return kit.evenly(*(_attribute(session, each) for each in Attribute), spacing=6)


def _attribute(session: Session, attribute: Attribute) -> ft.Control:
    sheet = session.sheet
    value, score = sheet.test_value(attribute).value, sheet.attributes[attribute]
    own = attribute is sheet.character_class.attribute
    tone = Tone.DANGER if value < score + own else Tone.PLAIN
    face = kit.column(
        kit.small(f"{parts.short(attribute)} {score}", Tone.PLAIN, centred=True),
        kit.figure(value, tone, big=True),
        kit.small(
            "Test" if session.app.preferences.large_text else "Test Value", centred=True, lines=1
        ),
        spacing=0,
    )
    return kit.tappable(
        face,
        lambda: session.app.open(AttributePanel(session, attribute)),
        name=f"{attribute.label} {score}, Test Value {value}",
        fill=Tone.ACCENT.soft if own and tone is Tone.PLAIN else theme.CARD,
        edge=Tone.ACCENT.strong if own else theme.LINE,
        padding=ft.Padding(0, 3, 0, 3),
    )


def _points(session: Session) -> ft.Control:
    sheet = session.sheet
    tone = Tone.DANGER if sheet.points < 0 else Tone.GOLD
    face = kit.row(
        kit.icon(ft.Icons.TOLL, tone),
        kit.grow(kit.strong("Character Points")),
        kit.figure(sheet.points, tone),
    )
    name = f"Character Points {sheet.points}"
    return kit.tappable(
        face, _opens(session, PointsScreen), name=name, padding=ft.Padding(12, 10, 16, 10)
    )


def _traits(session: Session) -> ft.Control:
    sheet = session.sheet
    badges = [kit.badge(trait.name) for trait in sheet.usable_traits]
    if given_up := len(sheet.traits) - len(badges):
        badges.append(kit.badge(f"{given_up} sacrificed", Tone.PLAIN, ft.Icons.BLOCK))
    if sheet.free_trait_slots:
        slots = counted(sheet.free_trait_slots, "free slot")
        badges.append(kit.badge(slots, Tone.GOLD, ft.Icons.ADD))
    face = kit.row(kit.strong("Traits"), kit.grow(kit.wrap(*badges, spacing=4)))
    return kit.tappable(face, _opens(session, TraitsScreen), padding=ft.Padding(12, 11, 8, 11))


def _armour(sheet: Sheet) -> str:
    return f"Armour {sheet.protection}" if sheet.protection else "No armour"


def _fixed_build(sheet: Sheet) -> ft.Control:
    """A monster's, which is not for crew to change."""
    badges = [kit.badge(trait.name) for trait in sheet.usable_traits]
    if sheet.points:
        badges.insert(0, kit.badge(f"{number(sheet.points)} CP", Tone.GOLD, ft.Icons.TOLL))
    arms = [f"{weapon.name}: {parts.weapon_numbers(weapon)}" for weapon in sheet.arms]
    gear = kit.text(" · ".join([*(arms or ["Unarmed"]), _armour(sheet)]))
    return kit.card(gear, *([kit.wrap(*badges, spacing=4)] if badges else []), spacing=4)


def _arms(sheet: Sheet) -> list[str]:
    return [weapon.name for weapon in sheet.arms] or ["Unarmed"]


def _points_and_gear(session: Session) -> ft.Control:
    gear = _gear_cell(session, f"Gear · {_armour(session.sheet)}")
    return kit.row(_points_cell(session), gear, spacing=6)


def _all_three(session: Session) -> ft.Control:
    sheet = session.sheet
    names = [trait.name for trait in sheet.usable_traits] or ["None"]
    traits = _cell("Traits", names, _opens(session, TraitsScreen))
    gear = _gear_cell(session, _armour(sheet) if sheet.protection else "Gear")
    return kit.row(_points_cell(session), traits, gear, spacing=6)


def _points_cell(session: Session) -> ft.Control:
    points = session.sheet.points
    return kit.tappable(
        kit.figure(f"{number(points)} CP", Tone.DANGER if points < 0 else Tone.GOLD),
        _opens(session, PointsScreen),
        name=f"Character Points {points}",
        padding=ft.Padding(12, 10, 12, 10),
    )


def _gear_cell(session: Session, title: str) -> ft.Control:
    arms = _arms(session.sheet)
    name = "\n".join(("Gear", " · ".join([*arms, _armour(session.sheet)])))
    return _cell(title, arms, _opens(session, GearScreen), name)


def _cell(title: str, items: list[str], on_tap: Handler, name: str | None = None) -> ft.Control:
    line = kit.small(" · ".join(items), Tone.PLAIN, lines=1)
    face = kit.column(kit.strong(title, lines=1), line, spacing=0)
    return kit.grow(kit.tappable(face, on_tap, name=name, padding=ft.Padding(12, 5, 8, 5)))


def _gear(session: Session) -> ft.Control:
    items = [*_arms(session.sheet), _armour(session.sheet)]
    face = kit.row(kit.strong("Gear"), kit.grow(kit.text(" · ".join(items))), spacing=14)
    return kit.tappable(face, _opens(session, GearScreen), padding=ft.Padding(12, 13, 8, 13))
