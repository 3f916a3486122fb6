"""What a single history shows: a thing spent twice, and a gain that nobody vouches for."""

import pytest
from msgspec.structs import replace

from app.journal.action import Concern
from app.journal.history import History
from app.journal.stream import Draft
from app.services import characters, corrections
from app.services.character import Character
from app.services.event import desk, enrolment, grants, inbox, organising, submissions, verdict
from app.services.event.things import tags
from app.services.event.things.tags import Taking
from app.services.things import deal_codes, using
from rules.bapa.facts import SessionBegan
from rules.core.conditions import Afflicted
from rules.core.possessions import AbilityUsed, Gained, Lost
from rules.core.things import Lot
from tests.app.services.audit import tricks
from tests.app.services.audit.tricks import given, hands
from tests.app.services.event import field, world
from tests.app.services.event.world import concerns
from tests.app.services.things.market import show_staff, trader
from tests.app.services.things.props import BLESS, GOLD, POISONED, POTION, SWORD, tag_of
from tests.fakes import new_repo


async def unverified(staff, who):
    await world.scan(staff, *who)
    return [each.describe() for each in world.judged(staff, who.id).gains]


async def test_a_backup_names_both_takers_and_either_can_be_undone(boss, ann, bob, cy):
    both = await tricks.gives_again_from_a_backup(ann, bob, cy, Lot(SWORD))
    for who in (bob, cy):
        await who.visits(boss)
    (flag,) = ann.at(boss).character.flags
    assert (flag.concern, flag.reason) == (Concern.SPENT_TWICE, "Ann was short of Sword.")
    assert {action.id for action in flag.actions} == both
    await corrections.undo(boss.repo, ann.id, flag.actions[0].id)
    assert [who.at(boss).has(SWORD) for who in (ann, bob, cy)] == [[0], [0], [1]]
    assert inbox.inbox(boss).count == 0


async def test_the_players_own_phone_shows_it_and_cannot_settle_it(boss, ann, bob, cy):
    await tricks.gives_from_two_phones(boss, ann, bob, cy, Lot(GOLD, 8), new_repo(20))
    for who in (bob, cy, ann):
        await who.visits(boss)
    (flag,) = ann.character.flags
    assert flag.reason == "Ann was short of 6 Gold."
    assert not corrections.can_settle(ann.repo, ann.character.history, flag)


async def test_halves_that_staff_write_out_of_order_wait_for_the_history(boss, ann, bob, cy):
    first = await bob.accepts(await ann.offers(Lot(GOLD, 10)))
    await ann.completes(first)
    await tricks.takes(ann, await tag_of(boss, Lot(GOLD, 10)))
    await hands(ann, cy, Lot(GOLD, 10))
    await cy.visits(boss)
    await show_staff(boss, first)
    assert (ann.at(boss).has(GOLD), inbox.inbox(boss).count) == ([-10], 0)
    await ann.visits(boss)
    assert (ann.at(boss).has(GOLD), inbox.inbox(boss).count) == ([0], 0)


async def test_a_giver_who_never_shows_how_they_got_it_is_flagged_at_check_out(boss, ann, bob):
    await tricks.writes_a_gain(ann, Lot(GOLD, 90))
    await hands(ann, bob, Lot(GOLD, 100))
    await bob.visits(boss)
    found = inbox.inbox(boss)
    assert (found.count, [matter.source for matter in found.waiting]) == (0, [ann.id])
    await desk.check_out(boss, ann.id, 0, "")
    assert (concerns(*ann.at(boss)), inbox.inbox(boss).waiting) == ([Concern.SPENT_TWICE], [])


@pytest.mark.parametrize("amount", range(1, 7))  # so that the two entries sort either way
async def test_a_glance_after_staff_ended_an_offer_is_honest(boss, ann, bob, amount):
    await show_staff(boss, await bob.accepts(await ann.offers(Lot(GOLD, amount))))
    await field.rule(boss, *ann)
    await field.glance(boss, *ann)
    await ann.visits(boss)
    assert concerns(*ann.at(boss)) == []


async def test_an_ability_past_its_uses_or_never_held(boss, ann, bob):
    await given(boss, ann, BLESS)
    await tricks.overuses(ann)
    await characters.act(*bob, lambda _: AbilityUsed(BLESS.mark, BLESS.name))
    assert [flag.reason for who in (ann, bob) for flag in who.character.flags] == [
        "Bless is used up until the next session.",
        "Bob does not have Bless.",
    ]


async def test_a_session_that_staff_applied_too_early_accuses_nobody(boss, ann):
    await given(boss, ann, BLESS)
    session = await grants.announce(boss, SessionBegan("Saturday"))
    await grants.take(boss.repo, session, [(ann.id, 0)], boss)
    for _ in range(2):
        await characters.act(*ann, lambda _: SessionBegan())  # only to move its clock on
    for _ in range(2):
        for _ in range(BLESS.uses):
            await using.on_another(*ann, BLESS)
        await world.take_grant(ann.repo, session)
    await ann.visits(boss)
    assert ann.character.flags == []


async def test_a_gain_that_a_phone_wrote_stays_in_the_inbox_until_taken_back(boss, ann):
    await tricks.writes_a_gain(ann, Lot(replace(SWORD, damage=9)))
    assert await unverified(boss, ann) == ["“Got Sword from Referee 1”: their own phone wrote it"]
    (doubt,) = inbox.inbox(boss).doubts
    await desk.strike(boss, ann.id, doubt.verdict.gains)
    await ann.visits(boss)
    assert (len(ann.character.sheet.possessions), inbox.inbox(boss).count) == (3, 0)


async def test_an_approval_covers_what_it_saw_here_and_at_the_next_event(boss, ann):
    await tricks.writes_a_gain(ann, Lot(GOLD, 5))
    await world.check_in(boss, *ann)
    assert inbox.inbox(boss).count == 0
    await tricks.writes_a_gain(ann, Lot(GOLD, 6))
    sequel = await organising.create(boss.repo, world.PLAN, world.PIN, boss.event)
    assert await unverified(sequel, ann) == [
        "“Got 6 Gold from Referee 1”: their own phone wrote it"
    ]


async def test_a_review_before_the_day_waives_it(boss, ann):
    await tricks.writes_a_gain(ann, Lot(GOLD, 5))
    await world.scan(boss, *ann)
    assert not verdict.with_records(boss, ann.at(boss).character).clean
    await submissions.approve(boss, [ann.id])
    judged = verdict.judge(ann.at(boss).character, boss.event)
    assert judged.gains and not judged.without(judged.marks).gains


@pytest.mark.parametrize("trusted", [True, False])
async def test_what_an_earlier_event_gave_is_good_if_it_is_trusted(boss, ann, bob, trusted):
    await hands(ann, bob, SWORD)
    await tricks.takes(bob, await tag_of(boss, Lot(GOLD, 4)))
    await given(boss, bob, POTION)
    await hands(bob, ann, POTION)  # gone before the next event
    later = await world.organiser(2, roster=None)
    if trusted:
        await organising.trust(later, boss.event.invitation)
    found = [each.partition(" from")[0] for each in await unverified(later, bob)]
    assert found == ([] if trusted else ["“Got Sword", "“Got 4 Gold"])
    await world.check_in(later, *bob)
    assert inbox.inbox(later).count == len(inbox.inbox(later).waiting) == 0


async def test_last_events_tags_and_deals_are_no_good_once_it_is_over(boss, ann):
    tag = await tag_of(boss, Lot(GOLD, 4), taking=Taking.EVERYONE)
    await desk.check_out(boss, ann.id, 0, "")
    await ann.visits(boss)
    await world.read_poster(ann.repo, boss, [ann.id])
    await tags.take(ann.repo, tag, ann.id)
    await tricks.invents_a_giver(ann, Lot(GOLD, 50))
    sequel = await organising.create(boss.repo, world.PLAN, world.PIN, boss.event)
    assert len(await unverified(sequel, ann)) == 2


async def test_an_event_of_ones_own_vouches_for_nothing(boss, ann):
    own = await world.organiser(3, roster=None)
    await given(own, ann, Lot(GOLD, 999))
    assert len(await unverified(boss, ann)) == 1


async def test_a_half_with_more_than_was_signed_or_written_again(boss, ann, bob):
    acceptance = await bob.accepts(await ann.offers(Lot(GOLD, 1)))
    deal = deal_codes.read_deal(bob.repo, world.body(acceptance))
    await characters.act(*bob, lambda _: deal.content(deal.acceptor))
    await characters.act(*bob, lambda _: [Gained((Lot(GOLD, 9),), "from Ann"), deal.proof])
    assert await unverified(boss, bob) == [
        f"“Got {amount} Gold from Ann”: the other side never signed that" for amount in (1, 9)
    ]


async def test_a_gain_beside_a_tags_own(boss, ann):
    tag = await tag_of(boss, SWORD)
    facts = [*tag.offer.embedded(ann.repo, ann.character), *tag.gift.facts[:1]]
    await characters.act(*ann, lambda _: facts)
    assert (ann.has(SWORD), len(await unverified(boss, ann))) == ([3], 1)


async def test_a_blessing_needs_a_source_and_a_poison_does_not(boss, ann):
    priest = await trader(boss, 13, "Priest", BLESS)
    await tricks.is_served(ann, await tricks.shows_use(priest, BLESS))
    await characters.act(*priest, lambda _: using.on_oneself(priest.repo, priest.character, BLESS))
    await field.rule(boss, *ann, Afflicted(tricks.INVISIBLE))
    await characters.act(*ann, lambda _: Afflicted(POISONED))
    assert await unverified(boss, ann) == await unverified(boss, priest) == []
    await tricks.blesses_themselves(ann)
    assert await unverified(boss, ann) == ["“Invisible until cured”: their own phone wrote it"]


async def test_many_shortfalls_each_look_back_only_so_far(ann, monkeypatch):
    await characters.act(*ann, lambda _: Lost((Lot(GOLD, 99),)))
    async with ann.repo.transaction() as transaction:
        transaction.append(ann.id, [Draft([Lost((Lot(GOLD),))])] * 600)
    asked = []
    monkeypatch.setattr(History, "at_once", lambda *pair: asked.append(pair))
    assert len(Character(ann.character.history).flags) == 601
    assert len(asked) <= 100 * 600


async def test_a_revoked_devices_gift_is_one_flag_which_an_undo_ends(boss, ann):
    lost = await world.enrolled(boss, 2, "Desk 1")
    await enrolment.revoke(boss, lost.key)
    gift = await given(lost, ann, POTION)
    await ann.visits(boss)
    assert concerns(boss.repo, ann.id) == [Concern.UNKNOWN_SIGNER]
    await corrections.undo(boss.repo, ann.id, gift)
    assert inbox.inbox(boss).count == 0
