"""Things that a later release might write, made up for testing this one."""

from app.journal.stream import Draft, Stream
from rules.core.fact import Fact


class Cursed(Fact, frozen=True, tag="curse"):
    by: str = "a witch"


async def write(repo, stream_id, *facts, seed=None):
    """As an owner, unless `seed` is given. `Transaction.write` would refuse what it cannot read."""
    async with repo.transaction() as transaction:
        history = transaction.history(stream_id)
        seed = seed or transaction.owner_seed(history)
        transaction.merge(history.stream.written(Draft(facts), seed, b"next", repo.crypto)[0])


async def found(repo, kind, *facts):
    async with repo.transaction() as transaction:
        stream_id = transaction.merge(
            Stream(kind, transaction.keep_key(transaction.new_seed()))
        ).stream.id
    await write(repo, stream_id, *facts)
    return stream_id
