"""Several devices used at random. See monkey.py for what is checked."""

import pytest

from tests.app.services.event import world
from tests.fakes import show
from tests.ui.bapa.table import character, new_fight, recruit
from tests.ui.monkey import HOME, play_together, seeds

FAVOUR = ("Accept", "Apply", "Undo", "Redo", "History", "Log", "Save", "Raise", "Settle")
BACK_UP = (HOME, "Settings", "Back up to a file")


def undo(*opening):
    return (HOME, *opening, "Undo: ")


@pytest.mark.parametrize("seed", seeds(1, 2))
async def test_friends_share_a_character(hand, seed):
    friends = hand(), hand(), hand(tablet=True)
    await friends[0].tap("Try a sample character")

    def wren(friend, *then):
        return friend, HOME, *["Other people's"] * (friend is not friends[0]), "Wren", *then

    def share(ann, bob, cat):
        shows = wren(ann, "Show code")
        return shows, (bob, HOME, ann, "Accept"), (cat, HOME, ann, "Accept")

    def hit(ann, *_):
        return [wren(ann, "Take a hit", "Damage 2", "Apply hit")]

    def both_undo(ann, bob, _):
        return wren(ann, "History", "Undo: "), wren(bob, "History", "Undo: ")

    def both_raise(*friends):
        return [wren(each, "Willpower", "Raise to") for each in friends[:2]]

    def redo(ann, *_):
        return [wren(ann, "History", "Redo: ")]

    def back_up(ann, *_):
        return [(ann, *BACK_UP)]

    def wander(ann, *_):
        return [(ann, HOME)]

    jobs = (hit, share, both_undo, both_raise, redo, back_up, wander)
    done = await play_together([friends], seed, jobs, 30, FAVOUR)
    assert all(done[each] for each in ("Undone", "Redone", "Saved", "double taps"))


@pytest.mark.parametrize("seed", seeds(1))
async def test_rivals_test_and_fight_each_other(hand, seed):
    names, referee = {hand(): "Ada", hand(): "Bea"}, hand(tablet=True)
    for phone, name in names.items():
        await show(phone.repo, referee.repo, await character(phone, name, (2, 2, 5, 5), points=6))
    await new_fight(referee)
    await recruit(referee, "Ada", "Side A")
    await recruit(referee, "Bea", "Side B")
    await referee.tap("Begin", "Ada")
    blow = ("Attack ", "Won", "Won", "Won", "Stop here", "Apply")

    def challenge(ann, bob, _):
        return (
            (ann, HOME, names[ann], "Test", "Melee", "Show a challenge"),
            (bob, HOME, ann, "Lost", "Lost", "Lost", "Stop here", "Apply and show"),
            (ann, "Scan the result", bob, "Accept"),
        )

    def strike(*_):
        return [(referee, HOME, "Fight 1", *blow)]

    def hand_over(ann, *_):
        return (referee, HOME, "Fight 1", "Fight menu", "Show code"), (ann, HOME, referee, "Accept")

    def strike_and_hand_back(ann, *_):
        return (
            (ann, HOME, "Fight 1", *blow, "Fight menu", "Show code"),
            (referee, HOME, ann, "Accept"),
        )

    def undo_on_a_sheet(ann, *_):
        return [(ann, *undo(f"{names[ann]}\n", "History"))]

    def undo_in_the_log(*_):
        return [(referee, *undo("Fight 1", "Fight menu", "Log"))]

    def show_the_referee(ann, *_):
        return (ann, HOME, f"{names[ann]}\n", "Show code"), (referee, HOME, ann, "Accept")

    jobs = (
        *(challenge, strike, hand_over, strike_and_hand_back),
        *(undo_on_a_sheet, undo_in_the_log, show_the_referee),
    )
    done = await play_together([list(names), [referee]], seed, jobs, 25, FAVOUR)
    assert all(done[each] for each in ("Undone", "scans", "double taps"))


@pytest.mark.parametrize("seed", seeds(1, 2))
async def test_staff_and_players_at_an_event(hand, seed):
    boss = await world.organiser(11)
    staff = hand(boss.repo, tablet=True), hand((await world.enrolled(boss, 12, "Desk")).repo)
    grim, vex = [hand((await world.player(boss, *each))[0]) for each in ((13, "Grim"), (14, "Vex"))]
    names = {grim: "Grim", vex: "Vex"}

    def visit(ann, desk, station, *taps):
        return (
            (ann, HOME, f"{names[ann]}\n", "Show code"),
            (desk, HOME, "Thornwood\n", *station, ann, *taps),
            (ann, "Scan theirs", desk, *["Accept"] * ("Desk" in station)),
        )

    def check_in(ann, _, desk, __):
        return visit(ann, desk, ["Desk"], "Approve")

    def check_in_twice(ann, _, *desks):
        """The phone hears from neither desk."""
        return [turn for desk in desks for turn in visit(ann, desk, ["Desk"], "Approve")[:2]]

    def award(ann, _, desk, __):
        return visit(ann, desk, ["Referee"], "Award 2 CP", "Costume")

    def wound(ann, _, desk, __):
        return visit(ann, desk, ["Referee"], "Wound", "Apply hit", "Show result")

    def broadcast(ann, _, desk, __):
        offer = (desk, HOME, "Thornwood\n", "Broadcast", "Points for all", "Costume")
        return offer, (ann, HOME, desk, "Accept")

    def undo_on_the_sheet(ann, *_):
        return [(ann, *undo(f"{names[ann]}\n", "History"))]

    def check_out(ann, _, desk, __):
        station, taps = ["Desk", "Check out instead"], ("More Closing award", "Check out, ")
        shows, *rest = visit(ann, desk, station, *taps)
        return (*shows, "For the desk"), *rest

    def sync(_, __, one, other):
        return (
            (one, HOME, "Thornwood\n", "Sync with staff"),
            (other, HOME, one),
            (one, other),
            (other, one),
        )

    def undo_at_the_desk(_, __, desk, ___):
        return [(desk, HOME, "Thornwood\n", "People", "Zoë Müller", "Undo the check-")]

    def save_the_event(_, __, desk, ___):
        return [(desk, HOME, "Thornwood\n", "Sync with staff", "Save the whole event")]

    jobs = (
        *(check_in_twice, sync, undo_at_the_desk, check_in, wound, award, broadcast),
        *(undo_on_the_sheet, check_out, save_the_event),
    )
    done = await play_together([(grim, vex), staff], seed, jobs, 30, FAVOUR)
    assert all(done[each] for each in ("Undone", "Saved", "scans", "double taps"))
