"""One of every typed log line, as stored. Add samples to the file, and never change their bytes."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from msgspec import Raw, msgpack

from rules.core import log
from rules.core.record import Logged, logged
from rules.sburb import GAME

SAMPLES = json.loads((Path(__file__).parent / "v2/log-lines.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("id", sorted(SAMPLES.keys() - {"core"}))
def test_every_line_has_a_sample_that_is_read_and_worded(id):
    game, samples = import_module(f"rules.{id}").GAME, SAMPLES["core"] | SAMPLES[id]
    stored = tuple(Raw(bytes.fromhex(each)) for each in samples)
    lines = logged(game, [Logged(("not these words",) * len(stored), stored)])
    assert list(map(str, lines)) == list(samples.values())
    assert set(map(type, lines)) == {*log.LINES, *game.lines}
    verbs = {(type(line.verb), line.verb) for line in lines if isinstance(line, log.Statement)}
    assert verbs == {(kind, verb) for kind, _ in verbs for verb in kind}


@pytest.mark.parametrize(
    "stored",
    [
        ["from-a-newer-release", 1],
        ["did", "a-newer-verb", "Ana"],
        ["rolled", "twelve"],
        ["rolled", 12, {"parts": []}],
        None,
    ],
)
def test_a_line_that_cannot_be_read_is_shown_by_its_stored_words(stored):
    lines = (Raw(msgpack.encode(stored)), Raw(msgpack.encode(log.Left("Bo", "Fled"))))
    fact = Logged(("Ana rolls", "Bo: fled"), lines)
    assert logged(GAME, [fact]) == (log.Text("Ana rolls"), log.Left("Bo", "Fled"))


def test_a_line_of_the_first_release_is_shown_as_it_was_stored():
    fact = msgpack.decode(msgpack.encode(["log", ["Ana hits Bo", "d20 shows 7"]]), type=Logged)
    assert logged(GAME, [fact]) == (log.Text("Ana hits Bo"), log.Text("d20 shows 7"))
