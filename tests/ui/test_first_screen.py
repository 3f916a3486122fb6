"""What the first screen offers, to a new user and after that."""

import pytest

from app.services import new_characters
from tests.app.services.event import world
from tests.fakes import new_repo, show
from tests.ui.bapa.table import character

WAYS = ("Join an event", "Run an event", "Resolve a fight")


def order(phone, *lines):
    phone.see(*lines)
    return sorted(lines, key=phone.text().splitlines().index) == list(lines)


@pytest.mark.parametrize(
    ("choice", "then"),
    [
        ("Play", "Who are you?"),
        ("Join an event", "Point the camera at the event's code, on its poster or in a message."),
        ("Run an event", "Create an event"),
        ("Resolve a fight", "Alma Mater"),
        ("New character", "Who are you?"),
        ("Try a sample character", "Hit Points 5 of 5"),
        ("Scan", "Point the camera at any Tabard code."),
    ],
)
async def test_a_new_user_is_one_tap_from_what_they_came_for(hand, choice, then):
    ann = hand()
    ann.see("What are you here for?")
    await ann.tap(choice)
    ann.see(then)


async def test_a_players_own_character_leads_and_other_peoples_are_kept_apart(hand):
    ann, bob = hand(), hand()
    await character(ann, "Ada")
    await ann.tap("Back")
    await show(bob.repo, ann.repo, await character(bob, "Bea"))
    assert order(ann, "Your character", "Ada", "Other people's characters", *WAYS, "Scan")
    ann.not_see("Bea")
    ann.not_see("What are you here for?")
    await ann.tap("Other people's characters")
    ann.not_see("Ada")
    await ann.tap("Bea")
    ann.see("Show code")


async def test_staff_see_their_role_first_and_no_sample(hand):
    boss = await world.organiser(11)
    referee = hand((await world.enrolled(boss, 12, "Gate")).repo)
    await character(referee, "Ada")
    await referee.tap("Back")
    assert order(referee, "Your role", "Thornwood", "Gate", "Ada", *WAYS, "New character", "Scan")
    referee.not_see("sample")


async def test_the_game_last_chosen_is_one_tap_away_after_a_restart(hand):
    ann = hand()
    await ann.tap("Resolve a fight", "Anime WarZ", "Back", "Resolve a fight", "Alma Mater")
    ann.restart()
    ann.not_see("Anime WarZ")
    await ann.tap("Alma Mater")
    ann.see("New fight")


async def test_a_long_list_is_paged_and_searched_despite_accents_and_typos(hand):
    ann, elsewhere = hand(), hand()
    await show(elsewhere.repo, ann.repo, await character(elsewhere, "Zoë Müller"))
    for seed in range(50, 70):
        await show(repo := new_repo(seed), ann.repo, await new_characters.sample(repo))
    await ann.tap("Other people's characters")
    assert ann.text().count("Novice") == 15
    await ann.tap("Show more (6)")
    assert ann.text().count("Novice") == 21
    ann.fill("Search by name", "MULER zoe")
    ann.see("Zoë Müller")
    ann.not_see("Wren")
    ann.fill("Search by name", "Quentin")
    ann.see("Nobody by that name.")
