"""Characters and fights to start a screen test from."""

from app.services import characters, new_characters
from app.ui import destinations as to
from rules.bapa.facts import Created, Points
from rules.bapa.sheet import CharacterClass
from tests.app.services.event import world
from tests.rules.bapa.scenes import KNIFE, TRAITS


async def character(
    device, name, attributes=(2, 1, 1, 1), points=0, weapons=(KNIFE,), armour=0, traits=3
):
    """A Scholar, so that Strength and Dexterity test at their face value. Their sheet is open."""
    created = Created(name, CharacterClass.SCHOLAR, attributes, TRAITS[:traits], weapons, armour)
    awards = [Points(points, "Award")] if points else []
    character_id = await new_characters.create(device.repo, "bapa", [created, *awards])
    device.app.go_home()
    device.app.open(to.Sheet(character_id))
    return character_id


async def at_thornwood(hand, *names):
    """The organiser, then for each name a phone that is checked in, and its character's id."""
    boss, players = await world.organiser(50), []
    for seed, name in enumerate(names, 51):
        repo, character_id = await world.player(boss, seed, name)
        await world.check_in(boss, repo, character_id)
        players.append((phone := hand(repo), character_id))
        phone.app.open(to.Sheet(character_id))
    return boss, *players


def sheet(device, character_id):
    return characters.get(device.repo, character_id).sheet


async def new_fight(device):
    device.app.go_home()
    await device.tap("Resolve a fight", "BAPA", "New fight")


async def recruit(device, name, side):
    await device.tap("Add fighter", side, name, "Done")


async def add_npcs(device, name, side, *taps, copies=1):
    await device.tap("Add fighter", "New fighter")
    device.fill("Fighter's name", name)
    await device.tap(side, *taps, *["More How many"] * (copies - 1), "Add")


async def scan(device, other):
    device.app.go_home()
    await device.tap("Scan")
    await device.film(other)
