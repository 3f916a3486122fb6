"""Ways to copy a thing. Each gives the ids of actions, one of which a flag must point to."""

from msgspec.structs import replace

from app.journal.documents import sign
from app.journal.vocabulary import Undone
from app.services import backup, characters, payloads
from app.services.event import visits
from app.services.event.things import giving, tags
from app.services.thing_facts import deals
from app.services.things import deal_codes, dealing, using
from rules.bapa.facts import Hit
from rules.core.conditions import Afflicted
from rules.core.possessions import AbilityUsed, Gained
from rules.core.things import Condition, Lot
from rules.core.using import drop
from tests.app.services.event import world
from tests.app.services.things.market import Trader
from tests.app.services.things.props import BLESS, lots, scanned
from tests.fakes import CRYPTO

INVISIBLE = Condition("Invisible")


async def given(staff, who, *things):
    visit = await world.scan(staff, *who)
    action = await giving.to_one(staff, who.id, lots(*things))
    await world.take_code(who.repo, visits.return_code(staff, visit))
    return action


def id_of(who, acceptance):
    return deal_codes.read_deal(who.repo, world.body(acceptance)).id


async def hands(giver, taker, *things):
    acceptance = await taker.accepts(await giver.offers(*things))
    await giver.completes(acceptance)
    return id_of(taker, acceptance)


async def takes(who, tag):
    await tags.take(who.repo, scanned(who.repo, tag), who.id)
    return tag.offer.grant.id


async def shows_use(user, thing):
    return using.code(user.repo, await using.on_another(user.repo, user.id, thing))


async def is_served(target, code):
    """Someone who is not hurt is hurt first, so that a potion does something."""
    shown = using.read(target.repo, payloads.opened(code)[1])
    if shown.use.thing.heals and not target.character.sheet.damage:
        await characters.act(*target, lambda _: Hit(1, 1))
    return await using.take(target.repo, shown, target.id)


async def goes_back(who, saved):
    """The player carries on from a backup, and the old phone is never seen again."""
    who.repo = (await who.restored(saved, who.repo.random.getrandbits(32))).repo


async def gives_again_from_a_backup(cheat, one, other, lot):
    saved = backup.make(cheat.repo)
    first = await hands(cheat, one, lot)
    await goes_back(cheat, saved)
    return {first, await hands(cheat, other, lot)}


async def gives_from_two_phones(staff, cheat, one, other, lot, spare):
    await cheat.visits(staff)
    await world.restore(staff, cheat.id, spare)
    await cheat.visits(staff)
    return {await hands(Trader(spare, cheat.id), one, lot), await hands(cheat, other, lot)}


async def withdraws_what_was_accepted(cheat, taker, lot):
    code = await cheat.offers(lot)
    acceptance = await taker.accepts(code)
    await dealing.withdraw(cheat.repo, deal_codes.read_offer(cheat.repo, world.body(code))[0])
    return {id_of(taker, acceptance), await characters.act(*cheat, lambda s: drop(s, lot))}


async def accepts_anothers_offer(cheat, giver, taker, lot):
    code = await giver.offers(lot)
    await giver.completes(await taker.accepts(code))
    return {id_of(cheat, await cheat.accepts(code))}


async def hides_a_use(cheat, target, thing):
    saved = backup.make(cheat.repo)
    action = await is_served(target, await shows_use(cheat, thing))
    await goes_back(cheat, saved)
    return {action}


async def undoes_a_use(cheat, target, thing):
    action = await is_served(target, await shows_use(cheat, thing))
    return {await characters.act(*cheat, lambda _: Undone(action))}


async def shares_a_use(cheat, user, target, thing):
    code = await shows_use(user, thing)
    return {await is_served(target, code), await is_served(cheat, code)}


async def writes_a_gain(cheat, lot):
    return {await characters.act(*cheat, lambda _: Gained((lot,), "from Referee 1"))}


async def blesses_themselves(cheat):
    return {await characters.act(*cheat, lambda _: Afflicted(INVISIBLE))}


async def overuses(cheat):
    used = AbilityUsed(BLESS.mark, BLESS.name)
    return {await characters.act(*cheat, lambda _: used) for _ in range(BLESS.uses + 1)}


def made_up_offer(taker, lot, name, founder=None, monster="", life=0, event=None):
    """Signed by a key that no phone has."""
    party = deals.Party(founder, name, 1, b"", monster, life)
    mark = (event or taker.character.event_id)[:4]
    terms = deals.Terms(party, "bapa", mark, int(taker.repo.now()), b"", (lot,))
    signed = sign(terms, taker.repo.random.randbytes(32), CRYPTO)
    return deal_codes.for_offer(deals.Offer(signed, terms), {})


async def invents_a_giver(cheat, lot, name="Nobody", **party):
    return {id_of(cheat, await cheat.accepts(made_up_offer(cheat, lot, name, **party)))}


async def signs_as(cheat, victim, lot):
    founder = victim.character.history.stream.founder
    return await invents_a_giver(cheat, lot, victim.character.sheet.name, founder=founder)


async def loots_too_much(cheat, lot, monster="ghoul"):
    return await invents_a_giver(cheat, lot, monster.title(), monster=monster, life=1)


def sharpened(thing):
    return Lot(replace(thing, damage=9))
