"""The helpers' tally and the Group Damage, each as two sides facing each other."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import flet as ft

from app.ui import kit, theme
from app.ui.app import App
from app.ui.bapa import widgets
from app.ui.bapa.attack_damage import reduction
from app.ui.form import Field, replace
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.panels import Working
from app.ui.shared.people_list import NOBODY, PeopleList
from app.ui.theme import Tone
from rules.bapa import group as groups
from rules.bapa.group import Group, Member
from rules.bapa.throws import SEATS, Seat, other
from rules.core.sheet import after
from rules.core.total import number

Change = Callable[[Callable[[Group], Group]], Awaitable[None]]


def _facing(column: Callable[[Seat], Controls]) -> ft.Control:
    columns = [kit.grow(kit.column(*column(seat), spacing=4)) for seat in SEATS]
    return ft.Row(columns, spacing=8, vertical_alignment=ft.CrossAxisAlignment.START)


def _person(face: ft.Control, on_tap: Handler, name: str, tone: Tone | None) -> ft.Control:
    return kit.tappable(
        ft.Container(face, padding=ft.Padding.symmetric(vertical=2)),
        on_tap,
        name=name,
        fill=tone.soft if tone else theme.CARD,
        edge=tone.strong if tone else theme.LINE,
        padding=ft.Padding(10, 4, 10, 4),
        selected=bool(tone),
    )


def _victor(group: Group) -> ft.Control:
    return kit.card(
        kit.heading(f"Victor: {group.names[group.victor]}", Tone.GOLD, centred=True),
        kit.text(groups.effect_words(group), centred=True),
        tone=Tone.GOLD,
        spacing=0,
    )


def _search(search: PeopleList, members: Sequence[Member]) -> tuple[Controls, Sequence[Member]]:
    """Its box, and whom it finds."""
    found = search.matching(members, lambda member: member.sheet.name)
    nobody = [kit.small(NOBODY, centred=True)] if search.query and not found else []
    return [*search.box_among(len(members)), *nobody], found


def helpers(
    group: Group, next_up: str, on_pick: Callable[[str], object], search: PeopleList
) -> Controls:
    box, found = _search(search, [member for seat in SEATS for member in group.helpers(seat)])

    def helper(member: Member) -> ft.Control:
        up, name = member.who == next_up, member.sheet.name
        waits = "Throws now" if up else "Waiting"
        throw, tie_winner = member.throw, group.test.tie_winner
        said = widgets.throw_words(throw, member.seat, tie_winner) if throw else waits
        won = group.throw_winner(member)
        said += ", throws again" if throw and won is None else ""
        tone = None if won is None else Tone.GOOD if won == member.seat else Tone.DANGER
        face = kit.column(kit.strong(name, lines=1), kit.small(said, tone), spacing=0)
        pick = partial(on_pick, member.who)
        return _person(face, pick, f"{name}: {said}", Tone.ACCENT if up else None)

    def side(seat: Seat) -> Controls:
        tally = kit.strong(f"{group.names[seat]}: {group.tally(seat)}", centred=True)
        return [tally, *(helper(member) for member in found if member.seat == seat)]

    return [_victor(group), *box, _facing(side)]


def workings(group: Group) -> Controls:
    """What each side deals as things stand."""
    dealt = ((f"Damage from {group.names[seat]}", group.damage(seat)) for seat in SEATS)
    return [kit.card(kit.working(total, title)) for title, total in dealt if group.combat]


def damage(app: App, group: Group, change: Change, search: PeopleList) -> Controls:
    box, found = _search(search, group.members)
    if not group.combat:
        spent = (widgets.changes(m.sheet, group.charges(m)) for m in found)
        return [_victor(group), *box, *(card for cards in spent for card in cards)]

    def person(member: Member) -> ft.Control:
        sheet, share = after(member.sheet, group.charges(member)), group.share(member).value
        left = f"{sheet.hit_points} HP left" if sheet.hit_points else "Incapacitated"
        lost = member.sheet.hit_points - sheet.hit_points
        note = left if sheet.incapacitated else f"Loses {lost}" if lost != share else ""
        face = kit.row(
            kit.grow(
                kit.column(
                    kit.strong(sheet.name, lines=1),
                    widgets.health(sheet, len(group.members)),
                    *([kit.small(note, lines=1)] if note else []),
                    spacing=6,
                )
            ),
            *([kit.icon(ft.Icons.PUSH_PIN, Tone.DANGER, 16)] if member.extra else []),
            kit.figure(number(-share), Tone.DANGER if share else Tone.PLAIN),
            spacing=4,
        )
        place = partial(change, lambda now: groups.place(now, now.member(member.who)))
        name = f"{sheet.name} takes {share}, {left}"
        tone = Tone.DANGER if member.extra else None
        return _person(ft.Container(face, padding=1), place, name, tone)

    def side(seat: Seat) -> Controls:
        dealt, name = group.damage(other(seat)), group.names[seat]
        (each, extra), left = group.spread(seat), group.unplaced(seat)
        title = f"Damage to {name}"
        face = kit.column(
            kit.small(title, centred=True, lines=1),
            kit.figure(dealt.value, Tone.DANGER, big=True),
            kit.small(f"{each} each" + (f", {extra} over" if extra else ""), centred=True),
            spacing=0,
        )
        show = partial(app.open, Working(app, title, dealt))
        placer = group.test.sides[other(seat)].name
        todo = f"{left} to tap, by {placer}" if left else "All placed"
        return [
            kit.tappable(face, show, name=f"{title}: {dealt.value}", padding=6),
            kit.small(todo, Tone.GOLD if left else None, centred=True, lines=1),
            *(person(member) for member in found if member.seat == seat),
        ]

    async def reduce(who: str, points: int) -> None:
        await change(lambda now: now.with_member(replace(now.member(who), reduced=points)))

    controls = [kit.strong(groups.headline(group), Tone.GOLD, centred=True), *box, _facing(side)]
    for member in found:
        reduced = Field(member.reduced, partial(reduce, member.who))
        most = group.most_reduced(member)
        controls += reduction(most, reduced, member.sheet.name)
    return controls
