"""Finding what the script names. Whoever tries the sample can remove any of it."""

from collections.abc import Iterable
from typing import TypeVar

from app.services import characters
from app.services.errors import Refusal
from app.services.event.monsters import bestiary
from app.services.event.staff import Staff, staff_roles
from app.services.event.things import catalogue
from app.services.repository import Repository
from rules.core.things import Thing

_T = TypeVar("_T")


def _first(found: Iterable[_T], missing: str) -> _T:
    for each in found:
        return each
    raise Refusal(f"{missing} any more. To bring it back, tap More and then Start again.")


def staff(repo: Repository) -> Staff:
    return _first(staff_roles(repo), "That device does not have the event")


def character_id(phone: Repository) -> bytes:
    own = (each.id for each in characters.listed(phone) if each.owned)
    return _first(own, "That phone does not have its character")


def held(phone: Repository, name: str) -> Thing:
    sheet = characters.get(phone, character_id(phone)).sheet
    things = (each.thing for each in sheet.possessions.values() if each.thing.name == name)
    return _first(things, f"{sheet.name} has no {name}")


def thing(staff: Staff, name: str) -> Thing:
    things = (each.thing for each in catalogue.listed(staff) if each.thing.name == name)
    return _first(things, f"{name} is not in the catalogue")


def monster(staff: Staff, name: str) -> bestiary.Profile:
    profiles = (each for each in bestiary.listed(staff) if each.name == name)
    return _first(profiles, f"{name} is not in the bestiary")
