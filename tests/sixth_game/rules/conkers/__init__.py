"""Conkers: swing a d6, and crack the other conker on a 4 or more."""

from rules.conkers.fight import GAME
from rules.conkers.sheet import House

__all__ = ["GAME", "House"]
