"""Choosing the terms of a deal: what a character can give, ask for, pay with or have looted."""

import re

from app.paperwork.words import tidy
from app.services.character import Character
from app.services.errors import Refusal
from app.services.thing_facts import deals
from app.services.thing_facts.deals import MAX_LOTS, Terms, Want
from rules.core import possessions
from rules.core.sheet import AnySheet
from rules.core.things import MAX_AMOUNT, Kind, Lot, Thing

_BETWEEN_WANTS = re.compile(r"(?<!\d),|,(?!\d)")  # but not the comma in 1,000
_TYPED = re.compile(r"(?:(\d[\d,]*) ?(?:[x×] )?|(?:an?|the) )?(.*)", re.IGNORECASE)


def is_down(sheet: AnySheet) -> bool:
    return sheet.hit_points <= 0 or sheet.dead


def goods(sheet: AnySheet) -> list[Lot]:
    """All that it could hand over: coin, and then things from the newest."""
    held = [
        Lot(each.thing, min(each.amount, MAX_AMOUNT))
        for each in reversed(sheet.possessions.values())
        if each.amount > 0 and deals.changes_hands(each.thing)
    ]
    return sorted(held, key=lambda lot: lot.thing.kind is not Kind.COIN)


def seen(character: Character) -> list[Thing]:
    """What it could ask for by name: all that it has ever held, from the newest."""
    facts = (fact for action in reversed(character.history.actions) for fact in action.facts)
    gained = (lot for f in facts if isinstance(f, possessions.Gained) for lot in f.lots)
    by_name: dict[str, Thing] = {}
    for lot in (*gained, *goods(character.sheet)):
        by_name.setdefault(lot.thing.name, lot.thing)
    return list(filter(deals.changes_hands, by_name.values()))


def typed_amount(text: str, of: str) -> int:
    digits = re.sub(r"[,\s]", "", text) or "0"
    if not digits.isdecimal() or int(digits) > MAX_AMOUNT:
        raise Refusal(f"The amount of {of} is a whole number, up to {MAX_AMOUNT:,}.")
    return int(digits)


def typed_wants(text: str) -> list[Want]:
    """From words such as "10 gold, a potion"."""
    wants = []
    for phrase in filter(None, map(tidy, _BETWEEN_WANTS.split(text))):
        digits, name = next(_TYPED.finditer(phrase)).groups("1")
        if not name or not (amount := typed_amount(digits, name)):
            raise Refusal(f"Ask for an amount and a name, such as “10 gold”, and not “{phrase}”.")
        wants.append(Want(name, amount, loose=True))
    return wants


def ways_to_pay(sheet: AnySheet, want: Want) -> list[Lot]:
    """One with the very name that was asked for comes first."""
    enough = (lot.thing for lot in goods(sheet) if lot.amount >= want.amount)
    things = sorted(filter(want.allows, enough), key=lambda thing: not want.names(thing))
    return [Lot(thing, want.amount) for thing in things]


def to_be_found(sheet: AnySheet, terms: Terms) -> list[Lot]:
    """As much of all that it holds as one looting can take."""
    coin = [lot for lot in goods(sheet) if lot.thing.kind is Kind.COIN]
    return goods(sheet)[: min(MAX_LOTS, len(coin) + (terms.room or 0))]
