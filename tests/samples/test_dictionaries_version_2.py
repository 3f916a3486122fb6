"""A sample uses only part of its dictionary, and a change to the rest would spoil other codes."""

from zlib import crc32

from app.journal.stream import Stream
from app.services.event import answers, grants
from app.services.things import deal_codes

KEY = bytes(32)


def test_the_dictionaries_of_answers_gifts_and_deals_never_change():
    known = answers._known(Stream("character", KEY), KEY), grants._known_at(KEY), deal_codes._KNOWN
    assert list(map(crc32, known)) == [0xADE575C3, 0x70F11A76, 0x5CB75F3C]
