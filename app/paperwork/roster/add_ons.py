"""A meal or a bed is a row of its own in a shop's export, but it is no second player."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from app.paperwork.roster.identity import name_key
from app.paperwork.roster.model import MAX_CODES, Row
from app.paperwork.tables.problems import Problem
from app.paperwork.words import folded


class Purchase(NamedTuple):
    row: Row  # the player may be empty for an add-on
    order: str
    position: str  # within the order
    adds_to: str  # a position or a ticket
    ticket_type: str


def attached(purchases: Sequence[Purchase]) -> tuple[list[Row], list[Problem]]:
    """The players' rows, each with its add-ons and their codes."""
    main = [each for each in purchases if not each.adds_to]
    add_ons: dict[int, list[Row]] = {each.row.number: [] for each in main}
    problems = []

    def attach(add_on: Row, to: Row, notice: str = "") -> None:
        add_ons[to.number] += [add_on, *add_ons.pop(add_on.number, ())]
        if notice:
            problems.append(Problem(add_on.number, notice, serious=False))

    parents: dict[tuple[str, str], Row] = {}
    for each in main:
        for key in (each.position, each.row.ticket, *each.row.codes, name_key(each.row.player), ""):
            parents.setdefault((each.order, key), each.row)
    for each in purchases:
        if each.adds_to:
            row, name = each.row, name_key(each.row.player)
            keys = (each.adds_to, *filter(None, [name]), *([""] if each.order else []))
            if parent := next(filter(None, (parents.get((each.order, key)) for key in keys)), None):
                other = name and name != name_key(parent.player)
                notice = (
                    f"It is an add-on to {parent.player}'s ticket, so {row.player} is not listed."
                )
                attach(row, parent, notice if other else "")
            else:
                notice = "It is an add-on to a ticket that is not here, so it is left out."
                problems.append(Problem(row.number, notice, serious=False))

    for first, *rest in _bought_together(main):
        for each in rest:
            notice = f"“{each.ticket_type}” is taken for an add-on to row {first.row.number}."
            attach(each.row, first.row, notice)
    rows = (each.row for each in main if each.row.number in add_ons)
    return [_with(row, add_ons[row.number]) for row in rows], problems


def _bought_together(purchases: Sequence[Purchase]) -> list[list[Purchase]]:
    """Where no column marks add-ons: different products in one order, under one name."""
    groups: dict[tuple[str, str, bool], list[Purchase]] = {}
    for each in purchases:
        if each.order and each.ticket_type:
            key = each.order, name_key(each.row.player), each.row.cancelled
            groups.setdefault(key, []).append(each)
    return [
        sorted(group, key=lambda each: not each.row.character)
        for group in groups.values()
        if len({each.ticket_type for each in group}) == len(group)
        and len({folded(each.row.character) for each in group} - {""}) <= 1
    ]


def _with(row: Row, add_ons: list[Row]) -> Row:
    if not add_ons:
        return row
    theirs = (code for each in add_ons for code in (each.ticket, *each.codes))
    codes = [code for code in dict.fromkeys((*row.codes, *theirs)) if code not in ("", row.ticket)]
    return replace(row, codes=tuple(codes[:MAX_CODES]), add_ons=tuple(add_ons))
