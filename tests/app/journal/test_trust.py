from msgspec.structs import replace

from app.journal.action import Concern
from app.journal.documents import Certificate, Checkpoint, Grant, Revocation, event_id, sign
from app.journal.stream import Stream, encoded
from app.journal.trust import Standing
from app.journal.vocabulary import (
    Accepted,
    Carded,
    Certified,
    Granted,
    Joined,
    OwnerAdded,
    Revoked,
    Settled,
    Undone,
    Witnessed,
)
from tests.app.journal.writers import Said, Writer, concerns, last, read, said
from tests.fakes import CRYPTO

ANN, BOB, ORGANISER, REFEREE = map(Writer, ("ann", "bob", "organiser", "referee"))
EVENT = event_id(ORGANISER.key)
CERTIFIED = Certified(sign(Certificate(REFEREE.key, "Referee 1"), ORGANISER.seed, CRYPTO))


def at_event():
    return ANN.write(ANN.found(), Joined(ORGANISER.key, "Midsummer"), CERTIFIED)


def grant(words, audience=b"", signer=REFEREE):
    document = Grant(EVENT, b"grant-id", audience, encoded([Said(words)]))
    return Granted(sign(document, signer.seed, CRYPTO))


def revoked(heads=(), grants=()):
    return Revoked(sign(Revocation(REFEREE.key, heads, grants), ORGANISER.seed, CRYPTO))


def test_a_guests_entry_applies_pending_and_acceptance_covers_only_what_was_seen():
    first = BOB.write(ANN.found(), "first")
    stream = ANN.write(first, Accepted(first.heads)).merged(BOB.write(first, "second"))
    standings = [a.standing for a in read(stream).actions if a.entry.key == BOB.key]
    assert standings == [Standing.ACCEPTED, Standing.PENDING]
    assert said(stream) == ["founded", "first", "second"]


def test_a_guest_cannot_make_themselves_an_owner_even_once_accepted():
    tried = BOB.write(ANN.found(), OwnerAdded(BOB.key))
    assert read(ANN.write(tried, Accepted(tried.heads))).trust.owners == {ANN.key}


def test_an_event_gets_no_power_over_a_character_that_never_joined_it():
    stream = ORGANISER.write(ANN.found(), Joined(ORGANISER.key, "Trap"), OwnerAdded(BOB.key))
    assert read(stream).trust.owners == {ANN.key}
    assert last(stream).pending


def test_a_joining_by_staff_counts_where_the_event_is_known_and_for_whom_they_gave_it_to():
    stream = REFEREE.write(ANN.found(), CERTIFIED, Joined(ORGANISER.key, "Midsummer"))
    stream = REFEREE.write(stream, OwnerAdded(BOB.key))
    for reader in ({"events": [EVENT]}, {"keys": [BOB.key]}):
        assert read(stream, **reader).trust.owners == {ANN.key, BOB.key}
    for reader in ({"events": [event_id(BOB.key)]}, {"keys": [ANN.key, BOB.key]}):
        assert read(stream, **reader).trust.owners == {ANN.key}


def test_a_stranger_cannot_join_a_character_to_an_event_that_the_reader_knows():
    stream = BOB.write(ANN.found(), Joined(ORGANISER.key, "Midsummer"))
    assert read(stream, events=[EVENT]).trust.events == set()


def test_a_grant_taken_by_both_owner_and_staff_counts_as_the_owner_took_it():
    by_staff = REFEREE.write(at_event(), grant("blast"), "3 taken")
    for base in (at_event(), ANN.write(at_event(), "later")):
        stream = by_staff.merged(ANN.write(base, grant("blast"), "1 taken"))
        assert (said(stream)[-2:], concerns(stream)) == (["blast", "1 taken"], [])
    assert said(ANN.write(by_staff, grant("blast"), "0 taken"))[-1] == "3 taken"


def test_staff_add_an_owner_whose_entries_are_final():
    stream = BOB.write(REFEREE.write(at_event(), OwnerAdded(BOB.key)), "new phone")
    assert last(stream).standing is Standing.OWNER


def test_a_certificate_that_the_organiser_did_not_sign_makes_nobody_staff():
    own = sign(Certificate(BOB.key, "Referee 2"), BOB.seed, CRYPTO)
    for certificate in (own, replace(own, key=ORGANISER.key)):
        assert last(BOB.write(at_event(), Certified(certificate), "award")).pending


def test_at_an_event_only_staff_undo_their_own_entries_and_witnessed_ones():
    for stream in (REFEREE.write(at_event(), "kept"), ANN.write(at_event(), "kept", Witnessed())):
        undo = Undone(last(stream).id)
        tried = ANN.write(stream, undo)
        assert (said(tried), concerns(tried)) == (["founded", "kept"], [Concern.NEEDS_STAFF])
        assert said(REFEREE.write(stream, undo)) == ["founded"]


def test_in_casual_play_an_owner_undoes_a_witnessed_action():
    stream = ANN.write(ANN.found(), "spent", Witnessed())
    assert said(ANN.write(stream, Undone(last(stream).id))) == ["founded"]


def test_a_witnessed_spend_cannot_be_hidden_behind_an_earlier_copy_of_its_action():
    base, second_phone = at_event(), Writer("ann", b"2")
    spent = ANN.write(ANN.write(base, "pause"), "spent", Witnessed(), action=b"test")
    hidden = spent.merged(second_phone.write(base, action=b"test"))
    assert set(concerns(ANN.write(hidden, Undone(b"test")))) == {
        Concern.TWO_RESULTS,
        Concern.NEEDS_STAFF,
    }


def test_at_an_event_a_flag_is_settled_by_staff_alone():
    base = at_event()
    forked = ANN.write(base, "one").merged(ANN.write(base, "other"))
    settled = Settled(read(forked).open_flags()[0].id)
    assert concerns(ANN.write(forked, settled)) == [Concern.REWRITTEN]
    assert concerns(REFEREE.write(forked, settled)) == []


def test_a_grant_counts_once_and_vouches_only_for_its_own_facts():
    once = ANN.write(at_event(), grant("2 points"), "50 more")
    assert last(once).vouched == (Said("2 points"),)
    assert said(ANN.write(once, grant("2 points"))) == ["founded", "2 points", "50 more"]


def test_a_grant_that_is_forged_or_for_another_character_does_nothing_and_is_flagged():
    real = grant("2 points").grant
    altered = Granted(replace(real, document=real.document.replace(b"2 points", b"9 points")))
    for bad in (altered, grant("2 points", signer=ANN), grant("2 points", BOB.found().id)):
        stream = ANN.write(at_event(), bad)
        assert (said(stream), concerns(stream)) == (["founded"], [Concern.UNKNOWN_SIGNER])


def test_a_revocation_lets_listed_work_stand_and_flags_the_rest_for_endorsing():
    honest = REFEREE.write(at_event(), "before")
    stolen = REFEREE.write(honest, "after")
    known = [revoked(heads=(last(honest).entry.head,))]
    history = read(stolen, known)
    assert [action.role is not None for action in history.actions[-2:]] == [True, False]
    (flag,) = history.open_flags()
    endorsed = read(ORGANISER.write(stolen, Settled(flag.id)), known)
    assert endorsed.open_flags() == []
    assert endorsed.actions[-2].role.name == "Organiser"


def test_a_revoked_keys_grant_stands_only_if_it_is_listed():
    listed = [revoked(grants=(grant("2 points").grant.mark,))]
    stream = ANN.write(at_event(), grant("2 points"))
    assert read(stream, listed).actions[-1].role
    assert read(ANN.write(at_event(), grant("99 points")), listed).actions[-1].role is None
    assert read(stream, [revoked()]).actions[-1].role is None


def card_of(stream, signer, heads=None):
    document = Checkpoint(stream.id, heads or stream.heads, 9, encoded([Said("as printed")]))
    return Carded(sign(document, signer.seed, CRYPTO))


def test_a_card_stands_in_until_the_history_arrives():
    whole = ANN.write(at_event(), "played")
    alone = REFEREE.write(Stream("test", ANN.key), card_of(whole, REFEREE), after_clock=9)
    assert read(alone).stand_in.facts == (Said("as printed"),)
    assert read(alone.merged(whole)).stand_in is None


def test_an_owner_cannot_replace_their_history_with_a_card_of_their_own():
    never_shown = ANN.write(Writer("ann", b"2").write(at_event(), "x"), "y").heads
    assert read(ANN.write(at_event(), card_of(at_event(), ANN, never_shown))).stand_in is None
