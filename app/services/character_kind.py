"""A character as a kind of stream: the facts that it can hold, and its row in the index.

`stream_kinds.py` loads this by name, so it stands above every feature whose facts it lists.
"""

from app.journal.action import Action
from app.journal.documents import event_id
from app.journal.history import History
from app.journal.vocabulary import Joined, Vocabulary
from app.services import monsters
from app.services.character import Approved, Blast, Character, CharacterSummary, character_of
from app.services.games import GAMES
from app.services.pocket.facts import Announcement, Handed
from app.services.sealed_texts import Sealed
from app.services.stream_kinds import Kind
from app.services.thing_facts import deals, gift, use_records
from rules.core import bleeding, conditions, possessions
from rules.core.fact import Fact
from rules.core.monsters import FACTS as MONSTER_FACTS
from rules.core.sheet import SheetFact, after

_OF_THINGS = {possessions.Gained, use_records.Targeted, use_records.UsedOnAnother}


def _has_had_things(character: Character) -> bool:
    return bool(character.recorded.possessions or _OF_THINGS & character.history.fact_types)


def _account(character: Character) -> bytes:
    from app.services.event.audit.accounts import packed  # a player's phone never loads it

    return packed(character)


def _summarise(history: History) -> CharacterSummary:
    character = character_of(history)
    sheet = character.sheet
    joined = {event_id(f.organiser) for _, f in history.trust_facts if type(f) is Joined}
    events, known = joined | history.trust.events, history.trust.known_events
    audited = bool(events) and not character.monster and _has_had_things(character)
    return CharacterSummary(
        sheet.name,
        character.game,
        sheet.class_name,
        sheet.level,
        sheet.hit_points,
        sheet.max_hit_points,
        sheet.points,
        character.rules.points.unit,
        sheet.retired,
        len(character.flags),
        character.event_id,
        tuple(sorted(events)),
        character.monster,
        monsters.is_put_away(character),
        conditions.timers_of(sheet),
        bleeding.count_of(sheet),
        sheet.dead,
        _account(character) if audited and events & known else b"",
        tuple(sorted(events - known)) if audited else (),
    )


class _Dependencies:
    def __init__(self, history: History) -> None:
        character = character_of(history)
        self.sheet, self._rules, self._card = character.start, character.rules, history.stand_in

    def _facts(self, action: Action) -> tuple[Fact, ...]:
        return () if self._card and self._card.covers(action.entry) else action.facts

    def lacks(self, action: Action) -> str:
        return self._rules.step(self.sheet, self._facts(action))[1]

    def add(self, action: Action) -> None:
        self.sheet = after(self.sheet, self._facts(action))

    def headline(self, action: Action) -> str:
        return next(f.describe() for f in action.facts if isinstance(f, SheetFact))


def _approvers(history: History, action: Action) -> frozenset[bytes]:
    return character_of(history).approvers(action)


_SINCE_FIRST_RELEASE: tuple[type[Fact], ...] = (
    Sealed,
    Announcement,
    Handed,
    *gift.FACTS,
    *deals.FACTS,
    *use_records.FACTS,
    *possessions.FACTS,
    *conditions.FACTS,
    *bleeding.FACTS,
    *MONSTER_FACTS,
)


def kind_for(game: str) -> Kind:
    rules = GAMES[game].sheet_rules
    own = (*rules.fact_types, rules.monster, rules.points, rules.session)
    vocabulary = Vocabulary(*own, Approved, Blast, *_SINCE_FIRST_RELEASE)
    return Kind(vocabulary, _summarise, _Dependencies, _approvers, _SINCE_FIRST_RELEASE)
