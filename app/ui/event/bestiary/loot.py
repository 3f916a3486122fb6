"""Handing a fallen monster's loot to a player."""

from dataclasses import replace

from app.services.event.things import giving
from app.ui import destinations as to
from app.ui.app import App
from app.ui.event.catalogue.giving import giving_once
from app.ui.screen import Screen


def choose_looter(app: App, loot: to.Loot) -> Screen:
    gift = replace(giving.gift_of(loot.staff, loot.lots), how=f"from {loot.whose}")
    return giving_once(app, loot.staff, gift, just_one=True, mark=loot.mark)
