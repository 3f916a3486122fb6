"""Things that a later release might write, made up for testing this one."""

from app.journal.stream import Draft, Stream
from rules.core.fact import Fact


class Cursed(Fact, frozen=True, tag="curse"):
    by: str = "a witch"


async def write(core, stream_id, *facts, seed=None):
    """As an owner, unless `seed` is given. `Change.write` would refuse what it cannot read."""
    async with core.change() as change:
        history = change.history(stream_id)
        seed = seed or change.owner_seed(history)
        change.merge(history.stream.written(Draft(facts), seed, b"next", core.crypto)[0])


async def found(core, kind, *facts):
    async with core.change() as change:
        stream_id = change.merge(Stream(kind, change.keep_key(change.new_seed()))).stream.id
    await write(core, stream_id, *facts)
    return stream_id
