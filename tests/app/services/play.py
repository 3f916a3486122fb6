"""Short ways to do what a player does."""

from app.services import new_characters
from rules.bapa import building, facts, wounds
from rules.bapa.facts import Points
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass, Trait, Weapon
from rules.core.total import Total


async def create(repo, name="Brannoc", starting_points=0):
    traits = [Trait("1", "Shield wall", True), Trait("2", "Camp cook")]
    house = House(starting_points=starting_points)
    made = building.create(
        name, CharacterClass.WARRIOR, Attribute.STRENGTH, house, traits, [Weapon("Knife", 1)]
    )
    return await new_characters.create(repo, "bapa", made)


def hit(damage):
    return lambda sheet: wounds.take_hit(sheet, Total.of("Damage", damage), House())


def earn(amount, reason="Quest"):
    return lambda sheet: Points.award(sheet, amount, reason, House())


def spend(amount, reason="A test"):
    return lambda sheet: Points.spend(sheet, amount, reason)


def buy(attribute):
    return lambda sheet: building.raise_attribute(sheet, attribute)


def rename(name):
    return lambda _: facts.Renamed(name)
