"""Short ways to set up BAPA tests and fights."""

from msgspec.structs import replace

from rules.bapa.combat import GAME
from rules.bapa.house import House
from rules.bapa.lineup import Entrant, Kind, Lineup
from rules.bapa.sheet import CharacterClass, Sheet, Trait, Weapon
from rules.bapa.state import Stats, Table
from rules.bapa.steps import take
from rules.bapa.throws import Throw
from rules.core.dice import ScriptedDice
from rules.core.fight import Fight, Fighter

KNIFE = Weapon("Knife", 1)
PISTOL = Weapon(".45 pistol", 6, ranged=True)
TRAITS = tuple(Trait(name.lower(), name) for name in ("Deft", "Grim", "Keen", "Loud", "Sly"))


def person(name, attributes=(1, 1, 1, 2), character_class=CharacterClass.SCHOLAR, **more):
    return Sheet(name, character_class, attributes, **more)


def numbers(first, second, **house):
    """Two bare Test Values."""
    entrants = (Entrant("Ada", value=first), Entrant("Bram", value=second))
    return Lineup(entrants).test("t", House(**house))


def attack(attacker, target, kind=Kind.MELEE, aggressive=False, **house):
    entrants = (Entrant.of(attacker, attacker.name), Entrant.of(target, target.name))
    return Lineup(entrants, kind, aggressive).test("t", House(**house))


def thrown(test, results):
    """`results` reads from the first side: Won, Lost or Tied."""
    return take(test, *(Throw({"W": 0, "L": 1, "T": None}[result]) for result in results))


def fighter(sheet, side=""):
    return Fighter(sheet.name, sheet.name, Stats(sheet), side)


def fight_of(*fighters, **table):
    return replace(Fight("Brawl", Table(**table)), fighters={f.id: f for f in fighters})


def begun(fight, *faces):
    dice = ScriptedDice(faces)
    move = GAME.begin(fight, dice)
    assert not dice.left
    return move.fight
