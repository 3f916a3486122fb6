"""What approvals cover. The writer of one answers for the stream as they had seen it."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from app.journal.action import Action
from app.journal.history import History
from app.journal.vocabulary import Undone


class Coverage:
    """`saw` says whether the writer of an approval held an action."""

    def __init__(
        self, history: History, approvals: Iterable[Action], saw: Callable[[Action, Action], bool]
    ) -> None:
        self._saw = saw
        # A device's newest approval covers all that its earlier ones do.
        newest = {(history.clocks.lane(each), each.role is None): each for each in approvals}
        ordered = sorted(newest.values(), key=lambda each: (each.entry.clock, each.entry.id))
        self._bits = {approval: 1 << number for number, approval in enumerate(ordered)}
        # By action, the bits of the approvals that missed an undo or a redo of it, and of those
        # that saw it as undone.
        self._missed: dict[Action, int] = defaultdict(int)
        self._saw_undone: dict[Action, int] = defaultdict(int)
        for undo in reversed(history.actions) if newest else ():
            for fact in undo.facts:
                if isinstance(fact, Undone) and (target := history.by_id.get(fact.action)):
                    seen = sum(bit for each, bit in self._bits.items() if self._saw(each, undo))
                    self._missed[target] |= ~seen | self._missed[undo]
                    self._saw_undone[target] |= 0 if undo.void else seen & ~self._saw_undone[undo]

    def of(self, action: Action) -> list[Action]:
        """Each device's newest approval, if it saw the action and every undo and redo of it."""
        missed = self._missed.get(action, 0)
        return [a for a, bit in self._bits.items() if not missed & bit and self._saw(a, action)]

    def relying_on(self, action: Action) -> frozenset[bytes]:
        """The events whose staff last approved the stream with this action counting."""
        last = {
            approval.role.event: bit
            for approval, bit in self._bits.items()
            if approval.role and self._saw(approval, action)
        }
        undone = self._saw_undone.get(action, 0)
        return frozenset(event for event, bit in last.items() if not undone & bit)
