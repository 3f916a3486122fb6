"""The first step of a group test: who takes part, who leads, and what each one deals."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.form import Field, replace
from app.ui.screen import Controls
from app.ui.shared.people_list import PeopleList
from app.ui.shared.tabs import switcher
from app.ui.theme import Tone
from rules.bapa.group import Group
from rules.bapa.group_setup import GroupSetup
from rules.bapa.lineup import Kind
from rules.bapa.state import Fight, Fighter, entrant
from rules.bapa.throws import SEATS, Seat

_KINDS = {Kind.MELEE: "Melee", Kind.RANGED: "Ranged", Kind.PLAIN: "No harm"}


def setup_controls(
    fight: Fight, form: Field[GroupSetup], group: Group, search: PeopleList
) -> tuple[Controls, Controls]:
    """In two halves, one for each of a tablet's panes."""
    setup, strikes = form.value, form.part(lambda s: s.strikes)
    lineup, absent = form.part(lambda s: s.lineup), form.part(lambda s: s.absent)

    def set_kind(kind: Kind, kept: dict[str, int]) -> None:
        form.set(replace(setup, lineup=replace(setup.lineup, kind=kind), strikes=kept))

    def elect(seat: Seat, fighter: Fighter) -> None:
        lineup.set(lineup.value.with_entrant(seat, entrant(fight, fighter)))

    def set_strike(who: str, strike: int) -> None:
        strikes.set({**strikes.value, who: strike})

    def toggle(who: str) -> None:
        absent.set(tuple(set(absent.value) ^ {who}))

    present = {member.who: member for member in group.members}

    def line(seat: Seat, fighter: Fighter) -> ft.Control:
        leads, member = fighter.id == group.test.sides[seat].who, present.get(fighter.id)
        star = kit.icon_button(
            f"{fighter.name} " + ("is the Representative" if leads else "as Representative"),
            ft.Icons.STAR if leads else ft.Icons.STAR_OUTLINE,
            partial(elect, seat, fighter),
        )
        if member and group.combat:
            on_strike = partial(set_strike, fighter.id)
            hint = "" if member.strike else "Not striking"
            middle = kit.stepper(fighter.name, Field(member.strike, on_strike), hint=hint)
        else:
            middle = kit.text(fighter.name, struck=not member)
        return kit.row(star, kit.grow(middle), spacing=0)

    kind = switcher(setup.lineup.kind, setup.strikes, lambda _: {}, set_kind)
    controls = [kit.choice("", _KINDS, kind, 3)]
    if setup.lineup.kind is Kind.MELEE:
        controls.append(kit.switch("The unarmed strike too", form.part(lambda s: s.unarmed_strike)))
    controls.append(kit.small("The star marks each side's Representative."))
    controls += search.box_among(len(fight.participants))
    helpers, cards = [], []
    for seat in SEATS:
        fighters = search.matching(setup.available(fight, seat), lambda each: each.name)
        head = [kit.grow(kit.strong(group.names[seat], lines=1))]
        if group.combat:
            dealt = sum(member.strike for member in group.side(seat))
            head.append(kit.strong(f"Base damage {dealt}", Tone.ACCENT))
        cards.append(kit.card(kit.row(*head), *(line(seat, f) for f in fighters), spacing=4))
        helpers += [f for f in fighters if f.id != group.test.sides[seat].who]
    chips = [kit.chip(f.name, partial(toggle, f.id), f.id not in present) for f in helpers]
    absentees = [kit.section("Staying out of it"), kit.wrap(*chips)] if chips else []
    return [*controls, cards[0]], [cards[1], *absentees]
