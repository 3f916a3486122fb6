"""Putting a test, or a fight's move, on the stored characters that it concerns."""

from collections.abc import Sequence

from app.journal.vocabulary import Witnessed
from app.services.bapa import challenges
from app.services.bapa.drafts import Draft, new_id
from app.services.character import Character
from app.services.errors import Refusal
from app.services.fights import FightRule, Outcome
from app.services.repository import Repository
from rules.bapa.challenge import Result
from rules.bapa.combat import GAME, count_round
from rules.bapa.facts import Noted
from rules.bapa.log import Did, Verb
from rules.bapa.opposed import Test
from rules.bapa.outcome import charges
from rules.bapa.sheet import Sheet
from rules.bapa.state import Fight, Stats, Table, charges_to
from rules.bapa.throws import SEATS, Throw
from rules.core.dice import Dice
from rules.core.fact import Fact
from rules.core.log import Line


def _own_sides(repo: Repository, draft: Draft) -> dict[int, Character]:
    """By seat. A scanned challenger is left out: their own phone charges them."""
    seats = (seat for seat in SEATS if draft.lineup.entrants[seat].sheet and not draft.fight)
    found = {seat: challenges.held(repo, draft.lineup.entrants[seat].who) for seat in seats}
    return {seat: character for seat, character in found.items() if character}


async def apply_result(repo: Repository, draft: Draft, test: Test) -> list[bytes]:
    """Finish a test that is not part of a fight. Gives the characters that it was charged to."""
    if reason := obstacle(repo, draft):
        raise Refusal(f"{reason} Drop the test.")
    action, own = bytes.fromhex(test.id), _own_sides(repo, draft)
    witness: Sequence[Fact] = [Witnessed()] if draft.lineup.scanned else []
    facts = {
        character.id: [*charges(test, seat, character.sheet_as(Sheet)), *witness]
        for seat in SEATS
        if (character := own.get(seat)) and action not in character.history.by_id
    }
    async with repo.transaction() as transaction:
        if facts:
            transaction.write_all(facts, action)
        if draft.lineup.scanned:
            challenges.keep_result(repo, transaction, Result.of(test), draft.me)
        transaction.put(draft.database, draft.place, None)
    return list(facts)


async def abandon(repo: Repository, draft: Draft) -> None:
    """Drop a test. If the app had thrown, the history says so, or it would be a free re-roll."""
    async with repo.transaction() as transaction:
        transaction.put(draft.database, draft.place, None)
        if draft.played and (note := abandoned(draft.played)):
            for character in _own_sides(repo, draft).values():
                transaction.write(character.id, [Noted(str(note))])


def abandoned(test: Test) -> Line | None:
    if not any(throw.hands for throw in test.taken(Throw)):
        return None
    return Did(Verb.DROPS_TEST, test.sides[0].name, test.sides[1].name)


def obstacle(repo: Repository, draft: Draft) -> str:
    """Why a test outside a fight, begun some time ago, cannot go on. Empty if it can."""
    for character in _own_sides(repo, draft).values():
        if character.sheet_as(Sheet).incapacitated:
            return f"{character.sheet.name} has been incapacitated since this test began."
    return ""


def on_sheets(repo: Repository, rule: FightRule[Stats, Table]) -> FightRule[Stats, Table]:
    """Whatever `rule` adds to the fight's ledger also lands on the characters, in one action."""

    def outcome(fight: Fight, dice: Dice) -> Outcome[Stats, Table]:
        result = rule(fight, dice)
        move = result.move if isinstance(result, Outcome) else result
        move = count_round(fight, GAME.settle(move, dice), new_id(repo))
        action = next((id for id in move.fight.table.ledger if id not in fight.table.ledger), "")
        sheets = {
            bytes.fromhex(who): facts
            for who in GAME.characters(move.fight)
            if action and (facts := charges_to(move.fight, who).get(action)) is not None
        }
        return Outcome(move, sheets, bytes.fromhex(action))

    return outcome
