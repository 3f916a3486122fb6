"""The list from which a deleted character or fight comes back."""

from functools import partial

import flet as ft

from app.services import deleted
from app.services.deleted import KEPT_DAYS, Deleted
from app.services.stream_kinds import noun_for
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.screen import Controls, Screen
from app.ui.shared.deleting import bring_back
from app.ui.shared.panels import Confirm
from app.ui.shared.words import ago

_TITLE = "Recently deleted"
_PAGE = 20


def recently_deleted(app: App, *, only_recent: bool = False) -> Controls:
    """The way to the list, while there is anything in it."""
    found = deleted.listed(app.repo)
    if not any(each.recent(app.repo.now()) or not only_recent for each in found):
        return []
    label = f"{_TITLE} ({len(found):,})"
    return [kit.item(label, lambda: app.open(RecentlyDeleted(app)), ft.Icons.RESTORE_FROM_TRASH)]


class RecentlyDeleted(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.limit = Field(_PAGE)

    def title(self) -> str:
        return _TITLE

    def body(self) -> Controls:
        found = deleted.listed(self.repo)
        if not found:
            return [kit.small("Nothing is left here.")]
        cards = [self._card(each) for each in found[: self.limit.value]]
        if len(found) > self.limit.value:
            more = self.limit.to(self.limit.value + _PAGE)
            cards.append(kit.button("Show older", more))
        about = f"Each is kept for at least {KEPT_DAYS} days, on this device and in no backup."
        return [kit.column(*cards, spacing=6), kit.small(about)]

    def _card(self, each: Deleted) -> ft.Control:
        about = f"{noun_for(each.kind).title()} · deleted {ago(each.when, self.repo.now())}"
        words = kit.column(kit.strong(each.name), kit.small(about), spacing=0)
        back = partial(bring_back, self.app, each.id, each.name)
        discard = partial(self.discard, each)
        return kit.card(
            kit.row(
                kit.grow(words),
                kit.link("Bring back", back, name=f"Bring back {each.name}"),
                kit.icon_button(f"Delete {each.name} for good", ft.Icons.DELETE_FOREVER, discard),
                spacing=0,
            )
        )

    def discard(self, each: Deleted) -> None:
        warning = "Only a backup, or a copy on another device, can bring it back after this."
        discard = partial(deleted.discard, self.repo, each.id)
        title = f"Delete {each.name} for good?"
        self.app.open(Confirm(self.app, title, warning, "Delete for good", discard))
