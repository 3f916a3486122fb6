"""An event's devices, talking only through the payloads that their screens would show."""

from app.journal.papers import Signed
from app.services import characters, devices, payloads, sync
from app.services.event import (
    desk,
    field,
    grants,
    joining,
    organising,
    people,
    pin,
    relay,
    safekeeping,
    staffing,
    verdict,
    visits,
)
from app.services.event.plan import Invitation, Plan
from app.services.event.staff import Staff
from app.services.event.staffing import Application
from app.services.payloads import CodeKind
from rules.bapa import building, facts
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass
from tests.fakes import CRYPTO, new_core, restarted

PIN = "407193"
PASSPHRASE = "moss lantern ninth oar"
PLAN = Plan("Thornwood", ("Friday", "Saturday"), House(starting_points=3, fatigue_stacks=True))
ROSTER = b"""Player,Character,Ticket,Class,Points
Zo\xc3\xab M\xc3\xbcller,Grim,T-001,Warrior,5
Sam Lee,Vex,T-002,Rogue,
Sam Lee,Moth,T-003,,
"""


def body(payload):
    return payloads.opened(payload)[1]


async def organiser(seed=1, plan=PLAN, roster=ROSTER, clock=None, crypto=CRYPTO):
    staff = await organising.create(new_core(seed, clock=clock, crypto=crypto), plan, PIN)
    await safekeeping.key_was_saved(staff)
    if roster:
        await people.import_roster(staff, people.read_import(staff, roster))
    return staff


async def enrolled_only(boss, seed, post, clock=None):
    core = new_core(seed, clock=clock)
    application = payloads.decode(body((await staffing.apply(core)).payload()), Application)
    answer = await staffing.enrol(boss, application, post)
    return await staffing.accept(core, staffing.read_offer(core, body(answer)), PIN)


async def enrolled(boss, seed, post, clock=None):
    staff = await enrolled_only(boss, seed, post, clock)
    await synced(staff, boss)
    return staff


async def tell(sender, receiver):
    """One scan of a staff sync. Gives what was shown."""
    shown = relay.code_for(sender, receiver.key)
    await relay.accept(relay.read(receiver.core, body(shown.payload)))
    return shown


async def synced(one, other):
    if other.key not in one.event.members:
        await tell(other, one)
    for _ in range(2):
        await tell(one, other)
        await tell(other, one)


async def reopened(staff):
    """The device after a restart, with its PIN entered."""
    again = Staff(restarted(staff.core), staff.event_id)
    await pin.unlock(again, PIN)
    return again


async def stored_bodies(staff):
    """The personal details in its storage, as someone with the PIN would find them."""
    again = await reopened(staff)
    return b"".join(again.core.stream(again.records_id).bodies.values())


def creation(name, house=None):
    return building.create(name, CharacterClass.WARRIOR, Attribute.STRENGTH, house or House())


async def read_poster(core, staff, ids=()):
    signed = payloads.decode(body(staff.event.invitation.payload()), Signed)
    await joining.join(core, Invitation.checked(signed, core.crypto), ids)


async def player(staff, seed, name="Grim", clock=None):
    """A phone that scanned the poster, if `staff` is given, and then made a character."""
    core = new_core(seed, clock=clock)
    if staff:
        await read_poster(core, staff)
    return core, await characters.create(core, creation(name, characters.house(core)))


async def scan(staff, core, id):
    return await visits.scanned(staff, *payloads.opened(sync.code_for(core, [id])))


async def take_code(core, payload):
    kind, content = payloads.opened(payload)
    if kind is CodeKind.WELCOME:
        await joining.accept_welcome(core, *joining.read_welcome(core, content))
    else:
        await sync.accept(core, sync.read(core, content))


async def check_in(staff, core, id):
    visit = await scan(staff, core, id)
    passage = await desk.check_in(staff, id, desk.player_of(staff, characters.get(staff.core, id)))
    await take_code(core, visits.return_code(staff, visit))
    return passage


async def award(staff, core, id, amount, reason="Quest done"):
    visit = await scan(staff, core, id)
    action = await field.act(staff, id, lambda _: facts.Points(amount, reason))
    await take_code(core, visits.return_code(staff, visit))
    return action


async def take_grant(core, offer):
    read = grants.read(core, body(offer.payload()))
    await grants.take(core, read, [(each.id, 0) for each in grants.candidates(core, read)])


async def restore(staff, id, core):
    await field.give(staff, id, (await devices.device_code(core)).key)
    await take_code(core, visits.return_code(staff, visits.Visit(id)))


def judged(staff, id):
    return verdict.judge(characters.get(staff.core, id), staff.event)


def sheet(core, id):
    return characters.get(core, id).sheet


def concerns(core, id):
    return [flag.concern for flag in characters.get(core, id).flags]
