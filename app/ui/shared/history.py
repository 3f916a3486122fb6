"""The list of a stream's actions, each with its Undo, and the cards that settle flags."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import flet as ft

from app.journal.action import Action, Concern, Flag
from app.journal.history import History
from app.journal.trust import Standing
from app.journal.vocabulary import Carded
from app.services import corrections, streams
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared import undoing
from app.ui.shared.words import ago
from app.ui.theme import Tone

PAGE = 10  # a little more than a phone shows at once

# What happened, in a heading and a sentence, and the name of the button that lets it stand.
CONCERNS = {
    Concern.OVERSPENT: (
        "Points spent twice",
        "More {point}s were spent than there were. Undo a spend, or keep the debt.",
        "Keep the debt",
    ),
    Concern.BOUGHT_TWICE: (
        "Raise bought twice",
        "Two devices paid for the same raise. It counts once: undo one to get its points back.",
        "Leave both paid",
    ),
    Concern.LOOK_ALIKE: (
        "The same hit twice?",
        "Two devices each recorded a hit like this. If it was one hit, undo one of them.",
        "Both were real",
    ),
    Concern.AT_ONCE: (
        "Changed on two devices",
        "Neither device knew of the other's change. The second one here came last.",
        "Keep it so",
    ),
    Concern.TWO_RESULTS: (
        "Two results for one action",
        "Two devices recorded this differently. It counts once, as the history shows it.",
        "Keep it so",
    ),
    Concern.REWRITTEN: (
        "History was rewritten",
        "One device has given two versions of its own past. Both count from here on.",
        "Let both stand",
    ),
    Concern.UNKNOWN_SIGNER: (
        "Not from known staff",
        "This claims to come from staff, but its key is revoked or unknown, or it is forged.",
        "Endorse it",
    ),
    Concern.NEEDS_STAFF: (
        "An undo that needs staff",
        "Someone tried to undo what only staff can. It had no effect.",
        "Noted",
    ),
    Concern.OVERRULED: (
        "Undone without staff",
        "This undo was for the event's staff to make, and they did not make it.",
        "Leave it undone",
    ),
    Concern.UNSUPPORTED: (
        "Could not have happened",
        "This could not have happened to the sheet as it then stood.",
        "Keep it so",
    ),
    Concern.SPENT_TWICE: (
        "Spent twice, or never held",
        "More was given or used than was held.",
        "Let it stay owed",
    ),
    Concern.USED_UP: ("An ability with no use left", "It was used all the same.", "Let it stand"),
    Concern.DEATH: ("Dead or alive?", "A healing and a death are at odds.", "Leave it so"),
    Concern.MISREPORTED: (
        "The phone showed a false sheet",
        "The history behind this glance has arrived, and it gives other numbers.",
        "Noted",
    ),
    Concern.HIDDEN: (
        "History is missing",
        "The history behind this glance should be here by now. It was rolled back, or lost with "
        "a phone.",
        "Noted",
    ),
}


def author(action: Action) -> str:
    if action.role:
        return action.role.name
    return "" if action.standing is Standing.OWNER else "another device"


class HistoryList:
    """`describe` puts an action in words: a headline, then details.

    An action has a line in the list if it has words and is `listed`.
    """

    def __init__(
        self,
        app: App,
        stream_id: bytes,
        describe: Callable[[Action], list[str]],
        *,
        listed: Callable[[Action], bool] = lambda _: True,
        badges: Callable[[Action], Controls] = lambda _: [],
        limit: int = PAGE,
        point: str = "point",  # the game's word
    ) -> None:
        self.app, self.repo, self.stream_id = app, app.repo, stream_id
        self.describe, self.listed, self.badges = describe, listed, badges
        self.limit, self._point = Field(limit), point

    @property
    def history(self) -> History:
        return streams.history(self.repo, self.stream_id)

    def _author(self, action: Action) -> str:
        revoked = None if action.role else action.revoked
        return f"{revoked.name}, revoked" if revoked else author(action)

    def headline(self, action: Action) -> str:
        return next(iter(self.describe(action)), "A step")

    def entries(self, actions: Sequence[Action], on_more: Handler | None = None) -> Controls:
        """Newest first, a page at a time."""
        told = (each for each in reversed(actions) if self.listed(each) and self.describe(each))
        newest = list(islice(told, self.limit.value + 1))
        if not newest:
            return [kit.small("Nothing has happened yet.")]
        cards = [self._entry(action) for action in newest[: self.limit.value]]
        if len(newest) > self.limit.value:
            more = on_more or self.limit.to(self.limit.value + 2 * PAGE)
            cards.append(kit.button("Show older", more))
        return [kit.column(*cards, spacing=6)]

    def _entry(self, action: Action) -> ft.Control:
        headline, *details = self.describe(action)
        undone = action.undone_by
        about = ("Undone" if undone else "", ago(action.entry.record.time, self.repo.now()))
        lines = [
            kit.text(headline, struck=True) if not action.counts else kit.strong(headline),
            *map(kit.small, details),
            kit.small(" · ".join(filter(None, (*about, self._author(action))))),
        ]
        if badges := self.badges(action):
            lines.append(kit.wrap(*badges))
        parts = [kit.grow(kit.column(*lines, spacing=2))]
        if undone and not any(isinstance(fact, Carded) for fact in action.facts):
            redo = partial(self.undo, undone, f"Redone: {headline}")
            parts.append(kit.icon_button(f"Redo: {headline}", ft.Icons.REDO, redo))
        elif corrections.can_undo(self.history, action):
            undo = partial(self.undo, action, f"Undone: {headline}")
            parts.append(kit.icon_button(f"Undo: {headline}", ft.Icons.UNDO, undo))
        return kit.card(kit.row(*parts, spacing=0))

    def flag_card(self, flag: Flag) -> ft.Control:
        title, explanation, keep = CONCERNS[flag.concern]
        rows = []
        for action in flag.actions:
            headline = self.headline(action)
            about = (ago(action.entry.record.time, self.repo.now()), self._author(action))
            lines = [kit.strong(headline), kit.small(" · ".join(filter(None, about)))]
            parts = [kit.grow(kit.column(*lines, spacing=0))]
            if flag.concern is Concern.OVERRULED:
                parts.append(kit.button("Reverse it", partial(self.undo, action, "Reversed")))
            elif corrections.can_undo(self.history, action):
                undo = partial(self.undo, action, f"Undone: {headline}")
                parts.append(kit.button("Undo this", undo))
            rows.append(kit.row(*parts))
        if corrections.can_settle(self.repo, self.history, flag):
            stand = kit.button(keep, partial(self.settle, flag), tone=Tone.DANGER)
        else:
            stand = kit.strong("At an event, staff settle this. Show them your code.")
        explanation = f"{explanation.format(point=self._point)} {flag.reason}".strip()
        return kit.banner(
            explanation, *rows, stand, title=title, tone=Tone.DANGER, icon=ft.Icons.FLAG
        )

    async def undo(self, action: Action, confirmation: str) -> None:
        await undoing.undo(self.app, self.stream_id, action.id, confirmation)

    async def settle(self, flag: Flag) -> None:
        self.app.did(
            "Settled", self.stream_id, await corrections.settle(self.repo, self.stream_id, flag)
        )
