"""The sheet in a glance: what it is now, and whether its history bears it out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, reduce

import msgspec
from msgspec.structs import replace

from app.codes.errors import CodeError
from app.codes.squeeze import squeeze, unsqueeze
from app.journal.action import Action, Concern, Flag
from app.journal.documents import event_id
from app.journal.feed import SHORT, UNREADABLE
from app.journal.glance import FEED_MARK, PackedSheet, lengths_of
from app.journal.history import History, KeptGlance
from app.journal.vocabulary import Left, Undone
from app.services.games import GAMES
from app.services.stream_kinds import game_of
from rules.core import glance
from rules.core.fact import MAX_NAME
from rules.core.possessions import amount_of
from rules.core.sheet import ELLIPSIS, AnySheet, after

_LARGEST = 2**20
_BETWEEN, _CUT = "\x00", "\x01"  # among the names. An ellipsis would take three bytes
# The dictionary for squeezing them: names that were cut away whole, and the one that is never cut.
_USUAL = "".join(f"{_CUT}{n}{_BETWEEN}" for n in ("", *range(2, 13))).encode() + b"Bleeding out"
_HONEST: set[bytes] = set()  # the signatures of glances that have passed, since each takes a fold


def abridged(game: str, sheet: AnySheet, letters: int) -> AnySheet:
    """What a glance tells of it, with names cut to about so many letters."""
    shorter: AnySheet = GAMES[game].sheet_rules.abridged(glance.abridged(sheet, letters), letters)
    return shorter


def _condensed(game: str, sheet: AnySheet) -> tuple[object, bytes, tuple[str, ...]]:
    rules = GAMES[game].sheet_rules
    numbers, names = rules.condensed(sheet)
    effects_and_coin, their_names = glance.condensed(sheet, rules.tests)
    return numbers, effects_and_coin, (*names, *their_names)


def packed(game: str, sheet: AnySheet) -> PackedSheet:
    """Of an abridged sheet."""
    numbers, effects_and_coin, names = _condensed(game, sheet)
    text = _BETWEEN.join(name.replace(_BETWEEN, "") for name in names).replace(ELLIPSIS, _CUT)
    squeezed = squeeze(text.encode(), _USUAL)
    return PackedSheet(msgspec.msgpack.encode(numbers), squeezed, effects_and_coin)


@lru_cache(maxsize=64)
def unpacked(game: str, sheet: PackedSheet, known: tuple[str, ...] = ()) -> AnySheet | None:
    """None if this release cannot read it. A cut name is made whole if it begins a `known` one."""
    with suppress(CodeError, *UNREADABLE):
        text = unsqueeze(sheet.names, _LARGEST, _USUAL).decode().replace(_CUT, ELLIPSIS)
        names = [_whole(name, known)[:MAX_NAME] for name in text.split(_BETWEEN)]
        rules = GAMES[game].sheet_rules
        effects, coin = glance.expanded(sheet.effects_and_coin, names, rules.tests)
        own = rules.expanded(msgspec.msgpack.decode(sheet.numbers), names)
        expanded: AnySheet = replace(own, effects=effects, possessions=coin)
        return expanded
    return None


def _whole(name: str, known: Iterable[str]) -> str:
    start = name.removesuffix(ELLIPSIS)
    longer = [each for each in known if start not in ("", name) and each.startswith(start)]
    return longer[0] if len(longer) == 1 else name


def shown_in(history: History, kept: KeptGlance, known: AnySheet | None = None) -> AnySheet | None:
    """`known` is the sheet as this device has it, which may have the names that were cut."""
    game = game_of(history.stream.kind)
    names = _condensed(game, glance.abridged(known, MAX_NAME))[-1] if known else ()
    return unpacked(game, kept.glance.sheet, names)


def _counting(actions: Iterable[Action]) -> list[Action]:
    """Those that would count in a copy that had no others."""
    once = {action.id: action for action in actions}
    undone, counting = set[bytes](), []
    for action in reversed(once.values()):
        if action.readable and not action.void and action.id not in undone:
            undone.update(fact.action for fact in action.facts if isinstance(fact, Undone))
            counting.append(action)
    # Staff can end an offer that they do not hold, so an undo may sort before what it undoes.
    return [action for action in reversed(counting) if action.id not in undone]


def _part(history: History, held: Callable[[Action], bool]) -> list[Action]:
    return [history.by_id[action.id] for action in history.recorded if held(action)]


def present(history: History, kept: KeptGlance, shown: AnySheet) -> AnySheet:
    """What was shown, and whatever this device knows that the phone did not."""
    included = set(_counting(_part(history, kept.reach.includes)))
    sheet = shown
    for action in history.actions:
        if action.counts and action not in included:
            sheet = after(sheet, action.facts)
        elif action in included and not action.counts:
            sheet = reduce(glance.taken_back, action.facts, sheet)
    return sheet


def accounted_for(history: History, kept: KeptGlance, start: AnySheet) -> AnySheet:
    """The sheet by the part of the glance's history that is here."""
    reach, past = kept.reach, history.stream.past(kept.reach.newest)

    def held(action: Action) -> bool:
        entry = action.entry
        surely = entry.tag[:FEED_MARK] in reach.listed or entry.id[:SHORT] in past
        return surely and reach.covers(entry)

    return after(start, (f for action in _counting(_part(history, held)) for f in action.facts))


def flags(history: History, start: AnySheet) -> Iterator[Flag]:
    """Glances that their history contradicts, or that it has moved on without."""
    for kept in history.glances:
        if kept.met and not _borne_out(history, kept, start):
            yield Flag(Concern.MISREPORTED, (kept.action,))
        elif kept.hidden and _passed_over(history, kept):
            yield Flag(Concern.HIDDEN, (kept.action,))


def _borne_out(history: History, kept: KeptGlance, start: AnySheet) -> bool:
    if kept.signed.signature in _HONEST:
        return True
    shown = shown_in(history, kept)
    if shown is None or history.stand_in or not history.readable:
        return True  # this device cannot tell
    game, true = game_of(history.stream.kind), accounted_for(history, kept, start)
    told, due = (_condensed(game, abridged(game, sheet, 0)) for sheet in (shown, true))
    coin = (each.amount == amount_of(true, each.thing) for each in shown.possessions.values())
    if honest := told == due and all(coin):
        _HONEST.add(kept.signed.signature)
    return honest


def _passed_over(history: History, kept: KeptGlance) -> bool:
    """Whether something is here that should have brought the glance's history with it."""
    reach, signer, stream = kept.reach, kept.signed.key, history.stream.shared
    moved_on = any(f.key == signer and not reach.covers(f.entries[-1]) for f in stream.feeds)
    rewritten = lengths_of(stream.heads).get(reach.feeds[:FEED_MARK], 0) >= reach.lengths[0]
    rivals = (other.reach for other in history.glances if other.signed.key == signer)
    parted = any(not (reach.follows(rival) or rival.follows(reach)) for rival in rivals)
    checked_out = any(
        event_id(fact.organiser).startswith(kept.glance.event) and not reach.covers(entry)
        for entry, fact in history.trust_facts
        if isinstance(fact, Left)
    )
    return moved_on or rewritten or parted or checked_out
