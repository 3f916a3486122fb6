"""A character, folded from its history: the sheet, the ledger and what looks wrong."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from app.journal.action import Action, Concern, Flag
from app.journal.coverage import Coverage
from app.journal.documents import event_id
from app.journal.feed import Head
from app.journal.history import History, KeptGlance
from app.journal.trust import StaffRole, Standing
from app.journal.vocabulary import Joined, Left
from app.services import death_flags, glance_sheets
from app.services.errors import Refusal
from app.services.games import GAMES
from app.services.stream_kinds import Summary, game_of
from app.services.thing_facts import shortfalls
from rules.core import bleeding
from rules.core.effects import Expiry
from rules.core.fact import Amount, Fact, Note
from rules.core.monsters import Monster, PlayedAt
from rules.core.sheet import ELLIPSIS, AnySheet, Creation, Points, S, after
from rules.core.sheet_rules import Clash

# With the actions that did not suit the sheet before them, which `Character.flags` looks into.
_Fold = tuple[AnySheet, tuple[Flag, ...]]
_FOLDS: WeakKeyDictionary[History, _Fold] = WeakKeyDictionary()
_BEFORE_LAST: WeakKeyDictionary[History, _Fold] = WeakKeyDictionary()  # what an undo goes back to


class Approved(Fact, frozen=True, tag="approve"):
    """The staff who wrote this answer for all that they had seen of the character."""

    # If their copy had gaps: what it held. A ruling at a glance follows entries that nobody read.
    held: tuple[Head, ...] | None = None

    @classmethod
    def of(cls, history: History) -> "Approved":
        if not history.stream.has_gaps:
            return cls()
        carded = history.stand_in.checkpoint.heads if history.stand_in else ()
        feeds = (f for f in history.stream.shared.feeds if not history.trust.claimed_role(f.key))
        return cls((*(feed.head for feed in feeds), *carded))


class Blast(Fact, frozen=True, tag="blast"):
    """Damage to a crowd. What it did to this character is beside it, in the same entry."""

    damage: Amount
    source: Note


@dataclass(frozen=True)
class LedgerLine:
    points: Points
    balance: int
    action: Action | None  # None: it is from a printed card
    role: StaffRole | None  # the staff who wrote it
    approved: bool = False  # by staff, afterwards

    @property
    def unverified(self) -> bool:
        """An award made at an event, by someone who is not its staff."""
        at_event = self.action is not None and self.action.at_event
        return at_event and self.points.amount > 0 and self.role is None and not self.approved


class Character:
    """Its game's rules fold the sheet. All else here is the same in every game.

    `recorded` is the sheet by the history that is here. `sheet` is the same, unless a `glance`
    stands in for history that has not arrived.
    """

    def __init__(self, history: History) -> None:
        self.history = history
        self.id = history.stream.id
        self.game = game_of(history.stream.kind)
        self.rules = GAMES[self.game].sheet_rules
        card = history.stand_in
        self._carded = card.facts if card else ()
        founding = (a for a in history.actions if a.entry.key == history.stream.founder)
        first_facts = self._carded or next((action.facts for action in founding), ())
        self.created = next((f for f in first_facts if isinstance(f, Creation)), None)
        self.played_at = next((f for f in first_facts if isinstance(f, PlayedAt)), None)
        self.recorded, self._suspects = self._fold()
        self.sheet, self.glance = self.recorded, self._standing_glance()
        known = self.recorded if self.created else None
        if self.glance and (shown := glance_sheets.shown_in(history, self.glance, known)):
            self.sheet = glance_sheets.present(history, self.glance, shown)

    def _standing_glance(self) -> KeptGlance | None:
        """Of those whose history is not all here, the newest from the phone last scanned."""
        history = self.history
        waiting = [g for g in history.glances if not g.met and glance_sheets.shown_in(history, g)]
        theirs = (each for each in reversed(waiting) if each.signed.key == waiting[-1].signed.key)
        return max(theirs, key=lambda each: each.glance.clock, default=None)

    @property
    def event_id(self) -> bytes:
        """Of the event that it is at now, or nothing. A monster's is that of its card."""
        history, kept = self.history, self.glance
        if isinstance(self.created, Monster) and (signer := history.actions[0].role):
            return signer.event
        moves = (entry for entry, fact in history.trust_facts if isinstance(fact, Joined | Left))
        if kept and all(map(kept.reach.covers, moves)):
            return next(
                (id for id in history.trust.events if id.startswith(kept.glance.event)), b""
            )
        return event_id(history.event.organiser) if history.event else b""

    @property
    def monster(self) -> str:
        """Its id in a bestiary. A player's character has none."""
        if self.created is None and self.glance:
            return self.glance.glance.monster
        return self.created.id if isinstance(self.created, Monster) else ""

    def facts_for(self, outcome: Fact | Sequence[Fact]) -> Sequence[Fact]:
        """What a rule made of the sheet, unless that would keep a name which a glance cut short."""
        facts = [outcome] if isinstance(outcome, Fact) else outcome
        names = (name for fact in facts for name in self.rules.names_set(fact))
        if self.glance and self.glance.glance.abridged and any(ELLIPSIS in name for name in names):
            raise Refusal("That name was cut short to fit their code. Get their history first.")
        stays_dead = self.sheet.dead and bleeding.Spared() not in facts
        if stays_dead and after(self.sheet, facts).hit_points > self.sheet.hit_points:
            bleeding.refuse_if_dead(self.sheet)
        return facts

    def sheet_as(self, shape: type[S]) -> S:
        """The whole sheet, for its own game's code."""
        if isinstance(self.sheet, shape):
            return self.sheet
        raise Refusal(f"{self.sheet.name} is a character of {GAMES[self.game].title}.")

    @property
    def start(self) -> Any:
        """The sheet before any of the counted actions."""
        return after(self.created.sheet() if self.created else self.rules.unknown, self._carded)

    def _fold(self) -> _Fold:
        history, rules = self.history, self.rules
        earlier = history.earlier and history.earlier()
        reverted = history.reverts and history.reverts()
        if earlier and earlier in _FOLDS:
            _BEFORE_LAST[history] = _FOLDS[earlier]
            (sheet, flags), actions = _FOLDS[earlier], history.actions[-1:]
        elif reverted and reverted in _BEFORE_LAST:
            (sheet, flags), actions = _BEFORE_LAST[reverted], []
        else:
            sheet, flags, actions = self.start, (), self.counted
        found: list[Flag] = []
        for action in actions:
            before, (sheet, reason) = sheet, rules.step(sheet, action.facts)
            if before.effects and death_flags.raises(before, sheet):
                found.append(Flag(Concern.DEATH, (action,)))
            if reason and death_flags.is_death(action):
                found += () if sheet.dead else [Flag(Concern.OVERRULED, (action,))]
            elif reason and shortfalls.spends(action):
                found.append(Flag(Concern.SPENT_TWICE, (action,)))
            elif reason and rules.matters(before, action.facts, reason):
                found.append(Flag(Concern.UNSUPPORTED, (action,), reason))
        fold = sheet, (*flags, *found)
        if self.created and not history.stand_in:
            _FOLDS[history] = fold
        return fold

    @cached_property
    def counted(self) -> list[Action]:
        counted = [action for action in self.history.actions if action.counts]
        card = self.history.stand_in
        return [action for action in counted if not card.covers(action.entry)] if card else counted

    @cached_property
    def ledger(self) -> list[LedgerLine]:
        card = self.history.stand_in
        lines, balance = [], 0
        for action in (None, *self.counted):
            unspoken = Counter(action.vouched) if action and action.vouched else None
            for fact in action.facts if action else self._carded:
                if not isinstance(fact, Points):
                    continue
                role = card.role if card and action is None else None
                # One vouched line answers for one line, however many look the same.
                if action and unspoken and unspoken[fact]:
                    unspoken[fact] -= 1
                    role = action.role
                balance += fact.amount
                approved = action is not None and any(a.role for a in self.approvals_of(action))
                lines.append(LedgerLine(fact, balance, action, role, approved))
        return lines

    @cached_property
    def approvals(self) -> list[Action]:
        return [action for action in self.counted if Approved in map(type, action.facts)]

    def approvals_of(self, action: Action) -> list[Action]:
        """An approval made while the action was undone does not cover its redoing."""
        return self._coverage.of(action)

    def approvers(self, action: Action) -> frozenset[bytes]:
        """The events whose staff approved the character with this spend paid."""
        spends = any(isinstance(fact, Points) and fact.amount < 0 for fact in action.facts)
        return self._coverage.relying_on(action) if spends else frozenset()

    @cached_property
    def _coverage(self) -> Coverage:
        return Coverage(self.history, self.approvals, self._saw)

    def _saw(self, approval: Action, action: Action) -> bool:
        if not self.history.knew(approval, action):
            return False
        held, entry = next(f.held for f in approval.facts if type(f) is Approved), action.entry
        if held is None or self.history.trust.claimed_role(entry.key):
            return True
        return any(head.tag == entry.tag and head.length >= entry.position for head in held)

    @cached_property
    def flags(self) -> list[Flag]:
        found = [*self._overspending(), *self._clashes()]
        found += death_flags.disputed(self.history, self.recorded)
        # With part of the history missing, what an action rests on may be in that part.
        if self._suspects and self.created and not self.needs_newer_app:
            clashing = (Concern.BOUGHT_TWICE, Concern.AT_ONCE)
            explained = {a for flag in found if flag.concern in clashing for a in flag.actions}
            found += (
                flag
                for flag in self._suspects
                if flag.concern is Concern.UNSUPPORTED and explained.isdisjoint(flag.actions)
            )
            found += death_flags.raised(self.history, self._suspected(Concern.DEATH))
            found += death_flags.undermined(self.history, self._suspected(Concern.OVERRULED))
            found += (flag for flag in self._short if flag not in self.waiting)
        if self.glance:  # only an owner's entries arrive with all that they rest on
            found = [flag for flag in found if not self._may_rest_on_glance(flag)]
        found += glance_sheets.flags(self.history, self.start) if self.history.glances else ()
        return self.history.open_flags([*found, *self.history.overrulings(self.approvers)])

    def _suspected(self, concern: Concern) -> list[Action]:
        return [flag.actions[0] for flag in self._suspects if flag.concern is concern]

    @cached_property
    def _short(self) -> list[Flag]:
        suspect = self._suspected(Concern.SPENT_TWICE)
        return list(shortfalls.flags(self.history, self.counted, self.start)) if suspect else []

    @cached_property
    def waiting(self) -> list[Flag]:
        """Shortfalls that are not flagged, since the history that staff lack may explain them."""
        by_staff = [flag for flag in self._short if flag.actions[-1].standing is Standing.STAFF]
        return by_staff if by_staff and (self.glance or shortfalls.is_behind(self.history)) else []

    def _may_rest_on_glance(self, flag: Flag) -> bool:
        by_others = any(each.standing is not Standing.OWNER for each in flag.actions)
        return by_others and flag.concern in (Concern.UNSUPPORTED, Concern.OVERSPENT)

    @cached_property
    def pending(self) -> int:
        """How many changes wait for an owner to accept them."""
        if all(feed.key in self.history.trust.owners for feed in self.history.stream.feeds):
            return 0
        return sum(action.pending and bool(action.content) for action in self.counted)

    @property
    def needs_newer_app(self) -> bool:
        return not self.history.readable

    def _overspending(self) -> Iterator[Flag]:
        if self.recorded.points >= 0:
            return
        spends = [line for line in self.ledger if line.points.amount < 0 and line.action]
        crossings = [
            line for line in spends if line.balance < 0 <= line.balance - line.points.amount
        ]
        if not crossings or not (culprit := crossings[-1].action):
            return
        actions = dict.fromkeys(line.action for line in spends if line.action)
        rivals = (a for a in reversed(actions) if self.history.at_once(a, culprit))
        rival = next(rivals, None)
        yield Flag(Concern.OVERSPENT, (rival, culprit) if rival else (culprit,))

    def _clashes(self) -> Iterator[Flag]:
        if self.history.in_line:
            return
        groups: dict[tuple[Clash, Hashable], dict[Action, None]] = defaultdict(dict)
        clash_of, sheet = self.rules.clash, self.recorded
        for action in self.counted:
            for fact in action.facts:
                if key := clash_of(sheet, fact):
                    groups[key][action] = None
        for (clash, _), actions in groups.items():
            for first, second in self.history.clashes(actions):
                if clash is not Clash.AT_ONCE or first.content != second.content:
                    yield Flag(Concern(clash), (first, second))


@lru_cache(maxsize=8)
def character_of(history: History) -> Character:
    return Character(history)


class CharacterSummary(Summary, frozen=True):
    """Its row in the index, which `character_kind.py` fills in."""

    game: str
    class_name: str
    level: str
    hit_points: int
    max_hit_points: int
    points: int
    unit: str  # of its points
    retired: bool
    flags: int
    event: bytes = b""  # the one that it is at now
    events: tuple[bytes, ...] = ()  # all that it joined, or was asked to
    monster: str = ""
    put_away: bool = False
    timers: tuple[Expiry, ...] = ()  # of its conditions that last for minutes
    count: Expiry | None = None  # of bleeding out
    dead: bool = False
    account: bytes = b""  # of its things, on a device that knows its event
    unaudited: tuple[bytes, ...] = ()  # if it has had things: the events that this device lacked
