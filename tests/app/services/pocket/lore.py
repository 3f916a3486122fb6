"""What staff write for players, and short ways to send it and to read it."""

from app.services import characters, payloads
from app.services.event import post, refereeing, visits
from app.services.event.library_records import HandoutEntry
from app.services.event.pocket import event_page, handouts, post_codes
from app.services.event.pocket.event_page import Writing
from app.services.payloads import CodeKind
from app.services.pocket import contents
from rules.bapa.facts import Points
from tests.app.services.event import field, world

EMERGENCY = "First aid: the green tent by the gate\nThe organiser is in the tavern"
SCHEDULE = """Friday
18:00 Gates open
19:00-21:00 Feast in the great hall
01:00 Time out
Saturday: The siege
09:30 Time in
14:00 The siege of the Hollow"""
RULES = "No running after dark.\n\nArrows are checked at the gate, and no blow lands on a head."
PAGE = Writing("page", EMERGENCY, event_page.with_usual_calls(""), SCHEDULE, RULES)
DINNER = "Dinner is moved to seven, in the great hall. Bring your own bowl."
TITLE, LETTER = "The Duke's letter", "You are my heir.\nTell nobody before the feast is over."


async def writes(staff, character_id=b"", title=TITLE, text=LETTER):
    return await handouts.save(staff, HandoutEntry("", 0, title, text, character_id))


def read(repo, payload):
    kind, body = payloads.opened(payload)
    return (post_codes.read_page if kind is CodeKind.PAGE else post_codes.read)(repo, body)


async def takes(repo, payload):
    await post.accept(repo, read(repo, payload))


def pocket(repo, id):
    character = characters.get(repo, id)
    return contents.of(repo, character.event_id, character.history)


def news(repo, id):
    return [each.text for each in pocket(repo, id).announcements]


def letters(repo, id):
    return [(each.title, each.text) for each in pocket(repo, id).handouts]


async def meets(referee, repo, id, points=2, heard=True):
    """As the referee's screens do it. Gives the answer."""
    visit = await field.glance(referee, repo, id)
    if points:
        await refereeing.act(referee, id, lambda _: Points(points, "Quest done"))
    if visits.ruling_code(referee, visit).unsent:
        await visits.write_announcements(referee, visit)
    ruling = visits.ruling_code(referee, visit)
    if heard:
        await world.take_code(repo, ruling.payload)
    return ruling


async def at_the_desk(staff, repo, id):
    """Gives the answer, which the phone has taken."""
    code = visits.return_code(staff, await world.scan(staff, repo, id))
    await world.take_code(repo, code)
    return code
