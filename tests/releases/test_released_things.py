"""Tags and things that are used, where a phone still has the last release."""

import re

from app.codes.text import to_text
from app.services import characters
from app.services.event.things import tags
from app.services.things import using
from app.ui import destinations as to
from rules.core.things import Thing
from tests.app.services.event import world
from tests.app.services.things.props import VENOM, has, tag_of
from tests.fakes import new_repo
from tests.releases.test_released import reads, sends


async def test_it_asks_for_an_update_and_passes_the_history_on_whole(old, hand):
    boss = await world.organiser(roster=None)
    repo, id = await world.player(boss, 10)
    tag = await tag_of(boss, VENOM, key := Thing("k", "Key"))
    await tags.take(repo, tag, id)
    use = using.code(repo, await using.on_another(repo, id, VENOM))
    ann, grim, cat = old(), hand(repo), hand(new_repo(30))
    for payload in (tag.payload(), use):
        await ann.tap("Scan")
        await ann.sight(to_text(payload))
        ann.see(re.compile("newer"))
        await ann.tap("Back")
    await grim.tap("Grim")
    grim.app.open(to.StreamsCode([id], "Grim"))
    await ann.tap("Scan")
    await reads(ann, grim, "Accept")
    await sends(ann, cat)
    await cat.tap("Accept")
    assert (has(cat.repo, id, key), has(cat.repo, id, VENOM)) == (1, 0)
    assert not characters.get(cat.repo, id).flags
