from random import Random

import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError
from app.codes.squeeze import squeeze
from app.journal.documents import Grant, sign
from app.journal.stream import encoded
from app.services import (
    backup,
    backup_reminder,
    characters,
    deleted,
    sealed_texts,
    second_device,
    sync,
)
from app.services.errors import Refusal
from app.services.event import desk, organising, visits
from app.services.event.library_records import CatalogueEntry
from app.services.event.pocket import handouts, post_codes
from app.services.event.post import Post
from app.services.event.things import catalogue
from app.services.pocket import contents, notebook, notes
from app.services.pocket.facts import Handed
from tests.app.services.event import field, world
from tests.app.services.pocket.lore import (
    DINNER,
    LETTER,
    TITLE,
    at_the_desk,
    letters,
    meets,
    pocket,
    takes,
    writes,
)
from tests.app.services.things import props
from tests.fakes import CRYPTO, new_repo, restarted, show

HIS = [(TITLE, LETTER)]


async def second(repo, id, seed=20):
    other = new_repo(seed)
    await second_device.add_owner(repo, [id], (await second_device.device_code(other)).key)
    await show(repo, other, id)
    return other, id


async def crowned(boss, repo, id):
    await props.stock(boss)
    await props.tags.take(repo, props.scanned(repo, await props.tag_of(boss, props.CROWN)), id)


def whisper(repo, id):
    return sealed_texts.opened(repo.history(id), repo.keys, props.CROWN.mark)


def entries(repo, id):
    return [each.text for each in notebook.of(repo, b"", characters.get(repo, id)).entries]


async def test_one_for_all_comes_only_by_its_code_and_an_edit_takes_its_place(referee, grim):
    old_code = handouts.code_for(referee, entry := await writes(referee))
    await at_the_desk(referee, *grim)
    assert letters(*grim) == []
    await takes(grim[0], old_code)
    assert (field.still(old_code), letters(*grim)) == (True, HIS)
    edited = await handouts.save(referee, replace(entry, text="You are not my heir."))
    for code in (handouts.code_for(referee, edited), old_code):
        await takes(grim[0], code)
    assert letters(*grim) == [(TITLE, "You are not my heir.")]


async def test_one_for_a_character_is_unreadable_to_anyone_else(boss, referee, grim):
    await world.synced(referee, boss)
    entry = await writes(referee, grim[1])
    code, (friend, _) = handouts.code_for(referee, entry), await world.player(boss, 11, "Vex")
    for _ in range(2):
        await takes(grim[0], handouts.code_for(referee, entry))
    await show(grim[0], friend, grim[1])
    with pytest.raises(Refusal, match=r"^That handout is for someone else\.$"):
        await takes(friend, code)
    assert field.still(handouts.code_for(boss, replace(entry, text=f"{LETTER} {DINNER}")))
    assert (letters(*grim), letters(friend, grim[1])) == (HIS, [])
    facts = [fact for action in friend.history(grim[1]).actions for fact in action.facts]
    assert (list(map(type, facts)).count(Handed), world.concerns(friend, grim[1])) == (1, [])
    tag, _ = handouts.tags(referee, [entry])
    seen = b"".join([*friend.store._disk.files.values(), tag.encode()])
    for secret in (b"Duke", b"heir", squeeze(entry.handout.whole.encode())):
        assert secret not in seen


@pytest.mark.parametrize("way", [meets, at_the_desk])
async def test_it_rides_once_with_their_next_answer_and_nobody_elses(boss, referee, grim, way):
    vex = await world.player(boss, 11, "Vex")
    await world.check_in(boss, *vex)
    await writes(boss, grim[1], text=LETTER * 20)
    await world.synced(referee, boss)
    for player in (vex, grim):
        await way(referee, *player)
    assert (letters(*grim), letters(*vex)) == ([(TITLE, LETTER * 20)], [])
    again = await meets(referee, *grim)
    assert (field.still(again.payload), again.unsent) == (True, [])


async def test_a_player_cannot_forge_one_or_change_its_text(boss, grim):
    repo, id = grim
    handout = (entry := await writes(boss, id)).handout
    await takes(repo, handouts.code_for(boss, entry))
    false = replace(handout, revision=handout.revision + 1, text="You own the castle.")
    history = repo.history(id)
    facts = [
        Handed(false.about, false.revision),
        sealed_texts.seal(history, false.about, false.whole),
    ]
    grant = sign(
        Grant(boss.event_id, b"12345678", id, encoded(facts)), repo.keys.seeds()[0], CRYPTO
    )
    with pytest.raises(CodeError, match="tampered"):
        await takes(repo, post_codes.code_for(Post(grants=(grant,)), boss.event.organiser, id))
    swapped = sealed_texts.seal(history, handout.about, false.whole)
    await characters.act(repo, id, lambda _: [*facts, swapped])
    assert letters(repo, id) == HIS


async def test_sealed_texts_follow_a_character_to_a_second_device(boss, grim):
    await takes(grim[0], handouts.code_for(boss, await writes(boss, grim[1])))
    await crowned(boss, *grim)
    other = await second(*grim)
    assert (letters(*other), whisper(*other)) == (HIS, props.SECRET)
    await show(other[0], grim[0], grim[1])
    await show(grim[0], other[0], grim[1])
    assert grim[0].stream(grim[1]).heads == other[0].stream(grim[1]).heads


async def test_a_tag_printed_before_the_second_device_reaches_it_through_the_first(boss, grim):
    tag = handouts.code_for(boss, await writes(boss, grim[1]))
    other = await second(*grim)
    with pytest.raises(Refusal, match="sealed before this device had the character"):
        await takes(other[0], tag)
    await takes(grim[0], tag)
    await show(grim[0], other[0], grim[1])
    assert letters(*other) == HIS


async def test_a_replacement_phone_gets_them_even_once_edited_and_at_the_next_event(boss, grim):
    repo, id = grim
    await takes(repo, handouts.code_for(boss, await writes(boss, id)))
    await crowned(boss, *grim)
    await at_the_desk(boss, *grim)
    renamed = replace(props.CROWN, name="Broken Crown")
    await catalogue.save(boss, CatalogueEntry(renamed.id, renamed, "It is silent."))
    later = await organising.create(boss.repo, world.PLAN, world.PIN, boss.event)
    await world.check_in(later, *grim)
    await writes(later, id, "Not yet seen", "It waited at the desk.")
    await world.restore(later, id, new := new_repo(20))
    assert sorted(entries(new, id)) == [
        "Not yet seen\nIt waited at the desk.",
        f"{TITLE}\n{LETTER}",
    ]
    assert whisper(new, id) == props.SECRET


async def test_a_replacement_phone_gets_no_text_that_was_not_the_characters(boss, grim):
    id = grim[1]
    await props.stock(boss)
    vex = await world.player(boss, 11, "Vex")
    await world.check_in(boss, *vex)
    names = props.CROWN.mark, (await writes(boss, vex[1])).handout.about
    await characters.act(*grim, lambda _: [sealed_texts.Sealed(each, ()) for each in names])
    await at_the_desk(boss, *grim)
    await world.restore(boss, id, new := new_repo(20))
    assert [sealed_texts.opened(new.history(id), new.keys, it) for it in names] == [None, None]


async def test_a_journal_outlasts_a_backup_and_the_event_and_its_notes_go_in_no_code(boss, grim):
    repo, id = grim
    await takes(repo, handouts.code_for(boss, await writes(boss, title="Proclamation")))
    await takes(repo, handouts.code_for(boss, await writes(boss, id)))
    await notes.save(repo, notes.new(repo, id), "Zoë did it")
    await contents.mark_read(repo, pocket(*grim).private)
    assert "Zoë".encode() not in world.body(sync.code_for(repo, [id]))
    await desk.check_out(boss, id, 0, "")
    await world.take_code(repo, visits.return_code(boss, await world.scan(boss, *grim)))
    assert contents.current(repo) == []
    await world.check_in(await world.organiser(7, roster=None), *grim)
    restoration = backup.read(new := new_repo(20), world.body(backup.make(repo)))
    await backup.restore(new, restoration)
    assert not restoration.needs_newer_app
    assert entries(restarted(new), id) == entries(*grim)
    assert (entries(*grim)[0], len(entries(*grim))) == (f"Proclamation\n{LETTER}", 3)


async def test_a_restored_note_is_the_later_of_the_two(grim):
    repo, id = grim
    await notes.save(repo, note := notes.new(repo, id), "First")
    older = backup.make(repo)
    await notes.save(repo, note, "Second")
    new = new_repo(20)
    for made in (older, backup.make(repo), older):
        await backup.restore(new, backup.read(new, world.body(made)))
    assert entries(new, id) == ["Second"]
    await notes.save(new, note, "")
    assert entries(new, id) == []


async def test_a_new_note_is_a_reason_to_back_up(grim):
    before = backup_reminder.mark(grim[0])
    await notes.save(grim[0], notes.new(*grim), "The ferryman lies")
    assert backup_reminder.mark(grim[0]) != before


async def test_notes_wait_for_a_deleted_character_and_go_with_it_for_good(grim):
    repo, id = grim
    await notes.save(repo, notes.new(repo, id), "The ferryman lies")
    await deleted.delete(*grim)
    await deleted.bring_back(*grim)
    assert entries(*grim) == ["The ferryman lies"]
    await deleted.delete(*grim)
    await deleted.discard(*grim)
    assert b"ferryman" not in b"".join(repo.store._disk.files.values())


async def test_the_limits(boss, grim):
    for title, text, why in ((" ", "x", "a title and a text"), ("x", "x" * 4001, "4,000")):
        with pytest.raises(Refusal, match=why):
            await writes(boss, b"", title, text)
    for _ in range(20):
        short = await writes(boss, grim[1])
    with pytest.raises(Refusal, match="at most 20 handouts"):
        await writes(boss, grim[1])
    long = await writes(boss, text=Random(1).randbytes(2000).hex())
    assert handouts.tags(boss, [short, long])[1] == [long]
    with pytest.raises(Refusal, match="A tag holds 1,500 bytes"):
        handouts.tags(boss, [long])
    for _ in range(200):
        await notes.save(grim[0], notes.new(*grim), "x")
    with pytest.raises(Refusal, match="at most 200 notes"):
        notes.new(*grim)


@pytest.mark.parametrize("organiser_is_later", [False, True])
async def test_of_two_edits_made_apart_staff_keep_the_one_that_phones_keep(
    boss, referee, grim, organiser_is_later
):
    entry = await writes(boss, grim[1])
    await world.synced(referee, boss)
    (boss if organiser_is_later else referee).repo.now.now += 600
    for staff in (boss, referee):
        edit = await handouts.save(staff, replace(entry, text=staff.member.name))
        await takes(grim[0], handouts.code_for(staff, edit))
    await world.synced(referee, boss)
    for staff in (boss, referee):
        assert [(each.title, each.text) for each in handouts.listed(staff)] == letters(*grim)
