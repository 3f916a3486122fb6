"""Bringing a fight's mirror of a character up to date from this device's copy of it.

The copy may be newer than the mirror, older, or both at once, so neither replaces the other.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from app.journal.action import Action
from app.journal.feed import Entry, Head
from app.journal.glance import FEED_MARK
from app.journal.vocabulary import Undone
from app.services import glance_sheets
from app.services.character import Character
from rules.bapa import facts
from rules.bapa.mirror import MIRRORED, Mirror, Outside, gear_of, without_things
from rules.bapa.sheet import Sheet
from rules.core.sheet import SheetFact, after

_ITEMISED = 8  # the newest actions at a joining: the likeliest to be undone, or missing elsewhere


def begun(character: Character, fought: Collection[bytes]) -> Mirror:
    """`fought` has the ids of the actions that belong to the fight."""
    history, sheet = character.history, character.sheet_as(Sheet)
    whole = Mirror(without_things(sheet), gear=gear_of(sheet))
    if kept := character.glance:
        listed = {mark.hex(): length for mark, length in kept.reach.listed.items()}
        heads = listed | _lengths(history.stream.shared.heads)
        return replace(whole, heads=heads, horizon=kept.reach.feed_horizon)
    if card := history.stand_in:
        return replace(whole, heads=_lengths((*history.stream.heads, *card.checkpoint.heads)))
    newest = [action.id for action in history.actions if _outside(action)][-_ITEMISED:]
    early = takewhile(lambda a: a.id not in fought and a.id not in newest, history.recorded)
    heads = _lengths(action.entry.head for action in early)
    start = _start(character, _covered(character, Mirror(character.start, heads)))
    return updated(replace(whole, start=start, heads=heads), character, fought, {})


def updated(
    mirror: Mirror,
    character: Character,
    fought: Collection[bytes],
    charged: Mapping[str, Sequence[SheetFact]],
) -> Mirror:
    """The same mirror, if the copy has nothing to add."""
    history, covered = character.history, _covered(character, mirror)
    if newer := _from_newer_glance(mirror, character, fought):
        return newer
    later = [action for action in history.actions if action.id not in covered]
    seen = {a.id.hex(): item for a in later if a.id not in fought and (item := _outside(a))}
    known = {id: item for id, item in mirror.outside.items() if bytes.fromhex(id) not in fought}
    held = _lengths(history.stream.heads)
    behind = any(_reached(held, tag) < length for tag, length in mirror.heads.items())
    stood_in = history.stand_in or character.glance
    gear = gear_of(character.sheet_as(Sheet))
    if behind or stood_in or any(bytes.fromhex(id) not in history.by_id for id in known):
        order = dict.fromkeys((*mirror.order, *mirror.sequence(charged), *seen))
        gear = gear if character.glance else mirror.gear
        new = replace(mirror, outside={**seen, **known}, order=tuple(order), gear=gear)
    else:
        undoes_start = any(
            bytes.fromhex(id) in covered for item in seen.values() for id in item.undoes
        )
        start = _start(character, covered) if undoes_start else mirror.start
        listed = (a.id.hex() for a in later if a.id in fought or a.id.hex() in seen)
        new = replace(mirror, start=start, outside=seen, order=tuple(listed), gear=gear)
    same = (new.start, new.outside, new.gear) == (mirror.start, mirror.outside, mirror.gear)
    return mirror if same and new.sequence(charged) == mirror.sequence(charged) else new


def _from_newer_glance(
    mirror: Mirror, character: Character, fought: Collection[bytes]
) -> Mirror | None:
    """A fighter was scanned again. If they have collected any of the fight, it cannot be used."""
    if (kept := character.glance) is None:
        return None
    history, reach = character.history, kept.reach
    own = reach.feeds[:FEED_MARK].hex()
    if _reached(mirror.heads, own) >= reach.lengths[0] or any(
        action.id in fought and reach.includes(action) for action in history.actions
    ):
        return None
    listed = {mark.hex(): length for mark, length in reach.listed.items()}
    start = glance_sheets.shown_in(history, kept, character.sheet)
    assert isinstance(start, Sheet)
    fresh = Mirror(without_things(start), listed, horizon=reach.feed_horizon)
    return updated(fresh, character, fought, {})


def has_been(character: Character, sheet: Sheet) -> bool:
    """Whether the copy is as new as this sheet, from a fight that was stored with no mirror."""
    for actions in (character.counted, character.history.actions):
        passing = character.start
        for action in actions:
            if without_things(passing := after(passing, action.facts)) == sheet:
                return True
    return without_things(character.sheet_as(Sheet)) == sheet


def _lengths(heads: Iterable[Head]) -> dict[str, int]:
    lengths: dict[str, int] = {}
    for head in heads:
        lengths[head.tag.hex()] = max(head.length, lengths.get(head.tag.hex(), 0))
    return lengths


def _reached(lengths: Mapping[str, int], tag: str) -> int:
    """Either tag may be only the start of one."""
    same = (n for other, n in lengths.items() if other.startswith(tag) or tag.startswith(other))
    return max(same, default=0)


def _covered(character: Character, mirror: Mirror) -> set[bytes]:
    feeds = character.history.stream.feeds
    lengths = {feed.tag: _reached(mirror.heads, feed.tag.hex()) for feed in feeds}

    def covers(entry: Entry) -> bool:
        length = lengths[entry.tag]
        return entry.position <= length if length else entry.clock <= mirror.horizon

    return {action.id for action in character.history.recorded if covers(action.entry)}


def _start(character: Character, covered: Collection[bytes]) -> Sheet:
    early = (action for action in character.counted if action.id in covered)
    start: Sheet = character.start
    return without_things(after(start, (fact for action in early for fact in action.facts)))


def _outside(action: Action) -> Outside | None:
    """Only what changes the sheet. Notes and reasons are not for whoever is handed the fight."""
    if action.void:
        return None
    changes: list[SheetFact] = []
    for fact in action.facts:
        if isinstance(fact, facts.Points):
            changes.append(replace(fact, reason=""))
        elif isinstance(fact, facts.Hit):
            changes.append(replace(fact, source=""))
        elif isinstance(fact, MIRRORED) and not isinstance(fact, facts.Noted | facts.Created):
            changes.append(fact)
    undoes = tuple(fact.action.hex() for fact in action.facts if isinstance(fact, Undone))
    return Outside(tuple(changes), undoes) if changes or undoes else None
