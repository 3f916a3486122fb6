import asyncio
from contextlib import suppress
from itertools import pairwise
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.codes.frames import Frames
from app.device.disk import DiskError
from app.journal.action import Concern
from app.services import (
    characters,
    corrections,
    deleted,
    new_characters,
    payloads,
    second_device,
    sync,
)
from app.services.characters import act, get
from app.services.errors import Refusal
from rules.bapa import building, facts
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass, Trait, standard_weapons
from rules.core.errors import RuleError
from tests.app.services.play import buy, create, earn, hit, rename, spend
from tests.fakes import Clock, new_repo, restarted, show, take


@pytest.fixture
async def pair():
    """Ann's character with 3 points, which Bob has scanned."""
    ann, bob = new_repo(1), new_repo(2)
    id = await create(ann, starting_points=3)
    await show(ann, bob, id)
    return ann, bob, id


async def swap(ann, bob, id):
    await show(bob, ann, id)
    await show(ann, bob, id)
    assert get(ann, id).sheet == get(bob, id).sheet
    return get(ann, id)


async def test_a_new_character_with_long_names_fits_one_still_code():
    repo = new_repo(1)
    traits = [Trait("1", "Veteran of the northern wars", True), Trait("2", "Knows every ballad")]
    made = building.create(
        "Ægelwine Thistledown-Marchbanks of Ærø",
        CharacterClass.WARRIOR,
        Attribute.STRENGTH,
        House(starting_points=5),
        traits,
        standard_weapons(),
        armour=2,
    )
    assert Frames(sync.code_for(repo, [await new_characters.create(repo, "bapa", made)])).still


async def test_changes_made_apart_all_count(pair):
    ann, bob, id = pair
    await act(ann, id, earn(2))
    await act(ann, id, hit(1))
    await act(bob, id, hit(2))
    assert get(bob, id).counted[-1].pending
    character = await swap(ann, bob, id)
    assert (character.sheet.hit_points, character.sheet.points, character.flags) == (2, 5, [])
    assert not any(action.pending for action in get(bob, id).counted)


async def test_a_repeated_or_stale_scan_writes_nothing(pair):
    ann, bob, id = pair
    stale = sync.code_for(bob, [id])
    await act(bob, id, hit(1))
    await show(bob, ann, id)
    ann.store._disk.full = True
    for payload in (stale, sync.code_for(bob, [id])):
        (arrival,) = await take(ann, payload)
        assert arrival.changes_nothing


async def test_points_spent_twice_are_flagged_and_settled_by_undo_or_by_keeping_the_debt(pair):
    ann, bob, id = pair
    ours = await act(ann, id, spend(3))
    theirs = await act(bob, id, spend(2))
    character = await swap(ann, bob, id)
    (flag,) = character.flags
    assert (character.sheet.points, flag.concern) == (-2, Concern.OVERSPENT)
    assert {action.id for action in flag.actions} == {ours, theirs}
    kept = await corrections.settle(ann, id, flag)
    assert (await swap(ann, bob, id)).flags == get(bob, id).flags == []
    await corrections.undo(ann, id, kept)
    assert len(get(ann, id).flags) == 1
    await corrections.undo(ann, id, theirs)
    assert (get(ann, id).sheet.points, get(ann, id).flags) == (0, [])


@pytest.mark.parametrize(
    ("ours", "theirs", "flagged"),
    [
        (hit(2), hit(2), [Concern.LOOK_ALIKE]),
        (rename("Bran"), rename("Noc"), [Concern.AT_ONCE]),
        (rename("Bran"), rename("Bran"), []),
        (buy(Attribute.STRENGTH), buy(Attribute.STRENGTH), [Concern.BOUGHT_TWICE]),
    ],
)
async def test_what_two_devices_did_at_once_is_flagged(pair, ours, theirs, flagged):
    ann, bob, id = pair
    await act(ann, id, earn(9))
    await act(ann, id, ours)
    await act(bob, id, theirs)
    character = await swap(ann, bob, id)
    assert [flag.concern for flag in character.flags] == flagged
    assert character.sheet.attributes[0] <= 3


async def test_a_like_hit_after_seeing_the_first_is_not_flagged(pair):
    ann, bob, id = pair
    await act(ann, id, hit(1))
    await show(ann, bob, id)
    await act(bob, id, hit(1))
    assert (await swap(ann, bob, id)).flags == []


async def test_a_third_device_that_lacks_a_replys_base_says_what_it_holds(pair):
    ann, bob, id = pair
    cat = new_repo(3)
    await act(ann, id, hit(1))
    with pytest.raises(sync.BaseMissing) as missing:
        await take(cat, sync.code_for(ann, [id], {id: bob.history(id).stream.heads}))
    assert characters.listed(cat) == []
    request = payloads.decode(payloads.opened(missing.value.request)[1], sync.SyncRequest)
    await take(cat, sync.code_for(ann, [id], request.streams))
    assert get(cat, id).sheet.hit_points == 4


async def test_a_shared_code_holds_no_secret_and_only_an_owner_gives_ownership(pair):
    ann, bob, id = pair
    body = payloads.opened(sync.code_for(ann, [id]))[1]
    assert not any(seed in body for seed in ann.keys.seeds())
    code = await second_device.device_code(bob)
    with pytest.raises(Refusal, match="Only its owner"):
        await second_device.add_owner(bob, [id], code.key)
    await second_device.add_owner(ann, [id], code.key)
    await show(ann, bob, id)
    await act(bob, id, hit(1))
    assert characters.listed(bob)[0].owned
    assert not get(bob, id).counted[-1].pending


async def test_a_character_deleted_and_scanned_back_from_an_old_copy_forks_nothing(pair):
    ann, bob, id = pair
    await act(ann, id, hit(1))
    newer = sync.code_for(ann, [id])
    await deleted.delete(ann, id)
    assert characters.listed(restarted(ann)) == []
    await show(bob, ann, id)
    await act(ann, id, earn(1))
    await take(ann, newer)
    assert characters.listed(ann)[0].owned
    assert (get(ann, id).sheet.hit_points, get(ann, id).flags) == (4, [])


async def test_a_failed_save_leaves_the_character_as_it_was(pair):
    ann, _, id = pair
    ann.store._disk.full = True
    with pytest.raises(DiskError):
        await act(ann, id, hit(1))
    ann.store._disk.full = False
    await act(ann, id, earn(1))
    assert get(ann, id).sheet == get(restarted(ann), id).sheet
    assert get(ann, id).sheet.hit_points == 5


DEVICES = 4
device, small = st.integers(0, DEVICES - 1), st.integers(1, 3)
rules = st.one_of(
    st.builds(hit, small),
    st.builds(earn, small),
    st.builds(spend, small),
    st.builds(buy, st.sampled_from(Attribute)),
    st.builds(rename, st.sampled_from("ABC")),
    st.just(lambda _: facts.Healed(2)),
)
steps = st.one_of(
    st.tuples(st.just("act"), device, rules),
    st.tuples(st.just("undo"), device, st.integers(1, 6)),
    st.tuples(st.just("show"), device, device),
    st.tuples(st.just("scan"), device, st.integers(0, 50)),
)


def state(repo, id):
    character = get(repo, id)
    actions = [(action.id, action.counts) for action in character.history.actions if action.content]
    return character.sheet, actions, sorted(flag.id for flag in character.flags)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(steps, min_size=10, max_size=40), st.randoms(use_true_random=False))
def test_devices_agree_under_shuffled_repeated_and_relayed_delivery(script, random):
    async def run():
        repos = [new_repo(n, clock=Clock(10**9 - n * 10**8)) for n in range(DEVICES)]
        id = await create(repos[0], starting_points=4)
        codes, confirmed = [sync.code_for(repos[0], [id])], set()
        for repo in repos[1:]:
            await take(repo, codes[0])
        for verb, number, what in script:
            repo = repos[number]
            with suppress(RuleError, Refusal, sync.BaseMissing):
                if verb == "act":
                    confirmed.add(await act(repo, id, what))
                elif verb == "undo":
                    target = repo.history(id).actions[-what:][0]
                    confirmed.add(await corrections.undo(repo, id, target.id))
                elif verb == "show":
                    codes.append(
                        sync.code_for(repo, [id], {id: repos[what].history(id).stream.heads})
                    )
                else:
                    await take(repo, codes[what % len(codes)])
            # Going on from the last fold must give what reading everything afresh gives.
            assert state(repo, id) == state(fresh := restarted(repo), id)
            summed = attrgetter("in_line", "readable", "fact_types")
            assert summed(repo.history(id)) == summed(fresh.history(id))
        # No device meets more than its two neighbours, and every old code comes round again.
        random.shuffle(repos)
        chain = list(pairwise(repos))
        for giver, taker in chain + [(b, a) for a, b in reversed(chain)]:
            await show(giver, taker, id)
            with suppress(sync.BaseMissing):
                await take(taker, random.choice(codes))
        first, *others = (state(repo, id) for repo in [*repos, *map(restarted, repos)])
        assert all(other == first for other in others)
        assert all(confirmed <= repo.history(id).by_id.keys() for repo in repos)

    asyncio.run(run())
