"""Folding a long fight, beside one a tenth as long."""

import asyncio
import gc
from time import process_time

from app.journal.stream import Draft
from app.services import fights
from rules.bapa.combat import GAME, apply_facts
from rules.bapa.facts import Hit
from rules.bapa.state import Table
from rules.core import record
from tests.bench.row import Row, rounds
from tests.fakes import new_repo
from tests.rules.bapa.scenes import fighter, person

SIZES = (5000, 500)
RUNS = rounds(5)


async def fought(moves, misfit):
    """Every move adds to the ledger, so the fight's state grows with its history."""
    repo = new_repo(1)
    fight_id = await fights.open_fight(repo, GAME, "Siege", Table())
    pair = [fighter(person(name)) for name in ("Ada", "Bram")]
    await fights.play(repo, fight_id, lambda fight, dice: GAME.join(fight, pair, dice), None)
    fight = fights.get(repo, fight_id).fight
    hits = (apply_facts(fight, f"{n:016x}", "Ada", [Hit(1, 0)]) for n in range(moves))
    drafts = [Draft(record.record(GAME, fight, hit)) for hit in hits]
    async with repo.transaction() as transaction:
        transaction.append(fight_id, drafts + [Draft([record.Put(("round",), "soon")])] * misfit)
    return repo.history(fight_id)


def folding(history):
    """Milliseconds under CPython."""
    fights.fight_of.cache_clear()
    gc.collect()
    gc.freeze()  # or the collector's time depends on what else this process holds
    start = process_time()
    now = fights.fight_of(history)
    now.game.standing(now.fight)
    return 1000 * (process_time() - start)


def measure():
    for what, misfit in (
        ("Folding a fight of 5,000 moves, beside 500", False),
        ("The same, with a move that does not fit", True),
    ):
        histories = [asyncio.run(fought(size, misfit)) for size in SIZES]
        runs = [list(map(folding, histories)) for _ in range(RUNS)]
        long, short = map(min, zip(*runs, strict=True))
        yield Row(what, long, "ms", short, 13)
