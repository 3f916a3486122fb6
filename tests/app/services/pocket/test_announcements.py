from random import Random

import pytest

from app.codes.errors import CodeError
from app.journal.documents import sign
from app.services import characters, sync
from app.services.errors import Refusal
from app.services.event import visits
from app.services.event.pocket import announcements, event_page, outbox, post_codes
from app.services.event.pocket.announcements import announce, set_withdrawn
from app.services.event.post import Bulletin, Post
from app.services.pocket import marks
from app.services.pocket.facts import Announcement
from tests.app.services.event import field, world
from tests.app.services.pocket.lore import DINNER, PAGE, at_the_desk, meets, news, takes
from tests.fakes import CRYPTO, new_repo, take


async def test_a_broadcast_is_one_picture_and_counts_once(referee, grim):
    await announce(referee, "Gates shut at dusk.")
    code = announcements.code_for(referee, await announce(referee, DINNER))
    for _ in range(2):
        await takes(grim[0], code)
    assert field.still(code)
    assert news(*grim) == [DINNER, "Gates shut at dusk."]
    assert (await meets(referee, *grim)).unsent == []


@pytest.mark.parametrize("points", [2, 0])
async def test_a_referees_first_answer_brings_one_in_its_one_picture(boss, referee, grim, points):
    await announce(boss, DINNER)
    await world.synced(referee, boss)
    first = await meets(referee, *grim, points)
    assert (field.still(first.payload), first.unsent, news(*grim)) == (True, [], [DINNER])
    assert world.sheet(*grim).points == 3 + points
    assert len((await meets(referee, *grim, points)).payload) < len(first.payload) - 50
    await at_the_desk(boss, *grim)
    await world.synced(referee, boss)
    assert world.judged(boss, grim[1]).clean
    assert world.concerns(*grim) == world.concerns(boss.repo, grim[1]) == []


async def test_the_newest_go_first_and_the_rest_are_offered(boss, referee, grim):
    await event_page.save(boss, PAGE)
    await world.synced(referee, boss)
    texts = [f"Scouts report {name} beyond the ford, so travel in pairs." for name in field.TRAITS]
    for text in texts:
        await announce(referee, text)
    ruling = await meets(referee, *grim)
    assert (field.still(ruling.payload), news(*grim)) == (True, texts[-1:])
    assert (ruling.left, len(ruling.unsent)) == (0, 12)
    await world.take_code(grim[0], visits.return_code(referee, await field.glance(referee, *grim)))
    assert news(*grim) == texts[::-1]
    assert (await meets(referee, *grim)).unsent == []


async def test_an_answer_that_was_missed_is_made_good(referee, grim):
    await announce(referee, DINNER)
    await meets(referee, *grim, heard=False)
    assert field.still((await meets(referee, *grim)).payload)
    assert news(*grim) == [DINNER]


@pytest.mark.parametrize("way", [meets, at_the_desk])
async def test_a_withdrawal_outlasts_an_old_code_and_can_be_taken_back(referee, grim, way):
    old_code = announcements.code_for(referee, entry := await announce(referee, DINNER))
    await way(referee, *grim)
    await set_withdrawn(referee, entry.id, True)
    await way(referee, *grim)
    await takes(grim[0], old_code)
    assert news(*grim) == []
    visit = await field.glance(referee, *grim)
    assert outbox.lacking(referee, grim[1], visit.heard).items == []
    await set_withdrawn(referee, entry.id, False)
    await way(referee, *grim)
    assert news(*grim) == [DINNER]


async def test_neither_a_player_nor_another_events_staff_can_announce(boss, referee, grim):
    bulletin = Bulletin(boss.event_id, (Announcement(b"1234", 1, "The game is over."),))
    forged = sign(bulletin, grim[0].keys.seeds()[0], CRYPTO)
    for certificate in (None, referee.staff_key.certificate):
        with pytest.raises(CodeError, match="tampered"):
            await takes(
                grim[0], post_codes.code_for(Post(certificate, forged), boss.event.organiser)
            )
    other = await world.organiser(7, roster=None)
    with pytest.raises(Refusal, match="has not joined"):
        await takes(grim[0], announcements.code_for(other, await announce(other, DINNER)))
    await characters.act(*grim, lambda _: bulletin.items[0])
    await take(friend := new_repo(11), sync.code_for(grim[0], [grim[1]]))
    assert news(*grim) == news(friend, grim[1]) == []


async def test_the_limits_and_a_full_sheets_glance_at_them(boss, grim):
    for text, why in ((" \n", "Write the announcement"), ("x" * 281, "at most 280")):
        with pytest.raises(Refusal, match=why):
            await announce(boss, text)
    entries = [await announce(boss, f"{n:280}".replace(" ", "x")) for n in range(50)]
    with pytest.raises(Refusal, match="At most 50"):
        await announce(boss, DINNER)
    before = len(field.glance_of(*grim))
    await takes(grim[0], announcements.code_for_all(boss))
    assert len(field.glance_of(*grim)) - before <= 20
    await set_withdrawn(boss, entries[0].id, True)  # far older than those that a glance lists
    await at_the_desk(boss, *grim)
    assert len(news(*grim)) == 49


def test_staff_never_think_that_a_phone_has_what_it_lacks():
    random = Random(4)
    for _ in range(300):
        ids = random.sample(range(1, 2**16), random.randint(0, 20))
        told = [Announcement(id.to_bytes(2) * 2, time, "x") for time, id in enumerate(ids)]
        known = [each for each in told if random.random() < 0.95]
        held = [each for each in told if random.random() < random.choice((0.6, 1))]
        lacking = marks.lacking(known, marks.of(held, random.choice((2, 7, 99))))
        really = [each for each in reversed(known) if each not in held]
        assert lacking.items == really if lacking.sure else set(lacking.items) >= set(really)
