"""Deals between phones, through the payloads that their screens would show."""

from dataclasses import dataclass

from app.services import backup, characters, payloads, sealed_texts
from app.services.event import refereeing, visits
from app.services.event.things import deal_completion
from app.services.payloads import CodeKind
from app.services.repository import Repository
from app.services.things import deal_codes, dealing, pending_deals
from rules.bapa.facts import Hit
from rules.core.possessions import Gained
from tests.app.services.event import world
from tests.app.services.event.world import body
from tests.app.services.things.props import has, lots
from tests.fakes import new_repo


@dataclass
class Trader:
    repo: Repository
    id: bytes

    def __iter__(self):
        return iter((self.repo, self.id))

    @property
    def character(self):
        return characters.get(self.repo, self.id)

    @property
    def pending(self):
        return pending_deals.pending(self.repo, self.character)

    def has(self, *things):
        return [has(self.repo, self.id, thing) for thing in things]

    async def hides(self, thing, text):
        sealed = sealed_texts.seal(self.character.history, thing.mark, text)
        await characters.act(*self, lambda _: sealed)

    def reads(self, thing):
        return sealed_texts.opened(self.character.history, self.repo.keys, thing.mark)

    def at(self, staff):
        """That device's copy."""
        return Trader(staff.repo, self.id)

    async def offers(self, *gives, wants=(), loot=False):
        offer = await dealing.offer(self.repo, self.id, lots(*gives), wants, loot)
        return dealing.offer_code(self.repo, offer)

    async def accepts(self, code, *gives, whole=True):
        offer, texts = deal_codes.read_offer(self.repo, body(code))
        deal = await dealing.accept(self.repo, self.id, offer, lots(*gives), texts)
        return dealing.acceptance_code(deal, whole)

    async def completes(self, code):
        kind, content = payloads.opened(code)
        deal = dealing.read_acceptance(self.repo, content)
        await dealing.complete(self.repo, deal, kind is CodeKind.COMPLETED_DEAL)

    async def visits(self, staff):
        """With its history, and it takes the answer."""
        visit = await world.scan(staff, *self)
        await world.take_code(self.repo, visits.return_code(staff, visit))
        return visit

    async def restored(self, saved, seed):
        repo = new_repo(seed)
        await backup.restore(repo, backup.read(repo, body(saved)))
        return Trader(repo, self.id)


async def trader(staff, seed, name, *things):
    """Checked in, and given these by staff."""
    made = Trader(*await world.player(staff, seed, name))
    await world.check_in(staff, *made)
    if things:
        await refereeing.act(staff, made.id, lambda _: Gained(lots(*things)))
        await made.visits(staff)
    return made


async def falls(repo, id):
    await characters.act(repo, id, lambda sheet: Hit(sheet.hit_points, sheet.hit_points))


def deal_in(staff, code):
    return deal_codes.read_deal(staff.repo, body(code))


async def show_staff(staff, code):
    deal = deal_in(staff, code)
    await deal_completion.shown(staff, deal)
    return deal
