"""An event's devices, talking only through the payloads that their screens would show."""

from app.journal.documents import Signed
from app.paperwork.roster import RosterFile
from app.services import characters, new_characters, payloads, second_device, sync
from app.services.bapa import sheets
from app.services.event import (
    answers,
    desk,
    enrolment,
    grants,
    importing,
    joining,
    key_backup,
    organising,
    pin,
    refereeing,
    staff_sync,
    verdict,
    visits,
)
from app.services.event.enrolment import Application
from app.services.event.plan import Invitation, Plan
from app.services.event.staff import Staff
from app.services.event.synced_streams import ON_SCREEN
from app.services.payloads import CodeKind
from rules.bapa import building, facts
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass
from tests.fakes import CRYPTO, new_repo, restarted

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


def preview(staff, content, name="players.csv", statuses=None):
    file = RosterFile(content.encode() if isinstance(content, str) else content)
    return importing.preview(staff, file.read(staff.event.plan.rules.classes), name, statuses)


async def imports(staff, content, name="players.csv"):
    changes = preview(staff, content, name)
    await importing.apply(staff, changes)
    return changes


async def organiser(seed=1, plan=PLAN, roster=ROSTER, clock=None, crypto=CRYPTO):
    staff = await organising.create(new_repo(seed, clock=clock, crypto=crypto), plan, PIN)
    await key_backup.key_was_saved(staff)
    if roster:
        await imports(staff, roster)
    return staff


async def enrolled_only(boss, seed, role, clock=None, crypto=CRYPTO):
    repo = new_repo(seed, clock=clock, crypto=crypto)
    application = payloads.decode(body((await enrolment.apply(repo)).payload()), Application)
    answer = await enrolment.enrol(boss, application, role)
    return await enrolment.accept(repo, enrolment.read_offer(repo, body(answer)), PIN)


async def enrolled(boss, seed, role, clock=None):
    staff = await enrolled_only(boss, seed, role, clock)
    await synced(staff, boss)
    return staff


async def answered(staff, shown, room=ON_SCREEN):
    """One scan of a staff sync. Gives what the device then shows."""
    incoming = staff_sync.read(staff.repo, body(shown.payload))
    await staff_sync.accept(incoming)
    return await staff_sync.answer(incoming, room)


async def tell(sender, receiver):
    """News goes one way only. Gives the code that carried it."""
    shown = await answered(sender, await staff_sync.opening(receiver))
    await staff_sync.accept(staff_sync.read(receiver.repo, body(shown.payload)))
    return shown


async def synced(one, other, room=ON_SCREEN):
    """`one` shows its code first. Gives the codes that had to be scanned."""
    codes = [await staff_sync.opening(one)]
    while not (answer := await answered(other, codes[-1], room)).up_to_date:
        codes.append(answer)
        one, other = other, one
        assert len(codes) < 30
    return codes


async def reopened(staff):
    """The device after a restart, with its PIN entered."""
    again = Staff(restarted(staff.repo), staff.event_id)
    await pin.unlock(again, PIN)
    return again


async def stored_bodies(staff):
    """The personal details in its storage, as someone with the PIN would find them."""
    again = await reopened(staff)
    return b"".join(again.repo.stream(again.records_id).bodies.values())


def creation(name, house=None):
    return building.create(name, CharacterClass.WARRIOR, Attribute.STRENGTH, house or House())


async def read_poster(repo, staff, ids=()):
    signed = payloads.decode(body(staff.event.invitation.payload()), Signed)
    await joining.join(repo, Invitation.checked(signed, repo.crypto), ids)


async def player(staff, seed, name="Grim", clock=None):
    """A phone that scanned the poster, if `staff` is given, and then made a character."""
    repo = new_repo(seed, clock=clock)
    if staff:
        await read_poster(repo, staff)
    return repo, await new_characters.create(repo, "bapa", creation(name, sheets.house(repo)))


async def scan(staff, repo, id):
    return await visits.scanned(staff, *payloads.opened(sync.code_for(repo, [id])))


async def take_code(repo, payload):
    kind, content = payloads.opened(payload)
    if kind is CodeKind.WELCOME:
        await joining.accept_welcome(repo, *joining.read_welcome(repo, content))
    elif kind is CodeKind.ANSWER:
        await answers.accept(repo, answers.read(repo, content))
    else:
        await sync.accept(repo, sync.read(repo, content))


async def check_in(staff, repo, id):
    visit = await scan(staff, repo, id)
    desk_action = await desk.check_in(
        staff, id, desk.player_of(staff, characters.get(staff.repo, id))
    )
    await take_code(repo, visits.return_code(staff, visit))
    return desk_action


async def award(staff, repo, id, amount, reason="Quest done"):
    visit = await scan(staff, repo, id)
    action = await refereeing.act(staff, id, lambda _: facts.Points(amount, reason))
    await take_code(repo, visits.return_code(staff, visit))
    return action


async def take_grant(repo, offer):
    read = grants.read(repo, body(offer.payload()))
    await grants.take(repo, read, [(each.id, 0) for each in grants.candidates(repo, read)])


async def restore(staff, id, repo):
    await refereeing.give(staff, id, (await second_device.device_code(repo)).key)
    await take_code(repo, visits.return_code(staff, visits.Visit(id)))


def judged(staff, id):
    return verdict.judge(characters.get(staff.repo, id), staff.event)


def sheet(repo, id):
    return characters.get(repo, id).sheet


def concerns(repo, id):
    return [flag.concern for flag in characters.get(repo, id).flags]
