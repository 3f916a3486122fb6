from random import Random

import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError
from app.journal.documents import sign
from app.services import backup
from app.services.errors import Refusal
from app.services.event import answers, organising
from app.services.event.pocket import event_page, outbox, post_codes
from app.services.event.pocket.event_page import Writing
from app.services.event.post import SignedPage
from app.services.event.staff import Staff
from app.services.pocket import contents
from app.services.pocket.items import Page
from tests.app.services.event import world
from tests.app.services.pocket.lore import EMERGENCY, PAGE, at_the_desk, pocket, takes
from tests.fakes import CRYPTO, new_repo, restarted

MOVED = replace(PAGE, emergency="First aid has moved to the barn")


@pytest.mark.parametrize("read_the_poster", [True, False])
async def test_it_comes_with_the_check_in_and_only_when_the_phone_lacks_it(boss, read_the_poster):
    poster = boss.event.invitation.payload()
    await event_page.save(boss, PAGE)
    repo, id = await world.player(boss if read_the_poster else None, 10)
    await world.check_in(boss, repo, id)
    assert pocket(repo, id).page.emergency == EMERGENCY
    assert boss.event.invitation.payload() == poster
    assert answers.read(repo, world.body(await at_the_desk(boss, repo, id))).delivery.items == []
    await event_page.save(boss, MOVED)
    await at_the_desk(boss, repo, id)
    assert pocket(repo, id).page.emergency == MOVED.emergency


async def test_an_old_code_or_backup_never_replaces_a_newer_page_whatever_the_clock(boss, grim):
    await event_page.save(boss, PAGE)
    await takes(grim[0], old_code := event_page.code_for(boss))
    old_backup = backup.make(grim[0])
    boss.repo.now.now -= 86400
    await event_page.save(boss, MOVED)
    await takes(grim[0], event_page.code_for(boss))
    await takes(grim[0], old_code)
    await backup.restore(grim[0], backup.read(grim[0], world.body(old_backup)))
    assert pocket(*grim).page.emergency == MOVED.emergency


async def test_a_changed_plan_is_worded_on_the_page(boss, grim):
    await event_page.save(boss, PAGE)
    await at_the_desk(boss, *grim)
    await organising.revise(boss, replace(world.PLAN, house=replace(world.PLAN.house, revive_to=3)))
    await at_the_desk(boss, *grim)
    for repo in (grim[0], boss.repo):
        kept = contents.of(repo, boss.event_id).kept_page
        assert post_codes.plan_of(repo, kept).house.revive_to == 3


async def test_only_the_organiser_signs_it(boss, referee, grim):
    with pytest.raises(Refusal, match="Only the organiser"):
        await event_page.save(referee, PAGE)
    forged = sign(Page(2**36, "Go home"), referee.staff_key.seed, CRYPTO)
    with pytest.raises(CodeError, match="tampered"):
        await takes(grim[0], post_codes.page_code(SignedPage(forged, boss.event.invitation.signed)))


async def test_staff_read_it_while_locked_and_pass_it_on_to_crew(boss, referee):
    await event_page.save(boss, PAGE)
    await world.synced(referee, boss)
    await takes(crew := new_repo(11), event_page.code_for(referee))
    locked = Staff(restarted(referee.repo), boss.event_id)
    assert locked.locked
    for repo in (crew, locked.repo):
        assert [(it.name, it.page.emergency) for it in contents.current(repo)] == [
            ("Thornwood", EMERGENCY)
        ]


async def test_the_next_event_starts_from_it_but_sends_nothing_until_it_is_saved(boss):
    await event_page.save(boss, PAGE)
    later = await organising.create(boss.repo, world.PLAN, world.PIN, boss.event)
    assert outbox.signed_page(later) is None
    assert (event_page.is_only_copied(boss), event_page.is_only_copied(later)) == (False, True)
    await event_page.save(later, event_page.as_saved(later))
    assert not event_page.is_only_copied(later)
    assert contents.of(boss.repo, later.event_id).page.emergency == EMERGENCY


def test_the_usual_calls_are_added_once_and_leave_the_organisers_own():
    written = event_page.with_usual_calls(event_page.with_usual_calls("CUT - Stop dead"))
    calls = event_page.read(Writing("page", calls=written), 0).calls
    assert (len(calls), calls[0].word, calls[0].meaning) == (7, "CUT", "Stop dead")


@pytest.mark.parametrize(
    ("part", "why"),
    [
        ({}, "The page is empty"),
        ({"calls": "Cut"}, "“Cut” as a word, a colon and its meaning"),
        ({"calls": "Cut: " + "x" * 201}, "its meaning 200"),
        ({"calls": "Cut: Stop\n" * 13}, "at most 12 safety calls"),
        ({"emergency": "x" * 501}, "at most 500 characters"),
        ({"rules": "x" * 4001}, "4,000 of house rules"),
    ],
)
async def test_what_is_past_a_limit_is_refused(boss, part, why):
    with pytest.raises(Refusal, match=why):
        await event_page.save(boss, Writing("page", **part))


async def test_the_longest_page_arrives_and_prints_in_words_alone(boss, grim):
    await event_page.save(boss, PAGE)
    assert event_page.for_print(boss).code

    def noise(length, random=Random(1)):  # noqa: B008
        return "".join(chr(random.randrange(0x4E00, 0x9000)) for _ in range(length))

    calls = "\n".join(f"{noise(30)}: {noise(200)}" for _ in range(12))
    schedule = "\n".join(f"{1 + n % 14} July 10:00 {noise(100)}" for n in range(100))
    await event_page.save(boss, Writing("page", noise(500), calls, schedule, noise(4000)))
    await at_the_desk(boss, *grim)
    assert sum(len(day.slots) for day in pocket(*grim).page.days) == 100
    assert event_page.for_print(boss).code == ""
