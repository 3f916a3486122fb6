"""A fighter's marks and wounds, which the players put into words."""

from functools import partial

import flet as ft

from app.ui import kit
from app.ui.sburb.parts import Session
from app.ui.screen import Controls
from app.ui.shared.panels import AskText
from rules.core.fact import MAX_NOTE
from rules.sburb import moves
from rules.sburb.game import Fighter, Mark


def mark_list(session: Session, fighter: Fighter) -> Controls:
    async def describe(mark_id: str, words: str) -> None:
        await session.play(lambda fight, _: moves.describe_mark(fight, fighter.id, mark_id, words))

    def item(mark_id: str, mark: Mark) -> ft.Control:
        ask = AskText(session.app, mark.kind, mark.words, partial(describe, mark_id), MAX_NOTE)
        title = f"{mark.kind}: {mark.words}" if mark.words else mark.kind
        detail = mark.cause if mark.words else f"{mark.cause}. Tap to describe it."
        pencil = kit.icon(ft.Icons.EDIT, size=20)
        return kit.item(title, partial(session.app.open, ask), detail=detail, trailing=pencil)

    items = [item(mark_id, mark) for mark_id, mark in fighter.stats.marks.items()]
    return [kit.column(*items, spacing=6)] if items else []
