"""A roster with other columns, and ways to see what a device makes of them."""

from app.paperwork.roster import RosterFile
from app.services.event import columns, importing, medical_notes, people
from app.services.event.column_import import KeptColumns
from app.services.event.columns import DONE, Whose
from app.services.event.safety_records import Boxes, Cells
from tests.app.services.event.world import reopened
from tests.fakes import CRYPTO

FORM = """Player,Character,Ticket,Paid,Under 18,Camp,Allergies,Emergency contact
Zoë Müller,Grim,T-001,yes,no,North,Bee stings,Ute 07700 900123
Sam Lee,Vex,T-002,no,yes,South,none,Kim 07700 900456
Ida Berg,Moth,T-003,,,,,
"""


async def imports(staff, content=FORM, choices=None):
    roster = RosterFile(content.encode()).read(staff.event.plan.rules.classes)
    kept = KeptColumns(staff, roster)
    for heading, use in (choices or {}).items():
        kept.choose(heading, use)
    await importing.apply(staff, importing.preview(staff, roster, "form.csv"), kept=kept)


def person(staff, name):
    return people.search(staff.records, name)[0]


def whose(staff, name):
    return Whose.of(person(staff, name))


def column(staff, name):
    (found,) = (each for each in columns.kept(staff) if each.name == name)
    return found


def due(staff, name):
    return [each.column.name for each in columns.outstanding(staff, whose(staff, name))]


async def ticks(staff, name, tick):
    await columns.set_values(staff, whose(staff, name), {column(staff, tick): DONE})


def notes(staff, name):
    return [line.text for line in medical_notes.read(staff, whose(staff, name)).lines]


async def within_reach(staff, *others):
    """All that this device's key opens of what it stores, and of what the `others` do.

    It is what someone with the PIN and an altered app would get.
    """
    devices = [await reopened(each) for each in (staff, *others)]
    facts = [f for each in devices for a in each.records_history.recorded for f in a.facts]
    boxes = (box for fact in facts if isinstance(fact, Boxes) for box in fact.secrets.values())
    opened = filter(None, (CRYPTO.unseal(devices[0].staff_key.seed, box) for box in boxes))
    secrets = [each[-32:] for each in opened]
    sealed = [fact.box for fact in facts if isinstance(fact, Cells) and fact.box]
    plain = filter(None, (CRYPTO.decrypt(secret, box) for secret in secrets for box in sealed))
    bodies = (body for each in devices for body in each.records_history.stream.bodies.values())
    return b"".join((*plain, *bodies))
