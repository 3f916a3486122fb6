"""Undoing and redoing what other actions rest on."""

from contextlib import suppress
from random import Random

import pytest

from app.journal.action import Concern
from app.journal.vocabulary import Undone
from app.services import characters, corrections
from app.services.errors import Refusal
from rules.bapa import building, facts, points, prerequisites, wounds
from rules.bapa.house import House
from rules.bapa.sheet import Attribute, CharacterClass, Trait
from rules.core.errors import RuleError
from tests.app.services.play import buy, create, earn, hit, spend
from tests.fakes import new_repo, restarted, show

STRENGTH, DEXTERITY = Attribute.STRENGTH, Attribute.DEXTERITY
COOK, SCOUT = Trait("2", "Camp cook"), Trait("3", "Scout", True)


def heal(amount):
    return lambda sheet: wounds.heal(sheet, amount)


def revive(sheet):
    return wounds.revive(sheet, House())


def ease(sheet):
    return points.buy_down_fatigue(sheet, STRENGTH, House())


def sacrifice(trait):
    return lambda sheet: points.sacrifice(sheet, trait)


def learn(trait):
    return lambda sheet: building.set_trait(sheet, trait)


def forget(trait):
    return lambda sheet: building.remove_trait(sheet, trait)


def new_session(_):
    return facts.SessionBegan()


def become_rogue(_):
    return facts.ClassChanged(CharacterClass.ROGUE)


async def played(*rules):
    repo = new_repo(1)
    id = await create(repo)
    return repo, id, [await characters.act(repo, id, rule) for rule in rules]


def sheet(repo, id):
    return characters.get(repo, id).sheet


async def redo(repo, id, action_id, along=()):
    await corrections.undo(repo, id, repo.history(id).by_id[action_id].undone_by.id, along)


SEASONED = [earn(20), buy(STRENGTH), buy(STRENGTH), buy(DEXTERITY)]
# What was played, the position of the action to undo, and of those that rest on it.
RESTING = {
    "a raise on a raise": ([earn(9), buy(STRENGTH), buy(STRENGTH)], 1, [2]),
    "a spend on an award": ([earn(3), spend(2), earn(2), spend(2)], 0, [1]),
    "a Trait on a level": ([*SEASONED, learn(SCOUT), sacrifice(SCOUT)], 3, [4, 5]),
    "a Trait on a freed slot": ([forget(COOK), learn(SCOUT)], 0, [1]),
    "a discount on a class": ([earn(1), become_rogue, buy(DEXTERITY)], 1, [2]),
    "a revival on a fall": ([hit(5), revive], 0, [1]),
    "healing on a revival": ([hit(5), revive, heal(2)], 1, [2]),
    "a raise on a revival": ([earn(2), hit(5), revive, buy(STRENGTH)], 2, [3]),
    "buying down on fatigue": ([earn(2), hit(1), ease, ease], 1, [2, 3]),
    "one step down on another": ([earn(2), hit(1), ease, ease], 2, [3]),
    "a sacrifice on a session": ([sacrifice(COOK), new_session, sacrifice(COOK)], 1, [2]),
    "a removal on a session": ([sacrifice(COOK), new_session, forget(COOK)], 1, [2]),
}


@pytest.mark.parametrize(("rules", "undone", "resting"), RESTING.values(), ids=RESTING)
async def test_what_rests_on_an_action_goes_with_it_after_asking(rules, undone, resting):
    repo, id, actions = await played(*rules)
    before, saves = sheet(repo, id), repo.saves
    with pytest.raises(corrections.HasDependents) as asked:
        await corrections.undo(repo, id, actions[undone])
    assert [each.action.id for each in asked.value.later] == [actions[n] for n in resting]
    assert (sheet(repo, id), repo.saves) == (before, saves)

    await corrections.undo(repo, id, actions[undone], asked.value.later)
    never = await played(*(rule for n, rule in enumerate(rules) if n not in (undone, *resting)))
    assert sheet(repo, id) == sheet(*never[:2])
    assert not characters.get(repo, id).flags

    with pytest.raises(Refusal, match="cannot come back"):
        await redo(repo, id, actions[resting[0]])
    for position in (undone, *resting):
        await redo(repo, id, actions[position])
    assert sheet(repo, id) == before


async def test_an_old_action_that_nothing_rests_on_goes_alone():
    repo, id, actions = await played(earn(2), earn(2), hit(1), hit(2), buy(STRENGTH), heal(2))
    await corrections.undo(repo, id, actions[0])
    await corrections.undo(repo, id, actions[2])
    assert (sheet(repo, id).points, sheet(repo, id).hit_points) == (0, 6)


async def test_a_redo_asks_before_it_takes_points_that_were_spent_again():
    repo, id, (_, first) = await played(earn(2), buy(STRENGTH))
    await corrections.undo(repo, id, first)
    second = await characters.act(repo, id, buy(DEXTERITY))
    with pytest.raises(corrections.HasDependents) as asked:
        await redo(repo, id, first)
    assert [each.action.id for each in asked.value.later] == [second]
    await redo(repo, id, first, asked.value.later)
    assert (sheet(repo, id).attributes, sheet(repo, id).points) == ((3, 1, 1, 1), 0)


async def test_an_undo_follows_an_action_into_every_stream_that_it_touched():
    repo, ann, (award,) = await played(earn(2))
    bo = await create(repo, "Bo")
    async with repo.transaction() as transaction:
        transaction.write_all({ann: [facts.Points(-2, "Gift")], bo: [facts.Points(2, "Gift")]})
    await characters.act(repo, bo, buy(STRENGTH))
    with pytest.raises(corrections.HasDependents) as asked:
        await corrections.undo(repo, ann, award)
    assert [each.headline for each in asked.value.later] == ["−2 CP: Gift", "Strength raised to 3"]
    await corrections.undo(repo, ann, award, asked.value.later)
    assert (sheet(repo, ann).points, sheet(repo, bo).points) == (0, 0)
    assert sheet(repo, bo).attributes == (2, 1, 1, 1)


async def apart(before, mine, theirs):
    """Two phones with one character each do something, and then merge."""
    one, id, actions = await played(*before)
    two = new_repo(2)
    await show(one, two, id)
    for repo, step in ((one, mine), (two, theirs)):
        if isinstance(step, int):
            await corrections.undo(repo, id, actions[step])
        else:
            await characters.act(repo, id, step)
    await show(two, one, id)
    await show(one, two, id)
    return one, two, id, actions


async def test_what_two_phones_both_undid_comes_back_with_one_redo():
    one, two, id, (wound,) = await apart([hit(2)], 0, 0)
    await redo(one, id, wound)
    await show(one, two, id)
    assert sheet(one, id).hit_points == sheet(two, id).hit_points == 3
    await corrections.undo(two, id, wound)
    assert sheet(two, id).hit_points == 5


async def test_a_raise_does_not_stand_a_character_up():
    repo, id, _ = await played(earn(2), hit(5))
    with pytest.raises(RuleError, match="must be revived first"):
        await characters.act(repo, id, buy(STRENGTH))


async def test_a_sacrificed_trait_keeps_its_slot_until_the_next_session():
    repo, id, _ = await played(sacrifice(COOK))
    with pytest.raises(RuleError, match="keeps its slot"):
        await characters.act(repo, id, forget(COOK))
    await characters.act(repo, id, learn(Trait(COOK.id, "Chef")))
    assert [trait.name for trait in sheet(repo, id).usable_traits] == ["Shield wall"]


# What both phones hold, what each then does (a number undoes that action), and the flag's reason.
MERGES = {
    "fatigue bought down twice": ([earn(2), hit(1)], ease, ease, "not there to buy down"),
    "a raise on an undone raise": ([earn(9), buy(STRENGTH)], 1, buy(STRENGTH), "needs Strength 3"),
    "a Trait on an undone level": (SEASONED, 3, learn(SCOUT), "slot is full"),
    "one Trait sacrificed twice": ([], sacrifice(COOK), sacrifice(COOK), "is sacrificed"),
    "healing on an undone revival": ([hit(5), revive], 1, heal(2), "revived first"),
    "a discount on an undone class": ([earn(1), become_rogue], 1, buy(DEXTERITY), "another class"),
}


@pytest.mark.parametrize(("before", "mine", "theirs", "reason"), MERGES.values(), ids=MERGES)
async def test_what_a_merge_leaves_with_nothing_to_rest_on_is_flagged(before, mine, theirs, reason):
    one, two, id, _ = await apart(before, mine, theirs)
    (flag,) = characters.get(one, id).flags
    assert (flag.concern, flag.id) == (Concern.UNSUPPORTED, characters.get(two, id).flags[0].id)
    assert reason in flag.reason
    await corrections.undo(one, id, flag.actions[0].id)
    assert not characters.get(one, id).flags


async def test_undoing_a_second_payment_for_one_step_gives_its_point_back():
    one, _, id, _ = await apart([earn(2), hit(1)], ease, ease)
    await corrections.undo(one, id, characters.get(one, id).flags[0].actions[0].id)
    assert (sheet(one, id).points, sheet(one, id).fatigue.minor) == (1, (STRENGTH,))


@pytest.mark.parametrize(
    ("before", "step"), [([hit(5)], revive), ([hit(2)], heal(2)), ([], forget(COOK))]
)
async def test_the_same_free_step_on_two_phones_needs_no_flag(before, step):
    one, _, id, _ = await apart(before, step, step)
    assert not characters.get(one, id).flags


async def test_a_raise_whose_step_an_older_app_undid_keeps_its_sheet_and_is_flagged():
    repo, id, (_, first, _) = await played(earn(5), buy(STRENGTH), buy(STRENGTH))
    await characters.act(repo, id, lambda _: Undone(first))
    (flag,) = characters.get(repo, id).flags
    assert (sheet(repo, id).attributes, sheet(repo, id).points) == ((3, 1, 1, 1), 2)
    await corrections.settle(repo, id, flag)
    await characters.act(repo, id, earn(1))
    assert not characters.get(repo, id).flags


@pytest.mark.parametrize("seed", range(8))
async def test_no_run_of_steps_undos_and_redos_on_one_phone_breaks_a_rule(seed):
    random = Random(seed)
    steps = [earn(4), spend(1), hit(3), heal(2), revive, ease, new_session, become_rogue]
    steps += [*map(buy, Attribute)]
    steps += [step(trait) for step in (learn, forget, sacrifice) for trait in (COOK, SCOUT)]
    repo, id, actions = await played(earn(9))
    for _ in range(120):
        with suppress(RuleError, Refusal):
            if random.random() < 0.7:
                actions.append(await characters.act(repo, id, random.choice(steps)))
                continue
            action = repo.history(id).by_id[random.choice(actions)]
            target = (action.undone_by or action).id
            try:
                await corrections.undo(repo, id, target)
            except corrections.HasDependents as asked:
                await corrections.undo(repo, id, target, asked.later)
            assert repo.history(id).by_id[action.id].counts != action.counts
        character = characters.get(repo, id)
        replayed = character.start
        for action in character.counted:
            replayed, lacking = prerequisites.step(replayed, action.facts)
            assert not lacking
        assert replayed == character.sheet


@pytest.mark.parametrize("seed", range(4))
async def test_a_sheet_that_is_folded_a_step_at_a_time_is_the_one_that_a_restart_folds(seed):
    def told(repo):
        character = characters.get(repo, id)
        return character.sheet, [flag.id for flag in character.flags]

    luck, phones = Random(seed), [new_repo(1), new_repo(2)]
    id = await create(phones[0], "Brannoc")
    await show(*phones, id)
    for _ in range(60):
        repo, other = luck.sample(phones, 2)
        with suppress(Refusal, RuleError):
            action = await characters.act(repo, id, luck.choice([hit(1), earn(2), spend(3)]))
            assert told(repo) == told(restarted(repo))
            if luck.random() < 0.7:
                older = luck.choice(repo.history(id).actions[1:]).id
                await corrections.undo(repo, id, luck.choice([action, action, older]))
        assert told(repo) == told(restarted(repo))
        if luck.random() < 0.2:
            await show(repo, other, id)
