"""Anime WarZ, a combat system for play by forum post."""

from rules.warz.exchanges import Blow, Exchange, Reply, exchange
from rules.warz.game import GAME
from rules.warz.healing import days_to_full
from rules.warz.house import House

__all__ = ["GAME", "Blow", "Exchange", "House", "Reply", "days_to_full", "exchange"]
