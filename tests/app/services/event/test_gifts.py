"""Staff giving things, coin and conditions."""

from app.codes.frames import fits
from app.journal.parcel import pack
from app.services import characters, sealed_texts
from app.services.event import catalogue, grants
from app.services.event.gift import Gift
from app.services.event.library_records import CatalogueEntry
from rules.core.things import Condition, Lasts, Lot, Thing, currency
from tests.app.services.event.world import body, check_in, enrolled, organiser, player, sheet

GOLD = currency("Gold")
SECRET = "It opens the crypt under the chapel."
KEY = Thing("k1", "Iron key", text="Cold, and very old.", has_secret=True)
POISONED = Condition("Poisoned", (("All tests", -1),), Lasts.MINUTES, 10)


async def takes(repo, offer):
    read = grants.read_squeezed(repo, body(offer.payload()))
    await grants.take(repo, read, [(each.id, 0) for each in grants.candidates(repo, read)])
    return read


def held(repo, id):
    return {each.thing.name: each.amount for each in sheet(repo, id).possessions.values()}


def secret(repo, id, thing=KEY):
    return sealed_texts.opened(characters.get(repo, id).history, repo.keys, thing.mark)


async def test_a_crowd_takes_a_gift_once_and_its_secret_stays_out_of_their_histories():
    boss = await organiser(roster=None)
    await catalogue.save(boss, CatalogueEntry(KEY.id, KEY, SECRET))
    referee = await enrolled(boss, 2, "Referee 1")
    repo, id = await player(boss, 3)
    lots = (Lot(GOLD, 5), Lot(KEY))
    await grants.announce(referee, Gift(lots, secrets=catalogue.secrets(referee, lots)))
    ((_, offer),) = grants.announced(referee)
    for _ in range(2):
        await takes(repo, offer)
    assert held(repo, id) == {"Gold": 5, "Iron key": 1}
    assert secret(repo, id) == SECRET
    assert SECRET not in repr(pack(repo.stream(id))) and fits(offer.payload())


async def test_a_party_gift_shows_its_secret_to_nobody_else():
    boss = await organiser(roster=None)
    (repo, id), (bystander, _) = await player(boss, 3), await player(boss, 4, "Vex")
    await check_in(boss, repo, id)
    offer = await grants.award_party(boss, Gift((Lot(KEY),), secrets={KEY.mark: SECRET}), [id])
    assert SECRET not in repr(await takes(bystander, offer))
    await takes(repo, offer)
    assert (held(repo, id), secret(repo, id)) == ({"Iron key": 1}, SECRET)


async def test_a_condition_in_a_gift_is_timed_from_its_taking():
    boss = await organiser(roster=None)
    repo, id = await player(boss, 3)
    offer = await grants.announce(boss, Gift(conditions=(POISONED,)))
    repo.now.now += 3600
    await takes(repo, offer)
    (effect,) = sheet(repo, id).effects
    assert effect.expiry.at == int(repo.now()) + 600
    await takes(repo, await grants.announce(boss, Gift(cures=("Poisoned",))))
    assert sheet(repo, id).effects == ()
