"""Making tags, and taking them."""

import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError
from app.codes.frames import fits
from app.journal.action import Concern
from app.services import characters, corrections, new_characters, payloads
from app.services.errors import Refusal
from app.services.event import enrolment
from app.services.event.things import tags
from app.services.event.things.tags import Taking
from app.services.payloads import CodeKind
from app.services.thing_facts.gift import SingleTag
from app.services.things.using import holders_text
from rules.core.errors import RuleError
from rules.core.things import Lot, Thing
from tests.app.services.event import world
from tests.app.services.play import hit
from tests.app.services.things.props import (
    CROWN,
    GOLD,
    POTION,
    SECRET,
    gains,
    has,
    lots,
    scanned,
    stock,
    tag_of,
)


@pytest.fixture
async def boss():
    boss = await world.organiser(roster=None)
    await stock(boss)
    return boss


@pytest.fixture
async def grim(boss):
    return await world.player(boss, 10)


async def takes(repo, id, tag):
    await tags.take(repo, scanned(repo, tag), id)


async def test_a_single_tag_shows_as_such_in_its_takers_history(boss, grim):
    tag = await tag_of(boss, CROWN, Lot(GOLD, 30))
    assert fits(tag.payload())
    await takes(*grim, tag)
    character = characters.get(*grim)
    action = character.history.actions[-1]
    assert (action.id, action.role.name) == (tag.offer.grant.id, "Organiser")
    assert SingleTag() in action.vouched
    assert (has(*grim, GOLD), holders_text(grim[0], character, CROWN)) == (30, SECRET)
    assert b"whispers" not in b"".join(grim[0].store._disk.files.values())


async def test_its_taker_can_neither_undo_it_nor_take_it_again(boss, grim):
    tag = await tag_of(boss, POTION, taking=Taking.EVERYONE)
    await takes(*grim, tag)
    with pytest.raises(Refusal, match="Ask staff"):
        await corrections.undo(*grim, tag.offer.grant.id)
    with pytest.raises(Refusal, match="Grim has taken this already"):
        await takes(*grim, tag)
    visit = await world.scan(boss, *grim)
    await corrections.undo(boss.repo, grim[1], tag.offer.grant.id)
    await world.take_code(grim[0], world.visits.return_code(boss, visit))
    with pytest.raises(Refusal, match="Staff took this back"):
        await takes(*grim, tag)
    assert (has(*grim, POTION), tags.takers(boss.repo, tag)) == (0, [])


@pytest.mark.parametrize(("taking", "gold"), [(Taking.SINGLE, 15), (Taking.EVERYONE, 5)])
async def test_only_single_copies_differ(boss, grim, taking, gold):
    made = await tags.make(boss, [Lot(GOLD, 5)], taking, 3)
    for tag in {tag.payload(): tag for tag in made}.values():
        await takes(*grim, tag)
    assert (len(made), has(*grim, GOLD)) == (3, gold)


async def test_staff_learn_of_both_takers_of_a_single_tag(boss, grim):
    tag, vex = await tag_of(boss, CROWN), await world.player(boss, 11, "Vex")
    vex[0].now.now += 5
    for each in (vex, grim, await world.player(boss, 12, "Moth")):
        if each in (vex, grim):
            await takes(*each, tag)
        await world.scan(boss, *each)
    assert [each.sheet.name for each, _ in tags.takers(boss.repo, tag)] == ["Grim", "Vex"]
    second = await new_characters.create(grim[0], "bapa", world.creation("Ash"))
    with pytest.raises(Refusal, match="Grim has taken this, and there is only one"):
        await takes(grim[0], second, tag)


async def test_a_look_only_tag_holds_no_secret_and_gives_nothing(boss, grim):
    tag = await tag_of(boss, CROWN, taking=Taking.LOOK_ONLY)
    assert b"whispers" not in world.body(tag.payload())
    assert tags.secrets(boss, scanned(boss.repo, tag)) == {CROWN.mark: SECRET}
    with pytest.raises(Refusal, match="only to look at"):
        await takes(*grim, tag)


async def test_who_cannot_take_one(boss, grim):
    tag = await tag_of(boss, POTION)
    with pytest.raises(Refusal, match="an event that Moth is not at"):
        await takes(*await world.player(None, 11, "Moth"), tag)
    await gains(*grim, *(Thing(str(n), f"Pebble {n}") for n in range(200)))
    with pytest.raises(RuleError, match="at most 200"):
        await takes(*grim, tag)
    await characters.act(*grim, hit(5))
    with pytest.raises(RuleError, match="Grim is down"):
        await takes(*grim, tag)


async def test_an_altered_tag_is_refused(boss, grim):
    code = (await tag_of(boss, POTION)).offer.code
    grant = replace(code.grant, document=code.grant.document.replace(b"moss", b"gold"))
    with pytest.raises(CodeError):
        tags.read(
            grim[0], *payloads.opened(payloads.encode(CodeKind.TAG, replace(code, grant=grant)))
        )


async def test_what_cannot_be_printed(boss):
    wordy = [Thing(str(n), "Tome", text=boss.repo.random.randbytes(250).hex()) for n in range(6)]
    for things, taking, copies, why in (
        ([CROWN], Taking.SINGLE, 2, "is unique"),
        ([CROWN], Taking.EVERYONE, 1, "is unique"),
        ([POTION], Taking.SINGLE, 121, "from 1 to 120"),
        (wordy, Taking.LOOK_ONLY, 1, "too much for one tag"),
    ):
        with pytest.raises(Refusal, match=why):
            await tags.make(boss, lots(*things), taking, copies)


async def test_a_page_names_what_is_on_a_tag_only_if_asked(boss):
    made = [await tag_of(boss, replace(POTION, name="<b>Tonic"))]
    assert "Tonic" not in tags.page(boss, made, named=False)
    assert "&lt;b&gt;Tonic" in tags.page(boss, made, named=True)


async def test_tags_that_the_organiser_knew_of_outlast_their_printers_revocation(boss, grim):
    referee = await world.enrolled(boss, 2, "Referee")
    known = await tag_of(referee, POTION)
    await world.synced(referee, boss)
    unknown = await tag_of(referee, POTION)
    await enrolment.revoke(boss, referee.key)
    for tag, concerns in ((known, []), (unknown, [Concern.UNKNOWN_SIGNER])):
        await takes(*grim, tag)
        await world.scan(boss, *grim)
        assert world.concerns(boss.repo, grim[1]) == concerns
