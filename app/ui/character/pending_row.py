"""The line that a sheet gives to deals, while one is pending."""

from functools import partial
from typing import Any

import flet as ft

from app.services.thing_facts.deals import Deal, Offer
from app.services.things import pending_deals
from app.ui import destinations as to
from app.ui import kit
from app.ui.character.session import CharacterSession
from app.ui.screen import Controls
from app.ui.shared.deal_words import offer_words
from app.ui.theme import Tone
from rules.core.sheet import AnySheet


def pending_words(pending: Offer | Deal) -> str:
    if isinstance(pending, Deal):
        return f"Pending: a scan by {pending.offerer.name}"
    words = offer_words(pending)
    return f"Pending: {words[0].lower()}{words[1:]}"


def pending_row(session: CharacterSession[AnySheet, Any]) -> Controls:
    if not (pending := pending_deals.pending(session.app.repo, session.character)):
        return []
    label = pending_words(pending[0]) if len(pending) == 1 else f"Pending: {len(pending)} deals"
    face = kit.row(
        kit.icon(ft.Icons.HOURGLASS_TOP, Tone.GOLD), kit.grow(kit.strong(label, lines=1))
    )
    return [kit.tappable(face, partial(session.app.open, to.Deals(session.id, pending=True)))]
