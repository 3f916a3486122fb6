"""Things to try, and short ways to hand them round."""

from app.services import characters, payloads
from app.services.event.library_records import CatalogueEntry
from app.services.event.things import catalogue, tags
from app.services.event.things.tags import Taking
from rules.core.effects import EVERY_TEST
from rules.core.possessions import Gained, amount_of
from rules.core.things import Condition, Kind, Lasts, Lot, Thing, currency

POISONED = Condition("Poisoned", ((EVERY_TEST, -1),))
BLESSED = Condition("Blessed", (("Willpower", 1),), Lasts.MINUTES, 10)
GOLD = currency("Gold")
POTION = Thing("p", "Healing potion", Kind.CONSUMABLE, text="It smells of moss.", heals=2)
VENOM = Thing("v", "Venom", Kind.CONSUMABLE, damage=1, condition=POISONED)
ANTIDOTE = Thing("a", "Antidote", Kind.CONSUMABLE, cures="poisoned")
TORCH = Thing("t", "Torch", Kind.CONSUMABLE)
BLESS = Thing("b", "Bless", Kind.ABILITY, uses=2, condition=BLESSED)
CROWN = Thing("c", "Hollow Crown", text="Cold to the touch.", unique=True, has_secret=True)
SECRET = "It whispers the Duke's true name."
SWORD = Thing("s", "Sword", Kind.WEAPON, damage=3)
MAIL = Thing("m", "Mail", Kind.ARMOUR, armour=2)


def lots(*things):
    return tuple(each if isinstance(each, Lot) else Lot(each) for each in things)


async def gains(repo, id, *things):
    await characters.act(repo, id, lambda _: Gained(lots(*things)))


def has(repo, id, thing):
    return amount_of(characters.get(repo, id).sheet, thing)


async def stock(staff):
    entries = [CatalogueEntry(each.id, each) for each in (GOLD, POTION, SWORD)]
    await catalogue.save(staff, *entries, CatalogueEntry(CROWN.id, CROWN, SECRET))


async def tag_of(staff, *things, taking=Taking.SINGLE):
    (tag,) = await tags.make(staff, lots(*things), taking, 1)
    return tag


def scanned(repo, tag):
    return tags.read(repo, *payloads.opened(tag.payload()))
