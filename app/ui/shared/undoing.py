"""Undo and redo from any screen, asking first if later actions must go too."""

from collections.abc import Sequence
from functools import partial

from app.journal.dependencies import Stranded
from app.services import corrections
from app.ui import kit
from app.ui.app import App
from app.ui.screen import Controls, Panel
from app.ui.shared.words import counted
from app.ui.theme import Tone

_LISTED = 20


async def undo(
    app: App,
    stream_id: bytes,
    action_id: bytes,
    confirmation: str,
    along: Sequence[Stranded] = (),
    undoable: bool = False,
) -> None:
    """Say `confirmation` once it is true. To redo, undo the undo.

    Make it `undoable` where the screen has no Redo of its own.
    """
    try:
        undo_id = await corrections.undo(app.repo, stream_id, action_id, along)
    except corrections.HasDependents as refusal:
        app.open(TakeAlong(app, stream_id, action_id, confirmation, refusal.later))
        return
    if along:
        app.say(f"{confirmation}, and {counted(len(along), 'later action')} undone")
    elif undoable:
        app.did(confirmation, stream_id, undo_id)
    else:
        app.say(confirmation)


class TakeAlong(Panel):
    def __init__(
        self,
        app: App,
        stream_id: bytes,
        action_id: bytes,
        confirmation: str,
        later: Sequence[Stranded],
    ) -> None:
        super().__init__(app)
        self.later = later
        self.proceed = partial(undo, app, stream_id, action_id, confirmation, later)

    def title(self) -> str:
        return "Undo this too?" if len(self.later) == 1 else "Undo these too?"

    def body(self) -> Controls:
        cards = [
            kit.card(kit.column(kit.strong(each.headline), kit.small(each.reason), spacing=2))
            for each in self.later[:_LISTED]
        ]
        if unlisted := self.later[_LISTED:]:
            cards.append(kit.small(f"And {len(unlisted)} more."))
        told = kit.text("What came later depends on it:")
        return [told, kit.column(*cards, spacing=6)]

    def footer(self) -> Controls:
        label = "Undo it too" if len(self.later) == 1 else "Undo them too"
        proceed = kit.primary(label, partial(self.finish, self.proceed), tone=Tone.DANGER)
        return [kit.evenly(kit.button("Cancel", self.close), proceed)]
