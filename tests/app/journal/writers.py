"""Streams written by hand, with a vocabulary of one fact."""

from hashlib import sha256

from app.journal.history import History
from app.journal.stream import Draft, Stream
from app.journal.trust import Known
from app.journal.vocabulary import Vocabulary
from rules.core.fact import Fact
from tests.fakes import CRYPTO


class Said(Fact, frozen=True, tag="said"):
    words: str


VOCABULARY = Vocabulary(Said)


class Writer:
    def __init__(self, name, installation=b"1"):
        self.seed = sha256(name.encode()).digest()
        self.key = CRYPTO.public_key(self.seed)
        self.installation = installation

    def found(self):
        return self.write(Stream("test", self.key), "founded")

    def write(self, stream, *facts, **draft):
        facts = [Said(fact) if isinstance(fact, str) else fact for fact in facts]
        return stream.written(Draft(facts, **draft), self.seed, self.installation, CRYPTO)[0]


def read(stream, documents=(), events=(), keys=()):
    return History(
        stream, VOCABULARY, CRYPTO, Known(documents, frozenset(events), keys.__contains__)
    )


def said(stream):
    counted = (action for action in read(stream).actions if action.counts)
    return [fact.words for action in counted for fact in action.facts if isinstance(fact, Said)]


def last(stream):
    return read(stream).actions[-1]


def concerns(stream):
    return [flag.concern for flag in read(stream).open_flags()]
