import msgspec
import pytest
from msgspec.structs import replace

from app.journal import parcel
from app.journal.action import Concern
from app.journal.stream import Body, body_id, encoded
from app.journal.vocabulary import Erased, Settled, Undone
from rules.core.fact import Fact
from tests.app.journal.writers import Said, Writer, concerns, last, read, said
from tests.fakes import CRYPTO

ANN, BOB = Writer("ann"), Writer("bob")


def carried(stream, held=None, theirs=()):
    arrived = parcel.unpack(parcel.pack(stream, theirs), held, CRYPTO)
    return held.merged(arrived) if held else arrived


def test_an_entry_follows_everything_its_writer_had_seen_whatever_the_phones_clock_says():
    stream = BOB.write(ANN.write(ANN.found(), "noon", time=5000), "reply", time=1)
    assert said(carried(stream)) == ["founded", "noon", "reply"]


def test_only_entries_written_apart_clash():
    base = ANN.found()
    apart = ANN.write(base, "a").merged(BOB.write(base, "b"))
    history = read(ANN.write(apart, "after both"))
    _, one, other, later = history.actions
    assert list(history.clashes(history.actions)) == [(one, other)]
    assert history.at_once(one, other)
    assert not history.at_once(other, later)


def test_a_reply_carries_only_what_is_new():
    theirs = ANN.write(ANN.found(), "old")
    ours = ANN.write(BOB.write(theirs, "bob's"), "new")
    reply = parcel.pack(ours, theirs.heads)
    assert sum(len(segment.entries) for segment in reply.segments) == 2
    assert said(carried(ours, theirs, theirs.heads)) == said(ours)


def test_a_reply_is_refused_by_a_device_that_lacks_its_base():
    early = ANN.found()
    theirs = ANN.write(early, "old")
    reply = parcel.pack(BOB.write(theirs, "new"), theirs.heads)
    for held in (None, early):
        with pytest.raises(parcel.MissingBase):
            parcel.unpack(reply, held, CRYPTO)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda s: replace(s, entries=(s.entries[0], s.entries[1].replace(b"true", b"fake"))),
        lambda s: replace(s, entries=s.entries[:1]),
        lambda s: replace(s, entries=s.entries[::-1]),
        lambda s: replace(s, installation=b"2"),
        lambda s: replace(s, key=BOB.key),
        lambda s: replace(s, signature=b""),
    ],
)
def test_any_change_to_a_feed_breaks_its_signature(tamper):
    whole = parcel.pack(ANN.write(ANN.found(), "true"))
    with pytest.raises(parcel.BadSignature):
        parcel.unpack(replace(whole, segments=(tamper(whole.segments[0]),)), None, CRYPTO)


def test_a_feed_cannot_be_moved_to_another_stream():
    guest = parcel.pack(BOB.write(ANN.found(), "for ann"))
    (segment,) = (each for each in guest.segments if each.key)
    with pytest.raises(parcel.BadSignature):
        parcel.unpack(parcel.Parcel("test", Writer("cat").key, (segment,)), None, CRYPTO)


def test_a_rewritten_feed_keeps_both_versions_and_is_flagged_until_settled():
    base = ANN.found()
    both = ANN.write(base, "spent").merged(ANN.write(base, "kept"))
    assert sorted(said(carried(both))) == ["founded", "kept", "spent"]
    assert concerns(both) == [Concern.REWRITTEN]
    assert concerns(ANN.write(both, Settled(read(both).open_flags()[0].id))) == []


def test_replies_reach_a_device_that_holds_a_longer_version_of_a_rewritten_feed():
    base = ANN.found()
    short, long = ANN.write(base, "spent"), ANN.write(ANN.write(base, "kept"), "more")
    refused = parcel.pack(short, long.heads)
    with pytest.raises(parcel.MissingBase):
        parcel.unpack(refused, long, CRYPTO)
    assert "spent" in said(carried(short, long, parcel.held_heads(long, refused)))


def test_undo_names_an_action_of_any_age_and_can_be_undone():
    stream = ANN.write(ANN.found(), "slip")
    stream = ANN.write(ANN.write(stream, "later"), Undone(last(stream).id))
    assert said(stream) == ["founded", "later"]
    assert said(ANN.write(stream, Undone(last(stream).id))) == ["founded", "slip", "later"]


def test_one_action_id_counts_once_and_differing_results_are_flagged():
    base = ANN.found()
    ours = ANN.write(base, "won", action=b"test")
    agreeing = ours.merged(BOB.write(base, "won", action=b"test"))
    differing = ours.merged(BOB.write(base, "lost", action=b"test"))
    assert (said(agreeing), concerns(agreeing)) == (["founded", "won"], [])
    assert (said(differing), concerns(differing)) == (["founded", "won"], [Concern.TWO_RESULTS])


def test_facts_and_entries_from_a_newer_version_are_kept_relayed_and_not_half_applied():
    class Sung(Fact, frozen=True, tag="sung"):
        tune: str

    stream = ANN.write(ANN.found(), "half", Sung("of the future"))
    (feed,) = stream.feeds
    feed = feed.extended([msgspec.msgpack.encode([2, 9, {"shape": "unknown"}]), b"\xc1"])
    feed = feed.extended([], CRYPTO.sign(ANN.seed, feed.signed_message))
    relayed = carried(carried(stream.with_feeds([feed], {})))
    assert said(relayed) == ["founded"]
    assert [action.readable for action in read(relayed).actions] == [True, False, False, False]
    assert relayed.entries[2].clock == 9


def test_an_erased_body_stays_gone_when_an_old_copy_comes_back():
    body = Body(b"salt" * 4, encoded([Said("Real Name")]))
    before = ANN.write(ANN.found(), body=body)
    assert said(carried(before)) == ["founded", "Real Name"]
    erasure = Erased((body_id(msgspec.msgpack.encode(body)),))
    assert said(BOB.write(before, erasure)) == ["founded", "Real Name"]
    after = read(ANN.write(before, erasure).merged(before)).stream
    assert b"Real Name" not in msgspec.msgpack.encode(parcel.pack(after))
    assert said(carried(after)) == ["founded"]
