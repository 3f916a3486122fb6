"""Vector clocks, beside the plain meaning of "had seen"."""

from random import Random

import pytest

from tests.app.journal.writers import Writer, read


def tangled(seed):
    """Four writers merge at random. Two share a feed, and so rewrite it."""
    random = Random(seed)
    writers = [Writer("ann"), Writer("ann"), Writer("bob"), Writer("cat")]
    copies = [writers[0].found()] * len(writers)
    held = {copies[0].entries[0].id: set()}
    for step in range(40):
        who = random.randrange(len(writers))
        if who > 1 and random.random() < 0.6:
            copies[who] = copies[who].merged(random.choice(copies))
        before = {entry.id for entry in copies[who].entries}
        copies[who] = writers[who].write(copies[who], f"step {step}")
        held[copies[who].entries[-1].id] = before
    whole = copies[0]
    for copy in copies:
        whole = whole.merged(copy)
    return read(whole), held


@pytest.mark.parametrize("seed", range(10))
def test_a_writer_knew_just_what_their_copy_held(seed):
    history, held = tangled(seed)
    for later in history.actions:
        knew = {a.entry.id for a in history.actions if history.knew(later, a)}
        assert knew == held[later.entry.id] | {later.entry.id}


@pytest.mark.parametrize("seed", range(10))
def test_an_action_clashes_with_the_earliest_unpaired_one_that_it_had_not_seen(seed):
    history, held = tangled(seed)
    unpaired, pairs = [], []
    for action in history.actions:
        if unseen := [a for a in unpaired if a.entry.id not in held[action.entry.id]]:
            unpaired.remove(unseen[0])
            pairs.append((unseen[0], action))
        else:
            unpaired.append(action)
    assert pairs
    assert list(history.clashes(history.actions)) == pairs
