"""Staff make tags, and players and staff scan them."""

import re

import pytest

from app.codes.picture import svg
from app.codes.text import to_text
from app.services import new_characters
from app.services.event.things.tags import Taking
from tests.app.services.event import world
from tests.app.services.things.props import CROWN, POTION, SECRET, stock, tag_of
from tests.ui.event.steps import own, scans
from tests.ui.hand import counting
from tests.ui.monkey import HOME, play_together, seeds
from tests.ui.test_monkey import FAVOUR

TO_TAGS = re.compile("^Thornwood"), "Things and lore", "Tags"


@pytest.fixture
async def boss():
    boss = await world.organiser(roster=None)
    await stock(boss)
    return boss


@pytest.fixture
def desk(boss, hand):
    return hand(boss.repo, tablet=True)


@pytest.fixture
async def grim(boss, hand):
    grim = hand((await world.player(boss, 10))[0])
    await grim.tap("Grim")
    return grim


async def scans_tag(phone, tag):
    await phone.tap("Scan")
    await phone.sight(to_text(tag.payload()))


def printed(desk):
    page = desk.files.saved.popitem()[1].decode()
    return page, re.findall("<svg.*?</svg>", page)


async def test_a_single_tag_is_taken_in_one_tap_and_only_once(desk, grim):
    await desk.tap(*TO_TAGS, "Hollow Crown", "Next", "Show one")
    desk.not_see("Crown")
    await scans(grim, desk)
    grim.see(re.compile(r"^No\. \w{6} · For one taker$"), "Hollow Crown", "Cold to the touch.")
    grim.not_see(SECRET)
    with counting(grim) as effort:
        await grim.tap("Take it")
    assert effort.taps == 1
    grim.see("Things: 1 thing", re.compile("^Got Hollow Crown.* Keep the tag"))
    grim.restart()
    await scans(grim, desk)
    grim.see("Grim has taken this already.", "Done")


async def test_printing_again_makes_no_second_crown_but_more_coin(desk):
    await desk.tap(*TO_TAGS, "Hollow Crown", "Next", "Print")
    page, (picture,) = printed(desk)
    assert "Crown" not in page
    await desk.tap("Show one")
    assert picture == svg(to_text(desk.app.top.code.payload))
    await desk.tap("Done", "More Tags to print", "Print")
    desk.see("Hollow Crown is unique, so it goes on just one single tag.")
    await desk.tap("Back", "Tags", "Gold", "5", "Done", "Next", "Print what it is")
    await desk.tap("More Tags to print")
    for kind, different in (("Single", 4), ("One each", 1)):
        pictures = []
        for _ in range(2):
            await desk.tap(kind, "Print")
            page, more = printed(desk)
            pictures += more
        assert (page.count("5 Gold"), len(set(pictures))) == (2, different)


async def test_many_props_share_a_page_with_a_tag_each(desk):
    await desk.tap(*TO_TAGS, "Healing potion", "Hollow Crown", "Gold", "5", "Done", "Next")
    await desk.tap("A tag for each", "Print what it is", "More Tags of each")
    await desk.tap("One each", "Print 5 tags")
    desk.see("Hollow Crown is unique, so it goes on just one single tag.")
    await desk.tap("Single", "Print 5 tags")
    page, first = printed(desk)
    titles = re.findall("<h1.*?>(.*?)</h1>", page)
    assert titles == ["Healing potion"] * 2 + ["Hollow Crown"] + ["5 Gold"] * 2
    await desk.tap("Print 5 tags")
    assert (len(set(first)), set(first) & set(printed(desk)[1])) == (5, {first[2]})
    await desk.tap("All on one tag")
    desk.see("Hollow Crown is unique, and already went to a tag.")


async def test_back_from_the_tags_keeps_the_choice(desk):
    await desk.tap(*TO_TAGS, "Hollow Crown", "Next", "Back", "Healing potion", "Next")
    desk.see("Hollow Crown, Healing potion", "A tag for each")


async def test_a_tag_that_cannot_be_taken_still_shows_what_it_is(boss, grim, hand):
    await scans_tag(grim, await tag_of(boss, CROWN, taking=Taking.LOOK_ONLY))
    grim.see("Only to look at", "Cold to the touch.")
    assert grim.buttons() == ["Back", "Done"]
    await scans_tag(stranger := hand(), await tag_of(boss, POTION))
    stranger.see("Healing potion", re.compile("^None of your characters is at this tag's event"))


async def test_staff_see_the_secret_and_the_takers_behind_the_pin(boss, desk, grim):
    tag = await tag_of(boss, CROWN)
    await scans_tag(grim, tag)
    await grim.tap("Take it")
    await world.scan(boss, grim.repo, own(grim))
    await desk.tap(TO_TAGS[0], "Desk")
    await desk.sight(to_text(tag.payload()))
    desk.see(SECRET, "Known to have taken it: 1", "Grim")
    desk.restart()
    await scans_tag(desk, tag)
    desk.not_see(SECRET)
    await desk.tap(*world.PIN)
    desk.see(SECRET)


async def test_an_organiser_with_two_characters_plays_both_parts(boss, desk):
    await world.read_poster(boss.repo, boss)
    for name in ("Ash", "Birch"):
        await new_characters.create(boss.repo, "bapa", world.creation(name))
    tag = await tag_of(boss, CROWN)
    await desk.tap("Ash")
    await scans_tag(desk, tag)
    desk.not_see(SECRET)
    await desk.tap("Birch", "Take it")
    desk.see("Birch", "Things: 1 thing")
    desk.app.go_home()
    await scans_tag(desk, tag)
    await desk.tap("Ash")
    desk.see(SECRET, "Birch has taken this, and there is only one.")


@pytest.mark.parametrize("seed", seeds(1))
async def test_a_monkey_makes_and_takes_tags(desk, grim, seed):
    def makes(*taps):
        return desk, HOME, "Thornwood\n", *TO_TAGS[1:], "Healing potion", "Next", *taps

    def finds(*_):
        return [makes("Show one"), (grim, HOME, "Grim", "Scan", desk, "Take it")]

    def prints(*_):
        return [makes("Look only", "Print")]

    avoid = ("Erase", "Remove", "Revoke", "Delete")
    done = await play_together([(desk,), (grim,)], seed, (finds, prints), 12, FAVOUR, avoid)
    assert done["Got"]
