"""An event with a small catalogue and a ghoul."""

from msgspec.structs import replace

from app.services import characters
from app.services.event.library_records import CatalogueEntry
from app.services.event.monsters import bestiary, monster_cards
from app.services.event.monsters.bestiary import Profile
from app.services.event.things import catalogue
from rules.bapa.monsters import Monster
from rules.bapa.sheet import CharacterClass, Trait, Weapon
from rules.core.things import Kind, Lot, Thing, currency
from tests.app.services.event import world

GOLD = currency("Gold")
KEY = Thing("key", "Iron key", unique=True, has_secret=True)
DRAUGHT = Thing("draught", "Healing draught", Kind.CONSUMABLE, heals=3)
BITE = Thing("bite", "Venom bite", Kind.ABILITY, damage=1, uses=2)
SECRET = "It opens the crypt."
BRIEFING = "Shamble and groan.\nFlee from fire."
GHOUL = Profile(
    Monster(
        "ghoul",
        "Ghoul",
        (Lot(BITE), Lot(GOLD, 3), Lot(DRAUGHT, 2)),
        CharacterClass.WARRIOR,
        (3, 2, 1, 1),
        (Weapon("Claws", 2),),
        (Trait("0", "Feels no pain"),),
        armour=1,
        points=2,
    ),
    BRIEFING,
)


def variant(briefing=BRIEFING, **changes):
    return Profile(replace(GHOUL.monster, **changes), briefing)


def horde(count):
    return [variant(id=f"m{number}", name=f"Beast {number}") for number in range(count)]


async def stocked(*profiles):
    boss = await world.organiser()
    entries = [CatalogueEntry(thing.id, thing) for thing in (GOLD, DRAUGHT, BITE)]
    await catalogue.save(boss, *entries, CatalogueEntry(KEY.id, KEY, SECRET))
    if profiles:
        await bestiary.save(boss, *profiles)
    return boss


def card(repo, staff, id="ghoul"):
    payload = monster_cards.code_for(staff, bestiary.get(staff, id))
    return monster_cards.read(repo, world.body(payload))


async def plays(repo, staff, id="ghoul"):
    return characters.get(repo, await monster_cards.play(repo, card(repo, staff, id)))
