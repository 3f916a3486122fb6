"""How a unique thing got to where it is, by the histories on this device."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from app.journal.action import Action
from app.services import characters
from app.services.character import Character
from app.services.event.audit import accounts
from app.services.event.audit.books import books_of
from app.services.event.staff import Staff
from app.services.event.things import tags
from app.services.thing_facts import deals
from app.services.thing_facts.deals import Deal
from app.services.thing_facts.gift import SingleTag
from rules.core.possessions import Gained, Lost


@dataclass(eq=False)
class Step:
    words: str
    time: int  # by its writer's clock. 0 if a card stands in for it
    giver: bytes = b""  # none where it enters the game
    taker: bytes = b""  # none where it leaves
    gap: str = ""  # what the histories here do not show of how it came to this
    next: list["Step"] = field(default_factory=list)  # more than one is a fork


def trail(staff: Staff, thing_id: str) -> list[Step]:
    """The first step of each thread, the oldest first."""
    steps: dict[tuple[bytes, bytes], Step] = {}
    before: dict[Step, Step] = {}
    for id in sorted(holder.id for holder, _ in books_of(staff).lines(thing_id)):
        had: list[Step] = []  # how this character came by each that it holds, or by its last
        last = None
        for key, found in _steps(staff, characters.get(staff.repo, id), thing_id):
            step = steps.setdefault(key, found)
            if step.taker == id:
                had.append(step)
            elif last := had.pop(0) if had else last:
                before[step] = last
    ordered = sorted(steps.values(), key=lambda step: step.time)
    firsts = []
    for step in ordered:
        # The giver's history may not be here, or may not know of this step.
        got = (each for each in reversed(ordered) if each.taker == step.giver and step.giver)
        earlier = (each for each in got if each.time <= step.time and not _is_in(step, each))
        parent = before.get(step) or next(earlier, None)
        if parent and not _is_in(step, parent):
            parent.next.append(step)
            step.gap = ""
        else:
            firsts.append(step)
    return firsts


def walk(first: Step) -> Iterator[Step]:
    waiting = [first]
    while waiting:
        yield (step := waiting.pop())
        waiting += reversed(step.next)


def _is_in(thread: Step, step: Step) -> bool:
    return step in walk(thread)


def _steps(
    staff: Staff, character: Character, thing_id: str
) -> Iterator[tuple[tuple[bytes, bytes], Step]]:
    """Each with a key, which is the same in both histories of a deal."""
    id, name = character.id, character.sheet.name
    if any(held.thing.id == thing_id for held in character.start.possessions.values()):
        yield (b"", id), Step(f"On {name}'s printed card", 0, taker=id, gap=_not_here(name))
    for action in character.counted:
        time = action.entry.record.time
        for fact in () if deals.is_offer(action) else action.facts:
            if not isinstance(fact, Gained | Lost) or all(
                e.thing.id != thing_id for e in fact.lots
            ):
                continue
            if deal := accounts.deal_in(character.history, action):
                step = _dealt(deal, id, gave=isinstance(fact, Lost))
            elif isinstance(fact, Gained):
                step = Step(_issued(staff, action, fact, name), time, taker=id)
            elif signer := _signer(action):
                step = Step(f"{signer} took it from {name}", time, id, gap=_not_here(name))
            else:
                step = Step(f"{name} {fact.verb.lower()} it", time, id, gap=_not_here(name))
            yield (action.id, step.taker or step.giver), step


def _signer(action: Action) -> str:
    if action.role:
        return action.role.name
    return f"{action.revoked.name}, which is revoked," if action.revoked else ""


def _not_here(name: str) -> str:
    return f"No history here shows how {name} got it"


def _dealt(deal: Deal, character_id: bytes, gave: bool) -> Step:
    offers = deal.offerer.character == character_id
    giver, taker = deal.sides if offers == gave else deal.sides[::-1]
    if deal.offer.terms.is_loot:
        words = f"{taker.name} looted it from {giver.name}"
    else:
        words = f"{giver.name} {'traded' if taker.gives else 'gave'} it to {taker.name}"
    crew = f"{giver.name} is a monster, whose history stays on the crew's phone"
    gap = crew if giver.party.monster else _not_here(giver.name)
    return Step(words, deal.offer.terms.time, giver.character, taker.character, gap)


def _issued(staff: Staff, action: Action, fact: Gained, name: str) -> str:
    if action.role is None and action.revoked:
        return f"{_signer(action)} gave it to {name}"
    if action.role is None or fact not in action.vouched:
        return f"{name}'s own phone wrote that they got it"
    role, event = action.role.name, action.role.event
    if event != staff.event_id:
        role += f" of {staff.event.trusted.get(event, ['an event that is not trusted here'])[0]}"
    if SingleTag() in action.vouched:
        return f"{name} took it from tag {tags.number(action.id)}, made by {role}"
    return f"{role} gave it to {name}"
