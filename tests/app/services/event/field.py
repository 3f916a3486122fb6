"""Meeting a referee in the field, through the payloads that the screens would show."""

from app.codes.frames import Frames
from app.journal.stream import Draft
from app.services import characters, glances, payloads, sync
from app.services.event import refereeing, visits
from rules.bapa import facts
from rules.bapa.sheet import Attribute, CharacterClass, Trait, Weapon
from tests.app.services.event import world

TRAITS = (
    "Light-footed as a winter hare",
    "Knows every herb of the marsh",
    "Sworn to the Drowned Queen",
    "Never forgets a face",
    "Veteran of the Salt Road",
    "Speaks the old tongue",
    "Quick with a hidden blade",
    "Friend of crows and ravens",
    "Walks unseen by moonlight",
    "Iron stomach, wooden leg",
    "Reads tracks like a book",
    "Owed a favour by the Duke",
)
WEAPONS = (
    Weapon("Grandmother's boarding axe", 3),
    Weapon("Yew longbow of the Hollow", 4, True, 1, ("Brass sights",)),
    Weapon("Knife", 1),
    Weapon(".45 pistol", 6, True),
)
LONG_NAME = "Brannoc Thistlewood-Featherstonehaugh, Warden of the Marches"


def full_sheet(random, name=LONG_NAME, weapons=WEAPONS):
    """An Epic character with every Trait slot filled, wounded, tired and three Traits down."""
    traits = [Trait(random.randbytes(3).hex(), each, True) for each in TRAITS]
    return [
        facts.Created(name, CharacterClass.ROGUE, (5, 5, 5, 5), tuple(traits), weapons, 3),
        facts.Points(240, "Ten years of play"),
        facts.Hit(7, 4),
        facts.Fatigued(None, True),
        facts.Fatigued(Attribute.WILLPOWER, True),
        *map(facts.Sacrificed, traits[3:6]),
    ]


async def lengthen(repo, id, feeds=40, entries=2000, points=0):
    """Other devices write to it, none knowing of another."""
    async with repo.transaction() as transaction:
        start = transaction.history(id).stream
        drafts = [Draft([facts.Noted(f"Scene {n}")]) for n in range(entries // feeds)]
        drafts += [Draft([facts.Points(points, "Found")])] if points else []
        merged = start
        for _ in range(feeds):
            written, _ = start.written_many(drafts, transaction.new_seed(), b"1234", repo.crypto)
            merged = merged.merged(written)
        transaction.merge(merged)


def still(payload):
    return Frames(payload).still


def glance_of(phone, id):
    return glances.code_for(phone, characters.get(phone, id))


async def glance(staff, phone, id):
    return await visits.scanned(staff, *payloads.opened(glance_of(phone, id)))


async def rule(staff, phone, id, *told, heard=True):
    """Scan, rule and answer. Gives the answer."""
    visit = await glance(staff, phone, id)
    for fact in told:
        await refereeing.act(staff, id, lambda _, fact=fact: fact)
    ruling = visits.ruling_code(staff, visit)
    if heard:
        await world.take_code(phone, ruling.payload)
    return ruling


def reply_to(phone, request):
    theirs = payloads.decode(world.body(request), sync.SyncRequest).streams
    return sync.code_for(phone, theirs, theirs)


async def at_the_desk(staff, phone, id):
    """A glance, and then whatever history the desk asks for."""
    visit = await glance(staff, phone, id)
    if request := visits.history_wanted(staff, visit):
        return await visits.scanned(staff, *payloads.opened(reply_to(phone, request)))
    return visit
